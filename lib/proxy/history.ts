import { estimatedTokens, type InputSize } from '../core/events';
import type { Message } from '../core/messages';
import type { Usage } from '../core/money';
import type { Bill, CountTokens, Measure } from '../core/ports';
import { sumOf } from '../core/sum';
import type { ToolSpec } from '../core/tool';
import { createMeasure } from '../cost/measure';
import { isOpenAiHost } from '../models/providers/chat-hosts';
import { objectsAt, textAt } from '../models/providers/json-path';
import { type ModelRequest, sharedLength } from './request';

/** Reserved for each image, file or provider's tool, whose tokens cannot be counted before a bill covers them. */
const UNCOUNTED_TOKENS = 10_000;
/** Anthropic's one-hour cache costs this many times the five-minute one, which is what a reservation allows for. */
const HOUR_CACHE = 1.6;

/** The items that one request added. `items` and `messages` are the totals with them. */
interface Batch {
  items: number;
  messages: number;
  /** How many of its parts cannot be counted, and have not been billed yet. */
  uncounted: number;
  /** The tokens that a bill has shown for such parts. */
  surplus: number;
}

interface Head {
  key: string;
  system: string;
  tools: ToolSpec[];
  uncounted: number;
  measure: Measure;
}

/** A provider's own kinds of tool come with no schema, and some with no name. */
function otherTools({ head }: ModelRequest, known: ToolSpec[]): ToolSpec[] {
  return objectsAt(head, 'tools')
    .map((tool) => textAt(tool, 'function', 'name') ?? textAt(tool, 'custom', 'name') ?? tool.name ?? tool.type)
    .filter((name) => !known.some((tool) => tool.name === name))
    .map((name) => ({ name: String(name), description: '', parameters: {} }));
}

export type ClientHistory = ReturnType<typeof createClientHistory>;

/** The conversation as the client sends it. Each request repeats it all, so only what has changed is read and counted. */
export function createClientHistory(host: string) {
  let head: Head | undefined;
  let prints: readonly number[] = [];
  let batches: Batch[] = [];
  let messages: Message[] = [];
  let instructions = '';
  let bill: Bill | undefined;
  let estimate = 0;
  const sumOfBatches = (field: 'uncounted' | 'surplus') => sumOf(batches, (batch) => batch[field]);

  function readHead(request: ModelRequest, count: CountTokens): Head {
    const { api, model, headPrint } = request;
    const key = `${model} ${headPrint}`;
    if (head?.key === key) return head;
    const {
      messages: [system],
      tools,
      options,
      uncounted,
    } = api.read({ ...request.head, [api.historyKey]: [] });
    const isOpenAi = isOpenAiHost(host) || /^(gpt-(?!oss)|o\d)/.test(model);
    const framing = api.name === 'openai-chat' && !isOpenAi ? 'openai-compatible' : api.name;
    const measure = createMeasure({ api: framing, model, host }, count, options);
    bill = undefined;
    const offered = [...tools, ...otherTools(request, tools)];
    return { key, system: system?.text ?? '', tools: offered, uncounted: uncounted.length, measure };
  }

  /** Forgets the batches that the client has changed, and reads the items from there on. */
  function readItems({ api, itemsFrom, prints: newPrints, previousId }: ModelRequest): Message[] {
    const shared = previousId ? 0 : sharedLength(prints, newPrints);
    const kept = batches.filter((batch) => batch.items <= shared);
    const from = kept.at(-1) ?? { items: 0, messages: 0 };
    const read = api.read({ [api.historyKey]: itemsFrom(from.items) });
    if (from.items === 0) instructions = read.messages[0]?.role === 'system' ? (read.messages.shift()?.text ?? '') : '';
    if (messages.length > from.messages) messages = messages.slice(0, from.messages);
    if (bill && bill.messages > from.messages) bill = undefined;
    // A later system message is billed like a user's.
    for (const each of read.messages) messages.push(each.role === 'system' ? { ...each, role: 'user' } : each);
    // Stored reasoning is no surprise: the measure knows what its turn was billed.
    const uncounted = read.uncounted.filter((kind) => kind !== 'stored reasoning' || !bill).length;
    if (newPrints.length > from.items)
      kept.push({ items: newPrints.length, messages: messages.length, uncounted, surplus: 0 });
    [prints, batches] = [newPrints, kept];
    return read.messages.filter((message) => message.role !== 'system');
  }

  return {
    /** Takes a request as the latest. `stored` is the tokens of the reply that it follows, which the provider keeps. */
    read(request: ModelRequest, count: CountTokens, stored: number) {
      head = readHead(request, count);
      const { tools, measure } = head;
      const added = readItems(request);
      const system = head.system && instructions ? `${head.system}\n\n${instructions}` : head.system || instructions;
      const counted = measure({ system, tools, messages }, bill);
      estimate = estimatedTokens(counted);
      const known = stored + Math.max(0, sumOfBatches('surplus'));
      const unknown = (head.uncounted + sumOfBatches('uncounted')) * UNCOUNTED_TOKENS;
      const scale = request.api.name === 'anthropic' && request.bytes.includes('"1h"') ? HOUR_CACHE : 1;
      const ceiling = Math.ceil((counted.ceiling + known + unknown) * scale);
      const size: InputSize = { ...counted, history: counted.history + known, ceiling };
      return { system, tools, messages, added, size };
    },

    /** What was billed for images and the like is kept apart, or the measure would expect as much of all later text. */
    noteBill(usage: Usage): void {
      const latest = batches.at(-1);
      const hasUncounted = head?.uncounted || sumOfBatches('uncounted') || sumOfBatches('surplus');
      const surplus = hasUncounted ? Math.max(0, usage.input - estimate) : 0;
      if (latest) latest.surplus += surplus - sumOfBatches('surplus');
      for (const batch of batches) batch.uncounted = 0;
      bill = { usage: { ...usage, input: usage.input - surplus }, messages: messages.length };
    },
  };
}

export type Reading = ReturnType<ClientHistory['read']>;
