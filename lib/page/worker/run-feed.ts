import { ACTIONS, type Firing } from '../../core/firing';
import type { Delta } from '../../core/ports';
import { isStoppedByHeld } from '../../engine/retry';
import type { Run } from '../../engine/run';
import { canResume, openWaits } from '../../engine/waits';
import { BROWSER_MODEL } from '../../models/browser/catalog';
import { serverName } from '../../models/providers/hosts';
import { brokenChecks, unmetInScenario } from '../../run/expect';
import { resultOf, summariseRun } from '../../run/summary';
import { createTimeline } from '../../run/timeline';
import { gotNowhere, type Row, type TurnRow } from '../../run/timeline-rows';
import { isInBrowser, isSimulated } from '../../scenario/real-parts';
import { realModelOf, type Scenario } from '../../scenario/schema';
import type { FiredGuards, RunEnd, RunProgress, RunUpdate } from './protocol';

const LONGEST_STREAM = 2000;

export function noteFirings(firings: readonly Firing[], noted: FiredGuards = {}): FiredGuards {
  for (const { guard, action, step } of firings) {
    const before = Object.hasOwn(noted, guard) ? noted[guard] : undefined;
    const keeps = before && ACTIONS.indexOf(before.action) > ACTIONS.indexOf(action);
    noted[guard] = { action: keeps ? before.action : action, firstSteps: { [action]: step, ...before?.firstSteps } };
  }
  return noted;
}

function endOf(run: Run, scenario: Scenario, rows: readonly Row[]): RunEnd | undefined {
  const { ended } = run.state;
  if (!ended) return undefined;
  const { status } = ended;
  const { headline, answer, reason, stoppedBy } = summariseRun(run);
  const [broken] = brokenChecks(scenario.expect, run.log);
  const unmet = scenario.expect && !broken ? unmetInScenario(scenario, resultOf(run), run.log) : undefined;
  const lastToCall = rows.findLast((row): row is Row & TurnRow => row.kind === 'turn' && row.calls.length > 0);
  return {
    status,
    answer,
    reason,
    stoppedBy,
    unmet,
    broken,
    inDoubt: status === 'answered' && (unmet ? unmet.length > 0 : gotNowhere(lastToCall?.marker)),
    headline,
    canResume: canResume(run.state),
    bySupport: status === 'failed' && run.state.support.failure !== undefined,
    byHeld: isStoppedByHeld(run.state),
  };
}

type SessionFacts = Pick<RunProgress, 'id' | 'viewOnly' | 'unsaved'> & { running: boolean };

/** Turns a growing run into updates for the page, each holding only what is new. */
export function createRunFeed(run: Run, scenario: Scenario) {
  const simulated = isSimulated(scenario);
  const model = realModelOf(scenario);
  const timeline = createTimeline();
  const fired: FiredGuards = {};
  let stream: RunProgress['stream'];
  let streamAt = 0;
  let heardAt = 0;
  let read = 0;
  let effectsSent = 0;
  let number = 0;

  function silence(): RunProgress['silence'] {
    if (!run.ports.model.live || run.state.phase.is !== 'calling') return undefined;
    return {
      server: model ? serverName(model) : BROWSER_MODEL,
      seconds: Math.floor((performance.now() - heardAt) / 1000),
    };
  }

  function summary({ running, ...facts }: SessionFacts): RunProgress {
    const { log, state, monitor } = run;
    if (read < log.length) heardAt = performance.now();
    for (const event of log.slice(read)) {
      timeline.push(event);
      if (event.fired) noteFirings(event.fired, fired);
    }
    read = log.length;
    const waits = running ? [] : openWaits(state);
    return {
      ...facts,
      activity: state.ended ? 'ended' : running ? 'running' : waits.length > 0 ? 'waiting' : 'paused',
      simulated,
      realModel: run.ports.model.live,
      inBrowser: isInBrowser(scenario.model),
      unguarded: run.setup.guards.length === 0,
      steps: state.steps,
      at: state.at,
      events: log.length,
      ledger: state.ledger,
      gauges: monitor.gauges(),
      fired,
      waits,
      stream: streamAt === log.length ? stream : undefined,
      silence: running ? silence() : undefined,
      end: endOf(run, scenario, timeline.rows),
    };
  }

  return {
    hear({ kind, text }: Delta): void {
      if (!stream || streamAt !== run.log.length) stream = { text: '', reasoning: '', call: '' };
      streamAt = run.log.length;
      heardAt = performance.now();
      stream[kind] = (stream[kind] + text).slice(-LONGEST_STREAM);
    },

    summary,

    next(facts: SessionFacts): RunUpdate {
      const now = summary(facts);
      const from = timeline.takeChanges();
      const effects = { from: effectsSent, items: timeline.effects.slice(effectsSent) };
      effectsSent = timeline.effects.length;
      return { number: number++, summary: now, rows: { from, items: timeline.rows.slice(from) }, effects };
    },
  };
}
