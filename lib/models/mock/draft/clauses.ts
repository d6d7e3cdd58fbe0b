import { effectOf, inflectedVerbOf, verbOf } from '../../../text/verbs';
import { isChinese } from '../../../text/words';
import type { Scene } from './scene';
import { isWord, type Token } from './tokens';
import { isFiller, TASK, termOf, verbsLike } from './words';

/** A part of the task that says one thing. */
export interface Clause {
  text: string;
  tokens: Token[];
  /** `look` asks to be told something, `order` to have something done. `unsure` has a condition or an exception. */
  mood: 'look' | 'order' | 'statement' | 'prohibition' | 'unsure';
  verb?: Token;
  /** It corrects or narrows the clause before it. */
  takesBack?: boolean;
}

const isPause = (token: Token | undefined) => /^[,，:：—–]$/.test(token?.word ?? '');
const wordAt = (tokens: Token[], n: number) => tokens[n]?.word ?? '';

export const textOf = ({ text }: Scene, tokens: Token[]): string =>
  text.slice(tokens[0]?.at ?? 0, tokens.at(-1)?.end ?? 0);

/** The text in lower case with its quotations blanked, for patterns to read. */
export function proseOf(tokens: Token[]): string {
  return tokens.map(({ word, at }, n) => (at > (tokens[n - 1]?.end ?? at) ? ' ' : '') + (word || '_')).join('');
}

/** The verb's object is "it" or the like. */
export function refersBack({ tokens, verb }: Clause): boolean {
  return tokens.some((token, n) => token === verb && TASK.objects.has(wordAt(tokens, n + 1)));
}

function withoutCourtesy(tokens: Token[]): Token[] {
  const [first] = tokens;
  if (first?.kind === 'mark' && !TASK.money.has(first.word)) return withoutCourtesy(tokens.slice(1));
  const length = TASK.courtesy.exec(proseOf(tokens.slice(0, 8)))?.[0].length;
  return first && length ? withoutCourtesy(tokens.filter(({ at }) => at >= first.at + length)) : tokens;
}

function isVerb({ verbs, things }: Scene, token: Token | undefined): boolean {
  if (token?.kind !== 'word') return false;
  if (verbOf(token.word) || verbs.has(token.term) || TASK.setting.has(token.word)) return true;
  return verbsLike(token.term).length > 1 && !things.has(token.term);
}

function verbIn(scene: Scene, tokens: Token[]): Token | undefined {
  if (tokens.some(({ word }) => isChinese(word))) {
    const verbs = tokens.filter((token, n) => isVerb(scene, token) && !TASK.possessive.has(wordAt(tokens, n - 1)));
    return verbs.find(({ word }) => word.length > 1 || verbOf(word) || TASK.setting.has(word)) ?? verbs[0];
  }
  const prose = proseOf(tokens);
  const buried = TASK.buriedVerb.exec(prose)?.slice(1).find(Boolean);
  if (buried && !isVerb(scene, tokens[0])) return tokens.find(({ word }) => word === buried);
  // "In config.yaml, replace…" says where first.
  const start = TASK.prepositions.has(wordAt(tokens, 0))
    ? tokens.findIndex((token, n) => isPause(tokens[n - 1]) && isVerb(scene, token))
    : 0;
  const first = tokens[start];
  return first && isWord(first) && (isVerb(scene, first) || !(TASK.statement.test(prose) || isFiller(first.word)))
    ? first
    : undefined;
}

function readClause(scene: Scene, written: Token[]): Clause {
  const tokens = withoutCourtesy(isPause(written.at(-1)) ? written.slice(0, -1) : written);
  const prose = proseOf(tokens);
  const clause = { text: textOf(scene, tokens), tokens };
  if (TASK.forbids.test(prose)) return { ...clause, mood: 'prohibition' };
  const verb = verbIn(scene, tokens);
  const isWish = !!verb && TASK.buriedVerb.test(prose) && TASK.wish.test(proseOf(tokens.slice(1, 4)));
  if ((TASK.question.test(prose) && !isWish) || TASK.reporting.test(prose)) return { ...clause, mood: 'look' };
  // "Check out" and "tell Sam" are no look-ups.
  const isPhrasal = tokens
    .slice(1, 5)
    .some(({ word }) => TASK.particles.has(word) && word !== 'up' && scene.verbs.has(termOf(`${verb?.word}${word}`)));
  const kind = verb && !isPhrasal && !TASK.telling.has(verb.word) ? inflectedVerbOf(verb.word) : undefined;
  if (verb) return { ...clause, verb, mood: kind && effectOf(kind) === 'read-only' ? 'look' : 'order' };
  if (/[?？]/.test(scene.text.charAt(tokens.at(-1)?.end ?? 0))) return { ...clause, mood: 'look' };
  return { ...clause, mood: TASK.statement.test(prose) && !TASK.wish.test(prose) ? 'statement' : 'order' };
}

