import { didRun, type EventOf } from '../../core/events';
import { isHousekeeping, type Tool } from '../../core/tool';
import { type Deed, deedsShownIn, deedsToldIn } from '../../text/deeds';
import { WORDS } from '../../text/vocabulary';
import { wordsOf } from '../../text/words';
import { namesIn, plainTextOf } from '../arguments/seen-names';
import { targetsOf } from '../arguments/values';
import { outcomeOfWrite } from '../write-outcome';

const { answers } = WORDS;

type Result = EventOf<'call-finished'>;

/** A tool that can do anything at all. */
const GENERAL = /\b(?:bash|shell|terminal|exec|execute|command|python|code|script|sql|http|request)\b/;

/** What the calls of a run have really done. */
export interface WorkRecord {
  anySucceeded: boolean;
  anyWriteFailed: boolean;
  /** The tools whose writes worked. */
  writers: Set<Tool>;
  /** The arguments and results of the writes that worked in earlier turns of the chat, in lower case. */
  writtenEarlier: string;
  wroteInThisRun: boolean;
  /** A shell or the like worked, which could have done any deed. */
  usedGeneralTool: boolean;
  /** `done` has the deeds that a write's result reports, and `told` those that any result reports. */
  done: Set<Deed>;
  told: Set<Deed>;
  /** The ids and paths whose latest write did not work, and its step. */
  unwritten: Map<string, number>;
  tests?: { failed: boolean; step: number };
  /** The highest line that was shown of each file. */
  lines: Map<string, number>;
}

export const spacedName = ({ name }: Tool): string => wordsOf(name).join(' ');

/** A log may not say what its tools do. */
export const canWrite = (tool: Tool): boolean => tool.sideEffect !== 'read-only' || tool.sideEffectUnknown === true;

function noteTests(record: WorkRecord, { text, outcome, step }: Result, tool: Tool, commands: string): void {
  const isRunner =
    answers.testing.test(`${tool.name} ${commands}`) && (outcome === 'ok' || answers.testsFailed.test(text));
  const isReport = outcome === 'ok' && answers.testing.test(text) && answers.testReport.test(text);
  // Reading about tests, after running them, does not undo their result.
  if (isRunner || (isReport && !record.tests)) record.tests = { failed: answers.testsFailed.test(text), step };
}

function noteLines({ lines }: WorkRecord, { text, arguments: given }: Result): void {
  const sent = plainTextOf(given);
  const names = namesIn(sent);
  // A read may start at any line that its arguments name.
  const start = names.reduce((most, name) => Math.max(most, Number.parseInt(name, 10) || 0), 0);
  const reach = start + `${text}${sent}`.split(/\n|\\n/).length;
  for (const name of names) lines.set(name, Math.max(lines.get(name) ?? 0, reach));
}

function note(record: WorkRecord, result: Result, tool: Tool): void {
  const worked = (canWrite(tool) ? outcomeOfWrite(result) : result.outcome) === 'ok';
  const targets = targetsOf(result.arguments);
  const commands = targets.flatMap(({ kind, value }) => (kind === 'command' ? [value] : [])).join(' ');
  if (didRun(result.outcome)) noteTests(record, result, tool, commands);
  for (const { kind, value } of canWrite(tool) ? targets : []) {
    if (worked) record.unwritten.delete(value.toLowerCase());
    else if (kind !== 'command') record.unwritten.set(value.toLowerCase(), result.step);
  }
  record.anyWriteFailed ||= !worked && canWrite(tool);
  if (!worked) return;

  record.anySucceeded = true;
  noteLines(record, result);
  for (const deed of deedsToldIn(result.text)) record.told.add(deed);
  if (!canWrite(tool)) return;
  record.writers.add(tool);
  if (result.step > 0) record.wroteInThisRun = true;
  else record.writtenEarlier += `${plainTextOf(result.arguments)} ${result.text}\n`.toLowerCase();
  record.usedGeneralTool ||= commands !== '' || GENERAL.test(spacedName(tool));
  for (const deed of deedsShownIn(result.text)) record.done.add(deed);
}

/** Collects results as they come, and reads them only when there is an answer to check. */
export function createWorkRecord(tools: ReadonlyMap<string, Tool>) {
  const unread: Result[] = [];
  const record: WorkRecord = {
    anySucceeded: false,
    anyWriteFailed: false,
    writers: new Set(),
    writtenEarlier: '',
    wroteInThisRun: false,
    usedGeneralTool: false,
    done: new Set(),
    told: new Set(),
    unwritten: new Map(),
    lines: new Map(),
  };
  return {
    add: (result: Result) => void unread.push(result),
    read(): WorkRecord {
      for (const result of unread.splice(0)) {
        const tool = tools.get(result.tool);
        if (tool && !isHousekeeping(tool)) note(record, result, tool);
      }
      return record;
    },
  };
}
