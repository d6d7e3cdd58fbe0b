import { didRun } from '../core/events';
import type { JsonObject } from '../core/json';
import { NOT_RUN } from '../core/messages';
import type { Access } from '../core/network/access';
import type { CallControls, ToolControls, ToolOutcome, ToolPort, ToolRequest } from '../core/ports';
import { createQueue } from '../core/queue';
import { isReal } from '../core/tool';
import { ONLY_ON_COMMAND_LINE, type Programs, programOf } from './mcp/program';
import type { McpServers } from './mcp/servers';
import { usesWorld } from './sandbox/job';
import { createSandbox } from './sandbox/sandbox';
import type { StartSandbox } from './sandbox/threads';
import type { ToolDefinition } from './schema';
import { LONGEST_HANG_MS, type SimulatedTools, timedOut } from './simulated-tools';

export type ToolReply = Pick<ToolOutcome, 'outcome' | 'text' | 'changes'>;

/** What real tools need from the page or the command line. */
interface ToolEnvironment {
  accessTo(origin: string): Access;
  startSandbox?: StartSandbox;
  openPrograms?(): Programs;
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
export function withRealTools(tools: ToolDefinition[], simulated: SimulatedTools, outside: ToolEnvironment): ToolPort {
  const runCode = createSandbox(outside.startSandbox);
  const programs = outside.openPrograms?.();
  let servers: Promise<McpServers> | undefined;

  async function callReal(
    { name, code = '', mcp }: ToolDefinition,
    args: JsonObject,
    signal: AbortSignal,
  ): Promise<ToolReply> {
    if (!mcp) {
      const world = usesWorld(code) ? simulated.world() : undefined;
      const { logs: _logs, ...reply } = await runCode({ code, arguments: args, world }, signal);
      return reply;
    }
    const program = programOf(mcp);
    if (program && programs) return programs.call(program, mcp.tool ?? name, args, signal);
    if (!mcp.url) return { outcome: 'blocked', text: `${NOT_RUN} ${ONLY_ON_COMMAND_LINE}` };
    servers ??= import('./mcp/servers').then(({ createMcpServers }) => createMcpServers(outside.accessTo));
    return (await servers).call(mcp.url, mcp.tool ?? name, args, signal);
  }

  /** A browser sends a request again when a reused connection closes before any reply. A page can neither stop nor see that. */
  const canBeResent = ({ mcp }: ToolDefinition) => mcp?.url && outside.accessTo(new URL(mcp.url).origin).pageOrigin;

  async function run(request: ToolRequest, controls: ToolControls): Promise<ToolOutcome> {
    const tool = tools.find(({ name }) => name === request.tool);
    if (!tool || !isReal(tool)) return simulated.run(request, controls);
    // A case's responses are tried first, for a real tool too.
    const given = await simulated.answer(tool, request, controls);
    if (given) return given;
    // Unsaved, a reload would find the call still waiting to run, and run it again.
    const unsaved = await outside.save();
    if (unsaved) return notRun(`a real call is saved before it starts, and this one could not be. ${unsaved}`);
    if (controls.signal.aborted) return notRun('the run was stopped first.');
    const result = await untilDeadline(controls, outside.now, (signal) => callReal(tool, request.arguments, signal));
    simulated.record(request, result);
    return didRun(result.outcome) && canBeResent(tool) ? { ...result, mayRepeat: true } : result;
  }

  const sharesWorld = tools.some(({ code }) => code && usesWorld(code));
  const enqueue = createQueue();

  return {
    restore: simulated.restore,
    close() {
      programs?.close();
      servers?.then(({ close }) => close()).catch(() => {});
    },
    run(request, controls) {
      if (!sharesWorld || tools.some(({ name, mcp }) => mcp && name === request.tool)) return run(request, controls);
      // Calls of one step take turns, so that each sees the world as the one before left it.
      return enqueue(() => run(request, controls));
    },
  };
}

const notRun = (reason: string): ToolOutcome => ({ outcome: 'skipped', text: `${NOT_RUN} ${reason}`, ms: 0 });
