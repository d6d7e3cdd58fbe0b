import { type Charge, type EventOf, estimatedTokens, type OutsideResult, type Purpose } from '../core/events';
import type { CallControls, ModelOutcome } from '../core/ports';
import { chargeFor, worstCharge } from './charge';
import { contextFor } from './context';
import { type Run, record } from './run';
import { billFor, type Calling, countedInput } from './state';

/** The caller's go-ahead for a model turn. */
export interface TurnTerms {
  /** Active time since the run's latest event. */
  waitedMs: number;
  /** The longest reply wanted. Left out: the set-up's. */
  maxOutputTokens?: number;
}

/** Sizes the next request and lets the guards refuse it. */
export function proposeTurn(run: Run, purpose: Purpose, at: number, maxOutputTokens = run.setup.maxOutputTokens): void {
  const { state, log, ports } = run;
  const context = contextFor(state, log, purpose);
  const bill = billFor(state, purpose);
  const input = ports.measure(context, bill);
  // A later bill for another agent may show that the provider counts more tokens than this history's measure knows.
  const excess = state.billedRatio / (bill?.ratio ?? 1);
  if (excess > 1) input.ceiling = Math.ceil(input.ceiling * excess);
  record(run, { type: 'turn-wanted', purpose, input, maxOutputTokens }, at);
}

/** The output cap that a call will be sent with, and the most that it can then cost. */
export function reservationFor(run: Run, wanted: EventOf<'turn-wanted'>, cap = wanted.maxOutputTokens) {
  const maxOutputTokens = Math.min(cap, run.monitor.allowance().outputTokens);
  return { maxOutputTokens, reserved: worstCharge(wanted.input, maxOutputTokens, run.state.price) };
}

/** Logs the most that the call can cost before it is sent, so that even a crash cannot make it free. */
export function reserve(run: Run, wanted: EventOf<'turn-wanted'>, cap?: number): void {
  const { maxOutputTokens, reserved } = reservationFor(run, wanted, cap);
  record(run, { type: 'model-called', purpose: wanted.purpose, maxOutputTokens, reserved });
}

export async function callModel(
  run: Run,
  calling: Calling,
  { signal, onDelta }: Pick<CallControls, 'signal' | 'onDelta'>,
): Promise<void> {
  const { state, log, ports, monitor } = run;
  const { wanted, called } = calling;
  const { purpose, maxOutputTokens, step } = called;
  const { system, tools, messages } = contextFor(state, log, purpose);
  const subAgent = state.agent.call === undefined ? undefined : state.agent.name;
  const outcome = await ports.model.call(
    { system, tools, messages, step, purpose, subAgent, maxOutputTokens, inputTokens: estimatedTokens(wanted.input) },
    { signal, onDelta, timeoutMs: monitor.allowance().ms },
  );
  recordOutcome(run, calling, outcome);
}

/** What a caller that sent the request itself may know besides. */
interface OutcomeDetails {
  /** What to hold if no bill came. Left out: the whole reservation. */
  hold?: Charge;
  /** The charge, whatever the outcome says. */
  charge?: Charge;
  providerResults?: OutsideResult[];
}

/** Logs the reply or the failure of the open model call, with its charge. */
export function recordOutcome(run: Run, calling: Calling, outcome: ModelOutcome, details: OutcomeDetails = {}): void {
  const { state, ports } = run;
  const { wanted } = calling;
  const { purpose, reserved } = calling.called;
  const sent = {
    input: wanted.input,
    counted: countedInput(state, wanted),
    price: state.price,
    live: ports.model.live,
    countTokens: ports.countTokens,
  };
  const { hold = reserved, charge = chargeFor(sent, outcome, hold), providerResults } = details;
  // Rounded up, so that a call that ran into the deadline is never logged as just short of it.
  const ms = Math.ceil(outcome.ms);
  if (outcome.kind === 'reply') {
    const { message, cutOff } = outcome;
    const extras = providerResults && { providerResults };
    record(run, { type: 'model-replied', purpose, message, cutOff, charge, ms, ...extras }, state.at + ms);
    return;
  }
  const { failure, accepted, partialText } = outcome;
  const extras = { ...((accepted || outcome.usage) && { charge }), ...(partialText && { partialText }) };
  record(run, { type: 'model-failed', purpose, failure, ms, ...extras }, state.at + ms);
}
