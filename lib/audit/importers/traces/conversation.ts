import type { ToolCall, ToolMessage } from '../../../core/messages';
import { blankTurn, isTurn, type LoggedMessage, type LoggedTurn, NO_USAGE, type Stamps } from '../importer';
import { extendTurn, stamp } from '../messages';
import { type Span, untracedInput } from './span';

/** One tool call, pieced together from the model's span, a later request and the tool's span. */
interface Slot {
  call: ToolCall;
  result?: ToolMessage & Stamps;
  hasSpan?: true;
}

/** A turn with the messages that came just before it. */
interface Step {
  before: LoggedMessage[];
  turn: LoggedTurn;
  slots: Slot[];
}

/** How many steps away from its call a result is looked for. */
const REACH = 8;
const OBSERVATION = /^(?:Call id: .*\n)?(?:Observation|Error):/;

const bare = (text: string) => text.replace(/\s/g, '');
const nearSlots = (steps: Step[], end = steps.length) =>
  steps.slice(Math.max(end - REACH, 0), end).flatMap(({ slots }) => slots);

function answer(steps: Step[], result: ToolMessage): void {
  const fits = ({ call }: Slot) => (result.callId && call.id ? call.id === result.callId : true);
  const open = (slot: Slot) => !slot.result && fits(slot);
  const slot = steps.at(-1)?.slots.find(open) ?? (result.callId ? nearSlots(steps).find(open) : undefined);
  if (slot) slot.result = result;
}

/** Each request repeats the conversation so far, so only what follows its last turn is new. */
function assembleSteps(models: Span[]): Step[] {
  const steps: Step[] = [];
  const said = new Set<string>();
  let before: LoggedMessage[] = [];

  function take(message: LoggedMessage): void {
    // smolagents hands a result back in the user's role.
    const isObservation =
      message.role === 'user' && OBSERVATION.test(message.text) && steps.at(-1)?.slots.some(({ result }) => !result);
    if (message.role === 'tool') answer(steps, message);
    else if (isObservation) answer(steps, { role: 'tool', callId: '', name: '', text: message.text, isError: false });
    else if (!isTurn(message)) before.push(message);
    else {
      steps.push({ before, turn: message, slots: message.calls.map((call) => ({ call })) });
      before = [];
    }
  }

  function takeNews({ asked }: Span, { turn, slots }: Step): void {
    const from = asked.findLastIndex(isTurn);
    const quoted = asked[from];
    // A reply that was not traced shows in the next request.
    if (quoted && isTurn(quoted) && (!turn.text || turn.text === quoted.text) && slots.length === 0) {
      turn.text = quoted.text;
      const known = new Set(nearSlots(steps).map(({ call }) => call.id));
      for (const call of quoted.calls) if (!call.id || !known.has(call.id)) slots.push({ call });
    }
    for (const message of asked.slice(from + 1)) {
      const isOld = message.role === 'system' || (from < 0 && message.role === 'user' && said.has(message.text));
      if (!isOld) take(message);
    }
  }

  for (const span of models) {
    const { asked, replied, startedAt, endedAt, model, provider, replyId, usage, costUsd } = span;
    const last = steps.at(-1);
    if (last) takeNews(span, last);
    // Turns that the first request only quotes were paid for in another trace.
    else for (const message of asked) take(isTurn(message) ? { ...message, model, usage: usage && NO_USAGE } : message);
    for (const { role, text } of asked) if (role === 'user') said.add(text);
    if (!last && !asked.some(({ role }) => role === 'system'))
      before.push(...replied.filter(({ role }) => role === 'system'));
    const turn = blankTurn();
    for (const part of replied.slice(replied.findLastIndex(({ role }) => role === 'user') + 1).filter(isTurn))
      extendTurn(turn, part);
    stamp(turn, { startedAt, endedAt, model, provider, replyId, usage, costUsd, isUntraced: replied.length === 0 });
    take(turn);
    for (const message of replied) if (message.role === 'tool') take(message);
  }
  return steps;
}

function slotFor({ callId, name, input = '' }: Span, near: Slot[]): Slot | undefined {
  const free = near.filter(({ hasSpan }) => !hasSpan);
  // Tracers put a prefix or a suffix on a tool's name.
  const alike = free.filter(({ call }) => name.includes(call.name) || call.name.endsWith(name));
  const named = alike.some(({ call }) => call.name === name) ? alike.filter(({ call }) => call.name === name) : alike;
  return (
    free.find(({ call }) => call.id === callId) ??
    named.find(({ call }) => bare(input).includes(bare(call.input))) ??
    named[0]
  );
}

/** A coarse clock can give a tool the same start as the turn after it. */
function couldCall(step: Step | undefined, at: number): boolean {
  const { startedAt = 0, endedAt = 0 } = step?.turn ?? {};
  return step !== undefined && (startedAt < at || (startedAt === at && endedAt <= at));
}

/** Tool spans add times and errors to the calls that are known, and are the only record of the others. */
function addToolSpans(steps: Step[], tools: Span[]): Step[] {
  const ownSteps: Step[] = [];
  let begun = 0;
  for (const span of tools) {
    const { name, startedAt = Infinity, endedAt, output, error } = span;
    while (couldCall(steps[begun], startedAt)) begun += 1;
    let slot =
      slotFor(span, nearSlots(steps, begun)) ??
      slotFor(span, steps[begun]?.slots.filter(({ call }) => call.id === span.callId) ?? []);
    if (!slot) {
      slot = { call: { id: span.id, name, input: span.input ?? untracedInput(span.id) } };
      const step = steps[begun - 1];
      if (step) step.slots.push(slot);
      else
        ownSteps.push({
          before: [],
          turn: { ...blankTurn(), startedAt: span.startedAt, endedAt: span.startedAt },
          slots: [slot],
        });
    }
    const text = slot.result?.text ?? output;
    const isError = error !== undefined || slot.result?.isError === true;
    slot.hasSpan = true;
    if (text !== undefined)
      slot.result = { role: 'tool', callId: '', name, text, isError, startedAt: span.startedAt, endedAt };
  }
  return [...ownSteps, ...steps];
}

/** Rebuilds the conversation from a trace's spans. Both lists are in the order that they began. */
export function assembleConversation(models: Span[], tools: Span[]): LoggedMessage[] {
  let calls = 0;
  return addToolSpans(assembleSteps(models), tools).flatMap(({ before, turn, slots }) => {
    const made = slots.map(({ call, result }) => ({ call: { ...call, id: `call-${++calls}` }, result }));
    const results = made.flatMap(({ call, result }) => (result ? { ...result, callId: call.id } : []));
    return [...before, { ...turn, calls: made.map(({ call }) => call) }, ...results];
  });
}
