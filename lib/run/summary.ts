import { didRun, type EventOf, type RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { formatCount } from '../core/format';
import { addToLedger, emptyLedger, type Ledger } from '../core/ledger';
import { toUsd } from '../core/money';
import type { Effect, RunResult, Status } from '../core/run-result';
import type { SideEffect, Tool } from '../core/tool';
import type { RunState } from '../engine/state';
import { openWaits } from '../engine/waits';
import { GUARDS } from '../guards/registry';

/** A run's outcome so far. The page, the command, the library and the audit all report from this. */
export interface RunSummary extends Omit<RunResult, 'status'> {
  /** `unfinished`: it has not ended, and is not waiting for a person. */
  status: Status | 'unfinished';
  headline: string;
  /** The calls that the model asked for. `toolCalls` counts those that ran. */
  proposedCalls: number;
  /** Whether the token counts come from bills or from the tokenizer. */
  tokenBasis: 'recorded' | 'estimated' | 'mixed';
}

/** A log that is only read, as in an audit, has no `state`. */
interface LoggedRun {
  log: readonly RunEvent[];
  state?: RunState;
}

export function spentUsd({ cost, unpriced }: Ledger): number | null {
  return unpriced ? null : toUsd(cost);
}

export function callsThatRan(log: readonly RunEvent[]) {
  return log.filter((event) => event.type === 'call-finished').filter(({ outcome }) => didRun(outcome));
}

/** An effect is a call that ran and either is not declared read-only or changed the simulated world all the same. */
export function isEffect({ outcome, changes = [] }: EventOf<'call-finished'>, declared: SideEffect): boolean {
  return didRun(outcome) && (declared !== 'read-only' || changes.length > 0);
}

export const describeStep = (step: number): string => (step === 0 ? 'before step 1' : `at step ${formatCount(step)}`);

/** The one sentence that says how a run ended. */
function describeEnding(run: Pick<RunSummary, 'status' | 'steps' | 'stoppedBy'>): string {
  const when = describeStep(run.steps);
  switch (run.status) {
    case 'unfinished':
      return 'Not finished.';
    case 'answered':
      return `Answered ${when}.`;
    case 'gave-up':
      return `Gave up ${when}, and said why.`;
    case 'needs-input':
      return `Waiting for a person ${when}.`;
    case 'cancelled':
      return `Cancelled ${when}.`;
    case 'failed':
      return run.steps === 0 ? 'Failed at the first call.' : `Failed after step ${formatCount(run.steps)}.`;
    case 'stopped': {
      const guard = GUARDS.find(({ id }) => id === run.stoppedBy);
      return `Stopped ${when}: ${guard?.stopReason ?? 'it reached a limit'}.`;
    }
  }
}

export function summariseRun({ log, state }: LoggedRun): RunSummary {
  const ledger = emptyLedger();
  const fired: Firing[] = [];
  const effects: Effect[] = [];
  let [steps, proposedCalls, toolCalls] = [0, 0, 0];
  /** A fork may change a tool's side-effect level, so each call is judged by the tools of its time. */
  let tools: Tool[] = [];
  let ended: EventOf<'run-ended'> | undefined;

  for (const event of log) {
    addToLedger(ledger, event);
    if (event.fired) fired.push(...event.fired);
    if (event.type === 'run-started') tools = event.tools;
    else if (event.type === 'run-forked') tools = event.setup.tools;
    else if (event.type === 'run-ended') ended = event;
    else if (event.type === 'run-resumed' || (event.type === 'user-spoke' && event.toModel)) ended = undefined;
    else if (event.type === 'model-replied' && event.purpose === 'step') steps += 1;
    else if (event.type === 'call-proposed') proposedCalls += 1;
    else if (event.type === 'call-finished' && didRun(event.outcome)) {
      toolCalls += 1;
      const sideEffect = tools.find(({ name }) => name === event.tool)?.sideEffect ?? 'read-only';
      if (isEffect(event, sideEffect)) effects.push({ tool: event.tool, sideEffect, arguments: event.arguments ?? {} });
    }
  }

  const waits = state ? openWaits(state) : [];
  const status = ended?.status ?? (waits.length > 0 ? 'needs-input' : 'unfinished');
  const stoppedBy = ended?.stoppedBy ?? null;
  const { billed, estimated, reserved } = ledger.bases;
  return {
    status,
    headline: describeEnding({ status, steps, stoppedBy }),
    stoppedBy,
    steps,
    proposedCalls,
    toolCalls,
    answer: ended?.answer ?? waits.find((wait) => wait.kind === 'question')?.question ?? '',
    ...(ended?.reason && { reason: ended.reason }),
    costUsd: spentUsd(ledger),
    ...(ledger.support > 0 && { supportUsd: toUsd(ledger.support) }),
    heldUsd: toUsd(ledger.held),
    tokens: { input: ledger.input, output: ledger.output },
    tokenBasis: billed === 0 ? 'estimated' : estimated + reserved === 0 ? 'recorded' : 'mixed',
    fired,
    effects,
  };
}

/** The part of the summary that `--json` prints and the library returns, with the meanings that the docs give it. */
export function resultOf(run: LoggedRun): RunResult {
  const { status, headline: _headline, proposedCalls: _proposed, tokenBasis: _basis, ...result } = summariseRun(run);
  return {
    // The public result has no `unfinished`: such a run goes on only when somebody resumes it.
    status: status === 'unfinished' ? 'needs-input' : status,
    ...result,
    effects: result.effects.filter(({ sideEffect }) => sideEffect !== 'read-only'),
  };
}
