import type { Message } from '../core/messages';
import type { Api } from '../core/model';
import type { CountTokens, Measure } from '../core/ports';
import type { ToolSpec } from '../core/tool';

export type Target = { api: Api; model: string; host?: string } | 'simulated';

export function countTools(_target: Target, tools: readonly ToolSpec[], count: CountTokens): number {
  return tools.length === 0 ? 0 : count(JSON.stringify(tools.map((t) => [t.name, t.description, t.parameters])));
}

export function createMeasure(target: Target, count: CountTokens): Measure {
  const cursors = new WeakMap<readonly Message[], { read: number; history: number }>();
  const toolSizes = new WeakMap<readonly ToolSpec[], number>();
  const sizeOf = (message: Message) =>
    (message.role === 'assistant' ? message.calls : []).reduce(
      (sum, call) => sum + 6 + count(call.name) + count(call.input),
      4 + count(message.text),
    );
  return (context, bill) => {
    const { messages } = context;
    const cursor = cursors.get(messages) ?? { read: 1, history: 0 };
    cursors.set(messages, cursor);
    for (const message of messages.slice(cursor.read)) cursor.history += sizeOf(message);
    cursor.read = Math.max(1, messages.length);
    const tools = toolSizes.get(context.tools) ?? countTools(target, context.tools, count);
    toolSizes.set(context.tools, tools);
    const prompt = 11 + count(context.system) + count(messages[0]?.text ?? '');
    const total = prompt + tools + cursor.history;
    const ceiling = target === 'simulated' ? total : 2 * total + (bill?.usage.input ?? 800);
    return { prompt, tools, history: cursor.history, ceiling };
  };
}
