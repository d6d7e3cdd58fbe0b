import type { RunEvent } from '../../core/events';
import { clip } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { contextView } from '../../run/context-view';
import { fullText } from '../../run/timeline';
import { diffWorldChange } from '../../run/world-diff';
import { currentRun } from './run-api';

const LONGEST_LINE = 240;

let otherRun: { id: string; log: readonly RunEvent[] } | undefined;

/** Holds the log of a run that is read somewhere else than in the Playground. */
export function keepAside(id: string, log: readonly RunEvent[]): void {
  otherRun = { id, log };
}

const findLog = (id: string) => (otherRun?.id === id ? otherRun.log : currentRun(id).run.log);

/** Reads the parts of the run on screen that are too large to send unasked. */
export const logApi = {
  logLines(id: string, from: number, count: number) {
    return currentRun(id)
      .run.log.slice(from, from + count)
      .map(({ type, step, at, ...rest }, offset) => {
        const brief = stringifyJson(rest, (_key, value) =>
          typeof value === 'string' ? clip(value, LONGEST_LINE) : value,
        );
        return { index: from + offset, type, step, at, brief: clip(brief, LONGEST_LINE) };
      });
  },

  eventJson: (id: string, index: number) => stringifyJson(currentRun(id).run.log[index], null, 2),

  wholeText: (id: string, index: number) => fullText(findLog(id)[index]),

  seen(id: string, calledAt: number) {
    const view = contextView(findLog(id), calledAt);
    const tools = view?.context.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    return view && { parts: view.parts, agent: view.agent, tools: tools ?? [] };
  },

  changes(id: string, index: number) {
    const event = currentRun(id).run.log[index];
    return event?.type === 'call-finished' ? (event.changes ?? []).map(diffWorldChange) : [];
  },
};
