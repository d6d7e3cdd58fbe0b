import { CornerDownRight } from 'lucide-react';
import { Badge, Callout } from '@/components/ui/tones';
import { formatList, formatUsd } from '@/lib/core/format';
import type { AgentRow, FiringRow, RemarkRow, UserRow } from '@/lib/run/timeline-rows';
import { ACTION_LOOKS, guardTitle } from '../guards/guard-words';
import { RowLayout, StepMark } from './row-layout';

export function FiringNote({ row: { firing, outranked, answer }, isWhatIf }: { row: FiringRow; isWhatIf?: boolean }) {
  const { verb, tone, icon: Icon } = ACTION_LOOKS[firing.action];
  // A call that was really blocked already shows the advice as its result.
  const isTold = !outranked && firing.advice && (firing.action === 'nudge' || (firing.action === 'block' && isWhatIf));
  const showsEvidence = firing.evidence.length > 1 && !firing.message.includes(formatList(firing.evidence));
  return (
    <RowLayout>
      <Callout tone={outranked ? 'grey' : tone}>
        <Icon aria-hidden className="mr-1.5 inline size-3.5 align-[-2px]" />
        <strong className="font-semibold">
          {guardTitle(firing.guard)} · {outranked ? 'also fired' : verb}.
        </strong>{' '}
        {firing.message} {showsEvidence && `See steps ${formatList(firing.evidence)}.`}
        {answer && (
          <strong className="block font-semibold">
            The answer was {answer.approved ? 'yes' : 'no'}
            {answer.reason ? `: “${answer.reason}”` : '.'}
          </strong>
        )}
        {isTold && (
          <span className="mt-0.5 line-clamp-3 text-xs">
            The model {isWhatIf ? 'would have been' : 'was'} told: “{firing.advice}”
          </span>
        )}
      </Callout>
    </RowLayout>
  );
}

export function AsideMark() {
  return (
    <StepMark>
      <CornerDownRight aria-hidden className="size-3" />
    </StepMark>
  );
}

const REPORT_HEADS = /^(Known:|Failed:|Missing:)/m;

export function LogReport({ text }: { text: string }) {
  return (
    <RowLayout mark={<AsideMark />} figures="no cost">
      <div className="rounded-lg border bg-panel px-3 py-2 wrap-anywhere">
        <p className="text-muted">Closing report, written from the log</p>
        <p className="whitespace-pre-line">
          {text.split(REPORT_HEADS).map((piece, index) =>
            index % 2 ? (
              <strong key={index} className="font-semibold">
                {piece}
              </strong>
            ) : (
              piece
            ),
          )}
        </p>
      </div>
    </RowLayout>
  );
}

export function UserNote({ row: { text, isSimulated } }: { row: UserRow }) {
  return (
    <RowLayout>
      <p className="line-clamp-4 py-0.5 wrap-anywhere">
        <Badge tone="blue">{isSimulated ? 'Simulated user' : 'User'}</Badge> {text}
      </p>
    </RowLayout>
  );
}

const VERDICT_TONES = { pass: 'green', fail: 'red', error: 'amber' } as const;

export function Remark({ row: { text, verdict } }: { row: RemarkRow }) {
  return (
    <RowLayout>
      <Callout tone={verdict ? VERDICT_TONES[verdict] : 'grey'}>{text}</Callout>
    </RowLayout>
  );
}

export function AgentHead({ row: { role, name, task, status, costUsd } }: { row: AgentRow }) {
  const figures = status ? `${status}${costUsd === null ? '' : ` · ${formatUsd(costUsd)}`}` : 'at work';
  return (
    <RowLayout figures={figures}>
      <p className="line-clamp-2 py-0.5 wrap-anywhere">
        <Badge tone="violet">{role}</Badge> <strong className="font-semibold">{name}</strong>{' '}
        <span className="text-muted">starts with a clean context: {task}</span>
      </p>
    </RowLayout>
  );
}
