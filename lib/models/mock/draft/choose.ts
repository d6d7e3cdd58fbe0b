import { asText } from '../../../core/json';
import { sumOf } from '../../../core/sum';
import { fitOf, isRuledOut, type Profile } from '../../../text/tool-profile';
import { verbOf } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import type { Doubt } from '../vocabulary';
import { type Binding, bind, placeOf } from './bind';
import { argumentsOf, type Call, type Context, withCalls } from './call';
import { type Clause, proseOf, verbTermsOf } from './clauses';
import { complete } from './complete';
import { isPlain, type Token } from './tokens';
import { deedsOf, isEditor, isId, isText, leavesOf, onlyLooks, requiredOf } from './tools';
import { type Value, valuesIn } from './values';
import { FIELD, isAmong, isFiller, TASK, termOf, verbsLike } from './words';

/** A clause with its calls, or with none and the reason. */
export interface Part {
  clause: Clause;
  calls: Call[];
  doubt?: Doubt;
}

/** One tool held against one clause. */
interface Reading extends Part {
  tool: Profile;
  /** How well the tool's own words meet the clause's. */
  fit: number;
  score: number;
  spare: Value[];
}

const LONGEST_CLAUSE = 60;
const MOST_READ = 16;
/** What a word of a tool's name counts for. A word of its description counts half. */
const NAME = 2;

export const declined = (clause: Clause, doubt: Doubt): Part => ({ clause, calls: [], doubt });

export function isLook({ mood, verb }: Clause): boolean {
  if (!verb) return mood === 'question';
  return TASK.looking.has(verb.word) || /^(?:read|search|list)$/.test(verbOf(verb.word) ?? '');
}

/** 2 if the verb is the tool's own, 1 if it may stand for it, and 0 if the tool does something else. */
function verbFit(clause: Clause, tool: Profile, { values, spare }: Binding): number {
  const { verb, tokens } = clause;
  const [deeds, terms] = [deedsOf(tool), verbTermsOf(clause)];
  const isLike = (term: string) => verbsLike(term).some((each) => deeds.includes(each));
  if (TASK.invoking.has(verb?.word ?? '') && tokens.some(({ word }) => word === tool.name.toLowerCase())) return 9;
  if (onlyLooks(tool)) {
    // `refund_check` refunds nothing.
    if (
      verb &&
      WORDS.tools.alsoNouns.has(verb.word) &&
      !isLook(clause) &&
      tool.verb &&
      !TASK.invoking.has(verb.word) &&
      tool.verb !== 'test'
    )
      return 0;
    const isOwn = terms.some((term) => deeds.includes(term) || (tool.nameTerms.has(term) && isLook(clause)));
    // "Weather in Oslo" needs no verb, but an unknown first word may be one.
    if (!verb && clause.mood === 'order')
      return Number(
        TASK.seeking.test(proseOf(clause.source, tokens)) ||
          (!isFiller(tokens[0]?.word ?? '') &&
            !spare.some(({ tokens: own }) => own[0] === tokens[0]) &&
            ![...values].some(
              ([field, [text]]) => isText(field) && asText(text ?? '').startsWith(tokens[0]?.value ?? ''),
            )),
      );
    if (isOwn) return TASK.looking.has(verb?.word ?? '') ? 1.2 : 3;
    return Number(isLook(clause) || terms.some(isLike) || TASK.invoking.has(verb?.word ?? ''));
  }
  if (!verb) return 0;
  if (terms.some((term) => deeds.includes(term))) return TASK.setting.has(verb.word) ? 1.2 : 2;
  if (terms.some(isLike)) return 1;
  // "Mark it as done" and "issue a refund" leave the deed to another word.
  const isWeak = TASK.setting.has(verb.word) || TASK.performing.has(verb.word);
  if (isWeak && tokens.some((token) => token !== verb && isLike(token.term))) return 1;
  // "Close" and "assign" say what an argument is to be.
  const isValue =
    valuesIn(clause, tool).some(({ tokens: own }) => own.includes(verb)) &&
    !spare.some(({ tokens: own }) => own.includes(verb));
  const namesField = [...values.keys()].some((field) => !isId(field) && isAmong(verb.term, field.terms));
  return Number(isValue || (isEditor(tool) && (isWeak || namesField)));
}

