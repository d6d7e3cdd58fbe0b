import { didRun } from '../core/events';
import type { JsonObject } from '../core/json';
import { NOT_RUN } from '../core/messages';
import type { Access } from '../core/network/access';
import type { CallControls, ToolOutcome, ToolPort } from '../core/ports';
import { isReal } from '../core/tool';
import type { McpServers } from './mcp/servers';
import { createSandbox } from './sandbox/sandbox';
import type { StartSandbox } from './sandbox/threads';
import type { ToolDefinition } from './schema';
import { LONGEST_HANG_MS, timedOut } from './simulated-tools';

export type ToolReply = Pick<ToolOutcome, 'outcome' | 'text'>;

/** What real tools need from the page or the command line. */
interface ToolEnvironment {
  accessTo(origin: string): Access;
  startSandbox?: StartSandbox;
  now(): number;
  /** Saves the log so far, and gives the reason if it could not. */
  save(): Promise<string | undefined>;
}

const STOPPED = 'The run was stopped during this call. It may or may not have done its work.';

/** Answers by the deadline or at Stop, whether or not `work` heeds its signal. */
async function untilDeadline(
  { signal, timeoutMs }: CallControls,
  now: () => number,
  work: (signal: AbortSignal) => Promise<ToolReply>,
): Promise<ToolOutcome> {
  const limitMs = Math.min(timeoutMs, LONGEST_HANG_MS);
  const startedAt = now();
  const timed = (reply: ToolReply) => ({ ...reply, ms: Math.min(Math.ceil(now() - startedAt), limitMs) });
  const over = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => resolve(timedOut(limitMs)), limitMs);
      signal.addEventListener('abort', () => resolve(timed({ outcome: 'unknown', text: STOPPED })), {
        signal: over.signal,
      });
      work(over.signal).then((reply) => resolve(timed(reply)), reject);
    });
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

/** Runs the tools that are JavaScript or on an MCP server, and leaves the rest to `simulated`. */
export function withRealTools(tools: ToolDefinition[], simulated: ToolPort, outside: ToolEnvironment): ToolPort {
  const runCode = createSandbox(outside.startSandbox);
  let servers: Promise<McpServers> | undefined;

  async function callReal({ name, code = '', mcp }: ToolDefinition, args: JsonObject, signal: AbortSignal) {
    if (!mcp) {
      const { outcome, text } = await runCode({ code, arguments: args }, signal);
      return { outcome, text };
    }
    servers ??= import('./mcp/servers').then(({ createMcpServers }) => createMcpServers(outside.accessTo));
    return (await servers).call(mcp.url, mcp.tool ?? name, args, signal);
  }

  /** A browser sends a request again when a reused connection closes before any reply. A page can neither stop nor see that. */
  const canBeResent = ({ mcp }: ToolDefinition) => mcp && outside.accessTo(new URL(mcp.url).origin).pageOrigin;

  return {
    restore: simulated.restore,
    close: () =>
      void servers?.then(
        ({ close }) => close(),
        () => {},
      ),
    async run(request, controls) {
      const tool = tools.find(({ name }) => name === request.tool);
      if (!tool || !isReal(tool)) return simulated.run(request, controls);
      // Unsaved, a reload would find the call still waiting to run, and run it again.
      const unsaved = await outside.save();
      if (unsaved) return notRun(`a real call is saved before it starts, and this one could not be. ${unsaved}`);
      if (controls.signal.aborted) return notRun('the run was stopped first.');
      const result = await untilDeadline(controls, outside.now, (signal) => callReal(tool, request.arguments, signal));
      return didRun(result.outcome) && canBeResent(tool) ? { ...result, mayRepeat: true } : result;
    },
  };
}

const notRun = (reason: string): ToolOutcome => ({ outcome: 'skipped', text: `${NOT_RUN} ${reason}`, ms: 0 });
