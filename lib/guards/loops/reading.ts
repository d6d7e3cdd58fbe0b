import type { EventOf } from '../../core/events';
import { type Json, parseStructure } from '../../core/json';
import type { RunView } from '../guard';
import { type Fact, factsOf, wordsIn } from './facts';
import type { Question } from './question';
import { acknowledges, denies, isSilent, isWritingCommand, type Tone, toneOf, type Verb, verbOf } from './signs';
import { sample, withoutStutter } from './tokens';

/** A finished call, taken apart. */
export interface Reading {
  event: EventOf<'call-finished'>;
  question: Question;
  /** The result, or a sample of a huge one. */
  text: string;
  structure: Json | undefined;
  facts: Fact[];
  tone: Tone;
  /** It failed, or found nothing. */
  isMiss: boolean;
  verb: Verb | undefined;
  /** The run knows the tool's side-effect level, and need not guess it. */
  isDeclared: boolean;
  /** It is a write, and it worked. */
  wrote: boolean;
  /** The same for results that say the same, in any order. */
  answer: number;
  /** The same for results that differ only in numbers and ids. */
  shape: number;
}

type Glance = Pick<Reading, 'question' | 'text' | 'facts' | 'tone' | 'verb'>;

const LONGEST_RESULT = 24_000;
const LONGEST_RECEIPT = 100;

const WORDS_OF_A_RECEIPT = 2;
const SUCCESS_CODES = new Set<unknown>([0, 1, 200]);

/** A word or two, and no number but a code for success, in answer to arguments that are no query. */
function isBareReceipt({ question, text, facts, tone, verb }: Glance): boolean {
  const { leaves, isCode, size } = question;
  const isAnswer = text.startsWith('[') || denies(text) || wordsIn(facts) > WORDS_OF_A_RECEIPT;
  if (verb === 'step' || isAnswer || (tone !== 'fine' && !isSilent(text))) return false;
  const values = facts.flatMap((fact) => fact.values);
  if (leaves.length > 1) return values.every(({ amount }) => SUCCESS_CODES.has(amount));
  // One argument alone may well be a query, unless it is a bare name.
  const isName = leaves.length === 1 && !isCode && size <= WORDS_OF_A_RECEIPT;
  return isName && tone === 'fine' && values.length === 0;
}

/** Judges an undeclared tool by its name, by its thanks, or by its taking much and giving little back. */
function seemsToWrite(glance: Glance, isFirst: boolean): boolean {
  const { verb, question, text, tone } = glance;
  if (tone === 'failed' || verb === 'read' || verb === 'search') return false;
  if (verb === 'write' || acknowledges(text)) return true;
  if (text.length >= LONGEST_RECEIPT) return false;
  return question.hasContent || question.leaves.some(isWritingCommand) || (isFirst && isBareReceipt(glance));
}

const PAGING = /page|offset|limit|skip|start_?(?:index|row)|页/i;

export const isPaging = ({ event }: Reading): boolean =>
  Object.keys(event.arguments ?? {}).some((name) => PAGING.test(name));

const DURATION = /^(?:s|ms|secs?|seconds|minutes|duration|delay|秒数?)$/;
const KEYWORDS = /^(?:q|query|keywords?|关键词)$/;

/** What a call does, going by its arguments and then by its tool's name. */
function verbOfCall(
  { tool, arguments: given }: Reading['event'],
  { leaves: [first = ''] }: Question,
): Verb | undefined {
  const names = Object.keys(given ?? {});
  const verb = verbOf(tool);
  if (/^sleep \d+\w?$/.test(first) || (!verb && names.length === 1 && DURATION.test(names.join()))) return 'pause';
  return verb !== 'write' && !isWritingCommand(first) && names.some((name) => KEYWORDS.test(name)) ? 'search' : verb;
}

export function readCall(event: Reading['event'], question: Question, run: RunView, isFirst: boolean): Reading {
  const text = sample(withoutStutter(event.text), LONGEST_RESULT);
  const structure = parseStructure(text);
  const facts = factsOf(text, structure, question);
  const tone = toneOf(event, structure);
  const verb = verbOfCall(event, question);
  const tool = run.tools.get(event.tool);
  const isDeclared = tool !== undefined && !tool.sideEffectUnknown;
  const writes = isDeclared
    ? tool.sideEffect !== 'read-only'
    : seemsToWrite({ question, text, facts, tone, verb }, isFirst);

  // Sums, so that the order of the lines makes no difference.
  let shape = 0;
  let answer = 0;
  for (const { gist, values } of facts) {
    shape += gist;
    answer += gist;
    for (const { key } of values) answer += key ^ gist;
  }
  return {
    event,
    question,
    text,
    structure,
    facts,
    tone,
    isMiss: tone === 'failed' || (tone === 'empty' && !writes),
    verb,
    isDeclared,
    wrote: writes && event.outcome === 'ok' && verb !== 'pause',
    answer,
    shape,
  };
}
