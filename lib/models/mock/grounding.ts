import { clip } from '../../core/format';
import { asText, type Json } from '../../core/json';
import { saysWaiting } from '../../core/result-signs';
import { choicesOf, type Source } from './arguments';
import { type Field, isTarget } from './fields';
import { factNamed, findingsOf, listedTargets, referenceIn } from './findings';
import { overlap, STOP_WORDS, stemOf, termsOf, verbOf } from './lexicon';
import type { Memory } from './memory';
import { listedWith, type Mention, type MentionKind, mentionsIn } from './mentions';
import type { Step } from './plan';
import { keywordsOf } from './task';

const EVERY = /\b(?:all|every|each)\b|所有|全部|每/i;
const SAYING = /(?:\bsaying(?: that)?|\bthat says|\bbecause|: |：|内容[是为]|因为) ?(.+)/;
const NEW_VALUE = /(?:\bto |[改设换][为成到] ?)(?!.*\bto )(.+)/;

/** Finds each argument in the task, the user's reply or earlier results, and keeps track of how that went. */
export interface Grounding extends Source {
  /** Ids and paths that nothing gave. */
  missing: Field[];
  /** The id came from a result, not from the task. */
  followed: boolean;
  /** The other values that were listed with a field's own, and that no field has taken. */
  rest(field: Field): Json[];
}

