import { expect, test } from 'vitest';
import { sumOf } from '../core/sum';
import { judgeLog } from '../run/replay';
import { auditLog } from './audit';
import { auditGuards } from './guards';
import { fileOf, healthyRun, jsonl } from './importers/testing/logs';
import { chooseTrims } from './spending';
import { reportSpending } from './spending-report';
import { addSpending, noParts, noSpending, sumParts } from './spending-sums';

/** In billionths of a dollar for a token of claude-sonnet-4-5. */
const [WRITE, READ, OUTPUT] = [3750, 300, 15_000];

/** A cached Claude Code session with a prompt of 10,000 tokens. Each step is `[tool, tokens of its result]`. */
function session(id, steps, { dropsAt = -1, model = 'claude-sonnet-4-5' } = {}) {
  const line = (role, step, message) => {
    const timestamp = new Date(Date.UTC(2025, 9, 1, 23, 58 + step)).toJSON();
    return { type: role, sessionId: id, cwd: `/src/${id}`, timestamp, message: { role, ...message } };
  };
  let [read, written] = [0, 10_000];
  const turns = steps.flatMap(([name, tokens], step) => {
    if (step === dropsAt) [read, written] = [0, 10_000];
    const usage = {
      input_tokens: 0,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      output_tokens: 10,
    };
    [read, written] = [read + written, tokens];
    const call = { type: 'tool_use', id: `${id}${step}`, name, input: {} };
    return [
      line('assistant', step, { id: `msg_${id}${step}`, model, usage, content: [call] }),
      line('user', step, { content: [{ type: 'tool_result', tool_use_id: call.id, content: ' word'.repeat(tokens) }] }),
    ];
  });
  return jsonl(line('user', 0, { content: 'Go' }), ...turns);
}

async function runOf(log, guards = {}) {
  const entries = auditLog(fileOf(log), undefined, undefined, chooseTrims(auditGuards(guards)));
  for await (const entry of entries) if (entry.kind === 'run') return entry.run;
}

const BIG_READ = [['Read', 20_000], ...Array(10).fill(['Bash', 100])];
const expectNear = (value, wanted) => expect(Math.abs(value / wanted - 1)).toBeLessThan(0.02);

test('a resumed session pays for the results that it took over, so truncating them counts too', async () => {
  const [counted, all] = [new Set<number>(), noSpending()];
  for (const steps of [BIG_READ.slice(0, 3), BIG_READ]) {
    for await (const { run } of auditLog(fileOf(session('resumed', steps)), undefined, counted))
      if (run) addSpending(all, run.spending);
  }
  expect(all.results.filter(({ tool }) => tool === 'Read')).toMatchObject([
    { step: 1, sends: 2, input: '{}' },
    { step: 0, sends: 8 },
  ]);
  const { spending: whole } = await runOf(session('resumed', BIG_READ));
  expect(all.total).toEqual(whole.total);
  expect(all.trims[0].cost / whole.trims[0].cost).toBeCloseTo(1, 0.5);
});

test('a result costs one write to the cache, and a read for each later call', async () => {
  const { spending } = await runOf(session('a', BIG_READ), { truncate: { tokens: 5000 } });
  const cost = 20_000 * (WRITE + 9 * READ);
  expect(spending.total).toMatchObject({ fresh: 30_900 * WRITE, output: 110 * OUTPUT, other: 0 });
  expect(spending.results[0]).toMatchObject({ tool: 'Read', step: 1, sends: 10 });
  expectNear(spending.results[0].cost, cost);
  expectNear(spending.bySource.get('tool:Read').resent, 20_000 * 9 * READ);
  expectNear(spending.trims.find(({ guard }) => guard === 'truncate').cost, cost * 0.75);
  expect(reportSpending(spending).causes[0]).toMatch(/^The results of Read cost \$0\.12/);
});

test('compacting saves only the cached reads, less a new write of what it keeps', async () => {
  const { spending } = await runOf(session('a', BIG_READ), { compact: { atTokens: 10_000, keep: 2 } });
  expectNear(spending.trims.at(-1).cost, 20_000 * 8 * READ - 100 * (WRITE - READ));
});

test('a result stops costing once the agent drops its history', async () => {
  const { spending } = await runOf(session('a', BIG_READ, { dropsAt: 4 }));
  expect(spending.results[0]).toMatchObject({ tool: 'Read', sends: 3 });
});

test('every split adds up to the cost of the runs, and what has no price is named', async () => {
  const logs = [session('a', BIG_READ), session('b', BIG_READ, { model: 'claude-haiku-4-5' }), healthyRun()];
  const runs = await Promise.all(logs.map((log) => runOf(log)));
  const all = runs.map(({ spending }) => spending).reduce(addSpending, noSpending());
  const total = Math.round(1e9 * sumOf(runs, ({ summary }) => summary.costUsd ?? 0));
  expect(sumParts(all.total)).toBe(total);
  for (const split of [all.byDay, all.byModel, all.byProject]) {
    expect(split.size).toBe(2);
    expect(sumOf([...split.values()], sumParts)).toBe(total);
  }
  expect(sumOf([...all.bySource.values()], ({ cost }) => cost)).toBe(total);
  expect(reportSpending(all).notes).toEqual(['Left out: 2 model calls with no known price, in 1 run.']);
});

test('the cents that are shown add up too', () => {
  const third = { ...noParts(), fresh: 1_334_000_000 };
  const byModel = new Map(['a', 'b', 'c'].map((name) => [name, third]));
  const { tables } = reportSpending({ ...noSpending(), byModel });
  expect(tables.model.map(({ usd }) => usd)).toEqual(['$1.34', '$1.33', '$1.33']);
});

test('a budget explains its reservation with the input that was billed', async () => {
  const { events, countTokens } = await runOf(session('a', BIG_READ));
  const { stop } = judgeLog(events, auditGuards({ budget: { usd: 0.1 } }), countTokens);
  expect(stop.message).toContain('That is for 30,000 tokens of input, in case the cache misses.');
});
