import { createReadStream, fstatSync, type Stats, statSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { errorMessage, InputError, withPlace } from '../core/errors';
import { tooLarge } from '../core/limits';
import { decodeText } from '../scenario/text';
import { sayAside } from './terminal';

export const STDIN = '-';

export const displayName = (file: string): string => (file === STDIN ? 'Standard input' : file);

export function fileProblem(file: string, done: 'read' | 'written', error: unknown): InputError {
  const { errno = 0, syscall } = error as NodeJS.ErrnoException;
  const cause = (syscall && getSystemErrorMap().get(errno)?.[1]) || errorMessage(error);
  return new InputError(`${displayName(file)} cannot be ${done}: ${cause}.`);
}

export function writing<Value>(file: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    throw fileProblem(file, 'written', error);
  }
}

export function tryStat(file: string): Stats | undefined {
  try {
    return file === STDIN ? fstatSync(0) : statSync(file);
  } catch {
    return undefined;
  }
}

/** Whether writing to it would destroy something. A device, a pipe or an empty file has nothing to lose. */
export function holdsSomething(file: string): boolean {
  const found = tryStat(file);
  return found?.isFile() === true && found.size > 0;
}

/** True under any two names: a link, another spelling, or standard input. */
export function isSameFile(one: string, other: string): boolean {
  const [first, second] = [tryStat(one), tryStat(other)];
  return first?.isFile() === true && first.dev === second?.dev && first.ino === second.ino;
}

export async function* streamFile(file: string, isPacked = file.endsWith('.gz')): AsyncGenerator<Buffer> {
  const stream: Readable = file === STDIN ? process.stdin : createReadStream(file);
  try {
    // A failure anywhere in the pipeline reaches the reader of its last stream.
    yield* isPacked ? pipeline(stream, createGunzip(), () => {}) : stream;
  } catch (error) {
    throw fileProblem(file, 'read', error);
  }
}

/** Stops reading as soon as the limit is passed. */
export async function readText(
  file: string,
  mostBytes: number,
  source: AsyncIterable<Uint8Array> = streamFile(file),
): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > mostBytes) throw tooLarge(displayName(file), mostBytes);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), displayName(file), sayAside);
}

export function withFileName<Value>(file: string, read: () => Value): Value {
  return withPlace(`${displayName(file)}:`, read);
}
