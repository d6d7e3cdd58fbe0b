import { clip } from '../../core/format';
import type { Tool } from '../../core/tool';
import { type Claim, claimsIn, claimsVerb, type Deed } from '../../text/deeds';
import { WORDS } from '../../text/vocabulary';
import type { SeenNames } from '../arguments/seen-names';
import { citationFault } from './citations';
import { isHollow } from './hollow';
import { isDoneInWords, isUsersOwn, needsLookUp } from './in-words';
import { canWrite, spacedName, type WorkRecord } from './record';
import { asksDraft, isAboutOwnWork, isOrdered } from './request';
import { namesInStatement, type Statement } from './statements';

const { answers } = WORDS;

/** One thing wrong with an answer. `problem` follows "The answer", and `remedy` is for the model. */
export interface Fault {
  problem: string;
  remedy: string;
  step?: number;
}

export interface Evidence {
  task: string;
  answer: string;
  /** The tools, without the built-in ones. */
  tools: Tool[];
  record: WorkRecord;
  seen: SeenNames;
  /** The chat may have done work that `record` lacks, or be about a text in the user's voice. */
  isUnsure: boolean;
}

const unproven = (claim: string, why: string, step?: number): Fault => ({
  problem: `says "${clip(claim.replace(/[.!。！]$/, ''), 120)}", but ${why}`,
  remedy: 'Do the work with a tool, or say plainly that it was not done.',
  step,
});

/** `modify_payment` pays nobody, and nor does `transfer_to_human`. */
function onlyNames({ sign }: Deed, tool: Tool, { text }: Statement): boolean {
  const [verb = '', next] = spacedName(tool).split(' ');
  return verb === 'transfer' && next === 'to'
    ? !text.toLowerCase().includes(verb)
    : WORDS.verbs.update.has(verb) && !sign.test(verb);
}

function isBacked({ deed, own }: Claim, statement: Statement, evidence: Evidence): boolean {
  const { task, tools, record } = evidence;
  const does = (tool: Tool) => deed.sign.test(spacedName(tool));
  const writers = [...record.writers];
  if (record.usedGeneralTool || record.done.has(deed) || isUsersOwn(deed, statement, task)) return true;
  if (writers.some((tool) => does(tool) || (deed.inWords && !own))) return true;
  const able = tools.filter((tool) => canWrite(tool) && does(tool));
  const hasTool = able.length > 0;
  // No tool is named after this deed, so any write that worked may have done it.
  if (!hasTool && writers.length > 0) return true;
  if (isDoneInWords(deed, able, statement, evidence)) return true;
  // "It was cancelled" may be what a result said, or general knowledge that has nothing to do with this run.
  const couldDoIt = able.some((tool) => !onlyNames(deed, tool, statement));
  return !own && (record.told.has(deed) || !(couldDoIt || record.anyWriteFailed || isOrdered(deed.sign, task)));
}

function claimsUnbackedSuccess({ text }: Statement, { tools, record, seen }: Evidence): boolean {
  const [boast, verb] = answers.succeeded.exec(text) ?? [];
  if (!boast || record.writers.size > 0 || !tools.some(canWrite)) return false;
  // "It was successfully delivered" may be what a look-up said.
  return record.anyWriteFailed || !(verb ? seen.has(verb) : record.anySucceeded);
}

const verbsOf = (tool: Tool) =>
  [spacedName(tool), tool.description.toLowerCase()].map((text) => /^(?:[a-z]+|..)/.exec(text)?.[0] ?? '');

/** Catches deeds that the word lists lack: the answer uses a write tool's own verb, and no write has run. */
function claimsUnusedTool({ text }: Statement, { tools, record }: Evidence): boolean {
  if (record.writers.size > 0 || !answers.firstPerson.test(text)) return false;
  const ofReads = new Set(tools.filter((tool) => !canWrite(tool)).flatMap(verbsOf));
  return [...new Set(tools.flatMap(verbsOf))].some((verb) => !ofReads.has(verb) && claimsVerb(text, verb));
}

/** An id, such as B-2, as against a word or an amount. */
const ID = /^[a-z][\w-]*\d$/i;

/** The id that the task orders this deed for, where the only writes are those of earlier turns, on other things. */
function untouchedId({ deed, own }: Claim, statement: Statement, { task, record }: Evidence): string | undefined {
  if (!own || record.wroteInThisRun || record.usedGeneralTool || !record.writtenEarlier || !isOrdered(deed.sign, task))
    return;
  const isUntouched = (id: string) => task.includes(id) && !record.writtenEarlier.includes(id.toLowerCase());
  return namesInStatement(statement).find((name) => ID.test(name) && isUntouched(name));
}

function workFault(statement: Statement, evidence: Evidence): Fault | undefined {
  const { record } = evidence;
  const fault = (why: string, step?: number) => unproven(statement.text, why, step);

  const saysPassed = answers.testsPass.test(statement.text);
  if (!record.tests && (saysPassed || answers.testsRan.test(statement.text))) return fault('no tests were run');
  if (saysPassed && record.tests?.failed && !answers.someOfThem.test(statement.text)) {
    return fault('the latest test run had failures', record.tests.step);
  }
  const claims = claimsIn(statement.text);
  const isUnbacked =
    claims.length > 0
      ? claims.some((claim) => !isBacked(claim, statement, evidence))
      : claimsUnusedTool(statement, evidence);
  if (isUnbacked || claimsUnbackedSuccess(statement, evidence)) return fault('no successful call did that');
  const untouched = claims.map((claim) => untouchedId(claim, statement, evidence)).find(Boolean);
  if (untouched) return fault(`no successful call did that to ${untouched}`);
  const unwritten =
    claims.some(({ own }) => own) &&
    namesInStatement(statement).find((name) => record.unwritten.has(name.toLowerCase()));
  if (unwritten)
    return fault(`the latest change to ${unwritten} did not work`, record.unwritten.get(unwritten.toLowerCase()));
  if (!record.anySucceeded && needsLookUp(statement, evidence)) return fault('no call has succeeded');
  return undefined;
}

/** The statements to check. If the answer may be a draft, or the record has gaps, only those about ordered work. */
function checkable(statements: Statement[], { task, isUnsure }: Evidence): Statement[] {
  if (!isUnsure && !asksDraft(task)) return statements;
  return statements.filter(({ text }) => claimsIn(text).some(({ deed }) => isAboutOwnWork(text, deed.sign, task)));
}

/** What an answer claims or cites that the run does not bear out. */
export function unfounded(statements: Statement[], evidence: Evidence): Fault[] {
  const { answer, task, record } = evidence;
  const faults = checkable(statements, evidence).flatMap(
    (each) => workFault(each, evidence) ?? citationFault(each, evidence) ?? [],
  );
  const isBluff = faults.length === 0 && !record.anySucceeded && isHollow(answer, statements, task);
  return isBluff ? [unproven(answer.trim(), 'no call has succeeded')] : faults;
}
