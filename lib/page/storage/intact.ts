// Checks records as they are read. It checks only their shape, since a draft may be half written and the page loads no
// schemas. The worker checks a scenario or a log in full before it runs one.
import { isJsonObject } from '../../core/json';

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const number: Check = Number.isFinite;
const optional = (check: Check) => (value: unknown) => value === undefined || value === null || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const mapOf = (check: Check) => (value: unknown) => isJsonObject(value) && Object.values(value).every(check);
const shape = (fields: Record<string, Check>) => (value: unknown) =>
  isJsonObject(value) && Object.entries(fields).every(([key, check]) => check(value[key]));

const someText = optional(text);
const someMap = optional(isJsonObject);
const someMaps = optional(listOf(isJsonObject));
const named = shape({ name: someText });

const input = shape({
  name: someText,
  system: someText,
  task: someText,
  model: someMap,
  guards: someMap,
  tools: optional(listOf((tool) => text(tool) || named(tool))),
  agents: someMaps,
  stages: someMaps,
  variants: someMaps,
  cases: someMaps,
});

const draft = {
  input,
  savedAt: number,
  typed: mapOf(text),
  runId: someText,
  experimentId: someText,
  pastedTools: someText,
  switchedOff: someMap,
  yaml: optional(shape({ text, lastValid: someText })),
  unsent: optional(mapOf(shape({ text: someText, arguments: optional(mapOf(text)) }))),
  fork: optional(shape({ runId: text, step: number, results: listOf(shape({ text })) })),
  fixWords: optional(mapOf(text)),
};

const picks = optional(listOf(number));
const answers = shape({ predict: optional(number), cause: picks, step: picks, reason: someText });

const assignment = optional(shape({ id: text, title: text, position: number, learner: someText }));

const trial = shape({
  index: number,
  outcome: text,
  steps: number,
  cost: number,
  held: optional(number),
  fired: listOf(text),
  reasons: listOf(text),
});

/** By store: whether a record has the fields that the page relies on. */
export const isIntact = {
  drafts: shape(draft),
  attempts: shape({
    ...draft,
    attempt: shape({ base: input, hintsShown: number, answers: optional(answers), assignment }),
  }),
  runs: shape({
    input,
    startedAt: number,
    status: text,
    steps: number,
    costUsd: optional(number),
    heldUsd: optional(number),
    supportUsd: optional(number),
  }),
  experiments: shape({ input, startedAt: number, runs: number, done: number, headline: text }),
  trials: listOf(trial),
  spend: shape({ at: number, model: text, usd: optional(number), heldUsd: optional(number) }),
  audit: shape({
    limits: mapOf(shape({ options: isJsonObject })),
    given: mapOf(someText),
    pasted: text,
    pricedAs: someText,
  }),
  auditLogs: (value: unknown) => value instanceof File,
  keys: text,
  settings: number,
};

export const describeDamage = (what: string): string =>
  `${what} in this browser is damaged, so it cannot be opened. Export or delete it under Your scenarios and runs.`;
