import { sentence } from '@/lib/core/format';
import { type Path, startsWith } from '@/lib/core/paths';
import { useDraft } from '@/lib/page/store/draft';

/** Next to an empty field, show only what to do, and leave out "is missing". */
const asInstruction = (message: string) =>
  message === 'is empty' ? 'fill this in' : message.replace(/^is (missing|empty)\. /, '');

/** What is wrong with the value at a path or, with `within`, anywhere inside it. */
export function useProblem(path: Path, within = false): string | undefined {
  return useDraft(({ inspection }) => {
    const found = inspection?.problems.find(
      (problem) => startsWith(problem.path, path) && (within || problem.path.length === path.length),
    );
    return found && sentence(asInstruction(found.message));
  });
}
