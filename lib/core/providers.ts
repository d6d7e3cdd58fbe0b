/** The wire formats, which frame and bill the same conversation differently. */
export const APIS = ['openai-chat', 'openai-responses', 'anthropic', 'gemini', 'openai-compatible'] as const;
export type Api = (typeof APIS)[number];

/** The facts about a provider. How it speaks is in `models/providers/dialects/<name>.dialect.ts`. */
interface Provider {
  /** Whose framing its tokens are counted by. */
  framing: Api;
  /** Left out: the scenario gives a `baseUrl`. */
  host?: {
    label: string;
    /** Its prices are looked up by this too. */
    address: string;
    /** The environment variable that the command reads its key from. */
    keyVariable: string;
    /** Where a user makes a key. */
    keysUrl?: string;
    exampleModel?: string;
  };
  /** The header that takes the key. Left out: it is sent as a bearer token. */
  keyHeader?: string;
  /** No more than it needs: each header is one more that a preflight can refuse. */
  headers?: Record<string, string>;
  browserHeaders?: Record<string, string>;
  /** The query that lists all its models on one page. */
  listQuery?: string;
}

const TABLE = {
  openai: {
    framing: 'openai-responses',
    host: {
      label: 'OpenAI',
      address: 'https://api.openai.com/v1',
      keyVariable: 'OPENAI_API_KEY',
      keysUrl: 'https://platform.openai.com/api-keys',
      exampleModel: 'gpt-4o-mini',
    },
  },
  anthropic: {
    framing: 'anthropic',
    host: {
      label: 'Anthropic',
      address: 'https://api.anthropic.com/v1',
      keyVariable: 'ANTHROPIC_API_KEY',
      keysUrl: 'https://platform.claude.com/settings/keys',
      exampleModel: 'claude-haiku-4-5',
    },
    keyHeader: 'x-api-key',
    headers: { 'anthropic-version': '2023-06-01' },
    browserHeaders: { 'anthropic-dangerous-direct-browser-access': 'true' },
    listQuery: '?limit=1000',
  },
  gemini: {
    framing: 'gemini',
    host: {
      label: 'Gemini',
      address: 'https://generativelanguage.googleapis.com/v1beta',
      keyVariable: 'GEMINI_API_KEY',
      keysUrl: 'https://aistudio.google.com/apikey',
    },
    keyHeader: 'x-goog-api-key',
    listQuery: '?pageSize=1000',
  },
  'openai-compatible': { framing: 'openai-compatible' },
} satisfies Record<string, Provider>;

export type RealProvider = keyof typeof TABLE;
export const PROVIDERS: Record<RealProvider, Provider> = TABLE;
export const REAL_PROVIDERS = Object.keys(TABLE) as RealProvider[];
