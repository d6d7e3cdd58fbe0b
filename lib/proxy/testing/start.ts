import { type ProxyOptions, startProxy } from '../proxy';

/** A proxy whose two upstreams are one loopback server. */
export function startProxyTo(upstream: string, options: Partial<ProxyOptions>) {
  return startProxy({
    upstreams: { openai: upstream, anthropic: upstream },
    limits: { guards: {}, tools: {} },
    prices: [],
    port: 0,
    askMs: 10_000,
    stallMs: 10_000,
    files: (_request, response) => response.end('the page'),
    onEvent() {},
    onWait() {},
    onWarning() {},
    ...options,
  });
}
