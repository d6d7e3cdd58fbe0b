import { RotateCcw, X } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { clip, formatCount, formatUsd } from '@/lib/core/format';
import { useDraft } from '@/lib/page/store/draft';
import { present, usePage } from '@/lib/page/store/page';
import { advance, reset, useRun } from '@/lib/page/store/run';
import type { Row } from '@/lib/run/timeline-rows';
import { CostChart } from '../playground/cost/cost-chart';
import { SetupWarnings } from '../playground/run/before-run';
import { Waits } from '../playground/run/waits';
import { useScenarioName } from '../shell/scenario-menu';
import { Button } from '../ui/button';
import { Prose } from '../ui/field';
import { RowList } from './row-list';

/** More than a projector shows at once. */
const MOST_ROWS = 12;

/** The rows of the first turns, with what the guards did about them. */
function rowsThrough(rows: readonly Row[], turns: number): Row[] {
  let seen = 0;
  const end = rows.findIndex(({ kind }) => kind === 'turn' && ++seen > turns);
  return turns === 0 ? [] : rows.slice(0, end === -1 ? undefined : end);
}

function Opening() {
  const input = useDraft(({ draft }) => draft?.input);
  return (
    <div className="m-auto flex max-w-2xl flex-col gap-4 wrap-anywhere">
      {input?.lesson && (
        <p className="text-base whitespace-pre-line text-muted">
          <Prose text={input.lesson.story} />
        </p>
      )}
      <p className="text-2xl font-semibold text-balance">“{clip(input?.task ?? '', 400)}”</p>
    </div>
  );
}

const Key = ({ children }: { children: string }) => (
  <kbd className="rounded border border-current/40 px-1 font-sans text-[0.625rem] max-sm:hidden">{children}</kbd>
);

/** The run on screen in large type, one turn for each press of a key. */
export default function Presenter() {
  const name = useScenarioName();
  const { rows, summary, status } = useRun();
  const [cursor, setCursor] = useState(0);
  const stage = useRef<HTMLElement>(null);
  const shown = useMemo(() => rowsThrough(rows, cursor), [rows, cursor]);
  const turns = rows.filter(({ kind }) => kind === 'turn').length;
  const isAtEnd = cursor > 0 && cursor >= turns;
  const last = shown.findLast((row) => row.kind === 'turn');
  const canRunOn = status === 'empty' || status === 'paused';

  function next(): void {
    if (cursor < Math.max(turns, summary?.end ? 1 : 0)) setCursor(cursor + 1);
    else if (canRunOn) {
      // One step may bring several turns, such as a retry or a closing report.
      setCursor(Infinity);
      advance(1);
    }
  }
  const back = () => setCursor(Math.max(0, Math.min(cursor, turns) - 1));
  function restart(): void {
    setCursor(0);
    void reset();
  }
  const leave = () => present(false);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event;
    const isOn = (controls: string) => target instanceof Element && target.closest(controls);
    if (usePage.getState().dialog || event.metaKey || event.ctrlKey || event.altKey) return;
    if (key !== 'Escape' && isOn(key === ' ' ? 'input, textarea, button' : 'input, textarea')) return;
    // A presenter's remote sends Page Down and Page Up.
    const take = {
      ArrowRight: next,
      ' ': next,
      PageDown: next,
      ArrowLeft: back,
      PageUp: back,
      Home: restart,
      Escape: leave,
    }[key];
    if (take) event.preventDefault();
    take?.();
  });
  useEffect(() => {
    stage.current?.focus();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whatever is added
  useEffect(() => void stage.current?.scrollTo({ top: stage.current.scrollHeight }), [shown, summary?.activity]);

  return (
    <main data-presenter className="flex min-h-0 grow flex-col">
      <h1 className="shrink-0 truncate border-b bg-panel px-4 py-2 text-lg font-bold">{name}</h1>
      <div className="grid min-h-0 grow max-md:grid-rows-[1fr_auto] md:grid-cols-[1fr_14rem]">
        <section
          ref={stage}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
          tabIndex={0}
          aria-label="Steps"
          aria-live="polite"
          className="flex min-h-0 flex-col gap-2 overflow-y-auto p-4 outline-none *:shrink-0"
        >
          {cursor === 0 ? <Opening /> : <RowList rows={shown} from={Math.max(0, shown.length - MOST_ROWS)} />}
          {!summary && <SetupWarnings />}
          {isAtEnd && summary?.activity === 'waiting' && !summary.viewOnly && <Waits />}
          {isAtEnd && summary?.end && (
            <h2 className="rounded-xl bg-ink px-4 py-3 text-lg font-semibold text-panel">{summary.end.headline}</h2>
          )}
        </section>
        <section
          aria-label="Cost"
          className="flex justify-between gap-3 bg-panel p-4 tabular-nums max-md:border-t md:flex-col md:justify-start md:border-l"
        >
          <p className="text-3xl font-bold tracking-tight">
            {summary?.ledger.unpriced ? 'Cost unknown' : formatUsd(last?.totalUsd ?? 0)}
          </p>
          <p className="text-lg text-muted">{last ? `after step ${formatCount(last.step)}` : 'before step 1'}</p>
          <div className="max-md:hidden">{last && <CostChart through={shown} />}</div>
        </section>
      </div>
      <nav aria-label="Presenter" className="flex shrink-0 flex-wrap gap-1.5 border-t bg-panel px-4 py-2">
        <Button small aria-disabled={cursor === 0} onClick={back}>
          Back <Key>←</Key>
        </Button>
        <Button small look="primary" aria-disabled={isAtEnd && !canRunOn} onClick={next}>
          Next <Key>→</Key> <Key>Space</Key>
        </Button>
        <Button small look="quiet" icon={RotateCcw} onClick={restart}>
          Restart <Key>Home</Key>
        </Button>
        <Button small look="quiet" icon={X} className="ml-auto" onClick={leave}>
          Leave <Key>Esc</Key>
        </Button>
      </nav>
    </main>
  );
}
