import type { StoredRun } from '@/lib/page/storage/database';

/** What a run is first compared with: the one it was forked from, or else its scenario's run before. `runs`: latest first. */
export function findRunToCompare(id: string, runs: readonly StoredRun[]): StoredRun | undefined {
  const index = runs.findIndex((run) => run.id === id);
  if (index === -1) return undefined;
  return (
    runs.find((run) => run.id === runs[index]?.parent) ??
    runs.slice(index + 1).find(({ input }) => input.name === runs[index]?.input.name)
  );
}
