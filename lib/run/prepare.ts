import { InputError } from '../core/errors';
import type { RunEvent, SupportRole } from '../core/events';
import type { BrowserModel } from '../core/model';
import type { Price } from '../core/money';
import type { ModelPort } from '../core/ports';
import type { Cast } from '../core/roles';
import { loadTokenizer, type ReadVocabulary, type Tokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { openRun, type Run, recordInterruptedCalls } from '../engine/run';
import type { ActiveGuard } from '../guards/monitor';
import { ALL_OFF, activeGuards } from '../guards/registry';
import { llamaCppAdvice } from '../models/browser/catalog';
import { toolsOf } from '../scenario/agent-schema';
import { browserModelIds } from '../scenario/real-parts';
import type { Scenario } from '../scenario/schema';
import { findSupportRole, withSupportAsModel } from '../scenario/support';
import type { Programs } from '../tools/mcp/program';
import type { StartSandbox } from '../tools/sandbox/threads';
import { createChecker } from './logged-checks';
import { createPorts } from './ports';
import { pricedModelId, requirePrice, requireSupport, resolvePrice, resolveSupportPrice } from './pricing';

/** All that differs between the page and the command line. */
export interface Environment {
  readVocabulary: ReadVocabulary;
  /** The key that was given for this very origin, if any. */
  keyFor(origin: string): string | undefined;
  fetch: typeof fetch;
  pageOrigin?: string;
  /** Left out, a scenario with `provider: browser` is refused. */
  createBrowserModel?(model: BrowserModel): Promise<ModelPort>;
  /** Left out, JavaScript tools fail their calls. */
  startSandbox?: StartSandbox;
  /** Left out, no stdio MCP server is started. */
  openPrograms?(): Programs;
  /**
   * Awaited before each call of a real model or tool, and before a retry's wait, to save the log. A rejection ends the
   * drive.
   */
  beforeLiveCall?(): Promise<void>;
  /** Why the log could not be saved just now. No real tool starts while there is a reason. */
  whyUnsaved?(): string | undefined;
}

/** A scenario with everything loaded that its runs need. Opening a run from it is instant. */
export interface PreparedScenario {
  scenario: Scenario;
  environment: Environment;
  tokenizer: Tokenizer;
  price: Price | null;
  /** Left out when there is no support model, or it has no known price. */
  support?: { tokenizer: Tokenizer; price: Price };
}

export function chooseTokenizer(scenario: Scenario): string {
  return scenario.model.tokenizer ?? nearestTokenizer(pricedModelId(scenario));
}

export async function prepareScenario(scenario: Scenario, environment: Environment): Promise<PreparedScenario> {
  const [inBrowser] = browserModelIds(scenario);
  if (inBrowser && !environment.createBrowserModel) throw new InputError(llamaCppAdvice(inBrowser));
  const load = (version: Scenario) => loadTokenizer(chooseTokenizer(version), environment.readVocabulary);
  const [tokenizer, price, supportPrice] = await Promise.all([
    load(scenario),
    resolvePrice(scenario),
    resolveSupportPrice(scenario),
  ]);
  const asSupport = scenario.supportModel && withSupportAsModel(scenario);
  const support = supportPrice && { tokenizer: asSupport ? await load(asSupport) : tokenizer, price: supportPrice };
  return { scenario, environment, tokenizer, price, ...(support && { support }) };
}

export interface RunOptions {
  /** The saved part of the log, to go on from. */
  prefix?: readonly RunEvent[];
  append?(event: RunEvent): void;
}

/** The scenario's guards and its sub-agents' own. */
export function scenarioGuards({ guards, agents }: Pick<Scenario, 'guards' | 'agents'>): ActiveGuard[] {
  const own = agents.flatMap((agent) => activeGuards(agent.guards).map((each) => ({ ...each, subAgent: agent.name })));
  return [...activeGuards(guards), ...own];
}

function castOf(scenario: Scenario): Cast {
  const { agents, stages, mainTools } = scenario;
  const usual = mainTools ?? [...scenario.tools, ...agents].map(({ name }) => name);
  return {
    mainTools,
    agents: agents.map(({ name, system, tools, handoff }) => ({ name, system, tools, ...(handoff && { handoff }) })),
    stages: stages.map(({ name, task, system = scenario.system, tools = usual }) => ({ name, task, system, tools })),
  };
}

/** Every run, wherever it is driven from, gets its model, tools and guards here. */
export function openScenario(prepared: PreparedScenario, { prefix, append = () => {} }: RunOptions = {}): Run {
  const { scenario, environment, price } = prepared;
  if (!prefix) requirePrice(scenario, price);
  if (!prefix) requireSupport(scenario, prepared.support?.price ?? null, findSupportRole(scenario));
  const setup = {
    system: scenario.system,
    task: scenario.task,
    tools: toolsOf(scenario),
    ...castOf(scenario),
    price,
    guards: scenarioGuards(scenario),
    maxOutputTokens: scenario.model.maxOutputTokens,
    modelReport: scenario.closingReport === 'model',
    user: scenario.user,
    check: createChecker(scenario, environment.startSandbox),
  };
  return openRun(setup, createPorts(prepared, append), prefix);
}

/** An empty run that logs questions asked outside any agent's run. Give it to `askSupport`, not `drive`. */
export function openSupportRun(prepared: PreparedScenario, role: SupportRole, options: RunOptions = {}): Run {
  requireSupport(prepared.scenario, prepared.support?.price ?? null, role);
  const scenario = { ...prepared.scenario, tools: [], agents: [], stages: [], guards: ALL_OFF };
  const run = openScenario({ ...prepared, scenario }, options);
  recordInterruptedCalls(run);
  return run;
}
