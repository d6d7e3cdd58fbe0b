import { emptySearch } from './empty-search';
import type { Lesson } from './lesson';
import { missingOrder } from './missing-order';

export const LESSONS: readonly Lesson[] = [missingOrder, emptySearch];

export function findLesson(id: string): Lesson | undefined {
  return LESSONS.find((lesson) => lesson.id === id);
}
