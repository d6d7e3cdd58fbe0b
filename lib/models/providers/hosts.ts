import { InputError } from '../../core/errors';
import type { RealModel } from '../../core/model';
import { PROVIDERS, REAL_PROVIDERS, type RealProvider } from '../../core/providers';

export interface Host {
  id: string;
  label: string;
  provider: RealProvider;
  baseUrl?: string;
  needsKey: boolean;
  local: boolean;
  exampleModel?: string;
  /** Where a user makes a key. */
  keysUrl?: string;
}

export type Endpoint = Pick<RealModel, 'provider' | 'baseUrl'>;

const REMOTE = { provider: 'openai-compatible', needsKey: true, local: false } as const;
const LOCAL = { provider: 'openai-compatible', needsKey: false, local: true } as const;

function ownHostOf(provider: RealProvider): Host[] {
  const { label, exampleModel, keysUrl } = PROVIDERS[provider].host ?? {};
  return label ? [{ ...REMOTE, id: provider, provider, label, exampleModel, keysUrl }] : [];
}

/** What the page's menus offer: each provider's own host, then well-known ones that speak Chat Completions. */
export const HOSTS: readonly Host[] = [
  ...REAL_PROVIDERS.flatMap(ownHostOf),
  {
    id: 'openrouter',
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    ...REMOTE,
    exampleModel: 'openai/gpt-4o-mini',
    keysUrl: 'https://openrouter.ai/settings/keys',
  },
  {
    id: 'deepseek',
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com/v1',
    ...REMOTE,
    keysUrl: 'https://platform.deepseek.com/api_keys',
  },
  { id: 'ollama', label: 'Ollama', ...LOCAL, baseUrl: 'http://localhost:11434/v1', exampleModel: 'qwen3:4b' },
  { id: 'llama-cpp', label: 'llama.cpp', ...LOCAL, baseUrl: 'http://localhost:8080/v1' },
  { id: 'lm-studio', label: 'LM Studio', ...LOCAL, baseUrl: 'http://localhost:1234/v1' },
];

function urlOf({ provider, baseUrl = '' }: Endpoint): URL {
  const address = PROVIDERS[provider].host?.address ?? baseUrl;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new InputError('model.baseUrl must be an http or https address, such as http://localhost:11434/v1.');
  if (url.username || url.password || url.search)
    throw new InputError('model.baseUrl must hold no password and no query, because links and logs carry it.');
  return url;
}

/** What the API's paths are added to. Throws an `InputError` for a `baseUrl` that cannot be used. */
export function addressOf(model: Endpoint): string {
  const { origin, pathname } = urlOf(model);
  const path = pathname.split('/').filter(Boolean).join('/');
  // People paste the whole endpoint from a curl example.
  return `${origin}/${path}`.replace(/\/(chat\/completions)?$/, '');
}

/** The one origin that this model's key may go to. Throws as `addressOf` does. */
export function originOf(model: Endpoint): string {
  return urlOf(model).origin;
}

/** The server as a message names it. A local one has its port, since any program may be listening there. */
export function serverName(model: Endpoint): string {
  const host = hostOf(model);
  const address = urlOf(model).host;
  return host?.local ? `${host.label} (${address})` : (host?.label ?? address);
}

const HOST_AT = new Map(HOSTS.map((host) => [originOf(host), host]));

/** The preset at the same origin, if there is one. */
export function hostOf(model: Endpoint): Host | undefined {
  return HOST_AT.get(originOf(model).replace('//127.0.0.1:', '//localhost:'));
}
