import { best, sum, sumOf } from '../../../core/sum';
import { wordsOf } from '../../../core/words';
import { choicesOf, type Field } from '../../../text/fields';
import { overlap, stemOf, termsOf } from '../../../text/terms';
import { fitOf, type Profile } from '../../../text/tool-profile';
import type { Verb } from '../../../text/verbs';
import { LIKELY, SURE } from '../arguments/affinity';
import { type Match, matchesFor, type Scene } from '../arguments/matching';
import type { Clause } from '../reading/task';

/** One clause of a task, and how each tool would serve it. */
export interface Request extends Scene {
  clause: Clause;
  matchesOf(tool: Profile): Match[];
}

const MOST_WEIGHED = 24;

/** Of very many tools, only those whose words fit best, and the kin of the very best, are weighed. */
function shortlistOf({ task, tools }: Scene, clause: Clause): Profile[] {
  if (tools.length <= MOST_WEIGHED) return tools;
  // Dozens of names may share a verb as common as "get".
  const terms = new Set([...termsOf(clause.text)].filter((term) => !clause.verb || term !== stemOf(clause.word)));
  const fit = (tool: Profile) =>
    fitOf(tool, terms) + overlap(tool.nouns, task.terms) + (tool.verb === clause.verb ? 1 : 0);
  const kin = best(tools, fit)?.terms ?? terms;
  const ranked = tools.map((tool) => ({ tool, fit: fit(tool) + fitOf(tool, kin) / 4 })).sort((a, b) => b.fit - a.fit);
  return ranked.slice(0, MOST_WEIGHED).map(({ tool }) => tool);
}

export function requestOf(whole: Scene, clause: Clause): Request {
  const scene = { task: whole.task, tools: shortlistOf(whole, clause) };
  const known = new Map<Profile, Match[]>();
  function matchesOf(tool: Profile): Match[] {
    const matches = known.get(tool) ?? matchesFor(scene, tool, clause);
    known.set(tool, matches);
    return matches;
  }
  return { ...scene, clause, matchesOf };
}

/** These can always be written from the task's own words. */
const FREE_TEXT = /query|prose|title|task|command|page/;

/** The required arguments that the task does not give. */
export function lacksOf({ matchesOf }: Request, tool: Profile): Field[] {
  const isGiven = (field: Field) => matchesOf(tool).some((match) => match.field === field && match.score >= LIKELY);
  const isPlain = (field: Field) => field.parts.length === 0 && field.type !== 'boolean' && !choicesOf(field);
  return tool.input.parts.filter(
    (field) => field.required && isPlain(field) && !FREE_TEXT.test(field.role) && !isGiven(field),
  );
}

/** The task's values that the tool has a place for. */
export const usesOf = ({ matchesOf }: Request, tool: Profile): Match[] =>
  matchesOf(tool).filter(({ score, mention }) => score >= (mention.kind === 'words' ? SURE : LIKELY));

const valueFitOf = (request: Request, tool: Profile) =>
  sumOf(usesOf(request, tool), ({ score }) => Math.min(score, 5) / 2);
const charactersOf = (terms: Set<string>) => new Set([...terms].join('').match(/\p{sc=Han}/gu));
const spelledOut = (terms: Set<string>) => new Set([...terms, ...charactersOf(terms)]);
const vocabularyOf = ({ nameTerms, terms }: Profile) => new Set([...nameTerms, ...terms]);

/** How well a tool serves a clause: by its words, and by how the task's values fill its arguments. */
export function scoreOf(request: Request, tool: Profile): number {
  const { clause, task } = request;
  const isPlural = (word: string) => word.endsWith('s') && tool.nouns.has(stemOf(word));
  return sum([
    fitOf(tool, clause.terms) + fitOf(tool, task.terms) / 2,
    // Chinese splits and shortens its words, so single characters count for a little.
    task.chinese ? overlap(charactersOf(clause.terms), charactersOf(vocabularyOf(tool))) / 4 : 0,
    clause.orders && tool.verb === clause.verb ? 1 : 0,
    tool.verb === 'list' && wordsOf(clause.text).some(isPlural) ? 2 : 0,
    2 * overlap(tool.choices, clause.terms),
    valueFitOf(request, tool),
    lacksOf(request, tool).length > 0 ? -1.5 : 0,
  ]);
}

