import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage } from '../lib/core/errors';
import type { Message } from '../lib/core/messages';
import type { RealModel } from '../lib/core/model';
import type { ModelOutcome } from '../lib/core/ports';
import type { Api } from '../lib/core/providers';
import { createRealModel } from '../lib/models/providers/real-model';
import { startFakeServer } from '../lib/models/providers/testing/fake-server';
import type { Figure } from './figure';
import type { WireError } from './wire-shapes';
import { causeOf, eventsIn, reasoningIn, TRUTH_OF } from './wire-truth';

export interface Recording {
  api: Api;
  host: string;
  path: string;
  request: { model?: string };
  status: number;
  contentType: string | null;
  retryAfter?: string;
  body: string;
}

const TASK: Message = { role: 'user', text: 'The recorded task.' };

function modelOf({ api, host, path, request }: Recording): RealModel {
  const model = { id: request.model ?? path.split(/[/:]/).at(-2) ?? '', maxOutputTokens: 4096 };
  if (api === 'anthropic' || api === 'gemini') return { ...model, provider: api };
  if (api === 'openai-responses') return { ...model, provider: 'openai' };
  return { ...model, provider: 'openai-compatible', baseUrl: `https://${host}${path}` };
}

/** Serves a recording from loopback, in pieces that split its events, to the real provider code. */
async function play(recording: Recording, messages: Message[]): Promise<{ outcome: ModelOutcome; sent: unknown }> {
  const { status, contentType, retryAfter, body } = recording;
  const headers = { 'content-type': contentType ?? '', ...(retryAfter && { 'retry-after': retryAfter }) };
  const server = await startFakeServer(() => ({ status, headers, body: body.match(/.{1,199}/gsu) ?? [] }));
  try {
    const model = modelOf(recording);
    const port = await createRealModel(model, { key: 'bench-0Zq7Xw3Kp9', now: () => 0, fetch: server.fetch });
    const outcome = await port.call(
      {
        system: '',
        tools: [],
        messages,
        step: 1,
        purpose: 'step',
        maxOutputTokens: model.maxOutputTokens,
        inputTokens: 0,
      },
      { signal: new AbortController().signal, timeoutMs: 10_000 },
    );
    assert.equal(server.requests.length, 1);
    return { outcome, sent: server.requests[0]?.body };
  } finally {
    await server.close();
  }
}

function checkError({ status, retryAfter }: Recording, error: WireError, outcome: ModelOutcome): void {
  assert(outcome.kind === 'failure', 'an error was read as a reply');
  const { message, ...failure } = outcome.failure;
  const cause = causeOf(status === 200 ? Number(error.status_code ?? error.code) : status, error);
  const seconds = retryAfter ?? error.details?.find?.((detail) => detail.retryDelay)?.retryDelay;
  const retryable = cause === 'rate-limit' || cause === 'server';
  assert.deepEqual(failure, { cause, retryable, ...(seconds && { retryAfterMs: Number.parseFloat(seconds) * 1000 }) });
  assert.equal(outcome.accepted, status === 200);
  assert(message.includes(error.message.slice(0, 100)), "the provider's words were lost");
}

function check(recording: Recording, outcome: ModelOutcome): void {
  const events = eventsIn(recording.body);
  const error = events.find((event) => event.error)?.error;
  const truth = recording.status === 200 ? TRUTH_OF[recording.api](events) : undefined;
  const { input, output, cacheRead = 0, cacheWrite = 0, reasoning = 0 } = outcome.usage ?? {};
  assert.deepEqual(outcome.usage && [input, output, cacheRead, cacheWrite, reasoning], truth?.usage);
  assert.equal(outcome.reportedUsd, truth?.reportedUsd);
  if (error) {
    checkError(recording, error, outcome);
    return;
  }
  assert(outcome.kind === 'reply' && truth, `a reply was read as ${JSON.stringify(outcome)}`);
  const { text, calls } = outcome.message;
  assert.deepEqual(
    { text, calls, cutOff: outcome.cutOff },
    {
      text: truth.text,
      calls: truth.calls.map((call, at) => ({ ...call, id: call.id ?? calls[at]?.id })),
      cutOff: truth.cutOff,
    },
  );
}

/** The history after the first of a pair, by way of JSON, as it would come from a saved log. */
async function historyAfter(first: Recording): Promise<Message[]> {
  const { outcome } = await play(first, [TASK]);
  assert(outcome.kind === 'reply', 'the first of the pair failed');
  const results = outcome.message.calls.map(({ id, name }) => ({
    role: 'tool',
    callId: id,
    name,
    text: 'ok',
    isError: false,
  }));
  return JSON.parse(JSON.stringify([TASK, outcome.message, ...results]));
}

async function checkFile(path: string): Promise<void> {
  const read = (file: string): Recording => JSON.parse(readFileSync(file, 'utf8'));
  const recording = read(path);
  const isSecond = path.endsWith('-2.json');
  const history = isSecond ? await historyAfter(read(path.replace(/2\.json$/, '1.json'))) : [TASK];
  const { outcome, sent } = await play(recording, history);
  check(recording, outcome);
  if (!isSecond) return;
  assert.notDeepEqual(reasoningIn(recording.request), []);
  assert.deepEqual(reasoningIn(sent), reasoningIn(recording.request));
}

export async function benchWire(dataFolder: string): Promise<Figure[]> {
  const folder = join(dataFolder, 'wire');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  assert(files.length > 0, `${folder} holds no recordings.`);
  let right = 0;
  for (const file of files.sort()) {
    try {
      await checkFile(join(folder, file));
      right++;
    } catch (error) {
      console.error(`${file}: ${errorMessage(error)}`);
    }
  }
  return [{ name: 'Recorded exchanges read right', value: right, unit: `of ${files.length}`, atLeast: files.length }];
}
