import { sumOf } from '../../../core/sum';
import { fitOf, isRuledOut, type Profile } from '../../../text/tool-profile';
import type { Doubt } from '../vocabulary';
import { type Binding, bind } from './bind';
import { type Call, type Context, withCalls } from './call';
import { type Clause, proseOf, says } from './clauses';
import { complete } from './complete';
import { doubtAbout } from './doubts';
import { isSearch, OWN, verbFit, wordFit } from './fit';
import { deedsOf, isBareLook, isEditor, isGetter, isId, isText, onlyLooks } from './tools';
import { isWords, type Value, valuesIn } from './values';
import { isAmong, TASK, termOf, verbsLike } from './words';

/** A clause with its calls, or with none and the reason. */
export interface Part {
  clause: Clause;
  calls: Call[];
  doubt?: Doubt;
}

/** One tool held against one clause. */
interface Reading extends Part {
  tool: Profile;
  /** How well the tool's own words meet the clause's. The score counts its values too. */
  fit: number;
  score: number;
  spare: Value[];
}

const LONGEST_CLAUSE = 60;
const MOST_READ = 16;

export const declined = (clause: Clause, doubt: Doubt): Part => ({ clause, calls: [], doubt });

/** A clause that does not name a tool's thing may still be for it, by what it gives or points back to. */
function isImplied(
  clause: Clause,
  { tool, values }: Call,
  binding: Binding,
  all: Value[],
  spare: Value[],
  context: Context,
): boolean {
  const isWhole = spare.every(({ kind }) => kind === 'known');
  const knowsAll = [...TASK.knowledge].some((word) => tool.nameTerms.has(termOf(word)) || tool.terms.has(termOf(word)));
  if (tool.verb === 'search' && (knowsAll || isSearch(clause))) return true;
  if (knowsAll && onlyLooks(tool) && all.every(({ kind }) => kind !== 'word')) return true;
  // A stage with one tool, whose thing the larger task names.
  const isNamedBefore = context.sources.some((source) => 'tokens' in source && wordFit(source, tool) >= OWN);
  if (context.tools.length === 1 && isBareLook(tool) && isNamedBefore) return true;
  const exact = all.filter(
    (value) => !binding.spare.includes(value) && value.kind !== 'vague' && (!isWords(value) || value.kind === 'quote'),
  );
  const needed = [...values.keys()].filter(
    (field) => field.required && (field.role !== 'query' || exact.some(({ kind }) => kind === 'quote')),
  );
  const pointsBack = says(clause, TASK.pronouns) && values.size > binding.values.size;
  const hasSubject = needed.length > 0 && (exact.length > 0 || pointsBack);
  // A change that the clause does not name takes no loose words.
  const { word = '', term } = clause.verb ?? {};
  const isVague = TASK.setting.has(word) && (TASK.performing.has(word) || deedsOf(tool)[0] !== term);
  const takesWords = all.some((value) => value.kind === 'word' && !spare.includes(value));
  if (!onlyLooks(tool) && takesWords && isVague && !isEditor(tool)) return false;
  if ([...binding.signed.keys()].filter((field) => !isText(field)).length > 1) return true;
  if (TASK.howTo.test(proseOf(clause.source, clause.tokens))) return false;
  // "Add that" and "submit it" could be for any tool, so what was said beside them has to fit.
  if (!onlyLooks(tool))
    return (
      hasSubject &&
      (!TASK.performing.has(deedsOf(tool)[0] ?? '') ||
        exact.length > 0 ||
        context.beside.some((each) => wordFit(each, tool) > 0))
    );
  // "Get the lab results for P-3" asks for something other than the patient.
  const fetchesOther = TASK.fetching.has(clause.verb?.word ?? '') && tool.nouns.size > 0;
  const isOnlyOne = !context.tools.some(
    (other) => other !== tool && onlyLooks(other) && other.target?.name === tool.target?.name,
  );
  return hasSubject && (isWhole || (!fetchesOther && (isGetter(tool) || isOnlyOne)));
}

