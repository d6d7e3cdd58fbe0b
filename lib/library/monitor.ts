import { withDigitsAsText } from '../core/big-integers';
import type { Firing } from '../core/firing';
import { toUsd } from '../core/money';
import { createMeasure } from '../cost/measure';
import { openRun } from '../engine/run';
import { activeGuards } from '../guards/registry';
import { resultOf, spentUsd } from '../run/summary';
import { watchCalls } from './calls';
import { createClock } from './clock';
import { fitToLoop, warnOnce } from './gaps';
import { chatAsRunStart } from './history';
import { readSettings } from './options';
import { bundledCounter, UNUSED_PORTS } from './ports';
import { loadReplyLimits } from './reply-limit';
import { watchTurns } from './turns';
import type { Monitor, MonitorOptions } from './types';

/** Makes the guards of one run, for a loop of your own. It rejects with an `InputError` if an option is wrong. */
export async function createMonitor(options: MonitorOptions): Promise<Monitor> {
  const { countTokens: ownCounter, now = () => performance.now(), onFiring, onWarning = warnOnce, ...given } = options;
  const {
    guards: asked,
    api,
    model = '',
    maxOutputTokens,
    system,
    history,
    task,
    ...setup
  } = await readSettings(given);
  const limitFor = await loadReplyLimits(model);
  const countTokens = ownCounter ?? (await bundledCounter(model));
  const { guards, gaps } = fitToLoop(asked, setup.tools);
  for (const { message, matters } of gaps) if (matters === 'now') onWarning(message);

  const fired: Firing[] = [];
  function reportFiring(firing: Firing): void {
    fired.push(firing);
    onFiring?.(firing);
    const gap = gaps.find(({ guard, matters }) => guard === firing.guard && matters === 'on-firing');
    if (gap) onWarning(gap.message);
  }

  const run = openRun(
    {
      ...setup,
      ...chatAsRunStart(system, history, task),
      guards: activeGuards(guards),
      maxOutputTokens: limitFor(maxOutputTokens).wanted,
      modelReport: false,
    },
    {
      ...UNUSED_PORTS,
      measure: createMeasure({ api, model }, countTokens),
      countTokens,
      append: (event) => event.fired?.forEach(reportFiring),
    },
  );
  const clock = createClock(() => run.state.at, now);
  const { closeCalls, ...calls } = watchCalls(run, clock);
  const { ledger, tools } = run.state;
  return {
    ...watchTurns(run, clock, closeCalls, (cap = maxOutputTokens) => limitFor(cap)),
    ...calls,
    result() {
      const result = withDigitsAsText(resultOf(run));
      return { ...result, status: run.state.ended?.status ?? 'running' };
    },
    fired,
    get spent() {
      return {
        usd: spentUsd(ledger),
        heldUsd: toUsd(ledger.held),
        inputTokens: ledger.input,
        outputTokens: ledger.output,
      };
    },
    tools: tools
      .slice(setup.tools.length)
      .map(({ name, description, parameters }) => ({ name, description, parameters })),
    gaps: gaps.map(({ message }) => message),
  };
}
