import { useEffect, useState } from 'react';
import { readJson, stringifyJson } from '@/lib/core/json';
import type { LiveAnswer } from '@/lib/proxy/live-server';
import type { LiveUpdate } from '@/lib/proxy/live-view';
import type { Row } from '@/lib/run/timeline-rows';

function addressOf(route: string, query: Record<string, number | undefined>): string {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const given = Object.entries(query).map(([name, value]) => [name, String(value ?? '')]);
  return `live/${route}?${new URLSearchParams([['token', token], ...given])}`;
}

async function ask(address: string, init?: RequestInit): Promise<string> {
  const response = await fetch(address, init).catch(() => Promise.reject(new Error('The proxy does not answer.')));
  const text = await response.text();
  if (!response.ok) throw new Error(text || 'The proxy refused that.');
  return text;
}

export const stopRun = (run: number) => ask(addressOf('stop', { run }), { method: 'POST' });
export const wholeText = (run: number, event: number) => ask(addressOf('text', { run, event }));
export const sendAnswer = (run: number, answer: LiveAnswer) =>
  ask(addressOf('answer', { run }), { method: 'POST', body: stringifyJson(answer) });

interface Seen {
  update?: LiveUpdate;
  rows: Row[];
  isLost: boolean;
}

/** Follows the proxy that served the page. What it last said stays on screen once it has ended. */
export function useProxy(chosen: number | undefined): Seen {
  const [seen, setSeen] = useState<Seen>({ rows: [], isLost: false });
  useEffect(() => {
    const source = new EventSource(addressOf('updates', { run: chosen }));
    source.onmessage = ({ data }) => {
      const update = readJson<LiveUpdate>(data);
      const { from = 0, items = [] } = update.open?.rows ?? {};
      setSeen(({ rows }) => ({ update, rows: [...rows.slice(0, from), ...items], isLost: false }));
    };
    source.onerror = () => setSeen((last) => ({ ...last, isLost: true }));
    return () => source.close();
  }, [chosen]);
  return seen;
}
