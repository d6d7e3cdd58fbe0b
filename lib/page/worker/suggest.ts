import type { JsonObject } from '../../core/json';
import { isHousekeeping } from '../../core/tool';
import { GUARDS } from '../../guards/registry';
import type { ScenarioInput } from '../../scenario/schema';
import { toolSchema, toTool } from '../../tools/schema';

/** A setting for an opt-in guard to start from. Tools that are half written are left out of account. */
export function suggestSetting(id: string, { tools = [] }: ScenarioInput): JsonObject | true {
  const usable = tools.flatMap((tool) => toolSchema.safeParse(tool).data ?? []).map(toTool);
  const guard = GUARDS.find((each) => each.id === id);
  return guard?.suggest?.(usable.filter((tool) => !isHousekeeping(tool))) ?? true;
}