function wordFit({ tokens, verb }: Clause, tool: Profile): number {
  const weigh = ({ term, word }: Token) => {
    if (TASK.asking.has(word)) return Number(isAmong(term, tool.nameTerms)) / 2;
    if (isAmong(term, tool.nameTerms)) return tool.nameTerms.has(term) ? NAME : NAME * 0.75;
    return isAmong(term, tool.terms) ? NAME * (tool.terms.has(term) ? 0.5 : 0.25) : 0;
  };
  const words = tokens.filter(
    (token) =>
      token.kind === 'word' &&
      token !== verb &&
      !TASK.looking.has(token.word) &&
      (!isFiller(token.word) || tool.nameTerms.has(token.term) || TASK.asking.has(token.word)),
  );
  return sumOf([...new Map(words.map((token) => [token.term, token])).values()], weigh);
}

/** Whether the call can do without a value. A look-up can do without plain words, and a change only without asides. */
function isHarmless(value: Value, clause: Clause, { tool, values }: Call, context: Context): boolean {
  const { kind, tokens, items } = value;
  const { preposition, next } = placeOf(value, clause, tool);
  const open = leavesOf(tool.input).filter((field) => !values.has(field));
  const [word = ''] = tokens.map((token) => token.word);
  if (kind === 'known' || kind === 'reason' || (kind === 'choice' && tokens[0] === clause.verb)) return true;
  if (kind === 'day' && TASK.now.has(word) && !open.some(({ role }) => role === 'date')) return true;
  if (kind === 'date' && asText([...values.values()]).includes(`${items[0]}T`)) return true;
  if (kind === 'vague' && TASK.first.has(word) && asText([...values.values()]).includes('{{first')) return true;
  // "From 12 to 14" says what the value was.
  if (isEditor(tool) && TASK.from.has(preposition) && next?.word === 'to') return true;
  const isRepeated = context.steps.some((call) =>
    [...(call?.values.values() ?? [])]
      .flat()
      .some((given) => asText(given).toLowerCase() === items.join().toLowerCase()),
  );
  if (isRepeated && kind !== 'choice') return true;
  if (onlyLooks(tool)) return kind === 'word' || kind === 'vague';
  if (kind === 'word' && leavesOf(tool.input).length === 0)
    return tool.verb === 'create' && tool.nouns.has(next?.term ?? '');
  const hasExactTarget = [...values].some(([field, given]) => isId(field) && !asText(given).includes('{{'));
  return (
    kind === 'word' &&
    hasExactTarget &&
    !open.some((field) => !isText(field)) &&
    (tool.nouns.has(next?.term ?? '') || preposition === 'for')
  );
}

