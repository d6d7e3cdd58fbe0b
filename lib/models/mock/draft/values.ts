import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { isChinese } from '../../../text/words';
import { type Clause, textOf } from './clauses';
import { labelsOf, type Scene } from './scene';
import { isValue, isWord, type Kind, type Token } from './tokens';
import { CODES, isFiller, OPERATORS, TASK, termOf, thingsLike, verbsLike } from './words';

/** Some tokens in a row that may be the value of an argument. */
export interface Value {
  /** `phrase` is any words after "to" or "about", `choice` is one that a field lists, and `sum` is arithmetic. */
  kind: Kind | 'phrase' | 'choice' | 'sum';
  value: Json;
  /** Its place among the clause's tokens. */
  from: number;
  to: number;
  tokens: Token[];
  /** The tokens before it, nearest first, and the one after it. */
  before: Token[];
  after?: Token;
}

type Run = [from: number, to: number];

const MOST_CHOICES = 300;
export const LONGEST_CLAUSE = 80;

export const isIn = (terms: ReadonlySet<string>, token: Pick<Token, 'term'> | undefined): boolean =>
  !!token?.term && thingsLike(token.term).some((term) => terms.has(term));

function valueAt({ tokens }: Clause, [from, to]: Run, kind: Value['kind'], value: Json): Value {
  const before = tokens.slice(Math.max(0, from - 5), from).reverse();
  return { kind, value, from, to, tokens: tokens.slice(from, to), before, after: tokens[to] };
}

