import clsx from 'clsx';
import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import { formatterFor } from '@/components/playground/guards/guard-words';
import { withDial } from '@/lib/audit/suggest';
import { countByMark } from '@/lib/audit/totals';
import { formatCount } from '@/lib/core/format';
import { readJson, stringifyJson } from '@/lib/core/json';
import { auditor, useAudit } from '@/lib/page/store/audit';
import type { GuardEntry } from '@/lib/page/worker/catalog';
import { valueOfOption } from './limit-row';
import { ProgressBar } from './progress-bar';

const [WIDTH, HEIGHT] = [340, 132];
const PLOT = { left: 34, right: WIDTH - 14, top: 8, bottom: HEIGHT - 20 };
const MOST_TICKS = 6;
/** Waits for a drag of another limit to end before the chart is computed again. */
const SETTLE_MS = 150;

const SERIES = [
  { mark: 'bad', name: 'bad runs caught', look: 'text-blue', dash: undefined },
  { mark: 'good', name: 'good runs stopped', look: 'text-red', dash: '5 3' },
  { mark: 'unmarked', name: 'unmarked runs stopped', look: 'text-muted', dash: '1 3' },
] as const;

type Points = { limit: number; stopped: Uint8Array }[];

/** Which runs stop at each setting of one guard. Moving that guard's own slider does not change it. */
function useCurve(guard: GuardEntry): { points?: Points; share: number } {
  const { limits, runs, reading } = useAudit();
  const others = stringifyJson(withDial(limits, guard, 1));
  const key = `${guard.id} ${runs.length} ${others}`;
  const [state, setState] = useState<{ key?: string; points?: Points; share: number }>({ share: 0 });
  const isReading = reading !== undefined;
  useEffect(() => {
    let isCurrent = !isReading;
    const show = (share: number, points?: Points) =>
      isCurrent && setState((before) => (before.key === key && before.points ? before : { key, share, points }));
    const timer = setTimeout(async () => {
      // Limits that are not valid are named beside the sliders.
      const points =
        isCurrent &&
        (await auditor()
          .curve(
            readJson(others),
            guard.id,
            proxy((share) => show(share)),
          )
          .catch(() => []));
      if (points) show(1, points);
    }, SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      void auditor().cancel('curve');
    };
  }, [key, others, guard.id, isReading]);
  return state.key === key ? state : { share: 0 };
}

export function LimitChart({ guard }: { guard: GuardEntry }) {
  const { limits, marks } = useAudit();
  const { points, share } = useCurve(guard);
  const all = countByMark(marks);
  const series = SERIES.filter(({ mark }) => all[mark] > 0);
  const format = guard.dial ? formatterFor(guard.dial) : formatCount;
  const counted = (points ?? []).map(({ limit, stopped }) => ({
    limit,
    ...countByMark(marks, (index) => stopped[index]),
  }));
  const limit = limits[guard.id]?.on ? Number(valueOfOption(limits, guard, guard.dial?.option)) : NaN;
  const current = counted.findIndex((point) => point.limit >= limit);
  const x = (index: number) => PLOT.left + ((PLOT.right - PLOT.left) * index) / (counted.length - 1);
  const y = (part: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * part;
  const tickEvery = Math.ceil(counted.length / MOST_TICKS);
  const inWords = counted.map(
    (point) => `At ${format(point.limit)}: ${series.map(({ mark, name }) => `${point[mark]} ${name}`).join(', ')}.`,
  );

  return (
    <figure className="flex flex-col gap-1">
      <div className="grid items-center" style={{ aspectRatio: WIDTH / HEIGHT }}>
        {points ? (
          <svg
            role="img"
            aria-label={`${guard.title}: catches against false stops. ${inWords.join(' ')}`}
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            className="text-[11px]"
          >
            {[0, 0.5, 1].map((part) => (
              <g key={part}>
                <path d={`M${PLOT.left} ${y(part)}H${PLOT.right}`} className="stroke-line" />
                <text x={PLOT.left - 5} y={y(part) + 4} textAnchor="end" className="fill-muted">
                  {part * 100}%
                </text>
              </g>
            ))}
            {current >= 0 && <path d={`M${x(current)} ${PLOT.top}V${PLOT.bottom}`} className="stroke-ink" />}
            {counted.map(
              (point, index) =>
                index % tickEvery === 0 && (
                  <text key={point.limit} x={x(index)} y={HEIGHT - 4} textAnchor="middle" className="fill-muted">
                    {format(point.limit)}
                  </text>
                ),
            )}
            {series.map(({ mark, look, dash }) => (
              <g key={mark} className={look}>
                <polyline
                  points={counted.map((point, index) => `${x(index)},${y(point[mark] / all[mark])}`).join(' ')}
                  strokeDasharray={dash}
                  className="fill-none stroke-current stroke-2"
                />
                {current >= 0 && (
                  <circle
                    cx={x(current)}
                    cy={y((counted[current]?.[mark] ?? 0) / all[mark])}
                    r={3.5}
                    className="fill-current"
                  />
                )}
              </g>
            ))}
          </svg>
        ) : (
          <ProgressBar label={`Trying each setting of ${guard.title}`} share={share} />
        )}
      </div>
      <figcaption className="flex flex-wrap gap-x-3 text-xs text-muted">
        {series.map(({ name, look, dash }) => (
          <span key={name} className="flex items-center gap-1">
            <svg aria-hidden viewBox="0 0 14 2" className={clsx('w-3.5', look)}>
              <path d="M0 1H14" strokeDasharray={dash} className="stroke-current stroke-2" />
            </svg>
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
