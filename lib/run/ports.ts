import type { Context } from '../core/messages';
import type { Access } from '../core/network/access';
import type { ModelPort, ModelRequest, Ports, SupportPort, ToolPort } from '../core/ports';
import { PROVIDERS } from '../core/providers';
import { createMeasure, type Target } from '../cost/measure';
import { BROWSER_DEADLINE_SECONDS } from '../models/browser/catalog';
import { BEHAVIOURS } from '../models/mock/behaviours';
import { createMockModel } from '../models/mock/mock-model';
import { type Endpoint, originOf } from '../models/providers/hosts';
import { browserModelOf, realToolsOf } from '../scenario/real-parts';
import { realModelOf, type Scenario } from '../scenario/schema';
import { withSupportAsModel } from '../scenario/support';
import { withRealTools } from '../tools/real-tools';
import { createSimulatedTools } from '../tools/simulated-tools';
import { ownPlan } from './mock-plan';
import type { Environment, PreparedScenario } from './prepare';
import { createYielder } from './time-slice';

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

/** What one run calls on: its model, its tools, its support model and its token counter. */
export function createPorts(prepared: PreparedScenario, append: Ports['append']): Ports {
  const { scenario, environment, tokenizer } = prepared;
  const measureFor = perHistory(() => createMeasure(targetOf(scenario), tokenizer.count));
  return {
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
}
