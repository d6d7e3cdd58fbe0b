import type { IncomingMessage } from 'node:http';
import { readUsage } from '../audit/importers/usage';
import type { ModelFailure } from '../core/events';
import { clipLine, formatCount } from '../core/format';
import { MIN_OUTPUT_TOKENS, OUTPUT_MARGIN } from '../core/model';
import { affordableOutput } from '../core/money';
import type { ModelOutcome } from '../core/ports';
import { advance } from '../engine/advance';
import { recordOutcome, reservationFor, reserve } from '../engine/model-turn';
import type { Calling } from '../engine/state';
import { holdFor, type ReplyLimit } from '../library/reply-limit';
import { reportedUsdIn } from '../models/providers/chat-hosts';
import { wordsOf } from '../models/providers/failures';
import { summariseRun } from '../run/summary';
import type { AgentRun, Turn } from './agent-run';
import type { Client } from './client';
import { keyHiders, noWholeReply, sendUpstream } from './http';
import { Refusal } from './refusal';
import { newReply, type Relayed, relayReply } from './reply';
import { type ModelRequest, withFields } from './request';
import type { Runs } from './runs';
import { type Grant, NOTHING_USED, type Spending } from './spending';
import { findUncheckedCall } from './tool-rules';

/** One model call of a run, from the client's request to its answer. */
export interface Exchange {
  request: ModelRequest;
  client: Client;
  url: URL;
  run: AgentRun;
  turn: Turn;
  limit: ReplyLimit;
  /** Aborts, with a sentence, when the client hangs up or a person stops the run. */
  signal: AbortSignal;
  spending: Spending;
  runs: Runs;
  stallMs: number;
}

export const HUNG_UP = 'The agent hung up.';
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function stopRefusal({ engine }: AgentRun): Refusal {
  const { headline, reason = '', stoppedBy } = summariseRun(engine);
  return new Refusal(`Reins${stoppedBy ? ` (${stoppedBy})` : ''}: ${headline} ${reason}`, 400, stoppedBy ?? 'stopped');
}

/** Asks the run's guards and then the budget, and logs the call with its worst case reserved. Undefined: it may not go. */
async function admit({ request, run, turn, limit, signal, spending }: Exchange): Promise<Grant | undefined> {
  const { engine, clock } = run;
  const { copies = 1, leastCap = 0 } = request;
  const propose = () => advance(engine, { turn: { waitedMs: clock.sinceLastEvent(), maxOutputTokens: limit.most } });
  let need = propose();
  while (await run.ask()) need = propose();
  if (need.do !== 'reserve') return undefined;

  const { wanted } = need;
  const least = Math.min(limit.most, Math.max(leastCap, MIN_OUTPUT_TOKENS) * copies);
  const at = (cap: number) => reservationFor(engine, wanted, cap);
  if (at(least).maxOutputTokens < least) {
    run.stop('budget', `${spending.describe()}, and this reply needs room for ${formatCount(least)} tokens.`);
    return undefined;
  }
  const most = at(limit.most).reserved.cost ?? 0;
  const grant = await spending.reserve({ most, least: at(least).reserved.cost ?? 0 }, signal);
  if (signal.aborted) {
    if (typeof grant !== 'string') grant.settle(NOTHING_USED);
    run.cancel(signal.reason);
  } else if (typeof grant === 'string') run.stop('budget', grant);
  else {
    const affordable = affordableOutput(grant.reserved, wanted.input.ceiling, turn.price) - OUTPUT_MARGIN;
    reserve(engine, wanted, grant.reserved === most ? limit.most : Math.max(least, affordable));
    return grant;
  }
  return undefined;
}

interface Received {
  reply: Relayed;
  upstream?: IncomingMessage;
  /** Why no whole reply came. */
  broken?: Refusal;
  isSent: boolean;
  isStream: boolean;
}

async function callUpstream(exchange: Exchange, cap: number, reply: Relayed): Promise<Received> {
  const { request, client, url, run, limit, signal, stallMs } = exchange;
  const { api, head, copies = 1 } = request;
  const capFields = cap < limit.most && api.capFields(head, Math.floor(cap / copies), url.hostname);
  const usageFields = api.usageFields?.(head, url.hostname);
  const timeLeft = run.engine.monitor.allowance().ms;
  const deadline = timeLeft > LONGEST_TIMER_MS ? undefined : AbortSignal.timeout(Math.ceil(timeLeft) + 1);
  const pieces = withFields(request, { ...capFields, ...usageFields });
  const sending = sendUpstream(client.incoming, url, pieces, stallMs, [signal, deadline]);
  const received: Received = { reply, isSent: true, isStream: false };
  try {
    const upstream = await sending.reply;
    received.upstream = upstream;
    function pass(events: string): void {
      received.isStream = true;
      client.pass(upstream, events, !!(reply.text || reply.reasoning));
    }
    await relayReply(upstream, reply, { api, pass, hidesUsage: !!usageFields });
  } catch (error) {
    if (reply.isFinished && reply.usage && received.isStream && !signal.aborted) return received;
    received.broken = noWholeReply(url, deadline?.aborted ? new Refusal('the deadline passed', 504) : error);
    received.isSent = sending.isSent;
  }
  return received;
}