function readWith(clause: Clause, tool: Profile, context: Context): Reading | undefined {
  const binding = bind(valuesIn(clause, tool), clause, tool, context.tools);
  const [verb, words] = [verbFit(clause, tool, binding), wordFit(clause, tool)];
  if (verb === 0) return undefined;
  const { calls, spare, missing } = complete(binding, clause, tool, context);
  const call = calls.at(-1) as Call;
  const answersAnything =
    tool.verb === 'search' &&
    (TASK.seeking.test(proseOf(clause.source, clause.tokens)) ||
      [...TASK.knowledge].some((word) => tool.nameTerms.has(termOf(word)) || tool.terms.has(termOf(word))));
  const hasId = clause.tokens.some(({ kind }) => /^(?:id|path|url|email|quote)$/.test(kind))
    ? binding.values.size > 0
    : binding.signed.size > 0 &&
      spare.every(({ kind }) => kind === 'known') &&
      ![...binding.values.keys()].some(({ role }) => role === 'query') &&
      !clause.tokens.every(isPlain);
  const pointsBack =
    clause.tokens.some(({ word }) => TASK.pronouns.has(word)) &&
    call.values.size > 0 &&
    spare.every(({ kind }) => kind === 'known');
  if (
    onlyLooks(tool) &&
    words === 0 &&
    verb < 2 &&
    !hasId &&
    !answersAnything &&
    !pointsBack &&
    !(verb > 1 && tool.finds) &&
    binding.signed.size < 2
  )
    return undefined;

  // A verb that only resembles the tool's needs the tool's thing, or something that was spoken of.
  if (!onlyLooks(tool) && verb < 2 && words === 0 && !hasId && !pointsBack && binding.signed.size < 2) return undefined;

  const unsaid = [...tool.nouns].filter(
    (noun) => !clause.tokens.some(({ term }) => isAmong(term, new Set([noun])) || verbsLike(term).includes(noun)),
  );
  const fit = verb + words;
  const isAtHand = [...tool.nouns].some((noun) =>
    context.sources
      .slice(0, 2)
      .some((source) =>
        'tool' in source ? source.tool.nouns.has(noun) : source.tokens.some(({ term }) => term === noun),
      ),
  );
  const exact = [...binding.signed].filter((field) => !isText(field));
  const score =
    fit +
    exact.length +
    Number(isAtHand) / 2 -
    0.3 * unsaid.length -
    0.4 * (calls.length - 1) -
    0.2 * spare.filter(({ kind }) => kind !== 'known').length;
  const isAll =
    !onlyLooks(tool) &&
    clause.tokens.some(({ word }) => TASK.all.has(word)) &&
    !asText([...call.values.values()]).includes('{{each') &&
    ![...call.values.keys()].some(isText);
  const changesNothing =
    isEditor(tool) &&
    leavesOf(tool.input).some((field) => !requiredOf(tool.input).includes(field)) &&
    [...call.values.keys()].every(
      (field) => isId(field) || FIELD.owner.test(field.name) || FIELD.repository.test(field.name),
    );
  const reading = { clause, tool, fit, score, spare, calls };
  if (missing.length > 0 || changesNothing || calls.some((each) => argumentsOf(each).length === 0))
    return { ...reading, calls: [], doubt: 'no-value' };
  return !isAll && spare.every((value) => isHarmless(value, clause, call, context))
    ? reading
    : { ...reading, calls: [], doubt: 'unused-words' };
}

/** The calls of the one tool that accounts for a clause best. */
export function choose(clause: Clause, context: Context): Part {
  if (clause.mood === 'condition' || clause.mood === 'correction') return declined(clause, 'condition');
  if (clause.tokens.length > LONGEST_CLAUSE) return declined(clause, 'unused-words');
  const terms = new Set(clause.tokens.map(({ term }) => term));
  const readings = context.tools
    .filter((tool) => !isRuledOut(tool, terms))
    .map((tool) => ({
      tool,
      nearness: fitOf(tool, terms) + wordFit(clause, tool) + 9 * Number(terms.has(tool.name.toLowerCase())),
    }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_READ)
    .flatMap(({ tool }) => readWith(clause, tool, context) ?? [])
    .sort((a, b) => b.score - a.score);
  const [best, second] = readings.filter(({ doubt }) => !doubt);
  // A tool that fits the words much better is the one that is meant, even if it cannot be filled in.
  const meant = readings.find(({ fit, doubt }) => doubt && (!best || fit >= best.fit + NAME));
  if (!best || meant) return declined(clause, meant?.doubt ?? 'no-tool');
  if (second && best.score - second.score < 0.1 && !(onlyLooks(best.tool) && best.fit >= NAME))
    return declined(clause, 'several-tools');

  // "The balance and the transactions" takes two look-ups.
  const unanswered = best.spare.filter(({ kind }) => kind === 'word').flatMap(({ tokens }) => tokens);
  const isWanted = ({ tool }: Reading) =>
    onlyLooks(tool) &&
    !best.calls.some((call) => call.tool === tool) &&
    unanswered.some(({ term }) => isAmong(term, tool.nouns));
  const other = onlyLooks(best.tool) ? readings.find(isWanted) : undefined;
  const more = other && readWith(clause, other.tool, withCalls(context, best.calls));
  if (more?.doubt && clause.tokens.some(({ word }) => TASK.listing.has(word))) return declined(clause, more.doubt);
  return { clause, calls: [...best.calls, ...(more?.calls ?? [])] };
}
