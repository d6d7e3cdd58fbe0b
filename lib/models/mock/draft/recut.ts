// Where a clause fails as it was cut, it may succeed cut in two, or joined to its neighbour.
import { type Context, withCalls } from './call';
import { choose, type Part } from './choose';
import { type Clause, says } from './clauses';
import { isPlain } from './tokens';
import { isEditor, onlyLooks } from './tools';
import { TASK } from './words';

const MOST_SPLITS = 6;

/** "Set the heat to 20 and the lights to 50" is two clauses with one verb. */
function chooseHalves(clause: Clause, context: Context): Part | undefined {
  const { tokens, verb } = clause;
  const breaks = tokens.flatMap(({ word }, n) => (n > 1 && TASK.listing.has(word) ? n : []));
  for (const n of breaks.slice(0, MOST_SPLITS)) {
    const first = choose({ ...clause, tokens: tokens.slice(0, n) }, context);
    if (first.doubt) continue;
    const rest = { ...clause, tokens: [...(verb ? [verb] : []), ...tokens.slice(n + 1)] };
    const second = chooseOrRecut(rest, { ...withCalls(context, first.calls), beside: [] });
    return second.doubt ? undefined : { clause, calls: [...first.calls, ...second.calls] };
  }
  return undefined;
}

/** "I had soup for lunch. Log that." */
function chooseWithStatements(clause: Clause, context: Context): Part | undefined {
  if (context.beside.length === 0 || !clause.verb || !says(clause, TASK.pronouns)) return undefined;
  const tokens = [...context.beside, clause].flatMap((each) => each.tokens).sort((a, b) => a.at - b.at);
  const { calls, doubt } = choose({ ...clause, tokens }, { ...context, beside: [] });
  return doubt || calls.some(({ tool }) => isEditor(tool)) ? undefined : { clause, calls };
}

export function chooseOrRecut(clause: Clause, context: Context): Part {
  const part = choose(clause, context);
  return part.doubt ? (chooseHalves(clause, context) ?? chooseWithStatements(clause, context) ?? part) : part;
}

/** Two clauses as one call, where the second only adds details: "Create a ticket. Set its priority to high." */
export function chooseJoined(previous: Part, part: Part, context: Context): Part | undefined {
  const [before, own] = [previous, part].map(({ calls }) => calls.at(-1));
  if ([previous, part].some(({ doubt }) => doubt === 'condition') || (before && own && onlyLooks(own.tool)))
    return undefined;
  const { verb, tokens } = part.clause;
  const isWeak = TASK.setting.has(verb?.word ?? '') || TASK.detailing.has(verb?.word ?? '');
  // In "Order A-1: cancel it", it is the first that gives the detail.
  const isLeadIn = !previous.clause.verb && previous.clause.tokens.length < 4 && !previous.clause.tokens.every(isPlain);
  const added = tokens.filter((token) => isLeadIn || !isWeak || token !== verb);
  const joined = choose(
    { ...(isLeadIn ? part : previous).clause, tokens: [...previous.clause.tokens, ...added] },
    context,
  );
  const call = joined.calls.at(-1);
  if (!call || (before && (before.tool !== call.tool || before.values.size >= call.values.size))) return undefined;
  if (own && own.tool !== call.tool && call.tool.verb !== 'create') return undefined;
  if (!verb || isLeadIn) return joined;
  const namesArgument = [...call.values.keys()].some(({ terms }) =>
    [...terms].some((term) => term.startsWith(verb.term)),
  );
  return !onlyLooks(call.tool) && (isWeak || namesArgument) ? joined : undefined;
}
