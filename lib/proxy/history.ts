import type { InputSize } from '../core/events';
import type { Message } from '../core/messages';
import type { Usage } from '../core/money';
import type { Bill, CountTokens, Measure } from '../core/ports';
import { sumOf } from '../core/sum';
import type { ToolSpec } from '../core/tool';
import { createMeasure } from '../cost/measure';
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
  uncounted: number;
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
    const isOpenAi = host === 'api.openai.com' || /^(gpt-(?!oss)|o\d)/.test(model);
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
    if (newPrints.length > from.items) kept.push({ items: newPrints.length, messages: messages.length, uncounted });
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
      const unbilled = batches.filter((batch) => !bill || batch.messages > bill.messages);
      const unknown = (head.uncounted + sumOf(unbilled, (batch) => batch.uncounted)) * UNCOUNTED_TOKENS;
      const scale = request.api.name === 'anthropic' && request.bytes.includes('"1h"') ? HOUR_CACHE : 1;
      const ceiling = Math.ceil((counted.ceiling + stored + unknown) * scale);
      const size: InputSize = { ...counted, history: counted.history + stored, ceiling };
      return { system, tools, messages, added, size };
    },

    noteBill(usage: Usage | undefined): void {
      if (usage) bill = { usage, messages: messages.length };
    },
  };
}

export type Reading = ReturnType<ClientHistory['read']>;
