import { clip } from '@/lib/core/format';
import type { Json } from '@/lib/core/json';
import { valueAt } from '@/lib/core/paths';
import { BUILT_IN_TOOLS } from '@/lib/core/tool';
import { OFFERED_MODELS } from '@/lib/models/browser/catalog';
import { MOCK_DEFAULTS } from '@/lib/models/mock/vocabulary';
import { HOSTS } from '@/lib/models/providers/hosts';
import { catalog } from '@/lib/page/store/page';
import { tryResolve } from '@/lib/scenario/edits/dotted-path';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { toolsOf } from '../playground/setup/tool-entry';

/** A change that a variant can be given, with the value that it starts from. */
export interface VariantChange {
  group: string;
  label: string;
  path: string;
  value: Json;
}

/** What the scenario has at a path. It came from JSON, so it is JSON. */
export function presentValue(input: ScenarioInput, dotted: string): Json | undefined {
  const path = tryResolve(input, dotted);
  return path && (valueAt(input, path) as Json | undefined);
}

function toolChanges(input: ScenarioInput): VariantChange[] {
  const tools = toolsOf(input);
  const own = tools.flatMap(({ name, description = '', responses = [] }) => {
    const errors = responses.flatMap(({ error }, index) => {
      const which = responses.filter((each) => each.error).length > 1 ? ` (response ${index + 1})` : '';
      const path = `tools.${name}.responses.${index}.error`;
      return error ? { group: 'Error texts', label: `Error of ${name}${which}`, path, value: error } : [];
    });
    return [
      { group: 'Descriptions', label: `Description of ${name}`, path: `tools.${name}.description`, value: description },
      ...errors,
      { group: 'Tools', label: `Remove ${name}`, path: `tools.${name}`, value: null },
    ];
  });
  const absent = BUILT_IN_TOOLS.filter(({ name }) => !tools.some((tool) => tool.name === name));
  return [
    ...own,
    ...absent.map(({ name }) => ({ group: 'Tools', label: `Attach ${name}`, path: `tools.${name}`, value: name })),
  ];
}

function guardChanges(input: ScenarioInput): VariantChange[] {
  return catalog().guards.flatMap(({ id, title, dial, optIn, schema }): VariantChange[] => {
    const setting = presentValue(input, `guards.${id}`);
    const path = `guards.${id}`;
    if (setting === false || (optIn && !setting))
      return [{ group: 'Guards', label: `Switch on ${title}`, path, value: optIn ? {} : true }];
    const off = { group: 'Guards', label: `Switch off ${title}`, path, value: false };
    const option = dial?.option ?? '';
    const limit = valueAt(setting, [option]) ?? valueAt(schema, ['properties', option, 'default']);
    if (typeof limit !== 'number') return [off];
    return [{ group: 'Limits', label: `Limit of ${title}`, path: `${path}.${option}`, value: limit }, off];
  });
}

function modelChanges({ model = {} }: ScenarioInput): VariantChange[] {
  const offer = (label: string, path: string, value: Json) => ({ group: 'Model', label, path, value });
  const own =
    (model.provider ?? 'mock') === 'mock'
      ? [offer("The mock's behaviour", 'model.behaviour', model.behaviour ?? MOCK_DEFAULTS.behaviour)]
      : [
          offer('Model id', 'model.id', model.id ?? ''),
          offer('Temperature', 'model.temperature', model.temperature ?? 1),
        ];
  const hosts = HOSTS.map(({ label, provider, baseUrl, exampleModel = '', local }) =>
    offer(`A model at ${label}`, 'model', {
      provider,
      id: exampleModel,
      ...(baseUrl && { baseUrl }),
      ...(local && { price: { input: 0, output: 0 } }),
    }),
  );
  const inBrowser = OFFERED_MODELS.map(({ id, name }) =>
    offer(`${name}, in this browser`, 'model', { provider: 'browser', id }),
  );
  return [...own, ...inBrowser, ...hosts];
}

export function availableChanges(input: ScenarioInput): VariantChange[] {
  const prompt = { group: 'Prompt', label: 'System prompt', path: 'system', value: input.system ?? '' };
  return [prompt, ...toolChanges(input), ...guardChanges(input), ...modelChanges(input)];
}

/** Attaching, removing and switching have no value to edit. */
export const isWhole = (dotted: string, value: Json): boolean =>
  value === null || (/^(tools|guards)\./.test(dotted) && (typeof value === 'boolean' || dotted === `tools.${value}`));

export function labelOf(offers: readonly VariantChange[], dotted: string, value: Json): string {
  if (dotted === 'model') return 'Model';
  const fits = (offer: VariantChange) =>
    offer.path === dotted &&
    (isWhole(dotted, value) ? offer.value === value : offer.value !== null && offer.value !== false);
  const bare = clip(dotted, 120);
  if (isWhole(dotted, value))
    return offers.find(fits)?.label ?? (value === null ? `Remove ${bare}` : `${bare}: ${value}`);
  return offers.find(fits)?.label ?? bare;
}
