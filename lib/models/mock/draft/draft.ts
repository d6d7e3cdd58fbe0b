import { asText } from '../../../core/json';
import type { Profile } from '../../../text/tool-profile';
import type { Task } from '../reading/task';
import type { DraftStep } from '../schema';
import type { Doubt } from '../vocabulary';
import { argumentsOf, type Call, type Past } from './call';
import { type Match, rankTools } from './choose';
import { type Clause, clausesOf, proseOf, textOf } from './clauses';
import { complete } from './complete';
import { addressee, briefOf, delegates, likelyAgent } from './delegation';
import { lookAfter, lookBefore } from './extra-looks';
import { changesNothing, leavesTooMuch, wasUsed } from './leftovers';
import { leavesOf, onlyLooks, type Scene, sceneOf, verbsOf } from './scene';
import { isValue } from './tokens';
import { isIn, LONGEST_CLAUSE } from './values';
import { isFiller, TASK } from './words';

/** A clause with its calls, or with none and the reason. */
interface Part {
  clause: Clause;
  calls: Call[];
  doubt?: Doubt;
}

const MOST_CLAUSES = 60;
const MOST_TRIED = 4;
const MOST_SPLITS = 6;
/** Tools whose scores are this close fit about as well, and closer than `TIE` they cannot be told apart. */
const CLOSE = 2;
const TIE = 0.2;

const declined = (clause: Clause, doubt: Doubt): Part => ({ clause, calls: [], doubt });

/** One for each step of these parts. */
function callsIn(parts: Part[]): Past['calls'] {
  const perStep = (call: Call) => argumentsOf(call)?.map(() => call) ?? [];
  return parts.flatMap(({ calls, doubt }) => (doubt ? [undefined] : calls.flatMap(perStep)));
}

function tryMatch(scene: Scene, clause: Clause, match: Match, past: Past): Part {
  const calls = match.isAmbiguous || changesNothing(clause, match) ? undefined : complete(scene, clause, match, past);
  if (!calls?.every(argumentsOf)) return declined(clause, 'no-value');
  return leavesTooMuch(clause, match, past) ? declined(clause, 'unused-words') : { clause, calls };
}

function draftClause(scene: Scene, clause: Clause, past: Past): Part {
  if (clause.mood === 'unsure') return declined(clause, 'condition');
  if (clause.tokens.length > LONGEST_CLAUSE) return declined(clause, 'unused-words');
  const stated = past.statements.flatMap(({ tokens }) => tokens.map(({ term }) => term));
  const ranked = rankTools(scene, clause, new Set([...(past.calls.at(-1)?.tool.nouns ?? []), ...stated]));
  const [best] = ranked;
  if (!best) return declined(clause, 'no-tool');
  const looks = clause.mood === 'look';
  // Tools that fit the words about as well are told apart by which of them can be filled in.
  const tried = ranked
    .filter(({ score, fit }) => score >= best.score - CLOSE && fit >= best.fit - (looks ? 2 : 0))
    .slice(0, MOST_TRIED)
    .map((match) => ({ score: match.score, part: tryMatch(scene, clause, match, past) }));
  const [first, second] = tried.filter(({ part }) => !part.doubt);
  if (!first) return declined(clause, (looks && best.fit === 0 ? undefined : tried[0]?.part.doubt) ?? 'no-tool');
  const isTie = second && first.score - second.score < TIE && !(looks && best.fit >= 1);
  return isTie ? declined(clause, 'several-tools') : first.part;
}

/** "Set the heat to 20 and the lights to 50" is two clauses with one verb. */
function draftHalves(scene: Scene, clause: Clause, past: Past): Part | undefined {
  const { tokens, verb } = clause;
  const breaks = tokens.flatMap(({ word }, n) => (n > 1 && TASK.listing.has(word) ? n : [])).slice(0, MOST_SPLITS);
  for (const n of breaks) {
    const first = draftClause(scene, { ...clause, tokens: tokens.slice(0, n) }, past);
    if (first.doubt) continue;
    const rest = tokens.slice(TASK.listing.has(tokens[n + 1]?.word ?? '') ? n + 2 : n + 1);
    const after = { ...past, calls: [...past.calls, ...callsIn([first])] };
    const second = draftClause(scene, { ...clause, tokens: verb ? [verb, ...rest] : rest }, after);
    if (!second.doubt) return { clause, calls: [...first.calls, ...second.calls] };
  }
  return undefined;
}

