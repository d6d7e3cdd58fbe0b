import * as z from 'zod';
import { markValue } from '../../core/big-integers';
import { copyJson, isJsonObject, type Json, type JsonObject } from '../../core/json';
import type { AssistantMessage, Message } from '../../core/messages';
import { draw } from '../../core/random';

const jsonObject = z.custom<JsonObject>(isJsonObject);

/** One part of a reply: a stretch of the message's text or reasoning, or its call number `start`. */
const blockSchema = z.object({
  kind: z.enum(['text', 'reasoning', 'call']),
  start: z.int(),
  end: z.int(),
  /** The SDK's metadata, signatures among it, which goes back as it came. */
  options: z.record(z.string(), jsonObject.transform(markValue)).optional(),
});
export type Block = z.infer<typeof blockSchema>;

const replaySchema = z.object({
  model: z.string(),
  /** A hash of the system prompt, the tools and every message up to and including this one. */
  fingerprint: z.number(),
  blocks: z.array(blockSchema).optional(),
  kept: jsonObject.optional(),
});
type Replay = z.infer<typeof replaySchema>;

/** The replay that `model` wrote. It comes from logs, so anything else counts as none. */
export function replayOf({ replay }: AssistantMessage, model: string): Replay | undefined {
  const read = replay === undefined ? undefined : replaySchema.safeParse(replay).data;
  return read?.model === model ? read : undefined;
}

export function extendFingerprint(fingerprint: number, message: Message): number {
  const calls = message.role === 'assistant' ? message.calls.flatMap(({ id, name, input }) => [id, name, input]) : [];
  return draw(
    fingerprint,
    message.role,
    message.text,
    message.role === 'assistant' ? message.reasoning : '',
    calls.join(),
  );
}

const WORTH_KEEPING = ['signature', 'redactedData', 'reasoningEncryptedContent', 'thoughtSignature', 'phase'];

const isSigned = ({ options = {} }: Block) =>
  Object.values(options).some((fields) => WORTH_KEEPING.some((name) => fields[name]));

/** Undefined when the message alone says all that the API needs. */
export function writeReplay({ blocks = [], ...rest }: Replay): Json | undefined {
  // Reasoning that leads to nothing is refused when it is sent back.
  const last = blocks.findLastIndex(
    (block) => block.kind === 'call' || (block.kind === 'text' && block.end > block.start),
  );
  const usable = blocks.slice(0, last + 1).filter((block) => block.kind !== 'reasoning' || block.options);
  // A signed part is also refused when its reasoning cannot be sent with it.
  const reasoning = usable.filter((block) => block.kind === 'reasoning');
  const signed = (reasoning.length > 0 ? reasoning : usable).some(isSigned);
  if (!signed && !rest.kept) return undefined;
  return copyJson({ ...rest, blocks: signed ? usable : undefined });
}
