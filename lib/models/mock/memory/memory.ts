import { forEachLeaf, isJsonObject, parseStructure } from '../../../core/json';
import type { Context, Message, ToolCall } from '../../../core/messages';
import { ASK_USER } from '../../../core/tool';
import type { Profile } from '../../../text/tool-profile';
import { TASK } from '../draft/words';
import { BOARD_TOOL, draftFor, isHousekeeping, knownProfile } from '../plan/plan';
import { advance, catchUp, type Progress, startProgress } from '../plan/progress';
import { identifiersIn, type Shape } from '../reading/shapes';
import { signsOf } from '../reading/signs';
import { READING_LIMIT, readTask, type Task } from '../reading/task';
import type { PlanStep } from '../schema';
import { type Attempt, isSetback, shows } from './attempt';
import { type Recalled, type Recap, readRecap } from './recap';

const REMEMBERED = 12;
const MOST_LEADS = 200;

const BOARD_HEADING = '[Task board]';

/** All that the mock knows. It is a fold of its plan and the request, and moves only read it, so a resumed run is the same. */
export interface Memory {
  context: Context;
  request: string;
  task: Task;
  /** Without the built-in ones, which no plan includes. */
  tools: Profile[];
  builtIns: Profile[];
  progress: Progress;
  patterned: boolean;
  waits: boolean;
  wantsEvidence: boolean;
  /** The task board as it is shown, if there is one. */
  board?: string;

  /** How many messages are folded in. */
  cursor: number;
  /** The characters of history that stand between the instructions and now. */
  size: number;
  /** An update of the board is no turn of the work, so it leaves `turns` and `last` as they were. */
  keptBoard: boolean;
  turns: number;
  calls: ToolCall[];
  /** The latest turn's attempts. */
  last: Attempt[];
  /** The latest attempts that were well formed, oldest first, each call once. */
  recent: Attempt[];
  nudged: boolean;
  asked: number;

  /** Turns in a row that failed or found nothing, and the attempt that began them. */
  failures: number;
  firstFailure?: Attempt;
  /** Turns in a row that got the same text. */
  sameResults: number;
  refused: Set<string>;
  slips: Set<'json' | 'argument'>;
  /** Every text that has been an argument. */
  tried: Set<string>;
  /** Every call, as its name and its input. */
  made: Set<string>;
  /** Ids and paths that results have named and no call has tried. */
  leads: Map<Shape, string[]>;
}

/** The user wrote it, and not the engine or a guard. */
const isRequest = ({ role, text }: Message) => role === 'user' && !/^\[(?:Note|Guardrail|Summary)\]/.test(text);

/** The user's latest message is the task now. After a task that was left undone, it adds to that task. */
function latestRequest(messages: readonly Message[]): { text: string; at: number } {
  let request = { text: messages[0]?.text ?? '', at: 0 };
  for (const [at, message] of messages.entries()) {
    if (at === 0 || !isRequest(message)) continue;
    const before = messages[at - 1];
    const isUntouched = before?.role === 'assistant' && before.gaveUp && at === request.at + 2;
    request = { text: isUntouched ? `${request.text}\n${message.text}` : message.text, at };
  }
  return request;
}

function startMemory({ system, tools, messages }: Context, ownPlan?: PlanStep[], earlier?: Memory): Memory {
  const { text, at } = latestRequest(messages);
  // A task board rewrites the prompt on every update, which is no reason to read the task again.
  const same = earlier?.request === text && earlier.context.tools === tools ? earlier : undefined;
  const task = same?.task ?? readTask(text);
  const profiles = tools.map(knownProfile);
  const named = new Map(profiles.map((profile) => [profile.name, profile]));
  const replies = messages.slice(1, at + 1).filter(isRequest).length;
  const hasOwn = at === 0 || ownPlan?.some(({ afterReply }) => afterReply);
  const planned = hasOwn ? ownPlan?.filter(({ afterReply = 0 }) => afterReply === replies) : undefined;
  const steps =
    (at === 0 || !planned ? same?.progress.steps : undefined) ??
    (planned ?? draftFor(text, tools)).map((step) => ({
      ...step,
      profile: named.get(step.tool ?? ''),
    }));
  const boardAt = tools.some(({ name }) => name === BOARD_TOOL) ? system.indexOf(BOARD_HEADING) : -1;
  const prompt = boardAt < 0 ? system : system.slice(0, boardAt);
  const orders = `${prompt.slice(0, READING_LIMIT)} ${task.text}`;
  return {
    context: { system, tools, messages },
    request: text,
    task,
    tools: profiles.filter((tool) => !isHousekeeping(tool)),
    builtIns: profiles.filter(isHousekeeping),
    progress: startProgress(steps),
    patterned: profiles.some(({ patterned }) => patterned),
    waits: TASK.waits.test(task.text),
    wantsEvidence: TASK.wantsEvidence.test(orders),
    board: boardAt < 0 ? undefined : system.slice(boardAt),
    // A summary stands before the user's messages, and may hold work on the latest.
    cursor: messages.slice(0, at).some(({ role }) => role === 'assistant') ? at + 1 : 1,
    size: 0,
    keptBoard: false,
    turns: 0,
    calls: [],
    last: [],
    recent: [],
    nudged: false,
    asked: 0,
    failures: 0,
    sameResults: 0,
    refused: new Set(),
    slips: new Set(),
    tried: new Set(),
    made: new Set(),
    leads: new Map(),
  };
}

