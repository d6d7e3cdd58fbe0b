import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { clip, clipLine, formatCount, plural } from '../core/format';
import { stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';
import type { Price } from '../core/money';
import type { CountTokens } from '../core/ports';
import type { EndStatus } from '../core/run-result';
import { sumOf } from '../core/sum';
import { findPrice } from '../cost/prices';
import { loadTokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { type RunSummary, summariseRun } from '../run/summary';
import type { ScenarioInput } from '../scenario/schema';
import { hasFailed } from '../text/results';
import { toEvents, withSideCalls } from './events';
import { type LogEntry, readLog } from './importers';
import type { LogFile } from './importers/bytes';
import { type Counted, NO_CHARGE } from './importers/copies';
import { isTurn, type LoggedRun, type Stamps } from './importers/importer';
import { findMisreading } from './importers/misreading';
import { chooseTrims, explainSpending, type TrimSetting } from './spending';
import type { Spending } from './spending-sums';

/** What the audit's table and `reins audit --json` say about a run, whatever the guards. */
export interface AuditRow extends Pick<RunSummary, 'steps' | 'proposedCalls' | 'tokenBasis' | 'costUsd'> {
  /** The run's own id, or else its file and its place there, as in `night.json#3`. */
  id: string;
  file: string;
  /** The log format that was recognised. */
  format: string;
  model: string | null;
  /** The first 120 characters of what the user asked. */
  task: string;
  /** When it began, as ISO text. Null when the log has no dates. */
  date: string | null;
  /** The name of the folder that the agent worked in, or of its benchmark or scenario. */
  project: string | null;
  /** Its file ends too soon, so its figures may be too low. */
  isCutOff?: true;
  /** Why its verdict cannot be trusted: its calls, or their results, were not found. */
  misread?: string;
  /** The log's own word for how the run went. */
  outcome?: string;
  /** Steps that a Reins fork and its parent share, when the other one counts them. They are not in `steps`. */
  sharedSteps?: number;
  /** Calls with no result in the log. */
  unanswered: number;
  /** Results that are marked as errors, or read like one. */
  toolErrors: number;
  /** Calls that were made before, with the very same arguments. */
  repeats: number;
  /** Input and output together, over the whole run. */
  tokens: number;
  /** Only in a log of Reins's own with calls that got no bill. */
  heldUsd?: number;
  /** Active time. Null when the log has no times. */
  ms: number | null;
  /** The status that it ended with. Null when the log ends in mid-run. */
  ending: EndStatus | null;
}

export interface AuditedRun {
  summary: AuditRow;
  spending: Spending;
  events: RunEvent[];
  countTokens: CountTokens;
  /** Of a run that Reins logged itself. */
  scenario?: ScenarioInput;
}

type AuditEntry = Exclude<LogEntry, { kind: 'run' }> | { kind: 'run'; run: AuditedRun };

const LONGEST_NAME = 256;
const LONGEST_TASK = 120;

/** Only bundled vocabularies are named here, and those are never read from anywhere. */
const noVocabulary = () => Promise.reject(new Error('An audit downloads no tokenizer.'));

function measureRun(log: readonly RunEvent[]) {
  const { status, steps, proposedCalls, tokens, tokenBasis, costUsd, heldUsd } = summariseRun({ log });
  const results = log.filter((event) => event.type === 'call-finished');
  const answered = results.filter(({ outcome }) => outcome !== 'skipped');
  const calls = log.filter((event) => event.type === 'call-proposed');
  const shared = log
    .filter((event) => event.type === 'model-replied')
    .filter(({ purpose, charge }) => purpose === 'step' && charge === NO_CHARGE);
  return {
    steps: steps - shared.length,
    ...(shared.length > 0 && { sharedSteps: shared.length }),
    proposedCalls: proposedCalls - sumOf(shared, ({ message }) => message.calls.length),
    unanswered: results.length - answered.length,
    toolErrors: answered.filter(hasFailed).length,
    repeats: proposedCalls - new Set(calls.map((call) => call.tool + stringifyJson(call.arguments))).size,
    tokens: tokens.input + tokens.output,
    tokenBasis,
    costUsd,
    ...(heldUsd > 0 && { heldUsd }),
    ms: log.at(-1)?.at || null,
    ending: status === 'unfinished' || status === 'needs-input' || status === 'cancelled' ? null : status,
  };
}

function describeRun(logged: LoggedRun, events: RunEvent[]) {
  const { title = events[0]?.type === 'run-started' ? events[0].task : '', outcome, project, isCutOff } = logged;
  const first = 'messages' in logged ? logged.messages.find((each) => each.startedAt ?? each.endedAt) : undefined;
  const folder = project?.split(/[\\/]/).findLast(Boolean);
  // A copy, since a slice would keep the whole of a long task in memory.
  return structuredClone({
    task: clipLine(title, LONGEST_TASK),
    date: new Date(logged.startedAt ?? first?.startedAt ?? first?.endedAt ?? NaN).toJSON() as string | null,
    project: folder ? clip(folder, LONGEST_NAME) : null,
    outcome: outcome && clip(outcome, LONGEST_NAME),
    isCutOff,
    misread: 'messages' in logged ? findMisreading(logged.messages) : undefined,
  });
}

async function openRun(
  logged: LoggedRun,
  file: string,
  prices: Map<string, Price | undefined>,
  trims: TrimSetting[],
  fallback?: Price,
) {
  const threads = 'events' in logged ? [] : [logged, ...(logged.subAgents ?? [])];
  const turns = threads.flatMap(({ messages }) => messages.filter(isTurn));
  const id = clip(logged.id ?? '', LONGEST_NAME);
  if (turns.length > LIMITS.steps) throw new InputError(`it has over the limit of ${formatCount(LIMITS.steps)} steps`);
  const own: Stamps = { ...turns.find((turn) => turn.model), ...(logged.model && { model: logged.model }) };
  const { model = '' } = own;
  const priceKey = (turn: Stamps) => `${turn.provider ?? own.provider} ${turn.model ?? model}`;
  for (const turn of [own, ...turns.flatMap(withSideCalls)]) {
    const wanted = {
      id: clip(turn.model ?? model, LONGEST_NAME),
      hostName: (turn.provider ?? own.provider)?.toLowerCase(),
    };
    if (!prices.has(priceKey(turn))) prices.set(priceKey(turn), wanted.id ? await findPrice(wanted) : undefined);
  }
  const { count: countTokens } = await loadTokenizer(nearestTokenizer(model), noVocabulary);
  const priceOf = (turn: Stamps) => prices.get(priceKey(turn)) ?? fallback;
  const { events, strays } =
    'events' in logged ? { events: logged.events, strays: [] } : toEvents(logged, { countTokens, priceOf });
  const figures = measureRun(events);
  if (figures.steps === 0 && !figures.sharedSteps)
    throw new InputError('it holds no turn of the model, so there is nothing to judge');
  const summary = {
    id,
    file,
    format: logged.format,
    model: clip(model, LONGEST_NAME) || null,
    ...describeRun(logged, events),
    ...figures,
  };
  const spending = explainSpending(events, summary, trims, 'events' in logged ? undefined : priceOf);
  const scenario = 'events' in logged ? logged.scenario : undefined;
  return { run: { summary, spending, events, countTokens, scenario }, strays };
}

/**
 * The runs of a log as events, in the file's order, with all that could not be read. Throws as `readLog` does.
 * `fallback` is the price where none is known. Logs that share `counted` count each paid call once between them.
 */
export async function* auditLog(
  log: LogFile | LogFile[],
  fallback?: Price,
  counted?: Counted,
  trims = chooseTrims(),
): AsyncGenerator<AuditEntry> {
  const name = [log].flat()[0]?.name ?? '';
  const prices = new Map<string, Price | undefined>();
  for await (const entry of readLog(log, counted)) {
    if (entry.kind !== 'run') {
      yield entry;
      continue;
    }
    const place = `${name}, run ${clip(entry.run.id ?? '', 80)}`;
    try {
      const { run, strays } = await openRun(entry.run, name, prices, trims, fallback);
      yield { kind: 'run', run };
      if (run.summary.misread) yield { kind: 'problem', message: `${place}: ${run.summary.misread}.` };
      const [stray] = strays;
      if (!stray) continue;
      const first = clip(stray.callId || stray.text, 60);
      yield {
        kind: 'note',
        message: `${place}: left out ${plural(strays.length, 'result')} with no call, from "${first}" on.`,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { kind: 'problem', message: `${place}: ${error.message}.` };
    }
  }
}
