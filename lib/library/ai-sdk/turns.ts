import type { ToolSet } from 'ai';
import { errorMessage } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import { freeName } from '../../core/names';
import type { Go, Monitor } from '../types';
import { deadlineOf } from './deadline';
import { edited, holdsEdits, withMark } from './edits';
import { type OpenTurn, providerCallsIn, type Turn, usageOf, type WholeReply } from './open-turn';
import { isRefusal, outputWanted, withinCap } from './output-cap';
import { notYourRun } from './owner';
import { holdsFiles, latestResults, textsBy } from './prompt';
import { type CallPart, type Model, type Request, SEND_BACK } from './sdk';
import type { Session } from './session';
import { checkCall } from './step';
import { GuardStopError } from './stop-error';

const FILES_UNCOUNTED = 'The budget cannot size an image or a file before it is billed, so such a call may pass it.';

/** The SDK would refuse a closing report here, and blame the model for it. */
const refusesReport = ({ responseFormat, toolChoice }: Request) =>
  responseFormat?.type === 'json' || toolChoice?.type === 'required' || toolChoice?.type === 'tool';

/** It would do the same to the call that sends a reply back. */
const refusesSendBack = ({ toolChoice }: Request) => toolChoice?.type === 'none' || toolChoice?.type === 'tool';

const isRetried = (error: unknown) => error instanceof Error && 'isRetryable' in error && error.isRetryable === true;

function textsToCount({ prompt, responseFormat }: Request): string[] {
  return [...textsBy(prompt, 'user', 'system'), responseFormat?.type === 'json' ? stringifyJson(responseFormat) : ''];
}

/** A verdict belongs to one call, and some hosts give every call the same id. */
function withOwnIds(calls: CallPart[]): CallPart[] {
  const ids: string[] = [];
  return calls.map((call) => {
    const toolCallId = freeName(call.toolCallId, ids);
    ids.push(toolCallId);
    return { ...call, toolCallId };
  });
}

/** The run, as its model sees it. */
export function turnsOf(session: Session, tools: ToolSet, onWarning: (message: string) => void) {
  /** From a request until its reply has been judged. */
  let isBusy = false;
  let isOver = false;

  function end(): void {
    isOver = true;
    session.end();
  }

  function marked(calls: CallPart[]): CallPart[] {
    const turn = session.owner.replied();
    const { edits } = session;
    session.edits = undefined;
    const sendBack: CallPart = { type: 'tool-call', toolCallId: turn, toolName: SEND_BACK, input: '{}', dynamic: true };
    return (calls.length > 0 ? calls : [sendBack]).map((call, index) =>
      withMark(call, { turn, ...(index === 0 && edits && { edits }) }),
    );
  }

  /** The reply is no answer. If the SDK cannot be made to go on, the run ends on the guard that objected. */
  function sendBack(monitor: Monitor, request: Request): CallPart[] {
    const firing = monitor.fired.findLast(({ action }) => action === 'stop' || action === 'nudge');
    if (!refusesSendBack(request)) return marked([]);
    const isThisStep = firing && firing.step >= monitor.result().steps;
    if (!isThisStep) {
      session.end({ status: 'failed', reason: 'The model gave no answer.' });
      return [];
    }
    if (firing.action === 'stop') monitor.beforeTurn();
    session.end({ status: 'stopped', stoppedBy: firing.guard, reason: firing.message, answer: firing.message });
    throw new GuardStopError(session.result() ?? monitor.result());
  }

  async function judge(monitor: Monitor, request: Request, isLowered: boolean, reply: WholeReply): Promise<CallPart[]> {
    const { text, reasoning, finishReason } = reply;
    const said = { text, reasoning, usage: usageOf(reply.usage), providerCalls: providerCallsIn(reply.providerParts) };
    const made = withOwnIds(reply.calls);
    const isCut = finishReason.unified === 'length';
    if (made.length === 0) {
      // A reply that the program's own cap or the host cut short is the program's to deal with, as without guards.
      const isFinal = (isCut && !isLowered) || finishReason.unified === 'content-filter';
      const { isAnswer } = monitor.afterReply({ ...said, cutOff: isCut && !isFinal });
      if (isAnswer) end();
      else if (isFinal && text.trim() === '') session.end({ status: 'failed', reason: 'The model gave no answer.' });
      else return sendBack(monitor, request);
      return [];
    }
    const offered = Object.fromEntries(
      (request.tools ?? []).flatMap(({ name }) => (tools[name] ? [[name, tools[name]]] : [])),
    );
    const calls = await Promise.all(made.map((call) => checkCall(call, offered)));
    // Before any call is judged, since what the model is told of these calls belongs to the next reply.
    const forSdk = marked(made);
    const step = session.openStep(monitor, { ...said, cutOff: isCut }, calls);
    if (calls.some(({ isInvalid }) => isInvalid)) return forSdk;
    step.report();
    // A call that the SDK may ask about is decided only when it comes to run.
    for (const call of calls) if (!tools[call.name]?.needsApproval) await step.decide(call);
    return forSdk;
  }

  function openTurn(monitor: Monitor, given: Request, model: Model, go: Go): OpenTurn {
    const deadline = deadlineOf(go.timeoutMs, given.abortSignal);
    const wanted = outputWanted(given, model);
    const request = {
      ...given,
      prompt: edited(given.prompt, session.edits),
      tools: given.tools?.filter(({ name }) => name !== SEND_BACK),
      abortSignal: deadline.signal,
    };
    const isLowered = go.maxOutputTokens < wanted;
    let isOpen = true;

    function close(): boolean {
      const wasOpen = isOpen;
      isOpen = false;
      deadline.clear();
      if (wasOpen) session.failOpenTurn = undefined;
      return wasOpen;
    }

    function fail(error: unknown, partialText?: string): CallPart[] {
      if (!close()) return [];
      isBusy = false;
      monitor.afterFailure(deadline.expired() ?? error, { refused: isRefusal(error), partialText });
      if (deadline.expired()) return sendBack(monitor, given);
      if (!isRetried(error) && !given.abortSignal?.aborted)
        session.end({ status: 'failed', reason: errorMessage(error) });
      return [];
    }

    session.failOpenTurn = fail;
    return {
      do: 'go',
      request: withinCap(request, model, go.maxOutputTokens),
      ...(isLowered && wanted === Infinity && { uncapped: request }),
      deadline,
      edits: session.edits,
      followsEdits: !!session.edits || holdsEdits(given.prompt),
      fail,
      async reply(reply) {
        if (!close()) throw given.abortSignal?.reason;
        return judge(monitor, given, isLowered, reply).finally(() => {
          isBusy = false;
        });
      },
    };
  }

  return async function nextTurn(request: Request, model: Model): Promise<Turn> {
    if (isBusy || isOver) throw notYourRun();
    session.owner.requested(request);
    const { prompt, abortSignal } = request;
    if (session.monitor) abortSignal?.throwIfAborted();
    isBusy = true;
    const monitor = await session.start(edited(prompt));
    session.step?.close(latestResults(prompt));
    session.step = undefined;
    session.goOn(abortSignal);
    if (prompt.some(holdsFiles)) onWarning(FILES_UNCOUNTED);
    const added = session.takeNew(textsToCount(request));
    const verdict = await session.answer(monitor.beforeTurn(added, outputWanted(request, model)));
    if (verdict.do === 'go') {
      session.addNudge(verdict.nudge);
      return openTurn(monitor, request, model, verdict);
    }
    end();
    if (refusesReport(request)) throw new GuardStopError(monitor.result());
    return { ...verdict, edits: session.edits };
  };
}
