import { errorMessage, InputError } from '../../core/errors';
import { formatList, plural } from '../../core/format';
import { isDeeperThan, isJsonObject, type Json, type JsonObject } from '../../core/json';
import { MEGABYTE } from '../../core/limits';
import { sumOf } from '../../core/sum';
import { asUtf8 } from '../../scenario/text';
import { atif } from './agents/atif';
import { claudeCode } from './agents/claude-code';
import { codex } from './agents/codex';
import { codexExec } from './agents/codex-exec';
import { geminiCli } from './agents/gemini-cli';
import { inspect } from './agents/inspect';
import { openCode } from './agents/opencode';
import { openHands } from './agents/openhands';
import { miniSweAgent, sweAgent } from './agents/swe-agent';
import { tau2 } from './agents/tau2';
import { aiSdkSteps } from './ai-sdk-steps';
import { type LogFile, openBytes } from './bytes';
import { conversations, looseMessages } from './conversations';
import { type Counted, createCopyFilter } from './copies';
import { DEEPEST_RECORD, listAt } from './fields';
import type { Importer, LoggedRun, Reader, Sink } from './importer';
import { langfuse } from './langfuse';
import { langSmith } from './langsmith';
import { openTelemetry } from './open-telemetry';
import { openAiAgents } from './openai-agents';
import { COLLECTIONS, createSplitter } from './records';
import { reins } from './reins';
import { findRequest } from './request';

/** The first that matches reads the record, so the loosest come last. */
const IMPORTERS: readonly Importer[] = [
  reins,
  claudeCode,
  codex,
  codexExec,
  langSmith,
  openAiAgents,
  langfuse,
  openTelemetry,
  atif,
  openHands,
  sweAgent,
  miniSweAgent,
  inspect,
  tau2,
  geminiCli,
  openCode,
  aiSdkSteps,
  looseMessages,
  conversations,
];

const KNOWN_FORMATS = [...new Set(IMPORTERS.toReversed().flatMap(({ formats }) => formats))];

/** After this many records with none understood, it is the wrong kind of file. */
const MOST_UNKNOWN_RECORDS = 200;
const MOST_PROBLEMS = 100;
/** Runs wait for the end of a file this small, so that all are marked if it is cut off. */
const LARGEST_HELD = 8 * MEGABYTE;

export interface FileMessage {
  /**
   * `problem`: something was unreadable. `warning`: the log lacks something. `note`: something was skipped as
   * irrelevant.
   */
  kind: 'problem' | 'warning' | 'note';
  message: string;
}

export type LogEntry =
  | { kind: 'run'; run: LoggedRun }
  | FileMessage
  /** The share that has been read of the file's `size`, unpacked. The first comes before any run. */
  | { kind: 'progress'; share: number; size: number };

function createDispatcher(sink: Sink) {
  const readers = new Map<Importer, Reader>();
  let latest: Reader | undefined;

  function readerFor(record: JsonObject): Reader | undefined {
    const importer = IMPORTERS.find((each) => each.matches(record));
    const isLoose = !importer || importer === looseMessages || importer === conversations;
    if (isLoose && latest?.owns?.(record)) return latest;
    if (!importer) return undefined;
    const reader = readers.get(importer) ?? importer.open(sink);
    readers.set(importer, reader);
    return reader;
  }

  const endList = () => latest?.endList?.();

  function dispatch(value: Json, place: string): void {
    const reader = isJsonObject(value) && readerFor(value);
    const items = Array.isArray(value) ? value : listAt(value, ...COLLECTIONS);
    if (reader) {
      latest = reader;
      try {
        reader.read(value, place);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        sink.problem(place, error.message);
      }
    } else if (items) {
      for (const [index, item] of items.entries()) dispatch(item, `${place}, item ${index + 1}`);
      endList();
    } else sink.problem(place, 'it is not a run, a span or a message of a known kind');
  }

  return {
    isRecognised: () => readers.size > 0,
    endList(rest: Json, place: string): void {
      endList();
      if (isJsonObject(rest) && !isDeeperThan(rest, DEEPEST_RECORD) && conversations.matches(rest))
        dispatch(rest, place);
    },
    record(value: Json, place: string): void {
      if (isDeeperThan(value, DEEPEST_RECORD)) sink.problem(place, `it is nested over ${DEEPEST_RECORD} levels deep`);
      else dispatch(value, place);
    },
    flush(): void {
      for (const reader of readers.values()) reader.flush();
    },
  };
}

/**
 * Reads a log of any known format as it streams in: one file, or the files of one session. What is in `counted` is
 * left out, and the rest is added to it. Throws an `InputError` if the log is too large, or holds no run.
 */