function failureOf({ reply, upstream, broken }: Received, { signal, client }: Exchange): ModelFailure | undefined {
  const failure = (cause: ModelFailure['cause'], message: string) => ({ cause, message, retryable: true });
  if (broken && signal.aborted) return failure('cancelled', signal.reason);
  if (broken) return failure(broken.status === 504 ? 'timeout' : 'broken-stream', broken.message);
  if (!reply.error) return undefined;
  const said = clipLine(keyHiders(client.incoming).scrub(wordsOf(reply.error.body).slice(0, 2000)), 500);
  return failure('server', `The model's host sent an error (HTTP ${upstream?.statusCode}): ${said}`);
}

/** Logs what came of the call, with its bill or else what is held for it. */
function recordReceived(exchange: Exchange, calling: Calling, received: Received): void {
  const { run, turn, limit, runs, request } = exchange;
  const { reply, upstream, isSent, isStream } = received;
  const { hide, countTokens, price } = turn;
  const calls = [...reply.calls.values()].map((call) => ({ ...call, input: hide(call.input) }));
  const usage = readUsage(reply.usage);
  const metered = { usage, reportedUsd: reportedUsdIn(reply.usage), ms: run.clock.sinceLastEvent() };
  const failure = failureOf(received, exchange);
  const message = { role: 'assistant', text: hide(reply.text), reasoning: hide(reply.reasoning), calls } as const;
  // The client may run a call of a reply that was cut off, so the guards have to judge those too.
  const outcome: ModelOutcome = failure
    ? {
        kind: 'failure',
        failure,
        accepted: isSent && (upstream?.statusCode ?? 0) < 400,
        partialText: message.text,
        ...metered,
      }
    : { kind: 'reply', message, cutOff: reply.cutOff && calls.length === 0, ...metered };

  const { reserved } = calling.called;
  const written = usage ? '' : [reply.reasoning, reply.text, ...calls.map(({ input }) => input)].join(' ');
  // A host may finish, and bill, a reply that is not streamed, whoever is still listening.
  const isUnseen = failure && !isStream;
  const hold = isUnseen
    ? reserved
    : holdFor(reserved, limit, { tokens: countTokens(written), isWhole: !failure }, price);
  recordOutcome(run.engine, calling, outcome, { hold });
  if (failure) return;
  if (usage && !request.previousId) run.history.noteBill(usage);
  const { input, output } = usage ?? hold.usage;
  if (reply.id) runs.noteReply(run, reply.id, input + output);
}

/** Stops the run if the guards could not judge a call of this reply soundly. */
function stopUnsoundCalls({ run, limit }: Exchange, { called }: Calling, { cutOff, calls }: Relayed): void {
  const isShortened = cutOff && called.maxOutputTokens < limit.most;
  const unchecked = findUncheckedCall(run.engine, run.rules.levels);
  if (isShortened) run.rules.onWarning('The budget is nearly spent, so a reply was cut short to fit it.');
  if (isShortened && calls.size > 0) {
    run.stop('budget', 'The reply was cut short to fit the budget, so its tool calls were not passed on.');
  } else if (unchecked) run.stop(unchecked.guard, unchecked.message);
}

/** Throws the `Refusal` that the client is to get in place of a reply, or of the rest of one. */
export async function relayCall(exchange: Exchange, reply = newReply()): Promise<void> {
  const { client, run, signal } = exchange;
  const { state } = run.engine;
  const grant = await admit(exchange);
  if (!grant || state.phase.is !== 'calling') throw stopRefusal(run);
  const calling = state.phase;
  const before = { ...state.ledger };
  let received: Received;
  try {
    received = await callUpstream(exchange, calling.called.maxOutputTokens, reply);
    recordReceived(exchange, calling, received);
  } finally {
    const used = { cost: state.ledger.cost - before.cost, held: state.ledger.held - before.held };
    grant.settle(state.phase === calling ? { cost: 0, held: grant.reserved } : used);
  }

  const { upstream, broken } = received;
  // A client that timed out may try again, but a run that a person has stopped stays stopped.
  if (signal.aborted && (signal.reason !== HUNG_UP || !broken)) run.cancel(signal.reason);
  else if (broken || reply.error) advance(run.engine);
  else {
    stopUnsoundCalls(exchange, calling, reply);
    await run.judgeReply();
  }
  if (run.isStopped) throw stopRefusal(run);
  if (broken || !upstream) throw broken;
  // The calls of a reply that failed have not been judged, so then the client gets only the error.
  const rest = reply.error && reply.calls.size > 0 ? reply.error.sent : reply.rest;
  client.end(upstream, reply.error ? keyHiders(client.incoming).scrub(rest) : rest);
}
