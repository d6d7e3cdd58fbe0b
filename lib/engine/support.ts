import { InputError } from '../core/errors';
import { estimatedTokens, type ModelFailure, type SupportRole } from '../core/events';
import { formatUsd } from '../core/format';
import { stringifyJson } from '../core/json';
import type { Context, Message } from '../core/messages';
import { OUTPUT_MARGIN } from '../core/model';
import { affordableOutput, type Nanos, toUsd } from '../core/money';
import type { ModelOutcome, SupportPort, SupportQuestion } from '../core/ports';
import { fingerprint } from '../core/random';
import { chargeFor, worstCharge } from './charge';
import type { Admission } from './drive';
import { retryDelay } from './retry';
import { type Run, record } from './run';

export interface SupportControls {
  signal: AbortSignal;
  admission?: Admission;
}

export const SUPPORT_ROLES: Record<SupportRole, string> = {
  user: 'play the user',
  tool: 'improvise a result',
  judge: 'judge the run',
  proposer: 'propose wording',
  'case-writer': 'draft cases',
};

/** The support model gave no reply. That says nothing about the agent, so it is never a pass or a fail. */
export class SupportFailed extends InputError {
  constructor(
    role: SupportRole,
    readonly failure: ModelFailure,
  ) {
    super(`The support model could not ${SUPPORT_ROLES[role]}. ${failure.message}`);
  }
}

/** A reply that is cut off is of no use, so a budget never lowers the cap under this. */
const LEAST_OUTPUT_TOKENS = 256;

function contextFor({ system, messages }: SupportQuestion): Context {
  const toMessage = (text: string, index: number): Message =>
    index % 2 === 0 ? { role: 'user', text } : { role: 'assistant', text, reasoning: '', calls: [] };
  return { system, tools: [], messages: messages.map(toMessage) };
}

/** The most that a question can cost. */
export function worstCostOfAsking({ measure, maxOutputTokens, price }: SupportPort, question: SupportQuestion): Nanos {
  return worstCharge(measure(contextFor(question)), maxOutputTokens, price).cost ?? 0;
}

function findFailure(outcome: ModelOutcome, cap: number): ModelFailure | undefined {
  if (outcome.kind === 'failure') return outcome.failure;
  if (outcome.cutOff) {
    const message = `Its reply was cut off at ${cap} tokens. Raise its maxOutputTokens, or the budget.`;
    return { cause: 'bad-request', message, retryable: false };
  }
  if (outcome.message.text.trim() === '') return { cause: 'server', message: 'Its reply was empty.', retryable: false };
}

/** One try, which logs either a reply or a failure. */
async function send(run: Run, port: SupportPort, question: SupportQuestion, key: string, controls: SupportControls) {
  const { role } = question;
  const { model, price, countTokens } = port;
  const context = contextFor(question);
  const input = port.measure(context);
  const room = run.monitor.allowance().money;
  const least = Math.min(port.maxOutputTokens, LEAST_OUTPUT_TOKENS);
  const maxOutputTokens = Math.min(port.maxOutputTokens, affordableOutput(room, input.ceiling, price) - OUTPUT_MARGIN);
  const reserved = worstCharge(input, Math.max(least, maxOutputTokens), price);
  if (maxOutputTokens < least) {
    const [needs, left] = [reserved.cost ?? 0, Math.max(0, room)].map((cost) => formatUsd(toUsd(cost)));
    const message = `Its call needs ${needs}, and the run's budget has ${left} left.`;
    return record(run, { type: 'support-failed', role, failure: { cause: 'bad-request', message, retryable: false } });
  }
  await controls.admission?.support(reserved.cost ?? 0);
  record(run, { type: 'support-called', role, key, reserved });
  const counted = estimatedTokens(input);
  const outcome = await model.call(
    { ...context, step: run.state.steps, purpose: 'step', maxOutputTokens, inputTokens: counted },
    { signal: controls.signal, timeoutMs: port.timeoutMs },
  );
  const charge = chargeFor({ input, counted, price, live: true, countTokens }, outcome, reserved);
  const failure = findFailure(outcome, maxOutputTokens);
  const isCharged = outcome.kind === 'reply' || outcome.accepted || outcome.usage;
  if (failure) record(run, { type: 'support-failed', role, failure, ...(isCharged && { charge }) });
  else if (outcome.kind === 'reply')
    record(run, { type: 'support-replied', role, key, text: outcome.message.text.trim(), charge });
}

async function sendUntilReplied(run: Run, question: SupportQuestion, controls: SupportControls): Promise<string> {
  const { state, ports } = run;
  if (!ports.support) throw new InputError(`There is no support model to ${SUPPORT_ROLES[question.role]}.`);
  const { key = fingerprint(stringifyJson(question)) } = question;
  const failures: ModelFailure[] = [];
  for (;;) {
    const known = state.support.replies.get(key);
    if (known !== undefined) return known;
    await send(run, ports.support, question, key, controls);
    const { failure } = state.support;
    if (!failure) continue;
    failures.push(failure);
    const delay = retryDelay(failures, state.steps);
    if (delay !== undefined) await ports.wait(delay, controls.signal);
    if (delay === undefined || controls.signal.aborted) throw new SupportFailed(question.role, failure);
  }
}

/** Questions go one at a time, so that each is reserved against what the last one left. */
const queues = new WeakMap<Run, Promise<unknown>>();

/**
 * The one way to ask the support model. The call is reserved, saved, retried and charged as the agent's are. A question
 * that the run's log has a reply to is not sent again. Rejects with `SupportFailed`, or with the admission's refusal.
 */
export function askSupport(run: Run, question: SupportQuestion, controls: SupportControls): Promise<string> {
  const ask = () => sendUntilReplied(run, question, controls);
  const reply = queues.get(run)?.then(ask) ?? ask();
  const forget = () => queues.get(run) === reply && queues.delete(run);
  queues.set(run, reply);
  reply.then(forget, forget);
  return reply;
}
