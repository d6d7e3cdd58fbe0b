// Runs the three stages once for all the Loops guards of an agent, and decides which of those guards speaks.
import type { EventOf, RunEvent } from '../../core/events';
import type { Finding, Ladder, Listeners, RunView, Watcher } from '../guard';
import { enforces } from '../policy';
import { createMemory, type Memory } from './memory';
import { normalise } from './normalise';
import { createNovelty } from './novelty';
import { createProgress, type JudgedCall, type JudgedStep, type Progress } from './progress';
import { THRESHOLDS } from './thresholds';
import type { Observation } from './verdict';

/** From the guard that says most about a loop to the one that says least. */
const PRECEDENCE = ['stale-read', 'cycle', 'repeat', 'failure', 'no-progress'] as const;
type LoopGuardId = (typeof PRECEDENCE)[number];

/** A pattern that a guard sees in the latest steps, whether or not it has reached the guard's threshold. */
export interface Suspicion {
  /** It has reached the threshold. */
  isDue: boolean;
  /** It accounts for every stuck step since the last progress, so vaguer guards have nothing to add. */
  explainsStall: boolean;
  /** At how many more steps it must be due before the next rung. Left out: the usual grace, and what the run has earned. */
  grace?: number;
  describe(): Finding;
}

/** Looks for one kind of loop. It knows nothing of the other rules, or of ladders. */
export interface LoopRule {
  gauge(): number;
  beforeCall?(event: EventOf<'call-proposed'>): Suspicion | undefined;
  afterCall?(judged: JudgedCall): Suspicion | undefined;
  afterStep?(judged: JudgedStep): Suspicion | undefined;
}

/** What stages 1 and 2 made of each call of one run, by the call's number. It depends on no setting. */
export type Observations = Map<number, Observation>;

interface Member {
  rank: number;
  rule: LoopRule;
  ladder: string[];
  isEnforced: boolean;
  /** For each finding that it has reported: at how many steps it has been due since, and the latest of them. */
  reported: Memory<{ times: number; step: number }>;
  /** What it has to say about the event at hand. */
  finding?: Finding;
}

function createDetector(run: RunView) {
  const novelty = createNovelty();
  const progress = createProgress();
  const members: Member[] = [];
  let latest: RunEvent | undefined;
  /** The latest step whose stall a guard explained, and that guard's rank. */
  const explained = { step: 0, rank: 0 };
  /** The step of the first nudge in the present stall, or in an earlier one. */
  let nudgedAt = 0;

  function observe(event: EventOf<'call-finished'>): Observation {
    const known = detector.observations?.get(event.call);
    if (known) return known;
    const call = normalise(event, run.tools.get(event.tool));
    const observation = Object.assign(call, novelty.measure(call));
    detector.observations?.set(event.call, observation);
    return observation;
  }

  /** The first rung comes at the guard's threshold. After a nudge, the model gets some grace before the next. */
  function escalate({ reported, ladder }: Member, suspicion: Suspicion, { type, step }: RunEvent): Finding | undefined {
    const { grace = THRESHOLDS.grace + progress.earnedGrace() } = suspicion;
    const finding = suspicion.describe();
    const before = reported.get(finding.key);
    const times = before ? before.times + Number(before.step < step) : 0;
    // A call that is only proposed counts once it has finished.
    if (type !== 'call-proposed') reported.set(finding.key, { times, step });
    if (before) return times >= grace ? finding : undefined;
    if (ladder[0] !== 'nudge') return finding;

    if (nudgedAt <= progress.stall.since) nudgedAt = step;
    // Another guard's nudge has been ignored for as long, so a second one is skipped.
    return step - nudgedAt >= grace && ladder.length === 2 ? { ...finding, final: true } : finding;
  }

  /** A guard that explains the stall, and can act on it, keeps the vaguer guards quiet, so that its threshold decides. */
  function decide(event: RunEvent, look: (rule: LoopRule) => Suspicion | undefined): void {
    // Until a step has a result, what explained the step before it stands.
    const step = event.type === 'call-proposed' ? event.step - 1 : event.step;
    for (const member of members) {
      const { rank, rule, ladder, isEnforced } = member;
      const suspicion = look(rule);
      // A guard that is set to act at once is never kept waiting.
      const yields = ladder[0] === 'nudge' || !isEnforced;
      if (!suspicion || (yields && explained.step >= step && explained.rank < rank)) continue;
      if (suspicion.explainsStall && isEnforced) Object.assign(explained, { step: event.step, rank });
      if (suspicion.isDue) member.finding = escalate(member, suspicion, event);
    }
  }

  function read(event: RunEvent): void {
    switch (event.type) {
      case 'run-started':
        novelty.hear(event.system);
        novelty.hear(event.task);
        progress.hearTask(event.task);
        break;
      case 'user-spoke':
        if (progress.hearUser(event)) novelty.hear(event.text);
        break;
      case 'model-replied':
        if (event.purpose === 'step') progress.startStep(event);
        break;
      case 'call-proposed':
        decide(event, (rule) => rule.beforeCall?.(event));
        break;
      case 'call-finished': {
        const judged = event.outcome === 'skipped' ? undefined : progress.judge(observe(event));
        if (judged) decide(event, (rule) => rule.afterCall?.(judged));
        break;
      }
      case 'turn-ended': {
        const judged = progress.endStep(event.step);
        decide(event, (rule) => rule.afterStep?.(judged));
      }
    }
  }

  function join(id: LoopGuardId, action: Ladder, rule: LoopRule): Listeners {
    const member: Member = {
      rank: PRECEDENCE.indexOf(id),
      rule,
      ladder: [action].flat(),
      isEnforced: enforces(action),
      reported: createMemory(),
    };
    members.push(member);
    members.sort((one, other) => one.rank - other.rank);

    /** Each event is read once, by whichever guard hears it first. */
    function listen(event: RunEvent): Finding | undefined {
      if (event !== latest) read(event);
      latest = event;
      const { finding } = member;
      member.finding = undefined;
      return finding;
    }
    return {
      'run-started': listen,
      'user-spoke': listen,
      'model-replied': listen,
      'call-proposed': listen,
      'call-finished': listen,
      'turn-ended': listen,
    };
  }

  const detector = { progress, join, observations: undefined as Observations | undefined };
  return detector;
}

/** The watcher of a Loops guard. */
export function watchLoops(
  run: RunView,
  id: LoopGuardId,
  action: Ladder,
  createRule: (progress: Progress) => LoopRule,
): Watcher {
  const { progress, join } = run.shared(createDetector);
  const rule = createRule(progress);
  return { on: join(id, action, rule), gauge: rule.gauge };
}

/** Has the detector keep its observations in `observations`, and use those that are there already. */
export function keepObservations(run: RunView, observations: Observations): void {
  run.shared(createDetector).observations = observations;
}
