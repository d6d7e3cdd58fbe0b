// The drafter cuts a task into clauses, and holds each against every tool. A clause gets a call only if one tool accounts
// for its words better than any other, with every required argument filled and no value left over.
import type { Profile } from '../../../text/tool-profile';
import { isChinese } from '../../../text/words';
import type { Task } from '../reading/task';
import type { DraftStep } from '../schema';
import { argumentsOf, type Call, type Context, givenIn, stepsOf } from './call';
import { declined, type Part } from './choose';
import { type Clause, clausesOf, proseOf, says, textOf } from './clauses';
import { addressee, briefOf, delegates, likelyAgent } from './delegation';
import { lookAfter, lookBefore } from './extra-looks';
import { isLook } from './fit';
import { chooseJoined, chooseOrRecut } from './recut';
import { isPlain, type Token, tokenize } from './tokens';
import { deedsOf, leavesOf, onlyLooks } from './tools';
import { isFiller, TASK, verbsLike } from './words';

const MOST_CLAUSES = 60;
const MOST_SOURCES = 10;

/** A task, cut into clauses, with its tools. */
interface Scene {
  tools: Profile[];
  agents: Profile[];
  canAsk: boolean;
  /** The orders and questions. */
  asked: Clause[];
  statements: Clause[];
  prohibitions: Clause[];
  /** A stage takes values from the larger task, and no orders. */
  background: Clause[];
}

const startOf = ({ tokens }: Clause) => tokens[0]?.at ?? 0;
const stepsIn = (parts: Part[]) => parts.flatMap(({ calls, doubt }) => (doubt ? [undefined] : stepsOf(calls)));

function readScene({ text, ownEnd }: Task, offered: Profile[], canAsk: boolean): Scene {
  const tools = offered.filter((tool) => !delegates(tool));
  const hints = tools.flatMap(({ input }) => leavesOf(input).flatMap((field) => [...field.hints]));
  const terms = [...hints, ...tools.flatMap((tool) => [...tool.terms, ...tool.nameTerms])];
  const tokens = tokenize(
    text,
    terms.filter((term) => isChinese(term) && ![...term].some(isFiller)),
  );
  const deeds = new Set(tools.filter((tool) => !onlyLooks(tool)).flatMap(deedsOf));
  const things = new Set(offered.flatMap(({ nouns }) => [...nouns]));
  const cut = (isWithin: (token: Token) => boolean) => clausesOf(text, tokens.filter(isWithin), deeds, things);
  const own = cut(({ at }) => at < ownEnd);
  return {
    tools,
    agents: offered.filter(delegates),
    canAsk,
    asked: own.filter(({ mood }) => mood !== 'statement' && mood !== 'prohibition'),
    statements: own.filter(({ mood }) => mood === 'statement'),
    prohibitions: own.filter(({ mood }) => mood === 'prohibition'),
    background: cut(({ at }) => at >= ownEnd),
  };
}

function contextOf({ tools, canAsk, asked, statements, background }: Scene, clause: Clause, parts: Part[]): Context {
  const at = startOf(clause);
  const later = statements.filter((each) => startOf(each) > at);
  const past = [
    ...statements.filter((each) => startOf(each) < at).map((each) => ({ clause: each, calls: [each] })),
    ...parts,
  ]
    .sort((a, b) => startOf(b.clause) - startOf(a.clause))
    .flatMap(({ calls }): Context['sources'] => calls.toReversed());
  const near = [...later.filter(({ sentence }) => sentence === clause.sentence), ...past, ...later];
  const sources = [...near.slice(0, MOST_SOURCES), ...background.slice(0, MOST_SOURCES)];
  const from = asked.map(startOf).findLast((start) => start < at) ?? -1;
  const to = asked.map(startOf).find((start) => start > at) ?? Number.POSITIVE_INFINITY;
  const beside = statements.filter((each) => startOf(each) > from && startOf(each) < to).slice(0, MOST_SOURCES);
  return { tools, steps: stepsIn(parts), sources, beside, canAsk };
}

/** "…and tell me the total" is answered by what has been looked up. */
function needsNoCall({ clause, calls, doubt }: Part, { steps }: Context): boolean {
  const { source, tokens } = clause;
  const latest = steps.at(-1)?.tool;
  const isValue = (token: Token, n: number) => !isPlain(token) || (n > 0 && /^\p{Lu}./u.test(token.value));
  const hasNews = tokens.filter(isValue).some(({ value }) => !givenIn(steps).includes(value.toLowerCase()));
  if (!latest || hasNews || doubt === 'condition') return false;
  // "Use get_weather for that."
  if (tokens.every(({ word }) => word === latest.name.toLowerCase() || isFiller(word) || TASK.invoking.has(word)))
    return true;
  const isReport = TASK.reporting.test(proseOf(source, tokens));
  const isFollowUp = onlyLooks(latest) && (isReport || !clause.verb);
  if (!doubt) return isFollowUp && calls.every(({ tool }) => tool === latest || (isReport && tool.verb === 'search'));
  const fetches = TASK.fetching.has(clause.verb?.word ?? '');
  return isReport || (onlyLooks(latest) && isLook(clause) && !fetches && doubt !== 'no-value');
}

