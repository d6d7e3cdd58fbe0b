import { isJsonObject } from '../core/json';
import { best } from '../core/sum';
import { SIDE_EFFECTS, strengthOf } from '../core/tool';
import { overlap } from '../text/terms';
import { WORDS } from '../text/vocabulary';
import { wordsOf } from '../text/words';
import { appending, type Remark, replacing } from './finding';
import { gistOf, type Linted, type Subject } from './subject';

const { only, notFor, beforeToolName, vagueName, claimsAll, saysNothing } = WORDS.descriptions;

const described = (tool: Subject, words: string) => appending([...tool.path, 'description'], tool.description, words);

export function whenNot(tool: Subject, all: readonly Subject[]): Remark[] {
  const { description, profile, say, sideEffect } = tool;
  if (only.test(description) || notFor.test(description)) return [];
  const kinship = (other: Subject) => overlap(other.profile.nouns, profile.nouns);
  const reader = best(
    all.filter((other) => other.sideEffect === 'read-only' && kinship(other) > 0),
    kinship,
  )?.name;
  const opening = description.trim() ? '' : say.purpose(tool.name);
  // A pasted tool counts as destructive until it is given a level, so its words count too.
  const bounds = sideEffect === 'read-only' || profile.reads ? say.keepToTask : say.onlyWhenAsked(reader);
  return [
    {
      level: opening ? 'warning' : 'style',
      summary: opening ? 'It has no description' : 'No word on when not to use it',
      why: 'A model picks tools by their descriptions, and tries any that is not ruled out.',
      fix: described(tool, opening + bounds),
    },
  ];
}

const ALIKE = 0.7;

/** Whether this share of all their terms is in both. Every pair of tools is tried, so it gives up as soon as it can. */
function share(least: number, one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  const needed = Math.max(1, (least * (one.size + other.size)) / (1 + least));
  let possible = one.size;
  for (const term of one) if (!other.has(term) && --possible < needed) return false;
  return possible >= needed;
}

function soundAlike({ profile: one }: Subject, { profile: other }: Subject): boolean {
  if (one.verb !== other.verb) return false;
  // Two ways to read one thing are alike. Two ways to change it, such as enable and disable, need not be.
  const readSameThing = one.reads && one.nouns.size < one.nameTerms.size && share(1, one.nouns, other.nouns);
  return readSameThing || share(ALIKE, one.terms, other.terms);
}

/** A name that is a plain word counts only where it is used as a name. */
function pointsTo({ description }: Subject, { name }: Subject): boolean {
  const lead = /^[a-z]+$/.test(name) ? `(?:${beforeToolName.source})` : '(?<![\\w-])';
  return (
    description.includes(name) && new RegExp(`${lead}${name.replaceAll('.', '\\.')}(?![\\w-])`, 'i').test(description)
  );
}

const argumentsOf = ({ parameters: { properties } }: Subject) => (isJsonObject(properties) ? properties : {});

export function alike(tool: Subject, all: readonly Subject[]): Remark[] {
  const twin = all.find((other) => other.index < tool.index && soundAlike(tool, other));
  if (!twin || pointsTo(tool, twin) || pointsTo(twin, tool)) return [];
  const own = Object.keys(argumentsOf(tool)).filter((name) => !Object.hasOwn(argumentsOf(twin), name));
  const needs = own.slice(0, 3);
  const words = needs.length > 0 ? tool.say.onlyWith(needs, twin.name) : tool.say.onlyAfter(twin.name);
  const why = 'Given two tools that read the same, a model picks by chance, and swings between them when one fails.';
  return [{ level: 'warning', summary: `It sounds like ${twin.name}`, why, fix: described(tool, words) }];
}

function takesAnyAction(tool: Subject): boolean {
  return Object.entries(argumentsOf(tool)).some(
    ([name, schema]) =>
      /^(?:action|operation|op)$/.test(name) &&
      isJsonObject(schema) &&
      schema.type === 'string' &&
      !schema.enum &&
      !schema.const,
  );
}

export function catchAll(tool: Subject, _all: readonly Subject[], { task }: Linted): Remark[] {
  const { name, description, say } = tool;
  if (only.test(description)) return [];
  const sentences = description.split(/(?<=[.!?] |[。！？\n])/);
  const modest = sentences.filter((sentence) => notFor.test(sentence) || !claimsAll.test(sentence));
  const boasts = modest.length < sentences.length;
  const isVague = vagueName.test(`${wordsOf(name).join(' ')} `) || saysNothing.test(description.trim());
  if (!boasts && !isVague && !takesAnyAction(tool)) return [];
  const words = say.onlyFor(gistOf(task));
  const path = [...tool.path, 'description'];
  return [
    {
      level: 'warning',
      summary: 'It can be used for anything',
      why: 'A catch-all fits every step, so it wins over safer tools, and no guard can tell its harmless calls from the rest. Narrow it, or split it up.',
      fix: boasts
        ? replacing(path, description, appending(path, modest.join(''), words).head + words)
        : described(tool, words),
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
