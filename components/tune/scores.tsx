import clsx from 'clsx';
import { formatCount, formatUsd, plural } from '@/lib/core/format';
import type { Score } from '@/lib/tune/report';
import type { Interval } from '@/lib/tune/statistics';
import { describeStoppedPasses, formatShare, formatTally } from '@/lib/tune/wording';
import { guardTitle } from '../playground/guards/guard-words';
import { Badge } from '../ui/tones';

const VERDICTS = {
  better: { tone: 'green', word: 'better', colour: 'text-green' },
  worse: { tone: 'red', word: 'worse', colour: 'text-red' },
  'could-be-chance': { tone: 'grey', word: 'could be chance', colour: 'text-blue' },
} as const;

const ROW = 'grid items-center gap-x-5 gap-y-1 @xl:grid-cols-[13rem_1fr]';
const percent = (share: number) => `${share * 100}%`;

function IntervalBar({ interval: { rate, low, high }, colour }: { interval: Interval; colour: string }) {
  const label = `${formatShare(rate)}, with a 95% interval from ${formatShare(low)} to ${formatShare(high)}`;
  return (
    <div role="img" aria-label={label} title={label} className={clsx('relative mx-2 h-6', colour)}>
      <div className="absolute inset-x-0 top-1/2 border-t" />
      {[0, 0.5, 1].map((tick) => (
        <div key={tick} className="absolute inset-y-1.5 border-l" style={{ left: percent(tick) }} />
      ))}
      <div
        className="absolute inset-y-1.5 rounded-full bg-current opacity-30"
        style={{ left: percent(low), width: percent(high - low) }}
      />
      <div
        className="absolute top-1/2 size-4 -translate-1/2 rounded-full border-2 border-panel bg-current"
        style={{ left: percent(rate) }}
      />
    </div>
  );
}

function factsOf(score: Score): string {
  const { passRate, passK, meanSteps, meanCostUsd, heldUsd, errors, fired } = score;
  return [
    passRate && `${formatTally(score)} passed (${formatShare(passRate.low)} to ${formatShare(passRate.high)})`,
    passK && passK.k > 1 && `all ${passK.k} repeats passed in ${formatShare(passK.rate)} of cases (pass^${passK.k})`,
    errors > 0 && plural(errors, 'error'),
    meanSteps !== null && `${plural(Number(meanSteps.toFixed(1)), 'step')} and ${formatUsd(meanCostUsd ?? 0)} a run`,
    heldUsd > 0 && `${formatUsd(heldUsd)} held in all`,
    ...Object.entries(fired).map(([guard, runs]) => `${guardTitle(guard)} fired in ${formatCount(runs)}`),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A smaller share of the cost than this is not worth a sentence. */
const NOTABLE_SHARE = 0.1;

/** Two variants can pass alike while one of them burns money, which the pass rate hides. */
function costAgainst(baseline: Score | undefined, { meanCostUsd }: Score): string {
  if (!baseline?.meanCostUsd || meanCostUsd === null) return '';
  const change = meanCostUsd / baseline.meanCostUsd - 1;
  if (Math.abs(change) < NOTABLE_SHARE) return '';
  return `On average, a run cost ${formatCount(Math.round(Math.abs(change) * 100))}% ${change < 0 ? 'less' : 'more'}.`;
}

/** Each variant's pass rate on one scale. `judges`: false while the runs are still coming in. */
export function Scores({ scores, judges }: { scores: Score[]; judges: boolean }) {
  const isMixed = new Set(scores.map(({ simulated }) => simulated)).size > 1;
  return (
    <div className="@container flex flex-col gap-2">
      <ul aria-label="Pass rates" className="flex flex-col gap-4">
        {scores.map((score, index) => {
          const { name, passRate, difference, simulated } = score;
          const verdict = judges && difference && passRate ? VERDICTS[difference.verdict] : undefined;
          const isSame = difference?.wins === 0 && difference.losses === 0;
          // Only runs that both variants finished are compared, so the rates on screen can still differ.
          const sameInWords = passRate?.rate === scores[0]?.passRate?.rate ? 'same pass rate' : 'level on paired runs';
          return (
            <li key={name} className={ROW}>
              <p className="flex items-baseline justify-between gap-2">
                <span className="line-clamp-2 font-semibold wrap-anywhere">{name}</span>
                <span className="text-lg font-bold tabular-nums">{passRate ? formatShare(passRate.rate) : '–'}</span>
              </p>
              {passRate ? <IntervalBar interval={passRate} colour={verdict?.colour ?? 'text-muted'} /> : <span />}
              <p className="flex gap-1 self-start">
                {index === 0 && scores.length > 1 && <Badge tone="grey">baseline</Badge>}
                {verdict && <Badge tone={verdict.tone}>{isSame ? sameInWords : verdict.word}</Badge>}
                {isMixed && simulated && <Badge tone="amber">simulation</Badge>}
              </p>
              <div className="mx-2 text-xs/5 max-sm:mx-0">
                {verdict && (
                  <p>
                    {!isSame && difference?.sentence} <strong>{costAgainst(scores[0], score)}</strong>
                  </p>
                )}
                <p className="text-muted">{factsOf(score)}</p>
                {score.passedStopped > 0 && <p className="text-amber">{describeStoppedPasses(score)}</p>}
              </div>
            </li>
          );
        })}
      </ul>
      <div className={clsx(ROW, 'border-t pt-2 text-xs text-muted')}>
        <p>Pass rate, and its 95% interval</p>
        <p aria-hidden className="flex justify-between">
          <span>0%</span>
          <span className="ml-3">50%</span>
          <span>100%</span>
        </p>
      </div>
    </div>
  );
}
