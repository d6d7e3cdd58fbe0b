import { dirname } from 'node:path';
import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { clip } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { didYouMean } from '../../core/nearest';
import { findLesson, LESSONS } from '../../lessons';
import { readLink } from '../../scenario/link';
import { isRunLog, readRunLog } from '../../scenario/run-log';
import { type CheckedScenario, checkScenario } from '../../scenario/scenario';
import type { ScenarioInput } from '../../scenario/schema';
import { readScenario } from '../../scenario/yaml/scenario-file';
import type { Programs } from '../../tools/mcp/program';
import { displayName, readText, STDIN, streamFile, tryStat, withFileName } from '../files';
import { sayAside } from '../terminal';

export interface Source extends CheckedScenario {
  /** A link or a log may come from anyone, so its prices and side-effect levels are not trusted. */
  kind: 'scenario' | 'link' | 'log';
  file?: string;
  /** The lesson as it was set, when a link holds an attempt at one. */
  base?: ScenarioInput;
  /** Where its `file:` names start from, if it may name any. */
  folder?: string;
  /** The part of the run that has already happened. */
  events?: RunEvent[];
  /** A log that is forked may be changed at will, and its file is left as it is. */
  forks?: boolean;
  /** Starts the stdio servers that the user has allowed. */
  openPrograms?(): Programs;
}

const LINK = /^(https?:\/\/|#|r\d+\.\d)|#r\d+\./;

async function fromLink(link: string): Promise<Source> {
  const { input, scenario, base } = await readLink(link, findLesson);
  return { kind: 'link', input, scenario, base };
}

async function fromFile(file: string): Promise<Source> {
  const text = await readText(file, LIMITS.scenarioBytes);
  if (isRunLog(text))
    throw new InputError(`${displayName(file)} is a run log. To go on with it, use --resume or --fork.`);
  // A link can be longer than a shell allows an argument to be.
  if (/^https?:\/\//.test(text.trimStart())) return fromLink(text);
  return { kind: 'scenario', file, folder: dirname(file), ...withFileName(file, () => readScenario(text)) };
}

/** A file comes first, so that no new lesson can take the place of one. */
export async function readSource(name: string): Promise<Source> {
  const found = tryStat(name);
  if (name === STDIN || (found && !found.isDirectory())) return fromFile(name);
  const lesson = /^\d+$/.test(name) ? LESSONS[Number(name) - 1] : findLesson(name);
  if (lesson) return { kind: 'scenario', folder: '.', ...checkScenario(lesson.scenario) };
  if (LINK.test(name)) return fromLink(name);
  if (found || /[./\\]/.test(name)) return fromFile(name);
  const ids = LESSONS.map(({ id }) => id);
  const hint = /^\d+$/.test(name) ? ` The lessons are 1 to ${ids.length}.` : didYouMean(name, ids);
  throw new InputError(`There is no file or lesson "${clip(name, 80)}".${hint} See them with: reins list`);
}

export async function readLogSource(file: string): Promise<Source> {
  const { events, ...recorded } = await readRunLog(streamFile(file), displayName(file), sayAside);
  return { kind: 'log', file, ...recorded, events: events.length > 0 ? events : undefined };
}
