import { nanoid } from 'nanoid';
import { applyChanges, changesBetween, isSameValue } from '../../../scenario/edits/changes';
import type { ScenarioInput } from '../../../scenario/schema';
import { type Attempt, type Draft, database } from '../../storage/database';
import { describeDamage, isIntact } from '../../storage/intact';
import { openDraft, openNew } from '../documents';
import { currentDraft, inFlight, updateDraft } from '../draft';
import { engine } from '../engine';
import { announce } from '../notices';
import { catalog, usePage } from '../page';
import { applyLimits } from '../run';
import { attemptLocks } from './locks';

/** A built-in lesson's attempt has the lesson's id. */
export type AttemptDraft = Draft & { attempt: Attempt };

/** The latest first. Where nothing can be stored, they last as long as the page. */
export async function listAttempts(): Promise<AttemptDraft[]> {
  const read = async () => (usePage.getState().embedded ? [] : (await database()).getAll('attempts'));
  const unsaved = new Map(inFlight);
  const stored = (await read().catch(() => [])).filter(isIntact.attempts).filter(({ id }) => !unsaved.has(id));
  return [...stored, ...unsaved.values()]
    .flatMap(({ attempt, ...draft }) => (attempt ? { ...draft, attempt } : []))
    .sort((one, other) => other.savedAt - one.savedAt);
}

export const lessonsOfAssignment = (attempts: readonly AttemptDraft[], id: string | undefined): AttemptDraft[] =>
  attempts
    .filter(({ attempt: { assignment } }) => assignment && assignment.id === id)
    .sort((one, other) => Number(one.attempt.assignment?.position) - Number(other.attempt.assignment?.position));

export async function forgetAttempts(ids: readonly string[]): Promise<void> {
  for (const id of ids) inFlight.delete(id);
  const db = await database();
  await Promise.all(ids.map((id) => db.delete('attempts', id)));
}

export function newAttempt(id: string, base: ScenarioInput, lesson: string | undefined): AttemptDraft {
  const attempt = { base, hintsShown: 0, workId: nanoid(8) };
  return { id, input: base, lesson, attempt, foreign: true, typed: {}, savedAt: Date.now() };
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

/** Carries a learner's changes over to today's version of a built-in lesson. */
async function bringUpToDate(draft: AttemptDraft): Promise<AttemptDraft> {
  const base = await engine().lessonAsSet(draft.id);
  if (!base || isSameValue(base, draft.attempt.base)) return draft;
  const input = applyChanges(base, changesBetween(draft.attempt.base, draft.input)) as ScenarioInput;
  return { ...draft, input, attempt: { ...draft.attempt, base } };
}

/** An assignment's id opens its first lesson. False when this browser knows no such lesson. */
export async function openLesson(id: string): Promise<boolean> {
  const attempts = await listAttempts();
  const stored = attempts.find((each) => each.id === id) ?? lessonsOfAssignment(attempts, id)[0];
  const draft = stored ? await bringUpToDate(stored) : await builtInAttempt(id);
  if (!draft) return false;
  const wasDamaged = !stored && !usePage.getState().embedded && (await setAside(id).catch(() => false));
  await openAttempt(draft, draft === stored);
  // The stored run was of the old version, so it is made again.
  if (stored && draft !== stored) applyLimits();
  if (wasDamaged) announce(describeDamage('Your earlier go at this lesson'));
  return true;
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
