import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../core/errors';
import type { Design, Trial } from '../../tune/experiment';
import { holdsSomething, isSameFile, writing } from '../files';

export interface ReportFlags {
  junit?: string;
  csv?: string;
  holdout?: boolean;
  force?: boolean;
}

/** How each kind of report starts. The same command may be run again, so it replaces an earlier one. */
const STARTS = {
  junit: /^<\?xml [^>]*>\s*<testsuites name=/,
  csv: /^\uFEFF(variant,case,caseNumber,.*,reasons(,\w+)*)?\r\n/,
};

function readStart(file: string): string {
  const descriptor = openSync(file, 'r');
  const start = Buffer.alloc(512);
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString();
}

/** Refuses a report that would destroy another file or cannot be written, before anything is spent. */
export function checkReports(flags: ReportFlags, inputs: string[]): void {
  const named = [...inputs];
  for (const kind of ['junit', 'csv'] as const) {
    const file = flags[kind];
    if (file === undefined) continue;
    if (named.some((other) => isSameFile(file, other) || resolve(file) === resolve(other)))
      throw new InputError(`${file} is already named in this command, and would be overwritten.`);
    named.push(file);
    if (!flags.force && holdsSomething(file) && !STARTS[kind].test(writing(file, () => readStart(file))))
      throw new InputError(
        `${file} exists, and is not a report of --${kind}. Give another name, or add --force to replace it.`,
      );
  }
  for (const file of named.slice(inputs.length)) writing(file, () => writeFileSync(file, '', { flag: 'a' }));
}

export async function writeReports(
  { junit, csv, holdout = false }: ReportFlags,
  name: string,
  design: Design,
  trials: Trial[],
): Promise<void> {
  if (junit) {
    const { junitXml } = await import('../../tune/junit');
    writing(junit, () => writeFileSync(junit, junitXml(name, design, trials)));
  }
  if (csv) {
    const { experimentCsv, toRunRecords } = await import('../../tune/export');
    writing(csv, () => writeFileSync(csv, experimentCsv(toRunRecords(design, trials, holdout))));
  }
}
