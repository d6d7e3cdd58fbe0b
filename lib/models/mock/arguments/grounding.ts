import { clip } from '../../../core/format';
import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field, isNumeric, isTarget } from '../../../text/fields';
import { saysWaiting } from '../../../text/results';
import { overlap, stemOf, termsOf } from '../../../text/terms';
import type { Attempt } from '../memory/attempt';
import { factNamed, findingsOf, listedTargets, readable, referenceIn } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { briefFor } from '../planning/delegation';
import type { Step } from '../planning/plan';
import { listedWith, mentionsIn } from '../reading/mentions';
import { keywordsOf, type Task } from '../reading/task';
import { LIKELY, SURE } from './affinity';
import type { Source } from './build';
import { type Match, matchesFor } from './matching';
import { cutOut, newValueIn, plainWordsIn } from './plain-words';

/** Finds each argument in the task, the user's reply or earlier results. */
interface Grounding extends Source {
  /** Ids and paths that nothing gave. */
  missing: Field[];
  /** The other values that were listed with a field's own, and that no field has taken. */
  rest(field: Field): Json[];
}

/** What the arguments of one call are drawn from. */
interface Clues extends Step {
  task: Task;
  reply: string;
  matches: Match[];
  findings: Attempt[];
  /** The other items of a result that a field's value came from, when the task wants them all. */
  listed: Map<Field, Json[]>;
}

const EVERY = /\b(?:all|every|each)\b|所有|全部|每/i;
const SAYING =
  /(?:\bsaying(?: that)?|\bthat says|\bbecause|: |：|内容[是为]|因为|^(?:tell|notify|remind) \S+ that) ?(.+)/i;
const SUM = /[\d(][\d .+*/^()%-]{0,200}[\d)]/;
const NUMERALS = [
  'two|[两二]',
  'three|三',
  'four|四',
  'five|五',
  'six|六',
  'seven|七',
  'eight|八',
  'nine|九',
  'ten|十',
].map((numeral) => new RegExp(`(?<![a-z])(?:${numeral})(?![a-z])`, 'i'));

function said({ matches }: Clues, field: Field, least: number): string | undefined {
  return matches.find((match) => match.field === field && match.score >= least)?.mention.text;
}

const about = ({ findings }: Clues, value: Json) =>
  findings.filter(({ args = {} }) => Object.values(args).some((each) => asText(each) === asText(value)));

function choiceFor({ reply, clause, task }: Clues, field: Field, choices: Json[]): Json | undefined {
  for (const text of [reply, newValueIn(clause)?.text ?? '', clause.text, field.required ? task.text : '']) {
    const terms = termsOf(text);
    const chosen = choices.find((choice) => {
      const own = termsOf(asText(choice));
      return own.size > 0 ? overlap(own, terms) === own.size : text.split(/\W/).includes(asText(choice));
    });
    if (chosen !== undefined) return chosen;
  }
  return undefined;
}

function flagFor({ clause }: Clues, { terms, name, required }: Field): boolean | undefined {
  const isAsked = terms.size > 0 && overlap(terms, clause.terms) === terms.size;
  if (!required) return isAsked || undefined;
  if (/\b(?:off|disable|false|no)\b|关闭|禁用/i.test(clause.text)) return false;
  return isAsked || name.startsWith('confirm') || /\b(?:on|enable|true)\b|打开|启用/i.test(clause.text);
}

/** The keywords of a text, less those that name what the tool acts on or are another argument. */
function subjectOf({ tool, matches }: Clues, text: string): string {
  const isTaken = (word: string) => matches.some(({ mention, score }) => score >= SURE && mention.text === word);
  const isTelling = (word: string) => !isTaken(word) && !tool.nouns.has(stemOf(word.toLowerCase()));
  return keywordsOf(cutOut(text, tool.nouns)).filter(isTelling).join(' ');
}

/** A bare `id` in a result is that result's own, so only a longer name says what it is the id of. */
const factFor = (findings: Attempt[], { name, role }: Field) =>
  name === 'id' || role === 'path' ? undefined : factNamed(findings, [name]);

function targetFromResults(clues: Clues, field: Field): Json | undefined {
  const { tool, task, findings } = clues;
  const [latest] = findings;
  if (tool.polls && latest && !latest.tool?.reads) {
    if (saysWaiting(latest.text)) return factNamed([latest], [field.name, 'id', 'job_id', 'job']);
    if (clues.followUp) return undefined;
  }

  // "Delete the backups" may mean any that are listed. "Tidy up" does not.
  const picky = !tool.reads && overlap(tool.nouns, task.terms) === 0;
  const [first, ...rest] = listedTargets(findings, field, task.terms, picky);
  if (EVERY.test(clues.clause.text)) clues.listed.set(field, rest);
  return first ?? factFor(findings, field);
}

/** The id or path that a call is about. */
function targetFor(clues: Clues, field: Field): Json | undefined {
  if (clues.followUp) return targetFromResults(clues, field);
  const given = said(clues, field, LIKELY);
  if (!field.required) return given;
  if (given) return said(clues, field, SURE) ?? factFor(clues.findings, field) ?? given;
  return (
    (/^\S+$/.test(clues.reply) ? clues.reply : undefined) ?? targetFromResults(clues, field) ?? said(clues, field, 0)
  );
}

