import type { RequestListener } from 'node:http';
import type { RunEvent } from '../core/events';
import { type Rates, toNanos } from '../core/money';
import type { LimitsFile } from '../scenario/guards-file';
import type { AgentRun } from './agent-run';
import type { DailyBudget } from './daily';
import { type GatewayOptions, startGateway } from './gateway';
import { describeGaps, describeProblems, proxyGuards, proxySettings } from './guards';
import { startLiveServer } from './live-server';
import { createSpending } from './spending';
import { checkRules } from './tool-rules';

export interface ProxyOptions extends Omit<GatewayOptions, 'guards' | 'levels' | 'spending' | 'prices'> {
  limits: LimitsFile;
  budgetUsd?: number;
  daily?: DailyBudget;
  prices: [model: string, rates: Rates][];
  /** Serves the built page. */
  files: RequestListener;
}

/** Starts the gateway for the agent, and the live page for a person. */
export async function startProxy({ limits, budgetUsd, daily, files, ...options }: ProxyOptions) {
  const settings = proxySettings(limits.guards, budgetUsd);
  const guards = proxyGuards(settings);
  guards.forEach(checkRules);
  const gaps = describeGaps(limits, guards);
  const spending = createSpending(toNanos(settings.budget.usd), daily);
  let hasSeenTools = false;

  function onEvent(run: AgentRun, event: RunEvent): void {
    spending.count(event);
    options.onEvent(run, event);
    if (hasSeenTools || event.type !== 'run-started' || event.tools.length === 0) return;
    hasSeenTools = true;
    for (const problem of describeProblems(settings, event.tools)) options.onWarning(problem);
  }

  const gateway = await startGateway({
    ...options,
    guards,
    spending,
    onEvent,
    levels: new Map(Object.entries(limits.tools)),
    prices: new Map(options.prices),
  });
  const live = await startLiveServer({ runs: gateway.runs, spending, gaps }, files);
  return {
    addresses: gateway.addresses,
    page: live.address,
    guards,
    gaps,
    spending,
    async close(): Promise<void> {
      await gateway.close();
      await live.close();
    },
  };
}
