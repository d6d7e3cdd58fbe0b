import * as z from 'zod';
import { InputError } from '../core/errors';
import { isJsonObject } from '../core/json';
import { didYouMean } from '../core/nearest';
import { type Path, valueAt } from '../core/paths';
import { jsonValue } from '../core/schemas';
import type { SettingProblem } from '../guards/guard';
import { resolvePath } from './edits/dotted-path';
import { expectSchema } from './expect-schema';

const MOST_ITEMS = 100;

const prose = (title: string, description: string) => z.string().regex(/\S/, 'is empty').meta({ title, description });
const texts = (title: string, description: string) =>
  z
    .array(z.string().min(1))
    .max(MOST_ITEMS)
    .default(() => [])
    .meta({ title, description });

const twinSchema = z.strictObject({
  about: prose('About', 'What the twin is, in a few words, such as "a slow order that has to be polled".').optional(),
  set: z
    .record(z.string().min(1), jsonValue)
    .refine((settings) => Object.keys(settings).length <= MOST_ITEMS, `has more than ${MOST_ITEMS} settings`)
    .meta({
      title: 'Settings',
      description: "Paths as `--set` takes them, and their values in the learner's scenario.",
    }),
  expect: expectSchema
    .default(() => ({ status: 'answered' as const }))
    .meta({ title: 'Its goal', description: 'What the twin must do. Left out: it must be answered.' }),
});

const verdict = z.enum(['approve', 'deny']);

const scriptSchema = z.strictObject({
  approvals: z
    .union([verdict, z.record(z.string(), verdict)], { error: 'must be approve or deny, or a map of them by tool' })
    .default('deny')
    .meta({ title: 'Approvals', description: 'The answer to every approval, or by tool. A tool left out is denied.' }),
  replies: texts('Replies', 'The answers to `ask_user`, in order. When they run out, the run is left waiting.'),
});

export const lessonSchema = z.strictObject({
  story: prose('Story', 'What happened, in a few sentences.'),
  goal: prose('Goal', "What the learner must bring about, in words. The check is the scenario's `expect`."),
  hints: texts('Hints', 'Shown one at a time, from the gentlest to the plainest.'),
  locked: texts(
    'Locked controls',
    'Paths as `--set` takes them, such as `task` or `tools.get_order.responses`. `expect`, `lesson` and `seed` always are.',
  ),
  twin: twinSchema
    .optional()
    .meta({ title: 'Healthy twin', description: "A second run that the learner's changes must not spoil." }),
  script: scriptSchema.prefault({}).meta({ title: 'Script', description: 'Stands in for the person in a marked run.' }),
  takeaway: prose('Takeaway', 'What to remember, shown once the lesson is solved.').optional(),
  code: prose('Code', "The few lines that do the same in one's own agent.").optional(),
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
    if (error instanceof InputError) return error.message;
    throw error;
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
