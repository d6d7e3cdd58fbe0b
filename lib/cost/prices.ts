import type { MatchLogic, ModelInfo, Provider } from '@pydantic/genai-prices';
import type { Price } from '../core/money';
import { PROVIDERS, type RealProvider } from '../core/providers';
import { readPrice } from './price-rates';

interface PricedModel {
  id: string;
  /** Left out when the mock borrows a real model's price. */
  provider?: RealProvider;
  baseUrl?: string;
  /** What a library or a log calls the host, such as `amazon-bedrock` or `groq.chat`. */
  hostName?: string;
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

/** Hosts that sell other makers' models at prices of their own: how they are named, and the ids that only they use. */
const RESELLERS: Record<string, { name: RegExp; ids?: RegExp }> = {
  aws: {
    name: /bedrock/,
    ids: /^arn:aws[\w-]*:bedrock:|^([a-z-]+\.)?(amazon|anthropic|deepseek|google|meta|mistral|nvidia|openai|qwen|writer)\.[a-z]/,
  },
  google: { name: /vertex/, ids: /^claude.*@|(^|\/)publishers\// },
  groq: { name: /^groq/, ids: /^(llama|mixtral)[\w.-]*-(versatile|instant|specdec|8192|32768)$/ },
  azure: { name: /^azure/ },
  cerebras: { name: /^cerebras($|\.chat)/ },
  fireworks: { name: /^fireworks/, ids: /^accounts\/fireworks\// },
  openrouter: { name: /^openrouter/ },
  together: { name: /^together(_?ai)?($|\.)/ },
};

const MAKER_PREFIX = /^(openai|anthropic|google|gemini|x-?ai|deepseek|mistral|models)[/:]/;
/** Google and Bedrock also take a model by its whole path. */
const MODEL_PATH = /^(.*[/:])?(models|google|converse|invoke|inference-profile|foundation-model)\//;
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

const withoutMaker = (id: string) => id.toLowerCase().replace(MAKER_PREFIX, '');

const resellerNamed = (name = '') => Object.keys(RESELLERS).find((key) => RESELLERS[key]?.name.test(name));

/**
 * The reseller and its own id for the model, from a route such as `bedrock/…` or `groq:…`, a host's name, or the id's
 * form.
 */
function findReseller({ id, hostName, baseUrl }: PricedModel): { providerId?: string; id: string } {
  const [, route, rest = id] = /^([\w-]+)[/:](.+)/.exec(id) ?? [];
  const routed = resellerNamed(route);
  if (routed) return { providerId: routed, id: rest };
  const byIdForm = Object.keys(RESELLERS).find((key) => RESELLERS[key]?.ids?.test(id));
  // Groq's ids name open models, and a self-hosted server may use the same ids.
  return { providerId: resellerNamed(hostName) ?? (byIdForm === 'groq' && baseUrl ? undefined : byIdForm), id };
}

/** Whether the id names a commercial model. A local server can only forward a call to one, so it is not free. */
export function isSoldModel(id: string, baseUrl?: string): boolean {
  return (
    !!findReseller({ id, baseUrl }).providerId || Object.values(MAKERS).some((owns) => owns.test(withoutMaker(id)))
  );
}

/** From the bundled table. Undefined when the price is unknown, which is never the same as free. */
export async function findPrice(wanted: PricedModel): Promise<Price | undefined> {
  const { findProvider, modelAt, makers } = await loadTable();
  const address = (wanted.provider && PROVIDERS[wanted.provider].host?.address) ?? wanted.baseUrl;
  const atAddress = address ? findProvider({ providerApiUrl: address }) : undefined;
  const { providerId, id } = atAddress ? { id: wanted.id } : findReseller(wanted);
  const host = providerId ? findProvider({ providerId }) : atAddress;
  if (host) {
    const model = modelAt(host, id) ?? modelAt(host, id.replace(MODEL_PATH, ''));
    if (model?.id.endsWith(':free')) return { input: 0, output: 0 };
    return model && readPrice(model);
  }
  const name = withoutMaker(id);
  const model = modelAt(makers.find(({ owns }) => owns.test(name))?.table, name);
  return model && isNamedExactly(model, name) ? readPrice(model) : undefined;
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
