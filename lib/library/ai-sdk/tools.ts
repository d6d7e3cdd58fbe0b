import { dynamicTool, jsonSchema, type ToolSet } from 'ai';
import { InputError } from '../../core/errors';
import { listOf } from '../../core/format';
import { NOT_RUN } from '../../core/messages';
import type { ToolSpec } from '../../core/tool';
import type { CallVerdict } from '../types';
import { deadlineOf } from './deadline';
import { type Request, SEND_BACK } from './sdk';

/** A call of the latest reply, and what became of it. */
export interface GatedCall {
  tool: string;
  verdict: CallVerdict;
  ms?: number;
  timeout?: Error;
}

type Entry = [string, ToolSet[string]];
type Execute = NonNullable<ToolSet[string]['execute']>;

function runTimed(
  call: GatedCall,
  timeoutMs: number | undefined,
  execute: Execute,
  [input, options]: Parameters<Execute>,
) {
  const startedAt = performance.now();
  const deadline = deadlineOf(timeoutMs, options.abortSignal);
  const finish = () => {
    deadline.clear();
    call.timeout = deadline.expired();
    call.ms = Math.max(performance.now() - startedAt, call.timeout ? (timeoutMs ?? 0) : 0);
  };
  async function* yieldEach(outputs: AsyncIterable<unknown>) {
    const iterator = outputs[Symbol.asyncIterator]();
    try {
      for (let next = await deadline.race(iterator.next()); !next.done; next = await deadline.race(iterator.next()))
        yield next.value;
    } finally {
      finish();
    }
  }
  try {
    const output = execute(input, { ...options, abortSignal: deadline.signal });
    return output?.[Symbol.asyncIterator] ? yieldEach(output) : deadline.race(output).finally(finish);
  } catch (error) {
    finish();
    throw error;
  }
}

/** The tools, each of which runs only a call that the guards have let through. */
export function gatedTools(tools: ToolSet, brought: readonly ToolSpec[], calls: Map<string, GatedCall>): ToolSet {
  function gated(name: string, execute: Execute): Execute {
    return (...args) => {
      const call = calls.get(args[1].toolCallId);
      if (call?.tool !== name) throw new Error(`${NOT_RUN} the guards have not seen this call.`);
      const { verdict } = call;
      if (verdict.do === 'run') return runTimed(call, verdict.timeoutMs, execute, args);
      if (verdict.do === 'reply') return verdict.text;
      throw new Error(verdict.text);
    };
  }
  const own = Object.entries(tools).map(
    ([name, tool]): Entry => [name, tool.execute ? { ...tool, execute: gated(name, tool.execute.bind(tool)) } : tool],
  );
  const ofGuards = brought.map(
    ({ name, description, parameters }): Entry => [
      name,
      dynamicTool({ description, inputSchema: jsonSchema(parameters), execute: gated(name, () => 'Noted.') }),
    ],
  );
  const sendBack = dynamicTool({ inputSchema: jsonSchema({}), execute: () => 'The reply was not accepted.' });
  const all: Entry[] = [...own, ...ofGuards, [SEND_BACK, sendBack]];
  return Object.fromEntries(
    all.map(([name, tool]) => [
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
