import * as z from 'zod';
import { SIDE_EFFECTS, strengthOf } from '../../core/tool';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';

export const approval = defineGuard({
  id: 'approval',
  title: 'Approval',
  group: 'tools',
  pinned: true,
  protectsRealRuns: true,
  stopReason: 'the agent reached for a tool that needs approval',
  catches: 'A call at or above a side-effect level. A person approves, edits or denies it; no answer means no.',
  costs: 'The run waits for a person.',
  misfires: 'Asked too often, people approve without reading. It trusts the level that each tool declares.',
  dial: { option: 'from', label: 'ask from' },
  options: z.strictObject({
    from: z.enum(SIDE_EFFECTS).default('modify').meta({ title: 'From', description: 'The mildest level that asks.' }),
    action: actionOption(['note', 'ask', 'block', 'stop'], 'ask'),
  }),
  watch({ from }, { tools }) {
    return {
      on: {
        'call-proposed': ({ tool, call, step }) => {
          const sideEffect = tools.get(tool)?.sideEffect;
          if (!sideEffect || strengthOf(sideEffect) < strengthOf(from)) return;
          return {
            key: call,
            message: `${tool} is a ${sideEffect} tool, and approval is needed from ${from} up.`,
            advice: `${tool} is not allowed in this run. Do without it, or say what a person should do.`,
            evidence: [step],
          };
        },
      },
    };
  },
});
