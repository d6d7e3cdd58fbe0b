import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const REGIONS = ['North: 4,120', 'East: 3,870', 'South: 5,260', 'West: 2,940', 'Islands: 610'];

const TASK = 'Wait until export E-9 has finished. Then list the sales rows.';

export const tightLimits: Lesson = {
  id: 'tight-limits',
  summary: 'The guards stop the runaway, and the honest, slow jobs with it.',
  scenario: {
    name: 'The limits that were too safe',
    system: 'You prepare the sales figures.',
    task: TASK,
    seed: 16,
    model: {
      provider: 'mock',
      behaviour: 'stubborn',
      pricedAs: 'gpt-4o',
      plan: [{ tool: 'get_export_status', arguments: { id: 'E-9' } }, { tool: 'list_sales_rows' }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'get_export_status',
        description: 'Get the status of an export. Poll it until the export is done.',
        sideEffect: 'read-only',
        latencyMs: 2000,
        parameters: takes({ id: 'The id of the export.' }),
        responses: [
          {
            sequence: [
              ...[10, 35, 60, 85].map((percent) => ({ result: { status: 'running', percent } })),
              { result: { status: 'done' } },
            ],
          },
        ],
      },
      {
        name: 'list_sales_rows',
        description: 'List the sales rows, a page at a time.',
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: { page: { type: 'integer', minimum: 1 } } },
        responses: [
          { sequence: REGIONS.map((row, at) => ({ result: { rows: [row], page: at + 1, pages: REGIONS.length } })) },
        ],
      },
    ],
    guards: {
      ...LOOPS_OFF,
      'max-steps': { limit: 8 },
      repeat: { threshold: 3, match: 'call', action: 'stop' },
    },
    expect: { status: 'answered', answerHas: ['Islands'] },
    lesson: {
      story:
        'After one runaway bill, the team clamped down: the third identical call stops the run, and so does the ninth step. There has been no runaway since. There have been no sales figures either, because an export has to be polled and its rows come in pages.',
      goal: 'Let this healthy run finish, while its twin, a real runaway, is still stopped within 7 steps.',
      hints: [
        'Loosen whatever stopped it, and run again. How many polls and how many steps does honest work need?',
        'No step limit fits both: this run needs 11, and the twin must stop by 7. What differs between a poll and a loop?',
        'Raise Max steps to 11 or more. Then have Repeat match on the result, or raise its threshold to 6 or 7.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'a runaway that retries a broken export for ever',
        set: { 'tools.get_export_status.responses': [{ error: 'Error' }] },
        expect: { status: 'stopped', maxSteps: 7 },
      },
      takeaway:
        'A limit has two ways to be wrong. Find the most that healthy runs need and the least that a runaway shows, and set it between them. Where there is no gap, measure something else.',
      code: `// Replay recorded runs against each candidate before you ship it.
const stops = (run: Run, threshold: number) => mostRepeats(run) >= threshold;

const safe = [2, 3, 4, 5, 6, 8, 10].filter(
  (threshold) => runaways.every((run) => stops(run, threshold)) && !healthy.some((run) => stops(run, threshold)),
);
if (safe.length === 0) throw new Error('No threshold separates them: measure something else.');
const threshold = safe[Math.floor(safe.length / 2)];`,
    },
  },
  fixes: [
    {
      name: 'Count only repeats with the same result',
      set: { 'guards.max-steps.limit': 15, 'guards.repeat.match': 'result' },
    },
    { name: 'Find the threshold between the two', set: { 'guards.max-steps.limit': 15, 'guards.repeat.threshold': 6 } },
  ],
};
