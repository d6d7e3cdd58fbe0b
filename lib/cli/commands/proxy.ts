import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { setFlagsFromString } from 'node:v8';
import envPaths from 'env-paths';
import { LRUCache } from 'lru-cache';
import { errorMessage, InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { formatCount, formatList, formatUsd, plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { type Rates, toNanos, toUsd } from '../../core/money';
import { valueAt } from '../../core/paths';
import type { Wait } from '../../engine/waits';
import type { AgentRun } from '../../proxy/agent-run';
import { createDailyBudget } from '../../proxy/daily';
import { openLogFolder } from '../../proxy/log';
import { startProxy } from '../../proxy/proxy';
import { chooseUpstreams, type Environment, pointedAt } from '../../proxy/upstreams';
import { summariseRun } from '../../run/summary';
import { type LimitsFile, readLimitsFile } from '../../scenario/guards-file';
import { readText, withFileName, writing } from '../files';
import { oneLine, type Part, say, sayAside } from '../terminal';
import { pageFiles } from './serve';

interface ProxyFlags {
  guards?: string;
  budget?: number;
  daily?: number;
  price?: [string, Rates][];
  upstream?: string;
  anthropicUpstream?: string;
  log?: string;
  port?: number;
  askSeconds: number;
  stallSeconds: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes to standard error, since standard output belongs to the agent. */
const tell = (...parts: Part[]) => sayAside(['dim', 'reins: '], ...parts);

async function readLimits(file: string | undefined): Promise<LimitsFile> {
  if (file === undefined) return { guards: {}, tools: {} };
  const text = await readText(file, LIMITS.scenarioBytes);
  return withFileName(file, () => readLimitsFile(text));
}

/** Gives the command's exit code, as a shell would. */
async function runCommand([program = '', ...args]: string[], env: Environment): Promise<number> {
  const child = spawn(program, args, { stdio: 'inherit', env: env as NodeJS.ProcessEnv });
  // A terminal sends Ctrl-C to the command too, and a second one would cut its clean-up short.
  const pass = (signal: NodeJS.Signals) => (signal === 'SIGINT' && isatty(0)) || child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, pass);
  try {
    const [code, signal] = await once(child, 'exit');
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(
      `${program} cannot be started: ${isMissing ? 'there is no such program' : errorMessage(error)}.`,
    );
  } finally {
    for (const signal of SIGNALS) process.off(signal, pass);
  }
}

/** Prints the events that a person should see, and only counts the rest. */
function createReporter(folder: string | undefined) {
  let log = folder === undefined ? undefined : writing(folder, () => openLogFolder(folder));
  const told = new LRUCache<string, true>({ max: 100 });
  const counts = { runs: 0, calls: 0, failed: 0, stopped: 0 };

  function warn(message: string): void {
    if (!told.has(message)) tell(['yellow', oneLine(message, 500)]);
    told.set(message, true);
  }

  function onEvent(run: AgentRun, event: RunEvent): void {
    if (event.type === 'run-started') counts.runs += 1;
    if (event.type === 'model-replied') counts.calls += 1;
    if (event.type === 'model-failed') {
      counts.failed += 1;
      warn(`A call got no reply. ${event.failure.message}`);
    }
    if (event.type === 'run-ended' && run.isStopped) {
      counts.stopped += 1;
      const reason = oneLine(event.reason ?? '', 500);
      // Once the budget is spent, every new run ends alike.
      if (event.step === 0 && event.stoppedBy === 'budget')
        warn(`New runs are stopped before their first reply. ${reason}`);
      else tell(['red', `Run ${run.number}: ${summariseRun(run.engine).headline}`], ` ${reason}`);
    }
    try {
      log?.(run, event);
    } catch (error) {
      // A full disk must not fail a call that has been paid for.
      warn(`The log cannot be written, so it ends here: ${errorMessage(error)}`);
      log = undefined;
    }
  }

  return { counts, told, warn, onEvent };
}

const describeWait = (wait: Wait) =>
  wait.kind === 'checkpoint' ? 'asks whether to go on' : `wants to call ${wait.tool}`;

export async function proxy(pageFolder: string, command: string[], flags: ProxyFlags): Promise<void> {
  // It may serve for days. Left alone, V8 lets garbage grow to three times what is in use before it collects any.
  setFlagsFromString('--heap-growing-percent=25 --semi-space-growth-factor=1');
  const upstreams = chooseUpstreams({ openai: flags.upstream, anthropic: flags.anthropicUpstream }, process.env);
  const limits = await readLimits(flags.guards);
  const days = join(envPaths('reins', { suffix: '' }).data, 'daily');
  const { daily: dailyUsd } = flags;
  const { counts, told, warn, onEvent } = createReporter(flags.log);
  const { addresses, page, guards, gaps, spending, close } = await startProxy({
    upstreams,
    limits,
    budgetUsd: flags.budget,
    daily: dailyUsd === undefined ? undefined : writing(days, () => createDailyBudget(toNanos(dailyUsd), days)),
    prices: flags.price ?? [],
    port: flags.port ?? 0,
    askMs: flags.askSeconds * 1000,
    stallMs: flags.stallSeconds * 1000,
    files: pageFiles(pageFolder),
    onEvent,
    onWarning: warn,
    onWait: ({ number }, wait) =>
      tell(['yellow', oneLine(`Run ${number} ${describeWait(wait)}.`, 200)], ` Answer at ${page}`),
  });
  const today = () => (spending.daily ? ` In all, ${spending.describeDay()}.` : '');

  try {
    const others = guards.map(({ guard }) => guard.id).filter((id) => id !== 'budget');
    tell(`Guards: ${formatList([`a budget of ${formatUsd(toUsd(spending.budget))}`, ...others])}.${today()}`);
    if (flags.budget === undefined && limits.guards.budget && valueAt(limits.guards.budget, ['usd']) === undefined) {
      tell(['yellow', "The file's budget names no usd, so it is the default for one run. Set usd, or use --budget."]);
    }
    for (const gap of gaps) tell(['dim', gap]);
    tell(['dim', `OpenAI calls go on to ${upstreams.openai}, and Anthropic calls to ${upstreams.anthropic}`]);
    tell('Watch, approve and stop at ', ['cyan', page]);
    if (command.length > 0) process.exitCode = await runCommand(command, pointedAt(addresses, process.env));
    else {
      const stopped = Promise.race(SIGNALS.map((signal) => once(process, signal)));
      tell('Give your agent these addresses, and keep the one above from it. Ctrl-C stops the proxy.');
      say(`OPENAI_BASE_URL=${addresses.openai}\nANTHROPIC_BASE_URL=${addresses.anthropic}`);
      await stopped;
    }
  } finally {
    await close();
  }

  const stopped = counts.stopped > 0 ? `, ${formatCount(counts.stopped)} stopped` : '';
  const passed = `${plural(counts.calls, 'model call')} in ${plural(counts.runs, 'run')}${stopped}.`;
  const failed = counts.failed > 0 ? ` ${plural(counts.failed, 'other call')} got no reply.` : '';
  tell(['bold', `${passed}${failed} ${spending.describe()}.`], today());
  if (counts.calls > 0 && flags.log) tell(`The runs are in ${flags.log}, for reins audit.`);
  if (counts.runs === 0 && told.size === 0 && command.length > 0) {
    warn('No call was relayed. An agent that sets its own base URL, or ignores the environment, is not guarded.');
  }
}
