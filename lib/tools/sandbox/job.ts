import type { JsonObject } from '../../core/json';
import { MEGABYTE } from '../../core/limits';
import type { WorldChange } from '../../core/tool';
import type { World } from '../schema';

/** These hold for each call, with every guard off. */
export const SANDBOX_LIMITS = { ms: 3000, memoryBytes: 128 * MEGABYTE, logLines: 100 } as const;

export interface SandboxJob {
  /** The body of an async function of `args`. */
  code: string;
  arguments: JsonObject;
  /** The code reads and changes a copy of it, as the global `world`. */
  world?: World;
}

/** A world may be megabytes, so only code that names it is given one. */
export const usesWorld = (code: string): boolean => /\bworld\b/.test(code);

export interface Evaluation {
  outcome: 'ok' | 'error';
  text: string;
  /** What the code gave to `console.log`. The model never sees it. */
  logs: string[];
  /** What it did to its world. Code that fails changes nothing. */
  changes?: WorldChange[];
}

/** What a sandbox's thread tells its watchdog. */
export type Report =
  { is: 'running' } | { is: 'logged'; line: string } | ({ is: 'done'; isReusable: boolean } & Omit<Evaluation, 'logs'>);
