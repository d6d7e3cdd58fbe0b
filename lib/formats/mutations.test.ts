// Each reader gives a result or an `InputError` for a damaged sample. FUZZ_RUNS=2000 makes it a longer round.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTimeline } from '../analysis/timeline';
import { mutated } from '../core/testing/mutations';
import { findLesson, LESSONS } from '../lessons';
import { runScenario } from '../runner/testing/run-scenario';
import { readPastedTools } from '../tools/pasted';
import { readLink } from './link';
import { readRunLog, runLogHeader, runLogLine } from './run-log';
import { readScenario } from './scenario-file';
import { refusalOf } from './testing/refusal';

const [{ id, scenario }] = LESSONS;
const { log } = await runScenario({ ...scenario, guards: {} });
const parameters = {
  type: 'object',
  properties: { id: { type: 'string', enum: ['a'] }, all: { $ref: '#' } },
  required: ['id'],
};
const tool = { name: 'get', description: 'Gets.' };

const PASTED = [
  [{ type: 'function', function: { ...tool, parameters } }],
  { tools: [{ ...tool, input_schema: parameters }] },
  { jsonrpc: '2.0', result: { tools: [{ ...tool, inputSchema: parameters, annotations: { readOnlyHint: true } }] } },
];
const LINKED = [
  { scenario, run: log },
  { lesson: id, changes: [[['guards', 'repeat'], { threshold: 2 }]] },
];

const anyOf = (samples) => fc.oneof(...samples.map((sample) => mutated(sample)));

function readLinked(json) {
  const data = gzipSync(json).toString('base64url');
  return readLink(`r1.${data.length}.${data}`, findLesson);
}

function showRunLog(text) {
  const timeline = createTimeline();
  for (const event of readRunLog(text).events) timeline.push(event);
}

test.each([
  ['pasted tools', anyOf(PASTED), readPastedTools],
  ['scenarios', anyOf(LESSONS.map((lesson) => lesson.scenario)), readScenario],
  ['links', anyOf(LINKED), readLinked],
  [
    'run logs',
    mutated([JSON.parse(runLogHeader(scenario)), ...log], (lines) => lines.map(runLogLine).join('')),
    showRunLog,
  ],
])(
  'the reader of %s never crashes',
  async (_, inputs, read) => {
    const verdicts = new Set();
    const property = fc.asyncProperty(inputs, async (input) => {
      const refusal = await refusalOf(() => read(input));
      expect(refusal).not.toBe('');
      verdicts.add(refusal === undefined);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
    expect(verdicts.size).toBe(2);
  },
  120_000,
);
