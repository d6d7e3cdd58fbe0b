import { InputError, inputProblem } from '../../core/errors';
import { clip, formatCount, formatList } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { isLargerThan, LIMITS, tooLarge } from '../../core/limits';
import type { Environment } from '../../run/prepare';
import { describeChanges } from '../../scenario/edits/diff';
import { reportAnswers } from '../../scenario/lesson-answers';
import type { AssignedLesson } from '../../scenario/link';
import { type Entry, findEntries } from '../../scenario/links-in-text';
import type { ScenarioInput } from '../../scenario/schema';
import { LESSONS } from '..';
import { type Mark, markAgainst, prepareMarking, type SetLesson } from '../mark';
import { flagCopies } from './copies';
import type { ClassMarks, HandBack, Work } from './marks';
import { findTeachersCopy, markedDifferences, moveToTeachersCopy, readLessons } from './teachers-copy';

const MOST_LINES = 10_000;

export interface TeachersLessons {
  /** Those that the class was given. Nothing else is marked. */
  sent: ScenarioInput[];
  /** If none are named as sent, these and the built-in lessons are marked. */
  written?: ScenarioInput[];
}

export const listCopies = ({ sent, written = [] }: TeachersLessons): ScenarioInput[] =>
  sent.length > 0 ? sent : [...LESSONS.map(({ scenario }) => scenario), ...written];

type Marker = (copy: ScenarioInput, attempt: ScenarioInput) => Promise<Mark>;

/** Runs each lesson as it was set once, and each fix once, however many learners made it. */
function createMarker(environment: Environment): Marker {
  const lessons = new Map<ScenarioInput, { asSet: Promise<SetLesson>; marks: Map<string, Mark> }>();
  return async (copy, attempt) => {
    const lesson = lessons.get(copy) ?? { asSet: prepareMarking(copy, environment), marks: new Map<string, Mark>() };
    lessons.set(copy, lesson);
    const key = stringifyJson(attempt);
    const mark = lesson.marks.get(key) ?? (await markAgainst(await lesson.asSet, attempt));
    lesson.marks.set(key, mark);
    return mark;
  };
}

async function markWork(lesson: AssignedLesson, copy: ScenarioInput, mark: Marker): Promise<Work> {
  const { base, answers = {}, workId, problem } = lesson;
  const input = moveToTeachersCopy(lesson, copy);
  const altered = markedDifferences(copy, base);
  const work = {
    flags: altered.length > 0 ? [`Its lesson differs from yours in ${formatList(altered)}. Yours was used.`] : [],
    changes: describeChanges(copy, input),
    answers: reportAnswers(copy.lesson ?? {}, answers),
    reason: answers.reason,
    workId,
    input,
  };
  if (problem) return { outcome: 'not marked', why: problem, ...work };
  if (altered.length + work.changes.length + Object.keys(answers).length === 0)
    return { outcome: 'not started', ...work };
  return mark(copy, input).then(
    ({ passed, checks }) => ({
      outcome: passed ? 'solved' : 'not solved',
      why: checks.find(({ ok }) => !ok)?.text,
      ...work,
    }),
    (error) => ({ outcome: 'not marked', why: inputProblem(error), ...work }),
  );
}

async function markEntry({ label, fragment }: Entry, copies: ScenarioInput[], mark: Marker) {
  const handBack: HandBack = { learner: label, fragment, problems: [], works: copies.map(() => null) };
  try {
    if (!fragment) throw new InputError('No Reins link is on this line.');
    const { learner, lessons } = await readLessons(fragment);
    if (learner) Object.assign(handBack, { learner, sentBy: label === learner ? '' : label });
    for (const lesson of lessons) {
      const unused = copies.filter((_, column) => !handBack.works[column]);
      const copy = findTeachersCopy(lesson.base, unused);
      if (copy) handBack.works[copies.indexOf(copy)] = await markWork(lesson, copy, mark);
      else handBack.problems.push(describeUnknownLesson(lesson.base));
    }
  } catch (error) {
    handBack.problems.push(inputProblem(error));
  }
  return handBack;
}

const describeUnknownLesson = ({ name = 'Untitled' }: ScenarioInput) =>
  `“${clip(name, 80)}” is not one of your lessons. If it should be, give the link that you sent.`;

/** Runs every attempt in a text again, against the teacher's own lessons. `onProgress` may throw, to stop it. */
export async function markClass(
  text: string,
  teachers: TeachersLessons,
  environment: Environment,
  onProgress?: (done: number, of: number) => void,
): Promise<ClassMarks> {
  if (isLargerThan(text, LIMITS.scenarioBytes)) throw tooLarge('The text to mark', LIMITS.scenarioBytes);
  const entries = findEntries(text);
  const links = entries.filter(({ fragment }) => fragment).length;
  if (links > LIMITS.handBacks)
    throw new InputError(`There are ${formatCount(links)} links, and the limit is ${LIMITS.handBacks} at a time.`);
  if (entries.length > MOST_LINES) throw new InputError(`The text has more than ${formatCount(MOST_LINES)} lines.`);
  // Each is an object of its own, so a lesson that is set twice has two columns.
  const copies = listCopies(teachers).map((copy) => ({ ...copy }));
  const mark = createMarker(environment);
  const handBacks: HandBack[] = [];
  let done = 0;
  for (const { label, fragment } of entries) {
    if (fragment) onProgress?.(done++, links);
    const handBack = await markEntry({ label, fragment }, copies, mark);
    handBacks.push({ ...handBack, learner: handBack.learner || `Link ${done}` });
  }
  for (const column of copies.keys()) flagCopies(handBacks, column);
  const isUsed = copies.map((_, column) => teachers.sent.length > 0 || handBacks.some(({ works }) => works[column]));
  return {
    lessons: copies.filter((_, column) => isUsed[column]),
    handBacks: handBacks.map((each) => ({ ...each, works: each.works.filter((_, column) => isUsed[column]) })),
  };
}