export async function* readLog(log: LogFile | LogFile[], counted: Counted = new Set()): AsyncGenerator<LogEntry> {
  const parts = [];
  for (const part of [log].flat()) parts.push({ file: part, ...(await openBytes(part)) });
  const file: LogFile = parts[0]?.file ?? new File([], 'The log');
  const size = sumOf(parts, (part) => part.size);
  const entries: LogEntry[] = [];
  const leftOut = new Map<string, number>();
  const warnings = new Set<string>();
  let firstProblem: string | undefined;
  let reading = file;
  let isCutOff = parts.some(({ isDamaged }) => isDamaged);
  let [problems, runs, copies, read] = [0, 0, 0, 0];

  const sink: Sink = {
    run(logged) {
      runs += 1;
      const run = copyFilter.filter(logged);
      if (!run) return void copies++;
      const request = 'messages' in run && findRequest(run.messages);
      entries.push({ kind: 'run', run: { ...run, ...request, id: run.id ?? `${file.name}#${runs}` } });
    },
    problem(place, cause) {
      const message = `${place}: ${cause.replace(/\.$/, '')}.`;
      firstProblem ??= message;
      if (++problems <= MOST_PROBLEMS) entries.push({ kind: 'problem', message: `${reading.name}, ${message}` });
    },
    leftOut: (what) => void leftOut.set(what, (leftOut.get(what) ?? 0) + 1),
    warn: (advice) => void warnings.add(advice),
  };
  const copyFilter = createCopyFilter(counted, sink.leftOut);
  const dispatcher = createDispatcher(sink);

  async function* measured(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      read += chunk.length;
      yield chunk;
    }
  }

  function takeEntries(): LogEntry[] {
    for (const entry of isCutOff ? entries : []) if (entry.kind === 'run') entry.run.isCutOff = true;
    return entries.splice(0);
  }

  async function* readPart(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<LogEntry> {
    const splitter = createSplitter({ ...dispatcher, broken: sink.problem, leftOut: sink.leftOut });
    const source = asUtf8(measured(chunks), reading.name, (message) => entries.push({ kind: 'note', message }));
    try {
      for (;;) {
        const next = await source.next().catch((error: unknown) => {
          isCutOff = true;
          sink.problem(`byte ${read}`, `the rest cannot be read (${errorMessage(error) || 'it is damaged'})`);
        });
        if (!next || next.done) break;
        splitter.write(next.value);
        if (!dispatcher.isRecognised() && problems >= MOST_UNKNOWN_RECORDS) throw refusal();
        if (dispatcher.isRecognised() && size > LARGEST_HELD) yield* takeEntries();
        yield { kind: 'progress', share: read / size, size };
      }
    } finally {
      await source.return(undefined);
    }
    if (!splitter.end()) isCutOff = true;
  }

  function refusal(): InputError {
    if (/\.(?:bin)?pb(?:\.gz)?$/.test(file.name))
      return new InputError(`${file.name} is in protobuf, which Reins does not read. Export the traces as OTLP JSON.`);
    if (file.name.endsWith('.eval'))
      return new InputError(`${file.name} is a zip archive. Use "inspect log convert --to json" first.`);
    const hint = firstProblem
      ? ` At ${firstProblem}`
      : leftOut.size > 0
        ? ` It has only ${[...leftOut.keys()][0]}.`
        : '';
    const what =
      read === 0 && !firstProblem
        ? 'is empty'
        : dispatcher.isRecognised()
          ? 'holds no run'
          : 'is not in a known format';
    const formats = file.isInFolder ? '' : ` Reins reads JSON or JSONL from ${formatList(KNOWN_FORMATS)}.`;
    return new InputError(`${file.name} ${what}.${hint}${formats}`);
  }

  yield { kind: 'progress', share: 0, size };
  for (const part of parts) {
    reading = part.file;
    yield* readPart(part.chunks);
  }
  dispatcher.flush();
  if (runs === 0 && (problems > 0 || !file.isInFolder)) throw refusal();
  if (runs === 0) yield { kind: 'note', message: `${file.name} holds no run.` };
  yield* takeEntries();
  if (copies > 0) {
    yield {
      kind: file.isInFolder ? 'note' : 'warning',
      message: `${file.name}: left out ${plural(copies, 'run')} that the audit already has.`,
    };
    if (copies === runs) return;
  }
  if (problems > MOST_PROBLEMS) {
    yield {
      kind: 'problem',
      message: `${file.name}: ${plural(problems - MOST_PROBLEMS, 'more part')} could not be read.`,
    };
  }
  for (const advice of warnings) yield { kind: 'warning', message: `${file.name}: ${advice}` };
  for (const [what, count] of leftOut)
    yield { kind: 'note', message: `${file.name}: left out ${what} (${plural(count, 'time')}).` };
  copyFilter.commit();
}
