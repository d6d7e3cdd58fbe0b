import type { RunEvent } from '../core/events';
import { type Firing, strongest } from '../core/firing';
import { ASK_USER } from '../core/tool';
import { waitKey } from '../engine/wait-key';
import type { Answer, Respond, Wait } from '../engine/waits';
import { GUARDS } from '../guards/registry';
import { approval } from '../guards/rules/approval';
import { realToolsOf } from '../scenario/real-parts';
import type { Scenario } from '../scenario/schema';

/** What `--approve`, or an experiment, says yes to with nobody asked. */
export interface ApprovalRule {
  /** Yes to every simulated tool. */
  simulated: boolean;
  /** Yes to every JavaScript tool, which can change only the run's own world. */
  sandboxed?: boolean;
  /** Yes to these, real or not. */
  named: readonly string[];
}

export function approves({ simulated, sandboxed, named }: ApprovalRule, scenario: Scenario, tool: string): boolean {
  if (named.includes(tool)) return true;
  const real = realToolsOf(scenario).find(({ name }) => name === tool);
  return real ? !!sandboxed && !real.server && !real.command : simulated;
}

/** Asking is routine for `approval`, and for a guard about its own tool, as for a plan. Otherwise something is amiss. */
function isRoutine({ guard }: Firing, tool: string): boolean {
  const ownTools = GUARDS.find(({ id }) => id === guard)?.tools ?? [];
  return guard === approval.id || ownTools.some(({ name }) => name === tool);
}

/** Whether the rule answers all that is being asked. */
export function covers(rule: ApprovalRule, scenario: Scenario, wait: Wait): boolean {
  if (wait.kind !== 'approval') return false;
  return approves(rule, scenario, wait.tool) && wait.reasons.every((reason) => isRoutine(reason, wait.tool));
}

/** Says yes or no to every approval, and leaves questions unanswered. */
export function approveAll(approved: boolean): Respond {
  return (wait) => {
    if (wait.kind === 'approval') return { kind: 'approval', call: wait.call, approved };
    return wait.kind === 'checkpoint' ? { kind: 'checkpoint', approved: false } : undefined;
  };
}

/** What a person has answered, by the `waitKey` of what was asked. */
export type Answers = Record<string, Answer>;

/** Stands for the `waitKey` of a person's reply to the answer at this step. */
export const replyKey = (step: number) => `reply ${step}`;

/** The answers that were given in a run, on top of those from `earlier` runs. */
export function answersIn(log: readonly RunEvent[], earlier: Answers = {}): Answers {
  const answers = { ...earlier };
  /** By call: the key of its approval, with the arguments that it has now. */
  const keys = new Map<number, string>();
  let checkpoint = '';
  for (const event of log) {
    if (event.type === 'call-proposed' || event.type === 'call-edited') {
      const { call, arguments: given } = event;
      const [before, key] = [keys.get(call), waitKey({ ...event, kind: 'approval' })];
      keys.set(call, key);
      if (event.type === 'call-proposed' || !before) continue;
      answers[before] = { kind: 'approval', call, approved: true, arguments: given ?? undefined };
      // An edit back to earlier arguments must not set off the edit that was made to those.
      delete answers[key];
    } else if (event.type === 'approval-answered') {
      const { call, approved, reason } = event;
      if (call === undefined) answers[checkpoint] = { kind: 'checkpoint', approved };
      else answers[keys.get(call) ?? ''] = { kind: 'approval', call, approved, reason };
    } else if (event.type === 'call-finished' && event.tool === ASK_USER.name && event.outcome === 'ok') {
      answers[waitKey({ ...event, kind: 'question' })] = { kind: 'question', call: event.call, text: event.text };
    } else if (event.type === 'user-spoke' && event.by === 'person')
      answers[replyKey(event.step)] = { kind: 'reply', text: event.text };
    const reason = strongest(event.fired ?? []);
    if (reason?.action === 'ask') checkpoint = waitKey({ kind: 'checkpoint', reason });
  }
  return answers;
}

/** Gives each answer again, to the very question that it was given for. */
export function repeatAnswers(answers: Answers): Respond {
  return (wait) => answers[waitKey(wait)];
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
