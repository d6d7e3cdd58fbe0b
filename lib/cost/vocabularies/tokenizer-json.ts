import * as z from 'zod';
import { InputError } from '../../core/errors';
import { isJsonObject, parseJson } from '../../core/json';

const stage = z.looseObject({ type: z.string() }).nullable().default(null);

/** Files written since 2024 store a merge as a pair, which Transformers.js 2 does not read. */
const merges = z
  .custom<(string | string[])[]>(Array.isArray)
  .transform((all) => all.map((merge) => (Array.isArray(merge) ? merge.join(' ') : merge)));

const tokenizerJson = z.object({
  model: z
    .looseObject({
      vocab: z.custom((vocab) => isJsonObject(vocab) || Array.isArray(vocab)),
      merges: merges.optional(),
    })
    // Older files name no type, and Transformers.js would then take each word for one token.
    .transform((model) => ({
      type: model.merges ? 'BPE' : Array.isArray(model.vocab) ? 'Unigram' : 'WordPiece',
      ...model,
    })),
  normalizer: stage,
  pre_tokenizer: stage,
  // They are matched in order, so a short one would otherwise split a long one.
  added_tokens: z
    .array(z.looseObject({ content: z.string() }))
    .default([])
    .transform((tokens) => tokens.toSorted((a, b) => b.content.length - a.content.length)),
});

/** The parts of a `tokenizer.json` that counting needs, in the form that Transformers.js reads. */
export function parseTokenizerJson(name: string, text: string): z.output<typeof tokenizerJson> {
  const parsed = tokenizerJson.safeParse(parseJson(text));
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.join('.');
  const cause = place ? `"${place}" is missing or wrong` : 'it is not a JSON object';
  throw new InputError(`"${name}" is not a tokenizer.json: ${cause}.`);
}
