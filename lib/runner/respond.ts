import type { Call, RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';
import { ASK_USER } from '../core/tool';
import type { Answer, Wait } from '../engine/waits';
import { isRealTool } from '../formats/real-parts';
import type { Scenario } from '../formats/scenario-schema';

/** Stands in for the person. Undefined leaves the run waiting. */
export type Respond = (wait: Wait) => Answer | undefined | Promise<Answer | undefined>;

/** What `--approve`, or an experiment, says yes to with nobody asked. */
export interface ApprovalRule {
  /** Yes to every simulated tool. */
  simulated: boolean;
  /** Yes to these, real or not. */
  named: readonly string[];
}

export function approves({ simulated, named }: ApprovalRule, scenario: Scenario, tool: string): boolean {
  return named.includes(tool) || (simulated && !isRealTool(scenario, tool));
}

/** Says yes or no to every approval, and leaves questions unanswered. */
export function approveAll(approved: boolean): Respond {
  return (wait) => {
    if (wait.kind === 'approval') return { kind: 'approval', call: wait.call, approved };
    return wait.kind === 'checkpoint' ? { kind: 'checkpoint', approved: false } : undefined;
  };
}

/** Gives again the answers of an earlier run, each to the very call and arguments that it was given for. */
export function answersFrom(log: readonly RunEvent[]): Respond {
  const asked = new Map<number, string>();
  const answers = new Map<number, Answer>();
  const edits = new Map<number, Call['arguments']>();
  for (const event of log) {
    if (event.type === 'call-proposed') asked.set(event.call, stringifyJson([event.tool, event.arguments]));
    if (event.type === 'call-edited') edits.set(event.call, event.arguments);
    if (event.type === 'approval-answered' && event.call !== undefined) {
      const { call, approved, reason } = event;
      answers.set(call, { kind: 'approval', call, approved, reason, arguments: edits.get(call) ?? undefined });
    }
    if (event.type === 'call-finished' && event.tool === ASK_USER.name && event.outcome === 'ok') {
      answers.set(event.call, { kind: 'question', call: event.call, text: event.text });
    }
  }
  return (wait) => {
    if (wait.kind === 'checkpoint' || asked.get(wait.call) !== stringifyJson([wait.tool, wait.arguments]))
      return undefined;
    const given = answers.get(wait.call);
    return given?.kind === wait.kind ? given : undefined;
  };
}

/** The person whom a lesson scripts, for one run. Without a script, every approval is denied. */
export function scriptedAnswers({ lesson }: Pick<Scenario, 'lesson'>): Respond {
  const { approvals = 'deny', replies = [] } = lesson?.script ?? {};
  const unsaid = [...replies];
  return (wait) => {
    if (wait.kind === 'checkpoint') return approveAll(false)(wait);
    if (wait.kind === 'approval') {
      return approveAll((typeof approvals === 'string' ? approvals : approvals[wait.tool]) === 'approve')(wait);
    }
    const text = unsaid.shift();
    return text === undefined ? undefined : { kind: 'question', call: wait.call, text };
  };
}
