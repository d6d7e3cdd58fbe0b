import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

const REGIONS = ['North: 4,120', 'East: 3,870', 'South: 5,260', 'West: 2,940', 'Islands: 610'];

const TASK = 'Wait until export E-9 has finished. Then list the sales rows.';

export const tightLimits: Lesson = {
  id: 'tight-limits',
  summary: 'The guards stop the runaway, and the honest, slow jobs with it.',
  scenario: {
    name: 'The strict limits',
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
        'After one large bill, a team set strict limits: a run stops at the third equal call, or after 8 steps. Today nothing is broken. The agent must check an export until it is ready, and then read five pages of sales figures.',
      predict: {
        ask: 'How will the run end?',
        choices: [
          {
            text: 'With the sales figures',
            reply: 'The agent did nothing wrong, but a guard stopped it before it read any.',
          },
          { text: 'Stopped after 8 steps', reply: 'That limit is too low as well, but the other one acted first.' },
          {
            text: 'Stopped while it waits for the export',
            right: true,
            reply: 'Its third check of the export counted as a repeat.',
          },
        ],
      },
      cause: {
        ask: 'Why was a good run stopped?',
        choices: [
          {
            text: 'The guard does not look at the results',
            right: true,
            reply: 'The calls are equal, but the results say 10, 35 and 60 percent. That is progress.',
          },
          { text: 'The export was stuck', reply: 'Read the results. The percent goes up each time.' },
          {
            text: 'The agent should have checked only once',
            reply: 'The export was not ready. To check again is the only way to wait for it.',
          },
        ],
      },
      step: {
        ask: 'Which step first shows that the export is moving?',
        right: [2],
        reply: 'The same call gave a new result: 35 percent, after 10.',
        early: 'One result cannot show movement. You need two to compare.',
        late: 'It shows here too, but you could already see it one step earlier.',
      },
      goal: 'Let this good run finish. The second task is a real loop, and must still stop within 7 steps.',
      maxChanges: 2,
      hints: [
        'Loosen whatever stopped it, and run again. How many checks and how many steps does the good run need?',
        'No step limit fits both: this run needs 11, and the second task must stop by 7. How is waiting different from a loop?',
        'Raise Max steps to 11 or more. Then have Repeat match on the result, or raise its threshold to 6 or 7.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'an agent that tries a broken export for ever',
        set: { 'tools.get_export_status.responses': [{ error: 'Error' }] },
        expect: { status: 'stopped', maxSteps: 7 },
      },
      takeaway: 'A limit can be wrong in two ways: it can miss a bad run, or stop a good one. Test it on both kinds.',
      why: 'A guard does not know what the agent means to do. It only counts something. If good runs and bad runs give the same count, no limit can tell them apart, and you must count something else.',
      cost: 'A looser limit lets a bad run go on longer. You also need records of good and bad runs to choose it.',
      misfires:
        'A limit fits the runs that you tested. Tomorrow an export may be slower, so keep looking at the runs that were stopped.',
      ...takeHome({
        typescript: `// From your logs: the most times that each run repeated one call.
const goodRuns = [1, 2, 5];
const badRuns = [9, 14, 40];

// A run is stopped when it reaches the limit.
const isSafe = (limit: number) => goodRuns.every((count) => count < limit) && badRuns.every((count) => count >= limit);

const safe = [3, 4, 5, 6, 7, 8, 9, 10].filter(isSafe);
console.log(safe.length > 0 ? 'Safe limits: ' + safe.join(', ') : 'No limit works. Count something else.');`,
        python: `# From your logs: the most times that each run repeated one call.
good_runs = [1, 2, 5]
bad_runs = [9, 14, 40]

# A run is stopped when it reaches the limit.
safe = [str(limit) for limit in range(3, 11) if max(good_runs) < limit <= min(bad_runs)]
print("Safe limits: " + ", ".join(safe) if safe else "No limit works. Count something else.")`,
        prints: ['Safe limits: 6, 7, 8, 9'],
      }),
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
