import * as z from 'zod';
import { formatList } from '../core/format';
import { jsonValue } from '../core/schemas';

export const latencySchema = z.number().min(0).max(86_400_000);

export const entryPath = z.string().regex(/^[^/]+\/./, 'Write an entry as collection/key, such as orders/{{id}}');

const structuredErrorSchema = z.strictObject({
  code: z
    .union([z.string(), z.int()])
    .optional()
    .meta({ title: 'Error code', description: 'The kind of failure, such as NOT_FOUND or 404.' }),
  message: z.string().optional().describe('The cause, in plain words.'),
  recoverable: z
    .boolean()
    .optional()
    .meta({ title: 'Can succeed on a retry', description: 'Whether another attempt can succeed.' }),
  recommendedAction: z.string().optional().describe('What the model should do next.'),
  retryAfter: z
    .number()
    .min(0)
    .optional()
    .meta({ title: 'Seconds before a retry', description: 'Seconds to wait before another attempt.' }),
  missingFields: z.array(z.string()).optional().describe('What has to be supplied before the call can work.'),
  permissionRequired: z
    .union([z.string(), z.boolean().describe('Whether one is lacking.')])
    .optional()
    .meta({ title: 'Permission needed', description: 'The permission that the caller lacks, or just `true`.' }),
});

const outcomeShape = {
  result: jsonValue.optional().meta({
    title: 'Result to return',
    description: 'What the model gets back. `{{name}}` stands for the argument `name`.',
  }),
  improvise: z.string().regex(/\S/, 'is empty. Say what the tool returns').optional().meta({
    title: 'Result to make up',
    description:
      "Says what the tool returns, for the support model to make up. It sees the world and earlier calls, but never the tool's description. In an experiment, the same call in the same state gets the same result, paid for once.",
  }),
  copies: z.int().min(1).optional().meta({
    title: 'Copies of the result',
    description: 'Repeats `result` this many times, one to a line, to make a huge one. `{{$copy}}` counts them.',
  }),
  error: z
    .union([z.string(), structuredErrorSchema])
    .optional()
    .meta({ title: 'Error to fail with', description: 'The call fails with this text, or with a structured error.' }),
  hang: z.boolean().optional().meta({
    title: 'Hang until it times out',
    description: 'The call never answers, and times out. A change that it makes still happens.',
  }),
  read: entryPath
    .optional()
    .meta({ title: 'Entry to read', description: 'Returns this entry of the world. Does not match if it is missing.' }),
  list: z.string().min(1).optional().meta({
    title: 'Collection to list',
    description:
      'Returns the keys of a collection, or those that start like `files/src/`. Does not match if there are none.',
  }),
  search: z.string().min(1).optional().meta({
    title: 'Collection to search',
    description: 'Returns the entries of this collection that best fit `query`. Does not match if none does.',
  }),
  query: z
    .string()
    .optional()
    .meta({ title: 'Query to search for', description: 'What `search` looks for. Left out: all the text arguments.' }),
  write: entryPath
    .optional()
    .meta({ title: 'Entry to write', description: 'Creates or overwrites this entry with `value`.' }),
  update: entryPath.optional().meta({
    title: 'Entry to update',
    description: 'Merges `value` into this entry. Does not match if it is missing.',
  }),
  value: jsonValue
    .optional()
    .meta({ title: 'Value to store', description: 'What `write` or `update` stores. Left out: the arguments.' }),
  edit: entryPath.optional().meta({
    title: 'Entry to edit',
    description: 'Puts `replace` in place of the first `find` in this text. Does not match if either is missing.',
  }),
  find: z.string().min(1).optional().meta({ title: 'Text to find', description: 'The text that `edit` looks for.' }),
  replace: z
    .string()
    .optional()
    .meta({ title: 'Text to replace it with', description: 'The text that `edit` puts in its place.' }),
  remove: entryPath
    .optional()
    .meta({ title: 'Entry to delete', description: 'Deletes this entry. Does not match if it is missing.' }),
  latencyMs: latencySchema.optional().meta({
    title: 'Time it takes, in ms',
    description: "Simulated milliseconds that this takes. Left out: the tool's own.",
  }),
};

const outcomeSchema = z.strictObject(outcomeShape);
export type Outcome = z.output<typeof outcomeSchema>;

type Key = keyof Outcome;
const ANSWERS: Key[] = ['result', 'improvise', 'error', 'hang'];
const OPERATIONS: Key[] = ['read', 'list', 'search', 'write', 'update', 'edit', 'remove'];
const NEEDS: [Key, Key[]][] = [
  ['copies', ['result']],
  ['query', ['search']],
  ['value', ['write', 'update']],
  ['find', ['edit']],
  ['replace', ['edit']],
  ['edit', ['find']],
  ['edit', ['replace']],
];

const quoted = (keys: string[]) => keys.map((key) => `"${key}"`);

function checkOutcome(outcome: Outcome & { sequence?: Outcome[] }, context: z.RefinementCtx): void {
  const refuse = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
  const has = (key: Key) => (key === 'hang' ? outcome.hang === true : outcome[key] !== undefined);
  const actions = [...ANSWERS, ...OPERATIONS].filter(has);
  if (outcome.sequence) {
    for (const key of actions) refuse(`"${key}" cannot stand beside "sequence": make it one of its items`, key);
  } else if (actions.length === 0) {
    refuse(`A response needs one of ${formatList(quoted([...ANSWERS, ...OPERATIONS]), 'or')}`);
  }
  for (const group of [ANSWERS, OPERATIONS]) {
    const [first, second] = group.filter(has);
    if (second) refuse(`"${first}" and "${second}" cannot be in one response`, second);
  }
  for (const [key, partners] of NEEDS) {
    if (has(key) && !partners.some(has)) refuse(`"${key}" needs ${formatList(quoted(partners), 'or')} beside it`, key);
  }
}

const worldConditionSchema = z.strictObject({
  entry: entryPath.describe('The entry to look at. It must exist.'),
  contains: z.string().optional().describe('A text that the entry must hold.'),
  lacks: z.string().optional().describe('A text that the entry must not hold.'),
});

export const responseSchema = z
  .strictObject({
    when: z
      .record(z.string(), jsonValue)
      .optional()
      .meta({ title: 'Only for these arguments', description: 'Matches calls whose arguments include these.' }),
    whenWorld: worldConditionSchema
      .optional()
      .meta({ title: 'Only while the world has', description: 'Matches while an entry of the world is as described.' }),
    chance: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .meta({ title: 'Only by chance', description: 'Matches this share of calls, drawn from the seed.' }),
    ...outcomeShape,
    sequence: z
      .array(outcomeSchema.superRefine(checkOutcome))
      .min(1)
      .optional()
      .meta({ title: 'Answers', description: 'One outcome for each matching call, in order. The last one repeats.' }),
  })
  .superRefine(checkOutcome);

export type ToolResponse = z.output<typeof responseSchema>;
