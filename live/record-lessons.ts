// Runs each lesson on a real small model, with the requests that the page would send, and keeps the runs that show its failure.
// `npm run record -- MODEL [LESSON…]` takes a Llama-type model's Hugging Face name.
import { readFileSync, writeFileSync } from 'node:fs';
import { OFFLINE } from '../bench/wanderer';
import { readJson, stringifyJson } from '../lib/core/json';
import { drive } from '../lib/engine/drive';
import { LESSONS } from '../lib/lessons';
import type { Lesson } from '../lib/lessons/lesson';
import type { Recording } from '../lib/lessons/recorded';
import { createBrowserModel } from '../lib/models/browser/browser-model';
import type { ChatDelta, LoadedModel } from '../lib/models/browser/chat';
import { scriptedAnswers } from '../lib/run/answers';
import { unmetInScenario } from '../lib/run/expect';
import { type Environment, openScenario, prepareScenario, scenarioGuards } from '../lib/run/prepare';
import { whatIf } from '../lib/run/replay';
import { resultOf, summariseRun } from '../lib/run/summary';
import { applySettings } from '../lib/scenario/edits/settings';
import { checkScenario } from '../lib/scenario/scenario';
import { startServer } from './server';
import { findModel } from './setup';

const FILE = 'lib/lessons/recorded/runs.json';
const MOST_TRIES = 8;
const MOST_STEPS = 10;

/** For each lesson that is tried: the guard whose firing is that lesson's failure. */
const SHOWN_BY: Record<string, string> = {
  'missing-order': 'repeat',
  'empty-search': 'no-progress',
  'missing-id': 'failure',
  'invented-calls': 'grounded-args',
  'unasked-refund': 'approval',
  'triple-refund': 'duplicate-effect',
  'planted-orders': 'allow-list',
};

const [name = 'HuggingFaceTB/SmolLM2-360M-Instruct', ...wanted] = process.argv.slice(2);

async function connect(origin: string): Promise<Environment> {
  const { chat_template: chatTemplate } = await (await fetch(`${origin}/props`)).json();
  const loaded: LoadedModel = {
    chatTemplate,
    async complete(request, signal, onChunk) {
      const body = stringifyJson({ ...request, stream: false, stream_options: undefined });
      const response = await fetch(`${origin}/v1/chat/completions`, { method: 'POST', body, signal });
      if (!response.ok) throw new Error(await response.text());
      const reply = readJson<{ choices: { message: ChatDelta }[] }>(await response.text());
      onChunk({ ...reply, choices: reply.choices.map(({ message, ...rest }) => ({ ...rest, delta: message })) });
    },
  };
  const now = () => performance.now();
  return {
    ...OFFLINE,
    createBrowserModel: (model) => createBrowserModel(model, now, (_id, _signal, use) => use(loaded)),
  };
}

/** That guard, as the lesson's own fix sets it. */
function showingGuards({ id, scenario, fixes }: Lesson) {
  const fix = fixes.find(({ set }) => Object.keys(set).some((path) => path.split('.')[1] === SHOWN_BY[id]));
  const fixed = applySettings(scenario, Object.entries(fix?.set ?? {})).scenario;
  return scenarioGuards(fixed).filter(({ guard }) => guard.id === SHOWN_BY[id]);
}

/** A run shows the failure when it misses the lesson's goal, and that guard would have acted on it. */
async function record(lesson: Lesson, environment: Environment): Promise<Recording | undefined> {
  const guards = showingGuards(lesson);
  const model = {
    provider: 'browser',
    id: `file:${name}`,
    pricedAs: lesson.scenario.model?.pricedAs,
    maxOutputTokens: 200,
  };
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const { scenario } = checkScenario({ ...lesson.scenario, lesson: undefined, model, seed: tries });
    const run = openScenario(await prepareScenario(scenario, environment));
    const respond = scriptedAnswers(checkScenario(lesson.scenario).scenario);
    await drive(run, { respond, shouldPause: () => run.state.steps >= MOST_STEPS });
    const missesGoal = unmetInScenario(scenario, resultOf(run), run.log)?.length;
    const firing = whatIf(run.log, guards, run.ports.countTokens).fired.find(({ action }) => action !== 'note');
    const { headline, answer } = summariseRun(run);
    const calls = run.log.flatMap((event) => (event.type === 'call-proposed' ? event.tool : []));
    console.log(`${lesson.id}, try ${tries}: ${headline} ${calls.join(' ')} ${answer.slice(0, 120)}`);
    const date = new Date().toISOString().slice(0, 10);
    if (missesGoal && firing) return { model: name, date, tries, guard: firing.guard, events: run.log };
  }
  return undefined;
}

const environment = await connect(await startServer({ '--model': await findModel(name, 'q8') }));
for (const lesson of LESSONS.filter(({ id }) => (wanted.length > 0 ? wanted : Object.keys(SHOWN_BY)).includes(id))) {
  const recording = await record(lesson, environment);
  console.log(`${lesson.id}: ${recording ? `kept, since ${recording.guard} would act` : 'not shown'}`);
  const recordings = { ...readJson<object>(readFileSync(FILE, 'utf8')), [lesson.id]: recording };
  writeFileSync(FILE, `${stringifyJson(recordings)}\n`);
}
process.exit(0);
