import type { EventOf } from '../core/events';
import { clipLine, plural } from '../core/format';
import { isJsonObject, type Json } from '../core/json';
import { isLargerThan } from '../core/limits';
import type { Tool } from '../core/tool';
import { skeletonOf } from '../text/words';

const MOST_ITEMS = 30;
const LONGEST_ITEM = 200;
/** A phrase of so few bytes turns up by chance, and would take half the history with it. */
const TOO_SHORT_TO_DISCARD = 3;

const list = (description: string) => ({ type: 'array', items: { type: 'string' }, description });

export const UPDATE_BOARD: Tool = {
  name: 'update_board',
  description: 'Add to your task board. To move an item to another list, give its exact words there.',
  parameters: {
    type: 'object',
    properties: {
      missing: list('Parts of the task that are still to do.'),
      done: list('Parts that are finished.'),
      failed: list('What was tried and did not work.'),
      facts: {
        type: 'array',
        description: 'Claims that a tool result shows.',
        items: {
          type: 'object',
          properties: {
            claim: { type: 'string' },
            source: { type: 'string', description: 'The result that shows it.' },
          },
          required: ['claim', 'source'],
        },
      },
      guesses: list('Claims that nothing has shown yet, whoever made them.'),
      discarded: list('Exact words that mark something wrong or irrelevant. Every line that holds them is removed.'),
    },
  },
  sideEffect: 'read-only',
  idempotent: true,
  costUsd: 0,
  acknowledgement: 'The board is updated.',
};

export interface Item {
  text: string;
  /** The step that put it in its list. */
  step: number;
  /** Where a fact came from. */
  source?: string;
}

const WORK = ['missing', 'failed', 'done'] as const;
const CLAIMS = ['guesses', 'facts'] as const;
type List = (typeof WORK | typeof CLAIMS)[number];

/** Each list holds its latest items. `missing` are the open ones. */
export type Board = Record<List, Item[]> & { discarded: number; leftOut: number };

export function emptyBoard(): Board {
  return { missing: [], failed: [], done: [], guesses: [], facts: [], discarded: 0, leftOut: 0 };
}

const entriesOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : [value ?? null]);
const oneLine = (value: Json | undefined) => (typeof value === 'string' ? clipLine(value, LONGEST_ITEM) : '');
const keyOf = (text: string) => skeletonOf(text) || text;

function put(board: Board, list: List, rivals: readonly List[], item: Item): void {
  if (item.text === '') return;
  const key = keyOf(item.text);
  for (const each of rivals) board[each] = board[each].filter(({ text }) => keyOf(text) !== key);
  if (board[list].push(item) <= MOST_ITEMS) return;
  board[list].shift();
  board.leftOut += 1;
}

/** Folds a finished call into the board. Gives the phrases that it discards, or undefined if it was no update. */
export function updateBoard(board: Board, event: EventOf<'call-finished'>): string[] | undefined {
  const { tool, outcome, arguments: given, step } = event;
  if (tool !== UPDATE_BOARD.name || outcome !== 'ok' || !given) return undefined;

  for (const list of WORK) {
    for (const entry of entriesOf(given[list])) put(board, list, WORK, { text: oneLine(entry), step });
  }
  for (const entry of [...entriesOf(given.guesses), ...entriesOf(given.facts)]) {
    const text = oneLine(isJsonObject(entry) ? entry.claim : entry);
    const source = isJsonObject(entry) && oneLine(entry.source);
    // Without a source it is a guess, whatever the model calls it.
    if (source) put(board, 'facts', CLAIMS, { text, step, source });
    else put(board, 'guesses', CLAIMS, { text, step });
  }

  const phrases = entriesOf(given.discarded)
    .flatMap((entry) => (typeof entry === 'string' ? entry.split('\n') : []))
    .map((phrase) => phrase.trim())
    .filter((phrase) => isLargerThan(phrase, TOO_SHORT_TO_DISCARD))
    .slice(0, MOST_ITEMS);
  const stays = ({ text }: Item) =>
    !phrases.some((phrase) => text.toLowerCase().includes(oneLine(phrase).toLowerCase()));
  for (const list of CLAIMS) board[list] = board[list].filter(stays);
  board.discarded += phrases.length;
  return phrases;
}

/** The board as the model reads it. What was discarded is only counted: to name it would bring it back. */
export function boardText(board: Board, goal: string): string {
  const line = ({ text, source }: Item) => `- ${text}${source ? ` (source: ${source})` : ''}`;
  const section = (title: string, items: Item[]) => (items.length > 0 ? [`${title}:`, ...items.map(line)] : []);
  return [
    `[Task board] Keep it true with ${UPDATE_BOARD.name}. Rest your answer on facts alone, and name what is still missing.`,
    `Goal: ${oneLine(goal)}`,
    ...section('Done', board.done),
    ...section('Failed', board.failed),
    ...section('Missing', board.missing),
    ...section('Facts', board.facts),
    ...section('Guesses', board.guesses),
    ...(board.discarded > 0 ? [`Discarded: ${plural(board.discarded, 'claim')}.`] : []),
    ...(board.leftOut > 0 ? [`${plural(board.leftOut, 'older item')} did not fit here.`] : []),
  ].join('\n');
}
