import { expect, test } from 'vitest';
import { asText } from '../../core/json';
import { BUILT_IN_TOOLS } from '../../core/tool';
import { drive } from '../../engine/drive';
import { openRun } from '../../engine/run';

/** A dollar for 100,000 tokens either way, so that a default step (1,000 in, 100 out) costs $0.011. */
const PRICE = { input: 10, output: 10 };

/** A tool that takes any arguments, unless `more` gives it `parameters`. */
export function tool(name, sideEffect = 'read-only', more = {}) {
  const builtIn = BUILT_IN_TOOLS.find((each) => each.name === name);
  const idempotent = sideEffect === 'read-only';
  return {
    name,
    description: '',
    parameters: { type: 'object' },
    sideEffect,
    idempotent,
    costUsd: 0,
    ...builtIn,
    ...more,
  };
}

/** `parameters` that declare these arguments, each with any value. */
export function takes(...names) {
  return { parameters: { type: 'object', properties: Object.fromEntries(names.map((name) => [name, {}])) } };
}

/**
 * One call and what it gets if it runs. Arguments given as a string are sent as they are.
 * `more`: `ms`, `changes`, and for a call that asks, `deny: true` or `edit: arguments`.
 */
export const call = (name, args = {}, result = 'ok', more = {}) => ({ name, args, result, outcome: 'ok', ...more });
export const fails = (name, args, result = 'Error', more = {}) =>
  call(name, args, result, { outcome: 'error', ...more });
/** The tool never answers, so it takes all the time that it is allowed. */
export const hangs = (name, args, more = {}) =>
  call(name, args, 'Timed out.', { outcome: 'timeout', hang: true, ...more });

export const times = (count, make) =>
  Array.from({ length: count }, (_, index) => (typeof make === 'function' ? make(index) : make));

/** A step is a call, a list of parallel calls, a text, or `{ say, calls, ms, input, output, cutOff }`. */
function turnOf(step) {
  const turn =
    typeof step === 'string' ? { say: step } : Array.isArray(step) || step.name ? { calls: [step].flat() } : step;
  return { say: '', calls: [], ms: 100, input: 1000, output: 100, cutOff: false, ...turn };
}

function scriptedPorts(turns, calls, requests) {
  const turnAt = (index) => turns[index] ?? turnOf('That is all.');
  let taken = 0;
  return {
    model: {
      live: false,
      async call(request, { timeoutMs }) {
        requests.push({ ...request, messages: [...request.messages] });
        const turn =
          request.purpose === 'step'
            ? turnAt(taken++)
            : turnOf({ say: `The ${request.purpose}.`, input: turnAt(taken).input });
        if (turn.ms > timeoutMs) {
          const failure = { cause: 'timeout', message: 'The model took too long.', retryable: false };
          return { kind: 'failure', failure, accepted: true, ms: timeoutMs };
        }
        const made = turn.calls.map(({ name, args }, index) => ({
          id: `c${taken}-${index}`,
          name,
          input: asText(args),
        }));
        const message = { role: 'assistant', text: turn.say, reasoning: '', calls: made };
        const usage = { input: turn.input, output: Math.min(turn.output, request.maxOutputTokens) };
        return { kind: 'reply', message, cutOff: turn.cutOff, usage, ms: turn.ms };
      },
    },
    tools: {
      restore() {},
      async run(request, { timeoutMs }) {
        const { outcome, result, ms = 10, hang, changes } = calls[request.call - 1];
        if (hang || ms > timeoutMs) {
          return { outcome: 'timeout', text: 'Timed out.', ms: Number.isFinite(timeoutMs) ? timeoutMs : 60_000 };
        }
        return { outcome, text: asText(result), ms, ...(changes && { changes }) };
      },
    },
    measure: () => ({ prompt: 0, tools: 0, history: turnAt(taken).input, ceiling: turnAt(taken).input }),
    countTokens: (text) => Math.ceil(text.length / 4),
    wait: async () => {},
    append() {},
  };
}

function answerTo(wait, calls, goOn) {
  if (wait.kind === 'checkpoint') return { kind: 'checkpoint', approved: goOn };
  const { result, deny, edit } = calls[wait.call - 1];
  if (wait.kind === 'question') return { kind: 'question', call: wait.call, text: asText(result) };
  return { kind: 'approval', call: wait.call, approved: !deny, arguments: edit };
}

/**
 * Plays a story through the real engine, with one guard on (and those in `alongside`, as `[guard, options]`).
 * The model takes the story's steps whatever it is told, then answers. Approvals get a yes; checkpoints get `goOn`.
 * Without `tools`, every tool that the steps name exists and is read-only.
 */
export async function playStory(guard, story) {
  const { options = {}, alongside = [], system = '', task = 'Do the task.', price = PRICE, goOn = false } = story;
  const turns = story.steps.map(turnOf);
  const calls = turns.flatMap((turn) => turn.calls);
  const tools = story.tools ?? [...new Set(calls.map(({ name }) => name))].map((name) => tool(name));
  const guards = [[guard, options], ...alongside].map(([each, given = {}]) => {
    return { guard: each, options: each.options.parse(given) };
  });
  const requests = [];
  const { maxOutputTokens = 100, modelReport = false } = story;
  const setup = { system, task, tools, agents: story.agents, price, guards, maxOutputTokens, modelReport };
  const run = openRun(setup, scriptedPorts(turns, calls, requests));
  await drive(run, { respond: (wait) => answerTo(wait, calls, goOn) });
  const fired = run.log.flatMap((event) => event.fired ?? []);
  const results = run.log.filter(({ type }) => type === 'call-finished');
  return { run, log: run.log, fired, results, requests, ended: run.state.ended };
}

/**
 * A guard's table. Each row is a story with a `name`, and what should come of it:
 * - `fires`: every firing of the guard, as 'nudge at 3' (the action and the step). Left out: it stays quiet.
 * - `says`, `advises`: a text or pattern in the message or advice of its first firing.
 * - `status`, `outcomes` (of each call, in order), `gauge` (at the end).
 */
export function tableOf(guard, stories, shared = {}) {
  const rows = stories.map((story) => [story.fires?.length ? 'fires' : 'stays quiet', story.name, story]);
  test.each(rows)(`${guard.id} %s: %s`, async (_kind, _name, story) => {
    const { run, fired, results, ended } = await playStory(guard, { ...shared, ...story });
    const own = fired.filter((firing) => firing.guard === guard.id);
    expect(fired.filter(({ crashed }) => crashed)).toEqual([]);
    expect(own.map(({ action, step }) => `${action} at ${step}`)).toEqual(story.fires ?? []);
    if (story.says) expect(own[0].message).toMatch(story.says);
    if (story.advises) expect(own[0].advice).toMatch(story.advises);
    if (story.status) expect(ended.status).toBe(story.status);
    if (story.outcomes) expect(results.map(({ outcome }) => outcome)).toEqual(story.outcomes);
    if (story.gauge !== undefined) expect(run.monitor.gauges()[guard.id]).toBeCloseTo(story.gauge, 6);
  });
}
