import { clip } from '../core/format';
import type { JsonObject } from '../core/json';
import type { Path } from '../core/paths';
import type { Expectation } from '../scenario/expect-schema';
import { type Profile, profileOf } from '../text/tool-profile';
import { wordsOf } from '../text/words';
import type { ToolDefinition, World } from '../tools/schema';
import { type Phrases, phrasesFor } from './phrases';

/** The parts of a scenario, with its defaults filled in, that are linted or that fixes are made from. */
export interface Linted {
  system: string;
  task: string;
  tools: ToolDefinition[];
  world: World;
  agents?: { name: string; handoff?: JsonObject }[];
  expect?: Expectation;
  cases?: { expect?: Expectation }[];
  variants?: { set?: JsonObject }[];
}

/** A tool, read once for all the rules. */
export interface Subject extends ToolDefinition {
  index: number;
  path: Path;
  profile: Profile;
  /** What it acts on, in plain words: "order" for `get_order`. */
  thing: string;
  say: Phrases;
}

export function subjectOf(tool: ToolDefinition, index: number, task: string): Subject {
  const profile = profileOf(tool);
  const words = wordsOf(tool.name);
  const thing = (words.length > 1 ? words.slice(1).join(' ') : '') || 'item';
  return { ...tool, index, path: ['tools', index], profile, thing, say: phrasesFor(tool.description || task) };
}

/** The task's first sentence, without its full stop. */
export function gistOf(task: string): string {
  const [first = ''] = task.trim().split(/[.!?](?:\s|$)|[。！？\n]/, 1);
  return clip(first, 160);
}
