import { verbOf } from '../../../text/verbs';
import { isChinese } from '../../../text/words';
import { isPlain, type Token } from './tokens';
import { isAmong, TASK, termOf, verbsLike } from './words';

/** A `statement` asks for nothing and may give values. A `condition` is never acted on, and a `correction` takes back. */
export type Mood = 'order' | 'question' | 'statement' | 'prohibition' | 'condition' | 'correction';

export interface Clause {
  /** The whole task, which the tokens point into. */
  source: string;
  tokens: Token[];
  mood: Mood;
  verb?: Token;
  /** Where its sentence starts. */
  sentence: number;
}

export const textOf = (source: string, tokens: Token[]): string => source.slice(tokens[0]?.at, tokens.at(-1)?.end ?? 0);

/** The text with all that is quoted blanked out, so that a quoted "if" is no condition. */
export function proseOf(source: string, tokens: Token[]): string {
  const shown = ({ word, at, end }: Token) => (word ? source.slice(at, end) : '_'.repeat(end - at));
  return tokens.map((token, n) => ' '.repeat(token.at - (tokens[n - 1]?.end ?? token.at)) + shown(token)).join('');
}

export const says = ({ tokens }: Clause, words: Set<string>): boolean => tokens.some(({ word }) => words.has(word));

const LOOK_AHEAD = 14;
const endsSentence = ({ word }: Token) => /^[.!?;\n。！？；]$/.test(word);
const isJoint = ({ word }: Token) => TASK.joiners.has(word);

