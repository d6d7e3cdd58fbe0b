import type { Step } from '../planning/plan';
import { type Attempt, isSetback, shows } from './attempt';
import type { Memory } from './memory';

const MOST_TRIES = 3;

/** Moves the plan on by what the latest turn came to. */
export function endTurn(memory: Memory): void {
  const { last, plan } = memory;
  const setback = last.find(isSetback);
  const worked = last.some((attempt) => shows(attempt, 'succeeded', 'user-replied'));
  if (setback) {
    if (memory.failures === 0) memory.firstFailure = setback;
    memory.failures += 1;
  } else if (worked) memory.failures = 0;

  let at = memory.next;
  while (plan.steps[at]?.followUp && plan.steps[at]?.tool !== last[0]?.tool) at += 1;
  const step = plan.steps[at];
  if (!step || step.tool !== last[0]?.tool) {
    // Something new came from elsewhere, so the step that failed is worth another try.
    if (worked && memory.tries < MOST_TRIES) memory.stuck = false;
  } else if (worked || (setback && (step.followUp || step.background))) {
    Object.assign(memory, { next: at + 1, tries: 0, stuck: false });
  } else if (!last.every((attempt) => shows(attempt, 'invalid-call'))) {
    Object.assign(memory, { tries: memory.tries + 1, stuck: true });
  }
}

/** The call is to the step's tool, and about something that the step names, if it names anything. */
function isFor({ tool, clause }: Step, attempt: Attempt): boolean {
  const named = clause.mentions.filter(({ kind }) => kind === 'id' || kind === 'path');
  const isAbout = !tool.target || named.length === 0 || attempt.input === '{}';
  return tool === attempt.tool && (isAbout || named.some(({ text }) => attempt.input.includes(text)));
}

/** Finds the mock's place in its plan from a summary, which keeps the changes in order and only the latest reads. */
export function catchUp(memory: Memory, done: Attempt[], known: Attempt[], failed: Attempt[]): void {
  const { steps } = memory.plan;
  const placeOf = (attempt: Attempt) => steps.findIndex((step, at) => at >= memory.next && isFor(step, attempt));
  for (const attempt of done) memory.next = Math.max(memory.next, placeOf(attempt) + 1);
  for (const attempt of known) {
    const at = placeOf(attempt);
    if (at >= 0 && steps.slice(memory.next, at).every(({ tool }) => tool.reads)) memory.next = at + 1;
  }
  const due = steps[memory.next];
  memory.tries = due ? failed.filter((attempt) => isFor(due, attempt)).length : 0;
  memory.stuck = memory.tries > 0;
}
