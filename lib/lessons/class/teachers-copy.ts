import { InputError } from '../../core/errors';
import { type Path, valueAt, withValueAt } from '../../core/paths';
import { isSameValue } from '../../scenario/edits/changes';
import { type AssignedLesson, readAnyLink } from '../../scenario/link';
import { findEntries } from '../../scenario/links-in-text';
import type { ScenarioInput } from '../../scenario/schema';
import { findLesson } from '..';

const UNMARKED_KEYS = ['version', 'name', 'lesson'];
const MARKED_IN_LESSON = ['locked', 'twin.set', 'twin.expect', 'script', 'maxChanges'].map((key) => `lesson.${key}`);

/** Where two copies of a lesson differ in what can affect a mark. Its wording cannot. */
export function markedDifferences(one: ScenarioInput, other: ScenarioInput): string[] {
  const keys = Object.keys({ ...one, ...other }).filter((key) => !UNMARKED_KEYS.includes(key));
  const differs = (path: Path) => !isSameValue(valueAt(one, path), valueAt(other, path));
  return [...keys, ...MARKED_IN_LESSON].filter((dotted) => differs(dotted.split('.')));
}

/** Of the teacher's lessons, the one that a learner's copy is nearest to, if it is a copy of any. */
export function findTeachersCopy(base: ScenarioInput, lessons: readonly ScenarioInput[]): ScenarioInput | undefined {
  const isNamesake = ({ name, lesson }: ScenarioInput) =>
    (name !== undefined && name === base.name) || lesson?.story === base.lesson?.story;
  const candidates = lessons
    .map((lesson) => ({ lesson, distance: markedDifferences(lesson, base).length, isNamesake: isNamesake(lesson) }))
    .filter(({ distance, isNamesake }) => distance === 0 || isNamesake)
    .sort((one, other) => one.distance - other.distance || Number(other.isNamesake) - Number(one.isNamesake));
  return candidates[0]?.lesson;
}

/** Gives a learner's scenario the teacher's name, lesson, goal and seed. One that the learner edited stays as edited. */
export function moveToTeachersCopy({ base, input }: AssignedLesson, copy: ScenarioInput): ScenarioInput {
  return (['name', 'lesson', 'expect', 'seed'] as const)
    .filter((key) => isSameValue(base[key], input[key]))
    .reduce((moved, key) => withValueAt(moved, [key], copy[key]), input);
}

/** The lessons in a link, which holds one or an assignment. */
export async function readLessons(fragment: string): Promise<{ learner?: string; lessons: AssignedLesson[] }> {
  const read = await readAnyLink(fragment, findLesson);
  if ('lessons' in read) return read;
  if (!read.base) throw new InputError('This link holds a scenario, and no lesson.');
  return { lessons: [{ ...read, base: read.base }] };
}

/** The lessons in the links that a teacher sent. */
export async function readSentLessons(text: string): Promise<ScenarioInput[]> {
  const fragments = new Set(findEntries(text).flatMap(({ fragment }) => fragment ?? []));
  if (fragments.size === 0 && text.trim()) throw new InputError('No Reins link is in it.');
  const links = await Promise.all([...fragments].map(readLessons));
  if (links.some(({ learner, lessons }) => learner !== undefined || lessons.some(({ workId }) => workId)))
    throw new InputError("This is a learner's work, whose lesson may have been changed. Use the link that you sent.");
  return links.flatMap(({ lessons }) => lessons.map(({ base }) => base));
}