/** Whether a clause that got no call puts the change before it in doubt. */
function undermines({ clause, doubt }: Part, { calls }: Part, { asked }: Scene): boolean {
  const changes = calls.filter(({ tool }) => !onlyLooks(tool));
  if (!doubt || changes.length === 0) return false;
  // "…, unless it has shipped."
  const endsSentence = clause === asked.findLast(({ sentence }) => sentence === clause.sentence);
  const isAfterthought = endsSentence && proseOf(clause.source, clause.tokens).search(TASK.condition) === 0;
  // The words may have been meant for an argument that is still open.
  const isDetail = clause.mood === 'order' && (!clause.verb || says(clause, TASK.it));
  const isOpen = changes.some(({ tool, values }) => values.size < leavesOf(tool.input).length);
  return clause.mood === 'correction' || isAfterthought || (isDetail && isOpen);
}

/** Adds a clause to the parts so far, which it may also change. */
function draftClause(scene: Scene, clause: Clause, parts: Part[], facts: Clause[]): void {
  const { tools, agents } = scene;
  const previous = parts.at(-1);
  // To reply to something that a search has found, it has to be read.
  const found = says(clause, TASK.replying) && previous?.calls.at(-1);
  if (found) previous?.calls.push(...lookAfter(tools, found, stepsIn(parts).length));

  const context = contextOf(scene, clause, parts);
  const named = addressee(clause, agents);
  const part = named ? declined(clause, 'no-tool') : chooseOrRecut(clause, context);
  const atWork = previous?.calls.find(({ tool }) => delegates(tool))?.tool;
  const agent = part.doubt && (named ?? atWork ?? likelyAgent(clause, agents));
  if (!agent && needsNoCall(part, context)) return;
  const joined =
    previous && !agent && chooseJoined(previous, part, contextOf(scene, previous.clause, parts.slice(0, -1)));
  if (joined) {
    parts.splice(-1, 1, joined);
    return;
  }
  if (previous && !atWork && undermines(part, previous, scene))
    parts.splice(-1, 1, declined(previous.clause, 'condition'));
  if (agent) {
    // Clauses in a row for one agent make one brief, since it remembers nothing from call to call.
    const earlier = agent === atWork ? (parts.pop()?.clause.tokens ?? []) : [];
    const whole = { ...clause, tokens: [...earlier, ...clause.tokens] };
    parts.push({ clause: whole, calls: [briefOf(agent, whole, facts)] });
  } else parts.push(previous ? part : { ...part, calls: [...lookBefore(tools, part.calls), ...part.calls] });
}

/** A prohibition that bears on a change makes that change unsure: "Delete the logs. Don't touch today's." */
function restricts({ tokens }: Clause, { tool, values }: Call): boolean {
  const given = givenIn([{ tool, values }]);
  const namesIt =
    tokens.every(isPlain) || tokens.some((token) => !isPlain(token) && given.includes(token.value.toLowerCase()));
  const isSameDeed = tokens.some(({ term }) => verbsLike(term).includes(deedsOf(tool)[0] ?? ''));
  const isOther = tokens.some(({ word }) => TASK.vague.has(word) && !TASK.negation.has(word));
  const namesFlag = leavesOf(tool.input).some(
    ({ type, terms }) => type === 'boolean' && tokens.some(({ term }) => terms.has(term)),
  );
  return !onlyLooks(tool) && ((namesIt && isSameDeed && !isOther) || namesFlag || given.includes('{{each'));
}

function planSteps({ clause, calls, doubt }: Part, prohibitions: Clause[]): DraftStep[] {
  const text = textOf(clause.source, clause.tokens);
  if (doubt) return [{ for: text, doubt }];
  const isRestricted = prohibitions.some((each) => calls.some((call) => restricts(each, call)));
  // A step in the place of each call keeps the numbers that later steps refer to.
  if (isRestricted) return stepsOf(calls).map(() => ({ for: text, doubt: 'condition' }));
  return calls.flatMap((call) =>
    argumentsOf(call).map((args, n) => ({
      tool: call.tool.name,
      ...(Object.keys(args).length > 0 && { arguments: args }),
      ...(n > 0 && { together: true }),
      ...(call.optional && { optional: true }),
      for: text,
    })),
  );
}

/** The calls that a task asks for. A clause that leaves any doubt gets a step with no tool. */
export function draftPlan(task: Task, offered: Profile[], canAsk: boolean): DraftStep[] {
  const scene = readScene(task, offered, canAsk);
  const handedAt = task.text.length - (task.handedOver?.length ?? 0);
  const facts = [...scene.statements, ...scene.background.filter((clause) => startOf(clause) < handedAt)];
  const parts: Part[] = [];
  for (const clause of scene.asked.slice(0, MOST_CLAUSES)) draftClause(scene, clause, parts, facts);
  const lastCall = parts.at(-1)?.calls.at(-1);
  if (lastCall) parts.at(-1)?.calls.push(...lookAfter(scene.tools, lastCall, stepsIn(parts).length, 'first'));

  const steps = parts.flatMap((part) => planSteps(part, scene.prohibitions));
  const tooMany = textOf(task.text, scene.asked[MOST_CLAUSES]?.tokens ?? []);
  const unread = task.unread || tooMany || (parts.length === 0 && task.text.slice(0, task.ownEnd).trim());
  return unread ? [...steps, { for: unread, doubt: 'no-tool' }] : steps;
}
