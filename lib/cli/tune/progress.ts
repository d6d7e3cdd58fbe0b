import { formatCost, formatCount } from '../../core/format';
import { runsIn, type Spending, type Trial } from '../../tune/experiment';
import type { Plan } from '../../tune/plan';
import { sumSpending } from '../../tune/report';
import { createSilenceWatch } from '../../tune/silence';
import { sayAside, showStatus } from '../terminal';

/** Off a terminal, a silent server gets a line this often. */
const SILENCE_EVERY_SECONDS = 10;

/** Collects what an experiment's runs come to, and shows how far it is and what it waits for. */
export function trackProgress(plan: Plan, total: number, done: readonly Trial[]) {
  const trials = new Map(done.map((trial) => [trial.index, trial]));
  const spending = new Map<number, Spending>(trials);
  const silence = createSilenceWatch();

  function count(): string {
    const made = [...trials.keys()].filter((index) => index < runsIn(plan)).length;
    return `${formatCount(made)} of ${plan.proposal ? 'at most ' : ''}${formatCount(total)} runs`;
  }

  function status(): string {
    const { costUsd, supportUsd, heldUsd } = sumSpending([...spending.values()]);
    return `${count()}, ${formatCost(costUsd + supportUsd, heldUsd)}. ${silence.describe() ?? ''}`;
  }

  const listeners = {
    silence,
    onSpending: (spent: Spending) => void spending.set(spent.index, spent),
    onTrial(trial: Trial): void {
      trials.set(trial.index, trial);
      spending.set(trial.index, trial);
      showStatus(status);
    },
  };

  async function follow(run: (given: typeof listeners) => Promise<void>) {
    let seconds = 0;
    const timer = setInterval(() => {
      showStatus(status);
      const wait = ++seconds % SILENCE_EVERY_SECONDS === 0 && !process.stderr.isTTY && silence.describe();
      if (wait) sayAside(wait);
    }, 1000);
    await run(listeners).finally(() => clearInterval(timer));
    return { trials: [...trials.values()], spending: [...spending.values()] };
  }

  return { count, follow };
}
