import type { JsonObject } from '../../../core/json';
import { REPLY_KEYS, REQUEST_KEYS } from '../bodies';
import { isUniqueId } from '../copies';
import { has, idAt, numberAt, objectAt, textAt, timeAt } from '../fields';
import { blankTurn, type Importer, isTurn, type LoggedTurn, type Sink } from '../importer';
import { createMessageList, isMessage } from '../messages';
import { readUsage } from '../usage';

const FORMAT = 'Codex';
const LINE = /^(?:session_meta|response_item|event_msg|turn_context|compacted|token_usage_record)$/;

/** Early rollouts open with a bare header, and their items have no wrapper. */
const isOldHeader = (record: JsonObject) =>
  'instructions' in record && has(record, 'timestamp') && !has(record, ...REQUEST_KEYS, ...REPLY_KEYS);

/** A command's exit code is only in the text of its result: in the lines before the output, or at the end of JSON. */
const EXIT_CODE =
  /^(?:(?!Output:)[A-Z][^\n]{0,80}\n){0,4}?(?:Process exited with code|Exit code:) (-?\d+)|"metadata": ?\{"exit_code": ?(-?\d+)[^{]*\}\}$/;

function createThread(header: JsonObject, sink: Sink) {
  const list = createMessageList(sink);
  const { messages } = list;
  const id = idAt(header, 'id');
  const instructions = textAt(header, 'base_instructions.text', 'instructions');
  if (instructions) messages.push({ role: 'system', text: instructions });
  /** What a fork's copy of a bill has in common with the original: its turn's id, or else the first session's. */
  let scope = idAt(header, 'forked_from_id') ?? id;
  let model: string | undefined;
  let last: { turn: LoggedTurn; counts: string; total?: number } | undefined;

  /** A bill may be written twice: as a record and as a count, or again when the rate limits change. */
  function bill(payload: JsonObject, endedAt: number | undefined): void {
    const usage = readUsage(objectAt(payload, 'info.last_token_usage', 'usage') ?? payload);
    if (!usage) return;
    const [counts, total] = [
      `${usage.input}/${usage.output}`,
      numberAt(payload, 'info.total_token_usage.total_tokens'),
    ];
    if (total !== undefined && total === last?.total) return;
    const isTwin = counts === last?.counts && (total === undefined || last.total === undefined);
    let turn = isTwin ? last?.turn : messages.findLast(isTurn);
    if (!turn || (turn.usage && !isTwin)) {
      turn = blankTurn({ model, endedAt, isUntraced: true });
      messages.push(turn);
    }
    last = { turn, counts, total: total ?? (isTwin ? last?.total : undefined) };
    Object.assign(turn, { usage, replyId: scope && `Codex ${scope} ${last.total ?? messages.length} ${counts}` });
  }

  function addItem(item: JsonObject, place: string, endedAt: number | undefined): void {
    list.add(item, place, { model, endedAt, provider: textAt(header, 'model_provider') });
    const result = messages.at(-1);
    if (result?.role !== 'tool') return;
    const [, inLines, inJson] = EXIT_CODE.exec(result.text) ?? [];
    result.isError ||= Number(inLines ?? inJson ?? 0) !== 0 || result.text.startsWith('Script failed');
  }

  function read(record: JsonObject, place: string): void {
    const payload = objectAt(record, 'payload') ?? record;
    const [turnId, endedAt] = [textAt(payload, 'turn_id'), timeAt(record, 'timestamp')];
    if (isUniqueId(turnId)) scope = turnId;
    if (record.type === 'session_meta') scope = idAt(payload, 'forked_from_id', 'id');
    else if (record.type === 'turn_context') model = textAt(payload, 'model') ?? model;
    else if (payload.type === 'token_count' || record.type === 'token_usage_record') bill(payload, endedAt);
    else if (payload.type === 'ghost_snapshot') sink.leftOut('a snapshot of the working tree');
    else if (payload.type === 'agent_message' && record.type === 'response_item')
      addItem({ ...payload, type: 'message', role: 'user' }, place, endedAt);
    else if (record.type === 'response_item' || isMessage(record)) addItem(payload, place, endedAt);
  }

  return { id, header, messages, read };
}

export const codex: Importer = {
  formats: [FORMAT],
  matches: (record) => (LINE.test(textAt(record, 'type') ?? '') && has(record, 'payload')) || isOldHeader(record),
  open(sink) {
    /** A session, then its sub-agents. */
    const threads: ReturnType<typeof createThread>[] = [];

    function flush(): void {
      const [main, ...sides] = threads.splice(0).filter(({ messages }) => messages.some(isTurn));
      if (!main) return;
      const { id, header, messages } = main;
      const results = messages.filter((message) => message.role === 'tool');
      const subAgents = sides.map((side) => ({
        callId: results.find(({ text }) => side.id && text.includes(side.id))?.callId,
        messages: side.messages,
      }));
      const startedAt = timeAt(header, 'timestamp');
      sink.run({ id, format: FORMAT, project: textAt(header, 'cwd'), startedAt, messages, subAgents });
    }

    /** False for the header of a fork's parent, which follows the fork's own. */
    function start(header: JsonObject): boolean {
      const parent = idAt(header, 'source.subagent.thread_spawn.parent_thread_id', 'parent_thread_id');
      const isSubAgent = has(header, 'source.subagent') && threads.some(({ id }) => id === parent);
      const isKnown = threads.some(({ id }) => id === idAt(header, 'id'));
      const current = threads.at(-1);
      if (current?.id && !current.messages.some(isTurn) && (isKnown || !isSubAgent)) return false;
      if (!isSubAgent) flush();
      threads.push(createThread(header, sink));
      return true;
    }

    return {
      flush,
      owns: (record) => has(record, 'record_type', 'payload') || isMessage(record),
      read(record, place) {
        const isHeader = record.type === 'session_meta' || isOldHeader(record);
        if (isHeader && start(objectAt(record, 'payload') ?? record)) return;
        if (threads.length === 0) start({});
        threads.at(-1)?.read(record, place);
      },
    };
  },
};
