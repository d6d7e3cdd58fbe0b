import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ReadableStream } from 'node:stream/web';
import type { LogFile } from '../audit/importers/bytes';
import { inputProblem } from '../core/errors';
import { LIMITS, tooLarge } from '../core/limits';
import { displayName, fileProblem, STDIN, streamFile, tryStat } from './files';
import { complain } from './terminal';

/** Reports a log that cannot be read. The command goes on with the others, and exits with 2. */
export function reportUnread(message: string): void {
  complain(message);
  process.exitCode = 2;
}

/** A log is read more than once, so one that comes down a pipe is kept. */
export async function openLogFile(file: string): Promise<LogFile> {
  const found = file === STDIN ? undefined : tryStat(file);
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of found?.isFile() ? [] : streamFile(file, false)) {
    kept.push(chunk);
    size += chunk.length;
    if (size > LIMITS.logBytes) throw tooLarge(displayName(file), LIMITS.logBytes);
  }
  const stream = () => ReadableStream.from(found?.isFile() ? streamFile(file, false) : kept);
  return { name: displayName(file), size: size || (found?.size ?? 0), stream: stream as unknown as LogFile['stream'] };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw fileProblem(folder, 'read', error);
  }
}

/** The files in a folder, at any depth. One that has a second name, such as `latest`, counts once. */
function filesUnder(path: string, seen = new Set<string>()): string[] {
  const found = tryStat(path);
  if (!found) return [path];
  const real = realpathSync(path);
  if (seen.has(real) || !(found.isDirectory() || found.isFile())) return [];
  seen.add(real);
  return found.isFile() ? [path] : namesIn(path).flatMap((name) => filesUnder(join(path, name), seen));
}

export async function openLogFiles(paths: string[]): Promise<LogFile[]> {
  const files: LogFile[] = [];
  for (const path of paths) {
    const isInFolder = path !== STDIN && tryStat(path)?.isDirectory();
    for (const name of isInFolder ? filesUnder(path) : [path])
      await openLogFile(name).then(
        (file) => files.push({ ...file, isInFolder }),
        (error) => reportUnread(inputProblem(error)),
      );
  }
  return files;
}
