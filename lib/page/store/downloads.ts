import { stringifyJson } from '../../core/json';
import type { Draft } from '../storage/database';
import { engine } from './engine';
import { tryOrReport } from './notices';

export const fileName = (name = 'scenario') =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 80) || 'scenario';

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Needs no worker, so it works when little else does. */
export function downloadJson(name: string, value: unknown): void {
  download(`${name}.json`, new Blob([stringifyJson(value, null, 2)], { type: 'application/json' }));
}

export function downloadScenario({ input, yaml, typed }: Draft): Promise<void> {
  return tryOrReport(async () => {
    const text = await engine().writeScenarioFile({ input, yaml, typed });
    download(`${fileName(input.name)}.yaml`, new Blob([text], { type: 'application/yaml' }));
  });
}

export function downloadRun(name: string | undefined, read: () => Promise<Blob>): Promise<void> {
  return tryOrReport(async () => download(`${fileName(name)}.run.jsonl`, await read()));
}
