// Each reader gives a result or an `InputError` for a damaged sample. FUZZ_RUNS=2000 makes it a longer round.

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditLog } from '../audit/audit';
import { auditGuards } from '../audit/guards';
import { FORMATS } from '../audit/importers/testing/formats';
import { fileOf, jsonl } from '../audit/importers/testing/logs';
import { agentsTrace, asAttributes, bareSpans, chat, logRecords, printed } from '../audit/importers/testing/traces';
import { mutated } from '../core/testing/mutations';
import { findLesson, LESSONS } from '../lessons';
import { judgeLog } from '../run/replay';
import { runScenario } from '../run/testing/run-scenario';
import { createTimeline } from '../run/timeline';
import { readPastedTools } from '../tools/pasted';
import { readLink } from './link';
import { runLogHeader, runLogLine } from './run-log';
import { readLogText } from './testing/read-log-text';
import { refusalOf } from './testing/refusal';
import { readScenario } from './yaml/scenario-file';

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

const call = { type: 'tool-call', toolCallId: 'c0', toolName: 'track', input: {} };
const sdkStep = {
  finishReason: 'tool-calls',
  content: [call],
  request: { body: { messages: chat } },
  response: { modelId: 'gpt-4o', messages: [{ role: 'assistant', content: [call] }] },
  usage: { inputTokens: 90, outputTokens: 4 },
};
const claudeStream = [
  { type: 'assistant', message: { id: 'a', role: 'assistant', content: 'Done.', usage: { input_tokens: 90 } } },
  { type: 'stream_event', api_message_id: 'a', event: { usage: { output_tokens: 4 } } },
  { type: 'result', subtype: 'success', modelUsage: { claude: { inputTokens: 99, outputTokens: 9, costUSD: 0.5 } } },
];
const recordsIn = (log) => (typeof log === 'string' ? log.split('\n').map((line) => JSON.parse(line)) : [log]);
const asLog = (records) => mutated(records, (changed) => jsonl(...changed));
const agentLogs = fc.oneof(
  fc.oneof(...FORMATS.map(([, , log]) => asLog(recordsIn(log)))),
  ...[agentsTrace, [bareSpans, logRecords(chat)], [{ steps: [sdkStep] }, sdkStep], claudeStream].map(asLog),
  mutated(asAttributes(chat, 3), (attributes) => printed('s', attributes)),
);

const anyOf = (samples) => fc.oneof(...samples.map((sample) => mutated(sample)));

function readLinked(json) {
  const data = gzipSync(json).toString('base64url');
  return readLink(`r1.${data.length}.${data}`, findLesson);
}

async function showRunLog(text) {
  const timeline = createTimeline();
  for (const event of (await readLogText(text)).events) timeline.push(event);
}

async function auditText(text) {
  const said = [];
  for await (const entry of auditLog(fileOf(text))) if (entry.kind !== 'progress') said.push(entry);
  expect(said).not.toEqual([]);
  for (const { summary, events, countTokens } of said.flatMap(({ run }) => run ?? [])) {
    expect([summary.steps - 1, summary.tokens, summary.costUsd ?? 0].every((n) => n >= 0 && n < Infinity)).toBe(true);
    expect(judgeLog(events, auditGuards(), countTokens).stop?.crashed).toBeFalsy();
  }
}

test.each([
  ['agent logs', agentLogs, auditText],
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
