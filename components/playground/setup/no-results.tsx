import { TextButton } from '@/components/ui/button';
import { Callout } from '@/components/ui/tones';
import { currentDraft, replaceInput } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import { ANY_RESULT, describeResultless } from '@/lib/tools/no-result';

/** Points out the tools that would only say "ok" to a real model, and mends them all at once. */
export function NoResults({ names, onMended }: { names: readonly string[]; onMended?(): void }) {
  function improvise(): void {
    const { input } = currentDraft();
    const tools = input.tools?.map((tool) =>
      typeof tool !== 'string' && names.includes(tool.name) ? { ...tool, responses: [ANY_RESULT] } : tool,
    );
    replaceInput({ ...input, tools });
    onMended?.();
    announce('The support model will make up their results. Its calls are paid for too.');
  }
  if (names.length === 0) return null;
  return (
    <Callout tone="amber" className="text-xs wrap-anywhere">
      {describeResultless(names)}{' '}
      <TextButton className="font-semibold text-amber! underline" onClick={improvise}>
        Let a model make up results
      </TextButton>
    </Callout>
  );
}
