import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage } from '../lib/core/errors';
import type { RunEvent } from '../lib/core/events';
import { readArguments } from '../lib/engine/apply';
import { startFakeServer } from '../lib/models/providers/testing/fake-server';
import { startProxyTo } from '../lib/proxy/testing/start';
import type { Figure } from './figure';
import type { Recording } from './wire';
import { eventsIn, TRUTH_OF } from './wire-truth';

/** The request and the reply pass unchanged, and the proxy reads the reply's calls and bill as they are. */
async function check({ api, request, status, contentType, body }: Recording): Promise<void> {
  const headers = { 'content-type': contentType ?? '' };
  const upstream = await startFakeServer(() => ({ status, headers, body: body.match(/.{1,199}/gsu) ?? [] }));
  const events: RunEvent[] = [];
  const { addresses, close } = await startProxyTo(upstream.url, {
    prices: [[request.model ?? '', { input: 1, output: 1 }]],
    onEvent: (_run, event) => events.push(event),
  });
  try {
    const route = api === 'openai-responses' ? '/responses' : '/chat/completions';
    const address = api === 'anthropic' ? `${addresses.anthropic}/v1/messages` : addresses.openai + route;
    const reply = await fetch(address, { method: 'POST', body: JSON.stringify(request) });
    assert.deepEqual([reply.status, await reply.text()], [status, body]);
    const withoutUsage = (sent?: object) => ({ ...sent, stream_options: undefined });
    assert.deepEqual(withoutUsage(upstream.requests[0]?.body), withoutUsage(request));

    const outcome = events.find((event) => event.type === 'model-replied' || event.type === 'model-failed');
    const hasFailed = status !== 200 || eventsIn(body).some((event) => event.error);
    assert.equal(outcome?.type, hasFailed ? 'model-failed' : 'model-replied');
    if (status !== 200) assert.equal(outcome?.charge, undefined);
    if (outcome?.type !== 'model-replied') return;
    const truth = TRUTH_OF[api](eventsIn(body));
    const { input, output, cacheRead = 0, cacheWrite = 0 } = outcome.charge.usage;
    assert.deepEqual([input, output, cacheRead, cacheWrite], truth.usage?.slice(0, 4));
    assert.equal(outcome.message.text, truth.text);
    assert.deepEqual(
      events.flatMap((event) => (event.type === 'call-proposed' ? [[event.tool, event.arguments]] : [])),
      truth.calls.map((call) => [call.name, readArguments(call.input)]),
    );
  } finally {
    await close();
    await upstream.close();
  }
}

export async function benchProxyWire(dataFolder: string): Promise<Figure[]> {
  const folder = join(dataFolder, 'wire');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (file) => file.endsWith('.json') && !file.startsWith('gemini'),
  );
  assert(files.length > 0, `${folder} holds no recordings.`);
  let right = 0;
  for (const file of files.sort()) {
    try {
      await check(JSON.parse(readFileSync(join(folder, file), 'utf8')));
      right++;
    } catch (error) {
      console.error(`${file}: ${errorMessage(error)}`);
    }
  }
  const name = 'Recorded exchanges relayed unchanged, and read right';
  return [{ name, value: right, unit: `of ${files.length}`, atLeast: files.length }];
}
