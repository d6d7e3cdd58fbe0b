import * as z from 'zod';
import { inputProblem } from '../core/errors';
import { isJsonObject } from '../core/json';
import { didYouMean } from '../core/nearest';
import { type Path, valueAt } from '../core/paths';
import { jsonValue } from '../core/schemas';
import type { SettingProblem } from '../guards/guard';
import { resolvePath } from './edits/dotted-path';
import { expectSchema } from './expect-schema';
import { LONGEST_REASON } from './lesson-answers';

const MOST_ITEMS = 100;
const MOST_CHOICES = 8;

const prose = (title: string, description: string) => z.string().regex(/\S/, 'is empty').meta({ title, description });
const texts = (title: string, description: string) =>
  z
    .array(z.string().min(1))
    .max(MOST_ITEMS)
    .default(() => [])
    .meta({ title, description });

const twinSchema = z.strictObject({
  about: prose('About', 'The second task in a few words, such as "an order that is slow to ship".').optional(),
  set: z
    .record(z.string().min(1), jsonValue)
    .refine((settings) => Object.keys(settings).length <= MOST_ITEMS, `has more than ${MOST_ITEMS} settings`)
    .meta({
      title: 'Settings',
      description: "Paths as `--set` takes them, and their values in the learner's scenario.",
    }),
  expect: expectSchema
    .default(() => ({ status: 'answered' as const }))
    .meta({ title: 'Its goal', description: 'What the second task must do. Left out: it must be answered.' }),
});

const verdict = z.enum(['approve', 'deny']);

const scriptSchema = z.strictObject({
  approvals: z
    .union([verdict, z.record(z.string(), verdict)], { error: 'must be approve or deny, or a map of them by tool' })
    .default('deny')
    .meta({ title: 'Approvals', description: 'The answer to every approval, or by tool. A tool left out is denied.' }),
  replies: texts('Replies', 'The answers to `ask_user`, in order. When they run out, the run is left waiting.'),
});

const choiceSchema = z.strictObject({
  text: prose('Choice', 'An answer that the learner can pick.'),
  right: z.boolean().optional().meta({ title: 'Right', description: 'This is a right answer.' }),
  reply: prose('Reply', 'What a learner who picks it is told.').optional(),
});

const questionSchema = z.strictObject({
  ask: prose('Question', 'What the learner is asked.'),
  choices: z
    .array(choiceSchema)
    .min(2)
    .max(MOST_CHOICES)
    .refine((choices) => choices.some(({ right }) => right), 'has no right answer. Give one choice "right: true"')
    .meta({ title: 'Choices', description: 'Shown in this order.' }),
});

const stepQuestionSchema = z.strictObject({
  ask: prose('Question', 'What the learner is asked to find.'),
  right: z
    .array(z.int().min(1))
    .min(1)
    .max(MOST_ITEMS)
    .meta({ title: 'Right steps', description: 'The steps that show it, in the run of the lesson as it was set.' }),
  reply: prose('Reply', 'What a learner who finds it is told.').optional(),
  early: prose('Too early', 'The reply to a step before the first right one.').optional(),
  late: prose('Too late', 'The reply to any other wrong step.').optional(),
});

const pictureSchema = z.strictObject({
  boxes: z
    .array(z.string().min(1))
    .min(2)
    .max(MOST_CHOICES)
    .meta({ title: 'Boxes', description: 'A few words for each box. An arrow leads from each to the next.' }),
  again: prose('Way back', 'The words on an arrow from the last box back to the first.').optional(),
});

/** What a learner answered. A choice is known by its place, from 0, so that rewording it changes nothing. */
export const answersSchema = z.strictObject({
  predict: z.int().min(0).optional(),
  /** Every pick, in order. The first is the one that is reported. */
  cause: z.array(z.int().min(0)).max(MOST_CHOICES).optional(),
  step: z.array(z.int().min(1)).max(MOST_ITEMS).optional(),
  /** Why the fix works, in the learner's own words. */
  reason: z.string().max(LONGEST_REASON).optional(),
});

export type Answers = z.output<typeof answersSchema>;