/** What the task, the user's reply or an earlier result says that this argument should be. */
function valueFor(clues: Clues, field: Field): Json | undefined {
  const { clause, findings, tool } = clues;
  const { role, name, required } = field;
  const choices = choicesOf(field);
  if (choices) return choiceFor(clues, field, choices);
  if (field.type === 'boolean') return flagFor(clues, field);
  if (isTarget(field)) return targetFor(clues, field);
  if (role === 'task') return briefFor(tool, clause);
  if (role === 'query') {
    const quote = clause.mentions.find(({ quoted }) => quoted && (clause.verb === 'search' || tool.finds))?.text;
    return quote ?? (subjectOf(clues, clues.reply || clause.text) || clues.task.keywords.join(' '));
  }
  if (role === 'prose') return said(clues, field, LIKELY) ?? SAYING.exec(clause.text)?.[1];
  if (!required || role === 'page' || role === 'title') return said(clues, field, LIKELY);
  const isReference = role === 'date' || role === 'email' || role === 'url';
  return (
    said(clues, field, SURE) ??
    (role === 'amount' ? said(clues, field, LIKELY) : undefined) ??
    factNamed(findings, role === 'amount' ? [name, 'total', 'amount', 'price'] : [name]) ??
    said(clues, field, LIKELY) ??
    findings.find(({ args = {} }) => Object.hasOwn(args, name))?.args?.[name] ??
    said(clues, field, 0) ??
    (isReference ? findings.map(({ text }) => referenceIn(text, role)).find(Boolean) : undefined)
  );
}

/** Something plausible for a required argument that nothing gave. Undefined leaves it to the schema. */
function guessFor(clues: Clues, field: Field): Json | undefined {
  const { task, clause, findings, tool } = clues;
  if (isNumeric(field)) return NUMERALS.findIndex((numeral) => numeral.test(clause.text)) + 2;
  if (field.type !== 'string' || choicesOf(field)) return undefined;
  switch (field.role) {
    case 'email':
    case 'url':
    case 'date':
      return undefined;
    case 'title': {
      const subject = tool.reads ? undefined : factNamed(findings, ['subject']);
      if (subject) return `Re: ${subject}`;
      const isSoleText = !tool.input.parts.some(({ role, required }) => role === 'prose' && required);
      const rest = isSoleText ? (SAYING.exec(clause.text)?.[1] ?? newValueIn(clause)?.text) : undefined;
      return (tool.reads ? said(clues, field, 0) : rest) ?? clip(task.clauses[0]?.text ?? task.text, 60);
    }
    case 'prose':
    case 'replace':
      return clip(readable(findings.find((each) => each.tool?.reads)?.text ?? task.handedOver ?? task.text), 300);
    case 'command':
      return (field.name === 'expression' && SUM.exec(clause.text)?.[0]) || clause.text;
    default: {
      if (field.role === 'path' && tool.finds) return '.';
      const isFree = (text: string) => !clues.matches.some(({ mention }) => mention.text === text);
      const names = [...clause.mentions.filter(({ kind }) => kind === 'name'), ...plainWordsIn(clause, tool)];
      return names.map(({ text }) => text).find(isFree) ?? (subjectOf(clues, clause.text) || 'unknown');
    }
  }
}

/** `pinned` fixes one field, for the calls that go out side by side. */
export function ground(memory: Memory, step: Step, pinned?: [Field, Json]): Grounding {
  const { task, reply = '' } = memory;
  const replied = mentionsIn(reply);
  const matches = matchesFor(memory, step.tool, step.clause, replied);
  const clues: Clues = { ...step, task, reply, matches, findings: findingsOf(memory), listed: new Map() };
  const missing: Field[] = [];
  return {
    variant: 0,
    missing,
    known(field) {
      const value = field === pinned?.[0] ? pinned[1] : valueFor(clues, field);
      // What was found about a call's own target outranks what was found about the others.
      if (isTarget(field) && value !== undefined)
        clues.findings = [...new Set([...about(clues, value), ...clues.findings])];
      return value;
    },
    guess(field) {
      const { default: usual, examples } = field.schema;
      if (usual !== undefined && usual !== null) return usual;
      if (isTarget(field) && !step.tool.finds) missing.push(field);
      return Array.isArray(examples) && examples.length > 0 ? examples[0] : guessFor(clues, field);
    },
    rest(field) {
      const first = step.followUp ? undefined : matches.find((match) => match.field === field)?.mention;
      if (!first) return clues.listed.get(field) ?? [];
      const inTask = first.kind === 'words' ? plainWordsIn(step.clause, step.tool) : task.mentions;
      const list = replied.includes(first) ? listedWith(first, replied, reply) : listedWith(first, inTask, task.text);
      return list.filter((each) => !matches.some(({ mention }) => mention.text === each.text)).map(({ text }) => text);
    },
  };
}
