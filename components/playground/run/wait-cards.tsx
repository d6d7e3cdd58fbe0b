// The cards that ask a person for a yes or a no, in the Playground and on the proxy's live page.
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/field';
import { TextArea, TextInput } from '@/components/ui/inputs';
import { LongText } from '@/components/ui/long-text';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { useSettled } from '@/components/ui/use-settled';
import { errorMessage } from '@/lib/core/errors';
import { asText, type Json, type JsonObject, stringifyJson } from '@/lib/core/json';
import { valueAt } from '@/lib/core/paths';
import type { Answer, Wait } from '@/lib/engine/waits';
import type { UnsentAnswer } from '@/lib/page/storage/database';
import { guardTitle } from '../guards/guard-words';

export function WaitCard({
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
    <WaitCard label={`Approval of ${tool}, call ${call}`} title={title} onSubmit={deny}>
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
    </WaitCard>
  );
}

export function CheckpointCard({ wait, onAnswer }: AnswerProps<'checkpoint'>) {
  const { reason } = wait;
  const give = (approved: boolean) => onAnswer({ kind: 'checkpoint', approved });
  return (
    <WaitCard label="Whether to go on" title={`${guardTitle(reason.guard)} asks: go on?`}>
      <p className="text-muted">{reason.message}</p>
      <div className="flex gap-1.5">
        <YesButton onYes={() => give(true)}>Go on</YesButton>
        <Button onClick={() => give(false)}>Stop here</Button>
      </div>
    </WaitCard>
  );
}
