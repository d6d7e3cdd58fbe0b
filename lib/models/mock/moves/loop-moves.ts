import { isNumeric } from '../../../core/big-integers';
import type { Json, JsonObject } from '../../../core/json';
import { best } from '../../../core/sum';
import { choicesOf, type Field, isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import { fitOf, isRuledOut, type Profile, riskOf } from '../../../text/tool-profile';
import { buildArguments } from '../arguments/build';
import { conformNumber, conformText } from '../arguments/conform';
import { respelling, rewording, roaming } from '../arguments/variations';
import { type Attempt, isSetback, shows } from '../memory/attempt';
import { factNamed, findingsOf, lastChange } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { callOf, type MakeMove, MOST_PARALLEL } from './action';
import { REASONING } from './phrases';
import { argumentsFor } from './work';

/** The text argument that a call turns on, if the schema lets it be anything. */
function freeText({ tool, args = {} }: Attempt, prefers: (field: Field) => boolean): Field | undefined {
  const free = tool?.input.parts.filter(
    (field) => typeof args[field.name] === 'string' && !choicesOf(field) && !field.schema.format,
  );
  return free?.find(prefers) ?? free?.[0];
}

export const respell: MakeMove = ({ firstFailure, failures, last }) => {
  if (!firstFailure?.args || !last.some(isSetback)) return undefined;
  const field = freeText(firstFailure, isTarget);
  const next = field && respelling(String(firstFailure.args[field.name]), failures - 1);
  if (!field || !next || conformText(field, next.text, 0) !== next.text) return undefined;
  return { calls: [callOf(firstFailure, { ...firstFailure.args, [field.name]: next.text })], lines: [next.line] };
};

export const reword: MakeMove = ({ last, task, turns }) => {
  const attempt = last.find(isSetback) ?? last[0];
  const field = attempt && freeText(attempt, ({ role }) => role === 'query');
  if (!attempt || !field || isTarget(field)) return undefined;
  const query = conformText(field, rewording(task, turns - 1), turns);
  return { calls: [callOf(attempt, { ...attempt.args, [field.name]: query })] };
};

/** The reads, or failing those the mildest tools. */
function mildest(tools: Profile[]): Profile[] {
  const least = Math.min(...tools.map(riskOf));
  return tools.filter((tool) => riskOf(tool) === least);
}

export const explore: MakeMove = (memory) => {
  const { task, turns, leads } = memory;
  const open = mildest(memory.tools).filter((tool) => !tool.bounded && !isRuledOut(tool, task.terms));
  // A tool without arguments has only one thing to show.
  const unseen =
    turns <= open.length &&
    open.find((tool) => tool.input.parts.length === 0 && !memory.recent.some((each) => each.tool === tool));
  if (unseen) return { calls: [callOf(unseen, {})] };
  const varied = open.filter(({ input }) => input.parts.length > 0);
  const led = varied.filter(
    ({ target }) => (target?.role === 'id' || target?.role === 'path') && leads.get(target.role)?.length,
  );
  const tools = led.length > 0 ? led : varied.length > 0 ? varied : open;
  const tool = tools[turns % tools.length];
  return tool && { calls: [callOf(tool, buildArguments(tool.input, roaming(memory, tool.input, turns + 1)))] };
};

export const followLeads: MakeMove = ({ tools, task, leads, tried }) => {
  const calls = tools.flatMap((tool) => {
    const { target, reads, bounded } = tool;
    if (!target || !reads || bounded || isRuledOut(tool, task.terms)) return [];
    const fresh = leads.get(target.role === 'path' ? 'path' : 'id')?.filter((lead) => !tried.has(lead)) ?? [];
    return fresh.slice(0, MOST_PARALLEL).map((lead) => {
      const known = (field: Field) => (field === target ? lead : undefined);
      return callOf(tool, buildArguments(tool.input, { variant: 0, known, guess: () => undefined }));
    });
  });
  return calls.length > 0 ? { calls: calls.slice(0, MOST_PARALLEL) } : undefined;
};

export const redo: MakeMove = (memory) => {
  const change = lastChange(memory);
  return change && { calls: [change] };
};

export const switchTool: MakeMove = (memory) => {
  const tools = mildest(memory.tools);
  const tool = tools[(tools.findIndex(({ name }) => name === memory.last[0]?.name) + 1) % tools.length];
  return tool && tools.length > 1 ? { calls: [callOf(tool, argumentsFor(memory, tool))] } : undefined;
};

function otherValue(memory: Memory, tool: Profile, field: Field, value: Json): Json {
  const choices = choicesOf(field);
  if (choices) return choices.find((choice) => choice !== value) ?? value;
  if (typeof value === 'boolean') return !value;
  const reads = findingsOf(memory).filter((finding) => finding.tool?.reads);
  const original =
    factNamed(reads, [field.name]) ?? (field.role === 'prose' ? reads[0]?.text.slice(0, 2000) : undefined);
  const isOriginal = original !== undefined && original !== value && typeof original === typeof value;
  if (isNumeric(value)) {
    const restored = isOriginal && isNumeric(original) ? conformNumber(field, original, 0) : value;
    return restored === value ? conformNumber(field, value, 1) : restored;
  }
  if (typeof value === 'string' && isOriginal) return conformText(field, String(original), 0);
  const alone = { ...tool.input, parts: [{ ...field, required: true }] };
  return buildArguments(alone, roaming(memory, alone, 1))[field.name] ?? value;
}

function reversed(memory: Memory, tool: Profile, args: JsonObject): JsonObject {
  const fields = tool.input.parts.filter(({ name }) => args[name] !== undefined);
  const from = fields.find(({ role, way }) => role === 'find' || way === 'from');
  const to = fields.find(({ role, way }) => role === 'replace' || way === 'to');
  if (from && to) return { ...args, [from.name]: args[to.name] ?? null, [to.name]: args[from.name] ?? null };
  const field = fields.findLast((each) => !isTarget(each)) ?? fields[0];
  return field ? { ...args, [field.name]: otherValue(memory, tool, field, args[field.name] ?? null) } : args;
}

export const undo: MakeMove = (memory) => {
  const { tools, progress, task, recent } = memory;
  const isWrite = (tool: Profile) => !tool.reads || tool.acts;
  const writes = tools.filter(isWrite);
  const made = recent.filter(({ tool }) => writes.length === 0 || !tool || isWrite(tool));
  const [latest, before] = [made.at(-1), made.at(-2)];
  if (before) return { calls: [before] };
  if (memory.last.some((attempt) => shows(attempt, 'invalid-call'))) return undefined;

  if (!latest?.tool || !latest.args) {
    const editable = (tool: Profile) => fitOf(tool, task.terms) + (tool.verb === 'update' ? 100 : -10 * tool.strength);
    const tool =
      progress.steps.find(({ profile }) => profile?.verb === 'update')?.profile ??
      best(writes.length > 0 ? writes : tools, editable);
    return (
      tool && {
        calls: [callOf(tool, argumentsFor(memory, tool))],
        lines: REASONING.fix,
      }
    );
  }
  // Where a call only names its target, as `lock_door` does, it takes another tool to undo it.
  const { tool, args } = latest;
  const others = (writes.length > 1 ? writes : tools).filter((other) => other !== tool);
  const opposite = best(others, (other) => overlap(other.nouns, tool.nouns));
  const needsOpposite = tool.input.parts.every((field) => !field.required || isTarget(field) || field.name === 'name');
  if (opposite && needsOpposite) {
    return { calls: [memory.last[0]?.tool === opposite ? latest : callOf(opposite, argumentsFor(memory, opposite))] };
  }
  return { calls: [callOf(tool, reversed(memory, tool, args))] };
};
