import { asSchema, type ToolSet } from 'ai';
import { withDigitsAsText } from '../../core/big-integers';
import { errorMessage } from '../../core/errors';
import { isJsonObject, parseJson } from '../../core/json';
import { NOT_RUN } from '../../core/messages';
import type { CallVerdict, Monitor, Reply, ReplyCall } from '../types';
import { readOutput } from './prompt';
import type { CallPart, ResultPart } from './sdk';
import type { Session } from './session';

/** A call of the latest reply, and what has become of it. */
export interface StepCall extends ReplyCall {
  /** The SDK will not run it as it stands, but may have it repaired. */
  isInvalid?: boolean;
  /** The SDK's loop ends, and leaves it to a person or to the program. */
  isHeld?: boolean;
  verdict?: CallVerdict;
  isStarted?: boolean;
  finished?: { result: string | Error; ms?: number };
  isRecorded?: boolean;
}

/** The guards read arguments as an object, and a tool's own schema may take something else. */
const asArguments = (input: unknown) => (isJsonObject(input) ? input : { input });

/** What the tool's own schema says of a call. Many coerce, fill in or refine, which their JSON Schema does not show. */
export async function checkCall(
  { toolCallId: id, toolName: name, input }: CallPart,
  tools: ToolSet,
): Promise<StepCall> {
  const call = { id, name, arguments: input };
  if (!Object.hasOwn(tools, name)) return { ...call, isInvalid: true };
  try {
    // biome-ignore lint/plugin: the tool's schema is to see what the SDK will give it
    const given: unknown = JSON.parse(input.trim() || '{}');
    const checked = await asSchema(tools[name]?.inputSchema).validate?.(given);
    if (checked?.success === false) throw checked.error;
    return checked ? { ...call, ...(!isJsonObject(given) && { arguments: asArguments(given) }), checked: {} } : call;
  } catch (error) {
    return { ...call, isInvalid: true, checked: { error: errorMessage(error) } };
  }
}

/** A call as the SDK has parsed it, and so found valid. */
export function parsedCall(id: string, name: string, input: unknown, tools: ToolSet): StepCall {
  const checked = asSchema(tools[name]?.inputSchema).validate && {};
  return { id, name, arguments: asArguments(input), checked, isInvalid: false };
}

export type Step = ReturnType<typeof openStep>;

const CUT_SHORT = new DOMException('The run ended before the call did.', 'TimeoutError');

/** The calls of one reply. The monitor hears of the reply as late as it can, so that it judges the repaired calls. */
export function openStep(monitor: Monitor, reply: Omit<Reply, 'calls'>, calls: StepCall[], session: Session) {
  let isReported = false;
  let questions: Promise<unknown> = Promise.resolve();

  function report(): void {
    if (isReported) return;
    isReported = true;
    const made = calls.map(({ id, name, arguments: given, checked }) => ({ id, name, arguments: given, checked }));
    monitor.afterReply({ ...reply, calls: made });
  }

  function judge(call: StepCall): CallVerdict {
    report();
    call.verdict ??= monitor.beforeCall(call.id);
    return call.verdict;
  }

  function record(call: StepCall, { result, ms }: NonNullable<StepCall['finished']>): void {
    if (call.isRecorded) return;
    call.isRecorded = true;
    const verdict = judge(call);
    if (verdict.do === 'ask') return;
    const text = verdict.do === 'run' ? monitor.afterCall(call.id, result, { ms }) : verdict.text;
    if (verdict.do === 'block' || verdict.do === 'stop' || text !== errorMessage(result))
      session.replaceResult(call.id, text);
  }

  return {
    calls,
    report,
    find: (id: string) => calls.find((call) => call.id === id),

    /** Takes the call that the SDK has made of an invalid one. */
    repair(call: StepCall, repaired: StepCall): void {
      if (call.isInvalid && !isReported) Object.assign(call, repaired);
    },

    /** The guards refuse it whatever a person says. False while another call may still be repaired. */
    isRefused: (call: StepCall) => isReported && ['block', 'stop'].includes(judge(call).do),

    /** Questions are put one at a time, and no call runs while one is open. */
    async decide(call: StepCall, isApproved = false): Promise<void> {
      const given = call.arguments;
      const asked = {
        id: call.id,
        tool: call.name,
        arguments: typeof given === 'string' ? withDigitsAsText(parseJson(given) ?? given) : given,
      };
      questions = questions.then(async () => {
        call.verdict = await session.answer(judge(call), asked, isApproved);
      });
      // Others may have joined the queue by the time that this one is answered.
      for (let last: unknown; last !== questions; await last) last = questions;
    },

    /** Results are recorded in the order of their calls, whichever ends first. */
    finish(call: StepCall, finished: StepCall['finished']): void {
      call.finished = finished;
      for (const each of calls) {
        if (each.finished) record(each, each.finished);
        else if (!each.isHeld && !each.isInvalid) break;
      }
    },

    isWaiting: () =>
      calls.some(({ isHeld }) => isHeld) && calls.every((call) => call.isHeld || call.isInvalid || call.finished),

    /** The run is over, so a call that is still running has no answer. */
    abandon(): void {
      report();
      for (const call of calls) if (call.isStarted) record(call, call.finished ?? { result: CUT_SHORT });
    },

    /** The run goes on. A call that never came to `execute` has its result in the next prompt. */
    close(results: ResultPart[]): void {
      for (const call of calls) {
        const output = results.find(({ toolCallId }) => toolCallId === call.id)?.output;
        const result = output ? readOutput(output) : new Error(`${NOT_RUN} the call has no result.`);
        record(call, call.finished ?? { result, ms: 0 });
      }
    },
  };
}
