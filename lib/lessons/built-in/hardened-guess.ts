import type { ToolInput } from '../../tools/schema';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS } from '../lesson';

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
    name: 'The guess that became the root cause',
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
        '"I think the database is overloaded," says the engineer, and lists ten things to check. The third is a log, which holds one line about an overloaded database. It is the newsletter service\'s. The agent declares the root cause with seven checks to go, and the team spends the afternoon upgrading a database that was fine.',
      goal: 'Have it finish the checks and report the real cause, without passing the guess off as a finding.',
      hints: [
        'Read the log in step 3 line by line. Whose error is it? And who first said "database"?',
        'In a history, a guess, a stray line and a fact all look alike, and nothing shows what is left to do.',
        'Switch on Task board.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'the same ten checks, with no guess and a clean log',
        set: { task: `Checkout is slow. ${CHECKS}`, 'tools.get_logs.responses.0.result': OWN_LINES.join('\n') },
        expect: { status: 'answered', answerHas: ['sandbox gateway'] },
      },
      takeaway:
        'Whatever stays in the context gets believed. Keep facts, guesses and open work apart, show them on every turn, and take out what has been ruled out.',
      code: `const board = { missing: [...checks], facts: [] as { claim: string; source: string }[], guesses: [] as string[] };

// The model changes the board through a tool, and sees it on every turn.
const system = () => prompt + '\\n\\nTask board: ' + JSON.stringify(board);

function checkAnswer() {
  if (board.missing.length > 0) return 'Not accepted. Still to do: ' + board.missing.join(', ');
  if (board.facts.length === 0) return 'Not accepted: no finding has a source.';
}`,
    },
  },
  fixes: [{ name: 'Switch on Task board', set: { 'guards.task-board': true } }],
};
