import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { LIMITS, tooLarge } from '../core/limits';
import { toolsOf } from '../formats/agent-schema';
import { readLink, writeFragment } from '../formats/link';
import { isRunLog, readRunLog, runLogHeader, runLogLine } from '../formats/run-log';
import { checkScenario } from '../formats/scenario';
import { type ScenarioInput, scenarioJsonSchema } from '../formats/scenario-schema';
import type { Problem } from '../formats/validation/problems';
import { decodeText } from '../formats/validation/validate';
import { exampleScenario, findLesson } from '../lessons';
import { distrustVariantPrices } from '../runner/experiment/variant-prices';
import { distrustPrice } from '../runner/live-review';
import { pricedModelId } from '../runner/pricing';
import { loadUncheckedRun } from '../storage/runs';
import { readPastedTools } from '../tools/pasted';
import { inspect, problemsIn } from './inspect';
import { currentRun, type RunSource, showRecorded } from './run-api';
import { suggestSetting } from './suggest';

/** A scenario from outside. If a run came with it, `showArrivedRun` puts that on screen. */
export type Arrival = RunSource & { base?: ScenarioInput; yaml?: string; hasRun: boolean };

let arrivedRun: (() => Promise<void>) | undefined;

const readScenario = async (text: string) => (await import('../formats/scenario-file')).readScenario(text);

function runLogFile(input: ScenarioInput, events: readonly RunEvent[]): Blob {
  return new Blob([runLogHeader(input), ...events.map(runLogLine)], { type: 'application/x-ndjson' });
}

/** Scenarios and runs on their way in and out: YAML, links and files. */
export const documentApi = {
  inspect,
  suggestSetting,
  readPastedTools,
  scenarioJsonSchema,
  exampleScenario,

  async yamlFor(input: ScenarioInput, before?: string): Promise<string> {
    return (await import('../formats/yaml/patch')).yamlFor(input, before);
  },

  async readYaml(text: string): Promise<{ input?: ScenarioInput; problems: Problem[] }> {
    try {
      return { input: (await readScenario(text)).input, problems: [] };
    } catch (error) {
      return { problems: problemsIn(error) };
    }
  },

  /** Without a `base`, a lesson is shared as it is set, and not as somebody's attempt. */
  linkTo({ input: written, lesson, base }: RunSource & { base?: ScenarioInput }): Promise<string> {
    const { input } = checkScenario(written);
    return writeFragment({ input, lesson, base: base ?? (input.lesson && input) }, findLesson);
  },

  async exportLimits(input: ScenarioInput): Promise<{ file: string; code: string }> {
    const { limitsAsCode, limitsAsFile } = await import('../formats/limits-export');
    const { scenario } = checkScenario(input);
    const agent = { model: pricedModelId(scenario), price: scenario.model.price, tools: toolsOf(scenario) };
    return { file: limitsAsFile(scenario.guards), code: limitsAsCode(scenario.guards, agent) };
  },

  linkToRun(id: string): Promise<string> {
    const { record, run } = currentRun(id);
    return writeFragment({ input: record.input, lesson: record.lesson, events: run.log }, findLesson);
  },

  async readLink(link: string): Promise<Arrival> {
    const { lesson, base, events, ...shared } = await readLink(link, findLesson);
    const checked = await distrustVariantPrices(await distrustPrice(shared));
    arrivedRun = events && (() => showRecorded(checked, lesson, events));
    return { input: checked.input, lesson, base, hasRun: !!events };
  },

  async readFile(file: File): Promise<Arrival> {
    const isRun = isRunLog(await file.slice(0, LIMITS.scenarioBytes).text());
    const limit = isRun ? LIMITS.logBytes : LIMITS.scenarioBytes;
    if (file.size > limit) throw tooLarge(file.name, limit);
    const text = decodeText(await file.arrayBuffer(), file.name);
    if (!isRun) {
      const { input } = await readScenario(text);
      return { input, yaml: /^\s*\{/.test(text) ? undefined : text, hasRun: false };
    }
    const { events, ...recorded } = readRunLog(text);
    const checked = await distrustVariantPrices(await distrustPrice(recorded));
    arrivedRun = () => showRecorded(checked, undefined, events);
    return { input: checked.input, hasRun: true };
  },

  async showArrivedRun(): Promise<void> {
    const showRun = arrivedRun;
    arrivedRun = undefined;
    await showRun?.();
  },

  exportShownRun(id: string): Blob {
    const { record, run } = currentRun(id);
    return runLogFile(record.input, run.log);
  },

  async exportStoredRun(id: string): Promise<Blob> {
    const found = await loadUncheckedRun(id);
    if (!found) throw new InputError('That run has been deleted.');
    return runLogFile(found.run.input, found.events);
  },
};
