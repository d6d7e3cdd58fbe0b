import { useShallow } from 'zustand/shallow';
import { type Path, valueAt } from '@/lib/core/paths';
import { argumentsOf } from '@/lib/guards/arguments/names';
import { useDraft } from '@/lib/page/store/draft';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { toolsOf } from '../playground/setup/tool-entry';
import type { Schema } from './schema';

function argumentNames(input: ScenarioInput, path: Path): string[] {
  const owner = valueAt(input, [...path.slice(0, -1), 'tool']);
  const declared = toolsOf(input).map(({ name, parameters = {} }) => ({ name, ...argumentsOf(parameters) }));
  if (owner !== undefined) return declared.find(({ name }) => name === owner)?.names ?? [];
  const ofOneTool = declared.flatMap(({ name, names }) => names.map((argument) => `${name}.${argument}`));
  return [...declared.flatMap(({ names }) => names), ...ofOneTool];
}

const FINDERS = {
  tool: (input: ScenarioInput) => [...toolsOf(input), ...(input.agents ?? [])].map(({ name }) => name),
  permission: (input: ScenarioInput) => toolsOf(input).flatMap(({ requires = [] }) => requires),
  argument: argumentNames,
};

/** The names that this scenario offers for a field. None: the field takes any text. */
export function useNames({ names }: Schema, path: Path): string[] {
  return useDraft(useShallow(({ draft }) => (names && draft ? [...new Set(FINDERS[names](draft.input, path))] : [])));
}
