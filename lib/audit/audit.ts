import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { clip, clipLine, formatCount, plural } from '../core/format';
import { stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';
import type { Price } from '../core/money';
import type { CountTokens } from '../core/ports';
import type { EndStatus } from '../core/run-result';
import { findPrice } from '../cost/prices';
import { loadTokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { type RunSummary, summariseRun } from '../run/summary';
import type { ScenarioInput } from '../scenario/schema';
import { hasFailed } from '../text/results';
import { toEvents } from './events';
import { type LogEntry, readLog } from './importers';
import type { LogFile } from './importers/bytes';
import type { LoggedRun } from './importers/importer';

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
  /** The log's own word for how the run went. */
  outcome?: string;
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
  return {
    steps,
    proposedCalls,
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

async function openRun(logged: LoggedRun, file: string, prices: Map<string, Price | undefined>, fallback?: Price) {
  const threads = 'events' in logged ? [] : [logged, ...(logged.subAgents ?? [])];
  const turns = threads.flatMap(({ messages }) => messages.filter(({ role }) => role === 'assistant'));
  const id = clip(logged.id ?? '', LONGEST_NAME);
  if (turns.length > LIMITS.steps) throw new InputError(`it has over the limit of ${formatCount(LIMITS.steps)} steps`);
  const models = new Set([logged.model, ...turns.map((turn) => turn.model)].filter((name) => name !== undefined));
  for (const name of models) if (!prices.has(name)) prices.set(name, await findPrice({ id: clip(name, LONGEST_NAME) }));
  const [model = ''] = models;
  const { count: countTokens } = await loadTokenizer(nearestTokenizer(model), noVocabulary);
  const { events, strays } =
    'events' in logged
      ? { events: logged.events, strays: [] }
      : toEvents(logged, { countTokens, priceOf: (name = model) => prices.get(name) ?? fallback });
  const figures = measureRun(events);
  if (figures.steps === 0) throw new InputError('it holds no turn of the model, so there is nothing to judge');
  const outcome = logged.outcome && clip(logged.outcome, LONGEST_NAME);
  // A copy, since a slice would keep the whole of a long task in memory.
  const task = structuredClone(clipLine(events[0]?.type === 'run-started' ? events[0].task : '', LONGEST_TASK));
  const summary = {
    id,
    file,
    format: logged.format,
    model: clip(model, LONGEST_NAME) || null,
    task,
    outcome,
    ...figures,
  };
  return { run: { summary, events, countTokens, scenario: 'events' in logged ? logged.scenario : undefined }, strays };
}

/**
 * The runs of a log as events, in the file's order, with all that could not be read. Throws as `readLog` does.
 * `fallback` is the price where none is known.
 */
export async function* auditLog(file: LogFile, fallback?: Price): AsyncGenerator<AuditEntry> {
  const prices = new Map<string, Price | undefined>();
  for await (const entry of readLog(file)) {
    if (entry.kind !== 'run') {
      yield entry;
      continue;
    }
    const place = `${file.name}, run ${clip(entry.run.id ?? '', 80)}`;
    try {
      const { run, strays } = await openRun(entry.run, file.name, prices, fallback);
      yield { kind: 'run', run };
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
