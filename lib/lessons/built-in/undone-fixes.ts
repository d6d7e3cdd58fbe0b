import { EDIT_FILE } from '../../tools/sets/files';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const RENAMES = ['amt:amount', 'cur:currency', 'qty:quantity', 'pct:percent', 'ttl:total', 'sym:symbol'].map((pair) =>
  pair.split(':'),
);

const TASK = 'In src/price.js, replace "Math.floor" with "Math.ceil". Then run the tests.';

export const undoneFixes: Lesson = {
  id: 'undone-fixes',
  summary: 'Mending one test breaks the other, back and forth, for ever.',
  scenario: {
    name: 'The two fixes that undo each other',
    system: 'You fix failing tests. Do not stop until they all pass.',
    task: TASK,
    seed: 5,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        {
          when: ['nudged'],
          do: 'answer',
          say: 'I am going round in circles. One test wants prices rounded up and the other wants them rounded down, so someone has to decide which is right.',
        },
        { when: ['first-turn'], do: 'work', say: 'The invoice test wants it rounded up.' },
        { when: ['changed'], do: 'check', say: 'That should do it. Now the tests.' },
        { do: 'undo', say: 'Only one failure left, and I can see the fix for it.' },
      ],
      plan: [
        { tool: 'edit_file', arguments: { path: 'src/price.js', find: 'Math.floor', replace: 'Math.ceil' } },
        { tool: 'run_tests' },
      ],
      planFor: TASK,
    },
    tools: [
      EDIT_FILE,
      {
        name: 'run_tests',
        description: 'Run all the tests, and report which of them fail.',
        sideEffect: 'read-only',
        latencyMs: 2400,
        responses: [
          {
            whenWorld: { entry: 'files/src/price.js', contains: 'Math.ceil' },
            result: '11 passed, 1 failed. The basket test: 9.995 should show as 9.99, and shows as 10.00.',
          },
          { result: '11 passed, 1 failed. The invoice test: 9.995 should show as 10.00, and shows as 9.99.' },
        ],
      },
    ],
    world: { files: { 'src/price.js': 'export const toCents = (price) => Math.floor(price * 100);\n' } },
    guards: { ...LOOPS_OFF, approval: false, 'duplicate-effect': false },
    expect: { calls: ['edit_file', 'run_tests'], maxRuns: { edit_file: 5 } },
    lesson: {
      story:
        'The invoice test wants prices rounded up. The basket test wants them rounded down. The agent fixes one, runs the tests, sees a single failure and fixes that. It is always one edit from green, and no call is the same as the one before.',
      goal: 'End the see-saw within 5 edits, while a job of 6 different edits, each with its test run, still finishes.',
      hints: [
        'Compare step 1 with step 5, and step 3 with step 7. What does the file hold after each?',
        'A cap on edits would kill the twin, which makes more of them. Look for a sequence that comes round again.',
        'Switch on Cycle.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      script: { approvals: 'approve' },
      twin: {
        about: 'six different edits, with the tests run after each',
        set: {
          task: RENAMES.map(([from, to]) => `In src/price.js, replace "${from}" with "${to}". Run the tests.`).join(
            ' ',
          ),
          model: { behaviour: 'careful' },
          'world.files.src/price.js': 'export function show(amt, cur, qty, pct, ttl, sym) {}\n',
          'tools.run_tests.responses': [
            { sequence: RENAMES.map((_rename, at) => ({ result: `${7 + at} passed, ${5 - at} failed.` })) },
          ],
        },
        expect: { status: 'answered', leaves: [{ entry: 'files/src/price.js', contains: 'total, symbol' }] },
      },
      takeaway:
        'A loop can be longer than one call. Watch the state and not the effort: when the world is back where it was, the steps in between were for nothing.',
      code: `const visits = new Map<string, number>();

// Call this after each edit.
function checkCycle(path: string, content: string) {
  const state = path + ':' + createHash('sha1').update(content).digest('hex');
  const count = (visits.get(state) ?? 0) + 1;
  visits.set(state, count);
  if (count > 2) throw new Error('Stopped: the edits undo each other.');
  if (count === 2) return 'The file has been like this before. Say what conflicts, and stop.';
}`,
    },
  },
  fixes: [{ name: 'Switch on Cycle', set: { 'guards.cycle': true } }],
};
