/** What it takes to call one origin, whether a model or an MCP server is there. */
export interface Access {
  key?: string;
  now(): number;
  fetch: typeof fetch;
  /** Set in a browser. */
  pageOrigin?: string;
  /** How long a host may say nothing before its reply counts as stalled. */
  idleMs?: number;
}

export function mistypedKey(key: string): string | undefined {
  if (/[^!-~]/.test(key)) return 'The key holds a space or another character that no key has. Paste it again.';
}
