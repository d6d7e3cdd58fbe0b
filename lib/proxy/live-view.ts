import { clipLine } from '../core/format';
import type { Ledger } from '../core/ledger';
import { toUsd } from '../core/money';
import { valueAt } from '../core/paths';
import type { EndStatus } from '../core/run-result';
import type { Wait } from '../engine/waits';
import type { Tail } from '../page/worker/protocol';
import { summariseRun } from '../run/summary';
import { createTimeline } from '../run/timeline';
import type { Row } from '../run/timeline-rows';
import type { AgentRun } from './agent-run';
import type { Spending } from './spending';

export interface LiveRun {
  number: number;
  task: string;
  model: string;
  steps: number;
  costUsd: number;
  heldUsd: number;
  /** Until it ends, whose turn it is. */
  status: EndStatus | 'model' | 'agent' | 'person';
}

export interface LiveGauge {
  guard: string;
  used: number;
  limit?: number;
}

/** What the live page shows. Of the open run's rows, it holds only those that have changed. */
export interface LiveUpdate {
  ledger: Ledger;
  budgetUsd: number;
  day?: { usedUsd: number; capUsd: number };
  gaps: string[];
  /** The newest first. */
  runs: LiveRun[];
  open?: { number: number; rows: Tail<Row>; waits: Wait[]; gauges: LiveGauge[]; headline?: string; reason?: string };
}

export interface LiveSource {
  runs(): AgentRun[];
  spending: Spending;
  gaps: string[];
}

function describeRun({ number, model, engine: { state }, underWay, waits }: AgentRun): LiveRun {
  const whenIdle = state.failures.length > 0 ? 'failed' : 'agent';
  return {
    number,
    model,
    task: clipLine(state.task, 200),
    steps: state.steps,
    costUsd: toUsd(state.ledger.cost),
    heldUsd: toUsd(state.ledger.held),
    status: state.ended?.status ?? (waits.length > 0 ? 'person' : underWay ? 'model' : whenIdle),
  };
}

function readGauges({ engine: { monitor, setup } }: AgentRun): LiveGauge[] {
  const gauges = monitor.gauges();
  return setup.guards.flatMap(({ guard: { id, dial }, options }) => {
    const [used, limit] = [gauges[id], valueAt(options, [dial?.option ?? ''])];
    return used === undefined || id === 'budget'
      ? []
      : { guard: id, used, ...(typeof limit === 'number' && { limit }) };
  });
}

/** Reads one run for one page, each event once. */
function followRun(run: AgentRun) {
  const timeline = createTimeline();
  let read = 0;
  let end: { headline?: string; reason?: string } = {};
  return (): LiveUpdate['open'] => {
    const { log, state } = run.engine;
    if (read < log.length) {
      for (const event of log.slice(read)) timeline.push(event);
      end = state.ended ? { headline: summariseRun(run.engine).headline, reason: state.ended.reason } : {};
    }
    read = log.length;
    const from = timeline.takeChanges();
    const rows = { from, items: timeline.rows.slice(from) };
    return { number: run.number, rows, waits: run.waits, gauges: readGauges(run), ...end };
  };
}

/** Gives one page its updates. With no run `chosen`, it shows the first that waits for a person, or else the newest. */
export function createLiveFeed({ runs, spending, gaps }: LiveSource, chosen?: number): () => LiveUpdate {
  const { ledger, budget, daily } = spending;
  let shown: { run: AgentRun; next: ReturnType<typeof followRun> } | undefined;
  return () => {
    const all = runs().sort((one, other) => other.number - one.number);
    const asking = all.filter(({ waits }) => waits.length > 0);
    const stays = shown && (asking.includes(shown.run) || shown.run.number === chosen) ? shown.run : undefined;
    const run = all.find(({ number }) => number === chosen) ?? stays ?? asking.at(-1) ?? all[0];
    if (run && run !== shown?.run) shown = { run, next: followRun(run) };
    const day = daily && { usedUsd: toUsd(daily.used()), capUsd: toUsd(daily.cap) };
    return { ledger, budgetUsd: toUsd(budget), day, gaps, runs: all.map(describeRun), open: shown?.next() };
  };
}
