import type { Path } from '@/lib/core/paths';
import { resolve } from '@/lib/scenario/edits/dotted-path';
import type { ScenarioInput } from '@/lib/scenario/schema';

/** Undefined for a path that leads nowhere, which the scenario's check reports. */
export function pathOf(input: ScenarioInput, dotted: string): Path | undefined {
  try {
    return resolve(input, dotted);
  } catch {
    return undefined;
  }
}
