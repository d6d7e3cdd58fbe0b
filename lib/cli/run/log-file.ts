import { randomUUID } from 'node:crypto';
import { openSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { runLogHeader, runLogLine } from '../../scenario/run-log';
import { holdsSomething, isSameFile, STDIN, tryStat, writing } from '../files';
import { lockFile } from '../lock';
import type { Source } from './source';

/** A resumed run goes on in its own log unless told otherwise, so that what it spends is not forgotten. */
export function chooseLogFile(
  { kind, file, forks }: Source,
  asked: string | undefined,
  force = false,
): string | undefined {
  if (asked === STDIN) throw new InputError('--log needs the name of a file.');
  const resumes = kind === 'log' && !forks;
  if (resumes && asked === undefined && file !== STDIN && !file?.endsWith('.gz')) return file;
  if (asked?.endsWith('.gz')) throw new InputError('--log writes plain lines, so its name cannot end in .gz.');
  const isSource = asked && file && isSameFile(file, asked);
  if (isSource && !resumes) {
    throw new InputError(
      `--log ${asked} would overwrite the ${forks ? 'run that is forked' : 'scenario'}. Give the log another name.`,
    );
  }
  if (asked) lockFile(asked);
  if (asked && !isSource && !force && holdsSomething(asked)) {
    throw new InputError(
      `${asked} already exists. Give the log another name, go on with the run in it by --resume ${asked}, or add --force to replace it.`,
    );
  }
  return asked;
}

/** Each event is in the file before the run moves on, so a crash loses nothing, and no call is sent unlogged. */
export function openLog(file: string, source: Source, prefix: readonly RunEvent[]): (event: RunEvent) => void {
  const descriptor = writing(file, () => {
    // The log that is being resumed is replaced whole or not at all.
    const replaced = source.file && isSameFile(source.file, file) && realpathSync(file);
    const draft = replaced ? `${replaced}.${randomUUID()}` : file;
    const opened = openSync(draft, 'w', tryStat(file)?.mode);
    writeFileSync(opened, runLogHeader(source.input));
    for (const event of prefix) writeFileSync(opened, runLogLine(event));
    if (replaced) renameSync(draft, replaced);
    return opened;
  });
  return (event) => writing(file, () => writeFileSync(descriptor, runLogLine(event)));
}
