import type { Client } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { unmarkText } from '../../core/big-integers';
import { InputError } from '../../core/errors';
import { formatDuration } from '../../core/format';
import { isDeeperThan, isJsonObject, type JsonObject, readJson, stringifyJson } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { freeName } from '../../core/names';
import type { Access } from '../../core/network/access';
import { createScrubber } from '../../core/network/scrub';
import { addressSchema } from '../../core/schemas';
import { effectsOf } from '../pasted';
import { type ToolInput, toolSchema } from '../schema';
import { adviceFor } from './advice';
import { connect } from './connection';

const PATIENCE_MS = 20_000;
/** Every provider takes 64 characters, and a clash adds a few. */
const LONGEST_NAME = 60;
/** How deep a tool's schema lies in a scenario. */
const LEVELS_ABOVE = 3;

/** One of a server's tools, ready to attach. */
export interface McpOffer<Server = { url: string }> {
  /** Always destructive. */
  tool: ToolInput & { mcp: Server & { tool: string } };
  /** What its annotations claim. A server can claim anything, so only the user can make this its level. */
  suggested: ReturnType<typeof effectsOf>;
  /** Why it cannot be attached. */
  problem?: string;
}

const optionalText = z.string().optional().catch(undefined);
const jsonObject = z.custom<JsonObject>(isJsonObject);

/** The client's own schema would refuse the whole list for one null, or one tool's missing `type`. */
const pageSchema = z.object({
  tools: z.array(
    z.object({
      name: z.string(),
      title: optionalText,
      description: optionalText,
      inputSchema: jsonObject.catch(() => ({ type: 'object' })),
      annotations: jsonObject.catch(() => ({})),
    }),
  ),
  nextCursor: optionalText,
});

export type ListedTool = z.output<typeof pageSchema>['tools'][number];

/** `scrub` takes secrets out of what the server says, since that goes into links and logs. */
export async function listTools(
  client: Client,
  scrub: (text: string) => string,
  signal?: AbortSignal,
): Promise<ListedTool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const pages = new Map<string | undefined, ListedTool[]>();
  let cursor: string | undefined;
  // The last page has no cursor, and neither had the first, so the loop ends there.
  while (!pages.has(cursor)) {
    const page = await client.request({ method: 'tools/list', params: { cursor } }, pageSchema, { signal });
    pages.set(cursor, page.tools);
    cursor = page.nextCursor || undefined;
  }
  const clean = stringifyJson([...pages.values()].flat(), (_key, value) =>
    typeof value === 'string' ? scrub(value) : value,
  );
  return readJson(unmarkText(clean));
}

function problemOf(tool: ToolInput): string | undefined {
  if (isDeeperThan(tool.parameters, LIMITS.depth - LEVELS_ABOVE)) return 'Its schema nests too deep.';
  const issue = toolSchema.safeParse(tool).error?.issues[0];
  return issue && `It has a fault in ${issue.path.join('.')}: ${issue.message}`;
}

export function offersOf<Server extends NonNullable<ToolInput['mcp']>>(
  listed: readonly ListedTool[],
  server: Server,
  taken: readonly string[],
): McpOffer<Server>[] {
  const names = new Set(taken);
  return listed.map(({ name: original, title, description = title, inputSchema, annotations }) => {
    const stem = original.replace(/[^\w.-]+/g, '_').slice(0, LONGEST_NAME);
    const name = freeName(/[a-z\d]/i.test(stem) ? stem : 'tool', [...names]);
    names.add(name);
    const tool = {
      name,
      description: description ?? '',
      sideEffect: 'destructive' as const,
      parameters: inputSchema,
      mcp: { ...server, tool: original },
    };
    return { tool, suggested: effectsOf({ annotations }), problem: problemOf(tool) };
  });
}

/** Asks a server for its tools, and gives each a name that is valid and not `taken`. */
export async function listMcpOffers(
  url: string,
  accessTo: (origin: string) => Access,
  taken: readonly string[],
  cancel: AbortSignal,
): Promise<McpOffer[]> {
  const fault = addressSchema.safeParse(url).error?.issues[0];
  if (fault) throw new InputError(`The server's address ${fault.message}.`);
  const access = accessTo(new URL(url).origin);
  const patience = AbortSignal.timeout(PATIENCE_MS);
  const signal = AbortSignal.any([cancel, patience]);
  try {
    const { client, close } = await connect(url, access, signal);
    const tools = await listTools(client, createScrubber(access.key ?? '').text, signal).finally(() => void close());
    return offersOf(tools, { url }, taken);
  } catch (error) {
    if (cancel.aborted) throw new InputError('The connection was cancelled.');
    if (patience.aborted) throw new InputError(`${url} did not list its tools within ${formatDuration(PATIENCE_MS)}.`);
    throw new InputError(await adviceFor(error, url, access));
  }
}
