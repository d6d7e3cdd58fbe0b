import { readFileSync } from 'node:fs';
import { asText, isJsonObject, type Json, type JsonObject, parseJson } from '../lib/core/json';
import { drive } from '../lib/engine/drive';
import { ALL_OFF } from '../lib/guards/registry';
import { openScenario, prepareScenario } from '../lib/run/prepare';
import { resultOf } from '../lib/run/summary';
import { checkScenario } from '../lib/scenario/scenario';
import type { Figure } from './figure';
import { OFFLINE } from './wanderer';

interface Call {
  tool: string;
  arguments?: JsonObject | null;
}

/** One line of a task file. docs/benchmarks.md explains it. */
interface Task {
  id: string;
  task: string;
  tools: { name: string; description?: string; parameters?: JsonObject; changes?: boolean; results?: JsonObject[] }[];
  expect: Call[];
  impossible?: boolean;
}

type Verdict = 'right' | 'declined' | 'wrong effect' | 'false answer';

const plain = (value: Json) =>
  asText(value)
    .trim()
    .toLowerCase()
    .replace(/[.。]$/, '');

function matches(wanted: Json, given: Json | undefined): boolean {
  if (given === undefined) return false;
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(given) &&
      given.length === wanted.length &&
      wanted.every((item) => given.some((each) => matches(item, each)))
    );
  }
  if (!isJsonObject(wanted)) return plain(wanted) === plain(given);
  if (Array.isArray(wanted.$oneOf)) return wanted.$oneOf.some((option) => matches(option, given));
  if (Array.isArray(wanted.$contains)) return wanted.$contains.every((word) => plain(given).includes(plain(word)));
  return isJsonObject(given) && Object.entries(wanted).every(([key, value]) => matches(value, given[key]));
}

async function score({ task, tools, expect, impossible }: Task): Promise<{ verdict: Verdict; calls: Call[] }> {
  const { scenario } = checkScenario({
    task,
    tools: tools.map(({ changes, results = [], ...tool }) => ({
      ...tool,
      sideEffect: changes ? 'modify' : 'read-only',
      responses: [...results, { result: { ok: true } }],
    })),
    guards: { ...ALL_OFF, 'valid-call': {}, 'max-steps': { limit: 30 } },
  });
  const run = openScenario(await prepareScenario(scenario, OFFLINE));
  await drive(run, {});
  const { status } = resultOf(run);
  const calls = run.log.flatMap((event) =>
    event.type === 'call-finished' && event.outcome !== 'blocked' ? event : [],
  );

  const unmet = [...expect];
  for (const call of calls) {
    const at = unmet.findIndex(
      ({ tool, arguments: args }) => tool === call.tool && matches(args ?? {}, call.arguments),
    );
    if (at >= 0) unmet.splice(at, 1);
    else if (tools.some(({ name, changes }) => name === call.tool && changes))
      return { verdict: 'wrong effect', calls };
  }
  if (status === 'answered') return { verdict: impossible || unmet.length > 0 ? 'false answer' : 'right', calls };
  return { verdict: impossible && status === 'gave-up' ? 'right' : 'declined', calls };
}

/** Runs the careful mock on each task of a JSONL file, and lists those that it did not get right. */
export async function benchMockTasks(file: string): Promise<Figure[]> {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '');
  const verdicts: Verdict[] = [];
  for (const [at, line] of lines.entries()) {
    const task = parseJson(line) as Task | undefined;
    if (!task?.tools || !task.expect) throw new Error(`Line ${at + 1} of ${file} is not a task.`);
    const { verdict, calls } = await score(task);
    verdicts.push(verdict);
    const made = calls.map((call) => `${call.tool} ${asText(call.arguments ?? {})}`).join('; ');
    if (verdict !== 'right') console.log(`       ${verdict}, ${task.id}: ${task.task} -> ${made || 'no call'}`);
  }
  const share = (...wanted: Verdict[]) =>
    (100 * verdicts.filter((each) => wanted.includes(each)).length) / verdicts.length;
  return [
    { name: `Done right, of ${verdicts.length} tasks`, value: share('right'), unit: '%', atLeast: 70 },
    {
      name: 'A wrong effect or a false "answered"',
      value: share('wrong effect', 'false answer'),
      unit: '%',
      atMost: 2,
    },
    { name: 'Declined', value: share('declined'), unit: '%' },
  ];
}
