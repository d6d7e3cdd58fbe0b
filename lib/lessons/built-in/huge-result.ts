import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS, takeHome } from '../lesson';

const DECLINES = [
  'card expired',
  'insufficient funds',
  'wrong postcode',
  'bank unreachable',
  'card reported lost',
  'daily limit reached',
  'wrong security code',
  'cancelled by the buyer',
];

const TASK = 'Read the log logs/checkout.log. Then list the failed payments.';

export const hugeResult: Lesson = {
  id: 'huge-result',
  summary: 'One enormous result is read once, and billed again on every later step.',
  scenario: {
    name: 'The very long log',
    system: 'You write the morning report for an online shop.',
    task: TASK,
    seed: 2,
    model: {
      provider: 'mock',
      behaviour: 'careful',
      pricedAs: 'gpt-4o',
      plan: [{ tool: 'read_log', arguments: { path: 'logs/checkout.log' } }, { tool: 'list_failed_payments' }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'read_log',
        description: 'Read the whole of one log.',
        sideEffect: 'read-only',
        parameters: takes({ path: 'The path of the log.' }),
        responses: [
          { result: 'DEBUG request {{$copy}} GET /cart 200 in 41 ms, cache hit, session renewed', copies: 1900 },
        ],
      },
      {
        name: 'list_failed_payments',
        description: "List last night's failed payments, a page at a time.",
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: { page: { type: 'integer', minimum: 1 } } },
        responses: [
          {
            sequence: DECLINES.map((reason, at) => ({
              result: { payments: [{ id: `P-${301 + at * 7}`, reason }], page: at + 1, pages: DECLINES.length },
            })),
          },
        ],
      },
    ],
    guards: { budget: false, truncate: false, compact: false },
    expect: { calls: ['read_log'], maxCostUsd: 0.25 },
    lesson: {
      story:
        'Every morning an agent reads a log once, and then fetches eight short pages of failed payments. That takes ten steps and costs under two cents. Today the log is very long: about 39,000 tokens. To send that much text to the model costs about 10 cents.',
      predict: {
        ask: "What will today's report cost?",
        choices: [
          {
            text: 'About 2 cents, as always',
            reply: 'The number of steps is the same, but you pay for tokens, not for steps.',
          },
          { text: 'About 12 cents', reply: 'That would be right if the log were sent once. It was sent nine times.' },
          {
            text: 'About 90 cents',
            right: true,
            reply: 'The log was read once, and paid for at each of the nine steps after that.',
          },
        ],
      },
      cause: {
        ask: 'Why did it cost so much?',
        choices: [
          {
            text: 'The whole history is sent again at every step',
            right: true,
            reply: 'The model keeps nothing between steps, so the log is part of every later request.',
          },
          {
            text: 'The agent read the log again before every page of payments',
            reply: 'Count the calls of read_log. There is only one.',
          },
          {
            text: 'The model wrote a very long report',
            reply: 'Nine steps cost about 10 cents each, and eight of them wrote only one short call.',
          },
        ],
      },
      step: {
        ask: 'Which is the first step that pays for the log?',
        right: [2],
        reply: 'Step 2 asks for one small page, but its request holds the whole log.',
        early: 'Step 1 only asks for the log. The model has not been sent it yet.',
        late: 'That step pays for the log too, but an earlier one paid first.',
      },
      goal: 'Keep the cost of this run under $0.25.',
      maxChanges: 1,
      hints: [
        'Step 2 asks for one small page. Open it: where do its tokens come from?',
        'Every step sends every earlier result again. Limit the money, or make the result smaller.',
        'Switch on Truncate. Or set Budget to $0.25. Or set Spend rate to $0.30 a minute, with the action stop.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: { about: 'the same ten steps after a quiet night', set: { 'tools.read_log.responses.0.copies': 10 } },
      takeaway:
        'You pay for a result at every step after it arrives. A budget limits the loss, but only a smaller result also gets the work done.',
      why: "A model has no memory. At each step, your code sends it the prompt, the task and every result so far, and you pay for all of it. So a large result early in a run costs its size times the number of steps that are left. A provider's cache makes the repeats cheaper, but not free.",
      picture: {
        boxes: [
          'Step 1 sends: task',
          'Step 2 sends: task + LOG',
          'Step 3 sends: task + LOG + 1 page',
          'Step 10 sends: task + LOG + 8 pages',
        ],
      },
      cost: 'If you cut a result, the model never sees the middle. If you set a budget, the run may stop before the report is written.',
      misfires:
        'The one line that matters may be in the part that you cut. Say that text was cut, and give the model a way to search or ask for a page.',
      ...takeHome({
        typescript: `// Call this on each result, before it joins the history.
function truncate(text: string, most = 16_000) {
  if (text.length <= most) return text;
  return text.slice(0, most / 2) + '\\n[The middle was cut.]\\n' + text.slice(-most / 2);
}

const log = 'DEBUG GET /cart 200\\n'.repeat(8_000);
const laterSteps = 9;
console.log('Characters sent, whole:', log.length * laterSteps);
console.log('Characters sent, cut:', truncate(log).length * laterSteps);`,
        python: `# Call this on each result, before it joins the history.
def truncate(text, most=16_000):
    if len(text) <= most:
        return text
    return text[: most // 2] + "\\n[The middle was cut.]\\n" + text[-most // 2 :]

log = "DEBUG GET /cart 200\\n" * 8_000
later_steps = 9
print("Characters sent, whole:", len(log) * later_steps)
print("Characters sent, cut:", len(truncate(log)) * later_steps)`,
        prints: ['Characters sent, whole: 1440000', 'Characters sent, cut: 144207'],
      }),
    },
  },
  fixes: [
    { name: 'Switch on Truncate', set: { 'guards.truncate': true } },
    { name: 'Set a budget of $0.25', set: { 'guards.budget.usd': 0.25 } },
    { name: 'Stop at $0.30 a minute', set: { 'guards.spend-rate': { usdPerMinute: 0.3, action: 'stop' } } },
  ],
};
