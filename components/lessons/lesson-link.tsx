import { engine } from '@/lib/page/store/engine';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { shareWork } from '@/lib/page/store/lessons/links';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { EmbedField, LinkField } from '../shell/share-dialog';
import { ErrorText } from '../ui/field';
import { useAsync } from '../ui/use-async';

export const toAddress = (fragment: string, query = '') => `${location.origin}${location.pathname}${query}#${fragment}`;

/** A lesson or an assignment as it is set: its link, and the HTML for a course page. */
export function LinkForLearners({ label, fragment, error }: { label: string; fragment?: string; error?: string }) {
  if (error) return <ErrorText>{error}</ErrorText>;
  return (
    fragment && (
      <div className="flex flex-col gap-3">
        <LinkField label={label} link={toAddress(fragment)} />
        <EmbedField link={toAddress(fragment, '?embed')} height={720} />
      </div>
    )
  );
}

export function LessonLink({ label, base, lesson }: { label: string; base: ScenarioInput; lesson?: string }) {
  const { value, error } = useAsync(() => engine().linkTo({ input: base, base, lesson }), [base, lesson]);
  return <LinkForLearners label={label} fragment={value} error={error} />;
}

/** The lessons of an assignment go back together, from its own page. */
export function WorkLink({ label, draft }: { label: string; draft: AttemptDraft }) {
  const { value: fragment, error } = useAsync(() => engine().linkTo(shareWork(draft)), [draft.input, draft.attempt]);
  if (draft.attempt.assignment) return null;
  if (error) return <ErrorText>{error}</ErrorText>;
  return fragment && <LinkField label={label} link={toAddress(fragment)} />;
}
