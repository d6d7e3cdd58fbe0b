import type { JsonObject } from '../../core/json';
import { REPLY_KEYS, REQUEST_KEYS } from './bodies';
import { anyAt, has, idAt, numberAt, objectAt, textAt, timeAt } from './fields';
import type { Importer, LoggedTurn } from './importer';
import { createMessageList, isMessage } from './messages';
import { readUsage } from './usage';

const FORMAT = 'Codex';
const LINE = /^(?:session_meta|response_item|event_msg|turn_context|compacted)$/;

/** Early rollouts open with a bare header, and their items have no wrapper. */
const isOldHeader = (record: JsonObject) =>
  'instructions' in record && has(record, 'timestamp') && !has(record, ...REQUEST_KEYS, ...REPLY_KEYS);

export const codex: Importer = {
  formats: [FORMAT],
  matches: (record) => (LINE.test(textAt(record, 'type') ?? '') && has(record, 'payload')) || isOldHeader(record),
  open(sink) {
    let list = createMessageList(sink);
    let id: string | undefined;
    let model: string | undefined;
    let billedSoFar: number | undefined;

    const lastTurn = () => list.messages.findLast((message): message is LoggedTurn => message.role === 'assistant');

    function flush(): void {
      if (list.messages.length > 0) sink.run({ id, format: FORMAT, model, messages: list.messages });
      list = createMessageList(sink);
    }

    function start(header: JsonObject): void {
      // A forked session repeats its parent's header after its own.
      if (lastTurn() || id === undefined) {
        flush();
        id = idAt(header, 'id');
      }
      const text = textAt(header, 'base_instructions.text', 'instructions');
      if (text && list.messages.length === 0) list.messages.push({ role: 'system', text });
    }

    /** The same count is sent again whenever the rate limits change. */
    function bill(info: JsonObject): void {
      const total = numberAt(info, 'total_token_usage.total_tokens');
      const [turn, usage] = [lastTurn(), readUsage(anyAt(info, 'last_token_usage'))];
      if (!turn || !usage || (total !== undefined && total === billedSoFar)) return;
      billedSoFar = total;
      const { input = 0, output = 0, cacheRead = 0 } = turn.usage ?? {};
      turn.usage = {
        input: input + usage.input,
        output: output + usage.output,
        cacheRead: cacheRead + (usage.cacheRead ?? 0),
      };
    }

    return {
      flush,
      owns: (record) => has(record, 'record_type', 'payload') || isMessage(record),
      read(record, place) {
        const payload = objectAt(record, 'payload') ?? record;
        const info = payload.type === 'token_count' && objectAt(payload, 'info');
        if (record.type === 'session_meta' || isOldHeader(record)) start(payload);
        else if (record.type === 'turn_context') model = textAt(payload, 'model') ?? model;
        else if (info) bill(info);
        else if (payload.type === 'ghost_snapshot') sink.leftOut('a snapshot of the working tree');
        else if (record.type === 'response_item' || isMessage(record)) {
          list.add(payload, place, { model, endedAt: timeAt(record, 'timestamp') });
        }
      },
    };
  },
};
