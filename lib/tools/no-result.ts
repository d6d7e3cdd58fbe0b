import { clip, formatList } from '../core/format';
import { isBuiltIn, isReal } from '../core/tool';
import type { ToolInput } from './schema';

/** What a tool is given when its user has not said what it returns. */
export const ANY_RESULT = { improvise: 'A realistic result.' };

/** It would only acknowledge its calls, as a pasted tool does. */
export function lacksResult(tool: ToolInput, cases: readonly { responses?: object }[] = []): boolean {
  if (isReal(tool) || tool.responses?.length || isBuiltIn(tool.name)) return false;
  return !cases.some(({ responses = {} }) => Object.hasOwn(responses, tool.name));
}

export function describeResultless(names: readonly string[]): string {
  return `No result is set for ${clip(formatList(names), 300)}. The model would read only “ok”, so its later steps may make no sense.`;
}