/** `pinned` fixes one field, for the calls that go out side by side. */
export function ground(memory: Memory, { tool, clause, followUp }: Step, pinned?: [Field, Json]): Grounding {
  const { task, reply = '' } = memory;
  const replied = mentionsIn(reply);
  const pool = [...new Set([...replied, ...clause.mentions, ...task.mentions])].filter(
    (mention) => mention.text !== tool.name && !task.clauses.some((c) => c.forbids && c.mentions.includes(mention)),
  );
  const used = new Set<string>();
  const others = new Map<Field, Json[]>();
  let findings = findingsOf(memory);

  function take(field: Field, fits: (mention: Mention) => boolean, from = pool): string | undefined {
    const free = from.filter((mention) => !used.has(mention.text) && fits(mention));
    const local = free.filter((mention) => replied.includes(mention) || clause.mentions.includes(mention));
    const ranked = local.length > 0 ? local : free;
    const isNamed = ({ near, lead }: Mention) =>
      overlap(near, field.terms) > 0 || field.name.startsWith(`${lead}_`) || field.name === lead;
    const mention = ranked.find(isNamed) ?? ranked.find(({ near }) => overlap(near, tool.nouns) > 0) ?? ranked[0];
    if (!mention) return undefined;
    used.add(mention.text);
    const list = replied.includes(mention)
      ? listedWith(mention, replied, reply)
      : listedWith(mention, task.mentions, task.text);
    others.set(
      field,
      list.slice(1).map(({ text }) => text),
    );
    return mention.text;
  }

  const ofKind = (field: Field, kind: MentionKind) => take(field, (mention) => mention.kind === kind);
  const named = (field: Field) =>
    take(field, ({ near, lead }) => overlap(near, field.terms) > 0 || lead === field.name);
  const quote = (field: Field) => take(field, ({ kind }) => kind === 'phrase');
  const fact = (...names: string[]) => factNamed(findings, names);

  /** "user alice", or "the customers table". */
  function besideNoun(field: Field): string | undefined {
    const words = clause.text.match(/[\w-]+/g) ?? [];
    const isNoun = (word: string) => overlap(termsOf(word), field.terms) + overlap(termsOf(word), tool.nouns) > 0;
    const isFree = (word = '') =>
      word !== '' && !used.has(word) && !STOP_WORDS.has(word.toLowerCase()) && !verbOf(word.toLowerCase());
    const own = words.findIndex((word) => field.terms.has(stemOf(word.toLowerCase())));
    const at = own >= 0 ? own : words.findIndex(isNoun);
    const word = at < 0 ? undefined : [words[at + 1], words[at - 1]].find(isFree);
    if (word) used.add(word);
    return word;
  }

  function fromResults(field: Field): Json | undefined {
    const listed = listedTargets(findings, field, task.terms);
    if (EVERY.test(clause.text)) others.set(field, listed.slice(1));
    const started = findings[0] && !findings[0].tool?.reads && tool.polls && saysWaiting(findings[0].text);
    const own = field.name === 'id' ? undefined : fact(field.name);
    const value = started ? (own ?? fact('id', 'job_id', 'job')) : (listed[0] ?? own);
    grounding.followed ||= value !== undefined;
    return value;
  }

  function target(field: Field): Json | undefined {
    if (followUp) return fromResults(field);
    const isId = ({ kind, text, lead, near }: Mention) =>
      kind === 'id' ||
      (kind === 'number' &&
        (lead === '#' ||
          overlap(near, tool.nouns) + overlap(near, field.terms) > 0 ||
          (text.length > 3 && lead !== '$')));
    const isMine = ({ near }: Mention) => overlap(near, field.terms) > 0;
    const fits = field.role === 'path' ? ({ kind }: Mention) => kind === 'path' : isId;
    if (!field.required) return take(field, (mention) => fits(mention) && (isMine(mention) || !tool.target));
    const isWholeReply = /^\S+$/.test(reply) && replied.length === 0;
    return (
      take(field, (mention) => fits(mention) && isMine(mention)) ??
      (field.name === 'id' || field.role === 'path' ? undefined : fact(field.name)) ??
      take(field, fits) ??
      (isWholeReply ? reply : undefined) ??
      fromResults(field) ??
      take(field, ({ quoted }) => quoted)
    );
  }

  function choice(field: Field, choices: Json[]): Json | undefined {
    const said = (text: string, option: Json) => {
      const terms = termsOf(asText(option));
      return terms.size > 0 ? overlap(terms, termsOf(text)) === terms.size : text.split(/\W/).includes(asText(option));
    };
    const texts = [reply, NEW_VALUE.exec(clause.text)?.[1] ?? '', clause.text, field.required ? task.text : ''];
    return texts.map((text) => choices.find((option) => said(text, option))).find((option) => option !== undefined);
  }

  function number(field: Field): Json | undefined {
    const isMoney = ({ lead, near }: Mention) =>
      /[$¥€£]|refund|退款/.test(lead) || [...near].some((term) => /^(?:dollar|usd|euro|元)/.test(term));
    const fits = (mention: Mention) =>
      overlap(mention.near, field.terms) > 0 || (field.role === 'amount' && isMoney(mention));
    const given = take(field, (mention) => mention.kind === 'number' && fits(mention));
    if (given || !field.required || field.role === 'page') return given;
    return (
      ofKind(field, 'number') ??
      (field.role === 'amount' ? fact(field.name, 'total', 'amount', 'price') : fact(field.name))
    );
  }

  function flag(field: Field): boolean | undefined {
    if (!field.required)
      return field.terms.size > 0 && overlap(field.terms, clause.terms) === field.terms.size ? true : undefined;
    if (/\b(?:off|disable|false|no)\b|关闭|禁用/i.test(clause.text)) return false;
    return (
      /\b(?:on|enable|true)\b|打开|启用/i.test(clause.text) ||
      overlap(field.terms, clause.terms) > 0 ||
      /^confirm/.test(field.name)
    );
  }

  function other(field: Field): Json | undefined {
    const isAsked = overlap(field.terms, clause.terms) > 0 || /^(?:new|value$|to$|dest)/.test(field.name);
    const newValue = !tool.reads && isAsked && field.name !== 'name' ? NEW_VALUE.exec(clause.text)?.[1] : undefined;
    if (newValue && !used.has(newValue) && !field.name.startsWith('from')) {
      const value = newValue.replace(/^["“`']|["”`']$/g, '');
      used.add(value);
      return value;
    }
    const given = named(field);
    if (given || !field.required) return given;
    const isValue = ({ kind }: Mention) => kind !== 'number' && kind !== 'time' && kind !== 'date';
    return take(field, isValue, [...replied, ...clause.mentions]) ?? fact(field.name) ?? take(field, isValue);
  }

  function known(field: Field): Json | undefined {
    const choices = choicesOf(field);
    if (choices) return choice(field, choices);
    if (isTarget(field)) return target(field);
    if (field.type === 'number' || field.type === 'integer') return number(field);
    if (field.type === 'boolean') return flag(field);
    switch (field.role) {
      case 'page':
        return undefined;
      case 'email':
      case 'url': {
        const { role } = field;
        const found = () => findings.map(({ text }) => referenceIn(text, role)).find(Boolean);
        return ofKind(field, role) ?? (field.required ? found() : undefined);
      }
      case 'date':
        return ofKind(field, 'date');
      case 'query': {
        const words = keywordsOf(reply || clause.text).filter((word) => !tool.nouns.has(stemOf(word.toLowerCase())));
        return (
          take(
            field,
            ({ quoted }) => quoted,
            clause.mentions.filter(() => clause.verb === 'search'),
          ) ?? (words.length > 0 ? words : task.keywords).join(' ')
        );
      }
      case 'find':
      case 'replace':
      case 'command':
        return take(field, ({ quoted }) => quoted);
      case 'title':
        return take(field, ({ quoted, lead }) => quoted && /title|called|named|subject|题/.test(lead));
      case 'prose':
        return quote(field) ?? SAYING.exec(clause.text)?.[1];
      default:
        return other(field);
    }
  }

  function guess(field: Field): Json | undefined {
    const { role, schema } = field;
    const sample = schema.default ?? (Array.isArray(schema.examples) ? schema.examples[0] : undefined) ?? undefined;
    if (isTarget(field) && sample === undefined && !tool.finds) grounding.missing.push(field);
    if (sample !== undefined || field.type !== 'string' || choicesOf(field)) return sample;
    if (role === 'email' || role === 'url' || role === 'date') return undefined;
    if (role === 'path' && tool.finds) return '.';
    const subject = fact('subject');
    if (role === 'title') return subject ? `Re: ${subject}` : clip(task.clauses[0]?.text ?? task.text, 60);
    if (role === 'prose' || role === 'replace')
      return clip(findings.find((f) => f.tool?.reads)?.text ?? task.text, 300);
    if (role === 'command') return clause.text;
    return (
      besideNoun(field) ??
      (keywordsOf(clause.text)
        .filter((word) => !used.has(word))
        .join(' ') ||
        field.name)
    );
  }

  const grounding: Grounding = {
    variant: 0,
    missing: [],
    followed: false,
    guess,
    known(field) {
      const value = known(field);
      const chosen = field === pinned?.[0] ? pinned[1] : value;
      // What was found about this call's own target outranks what was found about the others.
      const about =
        isTarget(field) && chosen ? findings.filter(({ input }) => input.includes(JSON.stringify(chosen))) : [];
      findings = [...new Set([...about, ...findings])];
      return chosen;
    },
    rest: (field) => (others.get(field) ?? []).filter((value) => !used.has(asText(value))),
  };
  return grounding;
}
