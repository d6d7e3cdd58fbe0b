import { best } from '../../../core/sum';
import { type Field, isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import { fitOf, type Profile } from '../../../text/tool-profile';
import { lacksOf, type Request, scoreOf, usesOf } from './choice';
import type { Step } from './plan';

const LONGEST_CHAIN = 2;

const looks = ({ reads, acts, verb }: Profile) => reads && !acts && verb !== 'test';

/** The look-ups, in order, that may give what a tool needs and the task does not say: a name, then its id. */
export function sourcesFor(request: Request, tool: Profile, depth = LONGEST_CHAIN): Profile[] {
  const lacks = lacksOf(request, tool);
  if (lacks.length === 0 || depth === 0 || (tool.finds && !lacks.some(({ role }) => role === 'id'))) return [];
  const wanted = new Set(lacks.flatMap(({ terms }) => [...terms].filter((term) => term !== 'id')));
  const isWanted = ({ name }: Field) => lacks.some((field) => field.name === name);
  const kinship = (other: Profile) => 2 * fitOf(other, wanted) + fitOf(other, tool.nouns) + (other.finds ? 1 : 0);
  const needsId = lacks.some(isTarget);
  const own = usesOf(request, tool).map(({ mention }) => mention.text);
  const takesSpareValue = (other: Profile) => usesOf(request, other).some(({ mention }) => !own.includes(mention.text));
  const candidates = request.tools.filter((other) => {
    if (other === tool || !looks(other)) return false;
    if (needsId && (other.finds || (other.verb === 'list' && fitOf(other, tool.nouns) > 0))) return true;
    return takesSpareValue(other) && !lacksOf(request, other).some(isWanted);
  });
  const source = best(candidates, (other) => kinship(other) + scoreOf(request, other) / 4);
  return source ? [...sourcesFor(request, source, depth - 1).filter((other) => other !== tool), source] : [];
}

/** A tool that may act is no way to look while there is another, nor is one of which nothing is known. */
function safeAmong(request: Request, reads: Profile[]): Profile[] {
  const { terms } = request.task;
  const isFilled = (tool: Profile) => request.matchesOf(tool).length > 0 && lacksOf(request, tool).length === 0;
  const hasSafeWay = reads.some((tool) => !tool.acts && (fitOf(tool, terms) > 0 || isFilled(tool)));
  const isUnknown = (tool: Profile) => !tool.verb && !tool.described && overlap(tool.nameTerms, terms) === 0;
  const safe = reads.filter((tool) => !isUnknown(tool) && !(tool.acts && hasSafeWay));
  return safe.length > 0 ? safe : reads;
}

/** The read that opens what `first` finds, or that has the clause's words which `first` lacks. */
function closerLook({ clause }: Request, first: Profile, reads: Profile[]): Profile | undefined {
  if (clause.verb === 'list' || first.verb === 'test') return undefined;
  const unanswered = new Set([...clause.terms].filter((term) => !first.nameTerms.has(term) && !first.terms.has(term)));
  const opensResults = ({ target, nouns }: Profile) =>
    first.finds && (target?.role === 'path' || target?.name === 'id' || overlap(nouns, first.nouns) === nouns.size);
  const interest = (tool: Profile) => fitOf(tool, unanswered) + (opensResults(tool) ? 1 + fitOf(tool, first.nouns) : 0);
  const candidates = reads.filter((tool) => tool !== first && looks(tool) && tool.target && interest(tool) > 0);
  return best(candidates, interest);
}

/** The best read for a clause, with what it needs before it or a closer look after it. */
export function lookUpsFor(request: Request, among: Profile[]): Step[] {
  const { clause } = request;
  const reads = among.filter((tool) => tool.reads);
  const chosen = best(safeAmong(request, reads), (tool) => scoreOf(request, tool));
  if (!chosen) return [];
  const steps = [...sourcesFor(request, chosen), chosen].map((tool) => ({ tool, clause }));
  const reader = steps.length === 1 && closerLook(request, chosen, reads);
  return reader ? [...steps, { tool: reader, clause, followUp: true }] : steps;
}

/** A look at the very thing that is about to be changed. */
export function lookBefore(request: Request, tool: Profile): Profile[] {
  const { target, verb } = tool;
  const makesSomethingNew = (verb === 'create' || verb === 'send') && target?.role !== 'id';
  if (makesSomethingNew || tool.reads) return [];
  const isShared = (field: Field) =>
    tool.input.parts.some(({ name }) => name === field.name) ||
    (field.role === target?.role && (field.role === 'path' || field.name === 'id' || target.name === 'id'));
  const thing = new Set([...tool.nouns, ...(target?.terms ?? [])]);
  const closeness = (other: Profile) =>
    overlap(other.nouns, thing) + (target?.name === 'id' && other.target?.name === 'id' ? 1 : 0);
  const isUsable = (other: Profile) => other.input.parts.every((field) => !field.required || isShared(field));
  // `get_order` is worth a call before any change to an order, and `get_order_notes` only if something is lacking.
  const least = (other: Profile) => (lacksOf(request, tool).length > 0 ? 1 : Math.max(1, other.nouns.size));
  const candidates = request.tools.filter(
    (other) => looks(other) && closeness(other) >= least(other) && isUsable(other),
  );
  const look = best(candidates, (other) => closeness(other) + scoreOf(request, other));
  return look ? [look] : [];
}
