import { dynamicTool, jsonSchema, type Tool as SdkTool, type ToolSet } from 'ai';
import { InputError } from '../../core/errors';
import { listOf } from '../../core/format';
import { NOT_RUN } from '../../core/messages';
import type { ToolSpec } from '../../core/tool';
import { textOf } from '../calls';
import { deadlineOf } from './deadline';
import { resultOfOutput } from './prompt';
import { type Request, type ResultPart, SEND_BACK } from './sdk';
import type { StepCall } from './step';

/** What the tools tell the run, and ask of it. */
export interface Gate {
  /** The SDK has found the call valid, perhaps after a repair. */
  parsed(id: string, name: string, input: unknown): void;
  /** The tool wants the SDK to ask a person. False if there is no point in that. */
  hold(id: string): boolean;
  /** The call with its verdict: at once if it has one, and otherwise when its questions are answered. */
  admit(id: string, options: Parameters<Execute>[1]): StepCall | Promise<StepCall | undefined>;
  finish(call: StepCall, finished: StepCall['finished']): void;
}

type Tool = ToolSet[string];
type Execute = NonNullable<Tool['execute']>;
type Hooks = Pick<SdkTool, 'execute' | 'needsApproval' | 'onInputAvailable'>;

const isIterable = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

async function lastOf(outputs: unknown): Promise<unknown> {
  if (!isIterable(outputs)) return outputs;
  let last: unknown;
  for await (last of outputs);
  return last;
}

function gatedExecute(name: string, tool: Tool, execute: Execute, gate: Gate): Execute {
  function runTimed(call: StepCall, timeoutMs: number | undefined, [input, options]: Parameters<Execute>) {
    const startedAt = performance.now();
    const deadline = deadlineOf(timeoutMs, options.abortSignal);
    call.startedAt = startedAt;

    function finish(result: string | Error): void {
      deadline.clear();
      const ms = Math.max(performance.now() - startedAt, deadline.expired() ? (timeoutMs ?? 0) : 0);
      gate.finish(call, { result: deadline.expired() ?? result, ms });
    }
    async function succeed(output: unknown) {
      const sent = await tool.toModelOutput?.({ toolCallId: call.id, input, output });
      finish(sent ? resultOfOutput(sent as ResultPart['output']) : textOf(output ?? null));
      return output;
    }
    function fail(error: unknown): never {
      finish(error instanceof Error ? error : new Error(textOf(error)));
      throw error;
    }
    async function* yieldEach(outputs: AsyncIterable<unknown>) {
      const iterator = outputs[Symbol.asyncIterator]();
      let last: unknown;
      try {
        for (let next = await deadline.race(iterator.next()); !next.done; next = await deadline.race(iterator.next())) {
          last = next.value;
          yield last;
        }
        await succeed(last);
      } catch (error) {
        fail(error);
      } finally {
        deadline.clear();
      }
    }
    try {
      const output = execute.call(tool, input, { ...options, abortSignal: deadline.signal });
      return isIterable(output) ? yieldEach(output) : deadline.race(output).then(succeed).catch(fail);
    } catch (error) {
      return fail(error);
    }
  }

  function carryOut(call: StepCall | undefined, args: Parameters<Execute>) {
    if (call?.name !== name || !call.verdict || (call.isInvalid && call.verdict.do === 'run')) {
      throw new Error(`${NOT_RUN} the guards have not seen this call.`);
    }
    const { verdict } = call;
    if (verdict.do === 'run') return runTimed(call, verdict.timeoutMs, args);
    gate.finish(call, { result: verdict.text });
    if (verdict.do === 'reply') return verdict.text;
    throw new Error(verdict.text);
  }

  async function* streamLater(admitted: Promise<StepCall | undefined>, args: Parameters<Execute>) {
    yield* carryOut(await admitted, args) as AsyncIterable<unknown>;
  }

  return (...args) => {
    const admitted = gate.admit(args[1].toolCallId, args[1]);
    if (!(admitted instanceof Promise)) return carryOut(admitted, args);
    // The SDK has to be told now whether the tool streams its progress.
    if (execute.constructor.name === 'AsyncGeneratorFunction') return streamLater(admitted, args);
    return admitted.then((call) => lastOf(carryOut(call, args)));
  };
}

function gated(name: string, tool: Tool, gate: Gate): Tool {
  const { execute, needsApproval, onInputAvailable } = tool as Hooks;
  const hooks: Hooks = {
    onInputAvailable(options) {
      gate.parsed(options.toolCallId, name, options.input);
      return onInputAvailable?.call(tool, options);
    },
  };
  if (execute) hooks.execute = gatedExecute(name, tool, execute, gate);
  if (needsApproval) {
    hooks.needsApproval = async (input, options) =>
      (needsApproval === true || (await needsApproval.call(tool, input, options))) && gate.hold(options.toolCallId);
  }
  return { ...tool, ...hooks } as Tool;
}

/** The tools that guards bring, which the monitor answers itself. */
export function toolsOfGuards(brought: readonly ToolSpec[]): ToolSet {
  return Object.fromEntries(
    brought.map(({ name, description, parameters }) => [
      name,
      dynamicTool({ description, inputSchema: jsonSchema(parameters), execute: () => 'Noted.' }),
    ]),
  );
}

/** The tools, each of which runs only a call that the guards have let through. */
export function gatedTools(tools: ToolSet, gate: Gate): ToolSet {
  const sendBack = dynamicTool({ inputSchema: jsonSchema({}), execute: () => 'The reply was not accepted.' });
  const own = Object.entries(tools).map(([name, tool]): [string, Tool] => [name, gated(name, tool, gate)]);
  return Object.fromEntries(
    [...own, [SEND_BACK, sendBack] as const].map(([name, tool]) => [
      name,
      { ...tool, providerOptions: { ...tool.providerOptions, reins: { gated: true } } },
    ]),
  );
}

/** Tools that were passed beside the settings, and not through them, would run whatever the guards said. */
export function requireGated({ tools = [] }: Request): void {
  const loose = tools.flatMap((tool) => (tool.type === 'function' && !tool.providerOptions?.reins ? tool.name : []));
  if (loose.length > 0) throw new InputError(`Give ${listOf(loose)} to guard(), and use the tools of its settings.`);
}
