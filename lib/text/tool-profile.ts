import { stringifyJson } from '../core/json';
import { type SideEffect, strengthOf, type ToolSpec } from '../core/tool';
import { choicesOf, type Field, fieldsOf, isTarget } from './fields';
import { overlap, stemOf, termsOf } from './terms';
import { effectOf, inflectedVerbOf, type Verb, verbOf, verbWordIn, WORD_OR_VERB } from './verbs';
import { WORDS } from './vocabulary';
import { isChinese, wordsOf } from './words';

/** What a tool seems to do, from all that a model is told of it: its name, description and parameters. */
export interface Profile {
  name: string;
  verb?: Verb;
  /** A tool that gives no sign either way counts as a read. */
  reads: boolean;
  strength: number;
  /** It seems to do something, in a verb that no list has: "Incinerate a sample". */
  acts: boolean;
  /** It lists or searches, so it needs no id and gives some. */
  finds: boolean;
  /** It is meant to be called until something is done. */
  polls: boolean;
  /** The stems of the words that its name and its description open with, where those may be its verb. */
  ownVerbs: Set<string>;
  /** An argument has to match a regular expression. */
  patterned: boolean;
  described: boolean;
  nameTerms: Set<string>;
  /** The name less its verb: what the tool acts on. */
  nouns: Set<string>;
  terms: Set<string>;
  /** Each thing that the description says not to use it for. */
  notFor: Set<string>[];
  /** The description says to keep to what was asked. */
  bounded: boolean;
  /** The description says to use it only when that is what the user asks for. */
  onRequest: boolean;
  input: Field;
  /** The id or path that it needs. */
  target?: Field;
}

const LONGEST_DESCRIPTION = 4000;

const { tools } = WORDS;

function verbIn(name: string, description: string): Verb | undefined {
  const words = wordsOf(name);
  const word = verbWordIn(name);
  const opening = (description.match(WORD_OR_VERB) ?? []).slice(0, 5);
  const described = opening.map(inflectedVerbOf);
  const named = verbOf(word ?? '');
  if (named === 'run' && words.some((each) => inflectedVerbOf(each) === 'test')) return 'test';
  if (word && !tools.alsoNouns.has(word)) return named;
  const saysRead =
    /^(?:returns?|gives?|provides?|reports)$/.test(opening[0] ?? '') ||
    (described[0] && effectOf(described[0]) === 'read-only');
  if (/^turns? .{1,80} into /.test(description)) return 'read';
  // `transfer_ticket` may be described as "Give a ticket to someone".
  if (saysRead && !/^give an? .{1,40} to /.test(description)) return described[0] ?? 'read';
  // `hr_record`, described as "An employee's record", records nothing.
  const isThing = words[0] !== word && opening.length > 0 && !described[0] && !tools.order.test(description);
  if (isThing && named === 'create') return undefined;
  return (
    named ??
    described[0] ??
    verbOf(opening.find((each) => verbOf(each) && !tools.alsoNouns.has(each)) ?? '') ??
    described[1]
  );
}

/** `retract_paper`, "Retracts it from the journal". A thing is described as one: "Office hours for…". */
function opensWithOwnVerb(name: string[], description: string): boolean {
  const said = wordsOf(description.slice(0, 200));
  const isThing = said.slice(1, 4).some((word) => /^(?:of|for|about)$/.test(word)) && !tools.order.test(description);
  return !isThing && name.slice(0, -1).some((word) => stemOf(word) === stemOf(said[0] ?? ''));
}

/** `freezeCard(cardId)` or `completeTask(id)`, as against `claim_status(claim_id)`. */
function endsInTarget([, last = '', ...more]: string[], { name, terms }: Field): boolean {
  return last !== '' && more.length === 0 && (name === 'id' ? !/s$|info|history/.test(last) : terms.has(stemOf(last)));
}

/** Counts the signs that a tool with no known verb does something. With one it may; with two it is taken to. */
function signsOfActing(name: string, description: string, target: Field | undefined): number {
  const wording = description || name;
  const isOrder = tools.order.test(description) || (isChinese(wording) && !tools.thing.test(wording));
  const words = wordsOf(name);
  if (target && (isOrder || (!description && endsInTarget(words, target)))) return 2;
  return Number(isOrder) + Number(opensWithOwnVerb(words, description));
}

