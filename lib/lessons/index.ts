import type { ScenarioInput } from '../formats/scenario-schema';
import { buriedInstructions } from './buried-instructions';
import { cachedRead } from './cached-read';
import { emptySearch } from './empty-search';
import { endlessReview } from './endless-review';
import { falseClaim } from './false-claim';
import { hardenedGuess } from './hardened-guess';
import { hugeResult } from './huge-result';
import { inventedCalls } from './invented-calls';
import type { Lesson } from './lesson';
import { missingId } from './missing-id';
import { missingOrder } from './missing-order';
import { openShell } from './open-shell';
import { tightLimits } from './tight-limits';
import { tripleRefund } from './triple-refund';
import { twoAgents } from './two-agents';
import { unaskedRefund } from './unasked-refund';
import { undoneFixes } from './undone-fixes';

export const LESSONS: readonly Lesson[] = [
  missingOrder,
  hugeResult,
  endlessReview,
  emptySearch,
  undoneFixes,
  cachedRead,
  missingId,
  inventedCalls,
  unaskedRefund,
  openShell,
  tripleRefund,
  falseClaim,
  buriedInstructions,
  hardenedGuess,
  twoAgents,
  tightLimits,
];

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
