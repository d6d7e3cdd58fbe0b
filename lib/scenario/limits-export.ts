import { Document, isCollection, visit } from 'yaml';
import { isJsonObject, stringifyJson } from '../core/json';
import type { Rates } from '../core/money';
import { isHousekeeping, type Tool } from '../core/tool';
import { GUARDS, type GuardId, type GuardsInput, guardsSchema } from '../guards/registry';
import { levelsOf } from './guards-file';
import { validate } from './validation/validate';

/**
 * Each guard as on, off or the options that the user set. An option that is spelled out would stop following its
 * default.
 */
function asSet(guards: GuardsInput) {
  validate(guardsSchema, guards);
  return GUARDS.map(({ id, optIn }) => {
    const standard = !optIn;
    const { [id as GuardId]: written = standard } = guards;
    const hasOptions = Object.keys(written ?? {}).length > 0;
    return { id, standard, setting: hasOptions ? written : written !== false };
  });
}

/** Names every guard, since an audit runs only the Loops guards and those that are named. */
export function limitsAsFile(guards: GuardsInput, tools: readonly Tool[] = [], pricedAs?: string): string {
  const named = Object.fromEntries(asSet(guards).map(({ id, setting }) => [id, setting]));
  const levels = levelsOf(tools);
  const beside = Object.keys(levels).length > 0 && { tools: levels };
  const document = new Document(
    { guards: named, ...beside, ...(pricedAs && { pricedAs }) },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore =
    ' Limits from Reins, for the --guards of `reins proxy` and `reins audit`, or for `createMonitor`.';
  visit(document, {
    Pair(_key, { value }, path) {
      if (path.length > 2 && isCollection(value)) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'string' && /^[\w ./:*-]*$/.test(value)) return `'${value}'`;
  if (!isJsonObject(value)) return stringifyJson(value);
  const fields = fieldsOf(value);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function fieldsOf(object: object): string[] {
  return Object.entries(object).flatMap(([key, value]) =>
    value === undefined ? [] : `${/^[a-z]\w*$/i.test(key) ? key : literal(key)}: ${literal(value)}`,
  );
}

function declareTool({ name, sideEffect, sideEffectUnknown, idempotent, costUsd, requires }: Tool) {
  return {
    name,
    sideEffect: sideEffectUnknown ? undefined : sideEffect,
    idempotent: (idempotent && sideEffect !== 'read-only') || undefined,
    costUsd: costUsd || undefined,
    requires,
  };
}

/** The agent that the limits were found for. Guards that name a tool need it here. */
interface LimitedAgent {
  model?: string;
  price?: Rates;
  tools?: readonly Tool[];
}

const guardsAsLines = (guards: GuardsInput) => [
  '// A guard that is left out has its defaults.',
  'const guards: Guards = {',
  ...asSet(guards)
    .filter(({ setting, standard }) => setting !== standard)
    .map(({ id, setting }) => `  ${fieldsOf({ [id]: setting })},`),
  '};',
];

export function limitsAsAiSdkCode(guards: GuardsInput): string {
  return [
    "import { generateText } from 'ai';",
    "import type { Guards } from 'reins';",
    "import { guard } from 'reins/ai-sdk';",
    "import { model, tools } from './agent.js'; // the ones that you have",
    '',
    ...guardsAsLines(guards),
    '',
    '// Once for each run. streamText takes the same settings.',
    'const run = guard({ model, tools, guards });',
    "await generateText({ ...run.settings, prompt: 'What your agent is asked to do' });",
    'console.log(run.result());',
    '',
  ].join('\n');
}

export function limitsAsCode(guards: GuardsInput, { model = 'gpt-4o', price, tools = [] }: LimitedAgent = {}): string {
  const declared = tools.filter((tool) => !isHousekeeping(tool)).map((tool) => `    ${literal(declareTool(tool))},`);
  return [
    "import { createMonitor, type Guards } from 'reins';",
    '',
    ...guardsAsLines(guards),
    '',
    'const monitor = await createMonitor({',
    '  guards,',
    ...fieldsOf({ task: 'What your agent is asked to do', model, price }).map((field) => `  ${field},`),
    '  // Every tool that the model is offered. Add each `description` and `parameters`, so that they are counted.',
    ...(declared.length > 0 ? ['  tools: [', ...declared, '  ],'] : ['  tools: [],']),
    '});',
    '',
    '// In your loop: beforeTurn, afterReply, then beforeCall and afterCall for each tool call.',
    'console.log(monitor.beforeTurn());',
    '',
  ].join('\n');
}
