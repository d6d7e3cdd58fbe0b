import type { ToolSet } from 'ai';
import { errorMessage } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import { freeName } from '../../core/names';
import type { Go, Monitor, Stop } from '../types';
import { GuardStopError } from './api';
import { startDeadline } from './deadline';
import { applyEdits, type Edits, holdsEdits, withMark } from './edits';
import { isRefusal, outputWanted, withinCap } from './output-cap';
import { notYourRun } from './owner';
import { holdsFiles, joinText, latestResults, readReply, textsBy } from './prompt';
import {
  type CallPart,
  type Finish,
  forcesCall,
  isClientCall,
  type Model,
  type ReplyPart,
  type Request,
  SEND_BACK,
} from './sdk';
import type { Session } from './session';
import { checkCall, openStep } from './step';
import { loopSettingsFor, onLoopEnd } from './telemetry';

/** A model call that the guards have let through. */
export interface OpenTurn {
  do: 'go';
  request: Request;
  /** The request without the budget's cap, where the program set none of its own. */
  uncapped?: Request;
  deadline: ReturnType<typeof startDeadline>;
  /** The edits that the reply is to carry in its metadata. */
  edits?: Edits;
  /** This request, or an earlier one of the chat, was edited. */
  followsEdits: boolean;
  /** Judges the reply and each of its calls. Gives the calls for the SDK to run, in place of the reply's own. */
  reply(content: ReplyPart[], finish: Finish): Promise<CallPart[]>;
  /** `streamed`: what came before a stream broke. After a timeout it gives a call that keeps the SDK's loop going. */
  fail(error: unknown, streamed?: ReplyPart[]): CallPart[];
}

export type Turn = OpenTurn | (Stop & Pick<OpenTurn, 'edits'>);

const NO_ANSWER = { status: 'failed', reason: 'The model gave no answer.' } as const;
const FILES_UNCOUNTED = 'The budget cannot size an image or a file before it is billed, so such a call may pass it.';

/** The SDK would refuse a closing report here, and blame the model for it. */
const refusesReport = ({ responseFormat, toolChoice }: Request) =>
  responseFormat?.type === 'json' || forcesCall(toolChoice);

/** The SDK would refuse the `SEND_BACK` call here. */
const refusesSendBack = ({ toolChoice }: Request) => toolChoice?.type === 'none' || toolChoice?.type === 'tool';

const isRetryable = (error: unknown) => error instanceof Error && 'isRetryable' in error && error.isRetryable === true;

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

