import type { JsonObject } from '../core/json';
import type { Path } from '../core/paths';
import { strengthOf } from '../core/tool';
import type { Expectation } from '../scenario/expect-schema';
import { termsOf } from '../text/terms';
import { type Profile, profileOf } from '../text/tool-profile';
import { inflectedVerbOf } from '../text/verbs';
import { WORDS } from '../text/vocabulary';
import { wordsOf } from '../text/words';
import type { ToolDefinition, World } from '../tools/schema';
import { type Phrases, phrasesFor } from './phrases';

const LONGEST_DESCRIPTION = 4000;

/** The parts of a scenario, with its defaults filled in, that are linted or that fixes are made from. */
export interface Linted {
  system: string;
  task: string;
  tools: ToolDefinition[];
  world: World;
  agents?: { name: string; handoff?: JsonObject }[];
  expect?: Expectation;
  cases?: { expect?: Expectation; responses?: object }[];
  model?: { provider?: string };
  variants?: { set?: JsonObject }[];
}

/** A tool, read once for all the rules. */
export interface Subject extends ToolDefinition {
  index: number;
  path: Path;
  profile: Profile;
  /** What its description says, less the verbs and filler that any description has. */
  substance: Set<string>;
  say: Phrases;
}

const FILLER = termsOf([...WORDS.descriptions.filler].join(' '));

export const withoutFiller = (terms: Set<string>) => new Set([...terms].filter((term) => !FILLER.has(term)));

export function subjectOf(tool: ToolDefinition, index: number, task: string): Subject {
  const words = wordsOf(tool.description.slice(0, LONGEST_DESCRIPTION));
  const things = words.filter((word, at) => !inflectedVerbOf(word) || (at > 0 && WORDS.tools.alsoNouns.has(word)));
  const substance = withoutFiller(termsOf(things.join(' ')));
  return {
    ...tool,
    index,
    path: ['tools', index],
    profile: profileOf(tool),
    substance,
    say: phrasesFor(tool.description || task),
  };
}

/** A pasted tool is marked destructive until it is given a level, so its words have to agree. */
export function destroys({ sideEffect, profile }: Subject): boolean {
  return sideEffect === 'destructive' && profile.verb !== 'run' && profile.strength >= strengthOf('destructive');
}
