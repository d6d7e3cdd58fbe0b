import { type JsonObject, stringifyJson } from '../../../core/json';
import { anyAt, has, idAt, listAt, numberAt, objectAt, objectsAt, resultText, textAt, timeAt, unwrap } from '../fields';
import { blankTurn, isTurn, type LoggedMessage, type Sink } from '../importer';
import { createMessageList, readStamps } from '../messages';
import { readUsage } from '../usage';
import { costAt, type Run, wholeRuns } from './steps';

const BLOCK_START = /```(?:bash|mswea_bash_command)[ \t\r]*\n|<(?:bash_code|mswea_bash_command)>/;
const BLOCK_END = /\n```|<\/(?:bash_code|mswea_bash_command)>/;
const RETURN_CODE = /^<returncode>(-?\d+)/;

/** mini-swe-agent 1 runs a reply's one code block, and rejects a reply with more or none. */
function commandInText(text: string, next: JsonObject | undefined): string | undefined {
  const blocks = text.split(BLOCK_START).slice(1);
  const hasRun = RETURN_CODE.test(resultText(next?.content));
  const [block = text] = blocks;
  return hasRun || (blocks.length === 1 && BLOCK_END.test(block)) ? block.split(BLOCK_END, 1)[0] : undefined;
}

function commandOf(entry: JsonObject, next: JsonObject | undefined): string | undefined {
  if (has(entry, 'extra.actions')) return textAt(objectsAt(entry, 'extra.actions')[0], 'command');
  if (!has(entry, 'agent')) return commandInText(resultText(entry.content), next);
  // SWE-agent writes its own giving up as an action.
  return textAt(entry, 'action')?.replace(/^exit_\w+$/, '');
}

/** A command in a reply becomes a call, and the user's message after it becomes its result. */
function readHistory(entries: JsonObject[], place: string, sink: Sink): LoggedMessage[] {
  const list = createMessageList(sink);
  const { messages } = list;
  for (const [index, entry] of entries.entries()) {
    const [last, text] = [messages.at(-1), resultText(entry.content)];
    const response = objectAt(entry, 'extra.response') ?? (has(entry, 'output', 'usage') ? entry : undefined);
    const bill = { ...readStamps(response), costUsd: costAt(entry, 'extra.cost') };
    const endedAt = timeAt(entry, 'timestamp', 'extra.timestamp');
    const waiting = last && isTurn(last) && (entry.role === 'user' || entry.role === 'exit') && last.calls[0];
    const isError = Number(anyAt(entry, 'extra.returncode') ?? RETURN_CODE.exec(text)?.[1] ?? 0) !== 0;
    if (waiting) messages.push({ role: 'tool', callId: waiting.id, name: waiting.name, text, isError, endedAt });
    if (waiting || entry.role === 'exit') continue;
    // Version 2 keeps a rejected reply only on its complaint about it.
    if (entry.role === 'user' && bill.usage) messages.push(blankTurn({ ...bill, endedAt }));
    const items = entry.object === 'response' ? objectsAt(entry, 'output') : [entry];
    for (const item of items) list.add(item, `${place}, message ${index + 1}`, { ...bill, endedAt });
    const added = messages.at(-1);
    if (added?.role === 'tool') added.isError ||= isError;
    const command =
      added?.role === 'assistant' && added.calls.length === 0 && commandOf(entry, entries[index + 1])?.trim();
    if (command) added.calls.push({ id: `command-${index}`, name: 'bash', input: stringifyJson({ command }) });
  }
  return messages;
}

function readTrajectory(record: JsonObject, place: string, sink: Sink): Run {
  const steps = objectsAt(record, 'trajectory');
  const asEntries = ({ response = '', action = '', observation = '' }: JsonObject): JsonObject[] => [
    { role: 'assistant', agent: '', content: response, action },
    { role: 'exit', content: observation },
  ];
  const history = objectsAt(record, 'messages', 'history').filter((entry) => !entry.is_demo);
  // SWE-agent's history stops before the result of its last command.
  const ending = steps.slice(-1).flatMap(asEntries).slice(1);
  const stats = objectAt(record, 'info.model_stats');
  return {
    id: idAt(record, 'instance_id'),
    messages: readHistory(history.length > 0 ? [...history, ...ending] : steps.flatMap(asEntries), place, sink),
    model: textAt(unwrap(record.replay_config), 'agent.model.name') ?? textAt(record, 'info.config.model.model_name'),
    outcome: textAt(record, 'info.exit_status')?.replace(/exit_(cost|context)/, '$1 limit'),
    usage: readUsage({ input: numberAt(stats, 'tokens_sent') ?? 0, output: numberAt(stats, 'tokens_received') ?? 0 }),
    costUsd: costAt(stats, 'instance_cost'),
  };
}

export const sweAgent = wholeRuns(
  'SWE-agent',
  (record) =>
    (has(objectsAt(record, 'trajectory')[0], 'response') && has(objectsAt(record, 'trajectory')[0], 'action')) ||
    (has(record, 'attempts', 'history') && has(record, 'info.model_stats')),
  (record, place, sink) => {
    const attempts = objectsAt(record, 'attempts');
    return (attempts.length > 0 ? attempts : [record]).map((each) => readTrajectory(each, place, sink));
  },
);

export const miniSweAgent = wholeRuns(
  'mini-swe-agent',
  (record) =>
    listAt(record, 'messages') !== undefined &&
    (has(record, 'info.model_stats', 'info.exit_status') || /^mini/.test(textAt(record, 'trajectory_format') ?? '')),
  (record, place, sink) => [readTrajectory(record, place, sink)],
);
