import { asText, type Json } from '../../../core/json';
import { overlap } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import { referenceTo } from '../plan/notation';
import type { Call } from './call';
import { leavesOf, onlyLooks, requiredOf } from './tools';

const callWith = (tool: Profile, given: Json[], optional: boolean): Call => ({
  tool,
  values: new Map(requiredOf(tool.input).map((field) => [field, given])),
  optional,
});

/** The look-ups that take one id or path, and nothing else. */
const readersIn = (tools: Profile[]) =>
  tools.filter((tool) => onlyLooks(tool) && tool.target && requiredOf(tool.input).length === 1);

function readsSameThing({ nouns }: Profile, { target, terms, nouns: own }: Profile): boolean {
  const thing = new Set([...own, ...(target?.terms ?? []), ...(target?.name === 'id' ? terms : [])]);
  return nouns.size > 0 && overlap(nouns, thing) === nouns.size;
}

/** A look at the very thing that is about to be changed. */
export function lookBefore(tools: Profile[], [call, second]: Call[]): Call[] {
  if (!call || second) return [];
  const { tool, values } = call;
  const target = tool.target && values.get(tool.target);
  const makesNew = (tool.verb === 'create' || tool.verb === 'send') && tool.target?.role !== 'id';
  if (!target || tool.reads || makesNew || asText(target).includes('{{')) return [];
  const reader = readersIn(tools).find(
    (other) => readsSameThing(other, tool) && other.target?.name === tool.target?.name,
  );
  return reader ? [callWith(reader, target, false)] : [];
}

/** Opens what the search of this step finds, or follows the job that it starts. */
export function lookAfter(tools: Profile[], { tool }: Call, step: number, which = ''): Call[] {
  const followsJob = ({ polls, target }: Profile) =>
    polls &&
    /job|task|run|operation/i.test(target?.name ?? '') &&
    !leavesOf(tool.input).some(({ name }) => name === target?.name);
  const opensHit = (other: Profile) => tool.verb === 'search' && other !== tool && readsSameThing(other, tool);
  const reader = readersIn(tools).find(tool.reads ? opensHit : followsJob);
  const reference = referenceTo(step, reader?.target?.name, { which: tool.reads ? which : '' });
  return reader ? [callWith(reader, [reference], true)] : [];
}
