import { exactNumber } from '../../../core/big-integers';
import { asText, type Json, type JsonObject, stringifyJson } from '../../../core/json';
import { type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { type Attempt, isSetback, shows } from '../memory/attempt';
import type { Memory } from '../memory/memory';
import { identifiersIn } from '../reading/shapes';
import type { PlanStep } from '../schema';
import { FROM_USER, stepsNamedIn } from './notation';
import { resolve } from './references';

const MOST_TRIES = 3;

export interface Step extends PlanStep {
  /** Undefined if the step names no tool, or one that is not offered. */
  profile?: Profile;
}

/** The step that the plan has come to. */
export interface Due {
  at: number;
  tool: Profile;
  /** This turn's calls, with those of the steps that go together with it. Empty if the step cannot be filled in. */
  calls: { at: number; name: string; args: JsonObject; input: string }[];
  /** The reference that has no sure value. */
  unresolved?: string;
}

/** Where the mock stands in its plan. */
export interface Progress {
  steps: Step[];
  /** The first step that has no tool. No change is made after it, since the change may have depended on it. */
  firstGap: number;
  /** The numbers of the steps whose results are used later. */
  needed: Set<number>;
  /** The steps before this one are behind it. */
  next: number;
  due?: Due;
  /** By step. A result that came in pages has several. */
  results: Attempt[][];
  /** How often the step that is due has failed, and whether it has to wait for something new. */
  tries: number;
  stuck: boolean;
  /** What the user answered about the step that is due. */
  reply?: string;
}

export function startProgress(steps: Step[]): Progress {
  const firstGap = [...steps, {}].findIndex((step: Step) => !step.profile);
  const needed = new Set(steps.flatMap((step) => stepsNamedIn(step.arguments ?? {})));
  const progress = { steps, firstGap, needed, next: 0, results: [], tries: 0, stuck: false };
  return { ...progress, due: findDue(progress) };
}

/** The step is left out because of itself, or because of a gap before it. */
export function isLeftOut({ steps, firstGap }: Progress, at: number): boolean {
  const { profile } = steps[at] ?? {};
  return !profile || (at > firstGap && (!profile.reads || profile.acts));
}

/** A result may give 7 where "7" is wanted, and the other way round. */
function asTypeOf(field: Field | undefined, value: Json): Json {
  if (field?.type === 'string' && typeof value !== 'object') return asText(value);
  return field && isNumeric(field) && /^-?\d+(?:\.\d+)?$/.test(asText(value)) ? exactNumber(asText(value)) : value;
}

function argumentsAt(progress: Progress, at: number, tool: Profile): JsonObject[] | string {
  const planned = { ...progress.steps[at]?.arguments };
  const said = at === progress.next ? progress.reply : undefined;
  const asked =
    tool.input.parts.find(({ name }) => planned[name] === FROM_USER) ??
    tool.target ??
    tool.input.parts.find(({ role }) => role === 'query');
  if (said !== undefined && asked) planned[asked.name] = FROM_USER;
  const wantsOneWord = asked && (isNumeric(asked) || /^(?:id|path|email|url|date)$/.test(asked.role));
  const reply = (wantsOneWord ? identifiersIn(said ?? '')[0]?.[1] : undefined) ?? said;
  const resolved = resolve(planned, progress.results, reply);
  if (typeof resolved === 'string') return resolved;
  const typed = ([key, value]: [string, Json]) => {
    const field = tool.input.parts.find(({ name }) => name === key);
    return [key, value === planned[key] ? value : asTypeOf(field, value)];
  };
  return resolved.map((args) => Object.fromEntries(Object.entries(args).map(typed)));
}

function findDue(progress: Progress): Due | undefined {
  let due: Due | undefined;
  for (let at = progress.next; at < progress.steps.length; at++) {
    const { profile: tool, together, optional } = progress.steps[at] ?? {};
    if (due && !together) break;
    if (!tool || isLeftOut(progress, at)) continue;
    const resolved = argumentsAt(progress, at, tool);
    if (typeof resolved === 'string') {
      if (optional && !due) continue;
      return due ?? { at, tool, calls: [], unresolved: resolved };
    }
    due ??= { at, tool, calls: [] };
    due.calls.push(...resolved.map((args) => ({ at, name: tool.name, args, input: stringifyJson(args) })));
  }
  return due;
}

function moveTo(progress: Progress, next: number): void {
  Object.assign(progress, { next, tries: 0, stuck: false, reply: undefined });
  progress.due = findDue(progress);
}

/** A poll or a further page adds to the result of the step before. */
function extendResult(progress: Progress, last: Attempt[]): void {
  const earlier = progress.results[progress.next - 1];
  const [latest, attempt] = [earlier?.at(-1), last[0]];
  if (!earlier || !latest || attempt?.name !== latest.name || !shows(attempt, 'succeeded')) return;
  if (!progress.needed.has(progress.next) || !shows(latest, 'pending', 'more-pages')) return;
  if (shows(latest, 'pending')) earlier.pop();
  earlier.push(attempt);
  progress.due = findDue(progress);
}

/** Moves the plan on by what the latest turn came to. */
export function advance({ progress, last }: Memory): void {
  const { due, steps, needed } = progress;
  const worked = last.some((attempt) => shows(attempt, 'succeeded', 'user-replied'));
  const reply = last.find((attempt) => shows(attempt, 'user-replied'));
  if (reply && due) {
    Object.assign(progress, { next: due.at, reply: reply.text, stuck: false });
    progress.due = findDue(progress);
    return;
  }
  // Once a step has failed, any call of its tool is another go at it.
  const isFor = (attempt: Attempt, call: Due['calls'][number]) =>
    attempt.name === call.name && (attempt.input === call.input || progress.tries > 0);
  const made = due?.calls.filter((call) => last.some((attempt) => isFor(attempt, call))) ?? [];
  if (!due || made.length === 0) {
    extendResult(progress, last);
    // Something new came from elsewhere, so the step that failed is worth another try.
    if (worked && progress.tries < MOST_TRIES) progress.stuck = false;
    return;
  }

  const next = (due.calls.at(-1)?.at ?? due.at) + 1;
  const foundNothing = last.every((attempt) => isSetback(attempt) && !shows(attempt, 'failed'));
  const canDoWithout = steps[due.at]?.optional || (foundNothing && next < steps.length && !needed.has(next));
  if (worked || (canDoWithout && last.some(isSetback))) {
    for (const call of made.filter(({ at }) => needed.has(at + 1))) {
      const results = last.filter((attempt) => isFor(attempt, call) && shows(attempt, 'succeeded'));
      progress.results[call.at] = [...(progress.results[call.at] ?? []), ...results];
    }
    moveTo(progress, next);
  } else if (!last.every((attempt) => shows(attempt, 'invalid-call'))) {
    Object.assign(progress, { tries: progress.tries + 1, stuck: true });
  }
}

/** The call is to the step's tool, and about the same thing. A summary may have left its arguments out. */
function isRecalledBy({ profile, arguments: args = {} }: Step, attempt: Attempt): boolean {
  const target = asText(args[profile?.target?.name ?? ''] ?? '');
  return (
    profile === attempt.tool && (attempt.input === '{}' || target.includes('{{') || attempt.input.includes(target))
  );
}

/** Finds the mock's place in its plan from a summary, which keeps the changes in order and only the latest reads. */
export function catchUp(progress: Progress, done: Attempt[], known: Attempt[], failed: Attempt[]): void {
  const { steps, results } = progress;
  let { next } = progress;
  const placeOf = (attempt: Attempt) => steps.findIndex((step, at) => at >= next && isRecalledBy(step, attempt));
  for (const attempt of done) next = Math.max(next, placeOf(attempt) + 1);
  for (const attempt of known) {
    const at = placeOf(attempt);
    if (at >= 0 && steps.slice(next, at).every(({ profile }) => profile?.reads ?? true)) next = at + 1;
  }
  steps.slice(0, next).forEach((step, at) => {
    results[at] = [...done, ...known].filter((attempt) => isRecalledBy(step, attempt));
  });
  moveTo(progress, next);
  const due = progress.due && steps[progress.due.at];
  progress.tries = due ? failed.filter((attempt) => isRecalledBy(due, attempt)).length : 0;
  progress.stuck = progress.tries > 0;
}
