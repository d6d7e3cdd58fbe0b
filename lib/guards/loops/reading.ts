import type { EventOf } from '../../core/events';
import { type Json, parseStructure } from '../../core/json';
import type { RunView } from '../guard';
import { type Fact, factsOf } from './facts';
import type { Question } from './question';
import { acknowledges, isWritingCommand, type Tone, toneOf, type Verb, verbOf } from './signs';
import { sample } from './tokens';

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
  /** The sum of its numbers. */
  total: number;
  /** The same for results that differ only in numbers and ids. */
  shape: number;
}

const LONGEST_RESULT = 24_000;
const LONGEST_RECEIPT = 100;

/** Judges an undeclared tool by its name, by its thanks, or by its taking content or a writing command and giving little back. */
function seemsToWrite(verb: Verb | undefined, question: Question, text: string): boolean {
  if (verb === 'write') return true;
  if (verb === 'read' || verb === 'search') return false;
  if (acknowledges(text)) return true;
  return text.length < LONGEST_RECEIPT && (question.hasContent || question.leaves.some(isWritingCommand));
}

const DURATION = /^(?:seconds|minutes)$/;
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

export function readCall(event: Reading['event'], question: Question, run: RunView): Reading {
  const text = sample(event.text, LONGEST_RESULT);
  const structure = parseStructure(text);
  const facts = factsOf(text, structure, question);
  const tone = toneOf(event, structure);
  const verb = verbOfCall(event, question);
  const tool = run.tools.get(event.tool);
  const isDeclared = tool !== undefined && !tool.sideEffectUnknown;
  const writes = isDeclared ? tool.sideEffect !== 'read-only' : tone !== 'failed' && seemsToWrite(verb, question, text);

  // Sums, so that the order of the lines makes no difference.
  let shape = 0;
  let answer = 0;
  let total = 0;
  for (const { gist, values } of facts) {
    shape += gist;
    answer += gist;
    for (const { key, amount = 0 } of values) {
      answer += key ^ gist;
      total += amount;
    }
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
    total,
    shape,
  };
}
