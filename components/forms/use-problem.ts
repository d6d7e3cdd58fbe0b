import { sentence } from '@/lib/core/format';
import type { Path } from '@/lib/core/paths';
import { useDraft } from '@/lib/store/draft';

export const startsWith = (path: Path, prefix: Path) => prefix.every((key, index) => path[index] === key);

/** What is wrong with the value at a path or, with `within`, anywhere inside it. */
export function useProblem(path: Path, within = false): string | undefined {
  return useDraft(({ inspection }) => {
    const found = inspection?.problems.find(
      (problem) => startsWith(problem.path, path) && (within || problem.path.length === path.length),
    );
    return found && sentence(found.message);
  });
}