/** The stretches in which every token passes the test. */
function runsOf(tokens: Token[], belongs: (token: Token, n: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (const [n, token] of tokens.slice(0, LONGEST_CLAUSE).entries()) {
    const last = runs.at(-1);
    if (!belongs(token, n)) continue;
    if (last?.[1] === n) last[1] = n + 1;
    else runs.push([n, n + 1]);
  }
  return runs;
}

function namesIn({ tokens, verb }: Clause, labels: Set<string>): Run[] {
  const isName = (n: number) => tokens[n]?.kind === 'name' && tokens[n] !== verb;
  const word = (n: number) => tokens[n]?.word ?? '';
  const names = runsOf(tokens, ({ term }, n) => {
    // "Project Apollo" opens with its label.
    if (isName(n)) return !(labels.has(term) && !isName(n - 1) && tokens.slice(n + 1, n + 2).some(isValue));
    // "Dr. Lee", "Lord of the Rings" and "at Luigi's" are one name each.
    const endsInS = (at: number) =>
      /^['’]s$/.test(word(at) + word(at + 1)) &&
      isName(at - 1) &&
      (!tokens[at + 2] || tokens[at + 2]?.kind === 'mark' || TASK.prepositions.has(word(at + 2)));
    const ofThe = (at: number) =>
      TASK.insideName.test(`${word(at)} ${word(at + 1)}`) && isName(at - 1) && isName(at + 2);
    return (
      (/^[.'’&]$/.test(word(n)) && isName(n - 1) && isName(n + 1)) || [n, n - 1].some((at) => endsInS(at) || ofThe(at))
    );
  });
  const withNumbers = runsOf(
    tokens,
    ({ kind, quoted }, n) => isName(n) || (!quoted && /^(?:id|number)$/.test(kind)),
  ).filter(
    ([from, to]) =>
      to - from > 1 && tokens.slice(from, to).some(({ kind, term }) => kind === 'name' && !labels.has(term)),
  );
  return [...names, ...withNumbers];
}

function phrasesIn({ tokens }: Clause): Run[] {
  return tokens.slice(0, LONGEST_CLAUSE).flatMap(({ word }, n): Run[] => {
    if (word !== ':' && ![TASK.to, TASK.about, TASK.naming].some((leads) => leads.has(word))) return [];
    const from = TASK.articles.has(tokens[n + 1]?.word ?? '') ? n + 2 : n + 1;
    const isEnd = ({ word: next }: Token) =>
      (TASK.prepositions.has(next) && !isChinese(next)) ||
      /^[,，]$/.test(next) ||
      (TASK.possessive.has(next) && isChinese(next)) ||
      TASK.courtesy.test(next);
    const ends = [...tokens.flatMap((token, at) => (isEnd(token) ? at : [])), tokens.length];
    return ends
      .filter(
        (to) =>
          to - from > 1 &&
          !tokens.slice(from, to).some(({ quoted, word }) => quoted || (isChinese(word) && TASK.possessive.has(word))),
      )
      .slice(0, 4)
      .map((to) => [from, to]);
  });
}

function sumsIn(clause: Clause): Value[] {
  const { tokens } = clause;
  const isBy = (n: number) => TASK.by.has(tokens[n]?.word ?? '') && OPERATORS.has(tokens[n - 1]?.word ?? '');
  return runsOf(
    tokens,
    ({ kind, word }, n) => kind === 'number' || OPERATORS.has(word) || /^[\d.+*/^()-]+$/.test(word) || isBy(n),
  )
    .map((run) => {
      const parts = tokens.slice(...run).filter(({ word }) => !TASK.by.has(word));
      return valueAt(clause, run, 'sum', parts.map(({ word, value }) => OPERATORS.get(word) ?? value).join(' '));
    })
    .filter(({ value }) => /\d[ )]*[+*/^-][ (]*\d/.test(asText(value)));
}

/** Everything in a clause that could be an argument of this tool. They may overlap. */
export function valuesIn(scene: Scene, clause: Clause, tool: Profile): Value[] {
  const { tokens, verb } = clause;
  const labels = labelsOf(tool);
  const written = (kind: Value['kind']) => (run: Run) =>
    valueAt(clause, run, kind, textOf(scene, tokens.slice(...run)));
  const isPlain = (token: Token) =>
    token.kind === 'word' &&
    token !== verb &&
    !isFiller(token.word) &&
    !labels.has(token.term) &&
    !(isChinese(token.word) && (isIn(labels, token) || tool.terms.has(token.term))) &&
    !TASK.vague.test(token.word) &&
    ![TASK.linkers, TASK.looking, TASK.first].some((words) => words.has(token.word));
  const exact = tokens
    .slice(0, LONGEST_CLAUSE)
    .flatMap((token, n) =>
      isValue(token) && token.kind !== 'name' ? valueAt(clause, [n, n + 1], token.kind, token.value) : [],
    );
  return [
    ...exact,
    ...namesIn(clause, labels).map(written('name')),
    ...runsOf(tokens, isPlain).map(written('word')),
    ...phrasesIn(clause).map(written('phrase')),
    ...sumsIn(clause),
  ];
}

const partsOf = (text: string) =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_-]+/);

/** The places where a clause names one of a field's listed values. Failing any, where it has a word like one. */
export function choicesIn(clause: Clause, field: Field): Value[] {
  const { tokens, verb } = clause;
  const find = (says: (token: Token, word: string) => boolean) =>
    (choicesOf(field) ?? []).slice(0, MOST_CHOICES).flatMap((choice) => {
      const words = partsOf(asText(choice));
      return tokens.slice(0, LONGEST_CLAUSE).flatMap((token, n) => {
        const isWhole = [token.value, CODES.get(token.word) ?? ''].some(
          (said) => partsOf(said).join() === words.join(),
        );
        if (isWhole && !(token.kind === 'word' && token.word.length === 1))
          return valueAt(clause, [n, n + 1], 'choice', choice);
        const isSpelledOut = words.every((word, at) =>
          tokens.slice(n + at, n + at + 1).some((said) => says(said, word)),
        );
        return isSpelledOut && words.join('').length > 1
          ? valueAt(clause, [n, n + words.length], 'choice', choice)
          : [];
      });
    });
  const exact = find((token, word) => (isWord(token) ? token.term === termOf(word) : token.word === word));
  const likeTerms = (token: Token) => {
    if (isChinese(token.word)) return [...thingsLike(token.term), ...verbsLike(token.term)];
    return (token === verb || token === tokens.at(-1)) && !TASK.setting.has(token.word) ? verbsLike(token.term) : [];
  };
  return exact.length > 0 ? exact : find((token, word) => likeTerms(token).includes(termOf(word)));
}
