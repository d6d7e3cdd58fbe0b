import type { Answers } from './lesson-schema';
import type { ScenarioInput } from './schema';

export const LONGEST_REASON = 600;

type Questions = Pick<NonNullable<ScenarioInput['lesson']>, 'predict' | 'cause' | 'step'>;

export type QuestionName = keyof Questions;

export const QUESTION_NAMES: readonly QuestionName[] = ['predict', 'cause', 'step'];

export interface JudgedPick {
  text: string;
  right: boolean;
  reply?: string;
}

/** Undefined when the lesson has no such question or choice. */
export function judgePick(lesson: Questions, name: QuestionName, pick: number): JudgedPick | undefined {
  if (name !== 'step') {
    const choice = lesson[name]?.choices[pick];
    return choice && { ...choice, right: !!choice.right };
  }
  if (!lesson.step) return undefined;
  const { right: steps, reply, early, late } = lesson.step;
  const right = steps.includes(pick);
  const correction = pick < Math.min(...steps) ? early : late;
  return { text: `Step ${pick}`, right, reply: right ? reply : correction };
}

export const listPicks = (answers: Answers, name: QuestionName): number[] => [answers[name] ?? []].flat();

/** Each question of the lesson, with the learner's first answer to it, if they gave one. */
export function reportAnswers(lesson: Questions, answers: Answers = {}) {
  return QUESTION_NAMES.flatMap((name) => {
    const question = lesson[name];
    const [pick] = listPicks(answers, name);
    const first = pick === undefined ? undefined : judgePick(lesson, name, pick);
    return question ? [{ name, ask: question.ask, first }] : [];
  });
}
