import { create } from 'zustand';
import type { EffectRow, Row } from '../../run/timeline-rows';
import type { ScenarioInput } from '../../scenario/schema';
import type { GuardsOff, Judgement, RunProgress, RunUpdate, Tail, WorkerMessage } from '../worker/protocol';
import { currentDraft, updateDraft } from './draft';
import { engineWorker } from './engine';
import { warnBeforeLeaving } from './leaving';
import { report } from './notices';
import { remember } from './tab';

/** How long a simulated step stays on screen before the next. */
export const SPEEDS = { '½×': 1400, '1×': 650, '4×': 160, Instant: 0 } as const;
export type Speed = keyof typeof SPEEDS;

interface RunState {
  summary?: RunProgress;
  rows: Row[];
  effects: EffectRow[];
  /** The scenario that the run on screen ran. */
  ranInput?: ScenarioInput;
  guardsOff?: GuardsOff;
  /** A real run's record, judged under the limits that are set now. */
  judgement?: Judgement;
  /** The worker is loading what the run needs. */
  starting: boolean;
  speed: Speed;
}

const NO_RUN = {
  summary: undefined,
  rows: [],
  effects: [],
  ranInput: undefined,
  guardsOff: undefined,
  judgement: undefined,
};

export const useRun = create<RunState>(() => ({ ...NO_RUN, starting: false, speed: '1×' }));

warnBeforeLeaving(() => {
  const { summary } = useRun.getState();
  return summary?.activity === 'running' && !summary.simulated;
});

function withTail<Item>(list: Item[], { from, items }: Tail<Item>): Item[] {
  return from === list.length && items.length === 0 ? list : list.slice(0, from).concat(items);
}

let inbox: RunUpdate[] = [];

function takeUpdates(): void {
  const summary = inbox.at(-1)?.summary;
  if (!summary) return;
  let { rows, effects, judgement } = useRun.getState();
  for (const update of inbox) {
    rows = withTail(rows, update.rows);
    effects = withTail(effects, update.effects);
    if (update.number === 0) judgement = undefined;
  }
  inbox = [];
  useRun.setState({ summary, rows, effects, judgement });
  if (summary.id !== currentDraft().runId) updateDraft({ runId: summary.id });
}

/** The old id stays, so that a reload in this moment opens a run that is in storage. */
function showVerdict(next: RunProgress): void {
  takeUpdates();
  useRun.setState(({ summary }) => ({ summary: summary && { ...next, id: summary.id } }));
}

export function forgetRun(): void {
  inbox = [];
  useRun.setState(NO_RUN);
}

export function receive(message: WorkerMessage): void {
  if (message.kind === 'trouble') report(engineWorker.explain(message.message));
  else if (message.kind === 'guards-off') useRun.setState({ guardsOff: message.guardsOff });
  else if (message.kind === 'verdict') showVerdict(message.summary);
  else {
    const { update } = message;
    if (update.summary.activity === 'running') remember('driving', update.summary.id);
    const isFirstInFrame = inbox.push(update) === 1;
    // A hidden tab gets no frames, so a run's start and its halts do not wait for one.
    if (update.number === 0 || update.summary.activity !== 'running') takeUpdates();
    else if (isFirstInFrame) requestAnimationFrame(takeUpdates);
  }
}
