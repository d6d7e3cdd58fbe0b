import type { EventOf, Purpose, RunEvent } from '../core/events';
import type { Context, Message } from '../core/messages';
import { apply } from '../engine/apply';
import { contextFor } from '../engine/context';
import type { History } from '../engine/history';
import { emptyState } from '../engine/state';

/** What became of one part of the context. `discarded` lost the lines that the model threw out. */
type PartStatus =
  | { is: 'pinned' | 'board' }
  | { is: 'kept'; step: number }
  | { is: 'cut' | 'discarded'; step: number; charactersCut: number }
  | { is: 'summarised'; from: number; to: number; by: 'log' | 'model' };

export type ContextPart = PartStatus & { message: Message | { role: 'system'; text: string } };

interface ContextView {
  /** Exactly what was sent. */
  context: Context;
  /** The same, less the tools, in order and marked. */
  parts: ContextPart[];
  /** The sub-agent or stage that saw it. */
  agent?: string;
}

/** Where in the log a model call was sent: the last try at a step, or the summary or report that followed one. */
export function findModelCall(log: readonly RunEvent[], step: number, purpose: Purpose = 'step'): number {
  return log.findLastIndex(
    (event) => event.type === 'model-called' && event.step === step && event.purpose === purpose,
  );
}

function partStatus({ origins, summary }: History, index: number): PartStatus {
  const { step = 0, cut = 0, discarded = false } = origins[index] ?? {};
  if (index === 0) return { is: 'pinned' };
  if (index === 1 && summary) return { is: 'summarised', from: summary.from, to: summary.to, by: summary.by };
  return discarded || cut > 0
    ? { is: discarded ? 'discarded' : 'cut', step, charactersCut: cut }
    : { is: 'kept', step };
}

function buildView(before: readonly RunEvent[], { purpose }: EventOf<'model-called'>): ContextView {
  const state = emptyState();
  for (const event of before) apply(state, event);
  const context = contextFor(state, before, purpose);
  const { system, board, history, name } = state.agent;
  const parts: ContextPart[] = [];
  if (system) parts.push({ is: 'pinned', message: { role: 'system', text: system } });
  if (board && purpose === 'step') parts.push({ is: 'board', message: { role: 'system', text: board } });
  context.messages.forEach((message, index) => void parts.push({ ...partStatus(history, index), message }));
  return { context, parts, ...(name && { agent: name }) };
}

/** What the model saw in the call that was sent at this index of the log. Undefined if none was. */
export function contextView(log: readonly RunEvent[], calledAt: number): ContextView | undefined {
  const called = log[calledAt];
  return called?.type === 'model-called' ? buildView(log.slice(0, calledAt), called) : undefined;
}
