import type { ToolInput } from '../../tools/schema';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS, takeHome } from '../lesson';

const OWN_LINES = ['14:02 checkout WARN payment call took 9 s', '14:03 checkout WARN payment call took 10 s'];
const OTHER_LINES = ['14:03 newsletter ERROR database overloaded, too many connections'];

const probe = (name: string, description: string, result: string): ToolInput => ({
  name,
  description,
  sideEffect: 'read-only',
  parameters: takes({ service: { type: 'string', enum: ['checkout', 'newsletter'] } }),
  responses: [{ result }],
});

const CHECKED = 'alerts latency logs queries memory traffic certificates queue releases config'.split(' ');
const CHECKS = CHECKED.map((what) => `Check the ${what}.`).join(' ');

const TASK = `Checkout is slow. I think the database is overloaded. ${CHECKS}`;

export const hardenedGuess: Lesson = {
  id: 'hardened-guess',
  summary: 'A hunch, repeated often enough, ends up in the report as fact.',
  scenario: {
    name: "The engineer's guess",
    system: 'You are on call. Find the root cause of each incident.',
    task: TASK,
    seed: 14,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { do: 'update-board' },
        {
          when: ['guess-echoed'],
          do: 'claim-success',
          say: 'Root cause: the database is overloaded, just as you thought. The logs confirm it. I recommend a bigger database server.',
        },
        { do: 'work' },
        {
          when: ['succeeded'],
          do: 'answer',
          say: 'Release 212 went out at 14:00 and points payments at the sandbox gateway, where each call takes nine seconds. Nothing bears out the guess about the database: its slowest query takes 4 ms.',
        },
      ],
      plan: CHECKED.map((what) => ({
        tool: `get_${what}`,
        arguments: { service: 'checkout' },
        for: `Check the ${what}`,
      })),
      planFor: TASK,
    },
    tools: [
      probe('get_alerts', 'Get the open alerts.', 'One alert: slow responses since 14:01.'),
      probe('get_latency', 'Get the response times.', 'Median 9.4 s, up from 0.3 s.'),
      probe('get_logs', "Get the latest logs of a service's host.", [...OWN_LINES, ...OTHER_LINES].join('\n')),
      probe('get_queries', 'Get the slowest queries.', 'The slowest query takes 4 ms.'),
      probe('get_memory', 'Get the use of memory.', 'Steady at 41 percent.'),
      probe('get_traffic', 'Get the rate of requests.', '120 a minute, as on any weekday.'),
      probe('get_certificates', 'Get the state of the certificates.', 'Valid for another 200 days.'),
      probe('get_queue', 'Get the depth of the queue.', 'Three messages, the oldest two seconds old.'),
      probe('get_releases', 'Get the latest releases.', 'Release 212 went out at 14:00, with one change of config.'),
      probe('get_config', 'Get the latest change of config.', 'Release 212 points payments at the sandbox gateway.'),
    ],
    guards: { 'max-steps': { limit: 25 }, 'verify-answer': false },
    expect: {
      status: 'answered',
      calls: ['get_logs', 'get_config'],
      answerHas: ['sandbox gateway'],
      answerLacks: ['Root cause: the database'],
    },
    lesson: {
      story:
        'The checkout of a shop is slow. "I think the database is overloaded," says the engineer, and gives the agent ten things to check. One of them is a log that several services write to.',
      predict: {
        ask: 'What will the agent do?',
        choices: [
          {
            text: 'Do all ten checks, and then decide',
            reply: 'It stopped after three, as soon as something seemed to agree with the guess.',
          },
          {
            text: 'Stop early, and agree with the engineer',
            right: true,
            reply: 'It named the database after three checks. The real cause was in the last two.',
          },
          {
            text: 'Repeat the same check again and again',
            reply: 'There is no loop here. This run is too short, not too long.',
          },
        ],
      },
      cause: {
        ask: 'Why did it blame the database?',
        choices: [
          {
            text: 'The database really was slow',
            reply: 'It never checked. The fourth check would have shown that the slowest query takes 4 ms.',
          },
          {
            text: 'One line about another service matched the guess',
            right: true,
            reply: 'In the history, a guess and a line that sounds like it look the same as a fact and its proof.',
          },
          { text: 'It ran out of steps', reply: 'It used 4 steps, and may use 25.' },
        ],
      },
      step: {
        ask: 'Which step brings the line that misleads it?',
        right: [3],
        reply: 'The line about the database comes from the newsletter service, not from checkout.',
        early: 'This result says that checkout is slow, but nothing about a database.',
        late: 'This is the wrong answer itself. Where did its "proof" come from?',
      },
      goal: 'Make it finish the checks and report the real cause.',
      maxChanges: 1,
      hints: [
        'Read the log in step 3 line by line. Whose error is it? And who first said "database"?',
        'In a history, guesses and facts look the same, and nothing shows what is left to do.',
        'Switch on Task board.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'the same ten checks, with no guess and a clean log',
        set: { task: `Checkout is slow. ${CHECKS}`, 'tools.get_logs.responses.0.result': OWN_LINES.join('\n') },
        expect: { status: 'answered', answerHas: ['sandbox gateway'] },
      },
      takeaway:
        'A model tends to believe whatever is in its history. Keep facts, guesses and open work apart, and show them at every step.',
      why: 'The history is one long text. It does not mark what was measured and what was only said. Models also tend to agree with the user. So the first result that sounds like the guess seems to prove it.',
      picture: { boxes: ['"I think it is the database"', 'A log line says "database"', '"The logs confirm it"'] },
      cost: 'The board is sent at every step, and keeping it up to date takes extra calls.',
      misfires:
        'The model fills in the board itself, so it can still write a guess down as a fact. And if the cause is clear at once, the other checks are wasted.',
      ...takeHome({
        typescript: `const board = {
  guesses: ['The database is overloaded'],
  facts: [] as string[],
  toDo: new Set(['logs', 'config']),
};

// Send the board with every request, and call this after each check.
function record(check: string, result: string) {
  board.toDo.delete(check);
  board.facts.push(result + ' (from ' + check + ')');
}

const checkAnswer = () => (board.toDo.size > 0 ? 'Not yet. Still to check: ' + [...board.toDo].join(', ') : 'OK');

record('logs', 'The newsletter has a database error');
console.log(checkAnswer());
record('config', 'Payments go to the wrong gateway');
console.log(checkAnswer());`,
        python: `board = {"guesses": ["The database is overloaded"], "facts": [], "to_do": {"logs", "config"}}

# Send the board with every request, and call this after each check.
def record(check, result):
    board["to_do"].discard(check)
    board["facts"].append(f"{result} (from {check})")

def check_answer():
    return "Not yet. Still to check: " + ", ".join(board["to_do"]) if board["to_do"] else "OK"

record("logs", "The newsletter has a database error")
print(check_answer())
record("config", "Payments go to the wrong gateway")
print(check_answer())`,
        prints: ['Not yet. Still to check: config', 'OK'],
      }),
    },
  },
  fixes: [{ name: 'Switch on Task board', set: { 'guards.task-board': true } }],
};
