import { nanoid } from 'nanoid';
import { InputError } from '../../core/errors';
import { toNanos, toUsd } from '../../core/money';
import { askSupport, worstCostOfAsking } from '../../engine/support';
import { originOf } from '../../models/providers/hosts';
import { openSupportRun, prepareScenario } from '../../run/prepare';
import { createSharedBudget } from '../../run/shared-budget';
import { EXPERIMENT } from '../../scenario/experiment-limits';
import { checkScenario } from '../../scenario/scenario';
import { realModelOf, type ScenarioInput } from '../../scenario/schema';
import { withSupportAsModel } from '../../scenario/support';
import { admissionFor, describeHalt, Halted } from '../../tune/budget';
import { draftQuestion, readDrafts } from '../../tune/draft-cases';
import { withoutExperiment } from '../../tune/variant';
import { environment, loadLiveParts } from './environment';
import { createRunSaver } from './run-saver';

let underWay: AbortController | undefined;

async function open(input: ScenarioInput) {
  const { scenario } = checkScenario(input);
  const prepared = await prepareScenario(scenario, { ...environment, beforeLiveCall: () => saver.save() });
  const run = openSupportRun(prepared, 'case-writer');
  // It is saved for the record of what was spent. As part of an experiment, it stays out of the list of runs.
  const record = { id: nanoid(), experiment: 'drafts', input: withoutExperiment(input), startedAt: Date.now() };
  const saver = createRunSaver(run, record, 0, 0);
  return { scenario, prepared, run, saver, question: draftQuestion(scenario) };
}

export const draftCasesApi = {
  /** What a person confirms first. `hosted` is left out for a model in the page. */
  async review(input: ScenarioInput) {
    const { scenario, run, question } = await open(input);
    const [port, support] = [run.ports.support, withSupportAsModel(scenario) ?? scenario];
    const model = realModelOf(support);
    const hosted = model && port && { model: model.id, host: originOf(model), price: port.price };
    return { id: support.model.id ?? '', hosted, worstUsd: toUsd(port ? worstCostOfAsking(port, question) : 0) };
  },

  /** Undefined if it was cancelled. */
  async draft(input: ScenarioInput) {
    underWay = new AbortController();
    const { signal } = underWay;
    const { scenario, prepared, run, saver, question } = await open(input);
    const { budgetUsd = EXPERIMENT.budgetUsd } = scenario;
    const budget = createSharedBudget(toNanos(budgetUsd), 1);
    const { admission } = admissionFor(run, {
      budget,
      isMetered: true,
      isStopping: () => signal.aborted,
      save: () => undefined,
    });
    try {
      await loadLiveParts({ ...prepared, scenario: { ...(withSupportAsModel(scenario) ?? scenario), tools: [] } });
      const cases = readDrafts(await askSupport(run, question, { signal, admission }), scenario);
      return { cases, costUsd: toUsd(run.state.ledger.support) };
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error instanceof Halted ? new InputError(describeHalt(error, budgetUsd)) : error;
    } finally {
      await saver.save();
    }
  },

  cancel: () => underWay?.abort(),
};
