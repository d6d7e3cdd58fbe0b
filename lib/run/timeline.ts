import type { EventOf, InputSize, RunEvent } from '../core/events';
import { type Firing, strongest } from '../core/firing';
import { clip } from '../core/format';
import { stringifyJson } from '../core/json';
import { addToLedger, emptyLedger } from '../core/ledger';
import { type Nanos, toUsd } from '../core/money';
import { HAND_OFF } from '../core/roles';
import { GIVE_UP, isHousekeeping, type Tool } from '../core/tool';
import { CONVERSATION_ENDS } from '../engine/conversation';
import { isSilent, type Tone, toneOfCall } from '../text/results';
import { changesOfFork } from './fork-changes';
import { isEffect } from './summary';
import {
  type AgentRow,
  type EffectRow,
  type FiringRow,
  type ForkRow,
  gotNowhere,
  type Marker,
  type RemarkRow,
  type ReportRow,
  type Row,
  type TurnRow,
  type UserRow,
} from './timeline-rows';

const LONGEST_CALL = 600;
const LONGEST_TEXT = 4000;

/** From the worst to the best. A step is as good as its best call. */
const MARKERS: Marker[] = ['stuck', 'no progress', 'exploring', 'solving', 'done'];

/** A log as people read it. It is folded one event at a time, so a long run costs no more for each new step. */
interface Timeline {
  readonly rows: readonly Row[];
  readonly effects: readonly EffectRow[];
  push(event: RunEvent): void;
  /** The index of the first row that was added or changed since this was last asked. */
  takeChanges(): number;
}

/** A row that later events still change. */
interface Open<Kind> {
  row: Kind;
  index: number;
}

/** The main agent, or a sub-agent or stage that is at work. */
interface Frame {
  head?: Open<AgentRow>;
  turn?: Open<TurnRow>;
  costBefore: Nanos;
  turnCost: Nanos;
  markerBefore?: Marker;
  /** What this agent has already read or done. */
  seen: Set<string>;
}

const byName = (tools: readonly Tool[]) => new Map(tools.map((tool) => [tool.name, tool]));

