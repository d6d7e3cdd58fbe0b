import { nanoid } from 'nanoid';
import { stringifyJson } from '../../../core/json';
import { draw } from '../../../core/random';
import { isSameValue } from '../../../scenario/edits/changes';
import type { AssignedLesson, Assignment, Shared } from '../../../scenario/link';
import type { ScenarioInput } from '../../../scenario/schema';
import type { Attempt } from '../../storage/database';
import { keepDraft } from '../draft';
import { engine } from '../engine';
import { goTo, lessonAddress, usePage } from '../page';
import { recall, remember } from '../tab';
import { type AttemptDraft, lessonsOfAssignment, listAttempts, newAttempt } from './attempts';

/** With this in its query, a link holds the work of whoever opens it, to go on with. */
export const CONTINUE = 'continue';

const hash = (value: unknown) => draw(0, stringifyJson(value)).toString(36).slice(2);

async function findBuiltIn(base: ScenarioInput, lesson?: string): Promise<string | undefined> {
  const builtIn = lesson === undefined ? undefined : await engine().lessonAsSet(lesson);
  if (!builtIn) return undefined;
  // An attempt that was begun before lessons stated their plans has none.
  const { plan: _plan, planFor: _planFor, ...model } = builtIn.model ?? {};
  return isSameValue(builtIn, base) || isSameValue({ ...builtIn, model }, base) ? lesson : undefined;
}

function keepAttempt(id: string, { input, base = input, lesson, answers, workId }: Shared, more: Partial<Attempt>) {
  const fresh = newAttempt(id, base, lesson);
  const edited = !isSameValue(base, input);
  const attempt = { ...fresh.attempt, answers, watched: edited || !!answers, ...(workId && { workId }), ...more };
  return keepDraft({ ...fresh, input, attempt, edited });
}

/** A link with no work starts its lesson, or goes back to it. Work is somebody else's, unless `isOwn`. */
export async function placeLesson(shared: Shared, isOwn = false): Promise<string> {
  const { input, base = input, answers } = shared;
  const hasWork = !!answers || !isSameValue(base, input);
  const lesson = await findBuiltIn(base, shared.lesson);
  if (lesson && !hasWork) return lesson;
  const sentBack = hasWork && !isOwn;
  const attempts = (await listAttempts()).filter(({ attempt }) => !attempt.assignment);
  const known = attempts.find(
    ({ attempt, input: stored }) =>
      isSameValue(attempt.base, base) &&
      !!attempt.sentBack === sentBack &&
      (!hasWork || isSameValue([stored, attempt.answers], [input, answers])),
  );
  if (known) return known.id;
  const id = lesson && isOwn && !attempts.some((each) => each.id === lesson) ? lesson : nanoid(10);
  await keepAttempt(id, { ...shared, lesson }, { sentBack });
  return id;
}

/** The same link leads back to the same work. Work from elsewhere never replaces what is here. */
async function placeAssignment(assignment: Assignment<AssignedLesson>): Promise<string> {
  const { title, learner, lessons } = assignment;
  const attempts = await listAttempts();
  const isHere = (id: string) => lessonsOfAssignment(attempts, id).length > 0;
  const asSet = hash([title, lessons.map(({ lesson, base }) => lesson ?? base)]);
  const id = learner !== undefined && isHere(asSet) ? hash(assignment) : asSet;
  if (isHere(id)) return id;
  for (const [position, each] of lessons.entries())
    await keepAttempt(`${id}-${position + 1}`, each, { assignment: { id, title, position, learner } });
  return id;
}

/** False for an assignment that was handed back. It opens no lesson, and joins the links to be marked. */
export async function openLessonLink(link: Shared | Assignment<AssignedLesson>): Promise<boolean> {
  const isOwn = usePage.getState().embedded || new URLSearchParams(location.search).has(CONTINUE);
  if ('lessons' in link && link.learner !== undefined && !isOwn) {
    const pasted = recall('links') ?? '';
    if (!pasted.includes(location.hash)) remember('links', `${pasted}\n${location.hash}`.trim());
    return false;
  }
  const id = await ('lessons' in link ? placeAssignment(link) : placeLesson(link, isOwn));
  goTo(lessonAddress(id), 'replaceState');
  return true;
}

export function shareWork({ input, lesson, attempt: { base, answers, workId } }: AttemptDraft): Shared {
  return { input, lesson, base, answers, workId };
}

/** The learner's work on one lesson, or on all of the assignment that it is part of. */
export async function linkToWork(draft: AttemptDraft): Promise<string> {
  const drafts = lessonsOfAssignment(await listAttempts(), draft.attempt.assignment?.id);
  const { title, learner = '' } = drafts[0]?.attempt.assignment ?? {};
  if (title === undefined) return engine().linkTo(shareWork(draft));
  return engine().linkToAssignment({ title, learner: learner.trim(), lessons: drafts.map(shareWork) });
}
