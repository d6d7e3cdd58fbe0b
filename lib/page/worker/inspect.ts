import { InputError } from '../../core/errors';
import { OUTPUT_MARGIN } from '../../core/model';
import { toUsd, worstCostOf } from '../../core/money';
import { contextFor } from '../../engine/context';
import { readinessOf } from '../../lint/readiness';
import { reviewLive } from '../../run/live-review';
import { heedsPrompt, previewPlan } from '../../run/mock-plan';
import { chooseTokenizer, openScenario, type PreparedScenario, prepareScenario } from '../../run/prepare';
import { resolvePrice } from '../../run/pricing';
import { checkScenario } from '../../scenario/scenario';
import type { Scenario } from '../../scenario/schema';
import { DocumentError, type Problem } from '../../scenario/validation/problems';
import { environment, MissingVocabulary } from './environment';
import type { Inspection } from './protocol';

export function problemsIn(error: unknown): Problem[] {
  if (error instanceof DocumentError) return error.problems;
  if (error instanceof InputError) return [{ path: [], message: error.message }];
  throw error;
}

/** What the first call would hold, which is not every tool where sub-agents have their own. */
function firstCall(prepared: PreparedScenario): { tools: number; usd?: number } {
  const { price } = prepared;
  const { state, log, ports, setup } = openScenario({ ...prepared, price: price ?? { input: 0, output: 0 } });
  const { tools, ceiling } = ports.measure(contextFor(state, log, 'step'), undefined);
  const most = { input: ceiling, output: setup.maxOutputTokens + OUTPUT_MARGIN };
  return { tools, usd: price ? toUsd(worstCostOf(most, price)) : undefined };
}

async function measure(scenario: Scenario): Promise<Inspection> {
  const [price, live] = await Promise.all([resolvePrice(scenario), reviewLive(scenario)]);
  const known = { problems: [], readiness: readinessOf(scenario), tokenizer: chooseTokenizer(scenario), price, live };
  try {
    const prepared = await prepareScenario(scenario, environment);
    const { count } = prepared.tokenizer;
    const { tools, usd } = firstCall(prepared);
    const tokens = { system: count(scenario.system), task: count(scenario.task), tools };
    return { ...known, tokens, live: live && { ...live, firstCallUsd: usd } };
  } catch (error) {
    if (error instanceof MissingVocabulary) return { ...known, needsVocabulary: true };
    throw error;
  }
}

export async function inspect(input: unknown): Promise<Inspection> {
  try {
    const { scenario } = checkScenario(input);
    const [measured, { lint }] = await Promise.all([measure(scenario), import('../../lint/lint')]);
    return { ...measured, findings: lint(scenario), plan: previewPlan(scenario), heedsPrompt: heedsPrompt(scenario) };
  } catch (error) {
    return { problems: problemsIn(error) };
  }
}
