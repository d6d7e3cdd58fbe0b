import { clip } from '../../core/format';
import { asText, type Json } from '../../core/json';
import { choicesOf } from './arguments';
import { type Clues, isLabelled, take } from './clues';
import { briefFor } from './delegation';
import type { Field } from './fields';
import { factNamed, readable, referenceIn } from './findings';
import { cutOut, leftOver } from './leftovers';
import { overlap, STOP_WORDS, stemOf, termsOf, verbOf } from './lexicon';
import type { Mention } from './mentions';
import { keywordsOf } from './task';

const SAYING = /(?:\bsaying(?: that)?|\bthat says|\bbecause|: |：|内容[是为]|因为) ?(.+)/;
const NEW_VALUE = /(?:\bto |[改设换][为成到] ?)(?!.*\bto )(.+)/;

const isTitle = ({ quoted, lead }: Mention) => quoted && /title|subject|题/.test(lead);
const isQuoted = ({ quoted }: Mention) => quoted;

function choiceFor({ reply, clause, task }: Clues, field: Field, choices: Json[]): Json | undefined {
  for (const text of [reply, NEW_VALUE.exec(clause.text)?.[1] ?? '', clause.text, field.required ? task.text : '']) {
    const said = termsOf(text);
    const chosen = choices.find((choice) => {
      const terms = termsOf(asText(choice));
      return terms.size > 0 ? overlap(terms, said) === terms.size : text.split(/\W/).includes(asText(choice));
    });
    if (chosen !== undefined) return chosen;
  }
  return undefined;
}

const isMoney = ({ lead, near }: Mention) =>
  /[$¥€£]/.test(lead) || /\b(?:dollar|usd|euro)|元/.test([...near].join(' '));

function numberFor(clues: Clues, field: Field): Json | undefined {
  const isAmount = field.role === 'amount';
  const isNumber = ({ kind }: Mention) => kind === 'number';
  const given = take(
    clues,
    field,
    (each) => isNumber(each) && (isLabelled(each, field) || (isAmount && isMoney(each))),
  );
  if (given || !field.required || field.role === 'page') return given;
  const names = isAmount ? [field.name, 'total', 'amount', 'price'] : [field.name];
  return take(clues, field, isNumber) ?? factNamed(clues.findings, names);
}

function flagFor({ clause }: Clues, { terms, name, required }: Field): boolean | undefined {
  const isAsked = terms.size > 0 && overlap(terms, clause.terms) === terms.size;
  if (!required) return isAsked || undefined;
  if (/\b(?:off|disable|false|no)\b|关闭|禁用/i.test(clause.text)) return false;
  return isAsked || name.startsWith('confirm') || /\b(?:on|enable|true)\b|打开|启用/i.test(clause.text);
}

/** The keywords of a text, less those that only name what the tool acts on. */
function subjectOf({ tool, used }: Clues, text: string): string {
  const telling = (word: string) => !used.has(word) && !tool.nouns.has(stemOf(word.toLowerCase()));
  return keywordsOf(cutOut(text, tool.nouns)).filter(telling).join(' ');
}

/** "…to 12 Mill Lane". */
function newValueFor({ clause, tool, used }: Clues, { terms, name }: Field): string | undefined {
  const isAsked = overlap(terms, clause.terms) > 0 || /^(?:new|value$|to$|dest)/.test(name);
  const phrase = !tool.reads && isAsked && !/^name$|^from/.test(name) ? NEW_VALUE.exec(clause.text)?.[1] : undefined;
  if (!phrase) return undefined;
  const core = clause.mentions.find(({ kind, quoted, text }) => (quoted || kind === 'id') && phrase.includes(text));
  const value = core && phrase.split(' ').length <= core.text.split(' ').length + 1 ? core.text : phrase;
  if (used.has(value)) return undefined;
  used.add(value);
  return value;
}

