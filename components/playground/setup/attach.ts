import { freeName } from '@/lib/core/names';
import { currentDraft, replaceInput } from '@/lib/page/store/draft';
import type { ToolInput, World } from '@/lib/tools/schema';
import { toolsOf } from './tool-entry';

/** Adds tools and the records that they work on. Nothing that is there already is replaced. */
export function attachTools(added: readonly ToolInput[], records: World = {}): void {
  const { input } = currentDraft();
  const names = toolsOf(input).map(({ name }) => name);
  const renamed = added.map((tool) => {
    const name = freeName(tool.name, names);
    names.push(name);
    return { ...tool, name };
  });
  const merged = Object.entries(records).map(([collection, entries]) => [
    collection,
    { ...entries, ...input.world?.[collection] },
  ]);
  const world = merged.length > 0 && { world: { ...input.world, ...Object.fromEntries(merged) } };
  replaceInput({ ...input, tools: [...(input.tools ?? []), ...renamed], ...world });
}
