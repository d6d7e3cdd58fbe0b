import { type CallToolResult, ProtocolError, SdkHttpError } from '@modelcontextprotocol/client';
import { markValue } from '../../core/big-integers';
import type { JsonObject } from '../../core/json';
import { isLargerThan, LIMITS, RESULT_TOO_LARGE } from '../../core/limits';
import { NOT_RUN } from '../../core/messages';
import type { Access } from '../../core/network/access';
import { createScrubber } from '../../core/network/scrub';
import type { ToolReply } from '../real-tools';
import { LONGEST_HANG_MS } from '../simulated-tools';
import { adviceFor, quote } from './advice';
import { type Connection, connect, fetchFailureIn, REPLY_LOST } from './connection';
import { textOfResult } from './content';

export interface McpServers {
  /** Calls a tool at most once. A failure is returned, not thrown. */
  call(url: string, tool: string, args: JsonObject, signal: AbortSignal): Promise<ToolReply>;
  close(): void;
}

type CallParams = Parameters<Connection['client']['callTool']>[0];

export const unknownOutcome = (why: string): ToolReply => ({
  outcome: 'unknown',
  text: `${why} The call may or may not have done its work.`,
});

export function replyOf(result: CallToolResult, scrub: (text: string) => string): ToolReply {
  const text = scrub(textOfResult(result));
  if (isLargerThan(text, LIMITS.resultBytes)) return unknownOutcome(RESULT_TOO_LARGE);
  return { outcome: result.isError ? 'error' : 'ok', text };
}

/** A run's connections. Each is made by the first call that needs it, and kept, since a server may hold a session. */
export function createMcpServers(accessTo: (origin: string) => Access): McpServers {
  const open = new Map<string, { key: string | undefined; connection: Promise<Connection> }>();

  function hangUp(url: string): void {
    open.get(url)?.connection.then(
      ({ close }) => close(),
      () => {},
    );
    open.delete(url);
  }

  function connectionTo(url: string, access: Access, signal: AbortSignal): Promise<Connection> {
    // A key may be entered or mended between two calls.
    if (open.get(url)?.key !== access.key) hangUp(url);
    const entry = open.get(url) ?? { key: access.key, connection: connect(url, access, signal) };
    open.set(url, entry);
    return entry.connection;
  }

  /** Only an answer from the server shows that a call which was sent did not run. */
  async function failureOf(error: unknown, url: string, access: Access): Promise<ToolReply> {
    if (error instanceof ProtocolError && error.code !== REPLY_LOST) {
      return { outcome: 'error', text: quote(error, access) };
    }
    if (!(error instanceof SdkHttpError)) {
      const resent =
        access.pageOrigin && fetchFailureIn(error) ? ' The browser may have sent the call more than once.' : '';
      return unknownOutcome(`No usable reply came from ${url} (${quote(error, access)}).${resent}`);
    }
    const advice = await adviceFor(error, url, access);
    if (error.status >= 500) return unknownOutcome(advice);
    // Its session may be over, so the next call starts a new one.
    if (error.status === 400 || error.status === 404) hangUp(url);
    return { outcome: 'error', text: advice };
  }

  /** `mayReconnect`: a call that is turned away for an expired session is sent again, in a new one. */
  async function send(url: string, call: CallParams, signal: AbortSignal, mayReconnect: boolean): Promise<ToolReply> {
    const access = accessTo(new URL(url).origin);
    const connecting = connectionTo(url, access, signal);
    let connection: Connection;
    try {
      connection = await connecting;
    } catch (error) {
      open.delete(url);
      // Nothing was sent, so it is neither charged nor a side effect. Unlike a skipped call, the loop guards see it.
      return { outcome: 'blocked', text: `${NOT_RUN} ${await adviceFor(error, url, access)}` };
    }
    const { client, cutReplies } = connection;
    try {
      const result = await client.callTool(call, { signal, timeout: LONGEST_HANG_MS });
      return replyOf(result, createScrubber(access.key ?? '').text);
    } catch (error) {
      if (connection.cutReplies > cutReplies) return unknownOutcome(RESULT_TOO_LARGE);
      if (!mayReconnect || !connection.isExpiry(error)) return failureOf(error, url, access);
      // Forget the connection but leave it open for the calls under way. The first to retry reconnects for them all.
      if (open.get(url)?.connection === connecting) open.delete(url);
      return send(url, call, signal, false);
    }
  }

  return {
    call: (url, name, args, signal) => send(url, { name, arguments: markValue(args) }, signal, true),
    close() {
      for (const url of open.keys()) hangUp(url);
    },
  };
}