/** Two clauses as one call, where the second only adds details: "Create a ticket. Set its priority to high." */
function draftJoined(scene: Scene, previous: Part, part: Part, past: Past): Part | undefined {
  const areOrders = previous.clause.mood === 'order' && /order|statement/.test(part.clause.mood);
  if (!areOrders || previous.doubt === 'condition' || !(previous.doubt || part.doubt)) return undefined;
  const { verb } = part.clause;
  const isLight = !!verb && (TASK.setting.has(verb.word) || TASK.detailing.has(verb.word));
  if (verb && !isLight && !part.doubt) return undefined;
  const tokens = [...previous.clause.tokens, ...part.clause.tokens.filter((token) => !isLight || token !== verb)];
  const joined = draftClause(scene, { ...previous.clause, tokens, text: textOf(scene, tokens) }, past);
  const [call, before, own] = [joined, previous, part].map(({ calls }) => calls.at(-1));
  const usesAll =
    !verb ||
    isLight ||
    [...(call?.values.keys() ?? [])].some(({ terms }) => [...terms].some((term) => term.startsWith(verb.term)));
  return call && usesAll && call.values.size > (before?.values.size ?? 0) && (!own || own.tool === call.tool)
    ? joined
    : undefined;
}

/** "…and tell me the total" is answered by what has been looked up. */
function asksForNoCall({ clause, calls, doubt }: Part, past: Past): boolean {
  const latest = past.calls.at(-1)?.tool;
  const hasNews = clause.tokens.some((token) => isValue(token) && !wasUsed(token, past));
  // "Use get_weather for that."
  if (
    !hasNews &&
    clause.tokens.every(({ word }) => word === latest?.name.toLowerCase() || isFiller(word) || TASK.invoking.has(word))
  )
    return !!latest;
  if (!latest || clause.mood !== 'look' || hasNews || doubt === 'no-value') return false;
  if (!doubt) return !clause.verb && calls.every(({ tool }) => tool === latest);
  const refersBack = clause.tokens.some(({ word }) => TASK.pronouns.has(word));
  return TASK.reporting.test(proseOf(clause.tokens)) || (!clause.verb && latest.reads && refersBack);
}

function draftParts(scene: Scene, clauses: Clause[], given: Omit<Past, 'calls'>, agents: Profile[]): Part[] {
  const parts: Part[] = [];
  const pastOf = (earlier: Part[]): Past => ({ ...given, calls: callsIn(earlier) });
  for (const clause of clauses) {
    const previous = parts.at(-1);
    // To reply to something that a search has found, it has to be read.
    const found = clause.tokens.some(({ word }) => TASK.replying.has(word)) && previous?.calls.at(-1);
    if (found) previous?.calls.push(...lookAfter(scene, found, callsIn(parts).length));
    const past = pastOf(parts);
    if (clause.takesBack && previous?.calls.some(({ tool }) => !onlyLooks(tool))) {
      parts.splice(-1, 1, declined(previous.clause, 'condition'));
    }
    const named = addressee(clause, agents);
    let part = named ? declined(clause, 'no-tool') : draftClause(scene, clause, past);
    if (part.doubt && !named) part = draftHalves(scene, clause, past) ?? part;

    const atWork = previous?.calls.find(({ tool }) => delegates(tool))?.tool;
    const agent = part.doubt && (named ?? atWork ?? likelyAgent(clause, agents));
    if (agent) {
      // Clauses in a row for one agent make one brief, since it remembers nothing from call to call.
      const tokens = [...(agent === atWork ? (parts.pop()?.clause.tokens ?? []) : []), ...clause.tokens];
      const whole = { ...clause, tokens, text: textOf(scene, tokens) };
      parts.push({ clause: whole, calls: [briefOf(agent, whole, given.statements)] });
    } else if (!asksForNoCall(part, past)) {
      const joined = previous && draftJoined(scene, previous, part, pastOf(parts.slice(0, -1)));
      if (joined) parts.pop();
      parts.push(joined ?? withLookBefore(scene, part, past));
    }
  }
  return parts;
}

