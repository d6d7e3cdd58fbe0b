import { engine } from '@/lib/page/store/engine';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { LinkField } from '../shell/share-dialog';
import { ErrorText } from '../ui/field';
import { useAsync } from '../ui/use-async';

interface LessonLinkProps {
  label: string;
  base: ScenarioInput;
  input: ScenarioInput;
  lesson?: string;
}

export function LessonLink({ label, base, input, lesson }: LessonLinkProps) {
  const { value: fragment, error } = useAsync(() => engine().linkTo({ input, base, lesson }), [input, base, lesson]);
  if (error) return <ErrorText>{error}</ErrorText>;
  return fragment && <LinkField label={label} link={`${location.origin}${location.pathname}#${fragment}`} />;
}
