import type { RunEvent } from '../core/events';
import { API_OF } from '../core/model';
import type { Price } from '../core/money';
import type { ModelPort } from '../core/ports';
import { createMeasure, type Target } from '../cost/measure';
import { loadTokenizer, type ReadVocabulary, type Tokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';
import { openRun, type Run } from '../engine/run';
import { realModelOf, type Scenario } from '../formats/scenario-schema';
import { activeGuards } from '../guards/registry';
import { BEHAVIOURS } from '../models/mock/behaviours';
import { createMockModel } from '../models/mock/mock-model';
import { type Endpoint, originOf } from '../models/providers/hosts';
import type { Access } from '../models/providers/real-model';
import { toTool } from '../tools/schema';
import { createSimulatedTools } from '../tools/simulated-tools';
import { pricedModelId, priceOf, requirePrice } from './pricing';

/** All that differs between the page and the command line. */
export interface Environment {
  readVocabulary: ReadVocabulary;
  /** The key that was given for this very origin, if any. */
  keyFor(origin: string): string | undefined;
  fetch: typeof fetch;
  pageOrigin?: string;
  /** Awaited before each real call, so that what is about to be spent is saved first. A rejection ends the drive. */
  beforeLiveCall?(): Promise<void>;
}

/** A scenario with everything loaded that its runs need. Opening a run from it is instant. */
export interface Rig {
  scenario: Scenario;
  environment: Environment;
  tokenizer: Tokenizer;
  price: Price | null;
}

export function tokenizerNameOf(scenario: Scenario): string {
  return scenario.model.tokenizer ?? nearestTokenizer(pricedModelId(scenario));
}

export async function loadRig(scenario: Scenario, environment: Environment): Promise<Rig> {
  const [tokenizer, price] = await Promise.all([
    loadTokenizer(tokenizerNameOf(scenario), environment.readVocabulary),
    priceOf(scenario),
  ]);
  return { scenario, environment, tokenizer, price };
}

/** Nothing leaves the machine, so a run costs nothing and can be made again at will. */
export function isSimulated(scenario: Scenario): boolean {
  return realModelOf(scenario) === undefined;
}

export function targetOf(scenario: Scenario): Target {
  const model = realModelOf(scenario);
  return model ? { api: API_OF[model.provider], model: model.id, host: new URL(originOf(model)).host } : 'simulated';
}

export function accessTo(endpoint: Endpoint, { keyFor, fetch, pageOrigin }: Environment): Access {
  return { key: keyFor(originOf(endpoint)), now: () => performance.now(), fetch, pageOrigin };
}

function modelOf({ scenario, environment, tokenizer }: Rig): ModelPort {
  const real = realModelOf(scenario);
  if (!real) {
    const { rules = BEHAVIOURS[scenario.model.behaviour].rules } = scenario.model;
    return createMockModel({ rules, seed: scenario.seed, count: tokenizer.count });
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

/** The only wiring of a scenario to its ports. */
export function openScenario(rig: Rig, { prefix, append = () => {} }: RunOptions = {}): Run {
  const { scenario, tokenizer, price } = rig;
  if (!prefix) requirePrice(scenario, price);
  const setup = {
    system: scenario.system,
    task: scenario.task,
    tools: scenario.tools.map(toTool),
    price,
    guards: activeGuards(scenario.guards),
    maxOutputTokens: scenario.model.maxOutputTokens,
    modelReport: scenario.closingReport === 'model',
  };
  const ports = {
    model: modelOf(rig),
    tools: createSimulatedTools(scenario.tools, scenario.world, scenario.seed),
    measure: createMeasure(targetOf(scenario), tokenizer.count),
    countTokens: tokenizer.count,
    wait,
    append,
  };
  return openRun(setup, ports, prefix);
}
