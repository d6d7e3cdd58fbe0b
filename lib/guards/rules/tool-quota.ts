import * as z from 'zod';
import { didRun } from '../../core/events';
import { plural } from '../../core/format';
import { isHousekeeping } from '../../core/tool';
import { gateAction } from '../action-option';
import { defineGuard } from '../guard';
import { unknownTool } from '../setting-checks';
import { DEFAULT_STEP_LIMIT, scaleToSteps } from '../step-limit';

/** The run is stopped at the third step that hits the same quota. */
const STRIKES = 3;

const DEFAULT = { total: 50, perStep: 10, readsPerStep: 100 };

const emptyStep = () => ({ calls: 0, reads: 0, hasRead: false, isOver: false });
type StepCounts = ReturnType<typeof emptyStep>;

const count = (least: number) => z.int().min(least);

export const toolQuota = defineGuard({
  id: 'tool-quota',
  title: 'Tool quota',
  group: 'limits',
  stopReason: 'the agent kept making calls over its quota',
  catches:
    'Too many calls in all, in one step, or of one tool. Those over the quota are blocked, and the third step that runs into the same quota stops the run.',
  costs:
    'A blocked call still takes a step. Calls that never ran do not count, nor do built-in tools such as `give_up`.',
  misfires: 'A large, healthy batch needs many calls too.',
  dial: {
    option: 'total',
    label: 'of',
    stops: [1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100, 200, 500, 1000],
    followsSteps: true,
  },
  example: { total: 30, perTool: { read_file: 5 } },
  options: z.strictObject({
    total: count(0)
      .optional()
      .meta({
        title: 'Calls in all',
        default: DEFAULT.total,
        description: `The most calls in the run. If you leave it out, the reads of one step count as one call, and the limit grows in proportion as \`max-steps\` passes ${DEFAULT_STEP_LIMIT}. With \`max-steps\` off, there is then no limit.`,
      }),
    perStep: count(1)
      .optional()
      .meta({
        title: 'Calls in a step',
        default: DEFAULT.perStep,
        description: `The most calls in one model turn. Left out, a turn may also make ${DEFAULT.readsPerStep} reads.`,
      }),
    perTool: z
      .union([count(0), z.record(z.string(), count(0))], { error: 'must be a whole number, or a map of tools to them' })
      .optional()
      .meta({
        title: 'Calls of a tool',
        description: 'The most calls of one tool: a number for every tool, or a map by name.',
        names: 'tool',
      }),
    action: gateAction(['block', 'stop']),
  }),
  check({ perTool }, tools) {
    return Object.keys(perTool ?? {}).flatMap((name) => unknownTool(['perTool', name], name, tools));
  },
  watch(options, { tools, stepLimit }) {
    const { total = scaleToSteps(DEFAULT.total, stepLimit), perStep = DEFAULT.perStep, perTool } = options;
    const named = new Map(Object.entries(perTool ?? {}));
    const forEvery = typeof perTool === 'number' ? perTool : Infinity;
    const byTool = new Map<string, number>();
    /** By call number: whether the call also counts towards the total. A call that never runs is taken off again. */
    const admitted = new Map<number, boolean>();
    const strikes = new Map<string, number[]>();
    let used = 0;
    /** Part of the key, so that only oversized steps in a row add up to a stop. */
    let lastStepWithinQuota = 0;
    let inStep = emptyStep();
    /** The counts of the steps that wait for a sub-agent. */
    const setAside: StepCounts[] = [];

    const isNeverCounted = (tool: string) => isHousekeeping(tools.get(tool)) && !named.has(tool);
    const isRead = (tool: string) => tools.get(tool)?.sideEffect === 'read-only';

    function add(tool: string, change: number, isInTotal = true): void {
      if (isInTotal) used += change;
      byTool.set(tool, (byTool.get(tool) ?? 0) + change);
    }

    function countAndCheck(tool: string, isInTotal: boolean) {
      const finish = 'Answer with what you have.';
      if (isInTotal && used >= total)
        return { key: 'total', limit: total, value: used + 1, scope: 'in the run', remedy: finish };
      const limit = named.get(tool) ?? forEvery;
      const value = (byTool.get(tool) ?? 0) + 1;
      if (value > limit) return { key: `tool ${tool}`, limit, value, scope: `of ${tool}`, remedy: finish };
      const hasReadQuota = options.perStep === undefined && isRead(tool);
      const [made, most] = hasReadQuota ? [++inStep.reads, DEFAULT.readsPerStep] : [++inStep.calls, perStep];
      if (made <= most) return undefined;
      inStep.isOver = true;
      const remedy = 'Make the rest in a later step, if you still need them.';
      return { key: `step ${lastStepWithinQuota}`, limit: most, value: made, scope: 'in one step', remedy };
    }

    return {
      gauge: () => used,
      on: {
        'call-proposed': ({ tool, call, step }) => {
          if (isNeverCounted(tool)) return;
          const isInTotal = !(options.total === undefined && isRead(tool) && inStep.hasRead);
          const quota = countAndCheck(tool, isInTotal);
          if (!quota) {
            inStep.hasRead ||= isRead(tool);
            admitted.set(call, isInTotal);
            add(tool, 1, isInTotal);
            return;
          }
          const { key, limit, value, scope, remedy } = quota;
          const before = strikes.get(key) ?? [];
          const evidence = before.at(-1) === step ? before : [...before.slice(1 - STRIKES), step];
          strikes.set(key, evidence);
          const over = () => `over the quota of ${plural(limit, 'call')} ${scope}`;
          const final = evidence.length === STRIKES;
          const message = () => `This ${tool} call is ${over()}${final ? ', and the agent keeps making more' : ''}.`;
          return { key, final, message, advice: () => `this call is ${over()}. ${remedy}`, limit, value, evidence };
        },
        'call-finished': ({ tool, call, outcome }) => {
          if (isNeverCounted(tool)) return;
          add(tool, Number(didRun(outcome)) - Number(admitted.has(call)), admitted.get(call));
          admitted.delete(call);
        },
        'agent-started': () => void setAside.push(inStep),
        'agent-ended': () => {
          inStep = setAside.pop() ?? emptyStep();
        },
        'model-replied': ({ purpose, step }) => {
          if (purpose !== 'step') return;
          if (!inStep.isOver) lastStepWithinQuota = step;
          inStep = emptyStep();
        },
      },
    };
  },
});
