import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorText, Field } from '@/components/ui/field';
import { TextArea, TextInput } from '@/components/ui/inputs';
import { LongText } from '@/components/ui/long-text';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { useSettled } from '@/components/ui/use-settled';
import { errorMessage } from '@/lib/core/errors';
import { asText, type Json, type JsonObject, stringifyJson } from '@/lib/core/json';
import { valueAt } from '@/lib/core/paths';
import { waitKey } from '@/lib/engine/wait-key';
import type { Answer, Wait } from '@/lib/engine/waits';
import type { UnsentAnswer } from '@/lib/page/storage/database';
import { useUnsent } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { answer, useRun } from '@/lib/page/store/run';
import { guardTitle } from '../guards/guard-words';

interface CardProps<Kind extends Wait['kind']> {
  runId: string;
  wait: Extract<Wait, { kind: Kind }>;
}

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

/** A yes cannot be taken back, so it counts only once its card has been in place long enough to be seen. */
function YesButton({ onYes, children }: { onYes(): void; children: ReactNode }) {
  const isSettled = useSettled();
  return (
    <Button
      look="primary"
      className="motion-safe:transition-opacity"
      aria-disabled={!isSettled}
      onClick={({ detail: clicks }) => isSettled && clicks < 2 && onYes()}
    >
      {children}
    </Button>
  );
}

function editableText(value: Json): string {
  const oneLine = asText(value);
  return typeof value === 'string' || oneLine.length < 70 ? oneLine : stringifyJson(value, null, 2);
}

interface AnswerProps<Kind extends Wait['kind']> {
  wait: Extract<Wait, { kind: Kind }>;
  onAnswer(given: Extract<Answer, { kind: Kind }>): Promise<unknown>;
}

interface ApprovalProps extends AnswerProps<'approval'> {
  cardCount: number;
  unsent: UnsentAnswer;
  keep(change: UnsentAnswer): void;
  /** Reads the arguments that were typed. Left out: they cannot be edited. */
  readEdits?(typed: Record<string, string>): Promise<JsonObject>;
}

export function ApprovalCard({ wait, cardCount, unsent, keep, onAnswer, readEdits }: ApprovalProps) {
  const { call, tool, sideEffect, reasons } = wait;
  const proposed = wait.arguments ?? {};
  const { text: reason = '', arguments: typed } = unsent;
  const [error, setError] = useState<string>();
  const edits = Object.entries(typed ?? {}).filter(([name, text]) => text !== editableText(proposed[name] ?? null));
  const deny = () => onAnswer({ kind: 'approval', call, approved: false, reason: reason.trim() || undefined });

  async function approve(): Promise<void> {
    try {
      const edited = edits.length > 0 ? await readEdits?.(Object.fromEntries(edits)) : undefined;
      await onAnswer({ kind: 'approval', call, approved: true, arguments: edited });
    } catch (cause) {
      setError(errorMessage(cause));
    }
  }

  function type(name: string, text: string): void {
    setError(undefined);
    keep({ arguments: { ...typed, [name]: text } });
  }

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
        {Object.entries(proposed).map(([name, value], index) => (
          <div key={name} className="contents">
            <dt className="max-w-32 font-mono text-xs text-muted">{name}</dt>
            <dd className="min-w-0">
              {typed ? (
                <TextArea
                  code
                  rows={1}
                  aria-label={name}
                  autoFocus={index === 0}
                  value={String(valueAt(typed, [name]) ?? editableText(value))}
                  onChange={(text) => type(name, text)}
                />
              ) : (
                <LongText page={600} text={asText(value)} />
              )}
            </dd>
          </div>
        ))}
      </dl>
      <div className="flex flex-wrap gap-1.5">
        {/* When another card goes, this one moves under the pointer, so its wait starts again. */}
        <YesButton key={cardCount} onYes={approve}>
          {edits.length > 0 ? 'Approve as edited' : 'Approve'}
        </YesButton>
        {/* Edit is disabled and not removed, or Deny would slide under the pointer. */}
        {readEdits && Object.keys(proposed).length > 0 && (
          <Button disabled={!!typed} onClick={() => keep({ arguments: {} })}>
            Edit
          </Button>
        )}
        <Button type="submit">Deny</Button>
        <TextInput
          aria-label="Reason to deny"
          placeholder="Reason to deny (optional)"
          className="grow basis-40"
          value={reason}
          onChange={(text) => keep({ text })}
        />
      </div>
      {error && <ErrorText>{error}</ErrorText>}
    </Card>
  );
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
    <Card label="A question from the agent" title="The agent asks" onSubmit={send}>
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
    </Card>
  );
}

export function CheckpointCard({ wait, onAnswer }: AnswerProps<'checkpoint'>) {
  const { reason } = wait;
  const give = (approved: boolean) => onAnswer({ kind: 'checkpoint', approved });
  return (
    <Card label="Whether to go on" title={`${guardTitle(reason.guard)} asks: go on?`}>
      <p className="text-muted">{reason.message}</p>
      <div className="flex gap-1.5">
        <YesButton onYes={() => give(true)}>Go on</YesButton>
        <Button onClick={() => give(false)}>Stop here</Button>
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
