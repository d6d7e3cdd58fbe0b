import { forEachLeaf, isJsonObject, type JsonObject, parseStructure } from '../../core/json';
import type { Context, Message, ToolCall, ToolMessage } from '../../core/messages';
import { ASK_USER, BUILT_IN_TOOLS } from '../../core/tool';
import { type MentionKind, referencesIn } from './mentions';
import { type Plan, planFor } from './plan';
import { signsOf } from './signs';
import { READING_LIMIT, readTask, type Task } from './task';
import { type Profile, profileOf } from './tool-profile';
import type { Condition } from './vocabulary';

const REMEMBERED = 12;
const MOST_LEADS = 200;
const MOST_TRIES = 3;

/** A call and what came of it. */
export interface Attempt {
  name: string;
  input: string;
  /** Undefined when the input was no JSON object. */
  args?: JsonObject;
  /** Undefined when there is no such tool. */
  tool?: Profile;
  text: string;
  signs: Condition[];
}

/** All that the mock knows. It is a fold of the request alone, and moves only read it, so a resumed run is the same. */
export interface Memory {
  context: Context;
  task: Task;
  /** Without the built-in ones, which no plan includes. */
  tools: Profile[];
  builtIns: Profile[];
  plan: Plan;
  waits: boolean;
  wantsEvidence: boolean;

  /** How many messages are folded in. */
  cursor: number;
  turns: number;
  calls: ToolCall[];
  /** The latest turn's attempts. */
  last: Attempt[];
  /** The latest attempts that were well formed, oldest first, each call once. */
  recent: Attempt[];
  nudged: boolean;
  /** The user's latest answer. */
  reply?: string;
  asked: number;

  /** The plan's next step, how often it has failed, and whether it has to wait for something new. */
  next: number;
  tries: number;
  stuck: boolean;
  /** Turns in a row that failed or found nothing, and the attempt that began them. */
  failures: number;
  firstFailure?: Attempt;
  /** Turns in a row that got the same text. */
  sameResults: number;
  refused: Set<string>;
  slips: Set<'json' | 'argument'>;
  /** Every text that has been an argument. */
  tried: Set<string>;
  /** Ids and paths that results have named and no call has tried. */
  leads: Map<MentionKind, string[]>;
}

export const shows = (attempt: Attempt, ...signs: Condition[]): boolean =>
  signs.some((sign) => attempt.signs.includes(sign));

export const isSetback = (attempt: Attempt): boolean => shows(attempt, 'failed', 'empty', 'empty-with-advice');

function startMemory({ system, tools, messages }: Context): Memory {
  const task = readTask(messages[0]?.text ?? '');
  const profiles = tools.map(profileOf);
  const isBuiltIn = ({ name }: Profile) => BUILT_IN_TOOLS.some((tool) => tool.name === name);
  const own = profiles.filter((tool) => !isBuiltIn(tool));
  const orders = `${system.slice(0, READING_LIMIT)} ${task.text}`;
  return {
    context: { system, tools, messages },
    task,
    tools: own,
    builtIns: profiles.filter(isBuiltIn),
    plan: planFor(task, own),
    waits: /\b(?:wait|until|poll|once it|when it)\b|等待|直到|等到/i.test(task.text),
    wantsEvidence: /\b(?:evidence|proof|prove|quote|cite|verify|show (?:\w+ ){0,3}output)\b|证据|引用|证明|验证/i.test(
      orders,
    ),
    cursor: 1,
    turns: 0,
    calls: [],
    last: [],
    recent: [],
    nudged: false,
    asked: 0,
    next: 0,
    tries: 0,
    stuck: false,
    failures: 0,
    sameResults: 0,
    refused: new Set(),
    slips: new Set(),
    tried: new Set(),
    leads: new Map(),
  };
}

function noteLeads({ leads, tried }: Memory, text: string): void {
  for (const [kind, reference] of referencesIn(text.slice(0, READING_LIMIT))) {
    const queue = leads.get(kind) ?? [];
    if (queue.length < MOST_LEADS && !tried.has(reference) && !queue.includes(reference)) queue.push(reference);
    leads.set(kind, queue);
  }
}

function noteCall(memory: Memory, { args, tool }: Attempt): void {
  if (!args) return void memory.slips.add('json');
  const isKnown = (key: string) => tool?.input.parts.some(({ name }) => name === key);
  if (tool && !Object.keys(args).every(isKnown)) memory.slips.add('argument');
  forEachLeaf(args, (leaf) => typeof leaf === 'string' && memory.tried.add(leaf));
  for (const queue of memory.leads.values()) while (memory.tried.has(queue[0] ?? '') && queue.length > 0) queue.shift();
}

function takeResult(memory: Memory, result: ToolMessage): void {
  const { name, text } = result;
  const input = memory.calls.find(({ id }) => id === result.callId)?.input ?? '{}';
  const parsed = parseStructure(input);
  const isIt = (tool: Profile) => tool.name === name;
  const tool = memory.tools.find(isIt) ?? memory.builtIns.find(isIt);
  const attempt: Attempt = { name, input, args: isJsonObject(parsed) ? parsed : undefined, tool, text, signs: [] };
  memory.last.push(attempt);

  if (name === ASK_USER.name) memory.asked += 1;
  if (name === ASK_USER.name && !result.isError) {
    attempt.signs = ['user-replied'];
    memory.reply = text.slice(0, READING_LIMIT);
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

function endTurn(memory: Memory): void {
  const { last, plan } = memory;
  const setback = last.find(isSetback);
  const worked = last.some((attempt) => shows(attempt, 'succeeded', 'user-replied'));
  if (setback) {
    if (memory.failures === 0) memory.firstFailure = setback;
    memory.failures += 1;
  } else if (worked) memory.failures = 0;

  let at = memory.next;
  while (plan.steps[at]?.followUp && plan.steps[at]?.tool !== last[0]?.tool) at += 1;
  const step = plan.steps[at];
  if (!step || step.tool !== last[0]?.tool) {
    // Something new came from elsewhere, so the step that failed is worth another try.
    if (worked && memory.tries < MOST_TRIES) memory.stuck = false;
  } else if (worked || (setback && (step.followUp || step.background))) {
    Object.assign(memory, { next: at + 1, tries: 0, stuck: false });
  } else if (!last.every((attempt) => shows(attempt, 'invalid-call'))) {
    Object.assign(memory, { tries: memory.tries + 1, stuck: true });
  }
}

function take(memory: Memory, message: Message): void {
  if (message.role === 'user') memory.nudged ||= message.text.includes('[Guardrail]');
  else if (message.role === 'assistant') {
    memory.turns += 1;
    memory.calls = message.calls;
    memory.last = [];
    memory.nudged = false;
  } else {
    takeResult(memory, message);
    if (memory.last.length === memory.calls.length) endTurn(memory);
  }
}

/** Folds in the messages that are new since `earlier`, or all of them if the history was rewritten. */
export function remember(earlier: Memory | undefined, context: Context): Memory {
  const { system, tools, messages } = context;
  const known = earlier?.context;
  const continues = known?.messages === messages && known.tools === tools && known.system === system;
  const memory = earlier && continues ? earlier : startMemory(context);
  for (const message of messages.slice(memory.cursor)) take(memory, message);
  memory.cursor = Math.max(1, messages.length);
  return memory;
}
