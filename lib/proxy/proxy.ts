import type { RequestListener } from 'node:http';
import type { RunEvent } from '../core/events';
import { type Rates, toNanos } from '../core/money';
import { settingProblems } from '../guards/registry';
import type { LimitsFile } from '../scenario/guards-file';
import type { AgentRun, RunRules } from './agent-run';
import type { DailyBudget } from './daily';
import { type GatewayOptions, startGateway } from './gateway';
import { describeGaps, proxyGuards, proxySettings } from './guards';
import { startLiveServer } from './live-server';
import { createSpending } from './spending';

export interface ProxyOptions extends Pick<GatewayOptions, 'upstreams' | 'port' | 'askMs' | 'stallMs'> {
  limits: LimitsFile;
  budgetUsd?: number;
  daily?: DailyBudget;
  prices: [model: string, rates: Rates][];
  /** Serves the built page. */
  files: RequestListener;
  onEvent: RunRules['onEvent'];
  onWait: RunRules['onWait'];
  onWarning(message: string): void;
}

/** Starts the gateway for the agent, and the live page for a person. */
export async function startProxy({ limits, budgetUsd, daily, files, onWarning, ...options }: ProxyOptions) {
  const settings = proxySettings(limits.guards, budgetUsd);
  const guards = proxyGuards(settings);
  const gaps = describeGaps(limits.guards, guards);
  const spending = createSpending(toNanos(settings.budget.usd), daily);
  let hasSeenTools = false;

  function onEvent(run: AgentRun, event: RunEvent): void {
    spending.count(event);
    options.onEvent(run, event);
    if (hasSeenTools || event.type !== 'run-started' || event.tools.length === 0) return;
    hasSeenTools = true;
    // A rule with a misspelled tool would guard nothing. It is no error, as a later request may bring that tool.
    for (const { path, message } of settingProblems(settings, event.tools)) onWarning(`${path.join('.')}: ${message}`);
  }

  const gateway = await startGateway({
    ...options,
    guards,
    spending,
    onEvent,
    levels: new Map(Object.entries(limits.tools)),
    prices: new Map(options.prices),
    onRefusal: onWarning,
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
