import type { RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { stringifyJson } from '../core/json';
import { addToLedger, emptyLedger } from '../core/ledger';
import type { CountTokens } from '../core/ports';
import { eventsForGuards, forkIndexOf } from '../engine/fork';
import type { Allowance } from '../guards/guard';
import { type Observations, readingFrom } from '../guards/loops/recording';
import { type ActiveGuard, createMonitor } from '../guards/monitor';
import { spentUsd } from './summary';

const stopsRun = ({ action, agent }: Firing) => action === 'stop' && agent === undefined;

/** Shows a recorded run to guards, an event at a time, and splits its cost into what is spent and what a stop saves. */
function createReplay(guards: readonly ActiveGuard[], countTokens?: CountTokens) {
  const monitor = createMonitor(guards, countTokens);
  const [spent, saved] = [emptyLedger(), emptyLedger()];
  /** How many agents have to end before the guards see events again. Infinite once the run is stopped. */
  let stoppedAgents = 0;
  return {
    monitor,
    spent,
    saved,
    /** Undefined for an event that would not have happened, because its agent was stopped. */
    push(event: RunEvent): Firing[] | undefined {
      if (stoppedAgents > 0 && event.type === 'agent-started') stoppedAgents += 1;
      if (stoppedAgents > 0 && event.type === 'agent-ended') stoppedAgents -= 1;
      addToLedger(stoppedAgents > 0 ? saved : spent, event);
      return stoppedAgents > 0 ? undefined : monitor.push(event);
    },
    /** If one of an event's firings is a stop, skips the rest of the run or of the sub-agent that it stops. */
    applyStops(event: RunEvent, firings: readonly Firing[]): void {
      if (firings.some(stopsRun)) stoppedAgents = Infinity;
      else if (event.type !== 'agent-ended' && firings.some(({ action }) => action === 'stop')) stoppedAgents = 1;
    },
  };
}

/** What guards would have done to a recorded run, had the model ignored every nudge. */
interface Verdict {
  /** By the index of the event that caused them. */
  fired: Map<number, Firing[]>;
  /** The stop of the run or, failing that, the first of a sub-agent. */
  stop?: Firing;
  /** In and out, of the model calls that would never have been made. */
  savedTokens: number;
  /** Null when one of those calls has no known price. */
  savedUsd: number | null;
}

/** For an audit: judges a log afresh, whatever guards it first ran under. */
export function judgeLog(
  log: readonly RunEvent[],
  guards: readonly ActiveGuard[],
  countTokens: CountTokens,
  tape?: Observations,
): Verdict {
  const { push, applyStops, saved } = createReplay(tape ? readingFrom(tape, guards) : guards, countTokens);
  const fired = new Map<number, Firing[]>();
  let stop: Firing | undefined;
  for (const [index, event] of log.entries()) {
    const firings = push(event);
    if (!firings?.length) continue;
    fired.set(index, firings);
    stop = firings.find(stopsRun) ?? stop ?? firings.find(({ action }) => action === 'stop');
    applyStops(event, firings);
  }
  return { fired, stop, savedTokens: saved.input + saved.output, savedUsd: spentUsd(saved) };
}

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

/** For the Playground: judges a run under other guards, and finds where it would first have gone differently. */
export function whatIf(log: readonly RunEvent[], guards: readonly ActiveGuard[], countTokens?: CountTokens): WhatIf {
  const replay = createReplay(guards, countTokens);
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
    const allowed = replay.monitor.allowance();
    allowed.outputTokens = Math.min(allowed.outputTokens, caps.wanted);
    const firings = replay.push(event);
    if (!firings) continue;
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
    // While the record is still exact, it already shows what a stop led to, such as a closing report.
    if (divergesAt === undefined) continue;
    if (stop) break;
    replay.applyStops(event, firings);
  }
  return { fired, stop, costUsd: spentUsd(replay.spent), divergesAt, forkAt, gauges: replay.monitor.gauges() };
}
