/** From the weakest to the strongest. */
export const ACTIONS = ['note', 'nudge', 'rewrite', 'ask', 'block', 'stop'] as const;
export type Action = (typeof ACTIONS)[number];

/** A change to what the model is sent. The log keeps everything as it was. */
export type Rewrite =
  /** Of this call's result, only so many characters from the start and from the end. */
  | { kind: 'cut'; head: number; tail: number }
  /** All turns but the last `keep` become a summary. */
  | { kind: 'compact'; keep: number; by: 'log' | 'model' }
  /** `text` is shown from now on, and earlier lines that hold any of `discard` are taken out. */
  | { kind: 'board'; text: string; discard: string[] };

/** A guard's finding, with the action that its policy chose. */
export interface Firing {
  /** The guard's id. */
  guard: string;
  /** `note`, `nudge`, `rewrite`, `ask`, `block` or `stop`. */
  action: Action;
  step: number;
  /** The latest call so far, from 1; 0 before the first. */
  call: number;
  /** For the person. */
  message: string;
  /** For the model, in a nudge or in place of a blocked call's result. */
  advice?: string;
  /** The limit that was set, for a guard that counts something. */
  limit?: number;
  /** What it counted. */
  value?: number;
  /** The steps that show it. */
  evidence: number[];
  rewrite?: Rewrite;
  /** The sub-agent whose own guard this is: a stop ends that sub-agent, and the run goes on. */
  agent?: number;
  /** Only what is held for calls with no bill is in the way. */
  byHeld?: true;
  /** The guard itself threw, which fails the run. */
  crashed?: true;
}

/** The firing that wins: the strongest action, and of equals the first. */
export function strongest(firings: readonly Firing[]): Firing | undefined {
  let winner: Firing | undefined;
  for (const firing of firings) {
    if (!winner || ACTIONS.indexOf(firing.action) > ACTIONS.indexOf(winner.action)) winner = firing;
  }
  return winner;
}
