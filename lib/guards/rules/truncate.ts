import * as z from 'zod';
import { formatCount } from '../../core/format';
import type { CountTokens } from '../../core/ports';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';

/** No real text has more characters to a token, so no more than this is ever read, however long the result. */
const MOST_CHARACTERS = 16;
/** Room for the mark that stands in for the middle. */
const MARK_TOKENS = 30;
/** The rest goes to the end, where logs and test runs say how they came out. */
const HEAD_SHARE = 0.75;

/** How many characters fit in so many tokens. `part` gives that many characters of the text. */
function fitting(tokens: number, guess: number, part: (length: number) => string, count: CountTokens): number {
  let length = Math.floor(guess);
  for (let used = count(part(length)); used > tokens && length > 0; used = count(part(length))) {
    length = Math.floor(length * (tokens / used) * 0.99);
  }
  return length;
}

const splitsPair = (text: string, index: number) => /[\udc00-\udfff]/.test(text.charAt(index));

export const truncate = defineGuard({
  id: 'truncate',
  title: 'Truncate',
  group: 'context',
  stopReason: 'a result was too long',
  catches:
    'A result so long that resending it dwarfs every later step. The model gets its start and end; the log keeps all.',
  costs: 'Nothing, and it saves on every later step.',
  misfires: 'What the model needed may be in the part that was cut.',
  dial: { option: 'tokens', label: 'of', stops: [50, 100, 200, 500, 1000, 2000, 4000, 8000, 16_000, 32_000] },
  example: { tokens: 1000 },
  options: z.strictObject({
    tokens: z.int().min(50).default(4000).meta({ title: 'Tokens', description: 'The most of one result to send.' }),
    action: actionOption(['note', 'rewrite', 'stop'], 'rewrite'),
  }),
  watch({ tokens: limit }, { countTokens }) {
    let longest = 0;
    let lastShort = 0;
    return {
      gauge: () => longest,
      on: {
        'call-finished': ({ text, tool, call, step }) => {
          const sample = text.slice(0, limit * MOST_CHARACTERS);
          const isWhole = sample.length === text.length;
          const counted = countTokens(sample);
          const tokens = isWhole ? counted : Math.max(limit + 1, Math.round((counted * text.length) / sample.length));
          longest = Math.max(longest, tokens);
          if (tokens <= limit) {
            lastShort = call;
            return;
          }
          const fit = (share: number, part: (length: number) => string) => {
            const room = (limit - MARK_TOKENS) * share;
            return fitting(room, room * Math.min(MOST_CHARACTERS, text.length / tokens), part, countTokens);
          };
          let head = fit(HEAD_SHARE, (length) => text.slice(0, length));
          let tail = fit(1 - HEAD_SHARE, (length) => text.slice(text.length - length));
          if (head > 0 && splitsPair(text, head)) head -= 1;
          if (splitsPair(text, text.length - tail)) tail -= 1;
          return {
            key: lastShort,
            message: `${tool} gave ${isWhole ? '' : 'about '}${formatCount(tokens)} tokens, and the limit is ${formatCount(limit)}.`,
            limit,
            value: tokens,
            evidence: [step],
            rewrite: { kind: 'cut', head, tail },
          };
        },
      },
    };
  },
});
