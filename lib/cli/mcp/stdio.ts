import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, ProtocolError, type VersionNegotiationMode } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { version } from '../../../package.json';
import { MARK, markValue } from '../../core/big-integers';
import { errorMessage, InputError } from '../../core/errors';
import { NOT_RUN } from '../../core/messages';
import { LONGEST_REPLY_BYTES } from '../../tools/mcp/connection';
import { listTools } from '../../tools/mcp/offers';
import { formatCommand, type Program, type Programs } from '../../tools/mcp/program';
import { replyOf, unknownOutcome } from '../../tools/mcp/servers';
import { LONGEST_HANG_MS } from '../../tools/simulated-tools';

/** Found from the folder of chunks, where this module is built to. */
const KEEPER = fileURLToPath(new URL('../mcp-keeper.js', import.meta.url));
const LAST_WORDS = 600;

/** Puts a variable's name in place of its value. A path or a plain word is no secret, and results need them. */
function hideValues(text: string, { env = [] }: Program): string {
  return env.reduce((clean, name) => {
    const value = process.env[name] ?? '';
    return value.length < 8 || isAbsolute(value) || /^[a-z]{1,12}$/.test(value)
      ? clean
      : clean.replaceAll(value, `[${name}]`);
  }, text);
}

async function connect(program: Program, signal?: AbortSignal, mode: VersionNegotiationMode = 'legacy') {
  const { command, env = [], cwd } = program;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [KEEPER, MARK, ...command],
    env: Object.fromEntries(env.map((name) => [name, process.env[name] ?? ''])),
    cwd,
    stderr: 'pipe',
    maxBufferSize: LONGEST_REPLY_BYTES,
  });
  let said = '';
  transport.stderr?.on('data', (piece) => {
    said = hideValues(said + piece, program).slice(-LAST_WORDS);
  });
  const explain = (error: unknown) =>
    `${hideValues(errorMessage(error), program)}${said.trim() && `. Its last words: ${said.trim()}`}`;
  const client = new Client({ name: 'reins', version }, { versionNegotiation: { mode } });
  try {
    await client.connect(transport, { signal });
    return { client, explain };
  } catch (error) {
    await transport.close();
    // The newest protocol comes second, because asking about it starts the server once more.
    if (mode === 'legacy' && error instanceof ProtocolError) return connect(program, signal, 'auto');
    throw new InputError(`${formatCommand(command)} did not start as an MCP server (${explain(error)})`);
  }
}

/** Starts the server, asks for its tools, and ends it. */
export async function listProgramTools(program: Program) {
  const { client, explain } = await connect(program);
  try {
    return await listTools(client, (text) => hideValues(text, program));
  } catch (error) {
    throw new InputError(`${formatCommand(program.command)} did not list its tools (${explain(error)})`);
  } finally {
    await client.close();
  }
}

/** `findAllowed` gives the same object for the same server, and nothing for one that the user was not shown. */
export function openPrograms(findAllowed: (program: Program) => Program | undefined): Programs {
  const open = new Map<Program, ReturnType<typeof connect>>();

  async function connectionTo(program: Program | undefined, signal: AbortSignal) {
    if (!program) throw new InputError('its server is not one of those that were shown before the start.');
    const connecting = open.get(program) ?? connect(program, signal);
    open.set(program, connecting);
    // A server that has ended is started again by the next call.
    const forget = () => open.get(program) === connecting && open.delete(program);
    connecting.then(({ client }) => Object.assign(client, { onclose: forget }), forget);
    return connecting;
  }

  return {
    async call(program, name, args, signal) {
      const connection = await connectionTo(findAllowed(program), signal).catch(errorMessage);
      if (typeof connection === 'string') return { outcome: 'blocked', text: `${NOT_RUN} ${connection}` };
      const { client, explain } = connection;
      try {
        const result = await client.callTool(
          { name, arguments: markValue(args) },
          { signal, timeout: LONGEST_HANG_MS },
        );
        return replyOf(result, (text) => hideValues(text, program));
      } catch (error) {
        if (error instanceof ProtocolError) return { outcome: 'error', text: hideValues(error.message, program) };
        return unknownOutcome(`No usable reply came from the server (${explain(error)}).`);
      }
    },
    close() {
      for (const connecting of open.values()) connecting.then(({ client }) => client.close()).catch(() => {});
      open.clear();
    },
  };
}
