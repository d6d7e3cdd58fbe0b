import type { RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { stringifyJson } from '../core/json';
import { emptyLedger, post } from '../core/ledger';
import type { CountTokens } from '../core/ports';
import { eventsForGuards, forkIndexOf } from '../engine/fork';
import type { Allowance } from '../guards/guard';
import { type ActiveGuard, createMonitor } from '../guards/monitor';
import { spentUsd } from './result';

/** How other guards judge a recorded run. */
export interface WhatIf {
  fired: Firing[];
  /** The first firing that stops the run, or whose question was answered with a no. */
  stop?: Firing;
  /** What had been spent by that stop, or by the end of the record. */
  costUsd: number | null;
  /** The step at which the guards first act otherwise than they did. Past it, the model might have done otherwise too. */
  divergesAt?: number;
  /** The first step that would have to be taken afresh. */
  forkAt?: number;
  gauges: Record<string, number>;
}

const stopsRun = ({ action, agent }: Firing) => action === 'stop' && agent === undefined;

/** What the model would notice of these firings. Notes change nothing, and caps are compared by their effect. */
function interventions(fired: readonly Firing[] = []): string {
  const stop = fired.find(stopsRun);
  if (stop) return `stop ${stop.guard}`;
  return fired
    .flatMap(({ guard, action, rewrite }) => {
      if (rewrite) return stringifyJson(rewrite);
      return action === 'note' || action === 'rewrite' ? [] : `${action} ${guard}`;
    })
    .join();
}

/** Whether a call would have come out otherwise under this allowance: cut short, or no longer cut short. */
function isAltered(event: RunEvent, allowed: Allowance, recordedCap: number): boolean {
  if (event.type === 'call-finished') return event.ms > Math.min(allowed.ms, allowed.toolMs);
  if (event.type !== 'model-replied') return false;
  if (event.cutOff && allowed.outputTokens !== recordedCap) return true;
  return event.ms > allowed.ms || event.charge.usage.output > allowed.outputTokens;
}

export function whatIf(log: readonly RunEvent[], guards: readonly ActiveGuard[], countTokens?: CountTokens): WhatIf {
  const monitor = createMonitor(guards, countTokens);
  const ledger = emptyLedger();
  const fired: Firing[] = [];
  let stop: Firing | undefined;
  /** A question whether the run may go on, which the record may answer with a no. */
  let asked: Firing | undefined;
  let divergesAt: number | undefined;
  let forkAt: number | undefined;
  const forkIndex = forkIndexOf(log);
  let caps = { wanted: Infinity, sent: Infinity };

  for (const [index, event] of eventsForGuards(log).entries()) {
    if (event.type === 'turn-wanted') caps = { ...caps, wanted: event.maxOutputTokens };
    if (event.type === 'model-called') caps = { ...caps, sent: event.maxOutputTokens };
    const allowed = monitor.allowance();
    allowed.outputTokens = Math.min(allowed.outputTokens, caps.wanted);
    const firings = monitor.push(event);
    post(ledger, event);
    // What came before a fork is another run's, and stands as it was judged then.
    fired.push(...(index <= forkIndex ? (event.fired ?? []) : firings));
    if (index <= forkIndex) continue;
    if (isAltered(event, allowed, caps.sent) || interventions(firings) !== interventions(event.fired)) {
      divergesAt ??= event.step;
      forkAt ??= event.type === 'turn-wanted' && event.purpose === 'step' ? event.step + 1 : Math.max(1, event.step);
    }
    if (event.type === 'run-resumed') stop = undefined;
    stop ??= firings.find(stopsRun);
    if (event.type === 'approval-answered' && event.call === undefined && !event.approved) stop ??= asked;
    if (event.type === 'approval-answered' || event.type === 'model-called') asked = undefined;
    if (event.type !== 'call-proposed' && event.type !== 'call-edited') {
      asked = firings.find(({ action, agent }) => action === 'ask' && agent === undefined) ?? asked;
    }
    // While the record is still exact, its closing report is part of the run.
    if (stop && divergesAt !== undefined) break;
  }
  return { fired, stop, costUsd: spentUsd(ledger), divergesAt, forkAt, gauges: monitor.gauges() };
}
