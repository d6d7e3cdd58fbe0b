import type { ScenarioInput } from '../formats/scenario-schema';
import { emptySearch } from './empty-search';
import type { Lesson } from './lesson';
import { missingOrder } from './missing-order';

export const LESSONS: readonly Lesson[] = [missingOrder, emptySearch];

export function findLesson(id: string): Lesson | undefined {
  return LESSONS.find((lesson) => lesson.id === id);
}

/** A lesson's scenario as the playground opens it: with no story or goal, and what it switched off back on. */
export function exampleScenario(id: string): ScenarioInput | undefined {
  const lesson = findLesson(id);
  if (!lesson) return undefined;
  const { guards = {}, expect: _goal, lesson: _story, ...scenario } = lesson.scenario;
  const kept = Object.entries(guards).filter(([, setting]) => setting !== false);
  return kept.length > 0 ? { ...scenario, guards: Object.fromEntries(kept) } : scenario;
}
