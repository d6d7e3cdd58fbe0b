import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { ValueInput } from '@/components/forms/value-input';
import { Button } from '@/components/ui/button';
import { ErrorText, Field } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import { LongText } from '@/components/ui/long-text';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { asText, type JsonObject, stringifyJson } from '@/lib/core/json';
import type { Answer, Wait } from '@/lib/engine/waits';
import { useRun } from '@/lib/store/run';
import { answer } from '@/lib/store/run-controls';
import { guardTitle } from '../guards/guard-words';

type CardProps<Kind extends Wait['kind']> = { wait: Extract<Wait, { kind: Kind }>; give(answer: Answer): void };

function Card({
  label,
  title,
  onSubmit,
  children,
}: {
  label: string;
  title: ReactNode;
  onSubmit?(): void;
  children: ReactNode;
}) {
  function submit(event: FormEvent): void {
    event.preventDefault();
    onSubmit?.();
  }
  return (
    <form
      aria-label={label}
      onSubmit={submit}
      className="flex flex-col gap-2 rounded-xl border border-l-4 border-l-gold bg-panel px-4 py-3 wrap-anywhere"
    >
      <h2 className="flex flex-wrap items-center gap-2 text-base font-semibold">{title}</h2>
      {children}
    </form>
  );
}

function ApprovalCard({ wait, give }: CardProps<'approval'>) {
  const { call, tool, sideEffect, reasons } = wait;
  const proposed = wait.arguments ?? {};
  const [edited, setEdited] = useState<JsonObject>();
  const [reason, setReason] = useState('');
  const changed = edited && stringifyJson(edited) !== stringifyJson(proposed) ? edited : undefined;
  const deny = () => give({ kind: 'approval', call, approved: false, reason: reason.trim() || undefined });
  const title = (
    <>
      <span>
        Allow <code>{tool}</code>?
      </span>
      {sideEffect && <SideEffectBadge level={sideEffect} />}
    </>
  );
  return (
    <Card label={`Approval of ${tool}, call ${call}`} title={title} onSubmit={deny}>
      <p className="text-xs text-muted">{reasons.map(({ message }) => message).join(' ')}</p>
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1 rounded-lg bg-canvas px-2.5 py-1.5 empty:hidden">
        {Object.entries(edited ?? proposed).map(([name, value], index) => (
          <div key={name} className="contents">
            <dt className="max-w-32 font-mono text-xs text-muted">{name}</dt>
            <dd className="min-w-0">
              {edited ? (
                <ValueInput
                  aria-label={name}
                  autoFocus={index === 0}
                  value={value}
                  onChange={(next) => setEdited({ ...edited, [name]: next } as JsonObject)}
                />
              ) : (
                <LongText page={600} text={asText(value)} />
              )}
            </dd>
          </div>
        ))}
      </dl>
      <div className="flex flex-wrap gap-1.5">
        <Button look="primary" onClick={() => give({ kind: 'approval', call, approved: true, arguments: changed })}>
          {changed ? 'Approve as edited' : 'Approve'}
        </Button>
        {/* It stays once it is pressed, or Deny would slide under the pointer. */}
        {Object.keys(proposed).length > 0 && (
          <Button disabled={!!edited} onClick={() => setEdited(proposed)}>
            Edit
          </Button>
        )}
        <Button type="submit">Deny</Button>
        <TextInput
          aria-label="Reason to deny"
          placeholder="Reason to deny (optional)"
          className="grow basis-40"
          value={reason}
          onChange={setReason}
        />
      </div>
    </Card>
  );
}

function QuestionCard({ wait: { call, question }, give }: CardProps<'question'>) {
  const [text, setText] = useState('');
  const [isBlank, setBlank] = useState(false);
  const send = () => (text.trim() ? give({ kind: 'question', call, text }) : setBlank(true));
  return (
    <Card label="A question from the agent" title="The agent asks" onSubmit={send}>
      <LongText page={2000} className="font-sans! text-sm!" text={question} />
      <Field label="Your answer">
        {(control) => (
          <div className="flex gap-1.5">
            <TextInput className="grow" value={text} onChange={setText} {...control} />
            <Button look="primary" type="submit">
              Send
            </Button>
          </div>
        )}
      </Field>
      {isBlank && !text.trim() && <ErrorText>Type an answer, or press Stop.</ErrorText>}
    </Card>
  );
}

function CheckpointCard({ wait: { reason }, give }: CardProps<'checkpoint'>) {
  return (
    <Card label="Whether to go on" title={`${guardTitle(reason.guard)} asks: go on?`}>
      <p className="text-muted">{reason.message}</p>
      <div className="flex gap-1.5">
        <Button look="primary" onClick={() => give({ kind: 'checkpoint', approved: true })}>
          Go on
        </Button>
        <Button onClick={() => give({ kind: 'checkpoint', approved: false })}>Stop here</Button>
      </div>
    </Card>
  );
}

const SETTINGS = 'input, textarea, select, [role=switch], [role=textbox]';

/** Each card answers for the run that it was drawn for, so one that lingers can never approve a later run. */
export function Waits() {
  const summary = useRun((state) => state.summary);
  const section = useRef<HTMLElement>(null);
  // Focus comes to the cards but to none of their buttons, so that a key already on its way approves nothing.
  useEffect(() => {
    if (document.hasFocus() && !document.activeElement?.matches(SETTINGS)) section.current?.focus();
  }, []);
  if (!summary) return null;
  const give = (given: Answer) => answer(summary.id, given);
  return (
    <section
      ref={section}
      tabIndex={-1}
      aria-label="Waiting for you"
      aria-live="polite"
      className="flex flex-col gap-2 rounded-xl -outline-offset-2"
    >
      {summary.waits.map((wait) => {
        if (wait.kind === 'checkpoint') return <CheckpointCard key={summary.events} wait={wait} give={give} />;
        const key = `${summary.id} ${wait.call}`;
        return wait.kind === 'approval' ? (
          <ApprovalCard key={key} wait={wait} give={give} />
        ) : (
          <QuestionCard key={key} wait={wait} give={give} />
        );
      })}
    </section>
  );
}
