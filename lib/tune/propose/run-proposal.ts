import { InputError } from '../../core/errors';
import type { Run } from '../../engine/run';
import { askSupport, type SupportControls, SupportFailed } from '../../engine/support';
import { ALL_OFF } from '../../guards/registry';
import type { PreparedScenario } from '../../run/prepare';
import type { Trial } from '../experiment';
import type { Plan } from '../plan';
import { type ExperimentOptions, runExperiment } from '../run-experiment';
import { errorTrial, spendingOf } from '../trial';
import { questionIndex, withRewrites } from './plan';
import { summariseForProposer, writeQuestion } from './question';
import { readRewrite } from './rewrite';
import { readSearch, type Search } from './search';

/** Whether the failure was a billed reply that was empty or cut off. Asking again would only pay for the same. */
function wasAnswered({ log }: Run): boolean {
  const last = log.at(-1);
  return last?.type === 'support-failed' && last.charge !== undefined && last.charge.basis !== 'reserved';
}

/** `kept`: the rewrites so far that the new one builds on. */
function askProposer(plan: Plan, search: Search, kept: Trial['rewrite']): ExperimentOptions['perform'] {
  const texts = { ...Object.fromEntries(plan.proposal?.texts.map(({ path, text }) => [path, text]) ?? []), ...kept };
  return async (index: number, run: Run, controls: SupportControls) => {
    const trial = () => ({ ...spendingOf(index, run), steps: 0, fired: [], reasons: [] });
    try {
      const reply = await askSupport(run, writeQuestion(plan, search, texts), controls);
      return { ...trial(), outcome: 'passed', rewrite: { ...kept, ...readRewrite(plan, reply, texts) } };
    } catch (error) {
      if (!(error instanceof InputError) || run.state.support.calling) throw error;
      if (error instanceof SupportFailed && !wasAnswered(run))
        return controls.signal.aborted ? undefined : errorTrial(index, run, error.message, 'provider');
      return { ...trial(), outcome: 'failed', reasons: [error.message] };
    }
  };
}

const addTranscript = (trial: Trial, run: Run): Trial =>
  trial.outcome === 'failed' ? { ...trial, transcript: summariseForProposer(run) } : trial;

/** Runs what is left of a proposal, a step at a time. It returns early when it is stopped, or lacks money or a server. */
export async function runProposal(
  planned: Plan,
  prepared: readonly PreparedScenario[],
  options: ExperimentOptions,
): Promise<void> {
  const trials = new Map(options.done?.map((trial) => [trial.index, trial]));
  const begun = new Map(options.begun);
  let { releasesHeld } = options;
  function onTrial(trial: Trial): void {
    trials.set(trial.index, trial);
    begun.delete(trial.index);
    options.onTrial(trial);
  }

  for (let search = readSearch(planned, trials); search.next; search = readSearch(planned, trials)) {
    const { step, indexes: only } = search.next;
    const plan = withRewrites(planned, trials);
    const variants = prepared.map((each, round) => {
      const { scenario } = plan.variants[round] ?? each;
      // The budget of one of the agent's runs is not the proposer's.
      return { ...each, scenario: step === 'ask' ? { ...scenario, guards: ALL_OFF } : scenario };
    });
    const kept = trials.get(questionIndex(plan, search.best))?.rewrite;
    await runExperiment(plan, variants, {
      ...options,
      only,
      begun,
      releasesHeld,
      onTrial,
      done: [...trials.values()],
      perform: step === 'ask' ? askProposer(plan, search, kept) : undefined,
      annotate: step === 'confirm' ? undefined : addTranscript,
    });
    releasesHeld = false;

    const made = only.flatMap((index) => trials.get(index) ?? []);
    const waiting = made.filter(({ awaits }) => awaits);
    const isBlocked = waiting.some(({ awaits }) => awaits !== 'provider') || 2 * waiting.length >= made.length;
    if (made.length < only.length || isBlocked) return;
    // A few runs that the provider failed stay errors for good, since later choices are made without them.
    for (const { awaits: _awaits, ...trial } of waiting) onTrial(trial);
  }
}
