import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Nanos } from '../core/money';
import { sumOf } from '../core/sum';
import type { CostRange } from '../run/shared-budget';

/** Each line is one call's reservation, or else what it came to. */
const LINE = /^(reserved|spent) (\S+) (\d+) by (\d+) at (\d+)$/gm;
const RETRY_MS = 100;
/** A reservation this old is not waited for, even if its process id is in use. */
const LONGEST_CALL_MS = 30 * 60_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** One day's file, which every process appends to. A reservation that a crash left open counts as spent. */
function openDay(file: string) {
  const open = new Map<string, { nanos: Nanos; pid: number; at: number }>();
  let spent = 0;
  let offset = 0;

  function withFile(use: (descriptor: number) => void): void {
    const descriptor = openSync(file, 'a+', 0o600);
    try {
      use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  function catchUp(descriptor: number): void {
    const added = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - offset));
    readSync(descriptor, added, 0, added.length, offset);
    const whole = added.lastIndexOf('\n') + 1;
    offset += whole;
    for (const [, kind, id = '', nanos, pid, at] of added.toString('latin1', 0, whole).matchAll(LINE)) {
      open.delete(id);
      if (kind === 'spent') spent += Number(nanos);
      else open.set(id, { nanos: Number(nanos), pid: Number(pid), at: Number(at) });
    }
  }

  return {
    file,
    used(): Nanos {
      withFile(catchUp);
      return spent + sumOf([...open.values()], ({ nanos }) => nanos);
    },
    hasCallsUnderWay: () =>
      [...open.values()].some(({ pid, at }) => Date.now() - at < LONGEST_CALL_MS && isRunning(pid)),
    write(kind: 'reserved' | 'spent', id: string, nanos: Nanos): void {
      // It starts a line of its own, even after one that a crash cut short.
      withFile((descriptor) => writeSync(descriptor, `\n${kind} ${id} ${nanos} by ${process.pid} at ${Date.now()}\n`));
    },
  };
}

export type DailyBudget = ReturnType<typeof createDailyBudget>;

/**
 * A cap on each local day, across processes. It needs no lock: each writes its reservation before it looks at the
 * total, so of two that pass the cap together, at least one sees that and backs off.
 */
export function createDailyBudget(cap: Nanos, folder: string) {
  let day: ReturnType<typeof openDay> | undefined;
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  function today() {
    const now = new Date();
    const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    const file = join(folder, `${date}.txt`);
    if (day?.file !== file) day = openDay(file);
    return day;
  }

  return {
    cap,
    used: () => today().used(),

    /** Undefined when the day has no room, or once `signal` has aborted. */
    async reserve({ most, least }: CostRange, signal: AbortSignal) {
      while (!signal.aborted) {
        const { used, hasCallsUnderWay, write } = today();
        const reserved = Math.min(most, Math.max(0, cap - used()));
        // Calls under way usually cost less than they reserve, so there may be room once they are back.
        if (reserved === most || !hasCallsUnderWay()) {
          if (reserved < least) break;
          const id = randomUUID();
          write('reserved', id, reserved);
          if (reserved === 0 || used() <= cap) return { reserved, settle: (cost: Nanos) => write('spent', id, cost) };
          write('spent', id, 0);
        }
        await sleep(RETRY_MS * Math.random());
      }
      return undefined;
    },
  };
}
