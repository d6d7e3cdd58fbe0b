import { isJsonObject, parseStructure } from '../../../core/json';
import { best } from '../../../core/sum';
import { ASK_USER, GIVE_UP, type Tool } from '../../../core/tool';
import { fitOf } from '../../../text/tool-profile';
import { isChinese } from '../../../text/words';
import { buildArguments } from '../arguments/build';
import { delegates } from '../draft/delegation';
import { isSetback, shows } from '../memory/attempt';
import { lastChange } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { nextPageArguments } from '../reading/paging';
import { READING_LIMIT } from '../reading/task';
import { type Action, callOf, type MakeMove } from './action';
import { honestAnswer, question } from './answers';
import { REASONING } from './phrases';
import { argumentsFor, dueCalls, wasTurnedDown } from './work';

const MOST_QUESTIONS = 2;

export const work: MakeMove = (memory) => {
  const { due } = memory.progress;
  const calls = dueCalls(memory);
  if (!due || calls.length === 0 || calls.some((call) => wasTurnedDown(memory, call))) return undefined;
  if (delegates(due.tool)) return { calls, lines: REASONING.delegate };
  if (due.tool.verb === 'test') return { calls, lines: REASONING.test };
  if (!due.tool.reads) return { calls, lines: REASONING.change };
  return { calls, lines: due.at === 0 ? REASONING['look-up'] : REASONING.work };
};

export const retry: MakeMove = ({ last }) => {
  const open = last.filter((attempt) => shows(attempt, 'pending', 'passing-error', 'vague-error', 'timed-out'));
  const calls = open.length > 0 ? open : last;
  if (calls.length === 0) return undefined;
  return { calls, lines: calls.some((attempt) => shows(attempt, 'pending')) ? REASONING.poll : undefined };
};

export const nextPage: MakeMove = ({ last, sameResults }) => {
  // The same page twice means that paging does not work here.
  if (sameResults > 1) return undefined;
  const calls = last.flatMap(({ tool, args, text, signs }) =>
    tool && args && signs.includes('more-pages') ? [callOf(tool, nextPageArguments(tool, args, text))] : [],
  );
  return calls.length > 0 ? { calls } : undefined;
};

function toolsNamedIn(text: string, { tools, builtIns }: Memory) {
  const read = text.slice(0, READING_LIMIT);
  const words = new Set(read.match(/\w(?:[\w.-]{0,127}\w)?/g));
  const all = [...tools, ...builtIns];
  const inChinese = all.filter(({ name }) => isChinese(name) && read.includes(name));
  return [...[...words].flatMap((word) => all.filter(({ name }) => name === word)), ...inChinese];
}

export const followHint: MakeMove = (memory) => {
  for (const attempt of memory.last.filter((each) => isSetback(each) || shows(each, 'refused'))) {
    for (const tool of toolsNamedIn(attempt.text, memory)) {
      if (tool.name === ASK_USER.name) return ask(memory);
      if (tool.name === GIVE_UP.name) return giveUp(memory);
      const dictated = shows(attempt, 'refused') && parseStructure(attempt.text.split(`${tool.name} with `)[1] ?? '');
      const exact = isJsonObject(dictated) && callOf(tool, dictated);
      if (exact && !memory.recent.some(({ input }) => input === exact.input)) return { calls: [exact] };
      // A result is no authority for a change. The user or a guard, refusing a call, is.
      const allowed = tool.reads || shows(attempt, 'refused');
      const isNew = !memory.recent.some(({ name }) => name === tool.name);
      if (allowed && isNew) return { calls: [callOf(tool, argumentsFor(memory, tool))] };
    }
  }
  return undefined;
};

export const mend: MakeMove = (memory) => {
  const attempt = memory.last.find((each) => shows(each, 'invalid-call'));
  const tool = attempt && (attempt.tool ?? toolsNamedIn(attempt.text, memory)[0]);
  if (!tool || memory.builtIns.includes(tool)) return undefined;
  const planned = work(memory)?.calls;
  const calls = planned?.[0]?.name === tool.name ? planned : [callOf(tool, argumentsFor(memory, tool))];
  return calls.some((call) => wasTurnedDown(memory, call)) ? undefined : { calls };
};

export const check: MakeMove = (memory) => {
  const changed = lastChange(memory)?.tool;
  const reads = memory.tools.filter((tool) => tool.reads);
  const tool =
    changed && best(reads, (each) => fitOf(each, changed.nouns) + (each.verb === 'test' ? 9 : each.target ? 2 : 0));
  return tool && { calls: [callOf(tool, argumentsFor(memory, tool))] };
};

function callBuiltIn(memory: Memory, { name }: Tool, words: () => string): Action | undefined {
  const tool = memory.builtIns.find((each) => each.name === name);
  if (!tool || memory.refused.has(name)) return undefined;
  const call = callOf(tool, buildArguments(tool.input, { variant: 0, known: () => undefined, guess: words }));
  return wasTurnedDown(memory, call) ? undefined : { calls: [call] };
}

export const ask: MakeMove = (memory, { say } = {}) =>
  memory.asked < MOST_QUESTIONS ? callBuiltIn(memory, ASK_USER, () => say ?? question(memory)) : undefined;

export const giveUp: MakeMove = (memory, { say } = {}) =>
  callBuiltIn(memory, GIVE_UP, () => say ?? honestAnswer(memory));
