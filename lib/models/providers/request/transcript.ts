import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from '@ai-sdk/provider';
import { markValue, unmarkText } from '../../../core/big-integers';
import { clip } from '../../../core/format';
import { isDeeperThan, isJsonObject, type JsonObject, parseStructure, stringifyJson } from '../../../core/json';
import { standardSchema } from '../../../core/json-schema/clear-schema';
import { LIMITS } from '../../../core/limits';
import type { AssistantMessage, Context, Message, ToolCall, ToolMessage } from '../../../core/messages';
import { draw } from '../../../core/random';
import type { ToolSpec } from '../../../core/tool';
import type { Dialect } from '../dialect';
import { type Block, extendFingerprint, replayOf } from '../replay';
import { createToolNames, type ToolNames } from './tool-names';
import { portableSchema } from './tool-schema';

type Part = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];

/** A history in the SDK's form, grown as the history grows. */
export interface Transcript {
  prompt: LanguageModelV3Message[];
  tools: LanguageModelV3FunctionTool[];
  names: ToolNames;
  /** The id of every call so far. */
  ids: Set<string>;
  fingerprint: number;
}

/** Stands in where an API refuses a blank text. */
const BLANK = '(empty)';

/** Half a surrogate pair makes some APIs refuse the whole request. */
const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, '\ufffd');
const nonBlank = (text: string) => (text.trim() ? wellFormed(text) : BLANK);

/** Most APIs take back only an object, whatever the model wrote. */
function argumentsOf(input: string): JsonObject {
  const value = parseStructure(input);
  return isJsonObject(value) && !isDeeperThan(value, LIMITS.depth)
    ? markValue(value)
    : { invalid_arguments: clip(input, 200) };
}

function toolFor({ name, description, parameters }: ToolSpec, names: ToolNames): LanguageModelV3FunctionTool {
  // A name in another script cannot be sent as a name, and the model still needs its meaning.
  const described = /[^ -~]/.test(name) ? `${name}: ${description}` : description;
  return {
    type: 'function',
    name: names.toWire(name),
    description: described,
    inputSchema: markValue(portableSchema(standardSchema(parameters))),
  };
}

export function freshId(wanted: string, ...taken: ReadonlySet<string>[]): string {
  let id = wanted;
  let count = taken.reduce((sum, ids) => sum + ids.size, 1);
  for (; !id.trim() || taken.some((ids) => ids.has(id)); count++) id = `call_${count}`;
  return id;
}

function plainBlocks({ text, calls }: AssistantMessage): Block[] {
  const callBlocks = calls.map((_, start): Block => ({ kind: 'call', start, end: start + 1 }));
  return [{ kind: 'text', start: 0, end: text.length }, ...callBlocks];
}

function startTranscript({ system, tools: specs }: Context, dialect: Dialect, model: string) {
  const names = createToolNames(specs.map((tool) => tool.name));
  const tools = specs.map((tool) => toolFor(tool, names));
  const prompt: LanguageModelV3Message[] = system.trim() ? [{ role: 'system', content: wellFormed(system) }] : [];
  const fingerprint = draw(0, system, unmarkText(stringifyJson(tools)));
  const transcript: Transcript = { prompt, tools, names, ids: new Set(), fingerprint };
  let unanswered: { id: string; wireId: string }[] = [];
  let read = 0;

  function callPart({ id, name, input }: ToolCall) {
    const wireId = freshId(dialect.callIds.test(id) ? id : '', transcript.ids);
    transcript.ids.add(wireId);
    unanswered.push({ id, wireId });
    return { type: 'tool-call', toolCallId: wireId, toolName: names.toWire(name), input: argumentsOf(input) } as const;
  }

  function addReply(message: AssistantMessage): void {
    const replay = replayOf(message, model);
    const intact = replay?.fingerprint === transcript.fingerprint;
    const blocks = (intact && replay.blocks) || plainBlocks(message);
    unanswered = [];
    const content = blocks.flatMap(({ kind, start, end, options: providerOptions }): Part[] => {
      if (kind === 'call')
        return message.calls.slice(start, end).map((call) => ({ ...callPart(call), providerOptions }));
      const text = wellFormed(message[kind].slice(start, end));
      return kind === 'reasoning' || text.trim() ? [{ type: kind, text, providerOptions }] : [];
    });
    if (!content.some((part) => part.type !== 'reasoning')) content.push({ type: 'text', text: BLANK });
    prompt.push({ role: 'assistant', content, providerOptions: dialect.extraFields?.(message, replay?.kept, intact) });
  }

  function addResult({ callId, name, text, isError }: ToolMessage): void {
    const at = unanswered.findIndex((call) => call.id === callId);
    const toolCallId = (at >= 0 && unanswered.splice(at, 1)[0]?.wireId) || callId;
    const output = isError
      ? ({ type: 'error-text', value: nonBlank(text) } as const)
      : ({ type: 'text', value: wellFormed(text) } as const);
    const part = { type: 'tool-result', toolCallId, toolName: names.toWire(name), output } as const;
    // Gemini wants the results of parallel calls in one message.
    const last = prompt.at(-1);
    if (last?.role === 'tool') last.content.push(part);
    else prompt.push({ role: 'tool', content: [part] });
  }

  function catchUp(messages: readonly Message[]): Transcript {
    for (const message of messages.slice(read)) {
      transcript.fingerprint = extendFingerprint(transcript.fingerprint, message);
      if (message.role === 'assistant') addReply(message);
      else if (message.role === 'tool') addResult(message);
      else prompt.push({ role: 'user', content: [{ type: 'text', text: nonBlank(message.text) }] });
    }
    read = messages.length;
    return transcript;
  }

  return { system, specs, catchUp };
}

/** Each message is converted once for as long as its history, system prompt and tools stay the same. */
export function createTranscriber(dialect: Dialect, model: string): (context: Context) => Transcript {
  const started = new WeakMap<readonly Message[], ReturnType<typeof startTranscript>>();
  return (context) => {
    let known = started.get(context.messages);
    if (known?.system !== context.system || known.specs !== context.tools) {
      known = startTranscript(context, dialect, model);
      started.set(context.messages, known);
    }
    return known.catchUp(context.messages);
  };
}
