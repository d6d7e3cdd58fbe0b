// The drafter cuts a task into clauses, and holds each against every tool. A clause gets a call only if one tool accounts
// for its words better than any other, with every required argument filled and no value left over.
import { asText } from '../../../core/json';
import type { Profile } from '../../../text/tool-profile';
import { isChinese } from '../../../text/words';
import type { Task } from '../reading/task';
import type { DraftStep } from '../schema';
import { argumentsOf, type Call, type Context, givenIn, stepsOf, withCalls } from './call';
import { choose, declined, type Part } from './choose';
import { type Clause, clausesOf, proseOf, textOf } from './clauses';
import { addressee, briefOf, delegates, likelyAgent } from './delegation';
import { lookAfter, lookBefore } from './extra-looks';
import { isLook } from './fit';
import { isPlain, tokenize } from './tokens';
import { deedsOf, leavesOf, onlyLooks } from './tools';
import { isFiller, TASK, verbsLike } from './words';

const MOST_CLAUSES = 60;
const MOST_SPLITS = 6;

const changes = (part?: Part) => !!part?.calls.some(({ tool }) => !onlyLooks(tool));

/** "Set the heat to 20 and the lights to 50" is two clauses with one verb. */
function chooseHalves(clause: Clause, context: Context): Part | undefined {
  const { tokens, verb } = clause;
  const breaks = tokens.flatMap(({ word }, n) => (n > 1 && TASK.listing.has(word) ? n : [])).slice(0, MOST_SPLITS);
  for (const n of breaks) {
    const first = choose({ ...clause, tokens: tokens.slice(0, n) }, context);
    if (first.doubt) continue;
    const rest = { ...clause, tokens: [...(verb ? [verb] : []), ...tokens.slice(n + 1)] };
    const after = withCalls(context, first.calls);
    const second = choose(rest, after);
    const calls = second.doubt ? chooseHalves(rest, after)?.calls : second.calls;
    if (calls) return { clause, calls: [...first.calls, ...calls] };
    return undefined;
  }
  return undefined;
}

/** Two clauses as one call, where the second only adds details: "Create a ticket. Set its priority to high." */
function chooseJoined(previous: Part, part: Part, all: Clause['tokens'], context: Context): Part | undefined {
  const { verb, tokens } = part.clause;
  if ([previous, part].some(({ doubt }) => doubt === 'condition') || !(previous.doubt || part.doubt || changes(part)))
    return undefined;
  const isWeak = TASK.setting.has(verb?.word ?? '') || TASK.detailing.has(verb?.word ?? '');
  const joint = all
    .filter(({ end }) => end <= (tokens[0]?.at ?? 0))
    .slice(-1)
    .filter(({ kind }) => kind === 'mark');
  const isLeadIn =
    !previous.clause.verb &&
    previous.clause.mood === 'order' &&
    previous.clause.tokens.length < 4 &&
    !previous.clause.tokens.every(isPlain);
  const added = tokens.filter((token) => isLeadIn || !isWeak || token !== verb);
  const joined = choose(
    { ...(isLeadIn ? part : previous).clause, tokens: [...previous.clause.tokens, ...joint, ...added] },
    context,
  );
  const [call, before, own] = [joined, previous, part].map(({ calls }) => calls.at(-1));
  const namesArgument = [...(call?.values.keys() ?? [])].some(({ terms }) =>
    [...terms].some((term) => verb && term.startsWith(verb.term)),
  );
  const addsValue =
    call &&
    call.values.size > (before?.values.size ?? 0) &&
    (!own || own.tool === call.tool || before?.tool.verb === 'create') &&
    (!before || before.tool === call.tool);
  return addsValue && (!verb || isWeak || namesArgument || isLeadIn) ? joined : undefined;
}

/** "…and tell me the total" is answered by what has been looked up. */
function needsNoCall({ clause, calls, doubt }: Part, { steps }: Context): boolean {
  const latest = steps.at(-1);
  const given = givenIn(steps);
  const news = clause.tokens.filter(
    (token, n) =>
      (!isPlain(token) || (n > 0 && /^\p{Lu}./u.test(token.value))) && !given.includes(token.value.toLowerCase()),
  );
  if (!latest || news.length > 0) return false;
  if (
    clause.tokens.every(
      ({ word }) => word === latest.tool.name.toLowerCase() || isFiller(word) || TASK.invoking.has(word),
    )
  )
    return true;
  const isReport = TASK.reporting.test(proseOf(clause.source, clause.tokens));
  if (!doubt)
    return (
      (isReport && calls.every(({ tool }) => tool.verb === 'search') && onlyLooks(latest.tool)) ||
      ((isReport || !clause.verb) && calls.every(({ tool }) => tool === latest.tool && onlyLooks(tool)))
    );
  return (
    doubt !== 'condition' &&
    (isReport ||
      (isLook(clause) &&
        !!(clause.verb || clause.mood === 'question') &&
        doubt !== 'no-value' &&
        onlyLooks(latest.tool)))
  );
}

