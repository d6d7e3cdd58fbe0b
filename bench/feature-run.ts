// One measurement in a process of its own: feature-run.js NAME SIZE...
import assert from 'node:assert/strict';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { FEATURES } from './feature-cases';
import { median } from './median';

const WARM_UP_MS = 500;
const REPEATS = 9;

async function millisecondsFor(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** All that is allocated, whether or not it is freed again. The peak cannot be higher. */
async function megabytesFor(work: () => unknown): Promise<number> {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  await work();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes / 1e6;
}

const [name = '', ...sizes] = process.argv.slice(2);
const feature = FEATURES[name];
assert(feature, `There is no feature "${name}".`);
const cases: { work: () => unknown; ms: number[]; megabytes: number[] }[] = [];
for (const size of sizes) cases.push({ work: await feature.prepare(Number(size)), ms: [], megabytes: [] });

for (let warmed = 0; warmed < WARM_UP_MS; ) for (const { work } of cases) warmed += await millisecondsFor(work);
// In turns, so that a busy spell on the machine falls on every size.
for (let repeat = 0; repeat < REPEATS; repeat++) {
  for (const { work, ms, megabytes } of cases) {
    megabytes.push(await megabytesFor(work));
    ms.push(await millisecondsFor(work));
  }
}
console.log(JSON.stringify(cases.map(({ ms, megabytes }) => ({ ms: median(ms), megabytes: median(megabytes) }))));
