import { InputError } from '../core/errors';
import type { RunEvent, SupportRole } from '../core/events';
import type { Context } from '../core/messages';
import type { BrowserModel } from '../core/model';
import type { Price } from '../core/money';
import type { Access } from '../core/network/access';
import type { ModelPort, ModelRequest, Ports, SupportPort, ToolPort } from '../core/ports';
import { PROVIDERS } from '../core/providers';
import type { Cast } from '../core/roles';
import { createMeasure, type Target } from '../cost/measure';
import { loadTokenizer, type ReadVocabulary, type Tokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { openRun, type Run, recordInterruptedCalls } from '../engine/run';
import type { ActiveGuard } from '../guards/monitor';
import { ALL_OFF, activeGuards } from '../guards/registry';
import { BROWSER_DEADLINE_SECONDS, llamaCppAdvice } from '../models/browser/catalog';
import { BEHAVIOURS } from '../models/mock/behaviours';
import { createMockModel } from '../models/mock/mock-model';
import { type Endpoint, originOf } from '../models/providers/hosts';
import { toolsOf } from '../scenario/agent-schema';
import { browserModelIds, browserModelOf, realToolsOf } from '../scenario/real-parts';
import { realModelOf, type Scenario } from '../scenario/schema';
import { findSupportRole, withSupportAsModel } from '../scenario/support';
import type { Programs } from '../tools/mcp/program';
import { withRealTools } from '../tools/real-tools';
import type { StartSandbox } from '../tools/sandbox/threads';
import { createSimulatedTools } from '../tools/simulated-tools';
import { createChecker } from './logged-checks';
import { ownPlan } from './mock-plan';
import { pricedModelId, requirePrice, requireSupport, resolvePrice, resolveSupportPrice } from './pricing';
import { createYielder } from './time-slice';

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

function targetOf(scenario: Scenario): Target {
  const model = realModelOf(scenario);
  if (browserModelOf(scenario)) return { api: 'openai-compatible', model: '', host: '' };
  if (!model) return 'simulated';
  return { api: PROVIDERS[model.provider].framing, model: model.id, host: new URL(originOf(model)).host };
}

const now = () => performance.now();

export function accessAt(origin: string, { keyFor, fetch, pageOrigin }: Environment): Access {
  return { key: keyFor(origin)?.trim(), now, fetch, pageOrigin };
}

export const accessTo = (endpoint: Endpoint, environment: Environment) => accessAt(originOf(endpoint), environment);

/** One instance for each agent's history, since the mock and the measure each keep a cursor into theirs. */
function perHistory<Request extends Context, Reader>(
  create: (request: Request) => Reader,
): (request: Request) => Reader {
  const readers = new WeakMap<Context['messages'], Reader>();
  return (request) => {
    const reader = readers.get(request.messages) ?? create(request);
    readers.set(request.messages, reader);
    return reader;
  };
}

function createModelPort({ scenario, environment, tokenizer }: PreparedScenario): ModelPort {
  const inBrowser = browserModelOf(scenario);
  const { createBrowserModel } = environment;
  if (inBrowser && createBrowserModel) {
    let port: ModelPort | undefined;
    return {
      live: true,
      async call(request, controls) {
        port ??= await createBrowserModel(inBrowser);
        await environment.beforeLiveCall?.();
        return port.call(request, controls);
      },
    };
  }
  const real = realModelOf(scenario);
  if (!real) {
    const mockFor = perHistory(({ subAgent }: ModelRequest) => {
      const { rules, behaviour } = scenario.agents.find(({ name }) => name === subAgent) ?? scenario.model;
      return createMockModel({
        rules: rules ?? BEHAVIOURS[behaviour].rules,
        plan: subAgent === undefined ? ownPlan(scenario) : undefined,
        seed: scenario.seed,
        count: tokenizer.count,
      });
    });
    return { live: false, call: (request, controls) => mockFor(request).call(request, controls) };
  }
  let connected: { key: string | undefined; port: ModelPort } | undefined;
  return {
    live: true,
    async call(request, controls) {
      // A key may be entered or mended between a failed call and its retry.
      const access = accessTo(real, environment);
      if (!connected || connected.key !== access.key) {
        const { createRealModel } = await import('../models/providers/real-model');
        connected = { key: access.key, port: await createRealModel(real, access) };
      }
      await environment.beforeLiveCall?.();
      return connected.port.call(request, controls);
    },
  };
}

const SUPPORT_TIMEOUT_SECONDS = 300;

function createSupportPort({ scenario: own, environment, support }: PreparedScenario): SupportPort | undefined {
  const scenario = withSupportAsModel(own);
  if (!scenario || !support) return undefined;
  const { count } = support.tokenizer;
  return {
    model: createModelPort({ scenario, environment, ...support }),
    price: support.price,
    maxOutputTokens: scenario.model.maxOutputTokens,
    timeoutMs: 1000 * (browserModelOf(scenario) ? BROWSER_DEADLINE_SECONDS : SUPPORT_TIMEOUT_SECONDS),
    measure: (context) => createMeasure(targetOf(scenario), count)(context, undefined),
    countTokens: count,
  };
}

function createToolPort({ scenario, environment }: PreparedScenario): ToolPort {
  const simulated = createSimulatedTools(scenario.tools, scenario.world, scenario.seed, scenario.responses);
  if (realToolsOf(scenario).length === 0) return simulated;
  return withRealTools(scenario.tools, simulated, {
    accessTo: (origin) => accessAt(origin, environment),
    startSandbox: environment.startSandbox,
    openPrograms: environment.openPrograms,
    now,
    async save() {
      await environment.beforeLiveCall?.();
      return environment.whyUnsaved?.();
    },
  });
}

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal.addEventListener('abort', done);
  });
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
  const { scenario, environment, tokenizer, price } = prepared;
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
  const measureFor = perHistory(() => createMeasure(targetOf(scenario), tokenizer.count));
  const ports: Ports = {
    model: createModelPort(prepared),
    tools: createToolPort(prepared),
    support: createSupportPort(prepared),
    measure: (context, bill) => measureFor(context)(context, bill),
    countTokens: tokenizer.count,
    async wait(ms, signal) {
      // A reload during the wait must not take a refused call for one that was cut off.
      await environment.beforeLiveCall?.();
      if (!signal.aborted) await wait(ms, signal);
    },
    yieldIfDue: createYielder(),
    append,
  };
  return openRun(setup, ports, prefix);
}

/** A run with no agent and no guards, which holds questions that belong to no run. Give it to `askSupport`, not `drive`. */
export function openSupportRun(prepared: PreparedScenario, role: SupportRole, options: RunOptions = {}): Run {
  requireSupport(prepared.scenario, prepared.support?.price ?? null, role);
  const scenario = { ...prepared.scenario, tools: [], agents: [], stages: [], guards: ALL_OFF };
  const run = openScenario({ ...prepared, scenario }, options);
  recordInterruptedCalls(run);
  return run;
}
