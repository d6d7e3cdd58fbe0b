import type { ToolSet } from 'ai';
import { InputError } from '../../core/errors';
import { parseJson } from '../../core/json';
import type { Usage } from '../../core/money';
import { freeName } from '../../core/names';
import type { Ask, CallVerdict, Monitor, Stop, TurnVerdict } from '../types';
import { type Deadline, deadlineOf } from './deadline';
import { edited, holdsFiles, latestResults, type TurnEdits, textOfMessage, textOfOutput, userMessage } from './prompt';
import { type CallPart, type Ending, type PromptMessage, type Request, SEND_BACK } from './sdk';
import type { GatedCall } from './tools';
import type { ApprovalRequest, GuardOptions } from './types';

/** A model call that the guards have let through. */
export interface OpenTurn {
  do: 'go';
  request: Request;
  deadline: Deadline;
  /** Judges the reply and each of its calls. Gives the calls for the SDK to carry out, in place of `calls`. */
  reply(reply: { text: string; reasoning: string; calls: CallPart[] } & Ending): Promise<CallPart[]>;
  /** Gives a call that keeps the SDK's loop going if the deadline cut the turn off, and otherwise none. */
  fail(error: unknown): CallPart[];
}

function usageOf({ inputTokens, outputTokens }: Ending['usage']): Usage | undefined {
  const { total: input, cacheRead, cacheWrite } = inputTokens;
  const { total: output, reasoning } = outputTokens;
  // No request is empty, so a zero says that the host sent no count.
  return input && output !== undefined ? { input, output, cacheRead, cacheWrite, reasoning } : undefined;
}

const isRefusal = (error: unknown) =>
  error instanceof Error && 'statusCode' in error && Number(error.statusCode) >= 400;

const FILES_UNCOUNTED = 'The budget cannot size an image or a file before it is billed, so such a call may pass it.';

type Hooks = Pick<GuardOptions<ToolSet>, 'approve' | 'onEnd'> & { onWarning(message: string): void };

/** One run of the SDK's loop, as its model sees it. */
export function openSession(monitor: Monitor, first: Request, calls: Map<string, GatedCall>, hooks: Hooks) {
  const turns = new Map<string, TurnEdits>();
  const isSaid = ({ role }: PromptMessage) => role === 'user' || role === 'system';
  const counted = new Set(first.prompt.filter(isSaid).map(textOfMessage));
  let latest: TurnEdits | undefined;
  /** Kept until a reply has seen it, since the SDK may have to send the request again. */
  let nudge: string | undefined;
  let state: 'between-turns' | 'calling' | 'ended' = 'between-turns';

  async function answered<Verdict extends TurnVerdict | CallVerdict>(given: Verdict, call?: ApprovalRequest['call']) {
    let verdict = given;
    while (verdict.do === 'ask') {
      const { guard, why, answer } = verdict as Ask<Verdict>;
      const said = await hooks.approve?.({ guard, why, ...(call && { call }) });
      verdict = answer(said === true, typeof said === 'string' ? said : undefined);
    }
    return verdict as Exclude<Verdict, { do: 'ask' }>;
  }

  /** Results are read from the next prompt, where they stand as the model will get them. */
  function takeResults(prompt: PromptMessage[]): void {
    const results = latestResults(prompt);
    for (const [id, { verdict, ms = 0, timeout }] of calls) {
      if (verdict.do !== 'run') {
        latest?.outputs.set(id, { type: verdict.do === 'reply' ? 'text' : 'error-text', value: verdict.text });
        continue;
      }
      const output = results.find(({ toolCallId }) => toolCallId === id)?.output;
      const text = output ? textOfOutput(output) : 'The call has no result.';
      const worked = output?.type === 'text' || output?.type === 'json' || output?.type === 'content';
      const sent = monitor.afterCall(id, timeout ?? (worked ? text : new Error(text)), { ms });
      if (sent !== text) latest?.outputs.set(id, { type: worked ? 'text' : 'error-text', value: sent });
    }
    calls.clear();
  }

  /** What a `prepareStep` has put in. */
  function takeAdded(prompt: PromptMessage[]): string {
    const texts = prompt.flatMap((message) => (isSaid(message) ? textOfMessage(message) : []));
    const added = texts.filter((text) => !counted.has(text));
    for (const text of added) counted.add(text);
    return added.join('\n');
  }

  function marked(made: CallPart[]): CallPart[] {
    const turn = crypto.randomUUID();
    const sendBack: CallPart = { type: 'tool-call', toolCallId: turn, toolName: SEND_BACK, input: '{}', dynamic: true };
    latest = { nudge, outputs: new Map() };
    nudge = undefined;
    turns.set(turn, latest);
    return (made.length > 0 ? made : [sendBack]).map((call) => ({
      ...call,
      providerMetadata: { ...call.providerMetadata, reins: { turn } },
    }));
  }

  function end(): void {
    state = 'ended';
    hooks.onEnd?.(monitor.result());
  }

  function openTurn(request: Request, deadline: Deadline): OpenTurn {
    const close = () => {
      deadline.clear();
      state = 'between-turns';
    };
    return {
      do: 'go',
      request,
      deadline,
      fail(error) {
        close();
        monitor.afterFailure(deadline.expired() ?? error, { refused: isRefusal(error) });
        return deadline.expired() ? marked([]) : [];
      },
      async reply({ text, reasoning, calls: given, usage, finishReason }) {
        close();
        const ids: string[] = [];
        // A verdict belongs to one call, and some hosts give every call the same id.
        for (const { toolCallId } of given) ids.push(freeName(toolCallId, ids));
        const made = given.map((call, index) => ({ ...call, toolCallId: ids[index] ?? '' }));
        const { isAnswer } = monitor.afterReply({
          text,
          reasoning,
          calls: made.map(({ toolCallId, toolName, input }) => ({ id: toolCallId, name: toolName, arguments: input })),
          usage: usageOf(usage),
          cutOff: finishReason.unified === 'length',
        });
        if (isAnswer) end();
        for (const { toolCallId: id, toolName: tool, input } of made) {
          const verdict = await answered(monitor.beforeCall(id), { id, tool, arguments: parseJson(input) ?? input });
          calls.set(id, { tool, verdict });
        }
        return isAnswer ? [] : marked(made);
      },
    };
  }

  return async function nextTurn(request: Request): Promise<OpenTurn | Stop> {
    const { prompt, abortSignal } = request;
    if (state !== 'between-turns' || (latest && !prompt.some(({ role }) => role === 'assistant'))) {
      throw new InputError("These settings are for one run. Call guard() for each, in an agent's prepareCall.");
    }
    state = 'calling';
    takeResults(prompt);
    if (prompt.some(holdsFiles)) hooks.onWarning(FILES_UNCOUNTED);
    const verdict = await answered(monitor.beforeTurn(takeAdded(prompt)));
    if (verdict.do === 'stop') {
      end();
      return verdict;
    }
    nudge = [nudge, verdict.nudge].filter(Boolean).join('\n');
    const deadline = deadlineOf(verdict.timeoutMs, abortSignal);
    const changes = {
      prompt: [...edited(prompt, turns), ...(nudge ? [userMessage(nudge)] : [])],
      tools: request.tools?.filter(({ name }) => name !== SEND_BACK),
      maxOutputTokens: Math.min(verdict.maxOutputTokens, request.maxOutputTokens ?? Infinity),
      abortSignal: deadline.signal,
    };
    return openTurn({ ...request, ...changes }, deadline);
  };
}
