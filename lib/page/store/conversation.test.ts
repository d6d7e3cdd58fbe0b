import { expect, it } from 'vitest';
import { eventually, open, serve, startReal } from '../testing/browser';
import { lookUp, modelAt } from '../testing/scenarios';

const scenario = { task: 'Look up order A-1.', tools: [lookUp] };
const told = (tab) =>
  tab.run.rows.flatMap((row) => (row.kind === 'user' ? row.text : (row.calls ?? []).map(({ input }) => input)));
const say = (tab, text) => tab.sendReply(tab.run.summary.id, tab.run.summary.steps, text);

it('keeps a conversation over a reload, a moved limit, a link and a fork, and saves it as a case', async () => {
  let tab = await open(scenario);
  tab.runAtOnce();
  await tab.ends('Answered at step 2');
  const presses = await Promise.all([say(tab, 'Now look up order B-2.'), say(tab, 'Now look up order B-2.')]);
  expect(presses).toEqual([true, false]);
  await tab.ends('Answered at step 4');
  const whole = ['{"id":"A-1"}', 'Now look up order B-2.', '{"id":"B-2"}'];
  expect(told(tab)).toEqual(whole);

  tab = await tab.reload();
  await tab.ends('Answered at step 4');
  tab.edit(['guards', 'max-steps', 'limit'], 1);
  await tab.ends('Stopped at step 1');
  tab.edit(['guards', 'max-steps', 'limit'], 9);
  await tab.ends('Answered at step 4');

  const reader = await open(await tab.linkToRun());
  await reader.ends('Answered at step 4');
  expect(told(reader)).toEqual(whole);

  const original = tab.run.summary.id;
  tab.prepareFork(3);
  tab.startFork();
  await eventually(() => expect(tab.run.summary.id).not.toBe(original));
  await tab.ends('Answered at step 4');
  expect(told(tab)).toEqual(whole);
  expect(await tab.engine().caseOfRun(tab.run.summary.id)).toEqual({
    task: scenario.task,
    user: { replies: ['Now look up order B-2.'] },
    expect: { status: 'answered', calls: [lookUp.name] },
  });
});

it('lets the mock take a reply as the rest of a task that it could not start', async () => {
  const tab = await open({ ...scenario, task: 'Look up my order.' });
  tab.runAtOnce();
  await tab.ends(/step 1/);
  await say(tab, 'It is A-31.');
  await tab.ends('Answered at step 3');
  expect(told(tab).at(-1)).toBe('{"id":"A-31"}');
});

it('resumes with a corrected support model, and does not ask the agent again', async () => {
  const server = await serve(({ body }) =>
    body.model === 'typo' ? { status: 404, error: 'No such model.' } : { text: 'VERDICT: PASS' },
  );
  const supportModel = modelAt(server, { id: 'typo' });
  const tab = await startReal({
    task: 'Hello.',
    model: modelAt(server),
    supportModel,
    expect: { rubric: ['It greets.'] },
  });
  await tab.ends('Failed after step 1');
  tab.edit(['supportModel', 'id'], 'judge');
  tab.resume(tab.run.summary.id);
  await tab.ends('Answered at step 1');
  expect([tab.run.summary.end.unmet, server.requests.length]).toEqual([[], 3]);
});

it('drafts cases within the budget, and keeps only those that can be used', async () => {
  const drafts = [
    { task: 'Where is {A-7}?', tool: lookUp.name },
    { task: 'Hi!', tool: null },
    { task: 'Pay.', tool: 'pay' },
  ];
  const server = await serve(() => ({ text: `Here you are: ${JSON.stringify(drafts)}` }));
  const writer = await (await open(scenario)).engine().caseWriter();
  const input = { ...scenario, supportModel: modelAt(server), cases: [{ task: 'Kept back.', holdout: true }] };
  await expect(writer.review(scenario)).rejects.toThrow('The mock cannot draft cases.');
  await expect(writer.draft({ ...input, budgetUsd: 0.001 })).rejects.toThrow('might have passed');
  const { cases, costUsd } = await writer.draft(input);
  expect(cases.map((each) => each.expect)).toEqual([{ calls: [lookUp.name] }, { neverTries: [lookUp.name] }]);
  expect(costUsd).toBeLessThan((await writer.review(input)).worstUsd);
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('Kept back');
});

it('goes on from a real answer under the limits that are on screen now', async () => {
  const server = await serve(() => ({ text: 'Which one?' }));
  const tab = await startReal({ task: 'Hello.', model: modelAt(server) });
  await tab.ends('Answered at step 1');
  tab.edit(['guards', 'max-steps', 'limit'], 1);
  await say(tab, 'The red one.');
  await tab.ends('Stopped at step 1');
  expect([told(tab), server.requests.length]).toEqual([['The red one.'], 1]);
});
