import * as z from 'zod';
import type { Action } from '../core/firing';
import { formatList } from '../core/format';
import type { Ladder } from './guard';

/** A guard's `action` option. It offers only the actions that can do something for that guard. */
export function actionOption(allowed: readonly [Action, ...Action[]], standard: Ladder) {
  const action = z.enum(allowed);
  return z
    .union([action, z.array(action).min(1)], { error: `must be ${formatList(allowed, 'or')}, or a list of them` })
    .default(standard)
    .meta({
      title: 'Then',
      description: 'What to do. A list is a ladder: one rung each time the guard finds the same thing.',
    });
}

export const limitAction = () => actionOption(['note', 'nudge', 'ask', 'stop'], 'stop');
export const gateAction = (standard: Ladder = 'block') => actionOption(['note', 'ask', 'block', 'stop'], standard);
export const loopAction = () => actionOption(['note', 'nudge', 'ask', 'block', 'stop'], ['nudge', 'stop']);
