import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorText, Field, Section } from '@/components/ui/field';
import { Checkbox, TextArea } from '@/components/ui/inputs';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { useAsync } from '@/components/ui/use-async';
import { errorMessage } from '@/lib/core/errors';
import { plural } from '@/lib/core/format';
import { updateDraft, useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { closeDialog } from '@/lib/page/store/page';
import { usesRealModel } from '@/lib/scenario/real-parts';
import { ANY_RESULT, lacksResult } from '@/lib/tools/no-result';
import type { PastedTool } from '@/lib/tools/pasted';
import type { ToolInput } from '@/lib/tools/schema';
import { attachTools } from './attach';

const SAMPLE = '[{ "name": "get_weather", "description": "…", "parameters": { … } }]';

export function Paste() {
  const text = useDraft(({ draft }) => draft?.pastedTools ?? '');
  const canImprovise = useDraft(({ draft }) => !!draft && (usesRealModel(draft.input) || !!draft.input.supportModel));
  const [error, setError] = useState<string>();
  const [takesLevels, setTakesLevels] = useState(false);
  const [improvises, setImprovises] = useState(false);
  const { value: found = [] } = useAsync(() => engine().readPastedTools(text), [text]);
  const suggestions = found.filter(({ suggested }) => suggested).length;

  const chosen = ({ tool, suggested }: PastedTool): ToolInput => ({
    ...tool,
    ...(takesLevels && suggested && { sideEffect: suggested }),
    ...(improvises && lacksResult(tool) && { responses: [ANY_RESULT] }),
  });

  async function attach(): Promise<void> {
    try {
      attachTools((await engine().readPastedTools(text)).map(chosen));
      updateDraft({ pastedTools: undefined });
      closeDialog();
    } catch (cause) {
      setError(errorMessage(cause));
    }
  }
  function type(next: string): void {
    updateDraft({ pastedTools: next });
    setError(undefined);
  }
  return (
    <>
      <Field
        label="Tool JSON"
        hint="From OpenAI, Anthropic or MCP: one tool, a list, or a whole request. A tool is destructive until you say otherwise."
      >
        {(control) => (
          <TextArea code className="max-h-40 min-h-40" placeholder={SAMPLE} value={text} onChange={type} {...control} />
        )}
      </Field>
      {error && <ErrorText>{error}</ErrorText>}
      {suggestions > 0 && (
        <Checkbox checked={takesLevels} onChange={setTakesLevels}>
          Accept {plural(suggestions, 'suggested level')}
        </Checkbox>
      )}
      {canImprovise && found.length > 0 && (
        <Checkbox checked={improvises} onChange={setImprovises}>
          Let a model make up their results. Otherwise they only say “ok”
        </Checkbox>
      )}
      <Button look="primary" className="self-start" disabled={!text.trim()} onClick={attach}>
        Attach these tools
      </Button>
      {found.length > 0 && (
        <Section title={`${plural(found.length, 'tool')} found`}>
          <ul className="divide-y rounded-lg border px-3 text-xs">
            {found.map((each) => (
              <li key={each.tool.name} className="flex items-center gap-2 py-1">
                <code className="mr-auto truncate">{each.tool.name}</code>
                {each.suggested && !takesLevels && <span className="shrink-0 text-muted">seems {each.suggested}</span>}
                <SideEffectBadge level={chosen(each).sideEffect ?? 'destructive'} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
