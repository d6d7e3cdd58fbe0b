// The last check on a call: whether it leaves out anything that the task says.
import { asText } from '../../../core/json';
import { type Field, isNumeric } from '../../../text/fields';
import type { Doubt } from '../vocabulary';
import type { Binding } from './bind';
import { argumentsOf, type Call, type Context, givenIn } from './call';
import { type Clause, proseOf, says } from './clauses';
import { takesDate, takesTime } from './convert';
import type { Token } from './tokens';
import { deedsOf, isBareLook, isEditor, isId, isText, leavesOf, onlyLooks } from './tools';
import type { Value } from './values';
import { FIELD, TASK, termOf, verbsLike } from './words';

/** Whether the call can do without a value. A look-up can do without plain words, and a change only without asides. */
function isHarmless(value: Value, clause: Clause, call: Call, { steps }: Context): boolean {
  const { kind, tokens, items, label, preposition, next } = value;
  const { tool, values } = call;
  const text = items.join().toLowerCase();
  const open = leavesOf(tool.input).filter((field) => !values.has(field));
  if (kind === 'known' || kind === 'reason') return true;
  if (kind === 'id' && isBareLook(tool)) return true;
  // It is what the value was: "from 12 to 14".
  if ((isEditor(tool) || kind === 'date' || kind === 'time') && TASK.from.has(preposition) && next?.word === 'to')
    return true;
  if (kind === 'choice')
    return (
      tokens[0] === clause.verb ||
      [...(value.fits ?? [])].some(([field, choice]) => values.get(field)?.includes(choice))
    );
  if (kind === 'day')
    return (
      (TASK.now.has(text) || (onlyLooks(tool) && TASK.current.test(text))) && !open.some(({ role }) => role === 'date')
    );
  if (kind === 'vague') return onlyLooks(tool) || (text === 'first' && (!next || givenIn([call]).includes('{{first')));
  // It is said twice.
  if (givenIn([...steps, call]).includes(kind === 'date' ? text : `"${text}"`)) return true;
  if (kind !== 'word') return false;
  if (onlyLooks(tool) || (label?.kind === 'number' && tokens.length === 1)) return true;
  // A tool that is only a verb, such as `refund`, may be for any kind of thing.
  if (!tool.described && tool.nameTerms.size === 1 && next?.kind === 'id' && tokens.length === 1) return true;
  const isObject = TASK.to.has(preposition) || preposition === clause.verb?.word;
  const leadsOn = next?.kind !== 'word' || TASK.prepositions.has(next.word);
  if (TASK.participle.test(text) && leadsOn && !isObject) return true;
  const isSettled = open.every(isText) && ![...values].some(([, given]) => asText(given).includes('{{'));
  const isAdjective = tool.nouns.has(next?.term ?? '') && (tool.verb === 'create' || [...values.keys()].some(isId));
  return isSettled && (isAdjective || (preposition === 'for' && values.size > 0));
}

/** The task speaks of an argument, or has a value of its sort, that the change did not get from there. */
function missesArgument(clause: Clause, call: Call, binding: Binding, { beside }: Context): boolean {
  const { tool, values } = call;
  const unused = (clauses: Clause[]) =>
    clauses.flatMap(({ tokens }) => tokens).filter(({ word }) => !givenIn([call]).includes(word));
  const names = (tokens: Token[], { terms, type }: Field) =>
    type !== 'boolean' &&
    terms.size > 0 &&
    [...terms].every((term) => !tool.nameTerms.has(term) && tokens.some((token) => token.term === term));
  const suits = ({ kind }: Token, field: Field) =>
    kind === 'number' ? isNumeric(field) : /^(?:date|day|time)$/.test(kind) && (takesDate(field) || takesTime(field));
  const stated = unused(beside);
  return leavesOf(tool.input).some((field) =>
    values.has(field)
      ? binding.values.has(field) && !binding.signed.has(field) && !isText(field) && names(stated, field)
      : names([...unused([clause]), ...stated], field) || stated.some((token) => suits(token, field)),
  );
}

/** The clause speaks of something that exists, or that has to be worked out, and the change would make it up or replace it. */
function takesTooLiterally(clause: Clause, { tool, values }: Call): boolean {
  const { source, tokens, verb } = clause;
  const isOwnVerb = deedsOf(tool).includes(verb?.term ?? '');
  const object = tokens.find((token) => token !== verb && !TASK.particles.has(token.word));
  const loose = proseOf(source, tokens);
  const namesOwned = [...values.values()]
    .flat()
    .some((given) => TASK.owned.test(asText(given)) && loose.includes(asText(given)));
  const creates = deedsOf(tool).some((deed) => verbsLike(termOf('create')).includes(deed));
  const makesOwned = creates && !isOwnVerb && TASK.definite.has(object?.word ?? '') && ![...values.keys()].some(isId);
  const replaces = TASK.adding.has(verb?.word ?? '') && [...FIELD.overwriting].some((term) => tool.terms.has(term));
  return says(clause, TASK.describing) || (namesOwned && creates) || makesOwned || replaces;
}

export function doubtAbout(
  clause: Clause,
  calls: Call[],
  binding: Binding,
  spare: Value[],
  context: Context,
): Doubt | undefined {
  const call = calls.at(-1) as Call;
  const { tool, values } = call;
  const fields = [...values.keys()];
  if (calls.some((each) => argumentsOf(each).length === 0)) return 'no-value';
  if (!onlyLooks(tool)) {
    const isAddress = (field: Field) =>
      isId(field) || FIELD.repository.test(field.name) || FIELD.owner.test(field.name);
    const changesNothing = isEditor(tool) && fields.every(isAddress) && values.size < leavesOf(tool.input).length;
    if (changesNothing || takesTooLiterally(clause, call) || missesArgument(clause, call, binding, context))
      return 'no-value';
    if (says(clause, TASK.all) && !givenIn([call]).includes('{{each') && !fields.some(isText)) return 'unused-words';
  }
  return spare.every((value) => isHarmless(value, clause, call, context)) ? undefined : 'unused-words';
}
