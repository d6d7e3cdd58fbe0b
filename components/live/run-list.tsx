import { Badge, type Tone } from '@/components/ui/tones';
import { formatCost, plural } from '@/lib/core/format';
import type { LiveRun } from '@/lib/proxy/live-view';

const STATUSES: Record<LiveRun['status'], [Tone, string]> = {
  model: ['blue', 'model at work'],
  agent: ['blue', "agent's turn"],
  person: ['amber', 'needs you'],
  answered: ['green', 'answered'],
  'gave-up': ['grey', 'gave up'],
  stopped: ['red', 'stopped'],
  cancelled: ['red', 'stopped'],
  failed: ['red', 'failed'],
};

export const isGoing = ({ status }: LiveRun) => status === 'model' || status === 'agent' || status === 'person';

export function RunStatus({ run, isLost }: { run: LiveRun; isLost: boolean }) {
  const [tone, words] = isLost && isGoing(run) ? (['grey', 'unfinished'] as const) : STATUSES[run.status];
  return <Badge tone={tone}>{words}</Badge>;
}

export const describeCost = ({ steps, costUsd, heldUsd }: LiveRun) =>
  `${plural(steps, 'step')} · ${formatCost(costUsd, heldUsd)}`;

interface RunListProps {
  runs: LiveRun[];
  shown?: number;
  isLost: boolean;
  onChoose(number: number): void;
}

export function RunList({ runs, shown, isLost, onChoose }: RunListProps) {
  return (
    <nav aria-label="Runs" className="overflow-y-auto border-b bg-panel p-2 max-lg:max-h-40 lg:border-r lg:border-b-0">
      {runs.map((run) => (
        <button
          key={run.number}
          type="button"
          aria-current={run.number === shown || undefined}
          disabled={isLost}
          onClick={() => onChoose(run.number)}
          className="flex w-full flex-col gap-0.5 rounded-lg px-2 py-1.5 text-left enabled:hover:bg-sunken aria-[current]:bg-sunken"
        >
          <span className="flex w-full items-center justify-between gap-2 font-semibold">
            Run {run.number} <RunStatus run={run} isLost={isLost} />
          </span>
          <span className="w-full truncate">{run.task}</span>
          <span className="text-xs text-muted tabular-nums">{describeCost(run)}</span>
        </button>
      ))}
    </nav>
  );
}
