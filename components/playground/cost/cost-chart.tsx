import { useMemo } from 'react';
import { formatCount, formatUsd } from '@/lib/core/format';
import { useRun } from '@/lib/page/store/run';
import type { Row } from '@/lib/run/timeline-rows';
import { InputBar, InputLegend } from '../run/input-bar';

const [WIDTH, HEIGHT, TOP, BOTTOM, SIDE] = [300, 126, 16, 20, 5];
const OFF_LABEL_WIDTH = 180;
const MOST_POINTS = 150;
const MOST_MARKS = 30;
const FEWEST_STEPS = 5;

/** Dollars spent by the end of each step, and the steps at which a guard stepped in. */
function curveOf(rows: readonly Row[]) {
  const totals = [0];
  const marks = new Map<number, boolean>();
  for (const row of rows) {
    if (row.kind === 'turn' && row.marker) totals[row.step] = Math.max(row.totalUsd, totals[row.step] ?? 0);
    if (row.kind !== 'firing' || row.firing.action === 'note') continue;
    const { step, action } = row.firing;
    if (action === 'stop' || (marks.size < MOST_MARKS && !marks.has(step))) marks.set(step, action === 'stop');
  }
  return { totals, marks: [...marks] };
}

/** `through`: the first rows of the run, when the rest is not to be seen yet. */
export function CostChart({ through }: { through?: Row[] }) {
  const rows = useRun((state) => through ?? state.rows);
  const off = useRun(({ guardsOff, summary }) =>
    summary?.simulated && !summary.unguarded ? guardsOff?.totals : undefined,
  );
  const isOver = useRun(({ summary }) => !through && !!summary?.end);
  const { totals, marks } = useMemo(() => curveOf(rows), [rows]);
  const steps = totals.length - 1;
  const spent = totals.at(-1) ?? 0;
  const offSteps = (off?.length ?? 1) - 1;
  // Far enough for the two curves to part, and near enough for this run to fill the chart.
  const span = isOver
    ? Math.max(steps, Math.min(offSteps, Math.ceil(steps * 1.4)), 1)
    : Math.max(FEWEST_STEPS, Math.ceil(steps / 5) * 5);
  // A recorded run's bills can be far above the mock's, and then the two curves do not compare.
  const offShown = off && offSteps > steps && (off[steps] ?? 0) >= spent / 2 ? off.slice(0, span + 1) : undefined;
  // Scaled to where each curve is heading, or a run that has just begun would be drawn as a cliff.
  const heading = (values: readonly number[] = []) => ((values.at(-1) ?? 0) * span) / Math.max(values.length - 1, 1);
  const top = Math.max(heading(totals), heading(offShown)) || 1;

  const x = (step: number) => SIDE + (step / span) * (WIDTH - SIDE * 2);
  const y = (usd: number) => HEIGHT - BOTTOM - (usd / top) * (HEIGHT - BOTTOM - TOP);
  function line(values: readonly number[]): string {
    const stride = Math.ceil(values.length / MOST_POINTS);
    return values
      .flatMap((usd, step) => (step % stride === 0 || step === values.length - 1 ? `${x(step)},${y(usd)}` : []))
      .join(' ');
  }

  const offEnd =
    offShown && `guards off: ${formatUsd(offShown.at(-1) ?? 0)} by step ${formatCount(offShown.length - 1)}`;
  const label = `Cost by step: ${formatUsd(spent)} after ${formatCount(steps)} steps.${offShown ? ` With the ${offEnd}.` : ''}`;
  const lastTurn = rows.findLast((row) => row.kind === 'turn');
  return (
    <div className="flex flex-col gap-1">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={label}
        className="max-h-44 w-full fill-muted text-[11px]"
        strokeLinejoin="round"
        strokeLinecap="round"
      >
        <path d={`M${x(0)} ${y(0)}H${x(span)}`} className="stroke-line" />
        <text x={x(0)} y={HEIGHT - 4}>
          step 0
        </text>
        <text x={x(span)} y={HEIGHT - 4} textAnchor="end">
          {formatCount(span)}
        </text>
        {steps > span * 0.18 && steps < span * 0.85 && (
          <text x={x(steps)} y={HEIGHT - 4} textAnchor="middle">
            {steps}
          </text>
        )}
        {rows.length === 0 && (
          <text x={WIDTH / 2} y={HEIGHT / 2} textAnchor="middle">
            The cost of each step adds up here
          </text>
        )}
        {offShown && (
          <>
            <polyline
              points={line(offShown)}
              className="fill-none stroke-edge"
              strokeWidth="1.5"
              strokeDasharray="3 4"
            />
            <text
              x={Math.max(x(offShown.length - 1), OFF_LABEL_WIDTH)}
              y={y(offShown.at(-1) ?? 0) - 6}
              textAnchor="end"
            >
              {offEnd}
            </text>
          </>
        )}
        <polygon points={`${line(totals)} ${x(steps)},${y(0)}`} className="fill-blue/12" />
        <polyline points={line(totals)} className="fill-none stroke-blue" strokeWidth="2" />
        {marks.map(([step, stops]) => (
          <rect
            key={step}
            x={x(step) - 4}
            y={y(totals[step] ?? spent) - 4}
            width="8"
            height="8"
            rx={stops ? 1 : 4}
            className={stops ? 'fill-red' : 'fill-gold'}
          />
        ))}
      </svg>
      {/* Its lines are kept free, so that the limits below stay where they are when a run starts. */}
      <div className="min-h-9">
        {lastTurn && (
          <>
            <p className="mb-1 flex items-center gap-2 text-xs text-muted">
              Last request <InputBar size={lastTurn.size} className="h-1.5 grow" />
            </p>
            <InputLegend size={lastTurn.size} />
          </>
        )}
      </div>
    </div>
  );
}