export function createTimeline(): Timeline {
  const rows: Row[] = [];
  const effects: EffectRow[] = [];
  const ledger = emptyLedger();
  const callers: Frame[] = [];
  /** The questions with no answer yet, by call. Whether the run may go on belongs to none. */
  const asked = new Map<number | undefined, Open<FiringRow>[]>();
  let frame: Frame = { costBefore: 0, turnCost: 0, seen: new Set() };
  let tools = new Map<string, Tool>();
  let size: InputSize = { prompt: 0, tools: 0, history: 0, ceiling: 0 };
  let calls = 0;
  let logIndex = -1;
  let changedFrom = 0;

  function add<Kind extends TurnRow | FiringRow | ReportRow | UserRow | RemarkRow | AgentRow | ForkRow>(
    fields: Kind,
  ): Open<Kind> {
    const row = { ...fields, depth: callers.length };
    return { row, index: rows.push(row) - 1 };
  }

  function change<Kind>({ row, index }: Open<Kind>): Kind {
    changedFrom = Math.min(changedFrom, index);
    return row;
  }

  const known = (cost: Nanos) => (ledger.unpriced ? null : toUsd(cost));

  function startTurn({ step, purpose, maxOutputTokens }: EventOf<'model-called'>): void {
    const blank = { reasoning: '', text: '', calls: [], ms: 0, costUsd: 0, totalUsd: toUsd(ledger.cost) };
    frame.markerBefore = frame.turn?.row.marker;
    frame.turn = add<TurnRow>({ kind: 'turn', calledAt: logIndex, step, purpose, size, maxOutputTokens, ...blank });
    frame.turnCost = 0;
  }

  function fork(event: EventOf<'run-forked'>): void {
    tools = byName(event.setup.tools);
    add({ kind: 'fork', step: event.step + 1, changes: changesOfFork(event) });
  }

  function startAgent({ name, task, call }: EventOf<'agent-started'>): void {
    const role = call === undefined ? 'Stage' : 'Sub-agent';
    const head = add<AgentRow>({
      kind: 'agent',
      role,
      name,
      task: clip(task.split('\n\n', 1).join(), LONGEST_CALL),
      costUsd: 0,
    });
    callers.push(frame);
    frame = { head, costBefore: ledger.cost, turnCost: 0, seen: new Set() };
  }

  function endAgent({ status }: EventOf<'agent-ended'>): void {
    if (frame.head) Object.assign(change(frame.head), { status, costUsd: known(ledger.cost - frame.costBefore) });
    frame = callers.pop() ?? frame;
  }

  /** A run that can be resumed ends with agents still at work. They show its end, until it goes on. */
  function markOpenAgents(status: AgentRow['status']): void {
    for (const { head, costBefore } of [...callers, frame]) {
      if (head) Object.assign(change(head), { status, costUsd: known(ledger.cost - costBefore) });
    }
  }

  function resume(): void {
    markOpenAgents(undefined);
    if (rows.at(-1)?.kind === 'report') rows.pop();
    changedFrom = Math.min(changedFrom, rows.length);
  }

  function addFirings(fired: Firing[], call?: number): void {
    const winner = strongest(fired);
    const refuses = winner?.action === 'stop' || winner?.action === 'block';
    for (const firing of fired) {
      const outranked = refuses && firing.action !== winner.action && firing.action !== 'note';
      const row = add<FiringRow>({ kind: 'firing', firing, outranked });
      if (firing.action === 'ask' && !outranked) asked.set(call, [...(asked.get(call) ?? []), row]);
    }
  }

  function takeAnswer({ call, approved, reason }: EventOf<'approval-answered'>): void {
    for (const row of asked.get(call) ?? [])
      change(row).answer = { approved, reason: reason && clip(reason, LONGEST_CALL) };
    asked.delete(call);
  }

  const setback = (): Marker => (gotNowhere(frame.markerBefore) ? 'stuck' : 'no progress');

  function chooseMarker({ tool, text, arguments: given }: EventOf<'call-finished'>, tone: Tone): Marker {
    if (tone === 'failed') return setback();
    if (tool === GIVE_UP.name || tool === HAND_OFF) return 'done';
    const isWrite = (tools.get(tool)?.sideEffect ?? 'read-only') !== 'read-only';
    // Many a write says nothing when it works.
    if (tone === 'empty' && !(isWrite && isSilent(text))) return setback();
    // A write often returns the same text each time, so its arguments decide whether it is a repeat.
    const news = isWrite || isHousekeeping(tools.get(tool)) ? tool + stringifyJson(given) : text;
    if (frame.seen.size === frame.seen.add(news).size && tone !== 'waiting') return setback();
    return isWrite ? 'solving' : 'exploring';
  }

  function finishCall(row: TurnRow, event: EventOf<'call-finished'>): void {
    const { step, tool, outcome, mayRepeat } = event;
    const call = row.calls[event.call - (row.calls[0]?.call ?? 0)];
    if (!call) return;
    const tone = toneOfCall(event);
    const marker = chooseMarker(event, tone);
    const isFirst = row.calls[0] === call;
    if (isFirst || MARKERS.indexOf(marker) > MARKERS.indexOf(row.marker ?? 'stuck')) row.marker = marker;
    Object.assign(call, { outcome, tone, result: clip(event.text, LONGEST_CALL), resultAt: logIndex });
    if (event.improvised) call.improvised = true;
    if (event.replayed) call.replayed = true;
    const sideEffect = tools.get(tool)?.sideEffect ?? 'read-only';
    if (isEffect(event, sideEffect)) {
      effects.push({
        step,
        tool,
        sideEffect,
        input: call.edited ?? call.input,
        outcome,
        resultAt: logIndex,
        mayRepeat,
      });
    }
  }

  function updateTurn(row: TurnRow, event: RunEvent): void {
    if (event.type === 'model-replied') {
      const { message, cutOff, charge } = event;
      Object.assign(row, {
        cutOff,
        charge,
        reasoning: clip(message.reasoning, LONGEST_TEXT),
        text: clip(message.text, LONGEST_TEXT),
      });
      if (event.purpose === 'step') {
        row.calls = message.calls.map(({ name, input }) => ({
          call: ++calls,
          tool: clip(name, 128),
          input: clip(input, LONGEST_CALL),
        }));
      }
      const isSentBack = cutOff || event.fired?.some(({ action }) => action === 'nudge' || action === 'stop');
      row.marker = row.calls.length > 0 ? 'exploring' : isSentBack || !message.text.trim() ? setback() : 'done';
    } else if (event.type === 'model-failed') {
      const { failure, charge, partialText = '' } = event;
      Object.assign(row, { failure, charge, text: clip(partialText, LONGEST_TEXT), marker: setback() });
    } else if (event.type === 'call-edited') {
      const call = row.calls.find((each) => each.call === event.call);
      if (call) call.edited = clip(stringifyJson(event.arguments), LONGEST_CALL);
    } else if (event.type === 'call-finished') finishCall(row, event);
  }

  return {
    rows,
    effects,
    push(event) {
      logIndex += 1;
      const costBefore = ledger.cost;
      addToLedger(ledger, event);
      if (event.type === 'run-started') tools = byName(event.tools);
      else if (event.type === 'run-forked') fork(event);
      else if (event.type === 'turn-wanted') size = event.input;
      else if (event.type === 'model-called') startTurn(event);
      else if (event.type === 'user-spoke')
        add({ kind: 'user', text: clip(event.text, LONGEST_CALL), ...(event.by === 'model' && { isSimulated: true }) });
      else if (event.type === 'conversation-ended') add({ kind: 'remark', text: CONVERSATION_ENDS[event.why] });
      else if (event.type === 'run-checked') add({ kind: 'remark', text: event.reason, verdict: event.verdict });
      else if (event.type === 'support-failed')
        add({ kind: 'remark', text: `The support model failed. ${event.failure.message}`, verdict: 'error' });
      else if (event.type === 'agent-started') startAgent(event);
      else if (event.type === 'agent-ended') endAgent(event);
      else if (event.type === 'run-ended') markOpenAgents(event.status);
      else if (event.type === 'run-resumed') resume();
      else if (event.type === 'approval-answered') takeAnswer(event);
      else if (frame.turn && ('ms' in event || event.type === 'call-edited')) {
        const row = change(frame.turn);
        updateTurn(row, event);
        frame.turnCost += ledger.cost - costBefore;
        row.ms += 'ms' in event ? event.ms : 0;
        row.costUsd = known(frame.turnCost);
        if (ledger.cost > costBefore) row.totalUsd = toUsd(ledger.cost);
      }

      if (event.fired)
        addFirings(
          event.fired,
          event.type === 'call-proposed' || event.type === 'call-edited' ? event.call : undefined,
        );
      const last = frame.turn?.row;
      const isReported = last?.purpose === 'report' && last.marker === 'done';
      if (event.type === 'run-ended' && event.status === 'stopped' && !isReported)
        add({ kind: 'report', text: event.answer });
    },
    takeChanges() {
      const from = changedFrom;
      changedFrom = rows.length;
      return from;
    },
  };
}

export function timelineRows(log: readonly RunEvent[]): readonly Row[] {
  const timeline = createTimeline();
  for (const event of log) timeline.push(event);
  return timeline.rows;
}

/** The whole text of a tool's result or of a model's reply, which a timeline's row clips. */
export function fullText(event: RunEvent | undefined): string {
  if (event?.type === 'model-replied')
    return [event.message.reasoning, event.message.text].filter(Boolean).join('\n\n');
  return event?.type === 'call-finished' ? event.text : '';
}
