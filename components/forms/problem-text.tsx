import { useDraft } from '@/lib/page/store/draft';
import type { Problem } from '@/lib/scenario/validation/problems';
import { problemInWords } from './problem-words';
import { useScenarioSchema } from './schema';

/** Problems that are shown away from their fields, one to a line. */
export function ProblemText({ problems }: { problems: Problem[] }) {
  const root = useScenarioSchema();
  const input = useDraft(({ draft }) => draft?.input);
  return problems.map((problem) => (root ? problemInWords(root, input, problem) : problem.message)).join('\n');
}
