import * as z from 'zod';
import { didRun, type EventOf } from '../../core/events';
import { isHousekeeping } from '../../core/tool';
import { actionOption } from '../action-option';
import { boardFaults } from '../answer/board-faults';
import { checkProblems, checkSchema, failedCheck } from '../answer/checks';
import { hidesWork, isDrafting } from '../answer/earlier';
import { createWorkRecord } from '../answer/record';
import { statementsOf } from '../answer/statements';
import { type Fault, unfounded } from '../answer/unfounded';
import { createSeenNames } from '../arguments/seen-names';
import { type Board, emptyBoard, updateBoard } from '../board';
import { defineGuard } from '../guard';

const MOST_FAULTS = 3;

export const verifyAnswer = defineGuard({
  id: 'verify-answer',
  title: 'Verify answer',
  group: 'answer',
  stopReason: 'the agent kept giving an answer that the run does not bear out',
  catches:
    'An answer that the record does not back: work that was never done, sources that were never read, a guess passed off as fact, or loose ends left unsaid.',
  costs: 'Each time that the answer is sent back takes another step.',
  misfires:
    'It knows common English and Chinese ways to claim work, not all of them, and it cannot tell whether an answer is right. A bare "Done" passes, unless `checks` asks for a call. When the task asks for a text, such as a letter, only the deeds that it also orders are checked. Work that the answer itself shows, such as a list, needs no call unless a tool is named for it.',
  dial: { option: 'retries', label: 'sent back, of', stops: [0, 1, 2, 3, 4, 5] },
  example: { retries: 1, checks: [{ called: 'run_tests', resultContains: '0 failed' }, { lacks: 'TODO' }] },
  options: z.strictObject({
    retries: z
      .int()
      .min(0)
      .default(2)
      .meta({ title: 'Retries', description: 'How often an answer is sent back before the last rung.' }),
    checks: z
      .array(checkSchema)
      .max(200)
      .default([])
      .meta({ title: 'Checks', description: 'What else every answer must pass.' }),
    action: actionOption(['note', 'nudge', 'stop'], ['nudge', 'stop']),
  }),
  check({ checks }, tools) {
    return checks.flatMap((check, index) => checkProblems(check, index, tools));
  },
  watch({ retries, checks }, run) {
    const tools = [...run.tools.values()].filter((tool) => !isHousekeeping(tool));
    const work = createWorkRecord(run.tools);
    const seen = createSeenNames();
    const latest = new Map<string, EventOf<'call-finished'>>();
    /** Each agent keeps its own. */
    const boards = new Map<number, Board>();
    let refused = 0;
    let isUnsure = false;
    /** The user's latest words, and then the task. */
    let { task } = run;

    function boardOf(agent = 0): Board {
      const board = boards.get(agent) ?? emptyBoard();
      boards.set(agent, board);
      return board;
    }

    function takeResult(event: EventOf<'call-finished'>): undefined {
      work.add(event);
      updateBoard(boardOf(event.agent), event);
      if (!didRun(event.outcome)) return;
      seen.addResult(event);
      latest.set(event.tool, event);
    }

    function faultsOf(answer: string, board: Board): Fault[] {
      const statements = statementsOf(answer);
      const evidence = { task, answer, tools, record: work.read(), seen, isUnsure };
      const faults = [
        ...unfounded(statements, evidence),
        ...boardFaults(board, answer, statements),
        ...checks.map((check) => failedCheck(check, answer, latest)),
      ].filter((fault) => fault !== undefined);
      return [...new Map(faults.map((fault) => [fault.problem, fault])).values()];
    }

    return {
      gauge: () => Math.min(refused, retries),
      on: {
        'run-started': ({ system, task, earlier = [] }) => {
          seen.addText(`${system}\n${task}`);
          isUnsure = hidesWork(earlier, task) || isDrafting(earlier, system);
          for (const event of earlier) if (event.type === 'call-finished') takeResult(event);
        },
        'user-spoke': ({ text, by }) => {
          seen.addText(text);
          if (!by) return;
          task = `${text}\n${run.task}`;
          // Retries are for one answer, and not for a whole conversation.
          refused = 0;
        },
        'call-finished': takeResult,
        'model-replied': ({ purpose, message: { text, calls }, cutOff, step, agent, providerResults }) => {
          providerResults?.forEach(takeResult);
          if (purpose !== 'step' || calls.length > 0 || cutOff || text.trim() === '') return;
          const faults = faultsOf(text, boardOf(agent)).slice(0, MOST_FAULTS);
          if (faults.length === 0) return;
          refused += 1;
          const problems = faults
            .map(({ problem }, index) => `${index ? 'It also' : 'The answer'} ${problem}.`)
            .join(' ');
          const remedies = [...new Set(faults.map(({ remedy }) => remedy))].join(' ');
          return {
            key: 'unfounded',
            final: refused > retries,
            message: problems,
            advice: `Your answer was not accepted. ${problems} ${remedies}`,
            limit: retries,
            value: refused,
            evidence: [...new Set([...faults.map((fault) => fault.step ?? step), step])].sort((a, b) => a - b),
          };
        },
      },
    };
  },
});
