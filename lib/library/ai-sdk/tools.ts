import { dynamicTool, jsonSchema, type ModelMessage, type Tool as SdkTool, type ToolSet } from 'ai';
import { InputError } from '../../core/errors';
import { formatList } from '../../core/format';
import { NOT_RUN } from '../../core/messages';
import { MIN_OUTPUT_TOKENS } from '../../core/model';
import type { ToolSpec } from '../../core/tool';
import { applyEdits } from './edits';
import { approvedCalls, asPrompt } from './prompt';
import { type ExecuteArguments, isIterable, runTool, type Tool } from './run-tool';
import { type Request, SEND_BACK } from './sdk';
import type { Session } from './session';
import { openStep, parsedCall, type StepCall } from './step';

type Hooks = Pick<SdkTool, 'execute' | 'needsApproval' | 'onInputAvailable'>;

async function lastOutput(outputs: unknown): Promise<unknown> {
  if (!isIterable(outputs)) return outputs;
  let last: unknown;
  for await (last of outputs);
  return last;
}

/** The tools, each of which runs only a call that the guards have let through. */
export function gateTools(tools: ToolSet, session: Session): ToolSet {
  let resuming: Promise<void> | undefined;

  function endIfWaiting(): void {
    if (session.step?.isWaiting()) session.endWaiting();
  }

  function hold(call: StepCall): void {
    call.isHeld = true;
    endIfWaiting();
  }

  /** The SDK runs approved calls before it calls any model, so their reply, already paid for, is this run's first step. */
  async function resume(messages: ModelMessage[]): Promise<void> {
    const prompt = asPrompt(messages);
    const calls = approvedCalls(messages).map((call) => parsedCall(call.toolCallId, call.toolName, call.input, tools));
    session.owner.resumed(
      prompt,
      calls.map(({ id }) => id),
    );
    const monitor = await session.start(applyEdits(prompt));
    const turn = await session.answer(monitor.beforeTurn(undefined, MIN_OUTPUT_TOKENS));
    if (turn.do === 'go') session.step = openStep(monitor, { isPaidFor: true }, calls, session);
  }

  /** Gives the call once it has its verdict, or nothing if it is no call of this run. */
  async function decide({ toolCallId, messages, abortSignal }: ExecuteArguments[1], isApproved: boolean) {
    if (isApproved) {
      if (!session.owner.isTaken()) resuming = resume(messages);
      if (!session.owner.approves(asPrompt(messages))) return undefined;
      await resuming;
      session.markRunning(abortSignal);
    }
    const call = session.step?.find(toolCallId);
    if (!call) return undefined;
    call.isHeld = false;
    await session.step?.decide(call, isApproved);
    return call;
  }

  function gate(name: string, tool: Tool): Tool {
    const { execute, needsApproval, onInputAvailable } = tool as Hooks;

    function followVerdict(call: StepCall | undefined, args: ExecuteArguments) {
      if (call?.name !== name || !call.verdict || (call.isInvalid && call.verdict.do === 'run')) {
        throw new Error(`${NOT_RUN} the guards have not seen this call.`);
      }
      const { verdict } = call;
      const finish = (finished: StepCall['finished']) => {
        session.step?.finish(call, finished);
        endIfWaiting();
      };
      if (verdict.do === 'run') {
        call.isStarted = true;
        return runTool(tool, args, verdict.timeoutMs, finish);
      }
      finish({ result: verdict.text });
      if (verdict.do === 'reply') return verdict.text;
      throw new Error(verdict.text);
    }

    async function* streamOnceDecided(decided: Promise<StepCall | undefined>, args: ExecuteArguments) {
      yield* followVerdict(await decided, args) as AsyncIterable<unknown>;
    }

    const hooks: Hooks = {
      // The SDK has found the call valid, perhaps after a repair.
      onInputAvailable(options) {
        const call = session.step?.find(options.toolCallId);
        if (call?.isInvalid) session.step?.repair(call, parsedCall(call.id, name, options.input, tools));
        if (call && !execute) hold(call);
        return onInputAvailable?.call(tool, options);
      },
    };
    if (execute) {
      hooks.execute = (...args) => {
        const [, options] = args;
        const call = session.step?.find(options.toolCallId);
        const isApproved = approvedCalls(options.messages).some(({ toolCallId }) => toolCallId === options.toolCallId);
        if (call?.verdict && call.verdict.do !== 'ask' && !isApproved) return followVerdict(call, args);
        const decided = decide(options, isApproved);
        // The SDK has to be told now whether the tool streams its progress.
        if (execute.constructor.name === 'AsyncGeneratorFunction') return streamOnceDecided(decided, args);
        return decided.then((judged) => lastOutput(followVerdict(judged, args)));
      };
    }
    if (needsApproval) {
      hooks.needsApproval = async (input, options) => {
        if (needsApproval !== true && !(await needsApproval.call(tool, input, options))) return false;
        const call = session.step?.find(options.toolCallId);
        if (!call || call.isHeld) return true;
        // Nobody is asked about a call that the guards refuse anyway.
        if (session.step?.isRefused(call)) return false;
        hold(call);
        return true;
      };
    }
    return markGated({ ...tool, ...hooks } as Tool);
  }

  return {
    ...Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, gate(name, tool)])),
    [SEND_BACK]: markGated(dynamicTool({ inputSchema: jsonSchema({}), execute: () => 'The reply was not accepted.' })),
  };
}

const markGated = (tool: Tool): Tool => ({
  ...tool,
  providerOptions: { ...tool.providerOptions, reins: { gated: true } },
});

/** Tools that were passed beside the settings, and not through them, would run whatever the guards said. */
export function requireGated({ tools = [] }: Request): void {
  const loose = tools.flatMap((tool) => (tool.type === 'function' && !tool.providerOptions?.reins ? tool.name : []));
  if (loose.length > 0)
    throw new InputError(`Give ${formatList(loose)} to guard(), and use the tools of its settings.`);
}

/** The tools that guards bring, which the monitor answers itself. */
export function toSdkTools(brought: readonly ToolSpec[]): ToolSet {
  return Object.fromEntries(
    brought.map(({ name, description, parameters }) => [
      name,
      dynamicTool({ description, inputSchema: jsonSchema(parameters), execute: () => 'Noted.' }),
    ]),
  );
}
