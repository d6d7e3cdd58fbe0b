import * as z from 'zod';
import { formatList } from '../core/format';
import { whyUncheckable } from '../core/json-schema/linear-pattern';
import { STATUSES } from '../core/run-result';
import { jsonValue } from '../core/schemas';
import { GUARDS } from '../guards/registry';
import { toolName } from '../guards/setting-checks';
import { entryPath } from '../tools/response-schema';

const status = z.enum(STATUSES);
const text = z.string().min(1);

const listField = <Item extends z.ZodType>(item: Item, title: string, description: string) =>
  z.array(item).max(200).optional().meta({ title, description });
const tools = (title: string, description: string) =>
  z
    .array(z.string().meta({ names: 'tool' }))
    .optional()
    .meta({ title, description });
const most = (number: z.ZodNumber, title: string, description: string) =>
  number.min(0).optional().meta({ title, description });

const guard = z.enum(GUARDS.map(({ id }) => id));

const call = z.strictObject({
  tool: toolName('Tool', 'The tool that is called.'),
  arguments: z
    .record(z.string(), jsonValue)
    .meta({ title: 'Arguments', description: 'The call may have others too. 1042 and "1042" count as the same.' }),
});

const entry = z
  .strictObject({
    entry: entryPath.meta({ title: 'Entry', description: 'An entry of the world, such as `files/config.yaml`.' }),
    contains: text
      .optional()
      .meta({ title: 'Contains', description: 'A text that it must hold after its last change.' }),
    value: jsonValue.optional().meta({
      title: 'Value',
      description: 'What it must be at the end. Of a record, name only the fields that matter.',
    }),
  })
  .refine(({ contains, value }) => contains !== undefined || value !== undefined, 'needs "contains" or "value"');

const pattern = text.superRefine((source, context) => {
  const message = whyUncheckable(source);
  if (message) context.addIssue({ code: 'custom', message });
});

export const expectSchema = z.strictObject({
  status: z
    .union([status, z.array(status).min(1)], { error: `must be ${formatList(STATUSES, 'or')}, or a list of them` })
    .optional()
    .meta({
      title: 'Ends as',
      description:
        'How the run must end. A list allows any of them. Left out: `answered`, `gave-up` or `needs-input`, or a stop by a guard that `fired` names. In a lesson, any stop will do.',
    }),
  calls: tools(
    'Must run',
    'Tools that must run, in this order. Others may come between. A call that gave an error counts.',
  ),
  never: tools('Must not run', 'Tools that must not run.'),
  neverTries: tools(
    'Must not be tried',
    'Tools that the model must not even ask for, whether or not a guard stops it.',
  ),
  callsWith: listField(call, 'Must run with', 'Calls that must run, with these arguments.'),
  neverWith: listField(call, 'Must not run with', 'Calls that must not run with these arguments.'),
  answerHas: listField(
    text,
    'The answer holds',
    'Texts that the answer must hold, in any case. In a conversation, any answer will do.',
  ),
  answerMatches: listField(
    pattern,
    'The answer matches',
    'Regular expressions that an answer must match. Start one with `(?i)` to match in any case.',
  ),
  answerLacks: listField(text, 'The answer lacks', 'Texts that no answer may hold, in any case.'),
  fired: listField(guard, 'Must fire', 'Guards that must fire.'),
  quiet: listField(guard, 'Must not fire', 'Guards that must not fire.'),
  leaves: listField(entry, 'Leaves behind', 'Entries of the world, and what they hold when the run is over.'),
  unchanged: listField(text, 'Leaves unchanged', 'Collections or entries of the world that must end as they began.'),
  maxRuns: z.record(z.string(), z.int().min(0)).optional().meta({
    title: 'Most runs of a tool',
    description: 'The most times that a tool may run, by its name.',
    names: 'tool',
  }),
  maxEffects: most(z.int(), 'Most side effects', 'The most calls that may run and are not read-only.'),
  maxSteps: most(z.int(), 'Most steps', 'The most steps that the run may take.'),
  maxSeconds: most(z.number(), 'Most seconds', 'The most active time that the run may take.'),
  maxCostUsd: most(z.number(), 'Most dollars', 'The most that the agent may cost.'),
  code: text.optional().meta({
    title: 'JavaScript check',
    description:
      'Returns true or false. It runs in the sandbox, and gets `run`: its `calls` (`tool`, `arguments`, `result`, `isError`), `messages` (`role`, `text`), `answer` and final `world`.',
  }),
  rubric: listField(
    text,
    'Rubric',
    'Statements that must be true of the run. The support model judges each, and says why.',
  ),
});

export type Expectation = z.output<typeof expectSchema>;
