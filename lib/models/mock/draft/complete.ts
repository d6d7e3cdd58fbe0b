import type { Json } from '../../../core/json';
import { isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import { FROM_USER, referenceTo } from '../plan/notation';
import type { Call, Past } from './call';
import { type Match, matchTool } from './choose';
import type { Clause } from './clauses';
import { wantsEmail } from './convert';
import { composed, fromEarlierCall, fromLatestLook, fromStatements, type Gap, keyFor, thingOf } from './earlier';
import { lookBefore } from './extra-looks';
import { NAMED } from './fit';
import { leavesOf, onlyLooks, type Scene } from './scene';
import { isValue } from './tokens';
import { isIn } from './values';
import { FIELD, TASK } from './words';

const LONGEST_CHAIN = 2;
const MOST_SOURCES = 8;

/** The look-ups that turn what the clause does say, such as a name, into what the tool needs, such as an id. */
function lookUpsFor({ scene, clause, match, field, past }: Gap, depth: number): Call[] | undefined {
  const { tool, spare, used } = match;
  const isContact = wantsEmail(field) || FIELD.phone.test(field.name);
  if (depth === 0 || !(isTarget(field) || isContact)) return undefined;
  const thing = thingOf(tool, field);
  const isAbout = (other: Profile) =>
    overlap(thing, other.finds || isContact ? new Set([...other.nameTerms, ...other.terms]) : other.nameTerms) > 0 ||
    (isContact && FIELD.person.test(other.name));
  const sources = scene.tools.filter((other) => other !== tool && onlyLooks(other) && isAbout(other));
  if (spare.length === 0 && past.calls.some((call) => call && sources.includes(call.tool))) return undefined;

  const tokens = clause.tokens.filter(
    (token) => token !== clause.verb && !used.has(token) && (!isIn(tool.nameTerms, token) || isIn(thing, token)),
  );
  const asked: Clause = { ...clause, mood: 'look', verb: undefined, tokens };
  const options = sources.slice(0, MOST_SOURCES).flatMap((source) => {
    const found = matchTool(scene, asked, source);
    if (found.isAmbiguous || found.missing.some(({ name }) => name === field.name)) return [];
    const calls = complete(scene, asked, found, { ...past, canAsk: false }, depth - 1);
    return calls ? { calls, found } : [];
  });
  const [chosen] = options.sort((a, b) => b.found.used.size - a.found.used.size || a.calls.length - b.calls.length);
  // With nothing to go by, "delete the user" would mean whoever is listed.
  const hasClue = spare.length > 0 || past.calls.length > 0 || tokens.some(({ word }) => TASK.every.has(word));
  if (!chosen || (chosen.found.used.size === 0 && !hasClue)) return undefined;
  match.spare = spare.filter((token) => chosen.found.spare.includes(token));
  return chosen.calls;
}

/** A value for an argument that the clause does not give, with any look-ups that it takes. */
function fillGap(gap: Gap, depth: number): { value?: Json[]; lookUps?: Call[] } {
  const { match, field, past } = gap;
  const fromBefore = () => fromEarlierCall(gap) ?? fromStatements(gap);
  // A value in the clause beats an earlier one, even if it has to be looked up.
  const namesItsOwn = match.spare.some(isValue) && !past.calls.at(-1)?.tool.finds;
  const earlier = namesItsOwn ? undefined : fromBefore();
  if (earlier) return { value: earlier };
  const lookUps = lookUpsFor(gap, depth);
  if (lookUps) {
    const calls = [...past.calls, ...lookUps];
    const latest = { ...past, calls: calls.map((call, at) => (at === calls.length - 1 ? call : undefined)) };
    return { lookUps, value: fromEarlierCall({ ...gap, past: latest }) ?? [referenceTo(calls.length, keyFor(field))] };
  }
  // "Refund order A-17" means all that it cost.
  const isWhole =
    field.role === 'amount' && match.tool.verb === 'refund' && match.spare.length === 0 && !fromLatestLook(gap);
  const [look] = isWhole ? lookBefore(gap.scene, match) : [];
  if (look)
    return { lookUps: [look], value: fromLatestLook({ ...gap, past: { ...past, calls: [...past.calls, look] } }) };
  const firstPage = field.name === 'page' ? 1 : undefined;
  const usual =
    field.schema.default ?? firstPage ?? (past.canAsk && match.missing.length === 1 ? FROM_USER : undefined);
  return { value: fromBefore() ?? fromLatestLook(gap) ?? composed(gap) ?? (usual === undefined ? usual : [usual]) };
}

/**
 * The calls for a match, with any look-ups that it needs first. Undefined if a required argument has no sure value.
 * Words that go into a look-up, or pick among its results, are taken out of `match.spare`.
 */
export function complete(
  scene: Scene,
  clause: Clause,
  match: Match,
  past: Past,
  depth = LONGEST_CHAIN,
): Call[] | undefined {
  const { tool, values, missing } = match;
  const before: Call[] = [];
  for (const field of leavesOf(tool.input).filter((each) => !values.has(each))) {
    const gap = { scene, clause, match, field, past: { ...past, calls: [...past.calls, ...before] } };
    const isRequired = missing.includes(field);
    const { value, lookUps = [] } = isRequired ? fillGap(gap, depth) : { value: fromStatements(gap, NAMED) };
    if (!value && isRequired) return undefined;
    if (value) values.set(field, value);
    before.push(...lookUps);
  }
  return [...before, { tool, values }];
}
