import clsx from 'clsx';
import { lazy, Suspense, useEffect } from 'react';
import { plural } from '@/lib/core/format';
import { useDraft } from '@/lib/page/store/draft';
import { followDraft, tuner, useTune } from '@/lib/page/store/tune';
import { ModelCard } from '../playground/model/model-card';
import { PromptAndTools } from '../playground/setup/setup-panel';
import { Fold } from '../ui/fold';
import { PaneBar } from '../ui/pane-bar';
import { useAsync } from '../ui/use-async';
import { CaseList } from './case-list';
import { CellRuns } from './cell-runs';
import { History } from './history';
import { Results } from './results';
import { RunBar, RunSettings } from './run-bar';
import { VariantList } from './variant-list';
import { Welcome } from './welcome';

const YamlPanel = lazy(async () => ({ default: (await import('../playground/setup/yaml-panel')).YamlPanel }));

const PANES = [
  ['design', 'Set-up'],
  ['results', 'Results'],
] as const;

/** The scenario that the variants change. It is open at first only where there is nothing in it yet. */
function Agent() {
  const tools = useDraft(({ draft }) => draft?.input.tools?.length ?? 0);
  const findings = useDraft(({ inspection }) => inspection?.findings?.length ?? 0);
  const aside = `${plural(tools, 'tool')}${findings > 0 ? ` · ${plural(findings, 'suggestion')}` : ''}`;
  return (
    <div className="flex flex-col gap-2">
      <ModelCard />
      <Fold title="Prompt and tools" aside={aside} startsOpen={tools === 0}>
        <div className="flex flex-col gap-4 border-b pb-5">
          <PromptAndTools />
        </div>
      </Fold>
    </div>
  );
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
  const pane = (name: typeof shown) =>
    clsx('relative flex min-h-0 min-w-0 flex-col', name !== shown && 'max-lg:hidden');

  return (
    <main key={id} className="grid min-h-0 grow grid-rows-[1fr_auto] lg:grid-cols-[clamp(22rem,32%,32rem)_1fr]">
      <section
        aria-label="Set-up"
        className={clsx(pane('design'), 'bg-panel lg:border-r', !yamlOpen && 'overflow-y-auto')}
      >
        {yamlOpen ? (
          <Suspense>
            <YamlPanel />
          </Suspense>
        ) : (
          <div className="flex flex-col gap-6 p-4">
            <Agent />
            <VariantList problems={check?.problems ?? []} />
            <CaseList problems={check?.problems ?? []} />
            <RunSettings />
          </div>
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
