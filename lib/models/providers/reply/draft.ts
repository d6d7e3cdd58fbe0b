import type { LanguageModelV3FinishReason, SharedV3ProviderMetadata } from '@ai-sdk/provider';
import { markValue, unmarkText } from '../../../core/big-integers';
import type { ToolCall } from '../../../core/messages';
import type { Scrubber } from '../../../core/network/scrub';
import type { Delta } from '../../../core/ports';
import type { ReplyPart } from '../dialect';
import type { Block } from '../replay';
import type { ToolNames } from '../request/tool-names';
import { splitLaterThoughts, splitLeadingThoughts } from './think-tags';

/** A reply as far as it has come, as the provider wrote it. */
export interface Draft {
  text: string;
  reasoning: string;
  calls: ToolCall[];
  blocks: Block[];
  /** In characters, the calls' arguments included. */
  size: number;
  finish?: LanguageModelV3FinishReason;
}

function addOptions(block: Block, metadata: SharedV3ProviderMetadata = {}): void {
  for (const [provider, fields] of Object.entries(metadata))
    block.options = { ...block.options, [provider]: { ...block.options?.[provider], ...markValue(fields) } };
}

interface DraftOptions {
  names: ToolNames;
  scrub: Scrubber;
  onDelta?: (delta: Delta) => void;
  /** Reasoning may come in the text, between tags. */
  mayLeaveMarkup?: boolean;
}

export function startDraft({ names, scrub, onDelta, mayLeaveMarkup }: DraftOptions) {
  const draft: Draft = { text: '', reasoning: '', calls: [], blocks: [], size: 0 };
  const open = new Map<string, Block>();
  let hasTaggedThoughts = false;
  const outlet = (kind: Delta['kind']) => scrub.stream((text) => onDelta?.({ kind, text }));
  const outlets = { text: outlet('text'), reasoning: outlet('reasoning'), call: outlet('call') };

  function show(kind: Delta['kind'], text: string): void {
    draft.size += text.length;
    if (onDelta) outlets[kind].push(text);
  }

  function write(
    kind: 'text' | 'reasoning',
    part: { id: string; delta?: string; providerMetadata?: SharedV3ProviderMetadata },
  ) {
    let block = open.get(kind + part.id);
    if (!block) {
      block = { kind, start: draft[kind].length, end: draft[kind].length };
      open.set(kind + part.id, block);
      draft.blocks.push(block);
    }
    addOptions(block, part.providerMetadata);
    if (!part.delta) return;
    const gap = kind === 'reasoning' && block.start > 0 && block.start === block.end ? '\n\n' : '';
    if (block.start === block.end) block.start = draft[kind].length + gap.length;
    draft[kind] += gap + part.delta;
    block.end = draft[kind].length;
    show(kind, gap + part.delta);
  }

  const splitter = splitLeadingThoughts((kind, delta) => {
    hasTaggedThoughts ||= kind === 'reasoning';
    write(kind, { id: 'split', delta });
  });

  function add(part: ReplyPart): void {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        if (!mayLeaveMarkup) write('text', part);
        else if (part.type === 'text-delta') splitter.push(part.delta);
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        write('reasoning', part);
        break;
      case 'tool-input-start':
        show('call', `${names.fromWire(part.toolName)} `);
        break;
      case 'tool-input-delta':
        show('call', unmarkText(part.delta));
        break;
      case 'tool-call': {
        const input = unmarkText(part.input);
        const end = draft.calls.push({ id: part.toolCallId, name: names.fromWire(part.toolName), input });
        const block: Block = { kind: 'call', start: end - 1, end };
        addOptions(block, part.providerMetadata);
        draft.blocks.push(block);
        break;
      }
      case 'finish':
        draft.finish = part.finishReason;
        break;
    }
  }

  function takeOutThoughts(): void {
    splitter.end();
    const { text, thoughts } = splitLaterThoughts(draft.text);
    draft.text = text;
    if (hasTaggedThoughts || thoughts.length > 0) draft.reasoning = [draft.reasoning, ...thoughts].join('\n\n').trim();
  }

  /** No more of the reply will come. */
  function finish(): void {
    if (mayLeaveMarkup) takeOutThoughts();
    for (const { flush } of [outlets.reasoning, outlets.text, outlets.call]) flush();
  }

  return { draft, add, finish };
}
