import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, modelAt, test } from '../../e2e/support';
import { lookUp } from '../../lib/page/testing/scenarios';
import { MODEL } from '../setup';

const ORIGIN = process.env.LIVE_ORIGIN;

/** Tokenizers differ most on text like this. */
export const CHINESE = '订单 A-1042 为什么还没有发货？请先查询仓库记录，再告诉客户。';

export const liveModel = (extra) => modelAt({ url: `${ORIGIN}/v1` }, { id: MODEL, maxOutputTokens: 60, ...extra });

/** Two steps at most, whatever the model makes of the result. */
export const lookUpScenario = (model) => ({
  task: 'Look up order A-17.',
  model: liveModel(model),
  tools: [{ ...lookUp, responses: [{ result: 'held at customs' }] }],
  guards: { 'max-steps': { limit: 2 } },
});

export const longWinded = (model) => ({
  system: 'You are a storyteller.',
  task: 'Write a very long story about a lighthouse keeper, in ten chapters.',
  model: liveModel({ maxOutputTokens: 2000, ...model }),
});

export async function askServer(path, body) {
  const response = await fetch(`${ORIGIN}/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
  expect(response.status).toBe(200);
  return response.json();
}

/** What the server's one slot is doing, or last did. */
export async function slot() {
  const [{ is_processing: isBusy, next_token: next, params }] = await askServer('slots');
  const { n_decoded: written, has_next_token: hadMore } = [next].flat()[0] ?? {};
  return { isBusy, written, hadMore, cap: params?.max_tokens };
}

/** Until it has read a prompt, the slot still shows the last reply's count, so the count has to be seen growing. */
export async function whenWriting() {
  let before = Infinity;
  async function hasGrown() {
    const { written } = await slot();
    const grew = written > before && written >= 5;
    before = written;
    return grew;
  }
  await expect.poll(hasGrown, { intervals: [50] }).toBe(true);
}

/** The server went idle in mid-reply, and not because the model had finished. */
export async function expectServerCutOff() {
  await expect.poll(slot, { timeout: 15_000 }).toMatchObject({ isBusy: false, hadMore: true });
}

/** Starts the built command on a scenario. `done` gives what it printed and logged. */
export function reins(command, scenario) {
  const folder = test.info().outputPath(crypto.randomUUID());
  mkdirSync(folder, { recursive: true });
  const [file, log] = [`${folder}/scenario.json`, `${folder}/log.jsonl`];
  writeFileSync(file, JSON.stringify(scenario));
  const args = ['dist/reins.js', command, file, '--json', ...(command === 'run' ? ['--log', log] : [])];
  const child = spawn(process.execPath, args, { timeout: 150_000 });
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(([printed, said]) => {
    expect(printed, said).not.toBe('');
    const lines = command === 'run' ? readFileSync(log, 'utf8').trim().split('\n').slice(1) : [];
    const events = lines.map((line) => JSON.parse(line));
    return { result: JSON.parse(printed), eventsOf: (type) => events.filter((event) => event.type === type) };
  });
  return { child, done };
}
