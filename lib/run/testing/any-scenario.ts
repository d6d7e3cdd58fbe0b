import fc from 'fast-check';
import { draw } from '../../core/random';
import { drive } from '../../engine/drive';
import { BEHAVIOUR_NAMES } from '../../models/mock/vocabulary';
import { TOOL_SETS } from '../../tools/ready-made';
import { openScenario } from '../prepare';
import { watchRequests } from './scripted';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const oneOf = fc.constantFrom;
const behaviour = oneOf(...BEHAVIOUR_NAMES);
const someOf = (model) => fc.record(model, { requiredKeys: [] });
const limitAction = oneOf('stop', 'stop', 'ask', ['nudge', 'stop']);

const quirk = fc.record({ costUsd: oneOf(0, 0, 0.001, 0.004), flaw: oneOf('none', 'none', 'fails', 'hangs', 'huge') });
const FLAWS = {
  none: [],
  fails: [{ chance: 0.5, error: { code: 'BUSY', message: 'Try again.', recoverable: true } }],
  hangs: [{ chance: 0.3, hang: true }],
  huge: [{ chance: 0.5, result: 'Line {{$copy}} of notes/{{$call}}.md, 很长的结果。', copies: 40 }],
};

const guards = fc.record(
  {
    'max-steps': fc.record({ limit: fc.integer({ min: 1, max: 25 }), action: limitAction }),
    budget: someOf({ usd: oneOf(0.002, 0.01, 0.03, 0.1, 0.5, 0.5), tokens: oneOf(5000, 30_000, 100_000) }),
    deadline: someOf({ seconds: oneOf(3, 10, 300, 300), toolSeconds: oneOf(1, 30), action: limitAction }),
    repeat: oneOf(false, true, { threshold: 2, action: ['nudge', 'block', 'ask'] }),
    'no-progress': fc.boolean(),
    'valid-call': fc.boolean(),
    approval: fc.record({ from: oneOf('read-only', 'create', 'modify') }),
    truncate: fc.record({ tokens: oneOf(50, 200) }),
    compact: fc.record({ atTokens: oneOf(1, 100, 400), keep: oneOf(1, 2), summary: oneOf('log', 'model') }),
    'task-board': fc.boolean(),
  },
  { requiredKeys: ['max-steps', 'budget', 'approval'] },
);

const helper = fc.record({
  behaviour,
  guards: someOf({
    'max-steps': oneOf({ limit: 1 }, { limit: 3 }),
    budget: oneOf({ usd: 0.004 }),
    deadline: oneOf({ seconds: 2 }),
  }),
  handoff: oneOf(undefined, undefined, {
    type: 'object',
    properties: { found: { type: 'string' } },
    required: ['found'],
  }),
});

/** Ready-made tools with flaws and prices, tight limits, and sometimes stages and agents that call each other. */
const anyScenario = fc
  .record({
    set: oneOf(...TOOL_SETS),
    quirks: fc.array(quirk, { minLength: 3, maxLength: 3 }),
    builtIns: fc.subarray(['ask_user', 'give_up']),
    helpers: maybe(fc.array(helper, { minLength: 1, maxLength: 2 })),
    staged: oneOf(false, false, true),
    seed: fc.nat(1000),
    closingReport: oneOf('log', 'model'),
    model: fc.record({ behaviour, maxOutputTokens: oneOf(24, 4096, 4096) }),
    guards,
  })
  .map(({ set, quirks, builtIns, helpers = [], staged, ...rest }) => {
    const tools = set.tools.map((tool, index) => {
      const { costUsd, flaw } = quirks[index % quirks.length];
      return { ...tool, costUsd, responses: [...FLAWS[flaw], ...(tool.responses ?? [])] };
    });
    const team = helpers.map((_, index) => `helper_${index}`);
    const agents = helpers.map((each, index) => {
      return {
        ...each,
        name: team[index],
        description: set.task,
        tools: [...tools.map(({ name }) => name), ...builtIns, ...team],
      };
    });
    const stages = staged ? ['first', 'second'].map((name) => ({ name, task: set.task })) : [];
    const scenario = { ...rest, task: set.task, world: set.world, tools: [...tools, ...builtIns], agents, stages };
    return JSON.parse(JSON.stringify(scenario));
  });

