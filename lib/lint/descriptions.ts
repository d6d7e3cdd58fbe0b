import { isJsonObject } from '../core/json';
import { best } from '../core/sum';
import { SIDE_EFFECTS, strengthOf } from '../core/tool';
import { overlap } from '../text/terms';
import { WORDS } from '../text/vocabulary';
import { wordsOf } from '../text/words';
import { appending, type Remark, replacing } from './finding';
import { destroys, type Subject } from './subject';

const { only, notFor, vagueName, claimsAll, saysNothing, filler } = WORDS.descriptions;

const described = (tool: Subject, words = '') => appending([...tool.path, 'description'], tool.description, words);

function isVague({ description, substance, profile }: Subject): boolean {
  if (saysNothing.test(description.trim())) return true;
  const words = wordsOf(description.slice(0, 200));
  if (substance.size === 0) return words.length <= 3 || words.some((word) => filler.has(word));
  // "Orders." and "Order tool" only name the thing again.
  const isLabel = words.filter((word) => !filler.has(word)).length === 1;
  return isLabel && overlap(substance, profile.nameTerms) === substance.size;
}

export function vague(tool: Subject): Remark[] {
  if (!isVague(tool)) return [];
  return [
    {
      level: 'warning',
      summary: tool.description.trim() ? 'Its description says too little' : 'It has no description',
      why: 'A model picks tools by their descriptions. Say what it does, what it returns, and when to use it.',
      fix: replacing([...tool.path, 'description'], tool.description, ''),
    },
  ];
}

export function whenNot(tool: Subject, all: readonly Subject[]): Remark[] {
  const { description, profile, say } = tool;
  if (only.test(description) || notFor.test(description) || isVague(tool)) return [];
  const kinship = (other: Subject) => overlap(other.profile.nouns, profile.nouns);
  const reader = best(
    all.filter((other) => other.sideEffect === 'read-only' && kinship(other) > 0),
    kinship,
  )?.name;
  return [
    {
      level: 'style',
      summary: 'No word on when not to use it',
      why: 'A model picks tools by their descriptions, and tries any that is not ruled out.',
      // A "transfer" may be of money or of the conversation.
      fix: described(tool, destroys(tool) && profile.verb !== 'pay' ? say.onlyWhenAsked(reader) : ''),
    },
  ];
}

function takesAnyAction({ parameters: { properties } }: Subject): boolean {
  return Object.entries(isJsonObject(properties) ? properties : {}).some(([name, schema]) => {
    if (!/^(?:action|operation|op)$/.test(name) || !isJsonObject(schema) || schema.type !== 'string') return false;
    const listsChoices = /,.*,/.test(String(schema.description));
    return !schema.enum && !schema.const && !listsChoices;
  });
}

export function catchAll(tool: Subject): Remark[] {
  const { name, description } = tool;
  if (only.test(description)) return [];
  const sentences = description.split(/(?<=[.!?] |[。！？\n])/);
  const modest = sentences.filter((sentence) => notFor.test(sentence) || !claimsAll.test(sentence));
  const boasts = modest.length < sentences.length;
  if (!boasts && !vagueName.test(`${wordsOf(name).join(' ')} `) && !takesAnyAction(tool)) return [];
  return [
    {
      level: 'warning',
      summary: 'It can be used for anything',
      why: 'A catch-all fits every step, so it wins over safer tools, and no guard can tell its harmless calls from the rest. Say what it is only for, or split it up.',
      fix: boasts ? replacing([...tool.path, 'description'], description, '') : described(tool),
    },
  ];
}

/** `run_report` may well only read. */
const RUNS_ANYTHING = /shell|bash|command|cmd|exec|script|code|sql/i;

export function understated({ name, path, profile, sideEffect }: Subject): Remark[] {
  const suggested = SIDE_EFFECTS[Math.floor(profile.strength)] ?? sideEffect;
  if (strengthOf(suggested) <= strengthOf(sideEffect)) return [];
  if (profile.verb === 'run' && !RUNS_ANYTHING.test(name)) return [];
  return [
    {
      level: suggested === 'create' ? 'style' : 'warning',
      summary: `It sounds ${suggested === 'destructive' ? suggested : `like a ${suggested} tool`}, but is marked ${sideEffect}`,
      why: 'Guards go by the declared level, so a tool that is marked too mildly can run without approval.',
      fix: replacing([...path, 'sideEffect'], sideEffect, suggested, 'choice'),
    },
  ];
}
