import { describe, expect, test } from 'vitest';
import { drive } from '../engine/drive';
import { canResume, resume } from '../engine/waits';
import { serve } from '../models/providers/testing/harness';
import { resumedLog } from './fork';
import { openScenario } from './prepare';
import { prepareInput } from './testing/run-scenario';
import { eventsOf, reader } from './testing/scripted';
import { createTimeline } from './timeline';

const look = { calls: [{ name: 'look', arguments: { n: 1 } }] };
const HANG = new Promise(() => {});
const PLACES = [
  ['the main agent', {}, [look]],
  ['a stage', { stages: [{ name: 'find', task: 'Go on.' }] }, [look]],
  [
    'a sub-agent',
    { agents: [{ name: 'helper', system: 'You help.', tools: ['look'] }] },
    [{ calls: [{ name: 'helper', arguments: { task: 'Look.' } }] }],
  ],
];

function prepareAt(server, { model = {}, ...input } = {}) {
  const real = { provider: 'openai-compatible', id: 'fake-model', baseUrl: server.url, maxOutputTokens: 100 };
  const price = { input: 10, output: 10 };
  return prepareInput({ task: 'Look it up.', tools: [reader('look')], model: { ...real, price, ...model }, ...input });
}

const serveInTurn = (replies) => serve((_, index) => replies[index] ?? { text: 'Fine.' });

async function resumed(prepared, { log }) {
  const run = openScenario(prepared, { prefix: JSON.parse(JSON.stringify(log)) });
  resume(run);
  await drive(run);
  return run;
}

describe.each(PLACES)('a server that hangs in %s', (_place, cast, before) => {
  test('is named when time runs out, and gets the same request on resuming', async () => {
    const server = await serveInTurn([...before, HANG]);
    const prepared = await prepareAt(server, { ...cast, guards: { deadline: { seconds: 2 } }, closingReport: 'model' });
    const run = openScenario(prepared);
    await drive(run);
    expect(run.state.ended).toMatchObject({ status: 'stopped', stoppedBy: 'deadline' });
    expect(run.state.ended.reason).toContain(`${new URL(server.url).host} sent nothing for`);

    const again = await resumed(prepared, run);
    expect(again.state.ended).toMatchObject({ status: 'answered', answer: 'Fine.' });
    expect(server.requests[2].body).toEqual(server.requests[1].body);
    const timeline = createTimeline();
    for (const event of again.log) timeline.push(event);
    expect(timeline.rows.filter(({ kind }) => kind === 'report')).toEqual([]);
  });

  test('gets the same request on resuming after Stop', async () => {
    const stop = new AbortController();
    const server = await serve((_, index) => {
      if (index !== 1) return before[index] ?? { text: 'Fine.' };
      stop.abort();
      return HANG;
    });
    const prepared = await prepareAt(server, cast);
    const run = openScenario(prepared);
    await drive(run, { signal: stop.signal });
    expect(run.state.ended.status).toBe('cancelled');
    expect((await resumed(prepared, run)).state.ended.status).toBe('answered');
    expect(server.requests[2].body).toEqual(server.requests[1].body);
  });
});

test('resuming gives back the time of the failed call, and not that of the work before it', async () => {
  const server = await serveInTurn([look, { status: 401, error: 'Invalid API key.', delayMs: 200 }]);
  const run = openScenario(await prepareAt(server));
  await drive(run);
  resume(run);
  const [failed] = eventsOf(run.log, 'model-failed');
  expect(run.monitor.gauges().deadline).toBe((failed.at - failed.ms) / 1000);
});

test('a run that a guard stopped while its model was answering cannot be resumed', async () => {
  const run = openScenario(await prepareAt(await serve(look), { guards: { 'max-steps': { limit: 1 } } }));
  await drive(run);
  expect(run.state.ended.status).toBe('stopped');
  expect(canResume(run.state)).toBe(false);
});

test('a corrected address and model are used on resuming, and the failed call still counts', async () => {
  const wrong = await serveInTurn([look, { text: 'It is', ending: 'break' }]);
  const first = await prepareAt(wrong);
  const run = openScenario(first);
  await drive(run);

  const right = await serveInTurn([]);
  const prepared = await prepareAt(right, { model: { id: 'other-model' } });
  const again = openScenario(prepared, { prefix: resumedLog({ scenario: first.scenario, log: run.log }, prepared) });
  expect(again.state.ledger).toEqual(run.state.ledger);
  await drive(again);
  expect(again.state).toMatchObject({ steps: 2, ended: { status: 'answered' } });
  expect(right.requests.map(({ body }) => body.model)).toEqual(['other-model']);
  expect(wrong.requests).toHaveLength(2);
});