/** Gives the function that puts each request of the SDK to the guards. `tools` are those of the settings. */
export function createTurns(session: Session, tools: ToolSet, onWarning: (message: string) => void) {
  /** From a request until its reply has been judged. */
  let isBusy = false;
  let isOver = false;
  /** How often the request that is being tried has failed. */
  let failures = 0;

  function end(): void {
    isOver = true;
    session.end();
  }

  /** The calls with this turn's marks. For no calls it gives a `SEND_BACK` call, so that the SDK's loop goes on. */
  function markCalls(calls: CallPart[]): CallPart[] {
    failures = 0;
    const turn = session.owner.replied();
    const { edits } = session;
    session.edits = undefined;
    const sendBack: CallPart = { type: 'tool-call', toolCallId: turn, toolName: SEND_BACK, input: '{}', dynamic: true };
    return (calls.length > 0 ? calls : [sendBack]).map((call, index) => {
      const mark = { turn, ...(index === 0 && edits && { edits }) };
      onLoopEnd(mark, (awaitsApproval) => (awaitsApproval ? session.endWaiting() : session.endByStopWhen()));
      return withMark(call, mark);
    });
  }

  /** The reply is no answer. If the SDK cannot be made to go on, the run ends on the guard that objected. */
  function sendBack(monitor: Monitor, request: Request): CallPart[] {
    const firing = monitor.fired.findLast(({ action }) => action === 'stop' || action === 'nudge');
    if (!refusesSendBack(request)) return markCalls([]);
    const isThisStep = firing && firing.step >= monitor.result().steps;
    if (!isThisStep) {
      session.end(NO_ANSWER);
      return [];
    }
    if (firing.action === 'stop') monitor.beforeTurn();
    session.end({ status: 'stopped', stoppedBy: firing.guard, reason: firing.message, answer: firing.message });
    throw new GuardStopError(session.result() ?? monitor.result());
  }

  async function judge(
    monitor: Monitor,
    request: Request,
    isLowered: boolean,
    content: ReplyPart[],
    { finishReason, usage }: Finish,
  ) {
    const said = readReply(content, usage);
    const made = withOwnIds(content.filter(isClientCall));
    const isCut = finishReason.unified === 'length';
    if (made.length === 0) {
      // A cut answer is the program's to deal with, as without guards: asked again, a model may write only the rest.
      // Where the budget's cap has left nothing of use, the run goes on, so that the budget is named and not the model.
      const isUsable = !!said.text?.trim() && request.responseFormat?.type !== 'json';
      const isFinal = (isCut && (isUsable || !isLowered)) || finishReason.unified === 'content-filter';
      const { isAnswer } = monitor.afterReply({ ...said, cutOff: isCut && !isFinal });
      if (isAnswer) end();
      else if (isFinal && !said.text?.trim()) session.end(NO_ANSWER);
      else return sendBack(monitor, request);
      return [];
    }
    const offered = Object.fromEntries(
      (request.tools ?? []).flatMap(({ name }) => (tools[name] && name !== SEND_BACK ? [[name, tools[name]]] : [])),
    );
    const calls = await Promise.all(made.map((call) => checkCall(call, offered)));
    // Marked before they are judged, since the edits that judging makes belong to the next reply.
    const forSdk = markCalls(made);
    const step = openStep(monitor, { ...said, cutOff: isCut }, calls, session);
    session.step = step;
    if (calls.some(({ isInvalid }) => isInvalid)) return forSdk;
    step.report();
    // A call that the SDK may ask about is decided only when it comes to run.
    for (const call of calls) if (!tools[call.name]?.needsApproval) await step.decide(call);
    return forSdk;
  }

  function openTurn(monitor: Monitor, given: Request, model: Model, go: Go): OpenTurn {
    const deadline = startDeadline(go.timeoutMs, given.abortSignal);
    const wanted = outputWanted(given, model);
    const request = {
      ...given,
      prompt: applyEdits(given.prompt, session.edits),
      tools: given.tools?.filter(({ name }) => name !== SEND_BACK),
      abortSignal: deadline.signal,
    };
    const isLowered = go.maxOutputTokens < wanted;

    /** False if the turn was closed already, as by an abort. */
    function close(): boolean {
      if (session.failOpenTurn !== fail) return false;
      session.failOpenTurn = undefined;
      deadline.clear();
      return true;
    }

    function fail(error: unknown, streamed?: ReplyPart[]): CallPart[] {
      if (!close()) return [];
      isBusy = false;
      const partialText = streamed && joinText(streamed, 'reasoning') + joinText(streamed, 'text');
      monitor.afterFailure(deadline.expired() ?? error, { refused: isRefusal(error), partialText });
      if (deadline.expired()) return sendBack(monitor, given);
      const willRetry =
        !streamed && isRetryable(error) && ++failures <= (loopSettingsFor(tools)?.maxRetries ?? Infinity);
      if (willRetry || given.abortSignal?.aborted) return [];
      failures = 0;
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
      async reply(content, finish) {
        if (!close()) throw given.abortSignal?.reason;
        return judge(monitor, given, isLowered, content, finish).finally(() => {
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
    const monitor = await session.start(applyEdits(prompt));
    session.step?.close(latestResults(prompt));
    session.step = undefined;
    session.markRunning(abortSignal);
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
