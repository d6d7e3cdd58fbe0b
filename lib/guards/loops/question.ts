import type { Call } from '../../core/events';
import { forEachLeaf } from '../../core/json';
import { looseSignature } from './call-signature';
import { createMemory, type Memory } from './memory';
import { digest, hasDigit, isBookkeeping, isOpaque, sample, tokensOf } from './tokens';

/** What a call asks, and how that stands to the tool's recent calls. */
export interface Question {
  /** The same however the call is respelled, and whatever nonce it carries. */
  key: string;
  /** Its arguments, as text. */
  leaves: string[];
  tokens: ReadonlySet<string>;
  /** The share of its tokens that the tool's recent calls held too. */
  familiarity: number;
  /** It names a number or id that they did not. */
  hasNewValue: boolean;
}

const RECENT_CALLS = 12;
const MOST_LEAVES = 64;
const LONGEST_LEAF = 2000;

/** The call without the arguments that only make it unique: named as such, or opaque and supplied by nobody. */
export function questionKey(call: Call, isSupplied: (id: string) => boolean): string {
  const given = Object.entries(call.arguments ?? {});
  const isNonce = (value: unknown) =>
    typeof value === 'string' && /^[\w-]{8,64}$/.test(value) && isOpaque(value) && !isSupplied(value);
  const meant = given.filter(([name, value]) => given.length === 1 || !(isBookkeeping(name) || isNonce(value)));
  const isWhole = meant.length === given.length || meant.length === 0;
  return digest(looseSignature(isWhole ? call : { ...call, arguments: Object.fromEntries(meant) }));
}

export function createQuestionReader(isSupplied: (id: string) => boolean): (call: Call) => Question {
  const tools = createMemory<{ calls: number; lastUse: Memory<number> }>(500);
  return (call) => {
    const tool = tools.get(call.tool) ?? { calls: 0, lastUse: createMemory<number>(2000) };
    tools.set(call.tool, tool);
    tool.calls += 1;

    const leaves: string[] = [];
    forEachLeaf(call.arguments, (leaf) => {
      if (leaf !== null && leaves.length < MOST_LEAVES) leaves.push(sample(String(leaf), LONGEST_LEAF));
    });
    const tokens = new Set(tokensOf(leaves.join(' ')));
    let familiar = 0;
    let hasNewValue = false;
    for (const token of tokens) {
      if (tool.calls - (tool.lastUse.get(token) ?? -Infinity) <= RECENT_CALLS) familiar += 1;
      else hasNewValue ||= hasDigit(token);
      tool.lastUse.set(token, tool.calls);
    }
    const familiarity = tokens.size > 0 ? familiar / tokens.size : 1;
    return { key: questionKey(call, isSupplied), leaves, tokens, familiarity, hasNewValue };
  };
}
