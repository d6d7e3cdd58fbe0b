import type { EventOf, SetupChange } from '../core/events';
import { clip } from '../core/format';

const EXCERPT = { lead: 30, length: 240 };

/** Changes that were made one after another, as one list. What was changed back is left out. */
export function mergeChanges(changes: readonly SetupChange[]): SetupChange[] {
  const merged = new Map<string, SetupChange>();
  for (const { after, ...change } of changes) {
    const { after: _replaced, ...first } = merged.get(change.path) ?? { ...change, after };
    merged.set(change.path, { ...first, ...(after !== undefined && { after }) });
  }
  return [...merged.values()].filter(({ before, after }) => before !== after);
}

/** Two long texts, cut down to where they first differ. */
export function excerptChange({ path, before, after }: SetupChange): SetupChange {
  let same = 0;
  while (before?.[same] !== undefined && before[same] === after?.[same]) same += 1;
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > EXCERPT.length;
  const from = isLong ? Math.max(0, same - EXCERPT.lead) : 0;
  const cut = (text?: string) => text && `${from > 0 ? '…' : ''}${clip(text.slice(from), EXCERPT.length)}`;
  return { path, before: cut(before), after: cut(after) };
}

/** All that a fork changed, in brief. */
export function changesOfFork({ changes, results }: EventOf<'run-forked'>): SetupChange[] {
  const replaced = results.map(({ step, position, text, isError }) => ({
    path: `step ${step}, ${isError ? 'error' : 'result'} of call ${position}`,
    after: text,
  }));
  return [...changes, ...replaced].map(excerptChange);
}
