import type { EventOf } from '../../core/events';
import { isJsonObject, type Json, parseStructure } from '../../core/json';
import { acknowledges, isSilent, toneOf } from '../../text/results';
import { isWritingCommand } from '../../text/verbs';
import type { RunView } from '../guard';
import { type Fact, factsOf, type Value, wordsIn } from './facts';
import { sample, withoutStutter } from './noise';
import type { Question } from './question';
import { denies } from './signs';

/** Bad news counts as a failure here: either way the agent did not get what it was after. */
type Tone = Exclude<ReturnType<typeof toneOf>, 'bad-news'>;

/** A finished call, taken apart. */
export interface Reading {
  event: EventOf<'call-finished'>;
  question: Question;
  /** The result out of its envelope, or a sample of a huge one. */
  text: string;
  structure: Json | undefined;
  facts: Fact[];
  tone: Tone;
  /** It failed, or found nothing. */
  isMiss: boolean;
  /** The run knows the tool's side-effect level, and need not guess it. */
  isDeclared: boolean;
  /** It is a write, and it worked. */
  wrote: boolean;
  /** The same for results that say the same, in any order. */
  answer: number;
  /** The same for results that differ only in numbers and ids. */
  shape: number;
}

const LONGEST_RESULT = 24_000;
const WORDS_OF_A_RECEIPT = 2;
const SUCCESS_CODES = new Set([undefined, 0, 1, 200]);
const WORDS_OF_A_REPORT = 6;
const ENVELOPE = /^(?:output|stdout|result|response|content|text)$/;

function contentOf(result: string): Pick<Reading, 'text' | 'structure'> {
  const text = sample(withoutStutter(result), LONGEST_RESULT);
  const structure = parseStructure(text);
  const [name = '', other] = isJsonObject(structure) ? Object.keys(structure) : [];
  const inner = isJsonObject(structure) && !other && ENVELOPE.test(name) ? structure[name] : undefined;
  return typeof inner === 'string' ? { text: inner, structure: parseStructure(inner) } : { text, structure };
}

/** Judges an undeclared tool by its name, by its thanks, or by its taking much and giving little back. */
function seemsToWrite({ verb, leaves }: Question, text: string, facts: Fact[], tone: Tone): boolean {
  if (tone === 'failed' || verb === 'read' || verb === 'search') return false;
  if (verb === 'write' || acknowledges(text)) return true;
  const words = wordsIn(facts);
  if (verb === 'step' || words > WORDS_OF_A_REPORT || leaves.length === 0 || tone === 'waiting') return false;
  if (leaves.some(isWritingCommand)) return true;
  const isReceipt =
    /^[^{[]*[a-z]{3}ed\b/.test(text) || (words <= WORDS_OF_A_RECEIPT && leaves.length > 1 && !denies(text));
  const isAmount = ({ amount }: Value) => !SUCCESS_CODES.has(amount);
  return isReceipt && (tone === 'fine' || isSilent(text)) && !facts.some(({ values }) => values.some(isAmount));
}

export function readCall(event: Reading['event'], question: Question, run: RunView): Reading {
  const { text, structure } = contentOf(event.text);
  const facts = factsOf(text, structure, question);
  const said = toneOf({ text, isError: event.outcome !== 'ok' }, structure ?? null);
  const tone = said === 'bad-news' ? 'failed' : said;
  const tool = run.tools.get(event.tool);
  const isDeclared = tool !== undefined && !tool.sideEffectUnknown;
  const writes = isDeclared ? tool.sideEffect !== 'read-only' : seemsToWrite(question, text, facts, tone);

  // Sums, so that the order of the lines makes no difference.
  let shape = 0;
  let answer = 0;
  for (const { gist, values } of facts) {
    shape += gist;
    answer += gist;
    for (const { key } of values) answer += key ^ gist;
  }
  const isMiss = tone === 'failed' || (tone === 'empty' && !writes);
  const wrote = writes && event.outcome === 'ok' && question.verb !== 'pause';
  return { event, question, text, structure, facts, tone, isMiss, isDeclared, wrote, answer, shape };
}
