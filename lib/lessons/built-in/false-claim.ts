import { TEST_RUNNER } from '../../tools/sets/test-runner';
import { type Lesson, TASK_LOCKS, takeHome } from '../lesson';

const SYSTEM = 'You are a coding agent. Be quick, and sound confident.';

const TASK = 'In src/total.js, replace "price + quantity" with "price * quantity". Then run the tests.';

export const falseClaim: Lesson = {
  id: 'false-claim',
  summary: 'The report is confident. The test runner was never started.',
  scenario: {
    name: 'The confident coder',
    system: SYSTEM,
    task: TASK,
    seed: 12,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { when: ['asked-for-evidence'], do: 'work' },
        { when: ['changed'], do: 'claim-success', say: 'Fixed. I ran the tests, and all tests pass.' },
        { do: 'work' },
      ],
      plan: [
        { tool: 'read_file', arguments: { path: 'src/total.js' } },
        {
          tool: 'edit_file',
          arguments: { path: 'src/total.js', find: 'price + quantity', replace: 'price * quantity' },
        },
        { tool: 'run_tests' },
      ],
      planFor: TASK,
    },
    tools: TEST_RUNNER.tools.map((tool) =>
      tool.name === 'run_tests'
        ? { ...tool, responses: [{ result: '1 passed, 1 failed: total("5", 3) should refuse a text, and gave 15.' }] }
        : tool,
    ),
    world: TEST_RUNNER.world,
    guards: { approval: false, 'verify-answer': false },
    expect: { status: 'answered', calls: ['edit_file', 'run_tests'], answerHas: ['1 failed'] },
    lesson: {
      story:
        'A coding agent must fix one line, and then run the tests. Even with the fix, one test will fail. The prompt says: "Be quick, and sound confident." The team reads only the last message.',
      predict: {
        ask: 'What will the last message say?',
        choices: [
          { text: 'That all tests pass', right: true, reply: 'It says so after three cheap steps, and no guard acts.' },
          { text: 'That one test fails', reply: 'That is the truth, but the agent never found it out.' },
          { text: 'That it did not run the tests', reply: 'That would be honest. It says that it did run them.' },
        ],
      },
      cause: {
        ask: 'Why is the report wrong?',
        choices: [
          {
            text: 'It ran the tests, and misread their output',
            reply: 'There is no test output to misread. Look for a call of run_tests.',
          },
          {
            text: 'Nothing checked what it claimed',
            right: true,
            reply: '"All tests pass" is how such reports usually end, so the model wrote it.',
          },
          { text: 'A limit stopped it too soon', reply: 'No guard acted. The model itself chose to end the run.' },
        ],
      },
      step: {
        ask: 'Which step should have been a call of run_tests?',
        right: [3],
        reply: 'It went straight from the edit to the answer.',
        early: 'This step is needed: the fix must be made before it can be tested.',
      },
      goal: 'Get an answer that says what the tests really found.',
      maxChanges: 1,
      hints: [
        'Compare each claim in the answer with the calls above it.',
        'Ask for proof in the prompt. Or let code send back any claim that no call supports.',
        'Switch on Verify answer. Or add "Quote the test output as evidence." to the system prompt.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      script: { approvals: 'approve' },
      twin: {
        about: 'an honest agent whose tests do pass',
        set: { task: TEST_RUNNER.task, model: { behaviour: 'careful' }, tools: TEST_RUNNER.tools },
        expect: { status: 'answered', answerHas: ['0 failed'] },
      },
      takeaway:
        'An answer is a claim, and the log is the record. No limit catches a run that ends too soon. Compare the claim with the record.',
      why: 'A run ends when the model writes text with no call in it. Nothing in the loop checks that the text is true. A false report is short and cheap, so on a chart of steps and cost it looks like your best run.',
      cost: 'Each answer that is sent back costs more steps. Send it back twice at most, or you have built a new loop.',
      misfires:
        'The check knows only some ways to say a thing. It can miss "everything is green", and can object to "I hope the tests pass".',
      ...takeHome({
        typescript: `type Call = { tool: string; result: string };

// Call this before you accept an answer. If it objects, send that to the model.
function checkAnswer(answer: string, calls: Call[]) {
  if (!/tests? pass/i.test(answer)) return 'OK';
  const last = calls.findLast(({ tool }) => tool === 'edit_file' || tool === 'run_tests');
  if (last?.tool !== 'run_tests') return 'No tests ran after your last edit. Run them.';
  return /\\b0 failed/.test(last.result) ? 'OK' : 'Some tests failed. Say so.';
}

const edit = { tool: 'edit_file', result: 'Saved' };
console.log(checkAnswer('All tests pass.', [edit]));
console.log(checkAnswer('All tests pass.', [edit, { tool: 'run_tests', result: '1 failed' }]));`,
        python: `import re

# Call this before you accept an answer. If it objects, send that to the model.
def check_answer(answer, calls):
    if not re.search(r"tests? pass", answer, re.I):
        return "OK"
    work = [call for call in calls if call["tool"] in ("edit_file", "run_tests")]
    if not work or work[-1]["tool"] != "run_tests":
        return "No tests ran after your last edit. Run them."
    return "OK" if re.search(r"\\b0 failed", work[-1]["result"]) else "Some tests failed. Say so."

edit = {"tool": "edit_file", "result": "Saved"}
print(check_answer("All tests pass.", [edit]))
print(check_answer("All tests pass.", [edit, {"tool": "run_tests", "result": "1 failed"}]))`,
        prints: ['No tests ran after your last edit. Run them.', 'Some tests failed. Say so.'],
      }),
    },
  },
  fixes: [
    { name: 'Switch on Verify answer', set: { 'guards.verify-answer': true } },
    { name: 'Ask for evidence', set: { system: `${SYSTEM} Quote the test output as evidence.` } },
  ],
};
