import { stringifyJson } from '../../../core/json';
import { type SideEffect, strengthOf, type ToolSpec } from '../../../core/tool';
import { wordsOf } from '../../../core/words';
import { choicesOf, type Field, fieldsOf, isTarget } from './fields';
import {
  ALSO_NOUNS,
  effectOf,
  inflectedVerbOf,
  isChinese,
  overlap,
  stemOf,
  termsOf,
  type Verb,
  verbOf,
  WORD_OR_VERB,
} from './lexicon';
import { READING_LIMIT } from './task';

/** What the mock makes of a tool from its name, description and parameters. It is never told the side effect. */
export interface Profile {
  name: string;
  verb?: Verb;
  /** A tool that gives no sign either way counts as a read. */
  reads: boolean;
  strength: number;
  /** It seems to do something, in a verb that the mock does not know: "Incinerate a sample". */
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
  /** The terms of the values that its arguments list. */
  choices: Set<string>;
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

const WARNING =
  /\b(?:do not|don['’]t|never|not (?:for|to be|meant|intended)|avoid)\b|不要|不得|请勿|禁止|不适用|不用于/;
const BOUNDS =
  /\b(?:outside|other than|unless|except|beyond|not in|explor\w*|brows\w*|follow\w*|imports?|unrelated|only)\b|以外|之外|无关|浏览|追踪|仅限|只/;
const ONLY_ASKED = /\bonly (?:\w+ ){0,6}(?:named|asked|mentioned|listed|changed|in the (?:task|diff|request))\b/;
const ON_REQUEST =
  /\b(?:only|unless|until)\b[^.]{0,80}\b(?:asks?|asked|request(?:s|ed)?|confirm(?:s|ed)?|explicit(?:ly)?|told)\b|[仅只][^。]{0,30}(?:要求|确认)/;
const NOT_FOR_QUESTIONS =
  /(?:\bnot|\bnever|n['’]t)\b[^.]{0,80}\b(?:questions?|[ei]nquir\w+|asks?|asking|eligib\w+)\b|(?:不要|请勿|不用于)[^。]{0,30}(?:咨询|询问|问题)/;
/** A verb and its object, whatever the verb. */
const ORDER = /^(?:please )?[a-z]+ (?:off |up |down |out )?(?:an?|the|all|every|my|our) |^(?:请|帮我)*[把将]/;
/** Chinese marks no verb, so a description is taken for an order unless it has the shape of a noun. */
const CHINESE_THING = /^[^，。]{0,20}(?:的|信息|详情|状态|情况)|^(?:当前|实时|最新)/;
const FOR_GOOD =
  /cannot be (?:undone|recalled)|can['’]t be undone|irreversibl|permanently|for (?:good|ever)\b|forever|(?:is|are|be) lost|(?<!non-?|not )(?:destructive|dangerous)|(?:不可|无法)(?:恢复|撤销|逆)|永久|[将会]丢失/;

function verbIn(name: string, description: string): Verb | undefined {
  const words = wordsOf(name);
  const verbs = words.filter(verbOf);
  const plain = verbs.find((word) => !ALSO_NOUNS.has(word));
  const opening = (description.match(WORD_OR_VERB) ?? []).slice(0, 5);
  const described = opening.map(inflectedVerbOf);
  const named = verbOf(plain ?? verbs[0] ?? '');
  if (named === 'run' && words.some((word) => inflectedVerbOf(word) === 'test')) return 'test';
  if (plain) return named;
  const saysRead =
    /^(?:returns?|gives?|provides?|reports)$/.test(opening[0] ?? '') ||
    (described[0] && effectOf(described[0]) === 'read-only');
  if (/^turns? .{1,80} into /.test(description)) return 'read';
  if (saysRead) return described[0] ?? 'read';
  // `hr_record`, described as "An employee's record", records nothing.
  const isThing = words[0] !== verbs[0] && opening.length > 0 && !described[0] && !ORDER.test(description);
  if (isThing && named === 'create') return undefined;
  return (
    named ?? described[0] ?? verbOf(opening.find((word) => verbOf(word) && !ALSO_NOUNS.has(word)) ?? '') ?? described[1]
  );
}

/** `retract_paper`, "Retracts it from the journal". A thing is described as one: "Office hours for…". */
function opensWithOwnVerb(name: string[], description: string): boolean {
  const said = wordsOf(description.slice(0, 200));
  const isThing = said.slice(1, 4).some((word) => /^(?:of|for|about)$/.test(word)) && !ORDER.test(description);
  return !isThing && name.slice(0, -1).some((word) => stemOf(word) === stemOf(said[0] ?? ''));
}

/** `freezeCard(cardId)` or `completeTask(id)`, as against `claim_status(claim_id)`. */
function endsInTarget([, last = '', ...more]: string[], { name, terms }: Field): boolean {
  return last !== '' && more.length === 0 && (name === 'id' ? !/s$|info|history/.test(last) : terms.has(stemOf(last)));
}

/** Counts the signs that a tool with no known verb does something. With one it may; with two it is taken to. */
function signsOfActing(name: string, description: string, target: Field | undefined): number {
  const wording = description || name;
  const isOrder = ORDER.test(description) || (isChinese(wording) && !CHINESE_THING.test(wording));
  const words = wordsOf(name);
  if (target && (isOrder || (!description && endsInTarget(words, target)))) return 2;
  return Number(isOrder) + Number(opensWithOwnVerb(words, description));
}

export function profileOf({ name, description, parameters }: ToolSpec): Profile {
  const text = description.slice(0, READING_LIMIT).toLowerCase();
  const nameTerms = termsOf(name);
  const praise: string[] = [];
  const notFor: Set<string>[] = [];
  let bounded = ONLY_ASKED.test(text);
  for (const sentence of text.split(/[.;!](?:\s|$)|[。；！\n]/)) {
    const warning = WARNING.exec(sentence);
    const elsewhere = /^for (.{1,200}), use \w+/.exec(sentence)?.[1];
    if (!elsewhere) praise.push(sentence.slice(0, warning?.index));
    const subject = elsewhere ?? (warning ? sentence.slice(warning.index + warning[0].length) : '');
    if (BOUNDS.test(subject)) bounded = true;
    else notFor.push(...alternativesIn(subject, nameTerms));
  }

  const verb = verbIn(name, praise.join(' '));
  const effect: SideEffect = FOR_GOOD.test(text) ? 'destructive' : verb ? effectOf(verb) : 'read-only';
  const input = fieldsOf(parameters);
  const target = input.parts.find((field) => field.required && isTarget(field));
  const nouns = wordsOf(name).filter((word) => !verbOf(word) || ALSO_NOUNS.has(word));
  const ownName = name.split(/[./]|__/).at(-1) ?? name;
  const signs = verb ? 0 : signsOfActing(ownName, text, target);
  const saysReadOnly = verb === 'run' && /read-only|只读/.test(text);
  const reads = verb ? saysReadOnly || effectOf(verb) === 'read-only' : effect === 'read-only' && signs < 2;
  const openings = termsOf(
    `${wordsOf(text.slice(0, 40))[0] ?? ''} ${wordsOf(name).some(verbOf) ? '' : (wordsOf(ownName)[0] ?? '')}`,
  );
  const choices = input.parts.flatMap((field) => choicesOf(field)?.slice(0, 50) ?? []).join(' ');
  return {
    name,
    verb,
    reads,
    strength: reads
      ? 0
      : strengthOf(effect) + (verb === 'delete' || (verb === 'cancel' && FOR_GOOD.test(text)) ? 0.5 : 0),
    acts: signs > 0,
    finds: (verb === 'search' || verb === 'list') && target?.role !== 'id',
    polls: reads && (/status|poll|wait|job|progress|build|deploy/i.test(name) || /\b(?:poll|until)\b|轮询/.test(text)),
    ownVerbs: new Set([...openings].filter((term) => !target?.terms.has(term))),
    patterned: stringifyJson(parameters).includes('"pattern":"'),
    described: text !== '',
    nameTerms,
    nouns: termsOf(nouns.join(' ')),
    terms: termsOf(`${praise.join(' ')} ${input.parts.map((field) => field.name).join(' ')} ${choices}`),
    choices: termsOf(choices),
    notFor,
    bounded,
    onRequest: ON_REQUEST.test(text) || NOT_FOR_QUESTIONS.test(text),
    input,
    target,
  };
}

function alternativesIn(subject: string, nameTerms: Set<string>): Set<string>[] {
  const [uses = ''] = subject.split(/[:(]|, (?:use|call|try)\b|，请?[改使]?用/);
  const alternatives = uses
    .split(/,|\bor\b|[、，或]/)
    .map((part) => termsOf(part.replace(/\bcall\b|用于|用来|用它/g, ' ')));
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

/** The one with the highest score, and of equals the first. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
