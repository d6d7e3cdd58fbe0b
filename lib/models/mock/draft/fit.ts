// How well a tool meets a clause's verb, and its other words.
import { asText } from '../../../core/json';
import { sumOf } from '../../../core/sum';
import { strengthOf } from '../../../core/tool';
import type { Profile } from '../../../text/tool-profile';
import { verbOf } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import type { Binding } from './bind';
import { type Clause, proseOf, says } from './clauses';
import type { Token } from './tokens';
import { deedsOf, isEditor, isId, isText, onlyLooks } from './tools';
import type { Value } from './values';
import { isAmong, isFiller, TASK, termOf, verbsLike } from './words';

/** What the tool's own verb counts for, and each word of its name. A word of its description counts half. */
export const OWN = 2;
/** A verb as general as "get" or "set" says little more than one that only resembles the tool's. */
const GENERAL = 1.2;

export function isLook({ mood, verb }: Clause): boolean {
  if (!verb) return mood === 'question';
  return TASK.looking.has(verb.word) || /^(?:read|search|list)$/.test(verbOf(verb.word) ?? '');
}

export const isSearch = ({ source, tokens }: Clause): boolean => TASK.seeking.test(proseOf(source, tokens));

/** "Turn", and "turnoff" if an "off" follows. */
function verbTermsOf({ verb, tokens }: Clause): string[] {
  const particles = tokens.filter(({ word }) => TASK.particles.has(word));
  return verb ? [verb.term, ...particles.map(({ word }) => termOf(verb.word + word))] : [];
}

function lookFit(clause: Clause, tool: Profile, { values, spare }: Binding): number {
  const { verb, tokens, mood } = clause;
  const [first] = tokens;
  const opening = clause.source.slice(clause.sentence, tokens.at(-1)?.end).trimStart();
  if (TASK.notLooking.test(opening) && !deedsOf(tool).includes(verb?.term ?? '')) return 0;
  if (!verb && mood === 'order' && first) {
    // "Weather in Oslo" needs no verb, but an unknown first word may be one.
    const opensText = [...values].some(([field, [text = '']]) => isText(field) && asText(text).startsWith(first.value));
    const isUnknown =
      opensText || isFiller(first.word) || spare.some((value) => value.tokens[0] === first && value.kind !== 'known');
    return Number((!isUnknown && wordFit(clause, tool) > 1) || isSearch(clause));
  }
  if (!verb || TASK.invoking.has(verb.word) || (verb.word === 'open' && tool.target)) return 1;
  // `refund_check` refunds nothing.
  if (WORDS.tools.alsoNouns.has(verb.word) && !isLook(clause) && tool.verb && tool.verb !== 'test') return 0;
  const deeds = deedsOf(tool);
  const isOwn = deeds.includes(verb.term) || (tool.nameTerms.has(verb.term) && isLook(clause));
  if (isOwn) return TASK.looking.has(verb.word) ? GENERAL : OWN + 1;
  if (isLook(clause)) return 1;
  return Number(!TASK.setting.has(verb.word) && verbsLike(verb.term).some((each) => deeds.includes(each)));
}

/** Zero if the tool does something other than what the verb says. */
export function verbFit(clause: Clause, tool: Profile, binding: Binding, all: Value[]): number {
  const { verb, tokens } = clause;
  if (TASK.invoking.has(verb?.word ?? '') && says(clause, new Set([tool.name.toLowerCase()]))) return 9;
  if (onlyLooks(tool)) return lookFit(clause, tool, binding);
  // "I need a taxi" asks for one, but nothing that cannot be undone is taken for granted.
  if (!verb)
    return Number(
      TASK.requesting.test(proseOf(clause.source, tokens)) &&
        tool.strength < strengthOf('destructive') &&
        wordFit(clause, tool) > 1,
    );
  const [deeds, terms] = [deedsOf(tool), verbTermsOf(clause)];
  const isLike = (term: string) => verbsLike(term).some((each) => deeds.includes(each));
  if (terms.some((term) => deeds.includes(term))) return TASK.setting.has(verb.word) ? GENERAL : OWN;
  // "Mark it as done" and "issue a refund" leave the deed to another word.
  const isWeak = TASK.setting.has(verb.word) || TASK.performing.has(verb.word);
  if (terms.some(isLike) || (isWeak && tokens.some((token) => token !== verb && isLike(token.term)))) return 1;
  // "Close" and "assign" say what an argument is to be.
  const isValue = all.some((value) => value.tokens.includes(verb) && !binding.spare.includes(value));
  const namesField = [...binding.values.keys()].some((field) => !isId(field) && isAmong(verb.term, field.terms));
  const isFiling = isWeak && tool.verb === 'create' && binding.signed.size > 2;
  return Number(isValue || isFiling || (isEditor(tool) && (TASK.setting.has(verb.word) || namesField)));
}

export function wordFit({ tokens, verb }: Clause, { nameTerms, terms }: Profile): number {
  function weigh({ term, word }: Token, n: number): number {
    if (TASK.asking.has(word)) return Number(isAmong(term, nameTerms)) / 2;
    if ((TASK.looking.has(word) && n < 2) || (isFiller(word) && !nameTerms.has(term))) return 0;
    if (isAmong(term, nameTerms)) return nameTerms.has(term) ? OWN : OWN * 0.75;
    return isAmong(term, terms) ? OWN * (terms.has(term) ? 0.5 : 0.25) : 0;
  }
  const weights = tokens.map(
    (token, n) => [token.term, token.kind === 'word' && token !== verb ? weigh(token, n) : 0] as const,
  );
  return sumOf([...new Map(weights).values()], (weight) => weight);
}
