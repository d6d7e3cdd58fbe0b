import type { JsonObject } from '../../../core/json';
import { shareOut, sumOf } from '../../../core/sum';
import { has, numberAt, objectAt, objectsAt, textAt, timeAt } from '../fields';
import { type Importer, isTurn, type LoggedMessage, type LoggedTurn, type Sink, type SubAgentLog } from '../importer';
import { createMessageList, extendTurn } from '../messages';
import { NO_REPLY } from './steps';

const lengthOf = ({ text, reasoning, calls }: LoggedTurn) =>
  text.length + reasoning.length + sumOf(calls, ({ input }) => input.length) + 1;

const KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
type Bill = Record<(typeof KINDS)[number] | 'usd', number>;

function billIn(result: JsonObject, key: string): Bill | undefined {
  const models = Object.values(objectAt(result, key) ?? {});
  if (models.length === 0) return undefined;
  const total = (...names: string[]) => sumOf(models, (model) => sumOf(names, (name) => numberAt(model, name) ?? 0));
  return {
    input: total('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    output: total('outputTokens'),
    cacheRead: total('cacheReadInputTokens'),
    cacheWrite: total('cacheCreationInputTokens'),
    usd: total('costUSD'),
  };
}

/** How much the running totals grew. If they fell, a new command began counting from zero. */
function gained(now: Bill, before: Bill | undefined): Bill {
  const gain = { ...now };
  for (const kind of [...KINDS, 'usd'] as const) gain[kind] -= before?.[kind] ?? 0;
  return Object.values(gain).some((amount) => amount < 0) ? now : gain;
}

/**
 * A stream prints each turn before its output is counted, and some calls not at all. Its `result` line has the totals,
 * so what the turns lack of those is shared among them.
 */
function settle(turns: LoggedTurn[], bill: Bill): void {
  const counted = turns.flatMap((turn) => (turn.usage ? { usage: turn.usage, length: lengthOf(turn) } : []));
  for (const kind of KINDS) {
    const lacking = Math.round(bill[kind]) - sumOf(counted, ({ usage }) => usage[kind] ?? 0);
    if (lacking <= 0) continue;
    const weights = counted.map(({ usage, length }) => (kind === 'output' ? length : usage.input + 1));
    const shares = shareOut(lacking, weights);
    for (const [index, { usage }] of counted.entries()) usage[kind] = (usage[kind] ?? 0) + (shares[index] ?? 0);
  }
}

const FORMAT = 'Claude Code';
const LINE = /^(?:user|assistant|system|result|attachment|progress)$/;
const BOOKKEEPING = /^(?:summary|file-history-snapshot|queue-operation|permission-mode|mode|fork-context-ref)$/;

const NO_SUB_AGENTS = "its sub-agents' calls are in other files, and are not counted. Audit the whole folder.";

const sessionOf = (record: JsonObject) => textAt(record, 'sessionId', 'session_id');

function createSession(id: string | undefined, sink: Sink) {
  const main: SubAgentLog = { messages: [] };
  const sides = new Map<string, SubAgentLog>();
  const threadOfLine = new Map<string, SubAgentLog>();
  /** Each block of one reply has a line of its own, which repeats the reply's id and usage. */
  const turns = new Map<string, { turn: LoggedTurn; thread: SubAgentLog }>();
  /** A resumed session changes its id in mid-chain. */
  const ids = new Set([id]);
  const callOfAgent = new Map<string, string | undefined>();
  let project: string | undefined;

  let unsettled: LoggedTurn[] = [];
  let settledUsd = 0;
  let lastTotals: Bill | undefined;
  /** The session's cost, known only if no turn has come since the last `result` line. */
  let costUsd: number | undefined;

  function findThread(record: JsonObject): SubAgentLog {
    const callId = textAt(record, 'parent_tool_use_id');
    if (record.isSidechain !== true && !callId) return main;
    const parent = threadOfLine.get(textAt(record, 'parentUuid') ?? '');
    if (parent && parent !== main) return parent;
    const key = callId ?? textAt(record, 'agentId', 'uuid') ?? '';
    const side = sides.get(key) ?? { callId, messages: [] };
    sides.set(key, side);
    return side;
  }

  function take(message: LoggedMessage, thread: SubAgentLog): void {
    const known = turns.get(message.replyId ?? '');
    if (isTurn(message) && known?.thread === thread) {
      const { turn } = known;
      const calls = message.calls.filter(({ id }) => !id || !turn.calls.some((call) => call.id === id));
      const usage = (message.usage?.output ?? 0) < (turn.usage?.output ?? 0) ? undefined : message.usage;
      extendTurn(turn, { ...message, calls, usage, text: message.text === turn.text ? '' : message.text });
      return;
    }
    thread.messages.push(message);
    if (!isTurn(message)) return;
    if (message.replyId) turns.set(message.replyId, { turn: message, thread });
    unsettled.push(message);
    costUsd = undefined;
  }

  function countOutput(record: JsonObject): void {
    const usage = turns.get(textAt(record, 'api_message_id') ?? '')?.turn.usage;
    if (usage) usage.output = numberAt(record, 'event.usage.output_tokens') ?? usage.output;
  }

  /** Older versions give only running totals. */
  function bill(result: JsonObject): void {
    const totals = billIn(result, 'modelUsage');
    const own = billIn(result, 'model_usage_since_last_result') ?? (totals && gained(totals, lastTotals));
    if (!own) return;
    settle(unsettled, own);
    [unsettled, lastTotals] = [[], totals];
    settledUsd += own.usd;
    costUsd = settledUsd || undefined;
  }

  return {
    ids,
    read(record: JsonObject, place: string): void {
      ids.add(sessionOf(record));
      project ??= textAt(record, 'cwd');
      const uuid = textAt(record, 'uuid');
      if (uuid && threadOfLine.has(uuid)) {
        sink.leftOut('a line that was written twice');
        return;
      }
      const thread = findThread(record);
      if (uuid) threadOfLine.set(uuid, thread);
      if (has(record, 'data.message')) sink.leftOut("an echo of a sub-agent's message, which its own file has");
      if (record.type === 'stream_event') countOutput(record);
      if (record.type === 'result') bill(record);
      if (record.type !== 'user' && record.type !== 'assistant') return;
      const message = objectAt(record, 'message');
      if (message?.model === '<synthetic>') {
        sink.leftOut("a notice written in the model's place");
        return;
      }
      const agent = textAt(record, 'toolUseResult.agentId');
      if (agent) callOfAgent.set(agent, textAt(objectsAt(message, 'content')[0], 'tool_use_id'));
      const list = createMessageList(sink);
      list.add(message ?? null, place, { endedAt: timeAt(record, 'timestamp') });
      for (const read of list.messages) take(read, thread);
    },
    end(): void {
      for (const [agent, callId] of callOfAgent) {
        const side = sides.get(agent);
        if (side) side.callId ??= callId;
        else if (sides.size === 0) sink.warn(NO_SUB_AGENTS);
      }
      // A sub-agent's own file has no main thread.
      const [first, ...subAgents] = [main, ...sides.values()].filter(({ messages }) => messages.some(isTurn));
      if (first) sink.run({ id, format: FORMAT, project, messages: first.messages, subAgents, costUsd });
      else sink.leftOut(NO_REPLY);
    },
  };
}

/** A session's transcript, or the output of `claude -p --output-format stream-json`. */
export const claudeCode: Importer = {
  formats: [FORMAT],
  matches(record) {
    const type = textAt(record, 'type') ?? '';
    // Each release brings new kinds of line, and one of them may come first.
    const isAside =
      /^[a-z-]+$/.test(type) && has(record, 'sessionId') && !has(record, 'message', 'messages', 'content', 'role');
    return (
      isAside || BOOKKEEPING.test(type) || (LINE.test(type) && has(record, 'message.role', 'subtype', 'parentUuid'))
    );
  },
  open(sink) {
    let session: ReturnType<typeof createSession> | undefined;
    return {
      owns: (record) => has(record, 'type'),
      read(record, place) {
        const id = sessionOf(record);
        const isFresh = id !== undefined && !session?.ids.has(id) && !has(record, 'parentUuid');
        if (has(record, 'message') && (isFresh || !session)) {
          session?.end();
          session = createSession(id, sink);
        }
        session?.read(record, place);
      },
      flush: () => session?.end(),
    };
  },
};
