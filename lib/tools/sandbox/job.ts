import type { JsonObject } from '../../core/json';
import { MEGABYTE } from '../../core/limits';

/** These hold for each call, with every guard off. */
export const SANDBOX_LIMITS = { ms: 3000, memoryBytes: 128 * MEGABYTE, logLines: 100 } as const;

export interface SandboxJob {
  /** The body of an async function of `args`. */
  code: string;
  arguments: JsonObject;
}

export interface Evaluation {
  outcome: 'ok' | 'error';
  text: string;
  /** What the code gave to `console.log`. The model never sees it. */
  logs: string[];
}

/** What a sandbox's thread tells its watchdog. */
export type Report =
  { is: 'running' } | { is: 'logged'; line: string } | ({ is: 'done'; isReusable: boolean } & Omit<Evaluation, 'logs'>);
