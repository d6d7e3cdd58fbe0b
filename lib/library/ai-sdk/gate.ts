import type { ModelMessage, ToolSet } from 'ai';
import { MIN_OUTPUT_TOKENS } from '../../core/model';
import { edited } from './edits';
import { approvedCalls, asPrompt } from './prompt';
import type { Session } from './session';
import { parsedCall } from './step';
import type { Gate } from './tools';

/** The run, as its tools see it. */
export function gateOf(session: Session, tools: ToolSet): Gate {
  let resuming: Promise<void> | undefined;

  function endIfWaiting(): void {
    if (!session.step?.isWaiting()) return;
    session.end({ status: 'needs-input', reason: 'A call waits for a person, or for your program.' });
  }

  /** The SDK runs approved calls before it calls any model, so their reply, already paid for, is this run's first step. */
  async function resume(messages: ModelMessage[]): Promise<void> {
    const prompt = asPrompt(messages);
    const calls = approvedCalls(messages).map((call) => parsedCall(call.toolCallId, call.toolName, call.input, tools));
    session.owner.resumed(
      prompt,
      calls.map(({ id }) => id),
    );
    const monitor = await session.start(edited(prompt));
    const turn = await session.answer(monitor.beforeTurn(undefined, MIN_OUTPUT_TOKENS));
    if (turn.do === 'go') session.openStep(monitor, { isPaidFor: true }, calls);
  }

  async function admitLater(id: string, { messages, abortSignal }: Parameters<Gate['admit']>[1], isApproved: boolean) {
    if (isApproved) {
      if (!session.owner.isTaken()) resuming = resume(messages);
      if (!session.owner.approves(asPrompt(messages))) return undefined;
      await resuming;
      session.goOn(abortSignal);
    }
    const call = session.step?.find(id);
    if (!call) return undefined;
    call.isHeld = false;
    await session.step?.decide(call, isApproved);
    return call;
  }

  return {
    parsed(id, name, input) {
      const call = session.step?.find(id);
      if (!call) return;
      if (call.isInvalid) session.step?.repair(call, parsedCall(id, name, input, tools));
      if (tools[name]?.execute) return;
      call.isHeld = true;
      endIfWaiting();
    },

    hold(id) {
      const call = session.step?.find(id);
      if (!call || call.isHeld) return true;
      if (session.step?.isRefused(call)) return false;
      call.isHeld = true;
      endIfWaiting();
      return true;
    },

    admit(id, options) {
      const call = session.step?.find(id);
      const isApproved = approvedCalls(options.messages).some(({ toolCallId }) => toolCallId === id);
      return call?.verdict && call.verdict.do !== 'ask' && !isApproved ? call : admitLater(id, options, isApproved);
    },

    finish(call, finished) {
      session.step?.finish(call, finished);
      endIfWaiting();
    },
  };
}