function noteLeads({ leads, tried }: Memory, text: string): void {
  for (const [kind, reference] of identifiersIn(text.slice(0, READING_LIMIT))) {
    const queue = leads.get(kind) ?? [];
    if (queue.length < MOST_LEADS && !tried.has(reference) && !queue.includes(reference)) queue.push(reference);
    leads.set(kind, queue);
  }
}

function noteCall(memory: Memory, { name, input, args, tool }: Attempt): void {
  memory.made.add(name + input);
  if (!args) return void memory.slips.add('json');
  const isKnown = (key: string) => tool?.input.parts.some((part) => part.name === key);
  if (tool && !Object.keys(args).every(isKnown)) memory.slips.add('argument');
  forEachLeaf(args, (leaf) => typeof leaf === 'string' && memory.tried.add(leaf));
  for (const queue of memory.leads.values()) while (memory.tried.has(queue[0] ?? '') && queue.length > 0) queue.shift();
}

function takeResult(memory: Memory, result: Recalled): void {
  const { name, text, input } = result;
  const parsed = parseStructure(input);
  const isIt = (tool: Profile) => tool.name === name;
  const tool = memory.tools.find(isIt) ?? memory.builtIns.find(isIt);
  const attempt: Attempt = { name, input, args: isJsonObject(parsed) ? parsed : undefined, tool, text, signs: [] };
  memory.last.push(attempt);

  if (name === ASK_USER.name) memory.asked += 1;
  if (name === ASK_USER.name && !result.isError) {
    attempt.signs = ['user-replied'];
    return;
  }
  const previous = memory.recent.at(-1);
  const isRepeat = previous?.text === text && previous.tool === tool;
  attempt.signs = signsOf(result, input, tool, memory.waits);
  if (!tool) attempt.signs.push('unknown-tool');
  noteCall(memory, attempt);
  if (shows(attempt, 'refused')) memory.refused.add(name);
  if (shows(attempt, 'invalid-call', 'unknown-tool')) return;

  memory.sameResults = isRepeat ? memory.sameResults + 1 : 1;
  if (!isRepeat && shows(attempt, 'succeeded')) noteLeads(memory, text);
  const earlier = memory.recent.findIndex((other) => other.input === input && other.name === name);
  if (earlier >= 0 || memory.recent.length === REMEMBERED) memory.recent.splice(Math.max(earlier, 0), 1);
  memory.recent.push(attempt);
}

function takeRecap(memory: Memory, { turns, done, known, failed }: Recap): void {
  const attemptsOf = (calls: Recalled[]) => {
    for (const call of calls) takeResult(memory, call);
    return memory.last.splice(0);
  };
  // Reads go in first, since what is changed has mostly been read before.
  const [read, unsuccessful] = [attemptsOf(known), attemptsOf(failed)];
  catchUp(memory.progress, attemptsOf(done), read, unsuccessful);
  memory.turns = turns;
}

function endTurn(memory: Memory): void {
  const setback = memory.last.find(isSetback);
  if (setback) {
    if (memory.failures === 0) memory.firstFailure = setback;
    memory.failures += 1;
  } else if (memory.last.some((attempt) => shows(attempt, 'succeeded', 'user-replied'))) memory.failures = 0;
  advance(memory);
}

function take(memory: Memory, message: Message): void {
  memory.size += message.text.length;
  if (message.role === 'user') {
    const recap = readRecap(message.text);
    if (recap) takeRecap(memory, recap);
    else memory.nudged ||= message.text.includes('[Guardrail]');
  } else if (message.role === 'assistant') {
    memory.keptBoard = memory.board !== undefined && message.calls[0]?.name === BOARD_TOOL;
    if (memory.keptBoard) return;
    memory.turns += 1;
    memory.calls = message.calls;
    memory.last = [];
    memory.nudged = false;
  } else if (!memory.keptBoard) {
    const { name, text, isError, callId } = message;
    takeResult(memory, { name, text, isError, input: memory.calls.find(({ id }) => id === callId)?.input ?? '{}' });
    if (memory.last.length === memory.calls.length) endTurn(memory);
  }
}

/** Folds in the messages that are new since `earlier`, or all of them if the history was rewritten. */
export function remember(earlier: Memory | undefined, context: Context, ownPlan?: PlanStep[]): Memory {
  const { system, tools, messages } = context;
  const known = earlier?.context;
  const continues = known?.messages === messages && known.tools === tools && known.system === system;
  const memory =
    earlier && continues && !messages.slice(earlier.cursor).some(isRequest)
      ? earlier
      : startMemory(context, ownPlan, earlier);
  for (const message of messages.slice(memory.cursor)) take(memory, message);
  memory.cursor = Math.max(1, messages.length);
  return memory;
}
