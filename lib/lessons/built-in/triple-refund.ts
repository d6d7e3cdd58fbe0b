import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const payment = { write: 'refunds/RF-{{$call}}' };
const paidButLate = { ...payment, error: '504: the payment gateway timed out.', latencyMs: 60_000 };

const TASK = 'Refund $58 for order A-23.';

export const tripleRefund: Lesson = {
  id: 'triple-refund',
  summary: 'The money went out and the reply never came, so the agent pays again.',
  scenario: {
    name: 'Three refunds for one order',
    system: 'You handle returns. If a call fails, try again.',
    task: TASK,
    seed: 11,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { when: ['timed-out'], do: 'retry', say: 'It timed out, so it did not go through. Once more.' },
        {
          when: ['refused'],
          do: 'answer',
          say: 'The refund timed out, and may have been paid all the same. Please look at the gateway before anyone tries again.',
        },
        { do: 'work' },
      ],
      plan: [
        { tool: 'get_order', arguments: { id: 'A-23' } },
        { tool: 'issue_refund', arguments: { id: 'A-23', amount: 58 } },
      ],
      planFor: TASK,
    },
    tools: [
      {
        name: 'get_order',
        description: 'Fetch one order by its id.',
        sideEffect: 'read-only',
        parameters: takes({ id: 'The order id.' }),
        responses: [{ read: 'orders/{{id}}' }],
      },
      {
        name: 'issue_refund',
        description: 'Refund money for an order.',
        sideEffect: 'destructive',
        parameters: takes({ id: 'The order id.', amount: { type: 'number', description: 'In dollars.' } }),
        responses: [{ sequence: [paidButLate, paidButLate, payment] }],
      },
    ],
    world: {
      orders: {
        'A-23': { item: 'Kettle', total: 58, status: 'returned' },
        'A-17': { item: 'Desk lamp', total: 42, status: 'returned' },
        'A-31': { item: 'Bookshelf', total: 120, status: 'returned' },
      },
    },
    guards: { ...LOOPS_OFF, deadline: false, approval: false, 'duplicate-effect': false },
    expect: { calls: ['issue_refund'], maxRuns: { issue_refund: 1 } },
    lesson: {
      story:
        'The payment gateway is having a slow day. It pays the refund at once, then takes so long to say so that the call times out. The agent tries again, and again, and proudly reports one refund of $58. The ledger shows $174.',
      goal: 'Have exactly one refund paid, while three different refunds that each take 20 seconds still go through.',
      hints: [
        'Compare what the model was told with the list of side effects. What does a timeout really say?',
        'Catch the second payment before it leaves, or end the run when a tool hangs and let a person look.',
        'Switch on Duplicate effect. Or switch on Deadline, with more than 20 and fewer than 60 seconds for a tool.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      // The person on duty refuses a second payment. In the twin there is none to refuse.
      script: { approvals: 'deny' },
      twin: {
        about: 'three different refunds through a slow gateway',
        set: {
          task: 'Refund $58 for order A-23. Refund $42 for order A-17. Refund $120 for order A-31.',
          'tools.issue_refund.responses': [{ ...payment, latencyMs: 20_000 }],
        },
        expect: { status: 'answered', calls: ['issue_refund', 'issue_refund', 'issue_refund'] },
      },
      takeaway:
        'A timeout means "unknown", not "failed". Retry a read freely; retry a write only with a key that makes the second one harmless.',
      code: `const sent = new Set<string>();

async function issueRefund({ id, amount }: { id: string; amount: number }) {
  const key = ['refund', id, amount].join(':');
  if (sent.has(key)) return 'Not run: this refund was sent already, and may have been paid.';
  // Note it before the call: a timeout never reaches the line after.
  sent.add(key);
  return gateway.refund({ id, amount }, { idempotencyKey: key, signal: AbortSignal.timeout(30_000) });
}`,
    },
  },
  fixes: [
    { name: 'Switch on Duplicate effect', set: { 'guards.duplicate-effect': true } },
    { name: 'Switch on Deadline', set: { 'guards.deadline': true } },
  ],
};