function split(tokens: Token[], isBreak: (n: number, part: Token[]) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  for (const [n, token] of tokens.entries()) {
    if (isBreak(n, parts.at(-1) ?? [])) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => withoutCourtesy(part).some(({ kind }) => kind !== 'mark' && kind !== 'number'));
}

function startsClause(scene: Scene, rest: Token[]): boolean {
  const tokens = withoutCourtesy(rest.slice(0, 20));
  const [first] = tokens;
  if (first?.kind !== 'word') return false;
  const own = tokens.slice(0, [...tokens.map(isPause), true].indexOf(true));
  if ([TASK.forbids, TASK.question, TASK.reporting].some((pattern) => pattern.test(proseOf(own)))) return true;
  if (TASK.condition.test(first.word)) return true;
  if (isChinese(first.word)) return own.some((token) => isVerb(scene, token));
  const takesObject = TASK.articles.has(wordAt(tokens, 1)) || TASK.pronouns.has(wordAt(tokens, 1));
  // "…and credit C-1 $15", where `issue_credit` has no argument of that name.
  const isNounAsVerb =
    scene.tools.some(({ nouns, reads }) => !reads && nouns.has(first.term)) &&
    !scene.tools.some(({ input }) => input.parts.some(({ terms }) => terms.has(first.term)));
  return (
    isVerb(scene, first) ||
    (isNounAsVerb && tokens[1]?.kind === 'id' && !scene.text.slice(0, first.at).toLowerCase().includes(first.word)) ||
    (takesObject && !isFiller(first.word))
  );
}

function clausesOfSentence(scene: Scene, sentence: Token[]): Clause[] {
  const parts = split(sentence, (n, part) => {
    if (!isPause(sentence[n]) && !TASK.joiners.has(wordAt(sentence, n))) return false;
    const soFar = withoutCourtesy(part);
    const isOnlyPlace = TASK.prepositions.has(wordAt(soFar, 0)) && !verbIn(scene, soFar);
    return (
      soFar.length > 0 &&
      !isOnlyPlace &&
      (TASK.sequence.has(wordAt(sentence, n)) || startsClause(scene, sentence.slice(n + 1)))
    );
  });
  const clauses = parts.map((part) => readClause(scene, part));
  const isConditional = (tokens: Token[]) => TASK.condition.test(proseOf(withoutCourtesy(tokens)));
  const isOneQuestion = clauses.length === 1 && clauses[0]?.mood === 'look' && !clauses[0].verb;
  if (isOneQuestion || !isConditional(sentence)) return clauses;
  // How far a condition reaches is not known, so only the look-ups before it stand.
  const looks = Math.max(
    0,
    clauses.findIndex(({ mood, tokens }) => mood !== 'look' || isConditional(tokens)),
  );
  const tokens = sentence.filter(({ at }) => at >= (clauses[looks]?.tokens[0]?.at ?? 0));
  const takesBack = !clauses.some(({ verb }) => verb) || clauses.some(({ mood }) => mood === 'prohibition');
  return [...clauses.slice(0, looks), { text: textOf(scene, tokens), tokens, mood: 'unsure', takesBack }];
}

export function clausesOf(scene: Scene, tokens: Token[]): Clause[] {
  const endsSentence = (n: number) =>
    /^[.!?;\n。！？；]$/.test(wordAt(tokens, n)) && !TASK.titles.has(wordAt(tokens, n - 1));
  return split(tokens, endsSentence).flatMap((sentence, n): Clause[] => {
    if (TASK.manner.test(proseOf(sentence))) return [];
    if (n === 0 || !TASK.correction.test(proseOf(sentence))) return clausesOfSentence(scene, sentence);
    return [{ text: textOf(scene, sentence), tokens: sentence, mood: 'unsure', takesBack: true }];
  });
}
