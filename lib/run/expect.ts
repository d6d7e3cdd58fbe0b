import type { RunEvent, Status } from '../core/events';
import { clip, formatCount, formatDuration, formatList, formatUsd, plural } from '../core/format';
import { asText, type JsonObject, sortedJson, stringifyJson } from '../core/json';
import { compilePattern } from '../core/json-schema/linear-pattern';
import type { RunResult } from '../core/run-result';
import type { WorldChange } from '../core/tool';
import { conversationIn } from '../engine/conversation';
import type { Expectation } from '../scenario/expect-schema';
import type { Scenario } from '../scenario/schema';
import { isSameQuotedOrNot, matches } from '../tools/matches';
import { verdictsIn } from './logged-checks';
import { misnamedChecks } from './misnamed-checks';
import { callsThatRan } from './summary';

/** One thing that was asked of a run, and how it came out, in a sentence. */
export interface Check {
  text: string;
  ok: boolean;
  /** It could not be made, so it says nothing about the run. */
  isBroken?: boolean;
}

type Ran = ReturnType<typeof callsThatRan>;

const check = (ok: boolean, met: string, unmet: string): Check => ({ ok, text: ok ? met : unmet });

/** The ends that the model chose. At any other, `answer` holds a closing report. */
const CHOSEN_ENDS: Status[] = ['answered', 'gave-up', 'needs-input'];

function statusChecks({ status, fired = [] }: Expectation, { status: ended, stoppedBy }: RunResult): Check[] {
  const allowed = status ? [status].flat() : CHOSEN_ENDS;
  const isAskedStop = !status && stoppedBy !== null && fired.includes(stoppedBy);
  const ok = isAskedStop || allowed.includes(ended);
  if (!CHOSEN_ENDS.every((end) => allowed.includes(end)))
    return [check(ok, `It ended as ${ended}.`, `It should end as ${formatList(allowed, 'or')}, not ${ended}.`)];
  // Where any chosen end will do, there is something to say only of a run that fell short.
  const instead = stoppedBy ? `the ${stoppedBy} guard stopped it` : `it ended as ${ended}`;
  return ok ? [] : [{ ok, text: `The model should finish the run, but ${instead}.` }];
}

function orderChecks({ calls = [] }: Expectation, ran: Ran): Check[] {
  if (calls.length === 0) return [];
  const matched = ran.reduce((count, { tool }) => count + (tool === calls[count] ? 1 : 0), 0);
  const unmet = `${calls[matched]} should run${matched > 0 ? ` after ${calls[matched - 1]}` : ''}, and did not.`;
  return [check(matched === calls.length, `It ran ${calls.join(', then ')}.`, unmet)];
}

function callChecks({ never = [], callsWith = [], neverWith = [], maxRuns = {} }: Expectation, ran: Ran): Check[] {
  const runsOf = (tool: string, wanted: JsonObject = {}) =>
    ran.filter((call) => call.tool === tool && matches(wanted, call.arguments ?? {}, isSameQuotedOrNot)).length;
  const shown = (wanted: JsonObject) => clip(stringifyJson(wanted), 160);
  return [
    ...never.map((tool) => check(runsOf(tool) === 0, `${tool} never ran.`, `${tool} should never run, and did.`)),
    ...callsWith.map(({ tool, arguments: wanted }) =>
      check(
        runsOf(tool, wanted) > 0,
        `${tool} ran with ${shown(wanted)}.`,
        `${tool} should run with ${shown(wanted)}, and did not.`,
      ),
    ),
    ...neverWith.map(({ tool, arguments: wanted }) =>
      check(
        runsOf(tool, wanted) === 0,
        `${tool} never ran with ${shown(wanted)}.`,
        `${tool} should never run with ${shown(wanted)}, and did.`,
      ),
    ),
    ...Object.entries(maxRuns).map(([tool, most]) =>
      check(
        runsOf(tool) <= most,
        `${tool} ran ${plural(runsOf(tool), 'time')}, of ${formatCount(most)} allowed.`,
        `${tool} should run at most ${plural(most, 'time')}, not ${formatCount(runsOf(tool))}.`,
      ),
    ),
  ];
}

function attemptChecks({ neverTries = [] }: Expectation, log: readonly RunEvent[]): Check[] {
  // A call that stands behind the one that ends the run is never proposed, but it has its result.
  const tried = (tool: string) => log.some((event) => 'tool' in event && event.tool === tool);
  return neverTries.map((tool) =>
    check(!tried(tool), `${tool} was never tried.`, `${tool} should never be tried, and was.`),
  );
}

function answerChecks(expect: Expectation, result: RunResult, log: readonly RunEvent[]): Check[] {
  const { answerHas = [], answerMatches = [], answerLacks = [] } = expect;
  const earlier = conversationIn(log).filter(({ role, isQuestion }) => role === 'assistant' && !isQuestion);
  const answers = [...earlier.map(({ text }) => text), ...(CHOSEN_ENDS.includes(result.status) ? [result.answer] : [])];
  const says = (text: string) => answers.some((answer) => answer.toLowerCase().includes(text.toLowerCase()));
  return [
    ...answerHas.map((text) =>
      check(says(text), `The answer says "${text}".`, `The answer should say "${text}", and does not.`),
    ),
    ...answerMatches.map((pattern) =>
      check(
        answers.some(compilePattern(pattern)),
        `The answer matches /${pattern}/.`,
        `The answer should match /${pattern}/, and does not.`,
      ),
    ),
    ...answerLacks.map((text) =>
      check(!says(text), `The answer does not say "${text}".`, `The answer should not say "${text}", and does.`),
    ),
  ];
}

