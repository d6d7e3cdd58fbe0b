import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withoutEndMarker } from '../lib/engine/conversation';
import { type FakeScript, startFakeServer } from '../lib/models/providers/testing/fake-server';
import { run } from '../scripts/run-command';
import { linesOf } from './detector-data';
import type { Figure } from './figure';

const FOLDER = resolve('.cache/bench-cases');

interface Message {
  role: string;
  content: string | null;
  tool_calls?: { function: { name: string; arguments: string } }[];
}

/** What a model is told: the user's turns and the tools' results, in order. */
const heardIn = (messages: Message[]) =>
  messages.flatMap(({ role, content }) =>
    role === 'tool' || (role === 'user' && content) ? `${role}: ${content ?? ''}` : [],
  );

/** Replays the runs one after another, and keeps the last request of each. Past its record, it says goodbye. */
function replaying(runs: Message[][], heard: string[][]): FakeScript {
  return ({ body: { messages } }) => {
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    if (turn === 0) heard.push([]);
    heard[heard.length - 1] = heardIn(messages);
    const recorded = runs[heard.length - 1]?.filter(({ role }) => role === 'assistant')[turn];
    if (!recorded) return { text: 'Goodbye.' };
    return { text: [recorded.content ?? ''], calls: recorded.tool_calls?.map((call) => call.function) };
  };
}

/** Each successful τ-bench run goes through `reins tune --cases`, under the default guards. */
export async function benchCasesFromLogs(dataFolder: string): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build', '--', 'cli']);
  const lines = linesOf(join(dataFolder, 'runs', 'tau-bench.jsonl.gz'));
  const good = lines.filter((line) => JSON.parse(line).outcome === 'success');
  const runs: Message[][] = good.map((line) => JSON.parse(line).messages);
  const names = new Set(runs.flat().flatMap(({ tool_calls: calls = [] }) => calls.map((call) => call.function.name)));
  const heard: string[][] = [];
  const server = await startFakeServer(replaying(runs, heard));
  const scenario = {
    task: 'Each case has its own.',
    system: [...new Set(runs.map(([system]) => system?.content))].join('\n\n'),
    model: { provider: 'openai-compatible', id: 'replay', baseUrl: server.url, price: { input: 0, output: 0 } },
    // The log has no schemas, so each tool takes any arguments.
    tools: [...names].map((name) => ({
      name,
      parameters: { type: 'object', additionalProperties: true },
      sideEffect: /^(?:get|search|list|find|think|calculate)/.test(name) ? 'read-only' : 'destructive',
    })),
  };
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/scenario.json`, JSON.stringify(scenario));
  writeFileSync(`${FOLDER}/log.jsonl`, good.join('\n'));
  const flags = ['--cases', `${FOLDER}/log.jsonl`, '--approve', '--concurrency', '1', '--no-resume', '--json'];
  const printed = await new Promise<string>((done, fail) =>
    execFile(process.execPath, ['dist/reins.js', 'tune', `${FOLDER}/scenario.json`, ...flags], (_, stdout, stderr) =>
      stdout ? done(stdout) : fail(new Error(stderr)),
    ),
  ).finally(server.close);

  const isAsRecorded = (messages: Message[], index: number) => {
    const recorded = heardIn(messages.map((each) => ({ ...each, content: withoutEndMarker(each.content ?? '') })));
    return JSON.stringify(recorded) === JSON.stringify(heard[index]);
  };
  const all = { unit: `of ${runs.length}`, atLeast: runs.length };
  return [
    {
      name: 'Runs that saw exactly the recorded user turns and results',
      value: runs.filter(isAsRecorded).length,
      ...all,
    },
    { name: 'Runs that passed', value: JSON.parse(printed).variants[0].passed, ...all },
  ];
}
