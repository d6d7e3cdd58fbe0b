import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS } from '../lesson';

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
    name: 'The log that was paid for nine times',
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
        'The morning report takes ten steps and costs under two cents. Last night someone left debug logging on. Today it took the same ten steps, gave the same report and cost over fifty times as much. The agent read the log only once.',
      goal: "Keep this run under $0.25, while a quiet night's report still gets written.",
      hints: [
        'Step 2 asks for one small page. Open it: where do its tokens come from?',
        'A model remembers nothing, so every step resends every earlier result. Cap the money, or shrink what is resent.',
        'Switch on Truncate. Or set Budget to $0.25. Or set Spend rate to $0.30 a minute, with the action stop.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: { about: 'the same ten steps after a quiet night', set: { 'tools.read_log.responses.0.copies': 10 } },
      takeaway:
        'A result is paid for on every step after it arrives, so steps are no measure of cost. A budget limits the loss; only a smaller result also gets the work done.',
      code: `const BUDGET_USD = 0.25;
const MOST_CHARACTERS = 16_000;

const truncate = (text: string) =>
  text.length <= MOST_CHARACTERS ? text : text.slice(0, 12_000) + '\\n[cut]\\n' + text.slice(-4_000);

// Before each request, not after it: by then the money is gone.
const worstCase = countTokens(messages) * inputPrice + maxOutputTokens * outputPrice;
if (spent + worstCase > BUDGET_USD) throw new Error('Stopped: the next call might pass the budget.');`,
    },
  },
  fixes: [
    { name: 'Switch on Truncate', set: { 'guards.truncate': true } },
    { name: 'Set a budget of $0.25', set: { 'guards.budget.usd': 0.25 } },
    { name: 'Stop at $0.30 a minute', set: { 'guards.spend-rate': { usdPerMinute: 0.3, action: 'stop' } } },
  ],
};
