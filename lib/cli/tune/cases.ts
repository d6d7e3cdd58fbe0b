import { auditLog } from '../../audit/audit';
import type { LogFile } from '../../audit/importers/bytes';
import { gatherLogs } from '../../audit/importers/folders';
import { InputError, inputProblem } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { createCaseCollector } from '../../run/cases-from-runs';
import { toolsOf } from '../../scenario/agent-schema';
import type { ScenarioInput } from '../../scenario/schema';
import { readCases } from '../../tune/cases-table';
import { displayName, readText, STDIN, tryStat, withFileName } from '../files';
import { openLogFile, openLogFiles } from '../log-files';
import type { Source } from '../run/source';
import { sayAside } from '../terminal';

/** Undefined when the files hold no run. */
async function readLogs(path: string, files: LogFile[], input: ScenarioInput, tools: string[]) {
  const collector = createCaseCollector(input, tools);
  const { logs, unread } = await gatherLogs(files);
  const messages = unread.map(({ message }) => message);
  let runs = 0;
  for (const log of logs) {
    try {
      for await (const entry of auditLog(log)) {
        if (entry.kind === 'problem' || entry.kind === 'warning') messages.push(entry.message);
        if (entry.kind !== 'run') continue;
        collector.add(entry.run);
        runs += 1;
      }
    } catch (error) {
      messages.push(inputProblem(error));
    }
  }
  if (runs === 0) return undefined;
  for (const message of messages) sayAside(message);
  return withFileName(path, collector.finish);
}

async function readTable(path: string, file: LogFile | undefined, input: ScenarioInput, tools: string[]) {
  if (!file) throw new InputError(`${path} holds no run to make a case of.`);
  // What came down a pipe has been read once already.
  const text = await readText(
    path,
    LIMITS.scenarioBytes,
    path !== STDIN && tryStat(path)?.isFile() ? undefined : file.stream(),
  );
  const { cases, notes } = withFileName(path, () => readCases(text, tools));
  return { input: { ...input, cases }, notes };
}

/** The scenario with the cases of a log, a folder of logs or a table. */
export async function withCasesFrom(path: string, { input, scenario }: Source): Promise<ScenarioInput> {
  const tools = toolsOf(scenario).map(({ name }) => name);
  const file = tryStat(path)?.isDirectory() ? undefined : await openLogFile(path);
  const made =
    (await readLogs(path, file ? [file] : await openLogFiles([path]), input, tools)) ??
    (await readTable(path, file, input, tools));
  for (const note of made.notes) sayAside(`${displayName(path)}: ${note}`);
  return made.input;
}
