import { BUILT_IN_TOOLS, type SideEffect } from '@/lib/core/tool';
import type { ScenarioInput } from '@/lib/scenario/schema';
import type { ToolInput } from '@/lib/tools/schema';

export type ToolEntry = ToolInput & { sideEffect: SideEffect; builtIn: boolean };

/** The tools as the forms show them: a bare name spelled out, and a built-in one with its own description. */
export function toolsOf({ tools = [] }: ScenarioInput): ToolEntry[] {
  return tools.map((written) => {
    const tool: ToolInput = typeof written === 'string' ? { name: written } : written;
    const builtIn = BUILT_IN_TOOLS.find(({ name }) => name === tool.name);
    const sideEffect = builtIn?.sideEffect ?? tool.sideEffect ?? 'destructive';
    return { ...tool, description: tool.description || builtIn?.description, sideEffect, builtIn: !!builtIn };
  });
}
