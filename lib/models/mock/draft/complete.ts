import { clipLine } from '../../../core/format';
import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { FROM_USER, referenceTo } from '../plan/notation';
import { type Binding, bind, placeOf } from './bind';
import { type Call, type Context, stepsOf } from './call';
import type { Clause } from './clauses';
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

/** A call, after the look-ups that it needs, and the values of its clause that are still left over. */
export interface Completed {
  calls: Call[];
  spare: Value[];
  missing: Field[];
}

const DEEPEST = 2;

const says = ({ tokens }: Clause, words: Set<string>) => tokens.some(({ word }) => words.has(word));

function defaultOf(field: Field): Json[] | undefined {
  const firstPage = field.role === 'page' && isNumeric(field) ? Number(!/offset/i.test(field.name)) : undefined;
  const value = field.schema.default ?? firstPage;
  return value === undefined ? undefined : [value];
}

function isSameField(field: Field, tool: Profile, other: Field, otherTool: Profile): boolean {
  const isSameThing = isAbout(thingOf(field, tool), thingOf(other, otherTool));
  if (field.name === other.name)
    return (
      isSameThing ||
      isAbout(otherTool.nouns, tool.terms) ||
      field.role === 'path' ||
      !FIELD.generic.test(field.name) ||
      otherTool.nouns.size === 0
    );
  return (
    (isSameThing && isId(field) === isId(other) && field.role === other.role && !field.way && !other.way) ||
    (wantsEmail(field, tool) && wantsEmail(other, otherTool))
  );
}

/** What an earlier call or a statement gave for the same argument. A new state or amount is never taken from a call. */
function recall(field: Field, tool: Profile, source: Clause | Call, { tools }: Context): Json[] | undefined {
  if ('tokens' in source) {
    const values = valuesIn(source, tool).filter(({ kind }) => kind !== 'known');
    const isStated =
      !isEditor(tool) || isId(field) || (!choicesOf(field) && !isNumeric(field)) || says(source, TASK.fresh);
    const whole = values.filter(({ kind }) => kind === 'quote' || kind === 'message');
    const given = isStated ? bind(isText(field) ? whole : values, source, tool, tools) : undefined;
    return given?.signed.has(field) ? given.values.get(field) : undefined;
  }
  if (
    isText(field) ||
    (isNumeric(field) && !isId(field)) ||
    (isEditor(tool) &&
      !onlyLooks(source.tool) &&
      (choicesOf(field) || field.type === 'boolean') &&
      !FIELD.place.test(field.name))
  )
    return undefined;
  return [...source.values].find(([other]) => isSameField(field, tool, other, source.tool))?.[1];
}

