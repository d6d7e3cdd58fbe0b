import type { JsonObject } from '../../core/json';
import type { ToolInput, World } from '../schema';

export interface ToolSet {
  id: string;
  title: string;
  summary: string;
  tools: ToolInput[];
  world: World;
  /** A sample that these tools can complete. */
  task: string;
}

/** Required arguments. A text is short for a string with that description. */
export function takes(args: Record<string, string | JsonObject>): JsonObject {
  const properties = Object.entries(args).map(([name, schema]) => [
    name,
    typeof schema === 'string' ? { type: 'string', description: schema } : schema,
  ]);
  return { type: 'object', properties: Object.fromEntries(properties), required: Object.keys(args) };
}

export function finalError(code: string, message: string, recommendedAction: string) {
  return { error: { code, message, recoverable: false, recommendedAction } };
}
