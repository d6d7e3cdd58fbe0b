import { countEach } from '../../core/group';
import { changeInWords } from '../../scenario/edits/diff';
import { QUESTION_NAMES, type QuestionName } from '../../scenario/lesson-answers';
import type { ClassMarks, HandBack, Work } from './marks';

export const QUESTION_TITLES: Record<QuestionName, string> = { predict: 'Prediction', cause: 'Cause', step: 'Step' };

const MOST_IDEAS = 4;

export const LIMITS_OF_MARKING =
  'With no server, Reins cannot prove who did the work. A learner can type any name, read the answers in the link, or copy a fix by hand. Use it for practice, not for an exam.';

function wrongIdeasIn({ outcome, answers, changes }: Work): string[] {
  const picks = answers.flatMap(({ name, first }) => {
    if (!first || first.right) return [];
    return name === 'step' ? `${first.text} shows it` : `${QUESTION_TITLES[name]}: ${first.text}`;
  });
  const places = new Set(changes.map(({ place }) => place.split(' › ', 2).at(-1)));
  return outcome === 'not solved' && places.size > 0 ? [...picks, `Failed fix: ${[...places].join(', ')}`] : picks;
}

const isSentAgain = (work: Work | null) => work?.outcome === 'sent again';

/** For each lesson: how many solved it, and the commonest wrong ideas. Copies are left out. */
export function summariseLessons({ lessons, handBacks }: ClassMarks) {
  return lessons.map(({ name = 'Untitled' }, column) => {
    const works = handBacks
      .filter(({ works }) => works[column]?.outcome !== 'not started' || !works.some(isSentAgain))
      .flatMap(({ works }) => works[column] ?? [])
      .filter((work) => work.outcome !== 'copy' && !isSentAgain(work));
    const counts = countEach(works.flatMap(wrongIdeasIn));
    const ideas = [...counts].map(([idea, count]) => ({ idea, count })).sort((one, other) => other.count - one.count);
    return {
      name,
      solved: works.filter(({ outcome }) => outcome === 'solved').length,
      of: works.length,
      wrongIdeas: ideas.slice(0, MOST_IDEAS),
    };
  });
}

export const countSolved = ({ works }: HandBack) => works.filter((work) => work?.outcome === 'solved').length;

export const describeAnswer = ({ first }: Work['answers'][number]) =>
  first ? `${first.right ? 'right' : 'wrong'}: ${first.text}` : 'no answer';

/** All that a teacher should look into in one row. */
export const listNotes = ({ problems, works }: HandBack): string[] => [
  ...problems,
  ...works.flatMap((work, column) => work?.flags.map((flag) => `Lesson ${column + 1}: ${flag}`) ?? []),
];

function detailColumns(work: Work | null, column: number): string[][] {
  const answers = QUESTION_NAMES.map((name) => {
    const answer = work?.answers.find((each) => each.name === name);
    return [QUESTION_TITLES[name].toLowerCase(), answer && describeAnswer(answer)];
  });
  const changes = work?.changes.map(changeInWords).join('\n');
  const details = [['why', work?.why], ['changes', changes], ...answers, ['reasoning', work?.reason]];
  return details.map(([title, text = '']) => [`${column + 1}. ${title}`, text]);
}

/** A row for each hand-back: the marks first, as a grade book wants them, and then what is behind each. */
export function toTable({ lessons, handBacks }: ClassMarks): object[] {
  return handBacks.map((handBack) =>
    Object.fromEntries([
      ['learner', handBack.learner],
      ['sent by', handBack.sentBy ?? ''],
      ['solved', countSolved(handBack)],
      ...lessons.map(({ name = '' }, column) => [
        `Lesson ${column + 1}: ${name}`,
        handBack.works[column]?.outcome ?? '',
      ]),
      ['notes', listNotes(handBack).join('\n')],
      ...handBack.works.flatMap(detailColumns),
    ]),
  );
}
