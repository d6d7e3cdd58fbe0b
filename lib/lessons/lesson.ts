import type { ScenarioInput } from '../scenario/schema';

/** One way to solve a lesson, enough on its own: paths as `--set` takes them, and their values. */
export interface Fix {
  name: string;
  set: Record<string, unknown>;
}

export interface Lesson {
  id: string;
  /** One line, for a card. */
  summary: string;
  /** As shipped it fails its own `expect`: the guards that would fix it are off. */
  scenario: ScenarioInput & Required<Pick<ScenarioInput, 'name' | 'lesson' | 'expect'>>;
  fixes: Fix[];
}

/** Locked in every lesson: a learner who changed these would be solving another problem. */
export const TASK_LOCKS = ['task', 'model', 'world', 'mainTools', 'agents', 'stages'];

/** Each Loops guard would catch most loops sooner or later, so a lesson about one switches them all off. */
export const LOOPS_OFF = { repeat: false, cycle: false, 'no-progress': false, failure: false, 'stale-read': false };

/** A lesson's code in both languages. Each runs alone and ends with what it prints, which `test:live` checks. */
export function takeHome({ typescript, python, prints }: { typescript: string; python: string; prints: string[] }) {
  const output = (comment: string) => ['Prints:', ...prints].map((line) => `${comment} ${line}`).join('\n');
  return { code: `${typescript}\n\n${output('//')}`, python: `${python}\n\n${output('#')}` };
}
