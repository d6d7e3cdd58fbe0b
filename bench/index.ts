// npm run bench [-- DATA_FOLDER] [--only NAME] [--tasks FILE]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { errorMessage } from '../lib/core/errors';
import { formatList } from '../lib/core/format';
import type { Figure } from './figure';

const SELF_CONTAINED: Record<string, () => Promise<Figure[]>> = {
  'first-load': async () => (await import('./first-load')).benchFirstLoad(),
  steps: async () => (await import('./steps')).benchSteps(),
  heap: async () => (await import('./steps')).benchHeap(),
  page: async () => (await import('./page')).benchPage(),
  features: async () => (await import('./features')).benchFeatures(),
  'page-features': async () => (await import('./page-features')).benchPageFeatures(),
  'browser-model': async () => (await import('./browser-model')).benchBrowserModel(),
  peers: async () => (await import('./peers')).benchPeers(),
  library: async () => (await import('./library')).benchLibrary(),
  command: async () => (await import('./command')).benchCommand(),
  lessons: async () => (await import('./lessons')).benchLessons(),
  class: async () => (await import('./class')).benchClass(),
  tune: async () => (await import('./tune')).benchTune(),
  provider: async () => (await import('./provider')).benchProvider(),
  propose: async () => (await import('./propose')).benchPropose(),
  budget: async () => (await import('./budget')).benchBudget(),
  proxy: async () => (await import('./proxy')).benchProxy(),
  'proxy-budget': async () => (await import('./proxy-budget')).benchProxyBudget(),
};

const ON_DATA: Record<string, (dataFolder: string) => Promise<Figure[]>> = {
  'default-guards': async (folder) => (await import('./default-guards')).benchDefaultGuards(folder),
  estimates: async (folder) => (await import('./estimates')).benchEstimates(folder),
  audit: async (folder) => (await import('./audit')).benchAudit(folder),
  'audit-large': async (folder) => (await import('./audit-large')).benchLargeAudit(folder),
  'audit-folder': async (folder) => (await import('./audit-folder')).benchAuditFolder(folder),
  'audit-page': async (folder) => (await import('./audit-large')).benchAuditPage(folder),
  detector: async (folder) => (await import('./detector')).benchDetector(folder),
  'detector-fit': async (folder) => (await import('./detector-fit')).benchDetectorFit(folder),
  'cases-from-logs': async (folder) => (await import('./cases-from-logs')).benchCasesFromLogs(folder),
  wire: async (folder) => (await import('./wire')).benchWire(folder),
  'proxy-wire': async (folder) => (await import('./proxy-wire')).benchProxyWire(folder),
};

const ON_TASKS: Record<string, (file: string) => Promise<Figure[]>> = {
  'mock-tasks': async (file) => (await import('./mock-tasks')).benchMockTasks(file),
};

const ALL = [SELF_CONTAINED, ON_DATA, ON_TASKS].flatMap(Object.keys);

/** A figure that is not a number meets nothing. */
function meets({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return value <= atMost && value >= atLeast;
}

function describe(figure: Figure): string {
  const { name, value, unit, atMost, atLeast } = figure;
  const shown = value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 });
  const bounds = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`];
  const target = bounds.filter(Boolean).join(', ');
  const mark = meets(figure) ? target && 'ok' : 'MISS';
  return `  ${mark.padEnd(5)}${name.padEnd(72)} ${shown.padStart(8)} ${unit.padEnd(8)} ${target}`.trimEnd();
}

const command = new Command('npm run bench --')
  .argument('[data-folder]', 'the folder of recorded data')
  .addOption(new Option('--only <name>', 'run one benchmark').choices(ALL))
  .option('--tasks <file>', 'the JSONL file of tasks that mock-tasks scores')
  .parse();
const { only, tasks } = command.opts<{ only?: string; tasks?: string }>();
// npm runs a script in the project's folder, and says here where it was typed.
const typedPath = (path: string) => resolve(process.env.INIT_CWD ?? '', path);
const dataFolder = command.args[0] && typedPath(command.args[0]);
if (dataFolder && !existsSync(dataFolder)) command.error(`There is no folder ${dataFolder}.`, { exitCode: 2 });
if (!dataFolder && only && only in ON_DATA) command.error(`${only} needs the data folder.`, { exitCode: 2 });
if (!tasks && only && only in ON_TASKS) command.error(`${only} needs --tasks FILE.`, { exitCode: 2 });

const skipped: string[] = [];
const missed: string[] = [];
for (const name of only ? [only] : ALL) {
  const measuring =
    SELF_CONTAINED[name]?.() ??
    (dataFolder && ON_DATA[name]?.(dataFolder)) ??
    (tasks && ON_TASKS[name]?.(typedPath(tasks)));
  if (!measuring) {
    skipped.push(name);
    continue;
  }
  console.log(name);
  try {
    const figures = await measuring;
    console.log(figures.map(describe).join('\n'));
    if (!figures.every(meets)) missed.push(name);
  } catch (error) {
    console.log(`  MISS It could not be measured: ${errorMessage(error)}`);
    missed.push(name);
  }
}

if (skipped.length > 0) console.log(`\nSkipped, as their data was not given: ${formatList(skipped)}.`);
console.log(
  missed.length > 0 ? `\nMissed: ${formatList(missed)}.` : '\nEvery figure that was measured meets its target.',
);
process.exitCode = missed.length > 0 ? 1 : 0;
