import type { Metafile } from 'esbuild';
import { workerAddress } from './bundles';

const ENGINE = /lib\/page\/worker\/worker\.ts$/;
const FOR_A_RUN = /GptEncoding|o200k_base|genai-prices|lib\/lint\/lint\.ts$/;

function loadedBy({ outputs }: Metafile, entry: RegExp): string[] {
  const files = new Set(Object.keys(outputs).filter((file) => entry.test(outputs[file]?.entryPoint ?? '')));
  if (files.size === 0) throw new Error(`Nothing that was built matches ${entry}.`);
  for (const file of files) {
    for (const { kind, path } of outputs[file]?.imports ?? []) if (kind === 'import-statement') files.add(path);
  }
  return [...files];
}

/** What the worker loads to start, and what it adds to check, price and count a first run. */
export function engineFiles(workers: Metafile): { atStart: string[]; forRun: string[] } {
  const atStart = loadedBy(workers, ENGINE);
  return { atStart, forRun: loadedBy(workers, FOR_A_RUN).filter((file) => !atStart.includes(file)) };
}

/** Prefetches the worker's files while the page starts. The worker would fetch them later, one after another. */
export function withPrefetch(html: string, workers: Metafile, buildId: string): string {
  const { atStart, forRun } = engineFiles(workers);
  const links = [...forRun, ...atStart].map((file) => {
    return `<link rel="prefetch" href="${workerAddress(file.replace('public/', ''), buildId)}"/>`;
  });
  return html.replace('</head>', `${links.join('')}</head>`);
}
