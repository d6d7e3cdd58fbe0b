import { asText } from '../../../core/json';
import { choicesOf, isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import { isChinese } from '../../../text/words';
import type { Past } from './call';
import type { Match } from './choose';
import { type Clause, proseOf } from './clauses';
import { leavesOf, onlyLooks, requiredOf } from './scene';
import { isValue, type Token } from './tokens';
import { isIn } from './values';
import { TASK, termOf } from './words';

const KNOWLEDGE = new Set([...TASK.knowledge].map(termOf));

/** An earlier call has this value already. */
export function wasUsed({ value }: Token, { calls }: Past): boolean {
  return calls.some(
    (call) =>
      call &&
      asText([...call.values.values()])
        .toLowerCase()
        .includes(value.toLowerCase()),
  );
}

const hasRoom = ({ tool, values }: Match) =>
  leavesOf(tool.input).some((field) => !values.has(field) && field.type !== 'boolean');

/** A look-up needs a reason to think that it is about the right thing. */
function isBlindLook({ tokens }: Clause, match: Match, spare: Token[]): boolean {
  const { tool, used, values, fit } = match;
  const isExact = ({ kind }: Token) => /^(?:id|path|email|url)$/.test(kind);
  const mayNarrow = ({ kind }: Token) => kind === 'text' || (hasRoom(match) && /^(?:number|date|name)$/.test(kind));
  const isUnfiltered = used.size === 0 && fit < 2 && spare.length > 0;
  if (isUnfiltered || spare.some((token) => isExact(token) || mayNarrow(token))) return true;
  const isArithmetic = tokens.filter(({ kind }) => kind === 'number').length > 1;
  const searchesAnything = tool.verb === 'search' && (tool.nouns.size === 0 || overlap(tool.nouns, KNOWLEDGE) > 0);
  const isOnlyValues =
    spare.length === 0 && used.size > 0 && (match.verb > 1 || [...used].some(({ kind }) => kind === 'number'));
  const takesId =
    [...used].some(isExact) &&
    !!(tool.verb || tool.described) &&
    (spare.length === 0 || [...values.keys()].some(isTarget));
  return fit < 1 && !takesId && !isOnlyValues && !(searchesAnything && !isArithmetic);
}

/** A word may describe the thing ("the duplicate order"), but not be another thing ("the comment on the order"). */
function isHarmless(token: Token, { tokens }: Clause, match: Match, known: Set<string>): boolean {
  const at = tokens.indexOf(token);
  const next = tokens.slice(at + 1).find((each) => !match.spare.includes(each) && each.kind !== 'mark');
  const lead = tokens.slice(0, at).findLast(({ word }) => TASK.prepositions.has(word))?.word;
  const isAside = !!lead && !TASK.to.has(lead) && !TASK.from.has(lead) && !hasRoom(match) && !isChinese(token.word);
  const isOwner = TASK.possessive.has(next?.word ?? '');
  // "From Tom to Ana" gives the old value too.
  if (TASK.from.has(lead ?? '') && TASK.to.has(next?.word ?? '') && !hasRoom(match)) return true;
  // Where an id says which thing is meant, a name or a day beside it only repeats that.
  if (isValue(token))
    return [...match.values.keys()].some(isTarget) && /^(?:name|day)$/.test(token.kind) && (isAside || isOwner);
  const describes = !!next && (isIn(known, next) || (match.used.has(next) && match.fit > 0));
  // "A private playlist" may be meant to set an option.
  const mayBeOption =
    match.tool.verb === 'create' &&
    leavesOf(match.tool.input).some(
      (field) => !match.values.has(field) && (field.type === 'boolean' || choicesOf(field)),
    );
  const isReceiver = /^an?$/.test(next?.word ?? '') && !lead && [...match.values.keys()].some(isTarget);
  return (describes && !mayBeOption) || isReceiver || isIn(known, token) || (isAside && match.fit > 0);
}

/** Whether the words that a call leaves over could change what is meant. */
export function leavesTooMuch(clause: Clause, match: Match, past: Past): boolean {
  const { tokens } = clause;
  const { tool, used } = match;
  const spare = match.spare.filter((token) => !wasUsed(token, past));
  const isListed = (token: Token) => {
    const before = tokens.slice(0, tokens.indexOf(token)).findLast(({ word }) => !TASK.articles.has(word))?.word ?? '';
    const after = tokens[tokens.indexOf(token) + 1]?.word ?? '';
    return [before, after].some((word) => word !== ',' && TASK.listing.has(word));
  };
  if (spare.some(isListed)) return true;
  if (onlyLooks(tool) || clause.mood === 'look') return isBlindLook(clause, match, spare);
  if (TASK.vague.test(proseOf(tokens.filter((token) => !used.has(token))))) return true;
  const earlier = past.calls.flatMap((call) => [...(call?.tool.nouns ?? [])]);
  const known = new Set([...tool.nameTerms, ...tool.terms, ...earlier]);
  return !spare.every((token) => isHarmless(token, clause, match, known));
}

/** "Update issue 42" says which thing, and not what to do with it. */
export function changesNothing({ tokens }: Clause, { tool, values, used }: Match): boolean {
  const required = requiredOf(tool.input);
  const hasNewValue = tokens.some(
    (token, n) => TASK.to.has(token.word) && tokens.slice(n).some((each) => used.has(each)),
  );
  const isEditor = TASK.editorName.test(tool.name) && leavesOf(tool.input).length > required.length + 1;
  return isEditor && !hasNewValue && [...values.keys()].every((field) => required.includes(field));
}
