import { readStream } from '../../core/bytes';
import { InputError, withPlace } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { LIMITS } from '../../core/limits';
import { distrustPrice } from '../../run/live-review';
import { pricedModelId } from '../../run/pricing';
import { toolsOf } from '../../scenario/agent-schema';
import { type AssignedLesson, type Assignment, readAnyLink, type Shared, writeFragment } from '../../scenario/link';
import { isRunLog, readRunLog, runLogHeader, runLogLine } from '../../scenario/run-log';
import { type CheckedScenario, checkScenario } from '../../scenario/scenario';
import { type ScenarioInput, scenarioJsonSchema } from '../../scenario/schema';
import { readFileText, readLines } from '../../scenario/text';
import type { Problem } from '../../scenario/validation/problems';
import { readPastedTools } from '../../tools/pasted';
import { distrustVariantPrices } from '../../tune/variant';
import type { Draft } from '../storage/database';
import { loadUncheckedRun } from '../storage/runs';
import { inspect, problemsIn } from './inspect';
import { currentRun, type RunSource, showRecorded } from './run-api';
import type { RunRecord } from './run-saver';
import { suggestSetting } from './suggest';

/** A scenario from a link or a file. */
export interface ImportedScenario
  extends Pick<Shared, 'input' | 'lesson' | 'base' | 'answers' | 'workId'>,
    Partial<Pick<Draft, 'yaml' | 'typed'>> {
  /** If a run came with it, the scenario that this ran. `showImportedRun` puts it on screen. */
  ran?: ScenarioInput;
  /** What the user should know of how it was read. */
  notes?: string[];
}

let importedRun: (() => Promise<void>) | undefined;

/** The lessons are mostly text, which a first run does not need. */
const loadLessonFinder = async () => (await import('../../lessons')).findLesson;

const readScenario = async (text: string) => (await import('../../scenario/yaml/scenario-file')).readScenario(text);

async function holdsRunLog(file: File): Promise<boolean> {
  for await (const { text } of readLines(readStream(file.stream()), file.name))
    if (text !== '') return isRunLog(text ?? '');
  return false;
}

function runLogFile({ input, guardsOff }: RunRecord, events: readonly RunEvent[]): Blob {
  return new Blob([runLogHeader(input, guardsOff), ...events.map(runLogLine)], { type: 'application/x-ndjson' });
}

const withKnownPrices = async (checked: CheckedScenario) =>
  (await distrustVariantPrices(await distrustPrice(checked))).input;

/** Scenarios and runs on their way in and out: YAML, links and files. */
export const documentApi = {
  inspect,
  suggestSetting,
  readPastedTools,
  scenarioJsonSchema,
  exampleScenario: async (id: string) => (await import('../../lessons')).exampleScenario(id),

  async yamlFor(input: ScenarioInput, before?: string): Promise<string> {
    return (await import('../../scenario/yaml/patch')).yamlFor(input, before);
  },

  async readYaml(text: string): Promise<{ input?: ScenarioInput; problems: Problem[] }> {
    try {
      return { input: (await readScenario(text)).input, problems: [] };
    } catch (error) {
      return { problems: problemsIn(error) };
    }
  },

  /** Without a `base`, a lesson is shared as it is set, and not as somebody's attempt. */
  async linkTo({ input: written, lesson, base, answers, workId }: Shared): Promise<string> {
    const { input } = checkScenario(written);
    return writeFragment(
      { input, lesson, base: base ?? (input.lesson && input), answers, workId },
      await loadLessonFinder(),
    );
  },

  /** A learner can hand back whatever they have. A teacher's lessons must be valid. */
  async linkToAssignment(assignment: Assignment): Promise<string> {
    for (const { base } of assignment.lessons) withPlace(`${base?.name ?? 'A lesson'}:`, () => checkScenario(base));
    return writeFragment(assignment, await loadLessonFinder());
  },

  async exportLimits(input: ScenarioInput): Promise<{ file: string; code: string }> {
    const { limitsAsCode, limitsAsFile } = await import('../../scenario/limits-export');
    const checked = checkScenario(input);
    const { scenario } = checked;
    const agent = { model: pricedModelId(scenario), price: scenario.model.price, tools: toolsOf(scenario) };
    const { guards = {} } = checked.input;
    return { file: limitsAsFile(guards, agent.tools), code: limitsAsCode(guards, agent) };
  },

  /** The scenario as it stands now, with the run on screen as it went. */
  async linkToRun(id: string, { input: written, lesson }: RunSource): Promise<string> {
    const { record, run } = currentRun(id);
    const { input } = checkScenario(written);
    return writeFragment(
      { input, lesson, events: run.log, ran: record.input, guardsOff: record.guardsOff },
      await loadLessonFinder(),
    );
  },

  async readLink(link: string): Promise<ImportedScenario | Assignment<AssignedLesson>> {
    const read = await readAnyLink(link, await loadLessonFinder());
    if ('lessons' in read) {
      for (const each of read.lessons) each.input = await withKnownPrices(checkScenario(each.input));
      return read;
    }
    const { lesson, base, events, guardsOff, answers, workId, ...shared } = read;
    const input = await withKnownPrices(shared);
    const ran = shared.ran ? await withKnownPrices(checkScenario(shared.ran)) : input;
    importedRun = events && (() => showRecorded({ input: ran, lesson, guardsOff }, [...events]));
    return { input, lesson, base, answers, workId, ran: events && ran };
  },

  async writeScenarioFile(draft: Pick<Draft, 'input' | 'yaml' | 'typed'>): Promise<string> {
    return (await import('./scenario-files')).writeScenarioFile(draft);
  },

  async readFile(file: File): Promise<ImportedScenario> {
    const notes: string[] = [];
    const note = (message: string) => notes.push(message);
    if (!(await holdsRunLog(file))) {
      const text = await readFileText(file, LIMITS.scenarioBytes, note);
      return { ...(await (await import('./scenario-files')).readScenarioFile(text, file.name)), notes };
    }
    const { events, guardsOff, ...recorded } = await readRunLog(readStream(file.stream()), file.name, note);
    const input = await withKnownPrices(recorded);
    importedRun = () => showRecorded({ input, guardsOff }, events);
    return { input, ran: events.length > 0 ? input : undefined, notes };
  },

  async showImportedRun(): Promise<void> {
    const showRun = importedRun;
    importedRun = undefined;
    await showRun?.();
  },

  exportShownRun(id: string): Blob {
    const { record, run } = currentRun(id);
    return runLogFile(record, run.log);
  },

  async exportStoredRun(id: string): Promise<Blob> {
    const found = await loadUncheckedRun(id);
    if (!found) throw new InputError('That run has been deleted.');
    return runLogFile(found.run, found.events);
  },
};
