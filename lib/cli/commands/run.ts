import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { drive } from '../../engine/drive';
import type { Mark } from '../../lessons/mark';
import { serverName } from '../../models/providers/hosts';
import { brokenChecks, unmetInScenario } from '../../run/expect';
import { reviewLive } from '../../run/live-review';
import { openScenario, prepareScenario } from '../../run/prepare';
import { requirePrice } from '../../run/pricing';
import { resultOf } from '../../run/summary';
import { usesRealModel } from '../../scenario/real-parts';
import { realModelOf, type Scenario } from '../../scenario/schema';
import { lacksResult } from '../../tools/no-result';
import { environmentIn } from '../environment';
import { STDIN } from '../files';
import { lockFile } from '../lock';
import { withServers } from '../mcp/consent';
import { splitOffScenario } from '../run/approve-flag';
import { printDraft } from '../run/draft';
import { type ForkFlags, forkedPrefix } from '../run/fork';
import { detachLesson, markAttempt, printMark } from '../run/lesson';
import { adviceAfterFailure, describeLive, requireConsent } from '../run/live';
import { chooseLogFile, openLog } from '../run/log-file';
import { createNarrator } from '../run/narrator';
import { warnOfNoResults } from '../run/no-results';
import { createResponder } from '../run/person';
import { continueRun, resumablePrefix } from '../run/resume';
import { readLogSource, readSource, type Source } from '../run/source';
import { printSummary } from '../run/summary';
import { cancelOnInterrupt, oneLine, say, sayAside, sayJson } from '../terminal';

interface RunFlags extends ForkFlags {
  set?: string[];
  seed?: number;
  log?: string;
  force?: boolean;
  approve?: true | string[];
  live?: boolean;
  resume?: string;
  releaseHeld?: boolean;
  json?: boolean;
}

/** What `--json` prints beside the run's result. */
interface RunExtras {
  /** How long the steps took by the clock, without start-up. */
  elapsedMs: number;
  /** Each expectation that was not met. Present when the scenario has an `expect`. */
  unmet?: string[];
  /** Checks that could not be made, such as an unreadable verdict. The run has then neither passed nor failed. */
  errors?: string[];
  /** Why a conversation ended: its `replies` ran out, the simulated user was `done`, or `maxTurns`. */
  conversationEnded?: string;
  /** A lesson's mark, with `passed` and its `checks`. */
  mark?: Mark;
}

export async function run(name: string | undefined, flags: RunFlags): Promise<void> {
  const { approve, resume, fork } = flags;
  if (fork === undefined && (flags.result || flags.error))
    throw new InputError('--result and --error need --fork STEP.');
  if (flags.releaseHeld && resume === undefined) throw new InputError('--release-held needs --resume LOG.');
  if (fork !== undefined && name !== undefined)
    return runSource({ ...(await readLogSource(name)), forks: true }, flags);
  if (resume !== undefined && name !== undefined) throw new InputError('Give a scenario or --resume, not both.');
  if (resume !== undefined) {
    if (resume !== STDIN) lockFile(resume);
    return runSource(await readLogSource(resume), flags);
  }
  if (name !== undefined) return runSource(await readSource(name), flags);
  const split = splitOffScenario(approve);
  if (split.name === undefined) throw new InputError('Name a file, a lesson or a link to run, as in: reins run 1');
  return run(split.name, { ...flags, approve: split.approve });
}

function printHeading(scenario: Scenario): void {
  const { name, task, model, seed } = scenario;
  const mock = `  mock model (${model.rules ? 'own rules' : model.behaviour}), a simulation · seed ${seed}`;
  say(['bold', oneLine(name, 120)], ['dim', usesRealModel(scenario) ? '' : mock]);
  say(oneLine(`Task: ${task}`, 400));
  printDraft(scenario);
}

async function runSource(given: Source, flags: RunFlags): Promise<void> {
  // All input is checked before anything is fetched, written or spent.
  const source = await withServers(detachLesson(given, flags.set), flags);
  const { scenario } = source;
  const cancel = new AbortController();
  const respond = createResponder(scenario, flags.approve, cancel, scenario.lesson ?? given.scenario.lesson);
  const logFile = chooseLogFile(source, flags.log, flags.force);
  const review = await reviewLive(scenario);
  if (review) requireConsent(given, review, flags.live);
  const prepared = await prepareScenario(scenario, environmentIn(source.folder, source.openPrograms));
  requirePrice(scenario, prepared.price);
  const prefix =
    flags.fork === undefined
      ? source.events && resumablePrefix(source.events, prepared)
      : forkedPrefix(given, flags.fork, flags, prepared);
  const save = logFile === undefined ? undefined : openLog(logFile, source, prefix ?? []);

  cancelOnInterrupt(cancel);
  if (!flags.json) printHeading(scenario);
  if (review) (flags.json ? sayAside : say)(describeLive(review, given));
  const model = realModelOf(scenario);
  if (model) warnOfNoResults(scenario.tools.flatMap((tool) => (lacksResult(tool) ? tool.name : [])));
  const server = model && serverName(model);
  const narrator = createNarrator({ live: review !== undefined, quiet: flags.json === true, server });
  const append = (event: RunEvent) => {
    save?.(event);
    narrator.onEvent(event);
  };
  const opened = openScenario(prepared, { prefix, append });
  if (source.forks) for (const event of opened.log.slice(-1)) narrator.onEvent(event);
  const startedAt = performance.now();
  try {
    if (prefix) await continueRun(opened, flags.releaseHeld);
    await drive(opened, { respond, signal: cancel.signal, onDelta: review && narrator.onDelta });
  } finally {
    // After a fault, a stdio server would keep the command alive.
    opened.ports.tools.close?.();
  }
  const elapsedMs = Math.round((performance.now() - startedAt) * 10) / 10;

  const result = resultOf(opened);
  const unmet = unmetInScenario(scenario, result, opened.log, given.scenario);
  const broken = brokenChecks(scenario.expect, opened.log);
  const errors = broken.length > 0 ? broken : undefined;
  const conversationEnded = opened.state.user.ended;
  const marked = result.status === 'cancelled' ? undefined : await markAttempt(given, source, flags.seed, prepared);
  if (flags.json) sayJson({ ...result, elapsedMs, unmet, errors, conversationEnded, mark: marked } satisfies RunExtras);
  else printSummary(prepared, opened, marked && !flags.approve ? undefined : unmet);
  if (marked && !flags.json) printMark(marked, given);
  for (const advice of adviceAfterFailure(scenario, opened.state, logFile)) sayAside(advice);
  // A run that was cut short has proved nothing, even if it broke no expectation.
  const passed = unmet ? unmet.length === 0 && result.status !== 'cancelled' : result.status === 'answered';
  process.exitCode = passed && !errors && marked?.passed !== false ? 0 : 1;
}
