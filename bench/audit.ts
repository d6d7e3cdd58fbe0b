import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { MEGABYTE } from '../lib/core/limits';
import { bundleForNode } from '../scripts/build/bundles';
import type { Figure } from './figure';
import { median } from './median';

const REPEATS = 3;

/** The lines of all the recorded runs. */
export function recordedRuns(dataFolder: string, kind = 'runs'): string[] {
  const folder = join(dataFolder, kind);
  return readdirSync(folder).flatMap((name) =>
    gunzipSync(readFileSync(join(folder, name)))
      .toString()
      .trim()
      .split('\n'),
  );
}

export async function inScratch<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), 'reins-bench-'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Sampled, because the system's own figure for the peak starts from that of the process that forked. */
const REPORT_MEMORY = `let peak = 0;
setInterval(() => { peak = Math.max(peak, process.memoryUsage.rss()) }, 10).unref();
process.on('exit', () => console.error(peak));`;

/** Runs a Node process, which must succeed, and gives its time and peak memory. */
export function measured(...args: string[]): { seconds: number; megabytes: number; lines: string[] } {
  const startedAt = performance.now();
  const preload = ['--import', `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...preload, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, stderr);
  const megabytes = Number(stderr.trim().split('\n').at(-1)) / MEGABYTE;
  return { seconds: (performance.now() - startedAt) / 1000, megabytes, lines: stdout.trim().split('\n') };
}

export function benchAudit(dataFolder: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    await bundleForNode({ reins: 'lib/cli/main.ts', baseline: 'bench/audit-baseline.ts' }, join(scratch, 'dist'));
    const audit = (file: string) => measured(join(scratch, 'dist/reins.js'), 'audit', file, '--json');

    const index = readFileSync(join(dataFolder, 'logs/index.tsv'), 'utf8');
    const [head = [], ...rows] = index
      .trim()
      .split('\n')
      .map((line) => line.split('\t'));
    const right = rows.filter((row) => {
      const { lines } = audit(join(dataFolder, 'logs', row[head.indexOf('file')] ?? ''));
      return (
        lines.reduce((sum, line) => sum + JSON.parse(line).toolCalls, 0) === Number(row[head.indexOf('tool_calls')])
      );
    });

    const file = join(scratch, 'runs.jsonl');
    writeFileSync(file, recordedRuns(dataFolder).join('\n'));
    const pairs = Array.from({ length: REPEATS }, () => ({
      audit: audit(file).seconds,
      baseline: measured(join(scratch, 'dist/baseline.js'), file).seconds,
    }));
    return [
      {
        name: `Of ${rows.length} logs, those that give their number of tool calls`,
        value: right.length,
        unit: 'files',
        atLeast: rows.length,
      },
      {
        name: '`reins audit` on the recorded runs, whole process',
        value: median(pairs.map(({ audit }) => audit)),
        unit: 's',
      },
      {
        name: 'Parsing and tokenising them, whole process',
        value: median(pairs.map(({ baseline }) => baseline)),
        unit: 's',
      },
      {
        name: 'The audit against that',
        value: median(pairs.map(({ audit, baseline }) => audit / baseline)),
        unit: 'times',
        atMost: 3,
      },
    ];
  });
}
