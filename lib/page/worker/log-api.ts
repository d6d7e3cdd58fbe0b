import type { RunEvent } from '../../core/events';
import { clip } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { forkIndexOf } from '../../engine/fork';
import { contextView } from '../../run/context-view';
import { fullText } from '../../run/timeline';
import { diffWorldChange } from '../../run/world-diff';
import { browserModelOf } from '../../scenario/real-parts';
import type { Scenario } from '../../scenario/schema';
import { currentRun } from './run-api';

const LONGEST_LINE = 240;

let otherRun: { id: string; log: readonly RunEvent[]; scenario: Scenario } | undefined;

/** Holds the log of a run that is read somewhere else than in the Playground. */
export function keepAside(id: string, log: readonly RunEvent[], scenario: Scenario): void {
  otherRun = { id, log, scenario };
}

const findLog = (id: string) => (otherRun?.id === id ? otherRun.log : currentRun(id).run.log);

/** The model in the page that got this call, if one did. Before a fork, the model may have been another. */
function browserModelAt(id: string, calledAt: number) {
  const scenario = otherRun?.id === id ? otherRun.scenario : currentRun(id).prepared.scenario;
  return calledAt > forkIndexOf(findLog(id)) ? browserModelOf(scenario) : undefined;
}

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
    return (
      view && { parts: view.parts, agent: view.agent, tools: tools ?? [], inBrowser: !!browserModelAt(id, calledAt) }
    );
  },

  /** The request that a model in the page got, as JSON. */
  async sent(id: string, calledAt: number): Promise<string> {
    const model = browserModelAt(id, calledAt);
    const called = findLog(id)[calledAt];
    const context = contextView(findLog(id), calledAt)?.context;
    if (!model || !context || called?.type !== 'model-called') return '';
    const { sentRequest } = await import('./llama');
    return stringifyJson(await sentRequest(model, { ...called, ...context, inputTokens: 0 }), null, 2);
  },

  changes(id: string, index: number) {
    const event = currentRun(id).run.log[index];
    return event?.type === 'call-finished' ? (event.changes ?? []).map(diffWorldChange) : [];
  },
};
