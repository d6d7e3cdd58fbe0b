import { asText, type Json, type JsonObject } from '../../../core/json';
import type { ToolCall } from '../../../core/messages';
import { sumOf } from '../../../core/sum';
import { anyAt, has, idAt, listAt, numberAt, objectAt, objectsAt, resultText, textAt, timeAt } from '../fields';
import { blankTurn, isTurn, type LoggedMessage, type LoggedTurn } from '../importer';
import { readStamps } from '../messages';
import { readUsage } from '../usage';
import { gatheredRuns, type Run } from './steps';

/** Actions that the harness takes, and no model asks for. */
const UPKEEP = /^(?:null|recall|change_agent_state|condensation|initialize|start)$/;
const RESULT_KIND = /^(?:ObservationEvent|AgentErrorEvent|UserRejectObservation)$/;

/** Before version 1 an event names its action or observation. Since then it has a `kind`. */
const isEvent = (value: Json | undefined) =>
  (has(value, 'args', 'extras') && !!textAt(value, 'action', 'observation')) ||
  /^[A-Z]\w+(?:Event|Observation)$|^Condensation/.test(textAt(value, 'kind') ?? '');

/** The oldest evaluation output has each action in a pair with its observation. */
const eventsIn = (record: JsonObject) =>
  objectsAt({ events: listAt(record, 'history', 'events', 'items', 'trajectory')?.flat() ?? [] }, 'events').filter(
    isEvent,
  );

function readCall(event: JsonObject): ToolCall {
  const id = idAt(event, 'tool_call_metadata.tool_call_id', 'tool_call_id', 'id') ?? '';
  const [choice] = objectsAt(event, 'tool_call_metadata.model_response.choices');
  const written = objectsAt(choice, 'message.tool_calls').find((call) => call.id === id);
  const { thought: _thought, ...parsed } = objectAt(event, 'args', 'action') ?? {};
  const input =
    anyAt(written, 'function.arguments') ?? anyAt(event, 'tool_call.arguments', 'tool_call.function.arguments');
  const name = textAt(event, 'tool_call_metadata.function_name', 'tool_name', 'action') ?? '';
  return { id, name, input: asText(input ?? parsed) };
}

function readResult(event: JsonObject, { id, name }: ToolCall): LoggedMessage {
  const content = anyAt(
    event,
    'content',
    'observation.content',
    'observation.output',
    'error',
    'rejection_reason',
    'observation',
  );
  const isError =
    event.observation === 'error' ||
    anyAt(event, 'observation.is_error') === true ||
    has(event, 'error', 'rejection_reason') ||
    Boolean(numberAt(event, 'extras.metadata.exit_code', 'extras.exit_code', 'observation.exit_code'));
  return { role: 'tool', callId: id, name, text: resultText(content), isError, endedAt: timeAt(event, 'timestamp') };
}

function readEvents(events: JsonObject[], bills: Map<Json | undefined, JsonObject>): LoggedMessage[] {
  const messages: LoggedMessage[] = [];
  /** By the id of the event that made each. */
  const waiting = new Map<Json | undefined, ToolCall>();

  /** The calls of one reply are events of their own, and each repeats the reply. */
  function turnOf(event: JsonObject, text: string): LoggedTurn {
    const response = objectAt(event, 'tool_call_metadata.model_response');
    const replyId = textAt(response, 'id') ?? textAt(event, 'llm_response_id');
    const last = messages.findLast(isTurn);
    if (replyId && last?.replyId === replyId) return last;
    const bill = replyId ? bills.get(replyId) : undefined;
    const stamps = readStamps(response ?? { usage: bill ?? null, model: bill?.model ?? null });
    const turn = { ...blankTurn(stamps), text, replyId, endedAt: timeAt(event, 'timestamp') };
    messages.push(turn);
    return turn;
  }

  for (const event of events) {
    const kind = textAt(event, 'kind', 'action') ?? '';
    const said = anyAt(event, 'args.content', 'llm_message.content', 'system_prompt.text');
    const isMessage = kind === 'message' || kind === 'MessageEvent';
    if (kind === 'system' || kind === 'SystemPromptEvent') messages.push({ role: 'system', text: resultText(said) });
    else if (isMessage && event.source === 'agent') turnOf(event, resultText(said));
    else if (isMessage) messages.push({ role: 'user', text: resultText(said), endedAt: timeAt(event, 'timestamp') });
    else if (kind === 'ActionEvent' || (has(event, 'args') && event.source !== 'user' && !UPKEEP.test(kind))) {
      const [thought, call] = [anyAt(event, 'args.thought', 'thought'), readCall(event)];
      turnOf(event, Array.isArray(thought) && thought.length === 0 ? '' : resultText(thought)).calls.push(call);
      waiting.set(event.id, call);
    } else if (
      RESULT_KIND.test(kind) ||
      !/^$|^(?:null|agent_state_changed|recall)$/.test(textAt(event, 'observation') ?? '')
    ) {
      const callId = idAt(event, 'tool_call_id');
      const cause =
        anyAt(event, 'cause', 'action_id') ?? [...waiting].findLast(([, { id }]) => !callId || id === callId)?.[0];
      const call = waiting.get(cause);
      waiting.delete(cause);
      if (call) messages.push(readResult(event, call));
    }
  }
  return messages;
}

/** The latest running totals: one set for each model that the run used. */
function findMetrics(records: JsonObject[]): JsonObject[] {
  const sets = records.map((record) => {
    const byUse = objectAt(record, 'stats.usage_to_metrics', 'value.usage_to_metrics', 'value.stats.usage_to_metrics');
    return objectsAt(
      { sets: byUse ? Object.values(byUse) : [anyAt(record, 'metrics', 'llm_metrics') ?? null] },
      'sets',
    );
  });
  return sets.findLast((metrics) => metrics.length > 0) ?? [];
}

function readRun(records: JsonObject[]): Run {
  const [first] = records;
  const events = records.flatMap((record) => (isEvent(record) ? [record] : eventsIn(record)));
  const metrics = findMetrics([...events, ...records.filter((record) => !isEvent(record))]);
  const bills = new Map(
    metrics.flatMap((set) => objectsAt(set, 'token_usages')).map((bill) => [bill.response_id, bill]),
  );
  const total = (path: string) => sumOf(metrics, (set) => numberAt(set, path) ?? 0);
  const tokens = (kind: string) => total(`accumulated_token_usage.${kind}_tokens`);
  const isResolved = anyAt(first, 'report.resolved', 'test_result.report.resolved', 'resolved');
  const error = isEvent(first) ? undefined : textAt(first, 'error');
  return {
    id: idAt(first, 'instance_id'),
    messages: readEvents(events, bills),
    model: textAt(first, 'metadata.llm_config.model', 'metadata.llm.model', 'agent.llm.model'),
    outcome:
      isResolved === true ? 'resolved' : error ? `error: ${error}` : isResolved === false ? 'unresolved' : undefined,
    usage: readUsage({
      input: tokens('prompt'),
      output: tokens('completion'),
      cached: tokens('cache_read'),
      cacheWrite: tokens('cache_write'),
    }),
    costUsd: total('accumulated_cost') || undefined,
  };
}

/** A list of events, a conversation's folder, or a line of an evaluation's `output.jsonl`. */
export const openHands = gatheredRuns(
  'OpenHands',
  (record) => isEvent(record) || has(record, 'stats.usage_to_metrics') || eventsIn(record).length > 0,
  (record) => eventsIn(record).length > 0,
  readRun,
);
