import { expect, it } from 'vitest';
import { GUARDS } from '../guards/registry';
import { createBrowserModel } from '../models/browser/browser-model';
import { protectIfNowReal } from '../scenario/protection';
import { checkScenario } from '../scenario/scenario';
import { reviewLive } from './live-review';
import { prepareInput, runScenario } from './testing/run-scenario';

const model = { provider: 'browser', id: 'owner/repo:Q8_0', pricedAs: 'gpt-4o' };
const scenario = { task: 'Say hello.', model };

/** A model that takes ten minutes, and has most of its prompt cached. */
function slowModel() {
  let now = 0;
  async function complete(_request, _signal, onChunk) {
    now += 600_000;
    const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 900 } };
    onChunk({ choices: [{ delta: { content: 'Hello.' }, finish_reason: 'stop' }], usage });
  }
  const withModel = (_id, _signal, use) => use({ chatTemplate: '', complete });
  return { createBrowserModel: (settings) => createBrowserModel(settings, () => now, withModel) };
}

it("prices the model's own tokens as another model's, and lets a slow run finish", async () => {
  expect(await runScenario(scenario, { environment: slowModel() })).toMatchObject({
    status: 'answered',
    costUsd: 0.0035,
    fired: [],
  });
});

it('has an hour by default, and keeps a deadline that was set or switched off', () => {
  const deadlineOf = (deadline) => checkScenario({ ...scenario, guards: { deadline } }).scenario.guards.deadline;
  expect([true, { toolSeconds: 5 }, { seconds: 300 }, false].map(deadlineOf)).toMatchObject([
    { seconds: 3600 },
    { seconds: 3600 },
    { seconds: 300 },
    false,
  ]);
});

it('reaches no host, so there is none to confirm', async () => {
  expect(await reviewLive(checkScenario(scenario).scenario)).toBeUndefined();
});

it('gets its budget back when the model moves to a host', () => {
  const free = { ...scenario, guards: { budget: false } };
  const hosted = { ...free, model: { provider: 'openai', id: 'gpt-4o' } };
  expect(checkScenario(protectIfNowReal(free, hosted, GUARDS)).scenario.guards.budget).toMatchObject({ usd: 0.5 });
});

it('is refused outside the page, with the way to run it on llama.cpp', async () => {
  await expect(prepareInput(scenario)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('llama-server --jinja --hf-repo owner/repo:Q8_0'),
  });
});

it('refuses an id that is no Hugging Face name', () => {
  expect(() => checkScenario({ ...scenario, model: { ...model, id: 'gpt-4o' } })).toThrow(/Hugging Face name/);
});
