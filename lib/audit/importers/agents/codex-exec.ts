import { asText, type JsonObject, stringifyJson } from '../../../core/json';
import { anyAt, idAt, objectAt, resultText, textAt } from '../fields';
import type { Importer, LoggedMessage } from '../importer';

const LINE = /^(?:thread|turn|item)\.(?:started|updated|completed|failed)$/;

/** The tool and the arguments that an item stands for. */
function readCall(item: JsonObject): [name: string, input: string] | undefined {
  const { type, command = null, changes = null, query = null } = item;
  if (type === 'command_execution') return ['shell', stringifyJson({ command })];
  // The patch itself is not logged, and two patches to one file must not pass for the same call.
  if (type === 'file_change') return ['apply_patch', stringifyJson({ changes, patch: item.id })];
  if (type === 'web_search') return ['web_search', stringifyJson({ query })];
  return type === 'mcp_tool_call' ? [textAt(item, 'tool') ?? type, asText(item.arguments ?? {})] : undefined;
}

/** The events of `codex exec --json`. They do not say which calls one reply made, so each call is a step. */
export const codexExec: Importer = {
  formats: [],
  matches: (record) => LINE.test(textAt(record, 'type') ?? ''),
  open(sink) {
    let [messages, id, reasoning]: [LoggedMessage[], string | undefined, string] = [[], undefined, ''];
    const begun = new Set<string>();

    function flush(): void {
      if (messages.length > 0) sink.run({ id, format: 'Codex', messages });
      messages = [];
      begun.clear();
    }

    function readItem(item: JsonObject, isComplete: boolean): void {
      const [callId, text] = [idAt(item, 'id') ?? '', textAt(item, 'text') ?? ''];
      const [name, input = ''] = readCall(item) ?? [];
      if (name ? !begun.has(callId) : isComplete && item.type === 'agent_message') {
        messages.push({ role: 'assistant', text, reasoning, calls: name ? [{ id: callId, name, input }] : [] });
        begun.add(callId);
        reasoning = '';
      }
      if (!isComplete || item.type === 'agent_message') return;
      const result = resultText(anyAt(item, 'error', 'aggregated_output', 'result', 'status', 'query'));
      if (name) messages.push({ role: 'tool', callId, name, text: result, isError: item.status === 'failed' });
      else if (item.type === 'reasoning') reasoning += text;
      else sink.leftOut('an item that is no call or message');
    }

    return {
      flush,
      owns: ({ type }) => type === 'error',
      read(record) {
        const item = objectAt(record, 'item');
        if (item) readItem(item, record.type === 'item.completed');
        else if (record.type === 'turn.completed') sink.leftOut('a count of tokens that is not split by step');
        else if (record.type === 'thread.started') {
          flush();
          id = idAt(record, 'thread_id');
        }
      },
    };
  },
};
