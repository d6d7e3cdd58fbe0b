import * as z from 'zod';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../core/json';
import { mediaMarker } from '../core/media';
import type { AssistantMessage, Message, ToolMessage } from '../core/messages';
import type { ToolSpec } from '../core/tool';
import type { OutputSchema, RequestOptions } from '../cost/framing/framing';
import { DocumentError } from '../scenario/validation/problems';
import { reword, toProblems } from '../scenario/validation/wording';

export type WireMessage = Message | { role: 'system'; text: string };

export interface Conversation {
  messages: WireMessage[];
  /** The kinds of content that are billed but are not text, such as `image`. */
  uncounted: string[];
}

export interface RequestBody extends Conversation {
  tools: ToolSpec[];
  options: RequestOptions;
}

/** These come from parsed JSON, so what they hold needs no second look. */
export const jsonObject = z.custom<JsonObject>(isJsonObject, 'must be a map of keys and values');
export const anyJson = z.custom<Json>().optional();

export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

export const namedSchema = z
  .object({ name: optionalText, description: optionalText, schema: jsonObject.nullish() })
  .transform(({ schema, ...rest }): OutputSchema | undefined => (schema ? { ...rest, schema } : undefined));

export function listSchema<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

/** Content that is a list of typed parts, or a string in place of one text part. */
export function partsSchema<Part extends z.ZodType>(part: Part) {
  return z.preprocess(
    (value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value),
    listSchema(part),
  );
}

export const textParts = partsSchema(
  z.looseObject({ type: z.string(), text: z.string().nullish(), refusal: z.string().nullish() }),
);

/** Joins the text, and adds the type of any other part to `uncounted`. */
export function joinTextParts(parts: z.output<typeof textParts>, uncounted: string[]): string {
  const texts: string[] = [];
  for (const { type, text, refusal } of parts) {
    const written = text ?? refusal;
    if (typeof written === 'string') texts.push(written);
    else uncounted.push(type);
  }
  return texts.join('\n');
}

/** The same for a tool's result, in which any other part also leaves a marker. */
export function joinResultParts(parts: z.output<typeof textParts>, uncounted: string[]): string {
  const lines = parts.map((part) => {
    const text = joinTextParts([part], uncounted);
    return typeof (part.text ?? part.refusal) === 'string' ? text : mediaMarker(stringifyJson(part));
  });
  return lines.join('\n');
}

export function parseWire<Schema extends z.ZodType>(schema: Schema, value: unknown, place?: string): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: reword });
  if (parsed.success) return parsed.data;
  const above = place === undefined ? [] : [place];
  const root = place === undefined ? value : { [place]: value };
  throw new DocumentError(toProblems(parsed.error.issues, root, above).slice(0, 1));
}

/** Gathers parts into messages: a model's adjacent parts are one turn, and a result takes the name of its call. */
export function createTranscript() {
  const messages: WireMessage[] = [];
  const uncounted: string[] = [];
  const toolOfCall = new Map<string, string>();

  function turn(): AssistantMessage {
    const last = messages.at(-1);
    if (last?.role === 'assistant') return last;
    return startTurn();
  }

  function startTurn(): AssistantMessage {
    const started: AssistantMessage = { role: 'assistant', text: '', reasoning: '', calls: [] };
    messages.push(started);
    return started;
  }

  return {
    conversation: { messages, uncounted } satisfies Conversation,
    uncounted,
    startTurn,
    say(role: 'system' | 'user' | 'assistant', text: string): void {
      if (role === 'assistant') turn().text += text;
      else messages.push({ role, text });
    },
    think(reasoning: string, signature?: string | null): void {
      const message = turn();
      message.reasoning += reasoning;
      if (!signature) return;
      if (Array.isArray(message.replay)) message.replay.push({ signature });
      else message.replay = [{ signature }];
    },
    call(id: string, name: string, input: string): void {
      toolOfCall.set(id, name);
      turn().calls.push({ id, name, input });
    },
    result({ callId, name, text, isError = false }: Pick<ToolMessage, 'callId' | 'text'> & Partial<ToolMessage>): void {
      messages.push({ role: 'tool', callId, name: name || (toolOfCall.get(callId) ?? ''), text, isError });
    },
  };
}

export type Transcript = ReturnType<typeof createTranscript>;
