import { InputError } from '../../core/errors';
import { type JsonObject, stringifyJson } from '../../core/json';
import type { ToolReply } from '../real-tools';

/** A stdio MCP server, as a scenario names it. */
export interface Program {
  command: string[];
  /** The names of the variables that it is given. */
  env?: string[];
  cwd?: string;
}

/** One run's stdio servers. Each starts at its first call, so no run sees what another left in its memory. */
export interface Programs {
  /** Calls a tool at most once. A failure is returned, not thrown. */
  call(program: Program, tool: string, args: JsonObject, signal: AbortSignal): Promise<ToolReply>;
  close(): void;
}

export const ONLY_ON_COMMAND_LINE =
  'A page or a link never starts a program. Save the scenario as a file, and use "reins run FILE --live" or "reins tune FILE --live".';

export function refusePrograms(tools: readonly { name: string; mcp?: Partial<Program> }[]): void {
  const started = tools.find(({ mcp }) => mcp?.command);
  if (started) throw new InputError(`${started.name} is on a stdio MCP server. ${ONLY_ON_COMMAND_LINE}`);
}

export function programOf({ command, env, cwd }: Partial<Program> = {}): Program | undefined {
  return command && { command, env, cwd };
}

/** Quoted where need be, so that it is plain where each argument ends. */
export function formatCommand(command: readonly string[]): string {
  return command.map((part) => (/^[\w@%+=:,./-]+$/.test(part) ? part : stringifyJson(part))).join(' ');
}
