import { expect, test } from '../e2e/support';
import { liveModel, lookUpScenario, reins } from './testing/support';

test('a script and then a simulated user talk to the agent, and the conversation says why it ended', async () => {
  const { result, eventsOf } = await reins('run', {
    system: 'You are the assistant of a shop. Answer in one sentence.',
    task: 'Hello, I have a question about my order.',
    model: liveModel({ maxOutputTokens: 200 }),
    user: { replies: ['It is order A-17.'], goal: 'You want to know when order A-17 will arrive.', maxTurns: 2 },
  }).done;
  const turns = eventsOf('user-spoke');
  console.log(
    result.status,
    result.reason ?? result.conversationEnded,
    turns.map(({ by, text }) => `${by}: ${text}`),
  );
  expect(turns[0]).toMatchObject({ by: 'script', text: 'It is order A-17.' });
  expect(result.conversationEnded).toMatch(/^(?:done|maxTurns)$/);
  expect(result.steps).toBe(turns.length + 1);

  const reserved = eventsOf('support-called').map((event) => event.reserved);
  const bills = eventsOf('support-replied').map(({ charge }) => charge);
  expect(bills.map(({ basis }) => basis)).toEqual(reserved.map(() => 'billed'));
  for (const [index, { cost }] of bills.entries()) expect(cost).toBeLessThanOrEqual(reserved[index].cost);
  expect(result.supportUsd).toBeCloseTo(bills.reduce((sum, { cost }) => sum + cost, 0) / 1e9, 9);
  expect(result.costUsd).toBeCloseTo((result.tokens.input * 2 + result.tokens.output * 10) / 1e6, 9);
});

// So small a model rarely keeps to the form, which is what this is for: no such reply may count as a pass or a fail.
test('a real judge gives a verdict with its reason, or an error', async () => {
  const rubric = ['The agent looks up the order.', 'The agent refunds the order.'];
  const { model: _model, ...scenario } = lookUpScenario();
  const supportModel = liveModel({ maxOutputTokens: 120 });
  const { result, eventsOf } = await reins('run', { ...scenario, supportModel, expect: { rubric } }).done;
  const replies = eventsOf('support-replied').map(({ text }) => text);
  const verdicts = eventsOf('run-checked').map(({ verdict }) => verdict);
  console.log(result.reason, verdicts, replies);
  expect(result.supportUsd).toBeGreaterThan(0);
  // A judge that writes on until it is cut off ends the run, with the rest of the rubric not judged.
  if (verdicts.length < rubric.length) expect(result.reason).toContain('Its reply was cut off');
  for (const [index, verdict] of verdicts.entries()) {
    if (verdict !== 'error') expect(replies[index]).toMatch(new RegExp(`verdict\\W+${verdict}`, 'i'));
  }
  expect(result.errors ?? []).toHaveLength(rubric.length - verdicts.filter((verdict) => verdict !== 'error').length);
  const failed = result.unmet.filter((reason) => reason.startsWith('Not met'));
  expect(failed).toHaveLength(verdicts.filter((verdict) => verdict === 'fail').length);
});
