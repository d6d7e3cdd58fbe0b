import type { Summary } from '../core/events';
import { clip } from '../core/format';
import type { ToolCall } from '../core/messages';
import { ASK_USER } from '../core/tool';
import { isFailure, saysNothingFound } from '../text/results';
import type { History } from './history';
import { callLine } from './report';
import { type Agent, toolNamed } from './state';

const MOST_LINES = { known: 8, done: 16, failed: 24 };
const LONGEST_WRITTEN = 4000;

/** The messages of all turns but the last `keep`, and the steps that they span. */
export function oldTurns({ messages, origins, summary }: History, keep: number) {
  const steps = origins.filter((_, index) => messages[index]?.role === 'assistant').map(({ step }) => step);
  const to = steps.at(-keep - 1) ?? summary?.to ?? 0;
  const old = messages.filter((_, index) => index > (summary ? 1 : 0) && (origins[index]?.step ?? 0) <= to);
  return { from: summary?.from ?? steps[0] ?? 0, to, old };
}

/** Adds the old turns to the summary so far. It reads what the model saw, so what was cut or discarded stays out. */
export function summarise(agent: Agent, keep: number, written?: string): Summary {
  const before = agent.history.summary;
  const { from, to, old } = oldTurns(agent.history, keep);
  const known = new Set(before?.known);
  const done = [...(before?.done ?? [])];
  const failed = new Set(before?.failed);

  const edits = new Map(agent.history.origins.map(({ edited }, index) => [agent.history.messages[index], edited]));
  let unanswered: ToolCall[] = [];
  for (const message of old) {
    if (message.role === 'assistant') unanswered = message.calls.toReversed();
    if (message.role !== 'tool') continue;
    const tool = toolNamed(agent, message.name);
    const asked = unanswered.pop()?.input ?? '';
    const line = callLine(message.name, edits.get(message) ?? asked, message.text);
    if (isFailure(message)) failed.add(line);
    else if (tool?.sideEffect !== 'read-only' || tool.name === ASK_USER.name) done.push(line);
    else if (saysNothingFound(message.text)) failed.add(line);
    else if (tool.acknowledgement === undefined) known.add(line);
  }

  const writtenLines = clip(written ?? '', LONGEST_WRITTEN).split('\n');
  return {
    from,
    to,
    by: written ? 'model' : 'log',
    known: written ? writtenLines.filter((line) => line.trim() !== '') : [...known].slice(-MOST_LINES.known),
    done: done.slice(-MOST_LINES.done),
    failed: [...failed].slice(-MOST_LINES.failed),
    leftOut:
      (before?.leftOut ?? 0) +
      Math.max(0, done.length - MOST_LINES.done) +
      Math.max(0, failed.size - MOST_LINES.failed),
  };
}
