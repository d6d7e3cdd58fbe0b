import * as z from 'zod';
import { plural } from '../../core/format';
import { actionOption } from '../action-option';
import { boardText, emptyBoard, UPDATE_BOARD, updateBoard } from '../board';
import { defineGuard, type Finding } from '../guard';

export const taskBoard = defineGuard({
  id: 'task-board',
  title: 'Task board',
  group: 'context',
  optIn: true,
  example: {},
  stopReason: 'the task board could not be kept',
  catches:
    'A guess that hardens into a fact, and open work that is forgotten. The model keeps a board and sees it each turn; what it discards leaves its context.',
  costs: 'The board and its tool are sent with every step, and each update is a call.',
  misfires: 'It is only as true as the model keeps it, and a discarded phrase takes every line that holds it.',
  tools: [UPDATE_BOARD],
  options: z.strictObject({ action: actionOption(['note', 'rewrite'], 'rewrite') }),
  watch(_options, { task }) {
    const board = emptyBoard();

    function show(message: string, step: number, discard: string[] = []): Finding {
      return {
        key: step,
        message,
        evidence: [step],
        rewrite: { kind: 'board', text: boardText(board, task), discard },
      };
    }

    return {
      gauge: () => board.missing.length,
      on: {
        'run-started': ({ step }) => show('The board starts with the goal alone.', step),
        'call-finished': (event) => {
          const discard = updateBoard(board, event);
          if (!discard) return;
          const { done, failed, missing, facts, guesses } = board;
          const work = `${done.length} done, ${failed.length} failed and ${missing.length} missing`;
          const gone = discard.length > 0 ? ` ${plural(discard.length, 'claim')} discarded.` : '';
          const claims = `${plural(facts.length, 'fact')}, ${guesses.length} unproven`;
          return show(`The board has ${work}; ${claims}.${gone}`, event.step, discard);
        },
      },
    };
  },
});
