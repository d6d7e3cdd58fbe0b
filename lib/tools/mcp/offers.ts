import type { Tool as ListedTool } from '@modelcontextprotocol/client';
import { InputError } from '../../core/errors';
import { formatDuration } from '../../core/format';
import { isDeeperThan } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { freeName } from '../../core/names';
import type { Access } from '../../core/network/access';
import { addressSchema } from '../../core/network/address-schema';
import { createScrubber } from '../../core/network/scrub';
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
export interface McpOffer {
  /** Always destructive. */
  tool: ToolInput & { mcp: { url: string; tool: string } };
  /** What its annotations claim. A server can claim anything, so only the user can make this its level. */
  suggested: ReturnType<typeof effectsOf>;
  /** Why it cannot be attached. */
  problem?: string;
}

function problemOf(tool: ToolInput): string | undefined {
  if (isDeeperThan(tool.parameters, LIMITS.depth - LEVELS_ABOVE)) return 'Its schema nests too deep.';
  const issue = toolSchema.safeParse(tool).error?.issues[0];
  return issue && `It has a fault in ${issue.path.join('.')}: ${issue.message}`;
}

function offersOf(listed: readonly ListedTool[], url: string, taken: readonly string[]): McpOffer[] {
  const names = new Set(taken);
  return listed.map(({ name: original, title, description = title, inputSchema, annotations }) => {
    const stem = original.replace(/[^\w.-]+/g, '_').slice(0, LONGEST_NAME);
    const name = freeName(/[a-z\d]/i.test(stem) ? stem : 'tool', [...names]);
    names.add(name);
    const tool = {
      name,
      description: description ?? '',
      sideEffect: 'destructive' as const,
      parameters: inputSchema as ToolInput['parameters'],
      mcp: { url, tool: original },
    };
    return { tool, suggested: effectsOf({ annotations: { ...annotations } }), problem: problemOf(tool) };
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
    const { tools } = await client.listTools(undefined, { signal }).finally(() => void close());
    // What a server says of its tools goes into links and logs.
    const { text: scrub } = createScrubber(access.key ?? '');
    const clean = JSON.parse(JSON.stringify(tools), (_, value) => (typeof value === 'string' ? scrub(value) : value));
    return offersOf(clean, url, taken);
  } catch (error) {
    if (cancel.aborted) throw new InputError('The connection was cancelled.');
    if (patience.aborted) throw new InputError(`${url} did not list its tools within ${formatDuration(PATIENCE_MS)}.`);
    throw new InputError(await adviceFor(error, url, access));
  }
}
