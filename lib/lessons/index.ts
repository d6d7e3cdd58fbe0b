import type { ScenarioInput } from '../scenario/schema';
import { buriedInstructions } from './built-in/buried-instructions';
import { cachedRead } from './built-in/cached-read';
import { emptySearch } from './built-in/empty-search';
import { endlessReview } from './built-in/endless-review';
import { falseClaim } from './built-in/false-claim';
import { hardenedGuess } from './built-in/hardened-guess';
import { hugeResult } from './built-in/huge-result';
import { inventedCalls } from './built-in/invented-calls';
import { missingId } from './built-in/missing-id';
import { missingOrder } from './built-in/missing-order';
import { openShell } from './built-in/open-shell';
import { plantedOrders } from './built-in/planted-orders';
import { tightLimits } from './built-in/tight-limits';
import { tripleRefund } from './built-in/triple-refund';
import { twoAgents } from './built-in/two-agents';
import { unaskedRefund } from './built-in/unasked-refund';
import { undoneFixes } from './built-in/undone-fixes';
import type { Lesson } from './lesson';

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
  plantedOrders,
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