/** A tool with one of these verbs may stand in when none has the verb of the task. */
const STAND_INS: Partial<Record<Verb, Verb[]>> = {
  create: ['update', 'send'],
  update: ['create', 'run'],
  send: ['create'],
  cancel: ['delete', 'update'],
  delete: ['cancel', 'run'],
  deploy: ['run'],
  pay: ['send', 'create'],
  run: ['create', 'deploy'],
};

const BOOKING = /^(?:book|schedule|reserve|remind|预订|提醒)$/;

const changes = ({ reads, acts }: Profile) => !reads || acts;

/** The tool for a change whose verb the mock knows. */
export function changeFor(request: Request, verb: Verb): Profile | undefined {
  const { clause, tools } = request;
  const word = stemOf(clause.word);
  const subjects = new Set([...clause.terms].filter((term) => term !== word));
  const aboutAnother = tools.some((tool) => overlap(tool.nouns, subjects) > 0);
  const candidates = tools.filter((tool) => {
    if (!changes(tool)) return tool.verb === verb;
    const takesValues = usesOf(request, tool).length > 0 && lacksOf(request, tool).length === 0;
    const onSubject = fitOf(tool, subjects) > 0 || (tool.target?.role === 'path' && takesValues);
    if (tool.verb !== verb) {
      if (tool.terms.has(word) && (onSubject || takesValues)) return true;
      const standsIn = !tool.verb || STAND_INS[verb]?.includes(tool.verb);
      return standsIn && (onSubject || tool.verb === 'run');
    }
    // "Write a summary" is no reason to create a ticket, but "cancel it" needs no noun.
    const vague = (verb === 'create' || verb === 'update') && !BOOKING.test(clause.word);
    return onSubject || tool.nouns.size === 0 || (!aboutAnother && (!vague || fitOf(tool, clause.terms) > 0));
  });
  return best(candidates, (tool) => scoreOf(request, tool) + (tool.verb === verb ? 2 : 0));
}

/** The tool for an order in a verb that the mock does not know: "Dim the lights". */
export function toolForOrder(request: Request): Profile | undefined {
  const { clause, task, tools } = request;
  const score = (tool: Profile) => scoreOf(request, tool);
  const lookUps = tools.filter((tool) => !changes(tool));
  const ofLookUps = spelledOut(new Set(lookUps.flatMap((tool) => [...vocabularyOf(tool)])));
  const telling = new Set([...spelledOut(clause.terms)].filter((term) => !ofLookUps.has(term)));
  const verbs = task.chinese ? telling : new Set([stemOf(clause.word)]);
  const withOwnVerb = tools.filter((tool) => overlap(tool.ownVerbs, verbs) > 0);
  if (withOwnVerb.length > 0) return best(withOwnVerb, score);

  // Without its verb, a change must fit better than any look-up, in words that none has. Nothing is destroyed.
  const tool = best([...lookUps, ...tools.filter(changes)], score);
  if (!tool || !changes(tool) || /delete|cancel|refund/.test(tool.verb ?? '')) return undefined;
  if (lacksOf(request, tool).length > 0 || overlap(telling, spelledOut(vocabularyOf(tool))) === 0) return undefined;
  // "The address of A-17" only names a thing, unless it comes with a value that no look-up takes.
  const takesMore = lookUps.every((other) => valueFitOf(request, other) < valueFitOf(request, tool));
  return takesMore || !/\b(?:of|about)\b|的/.test(clause.text) ? tool : undefined;
}
