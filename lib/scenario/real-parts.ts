import type { BrowserModel } from '../core/model';
import { isReal, type SideEffect } from '../core/tool';
import type { Scenario, ScenarioInput } from './schema';

/** A scenario, as it is written or as it is run. */
type Parts = Pick<ScenarioInput, 'model' | 'supportModel' | 'tools'>;

export interface RealTool {
  name: string;
  /** Its place among the scenario's tools. */
  index: number;
  /** The address of its MCP server. With neither this nor `command`, it is JavaScript, run in the sandbox. */
  server?: string;
  /** What starts its stdio MCP server. */
  command?: string[];
  /** What the server calls it, if that differs. A harmless name could stand for any tool there. */
  alias?: string;
  sideEffect: SideEffect;
}

/** It is not the mock. */
export function usesRealModel({ model }: Parts): boolean {
  return (model?.provider ?? 'mock') !== 'mock';
}

export const isInBrowser = (model?: { provider?: string }): boolean => model?.provider === 'browser';

/** The calls of the model, or of the support model, may cost real money. */
export function usesHostedModel({ model, supportModel }: Parts): boolean {
  return [model, supportModel].some((each) => usesRealModel({ model: each }) && !isInBrowser(each));
}

/** The ids of the model and the support model, where they run inside the page. */
export function browserModelIds({ model, supportModel }: Parts): string[] {
  return [...new Set([model, supportModel].filter(isInBrowser).flatMap((each) => each?.id ?? []))];
}

export function browserModelOf({ model, seed }: Scenario): BrowserModel | undefined {
  const { id = '', maxOutputTokens, temperature } = model;
  return isInBrowser(model) ? { id, maxOutputTokens, temperature, seed } : undefined;
}

/** It is also asked of a scenario that was just changed and is not checked yet, whose `tools` may hold anything. */
export function realToolsOf({ tools }: Parts): RealTool[] {
  return (Array.isArray(tools) ? tools : []).flatMap((tool, index) => {
    if (!tool || typeof tool === 'string' || !isReal(tool)) return [];
    const { name, mcp, sideEffect = 'destructive' } = tool;
    return {
      name,
      index,
      server: mcp?.url,
      command: mcp?.command,
      alias: mcp?.tool === name ? undefined : mcp?.tool,
      sideEffect,
    };
  });
}

export function isRealTool(scenario: Parts, tool: string): boolean {
  return realToolsOf(scenario).some(({ name }) => name === tool);
}

/** No model and no tool is real, so a run can be made again at will. */
export function isSimulated(scenario: Parts): boolean {
  return !usesRealModel(scenario) && !scenario.supportModel && realToolsOf(scenario).length === 0;
}

/** No host is called and no tool is real, so a run needs no consent and costs no real money. */
export function isFreeToRun(scenario: Parts): boolean {
  return !usesHostedModel(scenario) && realToolsOf(scenario).length === 0;
}
