// Stands between the command and a stdio MCP server, and ends the server's whole process tree when its input closes.
// That happens however the command ends, even by SIGKILL. The SDK alone would leave the children of `npx` running.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import pidtree from 'pidtree';
import { MARK, unmarkText } from '../../core/big-integers';
import { editingLines, markLines } from '../../tools/mcp/big-integers';

/** Twice this is within the two seconds that the SDK waits before it signals the keeper. */
const GRACE_MS = 800;

const [commandMark = '', command = '', ...args] = process.argv.slice(2);
// In a group of its own, it does not get the terminal's Ctrl-C, and its orphans can still be found.
const hasGroup = process.platform !== 'win32';
const server = spawn(command, args, { detached: hasGroup, stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
const closed = once(server, 'close').catch((error) => void console.error(error.message));

function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}

async function end(graceMs: number): Promise<void> {
  const { pid } = server;
  // Listed before any of them ends, since a child that left the group is found only through its parent.
  const tree = pid ? [hasGroup ? -pid : pid, ...(await pidtree(pid).catch(() => []))] : [];
  server.stdin?.end();
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    await Promise.race([closed, sleep(graceMs)]);
    signalAll(tree, signal);
  }
  process.stdout.end(() => process.exit());
}

// The SDK would round long numbers, so they pass through it marked.
const toServer = editingLines((lines) => unmarkText(lines.replaceAll(commandMark, MARK)));
const fromServer = editingLines((lines) => markLines(lines).replaceAll(MARK, commandMark));
process.stdin.setEncoding('utf8').on('data', (piece: string) => server.stdin?.write(toServer(piece)));
server.stdout?.setEncoding('utf8').on('data', (piece: string) => process.stdout.write(fromServer(piece)));
// A broken pipe means that one side has ended, which is handled below.
for (const pipe of [server.stdin, process.stdout, process.stderr]) pipe?.on('error', () => {});

// Ctrl-C is the command's to act on: it may want to see a call through.
process.on('SIGINT', () => {});
for (const signal of ['SIGTERM', 'SIGHUP', 'SIGQUIT']) process.on(signal, () => end(0));
await Promise.race([once(process.stdin, 'close'), once(server, 'exit')]).catch(() => {});
await end(GRACE_MS);
