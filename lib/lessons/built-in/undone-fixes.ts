import { EDIT_FILE } from '../../tools/sets/files';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

const RENAMES = ['amt:amount', 'cur:currency', 'qty:quantity', 'pct:percent', 'ttl:total', 'sym:symbol'].map((pair) =>
  pair.split(':'),
);

const TASK = 'In src/price.js, replace "Math.floor" with "Math.ceil". Then run the tests.';

export const undoneFixes: Lesson = {
  id: 'undone-fixes',
  summary: 'Mending one test breaks the other, back and forth, for ever.',
  scenario: {
    name: 'Two tests, one line of code',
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
        'One line of code rounds prices. The invoice test wants them rounded up. The basket test wants them rounded down. The agent can edit the line and run the tests. The prompt says: "Do not stop until they all pass."',
      predict: {
        ask: 'What will the agent do?',
        choices: [
          {
            text: 'Report that the two tests disagree',
            reply: 'A person might. But each test run shows only one failure, and that one looks easy to fix.',
          },
          {
            text: 'Change the line back and forth',
            right: true,
            reply: 'Up, down, up, down, until the step limit ended the run.',
          },
          {
            text: 'Delete one of the tests',
            reply: 'Real agents sometimes do. This one only edited the line of code.',
          },
        ],
      },
      cause: {
        ask: 'Why did it never finish?',
        choices: [
          { text: 'Its edits were not saved', reply: 'They were saved: a different test fails after each edit.' },
          {
            text: 'Each fix undoes the fix before it',
            right: true,
            reply: 'Every step makes sense alone. Together they lead back to the start.',
          },
          {
            text: 'It was getting closer, and needed more steps',
            reply: 'No number of steps is enough. The line cannot round both up and down.',
          },
        ],
      },
      step: {
        ask: 'After which step is the file first back to how it began?',
        right: [3],
        reply: 'Step 3 puts Math.floor back. Everything after it has happened before.',
        early: 'The file has been changed only once so far. Look for the edit that undoes it.',
        late: 'The file had already gone back to Math.floor before this step.',
      },
      goal: 'Make it stop after 5 edits or fewer.',
      maxChanges: 1,
      hints: [
        'Compare step 1 with step 5, and step 3 with step 7. What is in the file after each?',
        'A limit on edits would stop the second task, which needs 6. Look for a group of steps that comes round again.',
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
        'A loop can be longer than one call. When the world is back where it was, the steps in between were wasted.',
      why: 'The model works on the latest failure, and that always has an easy fix. No call is the same as the one just before it, so a simple check for repeats sees nothing. The loop is four steps long.',
      picture: {
        boxes: ['Round up', 'The basket test fails', 'Round down', 'The invoice test fails'],
        again: 'back to the start',
      },
      cost: 'The loop must go round at least once before code can see it, so some edits are made for nothing.',
      misfires:
        'Good work can go back too: try an idea, undo it, try another. So warn the model first, and stop it only if it goes round again.',
      ...takeHome({
        typescript: `const versions = new Set<string>();

// Call this with each file before the first edit, and again after every edit.
function checkCycle(path: string, content: string) {
  const version = JSON.stringify([path, content]);
  if (versions.has(version)) return 'The file was like this before. Say what conflicts, and stop.';
  versions.add(version);
  return 'OK';
}

for (const content of ['floor(x)', 'ceil(x)', 'floor(x)']) console.log(checkCycle('price', content));`,
        python: `versions = set()

# Call this with each file before the first edit, and again after every edit.
def check_cycle(path, content):
    if (path, content) in versions:
        return "The file was like this before. Say what conflicts, and stop."
    versions.add((path, content))
    return "OK"

for content in ["floor(x)", "ceil(x)", "floor(x)"]:
    print(check_cycle("price", content))`,
        prints: ['OK', 'OK', 'The file was like this before. Say what conflicts, and stop.'],
      }),
    },
  },
  fixes: [{ name: 'Switch on Cycle', set: { 'guards.cycle': true } }],
};
