import { useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorText, Field } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import { LongText } from '@/components/ui/long-text';
import { waitKey } from '@/lib/engine/wait-key';
import type { Wait } from '@/lib/engine/waits';
import { useUnsent } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { answer, useRun } from '@/lib/page/store/run';
import { ApprovalCard, CheckpointCard, WaitCard } from './wait-cards';

interface CardProps<Kind extends Wait['kind']> {
  runId: string;
  wait: Extract<Wait, { kind: Kind }>;
}

function RunApproval({ runId, wait, cardCount }: CardProps<'approval'> & { cardCount: number }) {
  const [unsent, keep] = useUnsent(waitKey(wait));
  return (
    <ApprovalCard
      {...{ wait, cardCount, unsent, keep }}
      onAnswer={(given) => answer(runId, wait, given)}
      readEdits={(typed) => engine().editArguments(runId, wait, typed)}
    />
  );
}

function QuestionCard({ runId, wait }: CardProps<'question'>) {
  const { call, question } = wait;
  const [{ text = '' }, keep] = useUnsent(waitKey(wait));
  const [isBlank, setBlank] = useState(false);
  const send = () => (text.trim() ? answer(runId, wait, { kind: 'question', call, text }) : setBlank(true));
  return (
    <WaitCard label="A question from the agent" title="The agent asks" onSubmit={send}>
      <LongText page={2000} className="font-sans! text-sm!" text={question} />
      <Field label="Your answer">
        {(control) => (
          <div className="flex gap-1.5">
            <TextInput className="grow" value={text} onChange={(next) => keep({ text: next })} {...control} />
            <Button look="primary" type="submit">
              Send
            </Button>
          </div>
        )}
      </Field>
      {isBlank && !text.trim() && <ErrorText>Type an answer, or press Stop.</ErrorText>}
    </WaitCard>
  );
}

const SETTINGS = 'input, textarea, select, [role=switch], [role=textbox]';

/** Each card holds its run's id, so a stale card can never approve a call of a later run. */
export function Waits() {
  const summary = useRun((state) => state.summary);
  const section = useRef<HTMLElement>(null);
  // Focus comes to the cards but to none of their buttons, so that a key already on its way approves nothing.
  useEffect(() => {
    if (document.hasFocus() && !document.activeElement?.matches(SETTINGS)) section.current?.focus();
  }, []);
  if (!summary) return null;
  const { id, waits } = summary;
  return (
    <section
      ref={section}
      tabIndex={-1}
      aria-label="Waiting for you"
      aria-live="polite"
      className="flex flex-col gap-2 rounded-xl -outline-offset-2"
    >
      {waits.map((wait) => {
        const key = `${id} ${waitKey(wait)}`;
        if (wait.kind === 'checkpoint')
          return <CheckpointCard key={key} wait={wait} onAnswer={(given) => answer(id, wait, given)} />;
        if (wait.kind === 'question') return <QuestionCard key={key} runId={id} wait={wait} />;
        return <RunApproval key={key} runId={id} wait={wait} cardCount={waits.length} />;
      })}
    </section>
  );
}
