import { type Charge, type EventBody, estimatedTokens, type RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';
import type { AssistantMessage, Message, ToolCall, ToolMessage } from '../core/messages';
import { costOf, type Price, type Usage } from '../core/money';
import type { CountTokens } from '../core/ports';
import type { Tool, ToolSpec } from '../core/tool';
import { readArguments } from '../engine/apply';

/** A conversation that some other program held. */
interface Transcript {
  system?: string;
  messages: readonly Message[];
  /** Left out, or empty: the tools are those that were called. */
  tools?: readonly (ToolSpec & Partial<Tool>)[];
  price?: Price;
  /** What the provider billed for a turn, where the log has it. */
  usage?: ReadonlyMap<AssistantMessage, Usage>;
}

interface TranscriptRun {
  events: RunEvent[];
  /** Results that answer no call, and so are in no event. */
  strays: ToolMessage[];
}

const UNANSWERED = 'The log holds no result for this call.';

/** A result answers the latest turn that is still waiting on its id, and that turn's calls in order. */
function pairResults(messages: readonly Message[]) {
  const waiting = new Map<string, ToolCall[]>();
  const results = new Map<ToolCall, ToolMessage>();
  const strays: ToolMessage[] = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      const call = waiting.get(message.callId)?.pop();
      if (call) results.set(call, message);
      else strays.push(message);
    }
    for (const call of message.role === 'assistant' ? message.calls.toReversed() : []) {
      const calls = waiting.get(call.id) ?? [];
      calls.push(call);
      waiting.set(call.id, calls);
    }
  }
  return { results, strays };
}

function transcriptTools({ tools = [], messages }: Transcript): Tool[] {
  const called = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  const names = [...new Set(called.map(({ name }) => name))];
  const specs: typeof tools = tools.length ? tools : names.map((name) => ({ name, description: '', parameters: {} }));
  return specs.map(toolOfDeclared);
}

/** A tool as another program declares it. Without a level, its side effect is unknown. */
export function toolOfDeclared({ sideEffect, ...spec }: ToolSpec & Partial<Tool>): Tool {
  return {
    idempotent: sideEffect === 'read-only',
    costUsd: 0,
    ...spec,
    ...(sideEffect ? { sideEffect } : { sideEffect: 'read-only', sideEffectUnknown: true }),
  };
}

function countableText(message: Message): string {
  if (message.role !== 'assistant') return message.text;
  return message.calls.reduce((text, { name, input }) => `${text} ${name} ${input}`, message.reasoning + message.text);
}

/** The events that a run of this conversation would have logged, for a monitor to judge. A log has no clock. */
export function transcriptToEvents(transcript: Transcript, countTokens: CountTokens): TranscriptRun {
  const { system = '', messages, price = null } = transcript;
  const { results, strays } = pairResults(messages);
  const firstTurn = messages.findIndex(({ role }) => role === 'assistant');
  const opening = firstTurn < 0 ? messages : messages.slice(0, firstTurn);
  const task = opening.flatMap(({ role, text }) => (role === 'user' ? text : [])).join('\n\n');
  const last = messages.at(-1);
  const answer = last?.role === 'assistant' && last.calls.length === 0 ? last : undefined;
  const specs = (transcript.tools ?? []).map(({ name, description, parameters }) => [name, description, parameters]);
  const size = {
    prompt: countTokens(system) + countTokens(task),
    tools: specs.length > 0 ? countTokens(stringifyJson(specs)) : 0,
    history: 0,
  };

  const events: RunEvent[] = [];
  let step = 0;
  let calls = 0;
  /** Tokens billed beyond our count, such as a prompt that the log lacks. Later turns are taken to send them too. */
  let unseen = 0;
  const emit = (body: EventBody) => events.push(Object.assign(body, { step, at: 0 }));

  function takeTurn(message: AssistantMessage, tokens: number): void {
    const billed = transcript.usage?.get(message);
    const counted = estimatedTokens(size);
    if (billed?.input) unseen = Math.max(billed.input - counted, 0);
    const usage = billed ?? { input: counted + unseen, output: tokens };
    const charge: Charge = { usage, cost: price && costOf(usage, price), basis: billed ? 'billed' : 'estimated' };
    const maxOutputTokens = usage.output;
    const input = { prompt: size.prompt + unseen, tools: size.tools, history: size.history, ceiling: usage.input };
    step += 1;
    emit({ type: 'turn-wanted', purpose: 'step', maxOutputTokens, input });
    emit({ type: 'model-called', purpose: 'step', maxOutputTokens, reserved: charge });
    emit({ type: 'model-replied', purpose: 'step', message, cutOff: false, charge, ms: 0 });

    const made = message.calls.map((each) => ({
      call: { call: ++calls, tool: each.name, arguments: readArguments(each.input) },
      result: results.get(each),
    }));
    for (const { call } of made) emit({ type: 'call-proposed', ...call });
    for (const { call, result } of made) {
      const outcome = !result ? 'skipped' : result.isError ? 'error' : 'ok';
      emit({ type: 'call-finished', ...call, outcome, text: result?.text ?? UNANSWERED, ms: 0, cost: 0 });
    }
    if (message !== answer) emit({ type: 'turn-ended' });
  }

  emit({ type: 'run-started', system, task, tools: transcriptTools(transcript), price });
  for (const message of messages.slice(opening.length)) {
    const tokens = countTokens(countableText(message));
    if (message.role === 'assistant') takeTurn(message, tokens);
    if (message.role === 'user') emit({ type: 'user-spoke', text: message.text });
    size.history += tokens;
  }
  if (answer) emit({ type: 'run-ended', status: 'answered', answer: answer.text });
  else emit({ type: 'run-ended', status: 'cancelled', answer: '', reason: 'The log ends without an answer.' });
  return { events, strays };
}
