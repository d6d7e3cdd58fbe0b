import { create } from 'zustand';
import { InputError } from '../../core/errors';
import { isSameJson } from '../../core/json';
import { formatPath, type Path, valueAt, withValueAt } from '../../core/paths';
import { distrustTools, protectIfNowReal } from '../../scenario/protection';
import type { ScenarioInput } from '../../scenario/schema';
import type { Problem } from '../../scenario/validation/problems';
import { type Draft, describeStorageError, type UnsentAnswer } from '../storage/database';
import { loadDraft, rescueDraft, saveDraft, takeRescued } from '../storage/drafts';
import type { Inspection } from '../worker/protocol';
import { engine } from './engine';
import { announce } from './notices';
import { oneAtATime } from './one-at-a-time';
import { catalog, usePage } from './page';

/** What a lesson keeps as it was set. They come with the lesson, so that the first load need not hold them. */
export interface Locks {
  /** The value at this path cannot be changed. */
  covers(path: Path, input: ScenarioInput): boolean;
  /** It, or something within it, cannot be changed, so it cannot be removed or moved. */
  touches(path: Path, input: ScenarioInput): boolean;
  objection(input: ScenarioInput): string | undefined;
}

interface DraftState {
  draft?: Draft;
  locks?: Locks;
  inspection?: Inspection;
  /** The scenario that the inspection is of, which lags while one types. */
  inspected?: ScenarioInput;
  /** Why the latest save failed. */
  unsaved?: string;
  yamlOpen: boolean;
  yamlProblems: Problem[];
}

export const useDraft = create<DraftState>(() => ({ yamlOpen: false, yamlProblems: [] }));

export function guardsDiffer(one: ScenarioInput, other: ScenarioInput | undefined): boolean {
  return !isSameJson(one.guards, other?.guards);
}

export function currentDraft(): Draft {
  const { draft } = useDraft.getState();
  if (!draft) throw new Error('No scenario is open.');
  return draft;
}

/** Throws when part of what is typed is not in the draft's scenario yet. `purpose` ends a sentence: "before running". */
export function requireFinished({ yaml, typed }: Draft, purpose: string): void {
  if (yaml?.pending) throw new InputError(`The YAML has a problem. Fix it, or discard it, ${purpose}.`);
  const [unfinished] = Object.keys(typed);
  if (unfinished) throw new InputError(`What is typed in ${unfinished} is not valid yet. Finish it ${purpose}.`);
}

export const useValue = (path: Path): unknown => useDraft(({ draft }) => valueAt(draft?.input, path));

export const useLocked = (path: Path, how: 'covers' | 'touches' = 'covers'): boolean =>
  useDraft(({ draft, locks }) => !!draft && !!locks?.[how](path, draft.input));

/** Tabs that have the same draft open follow each other's edits, so that neither saves over the other's. */
let otherTabs: BroadcastChannel | undefined;

export function followOtherTabs(): void {
  otherTabs = new BroadcastChannel('reins-drafts');
  otherTabs.onmessage = ({ data }: MessageEvent<Draft>) => takeOtherTabsEdit(data);
}

function takeOtherTabsEdit(edited: Draft): void {
  const { draft } = useDraft.getState();
  if (edited.id !== draft?.id) return;
  useDraft.setState({ draft: { ...edited, runId: draft.runId } });
  inspectDraft();
}

/** Takes in what another tab has saved since this one read the draft, and before it began to follow it. */
export async function catchUp(draft: Draft): Promise<void> {
  if (usePage.getState().embedded) return;
  const stored = await loadDraft(draft).catch(() => undefined);
  if (stored && stored.savedAt > currentDraft().savedAt) takeOtherTabsEdit(stored);
}

/** By id: the latest version of each draft, until storage has it. In an embed, it never does. */
export const inFlight = new Map<string, Draft>();