function nameFor(clues: Clues, field: Field): Json | undefined {
  const given = newValueFor(clues, field) ?? take(clues, field, (mention) => isLabelled(mention, field));
  if (given || !field.required) return given;
  const hasOwnField = ({ kind }: Mention) =>
    /email|url/.test(kind) && clues.tool.input.parts.some(({ role }) => role === kind);
  const isName = (each: Mention) => !/number|time|date/.test(each.kind) && !isTitle(each) && !hasOwnField(each);
  return factNamed(clues.findings, [field.name]) ?? take(clues, field, isName);
}

function textFor(clues: Clues, field: Field): Json | undefined {
  const { clause, findings } = clues;
  const { role } = field;
  switch (role) {
    case 'page':
      return undefined;
    case 'date':
    case 'email':
    case 'url': {
      const given = take(clues, field, ({ kind }) => kind === role);
      return given ?? (field.required ? findings.map(({ text }) => referenceIn(text, role)).find(Boolean) : undefined);
    }
    case 'query': {
      const quote = clause.verb === 'search' ? clause.mentions.find(isQuoted)?.text : undefined;
      return quote ?? (subjectOf(clues, clues.reply || clause.text) || clues.task.keywords.join(' '));
    }
    case 'find':
    case 'replace':
      return take(clues, field, isQuoted);
    case 'command':
      // A `code` that is not run is a parcel's or a coupon's.
      return field.name === 'code' && clues.tool.verb !== 'run' ? nameFor(clues, field) : take(clues, field, isQuoted);
    case 'time':
      return take(clues, field, ({ kind }) => kind === 'time') ?? nameFor(clues, field);
    case 'task':
      return briefFor(clues.tool, clause);
    case 'title':
      if (clues.tool.reads) return take(clues, field, ({ kind }) => kind === 'phrase' || kind === 'name');
      return take(clues, field, (each) => isTitle(each) || (each.quoted && /called|named/.test(each.lead)));
    case 'prose':
      return take(clues, field, ({ kind }) => kind === 'phrase') ?? SAYING.exec(clause.text)?.[1];
    default:
      return nameFor(clues, field);
  }
}

/** What the task, the user's reply or an earlier result says that this argument should be. */
export function valueFor(clues: Clues, field: Field): Json | undefined {
  const choices = choicesOf(field);
  if (choices) return choiceFor(clues, field, choices);
  if (field.type === 'number' || field.type === 'integer') return numberFor(clues, field);
  return field.type === 'boolean' ? flagFor(clues, field) : textFor(clues, field);
}

/** "user alice", or "the customers table". */
function besideNoun({ clause, tool, used }: Clues, field: Field): string | undefined {
  const words = clause.text.match(/[\w-]+/g) ?? [];
  const placeOf = (nouns: Set<string>) => words.findIndex((word) => overlap(termsOf(word), nouns) > 0);
  const at = [placeOf(field.terms), placeOf(tool.nouns)].find((place) => place >= 0);
  const isFree = (word?: string) =>
    word &&
    !/^\d+$/.test(word) &&
    !used.has(word) &&
    !STOP_WORDS.has(word.toLowerCase()) &&
    !verbOf(word.toLowerCase());
  const word = at === undefined ? undefined : [words[at + 1], words[at - 1]].find(isFree);
  if (word) used.add(word);
  return word;
}

/** Something plausible for a required text that nothing gave. Undefined leaves it to the schema's format. */
export function guessText(clues: Clues, field: Field): string | undefined {
  const { task, clause, findings } = clues;
  switch (field.role) {
    case 'email':
    case 'url':
    case 'date':
      return undefined;
    case 'title': {
      if (clues.tool.reads) return leftOver(clues) ?? task.text;
      const subject = factNamed(findings, ['subject']);
      return subject ? `Re: ${subject}` : clip(task.clauses[0]?.text ?? task.text, 60);
    }
    case 'prose':
    case 'replace':
      return clip(readable(findings.find(({ tool }) => tool?.reads)?.text ?? task.handedOver ?? task.text), 300);
    case 'command':
      return clause.text;
    default:
      if (field.role === 'path' && clues.tool.finds) return '.';
      return besideNoun(clues, field) ?? leftOver(clues) ?? (subjectOf(clues, clause.text) || 'unknown');
  }
}
