import { diffArrays } from 'diff';
import type { CallOutcome, RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { clip } from '../core/format';
import { isDeeperThan, parseStructure, sortedJson, stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';

const LONGEST_TEXT = 300;
const MOST_CALLS = 10;
/** The search for the best alignment is quadratic in this. Runs that are further apart are paired step by step. */
const MOST_EDITS = 1500;

interface ComparedCall {
  tool: string;
  input: string;
  outcome?: CallOutcome;
  result?: string;
  /** A fork gave the model this result in place of the real one. */
  replaced?: true;
}

export interface ComparedStep {
  step: number;
  text: string;
  calls: ComparedCall[];
  /** How many more calls it made than are listed. */
  moreCalls: number;
  fired: Pick<Firing, 'guard' | 'action'>[];
}

export type Difference = 'calls' | 'results' | 'reply' | 'guards' | 'extra';

/** A step of each run, or of one alone. No `differs`: they are the same. */
export interface StepPair {
  left?: ComparedStep;
  right?: ComparedStep;
  differs?: Difference;
}

function collectSteps(log: readonly RunEvent[]): ComparedStep[] {
  const steps: ComparedStep[] = [];
  const calls: ComparedCall[] = [];
  for (const event of log) {
    if (event.type === 'model-replied' && event.purpose === 'step') {
      const made = event.message.calls.map(({ name, input }) => ({ tool: name, input }));
      for (const call of made) calls.push(call);
      steps.push({ step: event.step, text: event.message.text, calls: made, moreCalls: 0, fired: [] });
    } else if (event.type === 'call-edited') {
      Object.assign(calls[event.call - 1] ?? {}, { input: stringifyJson(event.arguments) });
    } else if (event.type === 'call-finished') {
      Object.assign(calls[event.call - 1] ?? {}, { outcome: event.outcome, result: event.text });
    } else if (event.type === 'run-forked') {
      for (const { step, position, text, isError } of event.results) {
        const result = { outcome: isError ? 'error' : 'ok', result: text, replaced: true };
        Object.assign(steps[step - 1]?.calls[position - 1] ?? {}, result);
      }
    }
    for (const { guard, action } of event.fired ?? []) steps[event.step - 1]?.fired.push({ guard, action });
  }
  return steps;
}

/** Models space and order the same arguments differently. */
function normalised(input: string): string {
  const value = parseStructure(input);
  return !value || isDeeperThan(value, LIMITS.depth) ? input : sortedJson(value);
}

const callsKey = ({ calls }: ComparedStep) => calls.map(({ tool, input }) => `${tool}(${normalised(input)})`).join();

/** The most important first. Text beside a call is ignored, since a real model words it differently each time. */
const ASPECTS: [Difference, (step: ComparedStep) => string][] = [
  ['calls', callsKey],
  ['results', ({ calls }) => stringifyJson(calls.map(({ outcome, result }) => [outcome, result]))],
  ['reply', ({ calls, text }) => (calls.length > 0 ? '' : text)],
  ['guards', ({ fired }) => stringifyJson(fired)],
];

function shortened({ text, calls, fired, step }: ComparedStep): ComparedStep {
  const listed = calls.slice(0, MOST_CALLS).map((call) => ({
    ...call,
    tool: clip(call.tool, LONGEST_TEXT),
    input: clip(call.input, LONGEST_TEXT),
    result: call.result && clip(call.result, LONGEST_TEXT),
  }));
  const kinds = new Map(fired.map((firing) => [`${firing.guard} ${firing.action}`, firing]));
  const moreCalls = calls.length - listed.length;
  return { step, text: clip(text, LONGEST_TEXT), calls: listed, moreCalls, fired: [...kinds.values()] };
}

function pairSteps(left?: ComparedStep, right?: ComparedStep): StepPair {
  const differs = left && right ? ASPECTS.find(([, read]) => read(left) !== read(right))?.[0] : 'extra';
  return { left: left && shortened(left), right: right && shortened(right), differs };
}

/** Lines up the steps of two runs by their calls, so that an extra step in one moves nothing after it. */
export function alignRuns(leftLog: readonly RunEvent[], rightLog: readonly RunEvent[]): StepPair[] {
  const [left, right] = [collectSteps(leftLog), collectSteps(rightLog)];
  const hunks = diffArrays(left.map(callsKey), right.map(callsKey), { maxEditLength: MOST_EDITS }) ?? [];
  const pairs: StepPair[] = [];
  const paired = { left: 0, right: 0 };
  const read = { left: 0, right: 0 };

  function pairUpTo(end: typeof read): void {
    while (paired.left < end.left || paired.right < end.right) {
      const one = paired.left < end.left ? left[paired.left++] : undefined;
      pairs.push(pairSteps(one, paired.right < end.right ? right[paired.right++] : undefined));
    }
  }

  for (const { added, removed, count } of hunks) {
    const isShared = !added && !removed;
    if (isShared) pairUpTo(read);
    if (!added) read.left += count;
    if (!removed) read.right += count;
    if (isShared) pairUpTo(read);
  }
  pairUpTo({ left: left.length, right: right.length });
  return pairs;
}