/** A prohibition that bears on a change makes that change unsure: "Delete the logs. Don't touch today's." */
function restricts({ tokens }: Clause, { tool, values }: Call): boolean {
  const given = asText([...values.values()]);
  const namesIt = tokens.every(isPlain) || tokens.some((token) => !isPlain(token) && given.includes(token.value));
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
  const [agents, tools] = [offered.filter(delegates), offered.filter((tool) => !delegates(tool))];
  const known = tools.flatMap(({ terms, nameTerms, input }) => [
    ...terms,
    ...nameTerms,
    ...leavesOf(input).flatMap(({ hints }) => [...hints]),
  ]);
  const tokens = tokenize(
    task.text,
    known.filter((term) => isChinese(term) && ![...term].some(isFiller)),
  );
  const deeds = new Set(tools.flatMap((tool) => (onlyLooks(tool) ? [] : deedsOf(tool))));
  const things = new Set(offered.flatMap(({ nouns }) => [...nouns]));
  const clausesIn = (isOwn: boolean) =>
    clausesOf(
      task.text,
      tokens.filter(({ at }) => at < task.ownEnd === isOwn),
      deeds,
      things,
    );
  const all = clausesIn(true);
  // A stage takes values from the larger task, and no orders.
  const background = clausesIn(false);
  const statements = all.filter(({ mood }) => mood === 'statement');
  const prohibitions = all.filter(({ mood }) => mood === 'prohibition');
  const asked = all.filter(({ mood }) => mood !== 'statement' && mood !== 'prohibition');
  const startOf = (clause: Clause) => clause.tokens[0]?.at ?? 0;

  function contextOf(clause: Clause, parts: Part[]): Context {
    const later = statements.filter((each) => startOf(each) > startOf(clause));
    const earlier = all.filter((each) => startOf(each) < startOf(clause));
    const past = earlier.flatMap((each): Context['sources'] =>
      each.mood === 'statement' ? [each] : (parts.find((part) => startOf(part.clause) === startOf(each))?.calls ?? []),
    );
    const steps = parts.flatMap(({ calls, doubt }) => (doubt ? [undefined] : stepsOf(calls)));
    const sources = [
      ...later.filter(({ sentence }) => sentence === clause.sentence),
      ...past.reverse(),
      ...later,
      ...background,
    ];
    const isBetween = (other: Clause, each: Clause) =>
      startOf(other) > startOf(each) === startOf(other) < startOf(clause) && other.tokens[0] !== clause.tokens[0];
    const beside = statements.filter((each) => !asked.some((other) => isBetween(other, each)));
    return { tools, steps, sources, beside, canAsk };
  }

  const parts: Part[] = [];
  for (const clause of asked.slice(0, MOST_CLAUSES)) {
    const previous = parts.at(-1);
    // To reply to something that a search has found, it has to be read.
    const found = clause.tokens.some(({ word }) => TASK.replying.has(word)) && previous?.calls.at(-1);
    if (found) previous?.calls.push(...lookAfter(tools, found, contextOf(clause, parts).steps.length));
    // "…, unless it has shipped" bears on the order before it.
    const isAfterthought =
      clause.mood === 'correction' ||
      (clause.mood === 'condition' &&
        clause === asked.findLast(({ sentence }) => sentence === clause.sentence) &&
        proseOf(task.text, clause.tokens).search(TASK.condition) === 0);
    if (previous && isAfterthought && changes(previous)) parts.splice(-1, 1, declined(previous.clause, 'condition'));

    const context = contextOf(clause, parts);
    const named = addressee(clause, agents);
    let part = named ? declined(clause, 'no-tool') : choose(clause, context);
    if (part.doubt && !named) part = chooseHalves(clause, context) ?? part;
    const atWork = previous?.calls.find(({ tool }) => delegates(tool))?.tool;
    const agent = part.doubt && (named ?? atWork ?? likelyAgent(clause, agents));
    if (agent) {
      // Clauses in a row for one agent make one brief, since it remembers nothing from call to call.
      const whole = {
        ...clause,
        tokens: [...(agent === atWork ? (parts.pop()?.clause.tokens ?? []) : []), ...clause.tokens],
      };
      parts.push({
        clause: whole,
        calls: [
          briefOf(agent, whole, [
            ...statements,
            ...background.filter((each) => startOf(each) < task.text.length - (task.handedOver?.length ?? 0)),
          ]),
        ],
      });
    } else if (!needsNoCall(part, context)) {
      const joined = previous && chooseJoined(previous, part, tokens, contextOf(previous.clause, parts.slice(0, -1)));
      if (joined) parts.pop();
      else if (parts.length === 0) part.calls.unshift(...lookBefore(tools, part.calls));
      parts.push(joined ?? part);
    }
  }
  const last = parts.at(-1);
  const lastCall = last?.calls.at(-1);
  if (last && lastCall)
    last.calls.push(...lookAfter(tools, lastCall, contextOf(last.clause, parts).steps.length, 'first'));

  const steps = parts.flatMap((part) => planSteps(part, prohibitions));
  const tooMany = asked[MOST_CLAUSES] && textOf(task.text, asked[MOST_CLAUSES].tokens);
  const unread = task.unread || tooMany || (parts.length === 0 && task.text.slice(0, task.ownEnd).trim());
  return unread ? [...steps, { for: unread, doubt: 'no-tool' }] : steps;
}
