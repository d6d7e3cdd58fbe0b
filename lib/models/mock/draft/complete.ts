import type { Json } from '../../../core/json';
import { type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { FROM_USER, referenceTo } from '../plan/notation';
import { type Binding, bind } from './bind';
import { argumentsOf, type Call, type Context, givenIn, stepsOf, withCalls } from './call';
import { type Clause, proseOf, says } from './clauses';
import { carried, missingText, stated } from './recall';
import {
  findersOf,
  isAbout,
  isEditor,
  isId,
  isText,
  leavesOf,
  onlyLooks,
  requiredOf,
  thingOf,
  wantsEmail,
} from './tools';
import { type Value, valuesIn } from './values';
import { FIELD, isAmong, TASK } from './words';

const DEEPEST = 2;

/** The values that say which thing is meant. Scattered plain words do not. */
function describing(spare: Value[], thing: Set<string>, otherThings: Set<string>[]): Value[] {
  const isBeside = ({ label, next }: Value, terms: Set<string>) =>
    [label, next].some((token) => token && isAmong(token.term, terms));
  // In "the log files", "log" narrows the choice even if the tool knows the word.
  const narrows = ({ tokens: [token], next }: Value) =>
    token && !TASK.harmless.has(token.word) && !isAmong(token.term, thing) && isAmong(next?.term ?? '', thing);
  const isLabel = ({ tokens }: Value) =>
    spare.some(({ kind, label }) => /^(?:id|number)$/.test(kind) && label === tokens[0]);
  const values = spare
    .filter((value) => !isLabel(value))
    .filter((value) =>
      value.kind === 'known' ? narrows(value) : !/^(?:vague|reason|message|choice|day)$/.test(value.kind),
    )
    .filter((value) => isBeside(value, thing) || !otherThings.some((other) => isBeside(value, other)));
  const called = values.filter((value) => isBeside(value, thing));
  if (otherThings.length > 0 && called.length > 0) return called;
  const hasName = values.some(({ kind }) => /^(?:name|quote|email|id)$/.test(kind));
  const loose = values.filter(
    (value) =>
      value.kind === 'word' &&
      !called.includes(value) &&
      !values.some(({ kind, tokens }) => kind === 'name' && tokens.at(-1) === value.label),
  );
  return hasName || loose.length > 1 ? values.filter((value) => !loose.includes(value)) : values;
}

function defaultOf(field: Field, clause: Clause): Json[] | undefined {
  if (FIELD.quantity.test(field.name) && says(clause, TASK.one)) return [1];
  const firstPage = field.role === 'page' && isNumeric(field) ? Number(!/offset/i.test(field.name)) : undefined;
  const value = field.schema.default ?? firstPage;
  return value === undefined ? undefined : [value];
}

/**
 * Fills the arguments that the clause leaves out: from what came before, from a look-up, or by asking the user.
 * Gives the call after the look-ups that it needs, and the values that are still left over.
 */
export function complete(binding: Binding, clause: Clause, tool: Profile, context: Context, depth = 0) {
  const { tools } = context;
  const values = new Map(binding.values);
  const lookUps: Call[] = [];
  let { spare } = binding;
  const required = requiredOf(tool.input);
  const which = TASK.first.test(proseOf(clause.source, clause.tokens))
    ? 'first'
    : says(clause, TASK.every)
      ? 'each'
      : '';

  /** A reference to the item of a call's result that holds the words of `narrowing`. */
  function referTo(call: Call, field: Field, narrowing: Value[], used: Value[]): Json[] | undefined {
    if (argumentsOf(call).length !== 1 || narrowing.some(({ items }) => items.length > 1)) return undefined;
    spare = spare.filter((value) => !used.includes(value));
    const step = [...context.steps, ...stepsOf(lookUps)].lastIndexOf(call) + 1;
    const where = narrowing.flatMap(({ items }) => items).join(' ');
    return [
      referenceTo(step, wantsEmail(field, tool) ? 'email' : field.name, {
        which: field.role === 'amount' ? '' : which,
        where,
      }),
    ];
  }

  /** Adds the look-up that takes the most of these words. The rest narrow its result. */
  function lookUp(field: Field, words: Value[], from: Clause): Json[] | undefined {
    const tokens = words.flatMap((value) => value.tokens);
    const inner = { ...withCalls(context, lookUps), beside: [], canAsk: false };
    inner.sources = [{ tool, values }, ...inner.sources];
    const tries = findersOf(field, tool, tools).flatMap((finder) => {
      const own = valuesIn(from, finder).filter((value) => value.tokens.some((token) => tokens.includes(token)));
      const found = complete(bind(own, from, finder, tools), from, finder, inner, depth + 1);
      const call = found.calls.at(-1) as Call;
      // With nothing to go by, the one thing in a list need not be the one that is meant.
      const isAimed = words.length > 0 || which || call.values.size > 0;
      const isLeft = (word: Value) =>
        own.some((value) => value.tokens[0] === word.tokens[0]) &&
        !givenIn(found.calls).includes(word.items.join().toLowerCase());
      return isAimed && argumentsOf(call).length === 1 ? { ...found, call, left: words.filter(isLeft) } : [];
    });
    const [best] = tries.sort((a, b) => a.left.length - b.left.length || a.calls.length - b.calls.length);
    lookUps.push(...(best?.calls ?? []));
    const labels = spare.filter(({ tokens }) => tokens.every(({ term }) => best?.call.tool.terms.has(term)));
    return best && referTo(best.call, field, best.left, [...words, ...labels]);
  }

  function findId(field: Field): Json[] | undefined {
    const [thing, finders] = [thingOf(field, tool), findersOf(field, tool, tools)];
    const others = required.filter((other) => other !== field && isId(other) && !values.has(other));
    const otherThings = others.map((other) => thingOf(other, tool));
    const words = describing(spare, thing, otherThings);
    for (const source of context.sources) {
      const said = 'tool' in source ? givenIn([source]) : '';
      const news = words.filter(({ items }) => !said.includes(items.join().toLowerCase()));
      const isAnother = news.some(({ kind }) => kind !== 'word' || finders.length > 0);
      const same = isAnother ? undefined : recall(field, source);
      if (same) return same;
      if ('tokens' in source || !context.steps.includes(source)) continue;
      const isSearchedAnew = [...source.values.keys()].some(isText) && news.some(({ kind }) => kind !== 'word');
      const lists = finders.includes(source.tool) && (news.length === 0 || (source.tool.finds && !isSearchedAnew));
      const made = source.tool.verb === 'create' && isAbout(thing, source.tool.nouns);
      const shows = onlyLooks(source.tool) && source === context.steps.at(-1);
      if (lists || (news.length === 0 && (made || shows))) return referTo(source, field, news, words);
    }
    if (depth >= DEEPEST) return undefined;
    // "Dana Lee is locked out. Reset her password."
    const [statement] = words.length === 0 ? context.beside : [];
    const names = statement ? describing(valuesIn(statement, tool), thing, otherThings) : [];
    const named = names.filter(({ kind }) => !/^(?:day|date|time|number)$/.test(kind));
    const isNamed = statement && named.some(({ kind }) => kind !== 'word');
    return isNamed ? lookUp(field, named, statement) : lookUp(field, words, clause);
  }

  /** A refund or payment with no amount is for what the look-up of the same thing shows. */
  function findAmount(field: Field): Json[] | undefined {
    const { target, verb } = tool;
    const id = target && values.get(target);
    if (!id || field.role !== 'amount' || (verb !== 'refund' && verb !== 'pay')) return undefined;
    const thing = new Set([...thingOf(target, tool), ...target.hints]);
    const reader = tools.find(
      (other) => onlyLooks(other) && other.target && isAbout(thingOf(other.target, other), thing),
    );
    if (!reader?.target) return undefined;
    const call = { tool: reader, values: new Map([[reader.target, id]]) };
    const earlier = context.steps.findLast((each) => each?.tool === reader && givenIn([each]) === givenIn([call]));
    if (!earlier) lookUps.push(call);
    return referTo(earlier ?? call, field, [], []);
  }

  const recall = (field: Field, source: Clause | Call) =>
    'tool' in source ? carried(field, tool, source) : stated(field, tool, source, tools);

  function find(field: Field): Json[] | undefined {
    const firstFrom = (sources: Context['sources']) => sources.map((source) => recall(field, source)).find(Boolean);
    if (!required.includes(field)) {
      // An optional argument comes only from a statement, or is the place where the last call was made.
      const last = FIELD.place.test(field.name) ? context.steps.slice(-1).flatMap((call) => call ?? []) : [];
      return firstFrom(
        isEditor(tool) ? context.beside.filter((each) => says(each, TASK.fresh)) : [...context.beside, ...last],
      );
    }
    if (isText(field)) return missingText(field, { tool, values }, clause, context);
    if (isId(field) || wantsEmail(field, tool)) return findId(field);
    return firstFrom(context.sources) ?? findAmount(field) ?? defaultOf(field, clause);
  }

  for (const field of leavesOf(tool.input).filter((each) => !values.has(each))) {
    const found = find(field);
    if (found) values.set(field, found);
  }
  const [missing, another] = required.filter((field) => !values.has(field));
  if (missing && !another && context.canAsk && isId(missing)) values.set(missing, [FROM_USER]);
  return { calls: [...lookUps, { tool, values }], spare };
}