/** Cuts a task into clauses. `deeds` are the terms for what the tools do, and `things` for what they are about. */
export function clausesOf(source: string, all: Token[], deeds: Set<string>, things: Set<string>): Clause[] {
  const isToolVerb = ({ term }: Token) => verbsLike(term).some((each) => deeds.has(each));
  const isVerb = (token: Token) =>
    token.kind === 'word' &&
    (isToolVerb(token) ||
      !!verbOf(token.word) ||
      verbsLike(token.term).length > 1 ||
      [...TASK.particles].some((particle) => deeds.has(termOf(token.word + particle))) ||
      [TASK.looking, TASK.setting, TASK.performing].some((words) => words.has(token.word)));

  function withoutCourtesy(tokens: Token[]): Token[] {
    const [first] = tokens;
    if (!first) return [];
    const [opening = ''] = TASK.courtesy.exec(proseOf(source, tokens.slice(0, LOOK_AHEAD))) ?? [];
    const isBullet = first.kind === 'number' && /^[.)]$/.test(tokens[1]?.word ?? '');
    const isNoise = isBullet || (first.kind === 'mark' && !TASK.money.has(first.word));
    const rest = tokens.filter(({ at }) => at >= first.at + (isNoise ? 1 : opening.length));
    return rest.length < tokens.length ? withoutCourtesy(rest) : tokens;
  }

  function read(tokens: Token[]): Pick<Clause, 'mood' | 'verb'> {
    const prose = proseOf(source, tokens);
    const [first, second] = tokens;
    const leading = isChinese(prose)
      ? (tokens.find(isToolVerb) ?? tokens.find(isVerb))
      : first &&
          !isVerb(first) &&
          second &&
          deeds.has(second.term) &&
          !things.has(second.term) &&
          !TASK.statement.test(prose)
        ? second
        : first;
    const isSubject = TASK.subject.test(prose) || /[^s]s$|..[^e]ed$|...ing$/.test(leading?.word ?? '');
    const verb = leading && isVerb(leading) && !isSubject ? leading : undefined;
    if (TASK.correction.test(prose)) return { mood: 'correction' };
    if (TASK.forbids.test(prose) && !(verb && deeds.has(verb.term))) return { mood: 'prohibition' };
    if (TASK.question.test(prose)) return { mood: 'question' };
    if (TASK.condition.test(prose)) return { mood: 'condition' };
    if (verb) return { mood: 'order', verb };
    // "Order A-1 should be cancelled" is an order, and so is "I want a refund".
    const wish = prose.search(TASK.wish);
    if (wish < 0) {
      // "Water the plants" opens with a verb that no list has, and "too loud" with none.
      const hasObject = !second || !isPlain(second) || TASK.objects.test(second.value) || things.has(second.term);
      const mayAsk = hasObject || isChinese(prose) || tokens.some(({ term }) => isAmong(term, things));
      return { mood: mayAsk && !TASK.statement.test(prose) ? 'order' : 'statement' };
    }
    const wished = tokens.filter(({ at }) => at > (first?.at ?? 0) + wish).slice(1);
    const deed = wished.slice(0, 3).find(isVerb) ?? wished.findLast(isToolVerb);
    const isAboutTools = deed || tokens.some(({ term }) => isAmong(term, things)) || !clauses.at(-1);
    return isAboutTools ? { mood: 'order', verb: deed } : { mood: 'statement' };
  }

  const ahead = (n: number) => withoutCourtesy(all.slice(n, n + LOOK_AHEAD));

  function startsClause(n: number): boolean {
    const next = ahead(n + 1);
    const prose = proseOf(source, next);
    if (TASK.sequence.has(all[n]?.word ?? '') || !next[0] || next[0].at > (all[n + 2]?.at ?? next[0].at)) return true;
    if (isChinese(prose)) return next.some(isVerb) || TASK.question.test(prose);
    const openers = [TASK.question, TASK.forbids, TASK.correction, TASK.subject];
    return (
      (!!next[0] && isVerb(next[0])) ||
      TASK.it.has(next[1]?.word ?? '') ||
      [...openers, TASK.condition].some((opener) => prose.search(opener) === 0)
    );
  }

  /** A text without quotation marks runs to the end of its sentence, or to the next order for a tool. */
  function endOfText(from: number): number {
    const ends = (token: Token, n: number) => {
      if (n <= from || !(isJoint(token) || endsSentence(token))) return false;
      const next = ahead(n + 1);
      if (endsSentence(token)) return read(next).mood !== 'statement';
      const isOrder = !!next[0] && isToolVerb(next[0]) && read(next).mood === 'order';
      return (isOrder && (token.kind === 'word' || next[0] !== all[n + 1])) || TASK.sequence.has(token.word);
    };
    const end = all.findIndex(ends);
    return end < 0 ? all.length : end;
  }

  const clauses: Clause[] = [];
  let [open, fronted, sentence] = [[] as Token[], [] as Token[], 0];
  function close(mark?: Token): void {
    const tokens = withoutCourtesy(open);
    open = [];
    if (tokens.length === 0 || TASK.manner.test(proseOf(source, tokens))) return;
    const clause = { source, tokens: [...fronted, ...tokens], sentence, ...read(tokens) };
    // "In config.yaml, replace…" is one clause.
    const isFronted =
      mark &&
      isJoint(mark) &&
      !clause.verb &&
      TASK.prepositions.has(tokens[0]?.word ?? '') &&
      clause.mood !== 'condition' &&
      !clauses.some((each) => each.sentence === sentence);
    fronted = isFronted ? [...clause.tokens, mark] : [];
    if (isFronted) return;
    const isAsked = /[?？]/.test(mark?.word ?? '') && clause.mood === 'statement';
    clauses.push(isAsked ? { ...clause, mood: 'question' } : clause);
  }

  for (let n = 0, token = all[0]; token; token = all[++n]) {
    const isTitle = token.word === '.' && TASK.titles.has(open.at(-1)?.word ?? '');
    if (isTitle) continue;
    if (
      endsSentence(token) ||
      (isJoint(token) && !TASK.saying.test(proseOf(source, [...open, token])) && startsClause(n))
    ) {
      close(token);
      if (endsSentence(token)) sentence = token.end;
      continue;
    }
    open.push(token);
    const said = proseOf(source, withoutCourtesy(open.slice(-2 * LOOK_AHEAD)));
    const next = all[n + 1];
    const kind = TASK.because.test(said) ? 'reason' : 'message';
    const opensSentence = TASK.addressed.test(said) && TASK.sentence.test(proseOf(source, all.slice(n + 1, n + 6)));
    const isAnnounced = kind === 'reason' || TASK.saying.test(said) || opensSentence;
    if (
      !isAnnounced ||
      !next ||
      all.slice(n + 1, n + (token.kind === 'mark' ? 4 : 2)).some(({ kind }) => kind === 'quote') ||
      /^(?:[:：,.]|that|of)$/.test(next.word)
    )
      continue;
    const text = all.slice(n + 1, endOfText(n + 1));
    const end = text.findLast((each) => !isPlain(each) || !isJoint(each))?.end ?? next.end;
    open.push({ kind, value: source.slice(next.at, end), word: '', term: '', at: next.at, end });
    n += text.length;
  }
  close();
  return clauses;
}
