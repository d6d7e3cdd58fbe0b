import { expect, test } from 'vitest';
import { boardText, emptyBoard, updateBoard } from '../board';
import { call, tableOf, times, tool } from '../testing/story';
import { taskBoard } from './task-board';

const update = (changes) => call('update_board', changes);

tableOf(
  taskBoard,
  [
    { name: 'to show the goal, and not for other calls', steps: [call('read')], fires: ['rewrite at 0'], gauge: 0 },
    {
      name: 'on each update',
      steps: [update({ missing: ['a', 'b'] }), call('read'), update({ done: ['a'] })],
      fires: ['rewrite at 0', 'rewrite at 1', 'rewrite at 3'],
      gauge: 1,
    },
    { name: 'not on an update that never ran', steps: [call('update_board', '{"done":')], fires: ['rewrite at 0'] },
  ],
  { tools: [tool('read')] },
);

function boardAfter(...updates) {
  const board = emptyBoard();
  const discards = updates.flatMap((given, step) =>
    updateBoard(board, { tool: 'update_board', outcome: 'ok', arguments: given, step }),
  );
  const texts = (list) => board[list].map(({ text }) => text);
  return {
    board,
    discards,
    missing: texts('missing'),
    done: texts('done'),
    facts: texts('facts'),
    guesses: texts('guesses'),
  };
}

test.each([
  [
    'an item moves, however it is respelled',
    [{ missing: ['Check DNS.'] }, { done: ['check dns'] }],
    { missing: [], done: ['check dns'] },
  ],
  [
    'a guess with a source becomes a fact',
    [{ guesses: ['缓存过期'] }, { facts: [{ claim: '缓存过期', source: 'logs' }] }],
    { guesses: [], facts: ['缓存过期'] },
  ],
  [
    'a fact without a source is a guess',
    [{ facts: [{ claim: 'DNS', source: ' ' }, 'Disk'] }],
    { guesses: ['DNS', 'Disk'], facts: [] },
  ],
  [
    'a discarded claim goes',
    [{ guesses: ['缓存过期', 'Disk'] }, { discarded: ['缓存'] }],
    { guesses: ['Disk'], discards: ['缓存'] },
  ],
  [
    'open work cannot be discarded',
    [{ missing: ['Check disk'] }, { discarded: ['Check disk'] }],
    { missing: ['Check disk'] },
  ],
  ['a phrase that any line could hold is not discarded', [{ discarded: ['', ' e '] }], { discards: [] }],
  [
    'odd values are passed over',
    [{ done: 'One', missing: [7, null, {}], facts: 3 }],
    { done: ['One'], missing: [], guesses: [] },
  ],
])('%s', (_name, updates, expected) => {
  expect(boardAfter(...updates)).toMatchObject(expected);
});

test('the board stays bounded, and says what it left out', () => {
  const { board } = boardAfter(...times(500, (n) => ({ done: [`Item ${n} ${'x'.repeat(999)}`] })));
  expect(boardText(board, 'Go.').length).toBeLessThan(7000);
  expect(boardText(board, 'Go.')).toMatch('470 older items');
});
