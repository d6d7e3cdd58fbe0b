import { formatUsd } from '@/lib/core/format';
import { toUsd } from '@/lib/core/money';
import { valueAt } from '@/lib/core/paths';
import { GIVE_UP } from '@/lib/core/tool';
import { edit } from '@/lib/page/store/draft';
import { catalog, openDialog } from '@/lib/page/store/page';
import { haveLimitsMoved, resume, runAfresh, runWithoutGuards } from '@/lib/page/store/run';
import type { RunProgress } from '@/lib/page/worker/protocol';
import type { Row } from '@/lib/run/timeline-rows';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { switchModel } from '../model/model-input';
import { attachTools } from '../setup/attach';
import { editTool } from '../setup/tool-card';
import { toolsOf } from '../setup/tool-entry';

type NextStep = readonly [label: string, take: () => void];

/** A run that goes wrong mostly does so on its latest result. */
function editFailingTool(rows: readonly Row[], input: ScenarioInput): NextStep[] {
  const calls = rows.slice(-10).flatMap((row) => (row.kind === 'turn' ? row.calls : []));
  const last = calls.findLast(({ outcome }) => outcome === 'ok' || outcome === 'error');
  const index = toolsOf(input).findIndex(({ name }) => name === last?.tool);
  if (!last || index === -1) return [];
  const open = () => editTool(index, 'responses');
  if (last.tone === 'failed') return [["Fix the tool's error message", open]];
  return last.tone === 'empty' ? [['Improve the empty result', open]] : [];
}

function letItGiveUp(): void {
  attachTools([{ name: GIVE_UP.name }]);
  runAfresh();
}

function fallBackToMock(): void {
  switchModel({ provider: 'mock' });
  runAfresh();
}

function hasGuards(input: ScenarioInput): boolean {
  return catalog().guards.some(({ id, optIn }) => (valueAt(input, ['guards', id]) ?? !optIn) !== false);
}

function restoreGuards(): void {
  edit(['guards'], undefined);
  runAfresh();
}

/** What is worth trying after this run, the most useful first. */
export function nextSteps(
  { id, end, ledger, simulated, realModel, inBrowser, unguarded, viewOnly }: RunProgress,
  rows: readonly Row[],
  input: ScenarioInput,
): NextStep[] {
  const chooseModel = () => openDialog({ is: 'model' });
  if (viewOnly) return [];
  const retry: NextStep[] = end?.canResume ? [['Resume', () => resume(id)]] : [];
  if (end?.byHeld) {
    const held = ledger.held > 0 ? formatUsd(toUsd(ledger.held)) : 'what is held';
    return [[`Release ${held} and resume`, () => resume(id, true)], ...(haveLimitsMoved() ? retry : [])];
  }
  if (end?.bySupport) {
    const chooseSupport = () => openDialog({ is: 'part', path: ['supportModel'] });
    return [...retry, ['Check the support model', chooseSupport]];
  }
  const hasModelFailed = end?.status === 'failed' || (end?.status === 'stopped' && end.canResume);
  if (hasModelFailed && realModel)
    return [
      ...retry,
      [inBrowser ? 'Change the model' : 'Check the connection', chooseModel],
      ['Use the mock instead', fallBackToMock],
    ];
  if (unguarded)
    return [hasGuards(input) ? ['Run with your guards', runAfresh] : ['Run with the default guards', restoreGuards]];
  const real: NextStep[] = realModel ? [] : [['Try a real model', () => openDialog({ is: 'model', wantsReal: true })]];
  if (end?.status === 'answered' && !realModel) return [['Try another behaviour', chooseModel], ...real];
  if (end?.status !== 'stopped') return end?.status === 'cancelled' ? retry : real;

  const runaway: NextStep[] = simulated ? [['Run without guards', runWithoutGuards]] : [];
  const mend = editFailingTool(rows, input);
  const isStuck = mend.length > 0 && !toolsOf(input).some(({ name }) => name === GIVE_UP.name);
  const wayOut: NextStep[] = isStuck ? [['Let it give up', letItGiveUp]] : [];
  return [...runaway, ...mend, ...wayOut, ...real];
}
