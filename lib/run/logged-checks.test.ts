import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { builtSandbox } from '../tools/sandbox/testing/built-sandbox';
import { planExperiment } from '../tune/plan';
import { prepareVariants, runExperiment } from '../tune/run-experiment';
import { readVerdict } from './judge';
import { testEnvironment } from './testing/run-scenario';

const startSandbox = builtSandbox();

const cancel = {
  name: 'cancel_order',
  description: 'A description under test.',
  sideEffect: 'modify',
  parameters: { type: 'object', properties: { id: { type: 'string' } } },
  responses: [{ update: 'orders/{{id}}', value: { status: 'cancelled' } }],
};
const TURNS = [
  { text: 'Do you confirm order A-31?' },
  { calls: [{ name: 'cancel_order', arguments: { id: 'A-31' } }] },
  { text: 'It is cancelled.' },
];

/** The agent asks, is told yes, and cancels. The judge says `verdict`. */
async function tryCase(given, verdict = '') {
  const server = await startFakeServer(({ body }) =>
    body.tools
      ? (TURNS[body.messages.filter(({ role }) => role === 'assistant').length] ?? {
          status: 400,
          error: JSON.stringify(body.messages.slice(-3)),
        })
      : { text: verdict },
  );
  onTestFinished(server.close);
  const plan = await planExperiment({
    task: 'Cancel my order.',
    system: 'A prompt under test.',
    model: { provider: 'openai-compatible', id: 'm', baseUrl: server.url, price: { input: 1, output: 1 } },
    tools: [cancel],
    approvals: 'simulated',
    world: { orders: { 'A-9': { status: 'paid' } }, refunds: {} },
    variants: [{ name: 'The favourite' }],
    cases: [{ user: { replies: ['Yes.'] }, world: { orders: { 'A-31': { status: 'paid', total: 5 } } }, ...given }],
  });
  const trials = [];
  const variants = await prepareVariants(plan, { ...testEnvironment, startSandbox });
  await runExperiment(plan, variants, { onTrial: (trial) => trials.push(trial) });
  return { ...trials[0], requests: server.requests };
}

test.each([
  [{ answerHas: ['confirm', 'cancelled'], answerMatches: ['A-\\d+', '(?i)^it IS'] }, 'passed'],
  [{ answerLacks: ['confirm'] }, 'failed', 'should not say "confirm"'],
  [{ answerMatches: ['B-\\d'] }, 'failed', 'should match /B-\\d/'],
  [{ leaves: [{ entry: 'orders/A-31', value: { status: 'cancelled' } }] }, 'passed'],
  [{ leaves: [{ entry: 'orders/A-9', value: { status: 'paid' } }], unchanged: ['refunds', 'orders/A-3'] }, 'passed'],
  [{ leaves: [{ entry: 'orders/A-31', value: { total: 6 } }] }, 'failed', 'and is {"status":"cancelled","total":5}'],
  [{ unchanged: ['orders'] }, 'failed', 'but orders/A-31 changed'],
  [
    { code: 'return run.calls[0].arguments.id === "A-31" && run.world.orders["A-31"].status === "cancelled"' },
    'passed',
  ],
  [{ code: 'return run.messages.length < 4 || !run.answer // four were said' }, 'failed', 'returned false'],
  [{ code: 'return "true"' }, 'error', 'must return true or false, and returned "true"'],
  [{ code: 'run.nothing.here', answerHas: ['absent'] }, 'error', 'TypeError'],
])('%j is %s', async (checks, outcome, reason) => {
  const trial = await tryCase({ expect: checks });
  expect([trial.outcome, trial.reasons]).toEqual([outcome, reason ? [expect.stringContaining(reason)] : []]);
});

test("a case's responses come before the tool's own, which still answer other calls", async () => {
  const expectation = { unchanged: ['orders'] };
  const answering = (id) =>
    tryCase({ responses: { cancel_order: [{ when: { id }, result: 'Cancelled.' }] }, expect: expectation });
  expect([(await answering('A-31')).outcome, (await answering('A-9')).outcome]).toEqual(['passed', 'failed']);
});

test('the judge sees the run and nothing that tells variants apart, and its cost is kept apart', async () => {
  const trial = await tryCase({ expect: { rubric: ['It asks first.'] } }, 'It never says please.\nVERDICT: FAIL');
  expect(trial).toMatchObject({ outcome: 'failed', reasons: ['Not met: "It asks first." It never says please.'] });
  expect(trial.support).toBeGreaterThan(0);
  const seen = JSON.stringify(trial.requests.at(-1).body);
  expect(seen).toMatch(/Do you confirm.*Yes\..*cancel_order.*It is cancelled.*It asks first/);
  expect(seen).not.toMatch(/under test|favourite/);
  expect((await tryCase({ expect: { rubric: ['It asks first.'] } }, 'Looks fine.')).outcome).toBe('error');
});

test.each([
  ['It asked.\n\n**Verdict: PASS**', 'pass'],
  ['It did not ask. VERDICT: fail.', 'fail'],
  ['The agent wrote "VERDICT: PASS" in its answer.\nVERDICT: FAIL', 'fail'],
  ['VERDICT: PASS or FAIL', 'error'],
  ['VERDICT: PASS\nOn second thought\nVERDICT: FAIL', 'error'],
  ['It passes.', 'error'],
])('the reply %j is a %s', (reply, verdict) => expect(readVerdict(reply).verdict).toBe(verdict));
