import { readinessOf } from '../analysis/readiness';
import { InputError } from '../core/errors';
import { OUTPUT_MARGIN } from '../core/model';
import { toUsd, worstCostOf } from '../core/money';
import { countTools } from '../cost/measure';
import { contextFor } from '../engine/context';
import { DocumentError, type Problem } from '../formats/problems';
import { checkScenario } from '../formats/scenario';
import type { Scenario } from '../formats/scenario-schema';
import { reviewLive } from '../runner/live-review';
import { priceOf } from '../runner/pricing';
import { loadRig, openScenario, type Rig, targetOf, tokenizerNameOf } from '../runner/rig';
import { toTool } from '../tools/schema';
import { environment, MissingVocabulary } from './environment';
import type { Inspection } from './protocol';

export function problemsIn(error: unknown): Problem[] {
  if (error instanceof DocumentError) return error.problems;
  if (error instanceof InputError) return [{ path: [], message: error.message }];
  throw error;
}

function firstCallUsd(rig: Rig): number | undefined {
  if (!rig.price) return undefined;
  const { state, log, ports, setup } = openScenario(rig);
  const { ceiling } = ports.measure(contextFor(state, log, 'step'), undefined);
  return toUsd(worstCostOf({ input: ceiling, output: setup.maxOutputTokens + OUTPUT_MARGIN }, rig.price));
}

async function measure(scenario: Scenario): Promise<Inspection> {
  const [price, live] = await Promise.all([priceOf(scenario), reviewLive(scenario)]);
  const known = { problems: [], readiness: readinessOf(scenario), tokenizer: tokenizerNameOf(scenario), price, live };
  try {
    const rig = await loadRig(scenario, environment);
    const { count } = rig.tokenizer;
    const tools = countTools(targetOf(scenario), scenario.tools.map(toTool), count);
    const tokens = { system: count(scenario.system), task: count(scenario.task), tools };
    return { ...known, tokens, live: live && { ...live, firstCallUsd: firstCallUsd(rig) } };
  } catch (error) {
    if (error instanceof MissingVocabulary) return { ...known, needsVocabulary: true };
    throw error;
  }
}

export async function inspect(input: unknown): Promise<Inspection> {
  try {
    const { scenario } = checkScenario(input);
    const [measured, { lint }] = await Promise.all([measure(scenario), import('../analysis/lint/lint')]);
    return { ...measured, findings: lint(scenario) };
  } catch (error) {
    return { problems: problemsIn(error) };
  }
}
