import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { DEFAULT_MAX_TURNS } from '../engine/conversation';

const words = z.string().regex(/\S/, 'is empty');

export const userSchema = z.strictObject({
  replies: z
    .array(words)
    .max(LIMITS.steps)
    .optional()
    .meta({ title: 'Replies', description: 'What the user says after each answer or `ask_user`, in order.' }),
  goal: words.optional().meta({
    title: 'Goal',
    description:
      'What the user wants and knows. Once the replies run out, the support model plays a user with this goal.',
  }),
  maxTurns: z.int().min(0).max(LIMITS.steps).optional().meta({
    title: 'Most simulated turns',
    default: DEFAULT_MAX_TURNS,
    description: 'The most turns that the support model plays. Replies do not count.',
  }),
});
