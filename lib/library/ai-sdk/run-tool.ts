import type { ToolSet } from 'ai';
import { toText } from '../calls';
import { startDeadline } from './deadline';
import { readOutput } from './prompt';
import type { ResultPart } from './sdk';
import type { StepCall } from './step';

export type Tool = ToolSet[string];
export type ExecuteArguments = Parameters<NonNullable<Tool['execute']>>;

export const isIterable = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

/** Runs a tool's own `execute` under a time limit. It returns or streams as the tool does, and reports how it ended. */
export function runTool(
  tool: Tool,
  [input, options]: ExecuteArguments,
  timeoutMs: number | undefined,
  onFinish: (finished: StepCall['finished']) => void,
) {
  const startedAt = performance.now();
  const deadline = startDeadline(timeoutMs, options.abortSignal);

  function finish(result: string | Error): void {
    deadline.clear();
    const ms = Math.max(performance.now() - startedAt, deadline.expired() ? (timeoutMs ?? 0) : 0);
    onFinish({ result: deadline.expired() ?? result, ms });
  }
  async function succeed(output: unknown) {
    const sent = await tool.toModelOutput?.({ toolCallId: options.toolCallId, input, output });
    finish(sent ? readOutput(sent as ResultPart['output']) : toText(output ?? null));
    return output;
  }
  function fail(error: unknown): never {
    finish(error instanceof Error ? error : new Error(toText(error)));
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
    const output = tool.execute?.(input, { ...options, abortSignal: deadline.signal });
    return isIterable(output) ? yieldEach(output) : deadline.race(output).then(succeed).catch(fail);
  } catch (error) {
    return fail(error);
  }
}
