import { diffOf } from '../analysis/change-diff';
import { contextView } from '../analysis/context-view';
import { clip } from '../core/format';
import { currentRun } from './run-api';

const LONGEST_LINE = 240;

/** Reads the parts of the run on screen that are too large to send unasked. */
export const logApi = {
  logLines(id: string, from: number, count: number) {
    return currentRun(id)
      .run.log.slice(from, from + count)
      .map(({ type, step, at, ...rest }, offset) => {
        const brief = JSON.stringify(rest, (_key, value) =>
          typeof value === 'string' ? clip(value, LONGEST_LINE) : value,
        );
        return { index: from + offset, type, step, at, brief: clip(brief, LONGEST_LINE) };
      });
  },

  eventJson: (id: string, index: number) => JSON.stringify(currentRun(id).run.log[index], null, 2),

  /** The whole text of a tool's result or of a model's reply. */
  wholeText(id: string, index: number): string {
    const event = currentRun(id).run.log[index];
    if (event?.type === 'model-replied')
      return [event.message.reasoning, event.message.text].filter(Boolean).join('\n\n');
    return event?.type === 'call-finished' ? event.text : '';
  },

  seen(id: string, calledAt: number) {
    const view = contextView(currentRun(id).run.log, calledAt);
    const tools = view?.context.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    return view && { parts: view.parts, agent: view.agent, tools: tools ?? [] };
  },

  changes(id: string, index: number) {
    const event = currentRun(id).run.log[index];
    return event?.type === 'call-finished' ? (event.changes ?? []).map(diffOf) : [];
  },
};