/** Fills the arguments that the clause leaves out: from what came before, from a look-up, or by asking the user. */
export function complete(binding: Binding, clause: Clause, tool: Profile, context: Context, depth = 0): Completed {
  const values = new Map(binding.values);
  const calls: Call[] = [];
  let { spare } = binding;
  const required = requiredOf(tool.input);
  const which = says(clause, TASK.every) ? 'each' : says(clause, TASK.first) ? 'first' : '';
  const stepOf = (call: Call) => [...context.steps, ...stepsOf(calls)].lastIndexOf(call) + 1;

  /** The values that say which thing is meant: those called by its name, or else those not called by another's. */
  function describing(field: Field): Value[] {
    const isCalled = (value: Value, other: Field) => {
      const { label, next } = placeOf(value, clause, tool);
      return [label, next].some((token) => token && isAmong(token.term, thingOf(other, tool)));
    };
    const others = required.filter((other) => other !== field && isId(other) && !values.has(other));
    // In "the log files", "log" narrows the choice even if the tool knows the word.
    const narrows = (value: Value) =>
      !TASK.harmless.has(value.tokens[0]?.word ?? '') &&
      !isAmong(value.tokens[0]?.term ?? '', thingOf(field, tool)) &&
      isAmong(placeOf(value, clause, tool).next?.term ?? '', thingOf(field, tool));
    const free = spare.filter((value) =>
      value.kind === 'known' ? narrows(value) : !/^(?:vague|reason|message)$/.test(value.kind),
    );
    return free.filter((value) => isCalled(value, field) || !others.some((other) => isCalled(value, other)));
  }

  function referTo(call: Call, field: Field, words: Value[], used: Value[]): Json[] | undefined {
    if (stepsOf([call]).length !== 1 || words.some(({ items }) => items.length > 1)) return undefined;
    spare = spare.filter((value) => !used.includes(value));
    const where = words.flatMap(({ items }) => items).join(' ');
    return [referenceTo(stepOf(call), wantsEmail(field, tool) ? 'email' : field.name, { which, where })];
  }

  function lookUp(field: Field, finders: Profile[], words: Value[]): Json[] | undefined {
    const tries = finders.flatMap((finder) => {
      const own = valuesIn(clause, finder).filter(({ tokens }) =>
        words.some((value) => value.tokens.includes(tokens[0] as never)),
      );
      const bound = bind(own, clause, finder, context.tools);
      const steps = [...context.steps, ...stepsOf(calls)];
      const done = complete(
        bound,
        clause,
        finder,
        { ...context, steps, sources: [{ tool, values }, ...context.sources], canAsk: false },
        depth + 1,
      );
      const left = done.spare.filter(({ kind }) => kind !== 'known');
      // With nothing to go by, the one thing in a list need not be the one that is meant.
      const isAimed = words.length > 0 || which || (done.calls.at(-1)?.values.size ?? 0) > 0;
      return done.missing.length === 0 && isAimed ? { calls: done.calls, left } : [];
    });
    const [best] = tries.sort((a, b) => a.left.length - b.left.length || a.calls.length - b.calls.length);
    const last = best?.calls.at(-1);
    if (!best || !last) return undefined;
    calls.push(...best.calls);
    return referTo(last, field, best.left, words);
  }

  function find(field: Field): Json[] | undefined {
    const isFindable = isId(field) || wantsEmail(field, tool);
    const words = isFindable ? describing(field) : [];
    const finders = isFindable ? findersOf(field, tool, context.tools) : [];
    const isNew = (value: Value, call: Call) =>
      !asText([...call.values.values()])
        .toLowerCase()
        .includes(value.items.join().toLowerCase());
    for (const source of context.sources) {
      const news = 'tool' in source ? words.filter((value) => isNew(value, source)) : words;
      const isOther = news.some(({ kind }) => kind !== 'word' || finders.length > 0);
      const recalled = isOther ? undefined : recall(field, tool, source, context);
      if (recalled) return recalled;
      if (!('tool' in source) || !isFindable || !onlyLooks(source.tool) || !context.steps.includes(source)) continue;
      const isList = finders.includes(source.tool) && (source.tool.finds || news.length === 0);
      const isAsked =
        isList && news.length > 0 && [...source.values.keys()].some(isText) && news.some(({ kind }) => kind !== 'word');
      if ((isList && !isAsked) || (news.length === 0 && source === context.steps.at(-1)))
        return referTo(source, field, news, words);
    }
    if (depth >= DEEPEST) return undefined;
    const stated = words.length > 0 ? undefined : lookUpStated(field, finders);
    return stated ?? lookUp(field, finders, words);
  }

  /** "Dana Lee is locked out. Reset her password." */
  function lookUpStated(field: Field, finders: Profile[]): Json[] | undefined {
    for (const source of context.sources.filter((each) => 'tokens' in each)) {
      for (const finder of finders) {
        const names = valuesIn(source, finder).filter(({ kind }) => kind === 'name' || kind === 'email');
        const call = { tool: finder, values: bind(names, source, finder, context.tools).values };
        if (names.length !== 1 || call.values.size !== 1 || stepsOf([call]).length !== 1) continue;
        calls.push(call);
        return referTo(call, field, [], []);
      }
    }
    return undefined;
  }

  /** A refund with no amount is for what the look-up of the same thing shows. */
  function findAmount(field: Field): Json[] | undefined {
    const id = tool.target && values.get(tool.target);
    if (field.role !== 'amount' || !id || !(tool.verb === 'refund' || tool.verb === 'pay') || !tool.target)
      return undefined;
    const thing = new Set([...thingOf(tool.target, tool), ...tool.target.hints]);
    const reader = context.tools.find(
      (other) =>
        onlyLooks(other) &&
        other.target &&
        requiredOf(other.input).length === 1 &&
        isAbout(thingOf(other.target, other), thing),
    );
    const earlier = context.steps.findLast(
      (call) => call?.tool === reader && asText([...(call?.values.values() ?? [])]) === asText([id]),
    );
    const call = earlier ?? (reader?.target && { tool: reader, values: new Map([[reader.target, id]]) });
    if (call && !earlier) calls.push(call);
    return call && referTo(call, field, [], []);
  }

  /** A subject and a body stand in for each other, and a report or "the result" is what the last look-up found. */
  function findText(field: Field): Json[] | undefined {
    const stated = context.sources
      .slice(0, 3)
      .map((source) => recall(field, tool, source, context))
      .find(Boolean);
    if (stated) return stated;
    const [other] = [...values].find(([each]) => isText(each))?.[1] ?? [];
    const found = context.steps.findLast((call) => call && onlyLooks(call.tool));
    if (field.role === 'prose' && found && says(clause, TASK.findings) && (!other || values.size > 1))
      return [referenceTo(stepOf(found))];
    const isPair = required.some(({ role }) => role === 'title') && required.some(({ role }) => role === 'prose');
    if (!isPair) return undefined;
    if (other) return [field.role === 'title' ? clipLine(asText(other), 60) : other];
    return field.role === 'title' && found && says(clause, TASK.findings)
      ? [`${found.tool.name}: ${[...found.values.values()].join(' ')}`]
      : undefined;
  }

  for (const field of leavesOf(tool.input).filter((each) => !values.has(each))) {
    let found: Json[] | undefined;
    if (!required.includes(field)) {
      // An optional argument comes only from a statement, or is the place where the last call was made.
      const sources = context.sources
        .slice(0, 2)
        .filter((source) => ('tokens' in source ? !isEditor(tool) : FIELD.place.test(field.name) && !isEditor(tool)));
      found = sources.map((source) => recall(field, tool, source, context)).find(Boolean);
    } else found = isText(field) ? findText(field) : (find(field) ?? findAmount(field) ?? defaultOf(field));
    if (found) values.set(field, found);
  }
  const missing = required.filter((field) => !values.has(field));
  const [only, another] = missing;
  if (only && !another && context.canAsk && isId(only)) values.set(missing.pop() as Field, [FROM_USER]);
  return { calls: [...calls, { tool, values }], spare, missing };
}
