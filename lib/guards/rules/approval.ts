import * as z from 'zod';
import { isHousekeeping, SIDE_EFFECTS, type SideEffect, strengthOf, type Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { exactSignature } from '../arguments/signature';
import { type GatedCall, gate, type Objection } from '../gate';
import { defineGuard, type RunView, type Watcher } from '../guard';

const DOES: Record<SideEffect, string> = {
  'read-only': 'only reads, but every call is checked',
  create: 'can create things',
  modify: 'can change things',
  destructive: 'is destructive',
};

export function needsApproval(tool: Pick<Tool, 'name' | 'sideEffect' | 'acknowledgement'>, from: SideEffect): boolean {
  return !isHousekeeping(tool) && strengthOf(tool.sideEffect) >= strengthOf(from);
}

/** `ifUnknown` is why a tool of unknown level asks. Without it, such a tool passes. */
function watchCalls(from: SideEffect, tools: RunView['tools'], ifUnknown?: string): Watcher {
  let lastApproved = 0;

  function reasonToAsk(tool: Tool | undefined): string | undefined {
    if (ifUnknown && (!tool || tool.sideEffectUnknown)) return ifUnknown;
    return tool && needsApproval(tool, from) ? DOES[tool.sideEffect] : undefined;
  }

  function judge(call: GatedCall): Objection | undefined {
    const reason = reasonToAsk(tools.get(call.tool));
    // The person who edits a call is the one who approves it.
    if (!reason || call.type === 'call-edited') return;
    return {
      // A ladder climbs when a refused call comes again.
      key: `${lastApproved} ${exactSignature(call)}`,
      message: `${call.tool} ${reason}, so it needs a person's yes.`,
      advice: `${call.tool} is not allowed in this run. Do without it, or say what a person should do.`,
    };
  }

  return gate(judge, {
    'approval-answered': ({ call, approved }) => {
      if (approved && call) lastApproved = call;
    },
  });
}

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
  example: { from: 'create' },
  options: z.strictObject({
    from: z.enum(SIDE_EFFECTS).default('modify').meta({ title: 'From', description: 'The mildest level that asks.' }),
    action: gateAction('ask'),
  }),
  watch: ({ from }, { tools }) => watchCalls(from, tools),
});

/** For the proxy, where only a file gives the levels: a tool that has none asks too. */
export const approvalOfUnknown: typeof approval = {
  ...approval,
  watch: ({ from }, { tools }) => watchCalls(from, tools, 'has no side-effect level in the guards file'),
};