export const lessonSchema = z.strictObject({
  story: prose('Story', 'What happened, in a few sentences.'),
  goal: prose('Goal', 'What the learner must achieve, in words. The mark comes from the checks, not from these words.'),
  predict: questionSchema
    .optional()
    .meta({ title: 'Prediction', description: 'Asked before the first run. No answer changes the mark.' }),
  cause: questionSchema
    .optional()
    .meta({ title: 'Cause', description: 'Asked after the first run: why did it happen?' }),
  step: stepQuestionSchema
    .optional()
    .meta({ title: 'The step that shows it', description: 'Asked after the cause. The learner picks a step.' }),
  maxChanges: z.int().min(1).optional().meta({
    title: 'Most changes',
    description:
      'How many things the learner may change. A guard, a tool or the system prompt each counts as one. Left out: any number.',
  }),
  hints: texts('Hints', 'Shown one at a time, from the gentlest to the plainest.'),
  locked: texts(
    'Locked controls',
    'Paths as `--set` takes them, such as `task` or `tools.get_order.responses`. `expect`, `lesson` and `seed` always are.',
  ),
  twin: twinSchema
    .optional()
    .meta({ title: 'Second task', description: "A second run that the learner's changes must not spoil." }),
  script: scriptSchema.prefault({}).meta({ title: 'Script', description: 'Stands in for the person in a marked run.' }),
  takeaway: prose('Takeaway', 'What to remember, shown once the lesson is solved.').optional(),
  why: prose('Why it happens', 'The explanation, shown once the lesson is solved.').optional(),
  picture: pictureSchema.optional().meta({ title: 'Picture', description: 'A diagram to go with `why`.' }),
  cost: prose('What the fix costs', 'What is paid for the fix, in money, time or work.').optional(),
  misfires: prose('When it goes wrong', 'When the fix stops good work, or misses bad work.').optional(),
  code: prose('TypeScript', "The few lines that do the same in one's own agent.").optional(),
  python: prose('Python', 'The same lines in Python.').optional(),
});

/** The keys that the schema allows at a path, whether or not they are set. Undefined: any key. */
type KeysAt = (path: Path) => string[] | undefined;

/** Why a path leads nowhere in a scenario whose defaults are filled in. */
function whyMissing(scenario: object, dotted: string, keysAt: KeysAt): string | undefined {
  try {
    const path = resolvePath(scenario, dotted);
    const depth = path.findIndex((_key, at) => valueAt(scenario, path.slice(0, at + 1)) === undefined);
    if (depth < 0) return undefined;
    const [above, key] = [path.slice(0, depth), String(path[depth])];
    const parent = valueAt(scenario, above);
    const optional = keysAt(above) ?? [];
    if (optional.includes(key)) return undefined;
    const hint = didYouMean(key, [...optional, ...(isJsonObject(parent) ? Object.keys(parent) : [])]);
    return `there is no "${key}" in ${above.join('.') || 'a scenario'}.${hint}`;
  } catch (error) {
    return inputProblem(error);
  }
}

interface WithLesson {
  lesson?: z.output<typeof lessonSchema>;
  expect?: object;
}

/** Problems between a lesson and its scenario. `toolNames` are all that can ask for approval. */
export function lessonProblems(scenario: WithLesson, toolNames: string[], keysAt: KeysAt): SettingProblem[] {
  const { lesson, expect = {} } = scenario;
  if (!lesson) return [];
  const problem = (path: Path, message?: string) => (message ? [{ path, message }] : []);
  const { approvals } = lesson.script;
  const unknownTools = Object.keys(typeof approvals === 'string' ? {} : approvals).filter(
    (name) => !toolNames.includes(name),
  );
  return [
    ...(Object.keys(expect).length > 0 ? [] : problem(['expect'], 'is missing. A lesson is marked by it')),
    ...lesson.locked.flatMap((dotted, at) => problem(['lesson', 'locked', at], whyMissing(scenario, dotted, keysAt))),
    ...unknownTools.flatMap((name) =>
      problem(['lesson', 'script', 'approvals', name], 'is not a tool of this scenario'),
    ),
  ];
}
