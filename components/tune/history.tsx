import { Trash2, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { formatCount, plural } from '@/lib/core/format';
import type { StoredExperiment } from '@/lib/page/storage/database';
import { compareWith, removeExperiment, restoreExperiment, showExperiment, useTune } from '@/lib/page/store/tune';
import type { ExperimentView } from '@/lib/page/worker/experiment-session';
import { describeChanges } from '@/lib/scenario/edits/diff';
import { UNTITLED } from '../shell/scenario-menu';
import { Button, IconButton } from '../ui/button';
import { Confirmed } from '../ui/confirmed';
import { Section } from '../ui/field';
import { formatTime } from '../ui/format-time';
import { Badge } from '../ui/tones';
import { usePaged } from './paged';
import { Scores } from './scores';

const PAGE = 8;

export const whenOf = ({ startedAt }: StoredExperiment): string => formatTime(startedAt);

/** Another experiment on the same scale, with what differs between the scenarios that the two ran. */
export function Earlier({ view, className }: { view: ExperimentView; className: string }) {
  const earlier = useTune((state) => state.earlier);
  const card = useRef<HTMLElement>(null);
  const changes = earlier ? describeChanges(earlier.experiment.input, view.experiment.input) : [];
  const { shown, pager } = usePaged(changes, PAGE, 'changes');
  useEffect(() => void (earlier && card.current?.scrollIntoView({ block: 'nearest' })), [earlier]);
  if (!earlier) return null;
  return (
    <section ref={card} aria-label="The other experiment" className={className}>
      <div className="flex items-start justify-between gap-2">
        <h2 className="font-semibold">Compared with the experiment of {whenOf(earlier.experiment)}</h2>
        <IconButton small label="Stop comparing" icon={X} onClick={() => compareWith(undefined)} />
      </div>
      <Scores scores={earlier.report.variants} judges />
      <div className="flex flex-col gap-1.5 text-xs">
        <h3 className="text-sm font-semibold">
          {changes.length > 0 ? 'What changed, from that one to the one above' : 'Both ran the very same scenario.'}
        </h3>
        {shown.map(({ place, before = 'nothing', after = 'nothing' }) => (
          <p key={place} className="wrap-anywhere">
            <code>{place}</code>: <del className="text-red">{before}</del> →{' '}
            <ins className="text-green no-underline">{after}</ins>
          </p>
        ))}
        {pager}
      </div>
    </section>
  );
}

function Entry({ experiment }: { experiment: StoredExperiment }) {
  const { id, input, runs, done, headline } = experiment;
  const shownId = useTune(({ view }) => view?.experiment.id);
  const isRunning = useTune(({ running }) => running?.id === id);
  const summary = done < runs ? `${formatCount(done)} of ${plural(runs, 'run')} done.` : headline;
  return (
    <li className="flex flex-wrap items-center justify-end gap-x-1.5 gap-y-1 px-3 py-2">
      <div className="min-w-0 grow basis-60">
        <p className="line-clamp-2 wrap-anywhere">{isRunning ? 'Running…' : summary}</p>
        <p className="truncate text-xs text-muted">
          {whenOf(experiment)} · {input.name || UNTITLED}
        </p>
      </div>
      <div className="flex flex-wrap items-center justify-end gap-1.5">
        {id === shownId ? (
          <Badge tone="grey">on screen</Badge>
        ) : (
          <Button small onClick={() => showExperiment(id)}>
            Show
          </Button>
        )}
        {shownId && id !== shownId && (
          <Button small onClick={() => compareWith(id)}>
            Compare
          </Button>
        )}
        <Button
          small
          title="Opens the scenario that it ran, as a new one"
          onClick={() => restoreExperiment(experiment)}
        >
          Restore
        </Button>
        <Confirmed label="Delete for good" onConfirm={() => removeExperiment(id)}>
          {(ask) => <IconButton small label="Delete" icon={Trash2} disabled={isRunning} onClick={ask} />}
        </Confirmed>
      </div>
    </li>
  );
}

export function History() {
  const history = useTune((state) => state.history);
  const { shown, pager } = usePaged(history, PAGE, 'experiments');
  if (history.length === 0) return null;
  return (
    <Section title="Your experiments" aside="each with the scenario that it ran">
      <ul className="divide-y rounded-xl border bg-panel">
        {shown.map((experiment) => (
          <Entry key={experiment.id} experiment={experiment} />
        ))}
      </ul>
      {pager}
    </Section>
  );
}
