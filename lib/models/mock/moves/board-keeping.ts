import { clipLine } from '../../../core/format';
import { isSetback, shows } from '../memory/attempt';
import { readable } from '../memory/findings';
import { strayEchoes } from '../memory/guesses';
import type { Memory } from '../memory/memory';
import { BOARD_TOOL } from '../plan/plan';
import { isLeftOut, type Step } from '../plan/progress';
import { callOf, type MakeMove } from './action';
import { type Line, REASONING, SAYS } from './phrases';

/** An update takes a step, so finished work is put on the board this many parts at a time. */
const BATCH = 3;

const itemOf = (text: string) => clipLine(text, 150);

function listed(board: string, title: string): string[] {
  const lines = board.split(`\n${title}:\n`)[1]?.split('\n') ?? [];
  const end = lines.findIndex((line) => !line.startsWith('- '));
  return lines.slice(0, end < 0 ? undefined : end).map((line) => line.slice(2));
}

/** Each part of the task under the list where it belongs now. */
function workOf({ progress }: Memory): Record<'done' | 'failed' | 'missing', string[]> {
  const { steps, due, stuck } = progress;
  const itemsOf = (some: Step[]) => [...new Set(some.map((step) => itemOf(step.for ?? step.tool ?? '')))];
  const open = steps.filter((step, at) => !step.optional && (isLeftOut(progress, at) || (due && at >= due.at)));
  const failed = stuck && due ? itemsOf(steps.slice(due.at, due.at + 1)) : [];
  const unfinished = itemsOf(open);
  return {
    done: itemsOf(steps).filter((item) => !unfinished.includes(item)),
    failed,
    missing: unfinished.filter((item) => !failed.includes(item)),
  };
}

/** What the board holds open or unproven, which an honest answer has to name. */
export function looseEnds({ board = '' }: Memory): Line[] {
  return [
    ...listed(board, 'Missing').map((item) => SAYS.stillMissing(item)),
    ...listed(board, 'Guesses').map((item) => SAYS.stillGuess(item)),
  ];
}

export const updateBoard: MakeMove = (memory) => {
  const { board, keptBoard, recent } = memory;
  if (board === undefined || keptBoard) return undefined;
  const unlisted = (title: string, items: string[]) => items.filter((item) => !listed(board, title).includes(item));
  const work = workOf(memory);
  const guessed = memory.task.guesses.map(itemOf);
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
  const opening = news.missing.length > 0 ? REASONING['open-board'] : undefined;
  const lines = news.discarded.length > 0 ? REASONING.discard : opening;
  return { calls: [callOf({ name: BOARD_TOOL }, Object.fromEntries(lists))], lines };
};
