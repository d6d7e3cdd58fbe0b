import { asText } from '../../core/json';
import { drive } from '../../engine/drive';
import { openScenario } from '../prepare';
import { resultOf } from '../summary';
import { prepareInput } from './run-scenario';

/** One call of a scripted reply. Arguments given as a string are sent as they are. */
export const call = (name, args = {}) => ({ name, args });

/** A read-only tool that takes any arguments and gives `result`. */
export const reader = (name, result = 'Found {{$call}}.', more = {}) => ({
  name,
  sideEffect: 'read-only',
  responses: [{ result }],
  ...more,
});

/** Keeps every request that the run's model gets, as it was when sent. */
export function watchRequests(run) {
  const requests = [];
  const { model } = run.ports;
  run.ports.model = {
    live: model.live,
    call(request, controls) {
      requests.push({ ...request, messages: [...request.messages] });
      return model.call(request, controls);
    },
  };
  return requests;
}

/** A reply is a text, a call, a list of calls, or `{ text, calls, cutOff }`. */
function scriptedModel(script) {
  return {
    live: false,
    async call(request) {
      const { step, purpose, inputTokens, maxOutputTokens } = request;
      const listed = () => (purpose === 'step' ? (script[step - 1] ?? 'That is all.') : `The ${purpose}.`);
      const given = typeof script === 'function' ? script(request) : listed();
      const isCalls = Array.isArray(given) || given.name;
      const reply = typeof given === 'string' ? { text: given } : isCalls ? { calls: [given].flat() } : given;
      const { text = '', cutOff = false } = reply;
      const calls = (reply.calls ?? []).map(({ name, args }, at) => ({
        id: `c${step}-${at}`,
        name,
        input: asText(args),
      }));
      const usage = { input: inputTokens, output: Math.min(20, maxOutputTokens) };
      return { kind: 'reply', message: { role: 'assistant', text, reasoning: '', calls }, cutOff, usage, ms: 100 };
    },
  };
}

/** Opens a scenario whose model gives these replies by step, or asks a function for each. */
export async function openScripted(input, script, prefix?) {
  const run = openScenario(await prepareInput({ task: 'Do the task.', ...input }), { prefix });
  run.ports.model = scriptedModel(script);
  return run;
}

export async function runScripted(input, script, { prefix, ...options } = {}) {
  const run = await openScripted(input, script, prefix);
  const requests = watchRequests(run);
  const halt = await drive(run, options);
  return { ...resultOf(run), run, log: run.log, requests, halt };
}

export const eventsOf = (log, type) => log.filter((event) => event.type === type);
export const outcomesOf = (log) => eventsOf(log, 'call-finished').map(({ outcome }) => outcome);
export const firingsOf = ({ fired }, id) =>
  fired.filter(({ guard }) => guard === id).map(({ action, step }) => `${action} at ${step}`);
export const textOf = ({ system, messages }) => JSON.stringify([system, messages]);
