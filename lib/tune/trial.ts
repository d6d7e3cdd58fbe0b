import type { ModelFailure } from '../core/events';
import { clip } from '../core/format';
import { totalCost } from '../core/ledger';
import { CONVERSATION_ENDS } from '../engine/conversation';
import { isStoppedByHeld } from '../engine/retry';
import type { Run } from '../engine/run';
import { toolNamed } from '../engine/state';
import { canResume, type Respond } from '../engine/waits';
import { type ApprovalRule, approveAll, covers } from '../run/answers';
import { brokenChecks, unmetExpectations } from '../run/expect';
import { resultOf } from '../run/summary';
import type { Expectation } from '../scenario/expect-schema';
import type { Scenario } from '../scenario/schema';
import type { Spending, Trial } from './experiment';
import { improvisedIn } from './improvised';

const LONGEST_REASON = 400;
const STOPPED_BY_HELD = "Money held for calls that got no bill leaves no room in the run's own budget.";

/** Nobody is asked. What the rule does not cover is denied, and a question leaves the run as `needs-input`. */
export function respondBy(rule: ApprovalRule, scenario: Scenario): Respond {
  return (wait) => approveAll(covers(rule, scenario, wait))(wait);
}

/** The failure of a real model that the run never got past, however the run then ended. */
export function findProviderFailure({ log, state, ports }: Run): ModelFailure | undefined {
  if (state.support.failure) return state.support.failure;
  if (!ports.model.live) return undefined;
  const last = log.findLast(
    (event) => (event.type === 'model-failed' || event.type === 'model-replied') && event.purpose === 'step',
  );
  return last?.type === 'model-failed' ? last.failure : undefined;
}

export function spendingOf(index: number, { state: { ledger } }: Run): Spending {
  const { support, held, released } = ledger;
  return {
    index,
    cost: totalCost(ledger),
    ...(support > 0 && { support }),
    ...(held > 0 && { held }),
    ...(released && { released }),
  };
}

function paidFor(index: number, run: Run): Spending & Pick<Trial, 'improvised'> {
  const improvised = run.state.support.replies.size > 0 ? improvisedIn(run.log) : [];
  return { ...spendingOf(index, run), ...(improvised.length > 0 && { improvised }) };
}

export function errorTrial(index: number, run: Run, reason: string, awaits?: Trial['awaits']): Trial {
  const { steps } = run.state;
  const reasons = [clip(reason, LONGEST_REASON)];
  return { ...paidFor(index, run), outcome: 'error', steps, fired: [], reasons, ...(awaits && { awaits }) };
}

/** The first tool that the model asked for. When a write is expected, reads before it are skipped. */
function firstToolPicked({ log, state }: Run, expected = ''): string | undefined {
  const writes = (tool: string) => (toolNamed(state, tool)?.sideEffect ?? 'read-only') !== 'read-only';
  const asked = log
    .flatMap((event) => (event.type === 'call-proposed' ? clip(event.tool, 128) : []))
    .filter((tool) => toolNamed(state, tool)?.acknowledgement === undefined);
  return (writes(expected) ? asked.find(writes) : undefined) ?? asked[0];
}

function denialsIn({ log }: Run): string[] {
  const denied = log.flatMap((event) =>
    event.type === 'call-finished' && event.outcome === 'denied' ? event.tool : [],
  );
  return [...new Set(denied)].map((tool) => `${tool} needed approval, and the experiment's rule denied it.`);
}

/** Judges a run that has ended, or that waits for a person. */
export function judgeTrial(index: number, run: Run, expect: Expectation): Trial {
  if (isStoppedByHeld(run.state)) return { ...errorTrial(index, run, STOPPED_BY_HELD, 'release'), status: 'stopped' };
  const result = resultOf(run);
  const { status, steps, reason = `The run ended as ${status}.` } = result;
  const failure = findProviderFailure(run);
  if (failure || status === 'failed' || status === 'cancelled')
    return errorTrial(
      index,
      run,
      failure && !run.state.support.failure ? failure.message : reason,
      canResume(run.state) ? 'provider' : undefined,
    );

  const [broken] = brokenChecks(expect, run.log);
  if (broken) return { ...errorTrial(index, run, broken), status };

  const unmet = unmetExpectations(expect, result, run.log);
  const cutShort = run.state.user.ended === 'maxTurns' ? [CONVERSATION_ENDS.maxTurns] : [];
  const reasons = unmet.length > 0 ? [...unmet, ...denialsIn(run), ...cutShort] : [];
  const expected = expect.calls?.[0] ?? expect.callsWith?.[0]?.tool;
  return {
    ...paidFor(index, run),
    outcome: reasons.length === 0 ? 'passed' : 'failed',
    status,
    steps,
    fired: [...new Set(result.fired.map(({ guard }) => guard))],
    picked: firstToolPicked(run, expected),
    expected,
    reasons: reasons.map((text) => clip(text, LONGEST_REASON)),
  };
}
