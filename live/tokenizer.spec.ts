import { readFileSync } from 'node:fs';
import { expect, test } from '../e2e/support';
import { vocabularyReader } from '../lib/cli/vocabularies';
import { estimatedTokens } from '../lib/core/events';
import { loadTokenizer } from '../lib/cost/tokenizer';
import { MODEL } from './setup';
import { askServer, CHINESE, longWinded, reins } from './testing/support';

const TEXTS = {
  English: readFileSync('LICENSE', 'utf8'),
  Chinese: CHINESE,
  code: readFileSync('lib/core/money.ts', 'utf8'),
  base64: readFileSync('LICENSE').toString('base64'),
  'emoji and accents': 'Zoë paid 1,234.50 € 🙂 for the piñata 👩‍👩‍👧',
};

for (const [kind, content] of Object.entries(TEXTS)) {
  test(`the tokenizer counts ${kind} as the server does`, async () => {
    const { count } = await loadTokenizer(MODEL, vocabularyReader(undefined));
    const { tokens } = await askServer('tokenize', { content });
    expect(count(content)).toBe(tokens.length);
  });
}

test("a whole request's estimate is within a few tokens of the server's count", async () => {
  const scenario = { ...longWinded({ tokenizer: MODEL, maxOutputTokens: 1 }), guards: { 'max-steps': { limit: 1 } } };
  const { eventsOf } = await reins('run', { ...scenario, task: `${CHINESE}\n${TEXTS.English}` }).done;
  const estimate = estimatedTokens(eventsOf('turn-wanted')[0].input);
  const bill = eventsOf('model-replied')[0].charge.usage.input;
  console.log(`Estimate ${estimate}, bill ${bill}`);
  expect(Math.abs(estimate - bill)).toBeLessThanOrEqual(3);
});
