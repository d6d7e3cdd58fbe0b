import type { CountTokens, Ports } from '../core/ports';
import { loadTokenizer } from '../cost/tokenizer';
import { nearestTokenizer } from '../cost/tokenizer-names';

const neverCalled = () => Promise.reject(new Error('The loop makes its own calls.'));

/** Only `drive` calls these. Here the program's own loop makes the calls, and reports what came of each. */
export const UNUSED_PORTS = {
  model: { live: true, call: neverCalled },
  tools: { run: neverCalled, restore() {} },
  wait: neverCalled,
} satisfies Partial<Ports>;

export async function bundledCounter(model: string): Promise<CountTokens> {
  return (await loadTokenizer(nearestTokenizer(model), neverCalled)).count;
}
