import type { MatchLogic, ModelInfo, Provider } from '@pydantic/genai-prices';
import type { Price } from '../core/money';
import { PROVIDERS, type RealProvider } from '../core/providers';
import { priceOf } from './price-rates';

interface PricedModel {
  id: string;
  /** Left out for the mock's "priced as". */
  provider?: RealProvider;
  baseUrl?: string;
}

/** Makers in the order they are asked, with the ids that are their own: the table also lists what they resell. */
const MAKERS: Record<string, RegExp> = {
  openai: /^(gpt-(?!oss)|o\d|chatgpt|codex)/,
  anthropic: /^claude/,
  google: /^gemini/,
  'x-ai': /^grok/,
  deepseek: /^deepseek-(chat|reasoner|flash|v4)/,
  mistral: /^(mistral|codestral|magistral)-.*latest$|^mistral-(large|medium)/,
};

const NOT_FOR_CHAT = /audio|image|realtime|live|tts|transcribe|embedding|vision|search|instruct|omni|:|ft-/;
const DATE_SUFFIX = /-(\d{8}|\d{4}-\d\d-\d\d|latest)$/;

async function loadTable() {
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const modelAt = (provider: Provider | undefined, id: string) =>
    provider && calcPrice({}, id, { providerId: provider.id })?.model;
  const makers = Object.entries(MAKERS).map(([providerId, owns]) => ({ table: findProvider({ providerId }), owns }));
  return { findProvider, modelAt, makers };
}

function spellingsOf(match: MatchLogic): string[] {
  if ('or' in match) return match.or.flatMap(spellingsOf);
  if ('equals' in match) return [match.equals];
  if ('starts_with' in match) return [match.starts_with];
  return 'contains' in match ? [match.contains] : [];
}

/** The table matches loosely, which would give `claude-sonnet-4-5-distill-7b` the price of Claude. */
function isNamedExactly(model: ModelInfo, id: string): boolean {
  const undated = (name: string) => name.toLowerCase().replace(DATE_SUFFIX, '');
  return [model.id, ...spellingsOf(model.match)].some((name) => undated(name) === undated(id));
}

/** From the bundled table. Undefined when the price is unknown, which is never the same as free. */
export async function findPrice({ id, provider, baseUrl }: PricedModel): Promise<Price | undefined> {
  const { findProvider, modelAt, makers } = await loadTable();
  const address = (provider && PROVIDERS[provider].host?.address) ?? baseUrl;
  const host = address && findProvider({ providerApiUrl: address });
  if (host) {
    const model = modelAt(host, id.replace(/^models\//, ''));
    if (model?.id.endsWith(':free')) return { input: 0, output: 0 };
    return model && priceOf(model);
  }
  const name = id.toLowerCase().replace(/^(openai|anthropic|google|gemini|x-ai|models)\//, '');
  const model = modelAt(makers.find(({ owns }) => owns.test(name))?.table, name);
  return model && isNamedExactly(model, name) ? priceOf(model) : undefined;
}

/** The makers' current chat models, each of which `findPrice` knows by its id alone. */
export async function listPricedModels(): Promise<string[]> {
  const { makers } = await loadTable();
  const ids = makers.flatMap(({ table, owns }) =>
    (table?.models ?? []).flatMap(({ id, deprecated }) =>
      owns.test(id) && !deprecated && !NOT_FOR_CHAT.test(id) ? [id] : [],
    ),
  );
  const prices = await Promise.all(ids.map((id) => findPrice({ id })));
  return ids.filter((_, index) => prices[index]);
}
