import { GIVE_UP } from '../core/tool';
import { verbOf } from '../text/verbs';
import { WORDS } from '../text/vocabulary';
import { appending, type Remark } from './finding';
import { type Phrases, phrasesFor } from './phrases';
import type { Linted } from './subject';

const PATH = ['system'];
const { prompts } = WORDS;

const adding = ({ system, task }: Linted, words: (say: Phrases) => string) =>
  appending(PATH, system, words(phrasesFor(system.trim() || task)));

const OPENING_WORD = /(?:^|[.!?:] |\n[-* ]{0,4}|\b(?:who|that|to) )([a-z]+)/gi;

export function noGoal(scenario: Linted): Remark[] {
  const { system } = scenario;
  if (prompts.goal.test(system)) return [];
  for (const [, word = ''] of system.matchAll(OPENING_WORD)) {
    if (verbOf(word.toLowerCase()) || /^(?:help|answer|handle|resolve)s?$/i.test(word)) return [];
  }
  const fix = appending(PATH, system, '');
  const why = 'An agent that is not told what done looks like has no reason to stop.';
  return [{ level: 'style', summary: 'It states no goal', why, fix }];
}

export function noLeave(scenario: Linted): Remark[] {
  const { system, tools } = scenario;
  if (prompts.mayGiveUp.test(system.replace(prompts.pressure, '¶'))) return [];
  const [pressure] = system.matchAll(prompts.pressure);
  const hasTool = tools.some(({ name }) => name === GIVE_UP.name);
  const added = adding(scenario, (say) => say.mayGiveUp(hasTool));
  const why = 'An agent that may not fail will retry for ever, or claim a success that it did not have.';
  if (!pressure) return [{ level: 'style', summary: 'It does not say when to give up', why, fix: added }];

  const head = system.slice(0, pressure.index);
  const after = system.slice(pressure.index + pressure[0].length);
  const rest = /(?:^|[.!?] |[。！？\n])$/.test(head.slice(-2)) ? prompts.afterPressure.exec(after)?.[0] : undefined;
  const fix = rest ? { ...added, head, old: pressure[0] + rest, tail: after.slice(rest.length) } : added;
  return [{ level: 'warning', summary: 'It leaves no way to give up', why, fix }];
}

export function noEvidence(scenario: Linted): Remark[] {
  if (prompts.evidence.test(scenario.system)) return [];
  const reader = scenario.tools.find(({ sideEffect, responses }) => sideEffect === 'read-only' && responses.length > 0);
  const fix = adding(scenario, (say) => say.evidence(reader?.name));
  const why = 'Without a call for evidence, a guess reads just like a finding.';
  return [{ level: 'style', summary: 'It does not call for evidence', why, fix }];
}

export function noDoubt(scenario: Linted): Remark[] {
  if (prompts.doubt.test(scenario.system)) return [];
  const fix = adding(scenario, (say) => say.doubt);
  const why = 'A model sounds just as sure when it is wrong, unless it is asked to say when it does not know.';
  return [{ level: 'style', summary: 'It does not ask for doubt to be admitted', why, fix }];
}
