import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import { runOfTranscript } from '../lib/analysis/transcript';
import type { RunEvent } from '../lib/core/events';
import type { CountTokens } from '../lib/core/ports';
import { draw } from '../lib/core/random';
import { readChatRequest } from '../lib/formats/request-bodies/openai-chat';

const realRun = z.looseObject({ id: z.string(), task: z.string(), outcome: z.string() });
const hardTrace = z.looseObject({ id: z.string(), expect: z.string(), firstRepeatCall: z.number().optional() });

function eventsOf(body: unknown, countTokens: CountTokens): RunEvent[] {
  const { messages, tools } = readChatRequest(body);
  const system = messages.flatMap(({ role, text }) => (role === 'system' ? text : [])).join('\n\n');
  const spoken = messages.filter((message) => message.role !== 'system');
  return runOfTranscript({ system, messages: spoken, tools }, countTokens).events;
}

const filesIn = (folder: string) => readdirSync(folder).map((name) => readFileSync(join(folder, name)));

/** Every run of one task falls in the same half. The rules were made and tuned on the `tuning` half alone. */
export function readRealRuns(dataFolder: string, countTokens: CountTokens) {
  const lines = filesIn(join(dataFolder, 'runs')).flatMap((file) => gunzipSync(file).toString().trim().split('\n'));
  return lines.map((line) => {
    const run = realRun.parse(JSON.parse(line));
    const half = draw(0, run.task) < 0.5 ? 'tuning' : 'held-out';
    return { id: run.id, outcome: run.outcome, half, events: eventsOf(run, countTokens) };
  });
}

export function readHardTraces(dataFolder: string, countTokens: CountTokens) {
  return filesIn(join(dataFolder, 'loops')).map((file) => {
    const trace = hardTrace.parse(JSON.parse(file.toString()));
    const { id, expect, firstRepeatCall = 0 } = trace;
    return { id, isLoop: expect === 'loop', firstRepeatCall, events: eventsOf(trace, countTokens) };
  });
}
