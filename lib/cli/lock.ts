import { readdirSync, realpathSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/errors';

const LOCK_NAME = /^\.(.*)\.(\d+)\.lock$/s;

const held = new Set<string>();

function isRunning(pid: number, lock: Stats | undefined): boolean {
  // After a reboot, the process id may belong to another process.
  if (!lock || lock.mtimeMs < Date.now() - uptime() * 1000) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A log can be read from a folder that allows no lock, and a failure to write it is reported by the writer. */
function ifAllowed<Value>(act: () => Value): Value | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/**
 * Keeps a file for this command, or throws if another has it. A lock lasts as long as its process, with no timeout:
 * one that is suspended keeps it, and one that was killed has lost it at once.
 */
export function lockFile(file: string, title = file): void {
  if (ifAllowed(() => statSync(file))?.isFile() === false) return;
  const real = ifAllowed(() => realpathSync(file)) ?? resolve(file);
  const [folder, name] = [dirname(real), basename(real)];
  const own = join(folder, `.${name}.${process.pid}.lock`);
  // Each writes its own lock before it looks for others, so of two that start together, both cannot go on.
  ifAllowed(() => writeFileSync(own, ''));
  held.add(own);
  for (const entry of ifAllowed(() => readdirSync(folder)) ?? []) {
    const [, locked, pid] = LOCK_NAME.exec(entry) ?? [];
    const lock = join(folder, entry);
    if (locked !== name || lock === own) continue;
    const found = ifAllowed(() => statSync(lock));
    if (isRunning(Number(pid), found)) {
      throw new InputError(
        `${title} is in use by process ${pid}. Wait for it to end, or stop it. If that process is not Reins, delete ${lock}.`,
      );
    }
    ifAllowed(() => rmSync(lock));
  }
}

export function releaseLocks(): void {
  for (const lock of held) ifAllowed(() => rmSync(lock));
  held.clear();
}
