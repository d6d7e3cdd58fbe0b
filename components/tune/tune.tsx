import clsx from 'clsx';
import { lazy, Suspense, useEffect, useLayoutEffect } from 'react';
import { formatCount } from '@/lib/core/format';
import { useDraft } from '@/lib/page/store/draft';
import { followDraft, tuner, useTune } from '@/lib/page/store/tune';
import type { Problem } from '@/lib/scenario/validation/problems';
import { ModelCard } from '../playground/model/model-card';
import { PromptAndTools } from '../playground/setup/setup-panel';
import { PaneBar } from '../ui/pane-bar';
import { Segments } from '../ui/segments';
import { useAsync } from '../ui/use-async';
import { CaseList } from './case-list';
import { CellRuns } from './cell-runs';
import { History } from './history';
import { Results } from './results';
import { ProposeSection, RunBar, RunSettings } from './run-bar';
import { VariantList } from './variant-list';
import { Welcome } from './welcome';

const YamlPanel = lazy(async () => ({ default: (await import('../playground/setup/yaml-panel')).YamlPanel }));

const PANES = [
  ['design', 'Set-up'],
  ['results', 'Results'],
] as const;

/** One part at a time, since each can be many screens long. */
function SetUp({ problems }: { problems: Problem[] }) {
  const part = useTune((state) => state.part);
  const { cases = [], variants = [] } = useDraft(({ draft }) => draft?.input) ?? {};
  const counted = (title: string, { length }: unknown[]) => (length > 0 ? `${title} · ${formatCount(length)}` : title);
  const parts = [
    ['agent', 'Prompt and tools'],
    ['cases', counted('Cases', cases)],
    ['variants', counted('Variants', variants)],
  ] as const;
  return (
    <>
      <Segments
        label="Part of the set-up"
        className="border-b p-2 *:grow *:px-1.5"
        value={part}
        choices={parts}
        onChange={(next) => useTune.setState({ part: next })}
      />
      <div key={part} className="relative flex flex-col gap-5 overflow-y-auto p-4 *:shrink-0">
        {part !== 'cases' && <ModelCard />}
        {part === 'agent' && <PromptAndTools />}
        {part === 'cases' && <CaseList problems={problems} />}
        {part === 'variants' && <VariantList problems={problems} />}
        {part === 'variants' && <ProposeSection />}
        {part === 'variants' && <RunSettings />}
      </div>
    </>
  );
}

/** A blank scenario starts at its prompt. */
function showFirstPart(): void {
  const { tools, system, cases, variants } = useDraft.getState().draft?.input ?? {};
  const hasAgent = system || tools?.length || cases?.length || variants?.length;
  const usual = hasAgent ? 'variants' : 'agent';
  useTune.setState(({ opensAtCases }) => ({ part: opensAtCases ? 'cases' : usual, opensAtCases: false }));
}

export default function Tune() {
  const { id, input, foreign, experimentId } = useDraft((state) => state.draft) ?? {};
  const yamlOpen = useDraft((state) => state.yamlOpen);
  const shown = useTune(({ pane }) => pane);
  const view = useTune((state) => state.view);
  const cell = useTune((state) => state.cell);
  const { value: check } = useAsync(async () => input && (await tuner()).check({ input, foreign }), [input, foreign]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the draft to another experiment
  useEffect(followDraft, [id, experimentId]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each scenario
  useLayoutEffect(showFirstPart, [id]);
  const pane = (name: typeof shown) =>
    clsx('relative flex min-h-0 min-w-0 flex-col', name !== shown && 'max-lg:hidden');

  return (
    <main key={id} className="grid min-h-0 grow grid-rows-[1fr_auto] lg:grid-cols-[clamp(22rem,32%,32rem)_1fr]">
      <section aria-label="Set-up" className={clsx(pane('design'), 'bg-panel lg:border-r')}>
        {yamlOpen ? (
          <Suspense>
            <YamlPanel />
          </Suspense>
        ) : (
          <SetUp problems={check?.problems ?? []} />
        )}
      </section>
      <section aria-label="Results" className={clsx(pane('results'), 'lg:row-span-2')}>
        {view && cell && <CellRuns view={view} cell={cell} />}
        <div
          className={clsx(
            'run-column relative flex flex-col gap-5 overflow-y-auto py-4 *:shrink-0',
            view && cell && 'hidden',
          )}
        >
          {view ? <Results view={view} /> : <Welcome />}
          <History />
        </div>
      </section>
      <RunBar check={check} />
      <div className="lg:hidden">
        <PaneBar panes={PANES} shown={shown} onShow={(next) => useTune.setState({ pane: next })} />
      </div>
    </main>
  );
}
