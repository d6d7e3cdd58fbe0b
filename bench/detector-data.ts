import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import type { RunEvent } from '../lib/core/events';
import type { CountTokens } from '../lib/core/ports';
import { draw } from '../lib/core/random';
import { readChatRequest } from '../lib/requests/openai';
import { transcriptToEvents } from '../lib/run/transcript';

const realRun = z.looseObject({ id: z.string(), source: z.string(), task: z.string(), outcome: z.string() });
const hardTrace = z.looseObject({ id: z.string(), expect: z.string(), firstRepeatCall: z.number().nullish() });

function eventsOf(body: unknown, countTokens: CountTokens): RunEvent[] {
  const { messages, tools } = readChatRequest(body);
  const system = messages.flatMap(({ role, text }) => (role === 'system' ? text : [])).join('\n\n');
  const spoken = messages.filter((message) => message.role !== 'system');
  return transcriptToEvents({ system, messages: spoken, tools }, countTokens).events;
}

const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

export function linesOf(file: string): string[] {
  const bytes = readFileSync(file);
  return (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
}

/** Every run of one task falls in the same half, for rules that are tuned on the `tuning` half alone. */
export function readRealRuns(dataFolder: string, countTokens: CountTokens, set = 'runs') {
  const lines = filesIn(join(dataFolder, set)).flatMap(linesOf);
  return lines.map((line) => {
    const run = realRun.parse(JSON.parse(line));
    const half = draw(0, run.task) < 0.5 ? 'tuning' : 'held-out';
    return { id: run.id, source: run.source, outcome: run.outcome, half, events: eventsOf(run, countTokens) };
  });
}

function traceOf(json: string, countTokens: CountTokens) {
  const trace = hardTrace.parse(JSON.parse(json));
  const { id, expect, firstRepeatCall } = trace;
  return { id, isLoop: expect === 'loop', firstRepeatCall: firstRepeatCall ?? 0, events: eventsOf(trace, countTokens) };
}

export type Trace = ReturnType<typeof traceOf>;

export function readHardTraces(dataFolder: string, countTokens: CountTokens): Trace[] {
  return filesIn(join(dataFolder, 'loops')).map((file) => traceOf(readFileSync(file, 'utf8'), countTokens));
}

/** The model-labelled traces in the files of bench/traces whose names start with `prefix`. */
export function readOwnTraces(prefix: string, countTokens: CountTokens): Trace[] {
  const folder = fileURLToPath(new URL('traces', import.meta.url));
  const names = readdirSync(folder).filter((name) => name.startsWith(prefix));
  return names.flatMap((name) => linesOf(join(folder, name))).map((line) => traceOf(line, countTokens));
}
