import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { run } from '../scripts/run-command';
import type { Figure } from './figure';
import { median } from './median';

const TIMED = 300;
const RESULT_LENGTH = 1000;
const CALLS = 10_000;

/** Real code, so that each result is new to the tokenizer and to the loop guards. */
const SOURCE = readdirSync('lib', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(`lib/${file}`, 'utf8'))
  .join('');

const TOOLS = Array.from({ length: 5 }, (_, index) => ({
  type: 'function',
  function: {
    name: `tool_${index}`,
    description: 'Read one file of the project, and return its text.',
    parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
  },
}));

let taken = 0;
const freshText = (length: number) => SOURCE.slice((taken++ * length) % (SOURCE.length - length)).slice(0, length);

async function post(base: string, body: Buffer, callId: string): Promise<number> {
  const startedAt = performance.now();
  const headers = { 'x-call': callId, authorization: 'Bearer bench-0Zq7Xw3Kp9Lm2Vt5' };
  const [reply] = await once(request(`${base}/chat/completions`, { method: 'POST', headers }).end(body), 'response');
  const said = await text(reply);
  assert(said.endsWith('[DONE]\n\n'), said);
  return performance.now() - startedAt;
}

/** The requests of one run, each with one result more. The last has no call to make. */
function* requestsOfRun(systemLength: number, steps: number): Generator<[body: Buffer, callId: string]> {
  const messages: object[] = [
    { role: 'system', content: SOURCE.slice(0, systemLength) },
    { role: 'user', content: `Review part ${taken} of the project.` },
  ];
  for (let step = 1; step <= steps; step++) {
    const id = `call_${taken}`;
    yield [
      Buffer.from(JSON.stringify({ model: 'gpt-4o-mini', stream: true, tools: TOOLS, messages })),
      step < steps ? id : '',
    ];
    const call = { id, type: 'function', function: { name: 'tool_0', arguments: `{"path":"${id}.ts"}` } };
    messages.push(
      { role: 'assistant', content: 'I will look at that.', tool_calls: [call] },
      { role: 'tool', tool_call_id: id, content: freshText(RESULT_LENGTH) },
    );
  }
}

/** Five requests of about 12 kB. */
const shortRun = () => requestsOfRun(8000, 5);
/** It passes 380 kB at about step 290, and ends at about 420. */
const longRun = () => requestsOfRun(8000, 320);

export async function benchProxy(): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build', '--', 'cli']);
  const children: ChildProcess[] = [];
  async function start(...args: string[]) {
    const child = spawn(process.execPath, args, { env: {} as NodeJS.ProcessEnv, stdio: ['ignore', 'pipe', 'ignore'] });
    children.push(child);
    const [printed] = await once(child.stdout, 'data');
    return { pid: String(child.pid), base: /BASE_URL=(\S+)/.exec(String(printed))?.[1] ?? '' };
  }

  try {
    const model = await start('--import', 'tsx', 'bench/proxy-servers.ts', 'model');
    const relay = await start('--import', 'tsx', 'bench/proxy-servers.ts', 'relay', model.base);
    const upstreams = ['--upstream', model.base, '--anthropic-upstream', model.base];
    const proxy = await start('dist/reins.js', 'proxy', '--budget', '1000', ...upstreams);

    const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', proxy.pid], { encoding: 'utf8' })) / 1024;
    const memory: number[] = [];
    for (let calls = 5; calls <= CALLS; calls += 5) {
      for (const sent of shortRun()) await post(proxy.base, ...sent);
      if (calls % (CALLS / 2) === 0) memory.push(megabytes());
    }
    for (let warmUp = 0; warmUp < 400; warmUp++) {
      for (const sent of shortRun()) await post(relay.base, ...sent);
    }

    /** Each request goes every way in turn, so that a busy moment slows them alike. */
    async function added(name: string, runOf: typeof shortRun, fromBytes: number, most: [number, number]) {
      const times = [model, relay, proxy].map(({ base }) => ({ base, ms: [] as number[] }));
      for (let timed = 0; timed < TIMED; ) {
        for (const sent of runOf()) {
          const isTimed = sent[0].length >= fromBytes;
          for (const { base, ms } of isTimed ? times : times.slice(-1)) {
            const took = await post(base, ...sent);
            if (isTimed) ms.push(took);
          }
          timed += Number(isTimed);
        }
      }
      const [direct = 0, bare = 0, guarded = 0] = times.map(({ ms }) => median(ms));
      return [
        { name: `Added to a streamed call of ${name}`, value: guarded - direct, unit: 'ms', atMost: most[0] },
        { name: '  By a bare relay that reads nothing', value: bare - direct, unit: 'ms' },
        {
          name: '  Against the bare relay',
          value: (guarded - direct) / (bare - direct),
          unit: 'times',
          atMost: most[1],
        },
      ];
    }

    const [halfway = 0, atEnd = 0] = memory;
    return [
      ...(await added('12 kB', shortRun, 0, [2.5, 6])),
      ...(await added('400 kB, late in a run', longRun, 380_000, [8, 4])),
      { name: 'Memory after 10,000 calls', value: atEnd, unit: 'MB', atMost: 200 },
      { name: '  Its growth over the last 5,000', value: atEnd - halfway, unit: 'MB', atMost: 10 },
      { name: '  After the long runs too', value: megabytes(), unit: 'MB' },
    ];
  } finally {
    for (const child of children) child.kill();
  }
}
