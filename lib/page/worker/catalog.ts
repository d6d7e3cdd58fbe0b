import * as z from 'zod';
import { copyJson, type JsonObject } from '../../core/json';
import type { GuardInfo } from '../../guards/guard';
import { GUARDS } from '../../guards/registry';
import { exampleScenario, LESSONS } from '../../lessons';
import recordings from '../../lessons/recorded/runs.json';
import type { ScenarioInput } from '../../scenario/schema';

export type GuardEntry = GuardInfo & { schema: JsonObject };

/** What the page needs for its first paint. It is made at build time, so that the schemas stay out of the page. */
export interface Catalog {
  guards: GuardEntry[];
  lessons: { id: string; name: string; isRecorded: boolean }[];
  opening: { lesson: string; input: ScenarioInput };
}

export function buildCatalog(): Catalog {
  const [first] = LESSONS;
  if (!first) throw new Error('The playground opens on the first lesson, and there is none.');
  const catalog = {
    guards: GUARDS.map(({ options, ...guard }) => ({ ...guard, schema: z.toJSONSchema(options, { io: 'input' }) })),
    lessons: LESSONS.map(({ id, scenario }) => ({
      id,
      name: scenario.name,
      isRecorded: id in recordings,
    })),
    opening: { lesson: first.id, input: exampleScenario(first.id) },
  };
  // Leaves out the guards' functions, which cannot cross into the page.
  return copyJson(catalog);
}
