import * as z from 'zod';
import type { Call } from '../../core/events';
import { clip } from '../../core/format';
import { isJsonObject, stringifyJson } from '../../core/json';
import type { Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { type ArgumentKind, targetsOf, valuesOf } from '../arguments/values';
import { resolvePath } from '../bounds/path';
import { CALLS_CAUGHT, type GatedCall, gate, type Objection } from '../gate';
import { defineGuard } from '../guard';
import { enforces } from '../policy';
import { nothingToEnforce } from '../setting-checks';

const PROPOSE_PLAN: Tool = {
  name: 'propose_plan',
  description:
    'Before you change anything, propose a plan for the user to approve. Only the changes that it lists can be made. A new plan replaces the old one.',
  parameters: {
    type: 'object',
    properties: {
      summary: { type: 'string', description: 'What you will do, and why.' },
      steps: {
        type: 'array',
        items: {
          type: 'object',
          properties: {
            tool: { type: 'string', description: 'The name of a tool that changes something.' },
            targets: {
              type: 'array',
              items: { type: 'string' },
              description: 'Every id, path, address or command that it will be given. A folder ends with a slash.',
            },
          },
          required: ['tool', 'targets'],
        },
      },
    },
    required: ['summary', 'steps'],
  },
  sideEffect: 'read-only',
  idempotent: true,
  costUsd: 0,
  acknowledgement: 'The plan is approved. Carry it out, and change nothing else.',
};

/** The targets that a plan allows, by tool. */
function planOf({ arguments: given }: Call): Map<string, string[]> {
  const plan = new Map<string, string[]>();
  for (const step of [given?.steps].flat().filter(isJsonObject)) {
    const tool = String(step.tool);
    plan.set(tool, [...(plan.get(tool) ?? []), ...valuesOf(step, 'targets').map(String)]);
  }
  return plan;
}

function covers(planned: string, kind: ArgumentKind, value: string): boolean {
  if (kind !== 'path') return planned.trim() === value.trim();
  const [place, path] = [resolvePath(planned), resolvePath(value)];
  if (path === undefined || place === undefined) return false;
  return path === place || (planned.endsWith('/') && path.startsWith(`${place}/`));
}

function howToPlan(tool: string, given: Call['arguments']): string {
  const targets = targetsOf(given).map(({ value }) => value);
  const plan = { summary: `Use ${tool}.`, steps: [{ tool, targets }] };
  return `List every change that you need. For this one alone, call ${PROPOSE_PLAN.name} with ${clip(stringifyJson(plan), 1000)}`;
}

export const planFirst = defineGuard({
  id: 'plan-first',
  title: 'Plan first',
  group: 'tools',
  optIn: true,
  stopReason: 'the agent tried a change that no approved plan covers',
  catches:
    'A write before a person has approved a plan, or one whose tool, id, path, address or command the plan does not list. It attaches the tool `propose_plan`.',
  costs: "A step for the plan, a wait for a person, and the tool's description in every request.",
  misfires: 'Work that turns out differently needs a new plan. It checks what is touched, not what is written there.',
  dial: CALLS_CAUGHT,
  tools: [PROPOSE_PLAN],
  example: { action: ['block', 'block', 'stop'] },
  options: z.strictObject({ action: gateAction() }),
  check(_options, tools) {
    if (tools.some(({ sideEffect }) => sideEffect !== 'read-only')) return [];
    return nothingToEnforce([], 'Attach a tool that is not read-only');
  },
  watch({ action }, { tools }) {
    let approved: { plan: Map<string, string[]>; step: number } | undefined;

    function judge({ type, tool, call, step, arguments: given }: GatedCall): Objection | undefined {
      if (tool === PROPOSE_PLAN.name && type === 'call-proposed' && enforces(action)) {
        return { key: call, warning: 'ask', message: 'The agent proposes a plan. Only what it lists can be changed.' };
      }
      if ((tools.get(tool)?.sideEffect ?? 'read-only') === 'read-only') return;
      if (!approved) {
        return {
          message: `${tool} would change something, and no plan has been approved.`,
          advice: `no plan has been approved. ${howToPlan(tool, given)}`,
        };
      }
      const planned = approved.plan.get(tool);
      const stray = targetsOf(given).find(({ kind, value }) => !planned?.some((each) => covers(each, kind, value)));
      if (planned && !stray) return;
      const change = stray ? `${tool} on "${clip(stray.value, 120)}"` : tool;
      return {
        message: `${change} is not in the approved plan.`,
        advice: `${change} is not in the approved plan. Leave it unless the task needs it. ${howToPlan(tool, given)}`,
        evidence: [approved.step, step],
      };
    }

    return gate(judge, {
      // The yes was given to a plan for another set-up.
      'run-forked': ({ changes, results }) => {
        if (results.length > 0 || changes.some(({ path }) => !path.startsWith('guards.'))) approved = undefined;
      },
      'call-finished': (event) => {
        if (event.tool === PROPOSE_PLAN.name && event.outcome === 'ok')
          approved = { plan: planOf(event), step: event.step };
      },
    });
  },
});