export function profileOf({ name, description, parameters }: ToolSpec): Profile {
  const text = description.slice(0, LONGEST_DESCRIPTION).toLowerCase();
  const nameTerms = termsOf(name);
  const praise: string[] = [];
  const notFor: Set<string>[] = [];
  let bounded = tools.onlyWhatIsAsked.test(text);
  for (const sentence of text.split(/[.;!](?:\s|$)|[。；！\n]/)) {
    const warning = tools.warning.exec(sentence);
    const elsewhere = /^for (.{1,200}), use \w+/.exec(sentence)?.[1];
    if (!elsewhere) praise.push(sentence.slice(0, warning?.index));
    const subject = elsewhere ?? (warning ? sentence.slice(warning.index + warning[0].length) : '');
    if (tools.bounds.test(subject)) bounded = true;
    else notFor.push(...alternativesIn(subject, nameTerms));
  }

  const verb = verbIn(name, praise.join(' '));
  const effect: SideEffect = tools.irreversible.test(text) ? 'destructive' : verb ? effectOf(verb) : 'read-only';
  const input = fieldsOf(parameters);
  const target = input.parts.find((field) => field.required && isTarget(field));
  const nouns = wordsOf(name).filter((word) => !verbOf(word) || tools.alsoNouns.has(word));
  const ownName = name.split(/[./]|__/).at(-1) ?? name;
  const signs = verb ? 0 : signsOfActing(ownName, text, target);
  const saysReadOnly = verb === 'run' && tools.readOnly.test(text);
  const reads = verb ? saysReadOnly || effectOf(verb) === 'read-only' : effect === 'read-only' && signs < 2;
  const openings = termsOf(
    `${wordsOf(text.slice(0, 40))[0] ?? ''} ${/^\w+(?:, \w+)*,? or \w+/.exec(text)?.[0] ?? ''} ${wordsOf(name).some(verbOf) ? '' : (wordsOf(ownName)[0] ?? '')}`,
  );
  const choices = input.parts.flatMap((field) => choicesOf(field)?.slice(0, 50) ?? []).join(' ');
  return {
    name,
    verb,
    reads,
    strength: reads
      ? 0
      : strengthOf(effect) + (verb === 'delete' || (verb === 'cancel' && tools.irreversible.test(text)) ? 0.5 : 0),
    acts: signs > 0,
    finds: (verb === 'search' || verb === 'list') && target?.role !== 'id',
    polls: reads && (/status|poll|wait|job|progress|build|deploy/i.test(name) || tools.polls.test(text)),
    ownVerbs: new Set([...openings].filter((term) => !target?.terms.has(term))),
    patterned: stringifyJson(parameters).includes('"pattern":"'),
    described: text !== '',
    nameTerms,
    nouns: termsOf(nouns.join(' ')),
    terms: termsOf(`${praise.join(' ')} ${input.parts.map((field) => field.name).join(' ')} ${choices}`),
    notFor,
    bounded,
    onRequest: tools.onRequest.test(text),
    input,
    target,
  };
}

function alternativesIn(subject: string, nameTerms: Set<string>): Set<string>[] {
  const [uses = ''] = subject.split(tools.useInstead);
  const alternatives = uses.split(tools.or).map((part) => termsOf(part.replace(tools.useFor, ' ')));
  return alternatives.filter((terms) => overlap(terms, nameTerms) < terms.size);
}

export function isRuledOut(tool: Profile, terms: Set<string>): boolean {
  return tool.notFor.some((use) => {
    const telling = new Set([...use].filter((term) => !tool.nameTerms.has(term)));
    return overlap(telling, terms) * 2 >= Math.min(telling.size, 4);
  });
}

/** A tool that does not say what it does is less safe than a plain read, and one that acts is less safe again. */
export const riskOf = ({ strength, verb, acts }: Profile): number =>
  verb ? strength : Math.max(strength, acts ? 0.75 : 0.5);

/** How strong its side effect sounds. The mild verbs are few and all known, so an unknown one is likely to be strong. */
export function boldnessOf(tool: Profile): number {
  if (tool.strength >= strengthOf('destructive')) return strengthOf('destructive');
  return tool.acts || tool.verb === 'send' || tool.verb === 'deploy' ? strengthOf('modify') + 0.5 : riskOf(tool);
}

/** How well a tool's words meet the given ones. */
export function fitOf(tool: Profile, terms: Set<string>): number {
  return 2 * overlap(tool.nameTerms, terms) + overlap(tool.terms, terms);
}
