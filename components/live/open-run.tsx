import { Square } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Timeline } from '@/components/playground/run/timeline';
import { ApprovalCard, CheckpointCard } from '@/components/playground/run/wait-cards';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/tones';
import { waitKey } from '@/lib/engine/wait-key';
import type { Wait } from '@/lib/engine/waits';
import { tryOrReport } from '@/lib/page/store/notices';
import type { LiveAnswer } from '@/lib/proxy/live-server';
import type { LiveRun, LiveUpdate } from '@/lib/proxy/live-view';
import type { Row } from '@/lib/run/timeline-rows';
import { sendAnswer, stopRun, wholeText } from './connection';
import { describeCost, isGoing, RunStatus } from './run-list';

function Question({ run, wait, cardCount }: { run: number; wait: Wait; cardCount: number }) {
  const [unsent, keep] = useState({});
  const give = async ({ approved, reason }: Omit<LiveAnswer, 'wait'>) =>
    void (await tryOrReport(() => sendAnswer(run, { wait: waitKey(wait), approved, reason })));
  if (wait.kind === 'checkpoint') return <CheckpointCard wait={wait} onAnswer={give} />;
  return wait.kind === 'approval' && <ApprovalCard {...{ wait, cardCount, unsent, keep }} onAnswer={give} />;
}

/** Hides a turn with no reply yet, which the run's status shows, and the forks that stand for hand-offs. */
const isShown = (row: Row) => row.kind !== 'fork' && (row.kind !== 'turn' || !!row.marker);

interface OpenRunProps {
  run: LiveRun;
  open: NonNullable<LiveUpdate['open']>;
  rows: Row[];
  isLost: boolean;
}

export function OpenRun({ run, open: { waits, headline, reason }, rows, isLost }: OpenRunProps) {
  const { number, task, model, status, steps } = run;
  const shown = useMemo(() => rows.filter(isShown), [rows]);
  const stoppedAt = status === 'stopped' ? steps : undefined;
  return (
    <section aria-label="The run" className="flex min-h-0 min-w-0 flex-col gap-2 pt-3 max-lg:h-[80dvh]">
      <div className="run-column flex max-h-[70%] shrink-0 flex-col gap-2 overflow-y-auto *:shrink-0">
        <div className="flex min-h-8 flex-wrap items-center gap-x-2">
          <h2 className="text-base font-semibold">Run {number}</h2>
          <RunStatus run={run} isLost={isLost} />
          <p className="min-w-0 grow basis-0 truncate text-xs text-muted tabular-nums">
            {model} · {describeCost(run)}
          </p>
          {isGoing(run) && !isLost && (
            <Button icon={Square} onClick={() => tryOrReport(() => stopRun(number))}>
              Stop
            </Button>
          )}
        </div>
        <p className="line-clamp-2 wrap-anywhere">{task}</p>
        <div aria-live="polite" className="flex flex-col gap-2">
          {headline && (
            <Callout tone={status === 'answered' ? 'green' : 'red'}>
              <strong className="font-semibold">{headline}</strong> {reason}
            </Callout>
          )}
          {!isLost &&
            waits.map((wait) => <Question key={waitKey(wait)} run={number} wait={wait} cardCount={waits.length} />)}
          {!isLost && waits.length > 0 && (
            <p className="text-xs text-muted">The agent is waiting. A no stops its run.</p>
          )}
        </div>
      </div>
      <Timeline
        rows={shown}
        record={{ isLive: true, stoppedAt, evidence: [], wholeText: (at) => wholeText(number, at) }}
      />
    </section>
  );
}
