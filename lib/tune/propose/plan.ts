import { InputError } from '../../core/errors';
import { clip } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { valueAt } from '../../core/paths';
import { draw } from '../../core/random';
import { requireSupport, resolveSupportPrice } from '../../run/pricing';
import { resolvePath } from '../../scenario/edits/dotted-path';
import { applySettings } from '../../scenario/edits/settings';
import { PROPOSAL } from '../../scenario/experiment-limits';
import { checkScenario } from '../../scenario/scenario';
import type { ScenarioInput } from '../../scenario/schema';
import { runsIn, type Trial } from '../experiment';
import { type Distrust, type Plan, planExperiment, withSharedSupport } from '../plan';

/** Only wording may be rewritten, so that a rewrite can change no host, code or check after the user has agreed to the run. */
const WORDING = /^(system|(tools|agents|stages)\.\d+\.(system|description|responses\.\d+\.error))$/;

function usualPaths({ system, tools = [] }: ScenarioInput): string[] {
  const described = tools.flatMap((tool) => (typeof tool === 'string' ? [] : `tools.${tool.name}.description`));
  return system || described.length === 0 ? ['system', ...described] : described;
}

function readText(input: ScenarioInput, dotted: string): string {
  const path = resolvePath(input, dotted);
  const text = valueAt(input, path);
  const canBeAdded = path.at(-1) !== 'error' && typeof valueAt(input, path.slice(0, -1)) === 'object';
  if (WORDING.test(path.join('.')) && (typeof text === 'string' || canBeAdded)) return String(text ?? '');
  throw new InputError(
    `propose.paths: "${clip(dotted, 120)}" is no prompt, description or error text of the scenario.`,
  );
}

/** Every other case, taken tool by tool so that both halves cover the same tools. Copies of a case stay together. */
function holdOutHalf(cases: Plan['cases']): Plan['cases'] {
  const keyOf = ({ task, user }: Plan['cases'][number]) => stringifyJson([task, user]);
  const tools = new Map(
    cases.map((each) => [keyOf(each), each.expect?.calls?.[0] ?? each.expect?.callsWith?.[0]?.tool]),
  );
  const ranked = [...tools].sort(
    ([one, oneTool = ''], [other, otherTool = '']) =>
      oneTool.localeCompare(otherTool, 'en') || draw(0, one) - draw(0, other),
  );
  const heldOut = new Set(ranked.flatMap(([key], rank) => (rank % 2 === 1 ? key : [])));
  return cases.map((each) => ({ ...each, holdout: heldOut.has(keyOf(each)) }));
}

/** Throws an `InputError` for a proposal that cannot work, before anything is spent. */
export async function planProposal(input: ScenarioInput, distrust?: Distrust): Promise<Plan> {
  const { scenario } = checkScenario(input);
  const { paths, rounds = PROPOSAL.rounds, maxGrowth } = scenario.propose ?? {};
  const plan = await planExperiment({ ...input, variants: input.variants?.slice(0, 1) }, distrust);
  const [first] = plan.variants;
  const cases = plan.cases.some(({ holdout }) => holdout) ? plan.cases : holdOutHalf(plan.cases);
  const shared = first && withSharedSupport(scenario, first, 'proposer');
  if (shared) requireSupport(shared.scenario, await resolveSupportPrice(shared.scenario), 'proposer');
  if (!shared || new Set(cases.map(({ holdout }) => holdout)).size < 2)
    throw new InputError(
      'Proposing needs some cases to learn from, and others to hold out. Add cases: 20 or more is best.',
    );

  const baseline = { ...first, ...shared, isRepeatable: false };
  const texts = [...new Set(paths ?? usualPaths(baseline.input))].map((path) => {
    const text = readText(baseline.input, path);
    const longest = Math.floor(text.length * (maxGrowth ?? PROPOSAL.maxGrowth));
    return { path, text, longest: maxGrowth ? longest : Math.max(longest, PROPOSAL.shortText) };
  });
  const places = Array.from({ length: rounds }, (_, round) => ({ ...baseline, name: `round ${round + 1}` }));
  return {
    ...plan,
    cases,
    variants: [baseline, ...places],
    proposal: { texts, baseline: scenario.variants?.[0]?.set },
  };
}

/** A question to the proposer is stored and paid for as a run is, under an index after the last run's. */
export const questionIndex = (plan: Plan, round: number): number => runsIn(plan) + round;

/** The plan with each rewrite that has been made in its round's place. */
export function withRewrites(plan: Plan, trials: ReadonlyMap<number, Trial>): Plan {
  const variants = plan.variants.map((variant, round) => {
    const rewrite = trials.get(questionIndex(plan, round))?.rewrite;
    return rewrite ? { ...variant, ...applySettings(variant.input, Object.entries(rewrite)) } : variant;
  });
  return { ...plan, variants };
}
