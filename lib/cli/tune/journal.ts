import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import type { Trial } from '../../analysis/experiment/experiment';
import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { parseJson } from '../../core/json';
import { LIMITS } from '../../core/limits';
import type { Run } from '../../engine/run';
import { checkEvents } from '../../formats/run-log';
import { isIntact } from '../../storage/intact';
import { fileProblem, naming, readLines } from '../files';
import { sayAside } from '../terminal';

const lineSchema = z.union([
  z.object({ index: z.int(), events: z.array(z.unknown()) }),
  z.object({ trial: z.custom<Trial>((trial) => isIntact.trials([trial])) }),
  z.object({ isReported: z.literal(true) }),
]);

interface Work {
  done: Trial[];
  begun: Map<number, RunEvent[]>;
  /** It came to its end, with errors that could be tried again. */
  isReported: boolean;
}

async function readWork(file: string): Promise<Work> {
  const done: Trial[] = [];
  const logs = new Map<number, unknown[]>();
  let isReported = false;
  for await (const { bytes } of readLines(file, LIMITS.logBytes)) {
    // A crash can cut a line short. What it held is sent again, and was counted at its worst when it was first sent.
    const line = lineSchema.safeParse(parseJson(bytes.toString())).data;
    if (!line) continue;
    isReported = 'isReported' in line;
    if ('events' in line) logs.get(line.index)?.push(...line.events) ?? logs.set(line.index, line.events);
    if ('trial' in line) {
      done.push(line.trial);
      logs.delete(line.trial.index);
    }
  }
  const begun = new Map([...logs].map(([index, events]) => [index, naming(file, () => checkEvents(events))]));
  return { done, begun, isReported };
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A journal is named for its experiment and its process, so two commands never write to the same one. */
function takeOver(folder: string, id: string, file: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const left = readdirSync(folder).find((name) => name.startsWith(id) && !isRunning(Number(name.split('.')[1])));
  if (left) renameSync(join(folder, left), file);
  appendFileSync(file, '\n');
}

export type Journal = Awaited<ReturnType<typeof openJournal>>;

/**
 * Keeps every paid call of an experiment on disk. `identity` is all that decides its results. Unless `resumes` says
 * otherwise, it goes on from one that was interrupted, and starts afresh after one whose results were given.
 */
export async function openJournal(identity: unknown, resumes: boolean | undefined) {
  const folder = join(envPaths('reins', { suffix: '' }).data, 'experiments');
  const id = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 24);
  const file = join(folder, `${id}.${process.pid}.jsonl`);
  let failure: string | undefined;
  function attempt(write: () => void): void {
    try {
      if (!failure) write();
    } catch (error) {
      failure = fileProblem(file, 'written', error).message;
      sayAside(`${failure} If this experiment is interrupted, it cannot go on from where it was.`);
    }
  }
  const add = (line: z.input<typeof lineSchema>) => attempt(() => appendFileSync(file, `${JSON.stringify(line)}\n`));
  const discard = () => attempt(() => rmSync(file));

  attempt(() => takeOver(folder, id, file));
  const found = failure || resumes === false ? undefined : await readWork(file);
  const work = found && found.done.length + found.begun.size > 0 && (resumes ?? !found.isReported) ? found : undefined;
  if (resumes && !work) {
    discard();
    throw new InputError('There is nothing to resume: no unfinished experiment has these variants, cases and repeats.');
  }
  if (!work) attempt(() => writeFileSync(file, ''));

  return {
    work,
    keep(index: number, { log }: Run) {
      let kept = work?.begun.get(index)?.length ?? 0;
      return {
        async save() {
          if (log.length > kept) add({ index, events: log.slice(kept) });
          kept = log.length;
        },
        get failure() {
          return failure;
        },
      };
    },
    /** A run that waits for budget or for its provider is not done: it goes on from its log. */
    finish: (trial: Trial) => trial.awaits ?? add({ trial }),
    markReported: () => add({ isReported: true }),
    discard,
  };
}