/** A model that does anything at all, by the luck of the step: it reaches what the mock's habits do not. */
function erraticModel(seed) {
  const ARGUMENTS = [
    { path: 'config.yaml', content: 'timeout: 1' },
    { path: 'config.yaml' },
    { id: 'A-17' },
    { task: 'Look at config.yaml.' },
    { found: 'It.' },
    { question: 'Which?', reason: 'None.' },
    { guesses: ['timeout'], missing: ['the rest'], discarded: ['timeout'] },
    {},
  ];
  return {
    live: false,
    async call({ step, purpose, tools, inputTokens, maxOutputTokens }) {
      const pick = (list, ...keys) => list[Math.floor(draw(seed, step, purpose, ...keys) * list.length)];
      const names = [
        ...tools.map(({ name }) => name),
        ...tools.flatMap(({ name }) => name.match(/^helper.*/) ?? []),
        'serach',
      ];
      const calls = Array.from({ length: tools.length > 0 ? pick([0, 1, 1, 1, 2, 3, 4]) : 0 }, (_, index) => {
        const name = pick(names, 'name', index);
        const { required = [] } = tools.find((tool) => tool.name === name)?.parameters ?? {};
        const fitting = Object.fromEntries(required.map((key) => [key, pick(['config.yaml', 'A-17'], key, index)]));
        const input = JSON.stringify(required.length > 0 ? fitting : pick(ARGUMENTS, 'arguments', index));
        return { id: `c${step}-${index}`, name, input: pick([input, input, input, input, '{"id":'], 'input', index) };
      });
      const message = { role: 'assistant', text: pick(['', 'Here it is.'], 'text'), reasoning: '', calls };
      const usage = { input: inputTokens, output: Math.min(maxOutputTokens, pick([10, 100, 5000], 'output')) };
      return {
        kind: 'reply',
        message,
        cutOff: pick([false, false, false, false, false, false, true], 'cut'),
        usage,
        ms: 300,
      };
    },
  };
}

/** A person whose answers depend on what is asked and when, so that a fork meets the same person. */
function personFor(run, seed) {
  return (wait) => {
    const luck = draw(seed, wait.kind, wait.call ?? run.log.filter(({ type }) => type !== 'run-forked').length);
    if (wait.kind === 'question') return { kind: 'question', call: wait.call, text: 'It is A-17.' };
    if (wait.kind === 'checkpoint') return { kind: 'checkpoint', approved: luck < 0.6 };
    const edited = luck < 0.15 ? { ...wait.arguments, note: 'edited' } : undefined;
    return { kind: 'approval', call: wait.call, approved: luck < 0.7, arguments: edited };
  };
}

export const anyCase = fc.record({
  input: anyScenario,
  erratic: fc.boolean(),
  cancelAt: fc.option(fc.nat(100), { nil: Infinity, freq: 2 }),
});

/** Plays a case to its end, from the start or from a prefix. It is cancelled once its log has `cancelAt` events. */
export async function playCase(prepared, { erratic, cancelAt }, prefix?) {
  const controller = new AbortController();
  let length = prefix?.length ?? 0;
  if (length > cancelAt) controller.abort();
  const run = openScenario(prepared, { prefix, append: () => ++length > cancelAt && controller.abort() });
  if (erratic) run.ports.model = erraticModel(prepared.scenario.seed);
  const requests = watchRequests(run);
  await drive(run, { signal: controller.signal, respond: personFor(run, prepared.scenario.seed) });
  return { run, log: run.log, requests };
}
