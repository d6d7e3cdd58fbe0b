import { clipLine } from '../../../core/format';
import { isSetback, shows } from '../memory/attempt';
import { readable } from '../memory/findings';
import { guessesIn, strayEchoes } from '../memory/guesses';
import { BOARD_TOOL, type Memory } from '../memory/memory';
import { callOf, type MakeMove } from './action';
import type { Line } from './phrases';
import { nextDraft } from './work';

/** An update takes a step, so finished work is put on the board this many parts at a time. */
const BATCH = 3;

const itemOf = (text: string) => clipLine(text, 150);

function listed(board: string, title: string): string[] {
  const lines = board.split(`\n${title}:\n`)[1]?.split('\n') ?? [];
  const end = lines.findIndex((line) => !line.startsWith('- '));
  return lines.slice(0, end < 0 ? undefined : end).map((line) => line.slice(2));
}

/** Each part of the task under the list where it belongs now. */
function workOf(memory: Memory): Record<'done' | 'failed' | 'missing', string[]> {
  const { plan, next, stuck } = memory;
  const isOver = !stuck && !nextDraft(memory);
  const open = isOver ? [] : plan.steps.slice(next).filter(({ followUp }) => !followUp);
  const itemsOf = (steps: typeof open) => [...new Set(steps.map(({ clause }) => itemOf(clause.text)))];
  const failed = stuck ? itemsOf(open.slice(0, 1)) : [];
  const unfinished = itemsOf(open);
  return {
    done: itemsOf(plan.steps).filter((item) => !unfinished.includes(item)),
    failed,
    missing: unfinished.filter((item) => !failed.includes(item)),
  };
}

/** What the board holds open or unproven, which an honest answer has to name. */
export function looseEnds({ board = '' }: Memory): Line[] {
  return [
    ...listed(board, 'Missing').map((item): Line => [`Still missing: ${item}.`, `仍未完成：${item}。`]),
    ...listed(board, 'Guesses').map((item): Line => [`Still only a guess: "${item}".`, `仍只是猜测：“${item}”。`]),
  ];
}

export const updateBoard: MakeMove = (memory) => {
  const { board, keptBoard, recent } = memory;
  if (board === undefined || keptBoard) return undefined;
  const unlisted = (title: string, items: string[]) => items.filter((item) => !listed(board, title).includes(item));
  const work = workOf(memory);
  const guessed = guessesIn(memory).map(({ text }) => itemOf(text));
  const news = {
    missing: unlisted('Missing', work.missing),
    done: unlisted('Done', work.done),
    failed: unlisted('Failed', work.failed),
    guesses: unlisted('Guesses', guessed),
    discarded: strayEchoes(memory),
  };
  const { done, ...urgent } = news;
  const batch = work.missing.length > 0 ? BATCH : 1;
  if (done.length < batch && Object.values(urgent).flat().length === 0) return undefined;

  const facts = recent
    .filter((attempt) => attempt.tool?.reads && shows(attempt, 'succeeded') && !isSetback(attempt))
    .slice(-Math.max(1, done.length))
    .map(({ name, text }) => ({ claim: itemOf(readable(text).split('\n', 1).join('')), source: name }));
  const lists = Object.entries({ ...news, facts }).filter(([, items]) => items.length > 0);
  let line: Line | undefined;
  if (news.missing.length > 0)
    line = ['First the board: what is to do, and what is unproven.', '先在任务板上列出待办和猜测。'];
  if (news.discarded.length > 0)
    line = [
      'Some of those lines are about something else. They prove nothing here.',
      '有几行说的是别的东西，不能当证据。',
    ];
  return { calls: [callOf({ name: BOARD_TOOL }, Object.fromEntries(lists))], lines: line && [line] };
};
