import * as z from 'zod';
import { didRun } from '../../core/events';
import { plural } from '../../core/format';
import { isHousekeeping } from '../../core/tool';
import { gateAction } from '../action-option';
import { defineGuard } from '../guard';
import { unknownTool } from '../setting-checks';

/** The third step that runs into the same quota is its last. */
const STRIKES = 3;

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
  dial: { option: 'total', label: 'of', stops: [1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100, 200, 500, 1000] },
  example: { total: 30, perTool: { read_file: 5 } },
  options: z.strictObject({
    total: count(0).default(50).meta({ title: 'Calls in all', description: 'The most calls in the run.' }),
    perStep: count(1).default(10).meta({ title: 'Calls in a step', description: 'The most calls in one model turn.' }),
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
  watch({ total, perStep, perTool }, { tools }) {
    const named = new Map(Object.entries(perTool ?? {}));
    const forEvery = typeof perTool === 'number' ? perTool : Infinity;
    const byTool = new Map<string, number>();
    /** Calls of this step that hold a place in the quotas. One that never runs gives it back. */
    const admitted = new Set<number>();
    const strikes = new Map<string, number[]>();
    let used = 0;
    let inStep = 0;
    let lastSmallStep = 0;
    /** The counts of the steps that wait for a sub-agent. */
    const setAside: number[] = [];

    const isExempt = (tool: string) => isHousekeeping(tools.get(tool)) && !named.has(tool);

    function add(tool: string, change: number): void {
      used += change;
      byTool.set(tool, (byTool.get(tool) ?? 0) + change);
    }

    function quotaPassedBy(tool: string) {
      const finish = 'Answer with what you have.';
      if (used >= total) return { key: 'total', limit: total, value: used + 1, scope: 'in the run', remedy: finish };
      const limit = named.get(tool) ?? forEvery;
      const value = (byTool.get(tool) ?? 0) + 1;
      if (value > limit) return { key: `tool ${tool}`, limit, value, scope: `of ${tool}`, remedy: finish };
      if (++inStep <= perStep) return undefined;
      const remedy = 'Make the rest in a later step, if you still need them.';
      return { key: `step ${lastSmallStep}`, limit: perStep, value: inStep, scope: 'in one step', remedy };
    }

    return {
      gauge: () => used,
      on: {
        'call-proposed': ({ tool, call, step }) => {
          if (isExempt(tool)) return;
          const quota = quotaPassedBy(tool);
          if (!quota) {
            admitted.add(call);
            add(tool, 1);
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
          if (!isExempt(tool)) add(tool, Number(didRun(outcome)) - Number(admitted.delete(call)));
        },
        'agent-started': () => void setAside.push(inStep),
        'agent-ended': () => {
          inStep = setAside.pop() ?? 0;
        },
        'model-replied': ({ purpose, step }) => {
          if (purpose !== 'step') return;
          if (inStep <= perStep) lastSmallStep = step;
          inStep = 0;
        },
      },
    };
  },
});
