import type { ReactNode } from 'react';
import { guardTitle } from '@/components/playground/guards/guard-words';
import type { AuditRow } from '@/lib/audit/audit';
import { clip, formatCount, formatUsd, plural } from '@/lib/core/format';
import { useAudit } from '@/lib/page/store/audit';

interface Bar {
  label: string;
  runs: number;
  stopped: number;
}

const MOST_BARS = 8;
const MOST_REASONS = 16;
/** 1, 2, 5, 10, 20…: runs that run away are orders of magnitude from the rest. */
const EDGES = Array.from({ length: 48 }, (_, index) => Number(`${[1, 2, 5][index % 3]}e${Math.floor(index / 3) - 6}`));
const ENDINGS = {
  answered: 'Answered',
  'gave-up': 'Gave up',
  stopped: 'Stopped when it ran',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

function Card({ title, aside, bars }: { title: string; aside?: ReactNode; bars: Bar[] }) {
  const most = Math.max(...bars.map(({ runs }) => runs), 1);
  return (
    <section aria-label={title} className="rounded-xl border bg-panel px-4 py-3">
      <div className="mb-2 flex items-baseline justify-between gap-3">
        <h3 className="font-semibold whitespace-nowrap">{title}</h3>
        <span className="text-right text-xs text-muted">{aside}</span>
      </div>
      <ul className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 gap-y-1 text-xs tabular-nums">
        {bars.map(({ label, runs, stopped }) => (
          <li key={label} className="col-span-3 grid grid-cols-subgrid items-center">
            <span className="text-muted">{label}</span>
            <span
              aria-hidden
              className="flex h-3 overflow-hidden rounded-sm bg-stone"
              style={{ width: `${(100 * runs) / most}%` }}
            >
              <span className="bg-blue" style={{ width: `${(100 * stopped) / (runs || 1)}%` }} />
            </span>
            <span className="text-right">
              {formatCount(runs)}
              <span className="sr-only"> runs, {stopped} stopped</span>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function tally(bars: Map<string, Bar>, label: string, isStopped: boolean): void {
  const { runs = 0, stopped = 0 } = bars.get(label) ?? {};
  bars.set(label, { label, runs: runs + 1, stopped: stopped + Number(isStopped) });
}

function Spread({
  title,
  of,
  format = formatCount,
}: {
  title: string;
  of(run: AuditRow): number | null;
  format?(value: number): string;
}) {
  const { runs, stops } = useAudit();
  const known = runs.flatMap((run, index) => {
    const value = of(run);
    return value === null ? [] : { value, isStopped: Boolean(stops[index]) };
  });
  known.sort((one, other) => one.value - other.value);
  const [middle, last] = [known[known.length >> 1], known.at(-1)];
  if (!middle || !last) return null;
  const upTo = (value: number) => (value === 0 ? 0 : (EDGES.find((edge) => edge >= value) ?? last.value));
  const lowest = [...new Set(known.map(({ value }) => upTo(value)))].slice(-MOST_BARS)[0] ?? 0;
  const isWhole = known.every(({ value }) => Number.isInteger(value));
  function labelOf(edge: number): string {
    const below = edge === lowest ? Math.min(known[0]?.value ?? 0, edge) : (EDGES.findLast((each) => each < edge) ?? 0);
    const from = isWhole && edge !== lowest ? Math.floor(below) + 1 : below;
    return from === edge ? format(edge) : `${format(from)} to ${format(edge)}`;
  }
  const bars = new Map<string, Bar>();
  for (const { value, isStopped } of known) {
    const edge = Math.max(upTo(value), lowest);
    tally(bars, labelOf(edge), isStopped);
  }
  const unknown = known.length < runs.length ? `; unknown for ${plural(runs.length - known.length, 'run')}` : '';
  return (
    <Card
      title={title}
      aside={`median ${format(middle.value)}, most ${format(last.value)}${unknown}`}
      bars={[...bars.values()]}
    />
  );
}

function Reasons() {
  const { runs, stops } = useAudit();
  const bars = new Map<string, Bar>();
  for (const [index, { ending, outcome }] of runs.entries()) {
    const stop = stops[index];
    const own = outcome ? `Logged as ${clip(outcome, 24)}` : ending ? ENDINGS[ending] : 'The log ends with no answer';
    tally(bars, stop ? guardTitle(stop.guard) : own, Boolean(stop));
  }
  return (
    <Card
      title="Stop reasons"
      bars={[...bars.values()].sort((one, other) => other.runs - one.runs).slice(0, MOST_REASONS)}
    />
  );
}

export function AcrossRuns() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section tabIndex={0} aria-label="Across runs" className="relative flex min-h-0 flex-col gap-2 overflow-y-auto">
      <p className="flex items-center gap-1.5 text-xs text-muted">
        Bars count runs. <span className="ml-2 size-2 rounded-xs bg-blue" /> stopped by these limits
        <span className="ml-2 size-2 rounded-xs bg-stone" /> not stopped
      </p>
      <div className="grid gap-3 sm:grid-cols-2">
        <Reasons />
        <Spread title="Steps" of={({ steps }) => steps} />
        <Spread title="Cost" of={({ costUsd }) => costUsd} format={formatUsd} />
        <Spread title="Tokens" of={({ tokens }) => tokens} />
        <Spread title="Tool errors" of={({ toolErrors }) => toolErrors} />
        <Spread title="Repeated calls" of={({ repeats }) => repeats} />
      </div>
    </section>
  );
}
