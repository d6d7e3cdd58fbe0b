import { openSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { runLogHeader, runLogLine } from '../../formats/run-log';
import { fileProblem, isSameFile, STDIN } from '../files';
import type { Source } from './source';

/** A resumed run goes on in its own log unless told otherwise, so that what it spends is not forgotten. */
export function logFileOf({ kind, file, forks }: Source, asked: string | undefined): string | undefined {
  if (asked === STDIN) throw new InputError('--log needs the name of a file.');
  const resumes = kind === 'log' && !forks;
  if (resumes && asked === undefined && file !== STDIN && !file?.endsWith('.gz')) return file;
  if (asked?.endsWith('.gz')) throw new InputError('--log writes plain lines, so its name cannot end in .gz.');
  if (asked && file && !resumes && isSameFile(file, asked)) {
    throw new InputError(
      `--log ${asked} would overwrite the ${forks ? 'run that is forked' : 'scenario'}. Give the log another name.`,
    );
  }
  return asked;
}

/** Each event is in the file before the run moves on, so a crash loses nothing, and no call is sent unlogged. */
export function openLog(file: string, source: Source, prefix: readonly RunEvent[]): (event: RunEvent) => void {
  const attempt = <Value>(write: () => Value): Value => {
    try {
      return write();
    } catch (error) {
      throw fileProblem(file, 'written', error);
    }
  };
  const descriptor = attempt(() => {
    // The log that is being resumed is replaced whole or not at all.
    const replaced = source.file && isSameFile(source.file, file) && realpathSync(file);
    const draft = replaced ? `${replaced}.${process.pid}` : file;
    const opened = openSync(draft, 'w');
    writeFileSync(opened, runLogHeader(source.input) + prefix.map(runLogLine).join(''));
    if (replaced) renameSync(draft, replaced);
    return opened;
  });
  return (event) => attempt(() => writeFileSync(descriptor, runLogLine(event)));
}
