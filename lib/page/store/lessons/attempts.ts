import { nanoid } from 'nanoid';
import { applyChanges, changesBetween } from '../../../scenario/edits/changes';
import type { ScenarioInput } from '../../../scenario/schema';
import { type Attempt, type Draft, database } from '../../storage/database';
import { listDrafts } from '../../storage/drafts';
import { describeDamage, isIntact } from '../../storage/intact';
import { openDraft, openNew } from '../documents';
import { currentDraft, updateDraft } from '../draft';
import { engine } from '../engine';
import { announce } from '../notices';
import { catalog, followAddress, lessonAddress } from '../page';
import { attemptLocks } from './locks';

/** A built-in lesson's attempt has the lesson's id. */
export type AttemptDraft = Draft & { attempt: Attempt };

const isSame = (one: unknown, other: unknown) => changesBetween(one, other).length === 0;

/** The latest first. Without storage there are none, and the first save reports it. */
export async function listAttempts(): Promise<AttemptDraft[]> {
  const stored = await database()
    .then((db) => db.getAll('attempts'))
    .catch(() => []);
  return stored
    .filter(isIntact.attempts)
    .flatMap(({ attempt, ...draft }) => (attempt ? { ...draft, attempt } : []))
    .sort((one, other) => other.savedAt - one.savedAt);
}

export async function forgetAttempts(ids: readonly string[]): Promise<void> {
  const db = await database();
  await Promise.all(ids.map((id) => db.delete('attempts', id)));
}

function newAttempt(id: string, base: ScenarioInput, lesson: string | undefined): AttemptDraft {
  return { id, input: base, lesson, attempt: { base, hintsShown: 0 }, foreign: true, typed: {}, savedAt: Date.now() };
}

async function builtInAttempt(id: string): Promise<AttemptDraft | undefined> {
  const base = await engine().lessonAsSet(id);
  return base && newAttempt(id, base, id);
}

const openAttempt = (draft: AttemptDraft, isStored = false) => openDraft(draft, isStored, attemptLocks(draft.attempt));

/** Keeps a damaged attempt under another id, since a fresh one is about to take its own. False if there is none. */
async function setAside(id: string): Promise<boolean> {
  const db = await database();
  const found = await db.get('attempts', id);
  if (!found || isIntact.attempts(found)) return false;
  await db.put('attempts', { ...found, id: nanoid() });
  return true;
}

/** Carries a learner's changes over to today's version of a built-in lesson. Their run was of the old one. */
async function bringUpToDate(draft: AttemptDraft): Promise<AttemptDraft> {
  const base = await engine().lessonAsSet(draft.id);
  if (!base || isSame(base, draft.attempt.base)) return draft;
  const input = applyChanges(base, changesBetween(draft.attempt.base, draft.input)) as ScenarioInput;
  return { ...draft, input, runId: undefined, attempt: { ...draft.attempt, base } };
}

/** It came in a link, and is stored once it is open. */
let arrived: AttemptDraft | undefined;

/** False when this browser knows no such lesson. */
export async function openLesson(id: string): Promise<boolean> {
  const stored = (await listAttempts()).find((each) => each.id === id);
  const draft = stored ? await bringUpToDate(stored) : arrived?.id === id ? arrived : await builtInAttempt(id);
  arrived = undefined;
  if (!draft) return false;
  const wasDamaged = !stored && (await setAside(id).catch(() => false));
  await openAttempt(draft, draft === stored);
  if (wasDamaged) announce(describeDamage('Your earlier go at this lesson'));
  return true;
}

async function isBuiltInLesson(base: ScenarioInput, lesson?: string): Promise<boolean> {
  const builtIn = lesson === undefined ? undefined : await engine().lessonAsSet(lesson);
  if (!builtIn) return false;
  // An attempt that was begun before lessons stated their plans has none.
  const { plan: _plan, planFor: _planFor, ...model } = builtIn.model ?? {};
  return isSame(builtIn, base) || isSame({ ...builtIn, model }, base);
}

/** A link with no changes starts its lesson, or goes back to it. One with changes is a learner's work. */
export async function placeLesson(base: ScenarioInput, input: ScenarioInput, lesson?: string): Promise<string> {
  const sentBack = !isSame(base, input);
  const builtIn = (await isBuiltInLesson(base, lesson)) ? lesson : undefined;
  if (builtIn && !sentBack) return builtIn;
  const known = (await listAttempts()).find(
    ({ attempt, input: stored }) =>
      isSame(attempt.base, base) && !!attempt.sentBack === sentBack && (!sentBack || isSame(stored, input)),
  );
  if (known) return known.id;
  const fresh = newAttempt(nanoid(10), base, builtIn);
  arrived = { ...fresh, input, attempt: { ...fresh.attempt, sentBack } };
  return fresh.id;
}

export async function openLessonLink(...shared: Parameters<typeof placeLesson>): Promise<void> {
  history.replaceState(null, '', lessonAddress(await placeLesson(...shared)));
  followAddress();
}

/** Whether this browser has the same lesson. A link carries its own, which a learner could have made easier. */
export async function isKnownLesson(base: ScenarioInput, lesson?: string): Promise<boolean> {
  if (await isBuiltInLesson(base, lesson)) return true;
  const opened = (await listAttempts()).flatMap(({ attempt }) => (attempt.sentBack ? [] : attempt.base));
  const written = (await listDrafts().catch(() => [])).map(({ input }) => input);
  return [...opened, ...written].some((known) => isSame(known, base));
}

export function updateAttempt(change: Partial<Attempt>): void {
  const { attempt } = currentDraft();
  if (attempt) updateDraft({ attempt: { ...attempt, ...change } });
}

/** Undoes every change. What has been solved stays solved. */
export async function startOver({ id, lesson, attempt }: AttemptDraft): Promise<void> {
  const fresh = (await builtInAttempt(id)) ?? newAttempt(id, attempt.base, lesson);
  await openAttempt({ ...fresh, attempt: { ...attempt, base: fresh.attempt.base } });
}

export const copyToPlayground = ({ input, lesson }: Draft) => openNew({ input, lesson, foreign: true, edited: true });

/** The first built-in lesson that is unsolved, looking on from the one given and then from the start. */
export function nextLesson(attempts: readonly AttemptDraft[], after?: string) {
  const { lessons } = catalog();
  const from = lessons.findIndex(({ id }) => id === after) + 1;
  const isOpen = ({ id }: { id: string }) =>
    id !== after && !attempts.some((each) => each.id === id && each.attempt.solved);
  return lessons.slice(from).find(isOpen) ?? lessons.find(isOpen);
}
