import { type Charge, type EventOf, estimatedTokens, type Purpose } from '../core/events';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { worstCostOf } from '../core/money';
import type { CallControls, ModelOutcome } from '../core/ports';
import { chargeFor } from './charge';
import { contextFor } from './context';
import { type Run, record } from './run';
import { billFor, type Calling } from './state';

/** Sizes the next request and lets the guards refuse it. */
export function wantTurn(run: Run, purpose: Purpose, waitedMs: number): void {
  const { state, log, ports, setup } = run;
  const context = contextFor(state, log, purpose);
  const bill = billFor(state, purpose);
  const input = ports.measure(context, bill);
  // What the provider has since billed on another history is news to the measure of this one.
  const excess = state.billedRatio / (bill?.ratio ?? 1);
  if (excess > 1) input.ceiling = Math.ceil(input.ceiling * excess);
  record(run, { type: 'turn-wanted', purpose, input, maxOutputTokens: setup.maxOutputTokens }, state.at + waitedMs);
}

/** The output cap that a call will be sent with, and the most that it can then cost. */
export function reservationFor(run: Run, { input, maxOutputTokens: wanted }: EventOf<'turn-wanted'>, cap = Infinity) {
  const { price } = run.state;
  const maxOutputTokens = Math.min(wanted, cap, run.monitor.allowance().outputTokens);
  const usage = { input: input.ceiling, output: Math.max(maxOutputTokens, MIN_OUTPUT_TOKENS) + OUTPUT_MARGIN };
  const reserved: Charge = { usage, cost: price && worstCostOf(usage, price), basis: 'reserved' };
  return { maxOutputTokens, reserved };
}

/** Logs the most that the call can cost before it is sent, so that even a crash cannot make it free. */
export function reserve(run: Run, wanted: EventOf<'turn-wanted'>, cap?: number): void {
  const { maxOutputTokens, reserved } = reservationFor(run, wanted, cap);
  record(run, { type: 'model-called', purpose: wanted.purpose, maxOutputTokens, reserved });
}

export async function send(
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
  takeOutcome(run, calling, outcome);
}

export function takeOutcome(run: Run, calling: Calling, outcome: ModelOutcome): void {
  const { state } = run;
  const { purpose } = calling.called;
  // Rounded up, so that a call that ran into the deadline is never logged as just short of it.
  const ms = Math.ceil(outcome.ms);
  const charge = chargeFor(run, calling, outcome);
  if (outcome.kind === 'reply') {
    const { message, cutOff } = outcome;
    record(run, { type: 'model-replied', purpose, message, cutOff, charge, ms }, state.at + ms);
    return;
  }
  const { failure, accepted, partialText } = outcome;
  const extras = { ...((accepted || outcome.usage) && { charge }), ...(partialText && { partialText }) };
  record(run, { type: 'model-failed', purpose, failure, ms, ...extras }, state.at + ms);
}

/** A log that ends in mid-call was cut by a reload or a crash. The provider may have billed that call. */
export function failInterruptedCall(run: Run): void {
  const { phase } = run.state;
  if (phase.is !== 'calling' || !run.ports.model.live) return;
  const { purpose, reserved } = phase.called;
  const message = 'The run was interrupted while the model was replying.';
  const failure = { cause: 'interrupted', message, retryable: false } as const;
  record(run, { type: 'model-failed', purpose, failure, charge: reserved, ms: 0 });
}
