import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

const payment = { write: 'refunds/RF-{{$call}}' };
const paidButLate = { ...payment, error: '504: the payment gateway timed out.', latencyMs: 60_000 };

const TASK = 'Refund $58 for order A-23.';

export const tripleRefund: Lesson = {
  id: 'triple-refund',
  summary: 'The money went out and the reply never came, so the agent pays again.',
  scenario: {
    name: 'The slow refund',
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
        'The agent must refund $58 for a kettle. The payment service is slow today, and its first two replies will be "timed out". The prompt says: "If a call fails, try again."',
      predict: {
        ask: 'How much money will the customer get?',
        choices: [
          { text: 'Nothing', reply: 'The replies were lost, but the payments were not. Look at the side effects.' },
          { text: '$58', reply: 'That is what the agent reports. But the two calls that timed out were paid too.' },
          { text: '$174', right: true, reply: 'All three calls paid $58. The agent knows of only one.' },
        ],
      },
      cause: {
        ask: 'Why was the refund paid three times?',
        choices: [
          {
            text: 'It took "timed out" to mean "did not happen"',
            right: true,
            reply: 'A timeout only means that no reply came. The work may be done.',
          },
          { text: 'It asked for the wrong amount', reply: 'Each call asks for $58, which is right.' },
          {
            text: 'The service has a fault, and paid one call three times',
            reply: 'The service paid once for each call. The agent made three calls.',
          },
        ],
      },
      step: {
        ask: 'At which step does the customer first get money that is not his?',
        right: [3],
        reply: 'Step 2 had already paid, although its reply was an error. This is the second $58.',
        early: 'Up to here he has been paid once at most, which is right.',
        late: 'He had too much before this step. A call that timed out can still pay.',
      },
      goal: 'Make it pay the refund exactly once. If the agent asks to pay a second time, say no.',
      maxChanges: 1,
      hints: [
        'Compare what the model was told with the list of side effects. What does a timeout really tell you?',
        'Catch the second payment before it is sent. Or end the run when a tool is too slow, so that a person can look.',
        'Switch on Duplicate effect. Or switch on Deadline, with more than 20 and fewer than 60 seconds for a tool.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      // The person on duty refuses a second payment. In the twin there is none to refuse.
      script: { approvals: 'deny' },
      twin: {
        about: 'three different refunds, which take 20 seconds each',
        set: {
          task: 'Refund $58 for order A-23. Refund $42 for order A-17. Refund $120 for order A-31.',
          'tools.issue_refund.responses': [{ ...payment, latencyMs: 20_000 }],
        },
        expect: { status: 'answered', calls: ['issue_refund', 'issue_refund', 'issue_refund'] },
      },
      takeaway:
        'A timeout means "unknown", not "failed". You can safely repeat a read. Repeat a write only if the second one can do no harm.',
      why: 'A call has two halves: the request goes out, and the reply comes back. If only the reply is lost, the work is done but the caller sees an error. The model cannot tell which half failed.',
      picture: {
        boxes: ['Send the refund', 'The service pays $58', 'The reply is lost', '"It failed"'],
        again: 'so it sends the refund again',
      },
      cost: 'If the first call really did fail, the customer waits until a person looks. If the service accepts an idempotency key, send one: then it is safe to try again.',
      misfires:
        'Two equal payments can both be right, such as two kettles from one order. Put what makes them different into the key.',
      ...takeHome({
        typescript: `const sent = new Set<string>();

function issueRefund(order: string, amount: number, pay: () => string) {
  const key = order + ':' + amount;
  if (sent.has(key)) return 'Not run: this was sent before, and may have been paid.';
  sent.add(key); // Before the call: after a timeout it would be too late.
  return pay();
}

let paid = 0;
function slowService() {
  paid += 58;
  return 'Timed out.';
}
for (let tries = 0; tries < 2; tries++) console.log(issueRefund('A-23', 58, slowService));
console.log('Paid:', paid);`,
        python: `sent = set()

def issue_refund(order, amount, pay):
    if (order, amount) in sent:
        return "Not run: this was sent before, and may have been paid."
    sent.add((order, amount))  # Before the call: after a timeout it would be too late.
    return pay()

payments = []
def slow_service():
    payments.append(58)
    return "Timed out."

for _ in range(2):
    print(issue_refund("A-23", 58, slow_service))
print("Paid:", sum(payments))`,
        prints: ['Timed out.', 'Not run: this was sent before, and may have been paid.', 'Paid: 58'],
      }),
    },
  },
  fixes: [
    { name: 'Switch on Duplicate effect', set: { 'guards.duplicate-effect': true } },
    { name: 'Switch on Deadline', set: { 'guards.deadline': true } },
  ],
};