function readWith(clause: Clause, tool: Profile, context: Context): Reading | undefined {
  const all = valuesIn(clause, tool);
  const binding = bind(all, clause, tool, context.tools);
  const [verb, words] = [verbFit(clause, tool, binding, all), wordFit(clause, tool)];
  if (verb === 0) return undefined;
  const { calls, spare } = complete(binding, clause, tool, context);
  // The name of an argument alone does not say which look-up is meant.
  const labels = onlyLooks(tool) && !isGetter(tool) ? (tool.target?.terms ?? new Set()) : new Set();
  const isNamed =
    verb >= OWN || wordFit({ ...clause, tokens: clause.tokens.filter(({ term }) => !labels.has(term)) }, tool) > 0;
  if (!isNamed && !isImplied(clause, calls.at(-1) as Call, binding, all, spare, context)) return undefined;

  const termsIn = ({ tokens }: Clause) => new Set(tokens.flatMap(({ term }) => verbsLike(term)));
  const recent = context.sources.slice(0, 2).map((source) => ('tool' in source ? source.tool.nouns : termsIn(source)));
  const isAtHand = [...tool.nouns].some((noun) => recent.some((terms) => isAmong(noun, terms)));
  const unsaid = [...tool.nouns].filter((noun) => !isAmong(noun, termsIn(clause)));
  const exact = [...binding.signed.keys()].filter((field) => !isText(field));
  const flaws = unsaid.length + (calls.length - 1) + spare.filter(({ kind }) => kind !== 'known').length;
  // A tool that says nothing of what it is about is the last resort.
  const isBlank = words === 0 && verb < OWN && tool.nouns.size === 0 && !all.some(({ kind }) => kind === 'url');
  const takesBareId = isBareLook(tool) && tool.terms.has('id') && all.some(({ kind }) => kind === 'id');
  const score =
    verb +
    words +
    exact.length +
    binding.signed.size / 5 +
    (exact.filter(isId).length + Number(takesBareId)) / 2 +
    Number(isAtHand) / 2 +
    sumOf(context.beside, (each) => wordFit(each, tool)) / 4 +
    Number(isGetter(tool)) / 5 -
    0.3 * flaws -
    OWN * Number(isBlank);
  const doubt = doubtAbout(clause, calls, binding, spare, context);
  return { clause, tool, fit: verb + words, score, spare, doubt, calls: doubt ? [] : calls };
}

/** The calls of the one tool that accounts for a clause best. */
export function choose(clause: Clause, context: Context): Part {
  if (clause.mood === 'condition' || clause.mood === 'correction') return declined(clause, 'condition');
  if (clause.tokens.length > LONGEST_CLAUSE) return declined(clause, 'unused-words');
  const terms = new Set(clause.tokens.map(({ term }) => term));
  const nearness = (tool: Profile) =>
    fitOf(tool, terms) + wordFit(clause, tool) + 9 * Number(terms.has(tool.name.toLowerCase()));
  const readings = context.tools
    .filter((tool) => !isRuledOut(tool, terms))
    .map((tool) => ({ tool, near: nearness(tool) }))
    .sort((a, b) => b.near - a.near)
    .slice(0, MOST_READ)
    .flatMap(({ tool }) => readWith(clause, tool, context) ?? [])
    .sort((a, b) => b.score - a.score);
  const [best, second] = readings.filter(({ doubt }) => !doubt);
  // A tool that fits the words much better is the one that is meant, even if it cannot be filled in.
  const meant = readings.find(
    ({ fit, doubt }) => doubt && (!best || fit >= best.fit + (onlyLooks(best.tool) ? OWN : 0)),
  );
  if (!best || meant) return declined(clause, meant?.doubt ?? 'no-tool');
  if (second && best.score - second.score < 0.1) {
    const longer = [best, second].find(
      ({ calls }) => calls.at(-2)?.tool === best.tool || calls.at(-2)?.tool === second.tool,
    );
    if (longer && onlyLooks(longer.tool)) return longer;
    // Where two look-ups fit equally, both can be made.
    const areLooks = onlyLooks(best.tool) && onlyLooks(second.tool) && second.calls.length === 1 && best.fit > OWN;
    return areLooks ? { clause, calls: [...best.calls, ...second.calls] } : declined(clause, 'several-tools');
  }

  // "The balance and the transactions" takes two look-ups.
  const unanswered = best.spare.filter(isWords).flatMap(({ tokens }) => tokens);
  const isWanted = ({ tool }: Reading) =>
    onlyLooks(tool) &&
    !best.calls.some((call) => call.tool === tool) &&
    unanswered.some(({ term }) => isAmong(term, tool.nouns) && !isAmong(term, best.tool.nameTerms));
  const other = onlyLooks(best.tool) ? readings.find(isWanted) : undefined;
  const more = other && readWith(clause, other.tool, withCalls(context, best.calls));
  const isListed = says(clause, TASK.listing);
  if (more?.doubt && isListed) return declined(clause, more.doubt);
  for (const call of more?.calls ?? []) call.optional = !isListed;
  return { clause, calls: [...best.calls, ...(more?.calls ?? [])] };
}