/** Stores the edits that a closed tab had not saved, and sets this tab to leave its own behind in the same way. */
export async function keepLastEdits(): Promise<void> {
  addEventListener('pagehide', () => inFlight.forEach(rescueDraft));
  await takeRescued(async (draft) => {
    const stored = await loadDraft(draft);
    if (stored && stored.savedAt > draft.savedAt) return;
    otherTabs?.postMessage(draft);
    await saveDraft(draft);
  });
}

export async function keepDraft(draft: Draft): Promise<void> {
  inFlight.set(draft.id, draft);
  if (usePage.getState().embedded) return;
  try {
    await saveDraft(draft);
    if (inFlight.get(draft.id) === draft) inFlight.delete(draft.id);
    if (useDraft.getState().unsaved) useDraft.setState({ unsaved: undefined });
  } catch (error) {
    useDraft.setState({ unsaved: describeStorageError(error) });
  }
}

export const inspectDraft = oneAtATime(async () => {
  const { id, input } = currentDraft();
  const inspection = await engine().inspect(input);
  if (currentDraft().id === id) useDraft.setState({ inspection, inspected: input });
});

/** Every change is saved at once, so a reload loses nothing. */
export function updateDraft(change: Partial<Draft>): void {
  const objection = change.input && useDraft.getState().locks?.objection(change.input);
  if (objection) {
    announce(objection);
    return;
  }
  const before = currentDraft();
  const draft = { ...before, ...change, savedAt: Date.now() };
  useDraft.setState({ draft });
  // A change of run alone is not sent: each tab has its own run, and the copy could undo another tab's newer edit.
  if (Object.keys(change).join() !== 'runId') otherTabs?.postMessage(draft);
  void keepDraft(draft);
  if (draft.input !== before.input) inspectDraft();
}

/** The scenario with its safety guards back on, if this change is the one that makes it real. */
export function protectedInput(next: ScenarioInput): ScenarioInput {
  const input = protectIfNowReal(currentDraft().input, next, catalog().guards);
  if (guardsDiffer(input, next)) {
    announce('Real calls cost money and can do harm, so max steps, the budget and approval are on again.');
  }
  return input;
}

/** The user has reviewed what is real in somebody else's scenario. `accepted`: the tools whose labels they trust. */
export function confirmForeign(accepted: string[]): void {
  const input = distrustTools(currentDraft().input, accepted, catalog().guards);
  updateDraft({ input, foreign: false, edited: true });
}

export function replaceInput(input: ScenarioInput, change: Partial<Draft> = {}): void {
  updateDraft({ ...change, input: protectedInput(input), edited: true });
}

/** Undefined removes the value, which brings its default back. */
export function edit(path: Path, value: unknown): void {
  replaceInput(withValueAt(currentDraft().input, path, value));
}

/** Keeps text that is not a value yet. Undefined says that the field is valid again. */
export function keepTyped(path: Path, text: string | undefined): void {
  updateDraft({ typed: withValueAt(currentDraft().typed, [formatPath(path)], text), edited: true });
}

export function removeTool(index: number): void {
  const { input, typed } = currentDraft();
  const moved = Object.entries(typed).flatMap(([place, text]) => {
    const [, number, rest] = /^tools\[(\d+)](.*)$/.exec(place) ?? [];
    if (Number(number) === index) return [];
    return [[Number(number) > index ? `tools[${Number(number) - 1}]${rest}` : place, text]];
  });
  replaceInput(withValueAt(input, ['tools', index], undefined), { typed: Object.fromEntries(moved) });
}

/** What is typed on the card with this `waitKey`. It is part of the draft, so it survives a reload. */
export function useUnsent(key: string): [UnsentAnswer, (change: UnsentAnswer) => void] {
  const unsent = useDraft(({ draft }) => draft?.unsent?.[key]) ?? {};
  const keep = (change: UnsentAnswer) =>
    updateDraft({ unsent: { ...currentDraft().unsent, [key]: { ...unsent, ...change } } });
  return [unsent, keep];
}