/** A task that opens with a change gets a look at its target first. */
function withLookBefore(scene: Scene, part: Part, past: Past): Part {
  const [call, second] = part.calls;
  return call && !second && past.calls.length === 0 ? { ...part, calls: [...lookBefore(scene, call), call] } : part;
}

/** A prohibition that bears on a change makes that change unsure: "Delete the logs. Don't touch today's." */
function restricts({ tokens }: Clause, { tool, values }: Call): boolean {
  const given = asText([...values.values()]);
  const targets = tokens.filter(isValue);
  const namesIt =
    targets.length === 0 ? !TASK.vague.test(proseOf(tokens)) : targets.some(({ value }) => given.includes(value));
  const isSameCall = namesIt && tokens.some(({ term }) => term === verbsOf(tool)[0]);
  const flags = leavesOf(tool.input).filter(({ type }) => type === 'boolean');
  const namesFlag = flags.some(({ terms }) => tokens.some((token) => isIn(terms, token)));
  return !onlyLooks(tool) && (isSameCall || namesFlag || given.includes('{{each'));
}

function stepsOf({ clause, calls, doubt }: Part): DraftStep[] {
  if (doubt) return [{ for: clause.text, doubt }];
  return calls.flatMap((call) =>
    (argumentsOf(call) ?? []).map((args, n) => ({
      tool: call.tool.name,
      ...(Object.keys(args).length > 0 && { arguments: args }),
      ...(n > 0 && { together: true }),
      ...(call.optional && { optional: true }),
      for: clause.text,
    })),
  );
}

/** The calls that a task asks for. A clause that leaves any doubt gets a step with no tool. */
export function draftPlan(task: Task, tools: Profile[], canAsk: boolean): DraftStep[] {
  const ownTools = tools.filter((tool) => !delegates(tool));
  const scene = sceneOf(task.text, ownTools);
  const clausesWithin = (from: number, to: number) =>
    clausesOf(
      scene,
      scene.tokens.filter(({ at }) => at >= from && at < to),
    );
  const handedAt = task.text.length - (task.handedOver?.length ?? 0);
  const handedOver = clausesWithin(handedAt, task.text.length);
  const all = clausesWithin(0, task.ownEnd);
  const asked = all.filter(({ mood }) => mood !== 'statement' && mood !== 'prohibition');
  // A stage takes values from the larger task, and no orders.
  const statements = [...all.filter(({ mood }) => mood === 'statement'), ...clausesWithin(task.ownEnd, handedAt)];
  const prohibitions = all.filter(({ mood }) => mood === 'prohibition');

  const parts = draftParts(
    scene,
    asked.slice(0, MOST_CLAUSES),
    { statements, handedOver, canAsk },
    tools.filter(delegates),
  );
  const last = parts.at(-1);
  const lastCall = last?.calls.at(-1);
  if (lastCall) last?.calls.push(...lookAfter(scene, lastCall, callsIn(parts).length, 'first'));
  const steps = parts.flatMap((part): DraftStep[] => {
    const isRestricted = prohibitions.some((clause) => part.calls.some((call) => restricts(clause, call)));
    // A step in the place of each call keeps the numbers that later steps refer to.
    return isRestricted
      ? stepsOf(part).map(() => ({ for: part.clause.text, doubt: 'condition' as const }))
      : stepsOf(part);
  });
  const unread =
    task.unread || asked[MOST_CLAUSES]?.text || (parts.length === 0 && task.text.slice(0, task.ownEnd).trim());
  return unread ? [...steps, { for: unread, doubt: 'no-tool' }] : steps;
}