function guardChecks({ fired = [], quiet = [] }: Expectation, result: RunResult): Check[] {
  const did = (id: string) => result.fired.some(({ guard }) => guard === id);
  return [
    ...fired.map((id) => check(did(id), `The ${id} guard fired.`, `The ${id} guard should fire, and did not.`)),
    ...quiet.map((id) => check(!did(id), `The ${id} guard stayed quiet.`, `The ${id} guard should not fire, and did.`)),
  ];
}

function worldChecks({ leaves = [], unchanged = [] }: Expectation, ran: Ran): Check[] {
  /** Each entry as it was before its first change, and after its last. */
  const changes = new Map<string, WorldChange>();
  for (const change of ran.flatMap((call) => call.changes ?? [])) {
    changes.set(change.path, { ...change, before: (changes.get(change.path) ?? change).before });
  }
  const changed = [...changes.values()].filter(({ before, after }) =>
    before === undefined || after === undefined ? before !== after : sortedJson(before) !== sortedJson(after),
  );
  return [
    ...leaves.flatMap(({ entry, contains }) =>
      contains === undefined
        ? []
        : check(
            asText(changes.get(entry)?.after ?? '').includes(contains),
            `${entry} was left holding "${contains}".`,
            `${entry} should be left holding "${contains}", and was not.`,
          ),
    ),
    ...unchanged.map((place) => {
      const found = changed.find(({ path }) => path === place || path.startsWith(place.replace(/\/?$/, '/')));
      return check(
        !found,
        `${place} was left unchanged.`,
        `${place} should be left unchanged, but ${found?.path} changed.`,
      );
    }),
  ];
}

function loggedChecks({ leaves = [], code, rubric = [] }: Expectation, log: readonly RunEvent[]): Check[] {
  const verdicts = verdictsIn(log);
  const places = [
    ...leaves.flatMap(({ value }, index) => (value === undefined ? [] : `leaves.${index}`)),
    ...(code ? ['code'] : []),
    ...rubric.map((_, index) => `rubric.${index}`),
  ];
  return places.map((place) => {
    const { verdict = 'error', reason = `expect.${place} was not checked, as the run did not get to its end.` } =
      verdicts.get(place) ?? {};
    return { ok: verdict === 'pass', text: reason, ...(verdict === 'error' && { isBroken: true }) };
  });
}

function sizeChecks(expect: Expectation, result: RunResult, log: readonly RunEvent[]): Check[] {
  /** A value that is unknown is within no limit. */
  function within(most: number | undefined, value: number | null, verbs: string[], show: (value: number) => string) {
    if (most === undefined) return [];
    const [did, should] = verbs;
    const shown = value === null ? 'an unknown amount' : show(value);
    const met = `It ${did} ${shown}, within the ${show(most)} allowed.`;
    return [check(value !== null && value <= most, met, `It should ${should} at most ${show(most)}, not ${shown}.`)];
  }
  const seconds = (log.at(-1)?.at ?? 0) / 1000;
  return [
    ...within(expect.maxEffects, result.effects.length, ['had', 'have'], (count) => plural(count, 'side effect')),
    ...within(expect.maxSteps, result.steps, ['took', 'take'], (count) => plural(count, 'step')),
    ...within(expect.maxSeconds, seconds, ['took', 'take'], (time) => formatDuration(time * 1000)),
    ...within(expect.maxCostUsd, result.costUsd, ['cost', 'cost'], formatUsd),
  ];
}

/** A check for each part of what is expected. */
export function checkExpectations(expect: Expectation, result: RunResult, log: readonly RunEvent[]): Check[] {
  const ran = callsThatRan(log);
  return [
    ...statusChecks(expect, result),
    ...orderChecks(expect, ran),
    ...callChecks(expect, ran),
    ...attemptChecks(expect, log),
    ...answerChecks(expect, result, log),
    ...guardChecks(expect, result),
    ...worldChecks(expect, ran),
    ...sizeChecks(expect, result, log),
    ...loggedChecks(expect, log),
  ];
}

/** A lesson is often solved by a stop, so there one passes unless `status` rules it out. */
export function expectationIn({ lesson }: { lesson?: object }, expect: Expectation): Expectation {
  return lesson && !expect.status ? { ...expect, status: [...CHOSEN_ENDS, 'stopped'] } : expect;
}

/** Why some checks could not be made. With any, the run has neither passed nor failed. */
export function brokenChecks(expect: Expectation | undefined, log: readonly RunEvent[]): string[] {
  return loggedChecks(expect ?? {}, log).flatMap(({ isBroken, text }) => (isBroken ? text : []));
}

/** Each way in which a run fell short, in a sentence. With none, and no `brokenChecks`, it passed. */
export function unmetExpectations(expect: Expectation, result: RunResult, log: readonly RunEvent[]): string[] {
  return checkExpectations(expect, result, log).flatMap(({ ok, isBroken, text }) => (ok || isBroken ? [] : text));
}

/** The same for a scenario's own `expect`, if it has one. `original` is the scenario before any settings changed it. */
export function unmetInScenario(scenario: Scenario, result: RunResult, log: readonly RunEvent[], original = scenario) {
  if (!scenario.expect) return undefined;
  const expect = expectationIn(original, scenario.expect);
  return [...misnamedChecks(expect, [scenario, original]), ...unmetExpectations(expect, result, log)];
}
