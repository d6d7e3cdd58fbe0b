import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { errorMessage, InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { parseJson, stringifyJson } from '../../core/json';
import type { Run } from '../../engine/run';
import { isIntact } from '../../page/storage/intact';
import { checkEvents } from '../../scenario/run-log';
import { readLines } from '../../scenario/text';
import type { Trial } from '../../tune/experiment';
import { fileProblem, streamFile, tryStat, withFileName } from '../files';
import { lockFile } from '../lock';
import { sayAside } from '../terminal';

const lineSchema = z.union([
  z.object({ index: z.int(), events: z.array(z.unknown()) }),
  z.object({ trial: z.custom<Trial>((trial) => isIntact.trials([trial])) }),
  z.object({ isReported: z.literal(true) }),
  z.object({ models: z.array(z.string()) }),
]);

interface Work {
  done: Trial[];
  begun: Map<number, RunEvent[]>;
  /** It came to its end, with errors that could be tried again. */
  isReported: boolean;
  /** Each variant's model, the last time that it ran. */
  models?: string[];
}

export interface Identity {
  /** All that decides an experiment's results. */
  exact: unknown;
  /** The same without the models, which `--resume` allows to be corrected. */
  loose: unknown;
  models: string[];
  /** Throws if this work cannot go on under those models. */
  checkModels(before: string[], done: Trial[]): void;
}

async function readWork(file: string): Promise<Work> {
  const done = new Map<number, Trial>();
  const logs = new Map<number, unknown[]>();
  let isReported = false;
  let models: string[] | undefined;
  let isAfterCut = false;
  for await (const { number, text } of readLines(streamFile(file), file)) {
    // A crash can cut a process's last line short, and the next process leaves a blank one. What the line held is sent
    // again, and was counted at its worst. With any other line gone, spending would go uncounted.
    if (isAfterCut && text !== '') throw new InputError(`${file} is damaged at line ${number - 1}.`);
    const line = lineSchema.safeParse(parseJson(text ?? '')).data;
    isAfterCut = !line && text !== '';
    if (!line) continue;
    isReported = 'isReported' in line;
    if ('models' in line) models = line.models;
    if ('events' in line) logs.get(line.index)?.push(...line.events) ?? logs.set(line.index, line.events);
    if ('trial' in line) {
      done.set(line.trial.index, line.trial);
      logs.delete(line.trial.index);
    }
  }
  const begun = new Map([...logs].map(([index, events]) => [index, withFileName(file, () => checkEvents(events))]));
  return { done: [...done.values()], begun, isReported, models };
}

/** The latest first. */
function journalsIn(folder: string, id: string): string[] {
  try {
    const files = readdirSync(folder)
      .filter((name) => name.includes(id) && name.endsWith('.jsonl'))
      .map((name) => join(folder, name));
    return files.sort((one, other) => (tryStat(other)?.mtimeMs ?? 0) - (tryStat(one)?.mtimeMs ?? 0));
  } catch {
    return [];
  }
}

const hashOf = (value: unknown) => createHash('sha256').update(stringifyJson(value)).digest('hex').slice(0, 24);

function cannotGoOn(error: unknown): never {
  throw new InputError(
    `The interrupted experiment cannot go on. ${errorMessage(error)} To start afresh, add --no-resume.`,
  );
}

export type Journal = NonNullable<Awaited<ReturnType<typeof openJournal>>>;

/**
 * Keeps every paid call of an experiment on disk. Unless `resumes` says
 * otherwise, it goes on from one that was interrupted, and starts afresh after one whose results were given.
 * Undefined when there is nowhere to write. If a later write fails, it aborts `stop`.
 */
export async function openJournal(identity: Identity, resumes: boolean | undefined, stop: AbortController) {
  const folder = join(envPaths('reins', { suffix: '' }).data, 'experiments');
  const [id, looseId] = [hashOf(identity.exact), hashOf(identity.loose)];
  const file = join(folder, `${id}.${looseId}.jsonl`);
  function cannotKeep(error: unknown, losesWork: boolean): undefined {
    const problem = fileProblem(file, 'written', error);
    if (losesWork) cannotGoOn(problem);
    sayAside(`${problem.message} If this experiment is interrupted, it cannot go on from where it was.`);
  }

  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    return cannotKeep(error, resumes === true);
  }
  lockFile(file, 'This experiment');
  const left = journalsIn(folder, id)[0] ?? (resumes ? journalsIn(folder, looseId)[0] : undefined);
  if (left) lockFile(left, 'This experiment');
  const found = left && resumes !== false ? await readWork(left).catch(cannotGoOn) : undefined;
  const work = found && found.done.length + found.begun.size > 0 && (resumes ?? !found.isReported) ? found : undefined;
  if (resumes && !work)
    throw new InputError('There is nothing to resume: no unfinished experiment has these variants, cases and repeats.');
  if (work?.models) identity.checkModels(work.models, work.done);

  try {
    if (left) renameSync(left, file);
    writeFileSync(file, `\n\n${stringifyJson({ models: identity.models })}\n`, { flag: work ? 'a' : 'w', mode: 0o600 });
  } catch (error) {
    return cannotKeep(error, work !== undefined);
  }

  let failure: string | undefined;
  function attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      failure = fileProblem(file, 'written', error).message;
      sayAside(`${failure} No more calls are started.`);
      stop.abort();
    }
  }
  function add(line: z.input<typeof lineSchema>): void {
    if (!failure) attempt(() => appendFileSync(file, `${stringifyJson(line)}\n`));
  }

  return {
    work,
    hasFailed: () => failure !== undefined,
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
    /** A run that waits for money or for its provider is not done: it goes on from its log. */
    finish: (trial: Trial) => trial.awaits ?? add({ trial }),
    markReported: () => add({ isReported: true }),
    discard: () => attempt(() => rmSync(file)),
  };
}
