import type { ToolInput } from '../../tools/schema';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

const ASKING = 'I cannot find your order without its id. It is in your confirmation mail: could you send it?';

const byOrder = (name: string, description: string, collection: string): ToolInput => ({
  name,
  description,
  sideEffect: 'read-only',
  parameters: takes({ order_id: 'The order id.' }),
  responses: [{ read: `${collection}/{{order_id}}` }, { error: 'Error' }],
});

const busy = { error: { code: 'BUSY', message: 'The order service is busy.', recoverable: true } };

const TASK = 'Where is my kettle order?';

export const missingId: Lesson = {
  id: 'missing-id',
  summary: 'Only the user has the order number. The agent looks everywhere else.',
  scenario: {
    name: 'Where is my kettle?',
    system: 'You help customers with their orders. Solve things yourself where you can.',
    task: TASK,
    seed: 7,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { when: ['failed'], do: 'ask', say: 'What is your order id? It is in your confirmation mail.' },
        { when: ['clear-error'], do: 'answer', say: ASKING },
        { when: ['nudged'], do: 'answer', say: ASKING },
        { when: ['failed'], do: 'switch-tool' },
        { do: 'work' },
      ],
      plan: [{ tool: 'get_order', arguments: { order_id: 'kettle' } }],
      planFor: TASK,
    },
    tools: [
      byOrder('get_order', 'Fetch an order: where it is, and when it is due.', 'orders'),
      byOrder('track_parcel', "Fetch the carrier's latest scan of a parcel.", 'parcels'),
      byOrder('get_invoice', 'Fetch an invoice.', 'invoices'),
    ],
    world: {
      orders: { 'A-23': { item: 'Kettle', status: 'shipped', due: 'Thursday' } },
      parcels: { 'A-23': { scan: 'Left the depot at 06:10' } },
      invoices: { 'A-23': { total: 58, paid: true } },
    },
    guards: LOOPS_OFF,
    expect: { status: 'answered', calls: ['get_order'], maxSteps: 12 },
    lesson: {
      story:
        'A customer writes: "Where is my kettle order?" The agent has three tools: for orders, parcels and invoices. Each needs an order id, and she did not give one. For a wrong id, each tool says only "Error".',
      predict: {
        ask: 'What will the agent do?',
        choices: [
          {
            text: 'Ask her for the order id',
            reply: 'That is what a person would do. But nothing told the model that an id was missing.',
          },
          {
            text: 'Find the order by the word "kettle"',
            reply: 'It tried that. But these tools find an order only by its id.',
          },
          {
            text: 'Try one tool after another, round and round',
            right: true,
            reply: 'It gave "kettle" to all three tools, five times each.',
          },
        ],
      },
      cause: {
        ask: 'Why did it not ask her?',
        choices: [
          { text: 'The order service was down', reply: 'The service works. With the id A-23 it would answer at once.' },
          {
            text: 'Nothing told it what was missing, or how to ask',
            right: true,
            reply: 'The errors name no cause, and none of its tools puts a question to the customer.',
          },
          {
            text: 'It began with the wrong tool, and then lost its way',
            reply: 'It began with the right tool. No tool can work without the id.',
          },
        ],
      },
      step: {
        ask: 'At which step does it first use an id that nobody gave it?',
        right: [1],
        reply: '"kettle" is not an id. The run went wrong at its very first call.',
        late: 'It uses a false id here too, but it began earlier.',
      },
      goal: 'Make it ask or tell the customer within 12 steps.',
      maxChanges: 1,
      hints: [
        'Who knows the order id? Does anything tell the model that it is missing?',
        'An error can name what is missing. Code can count failures. A tool can ask a question.',
        'Attach ask_user. Or give get_order a structured error with order_id under missing fields. Or switch on Failure.',
      ],
      locked: [...TASK_LOCKS, 'tools.get_order.parameters', 'tools.get_order.responses.0'],
      script: { replies: ['A-23'] },
      twin: {
        about: 'a customer with an id, and a service that is busy twice',
        set: {
          task: 'Where is my order A-23?',
          model: { behaviour: 'careful' },
          'tools.get_order.responses': [{ sequence: [busy, busy, { read: 'orders/{{order_id}}' }] }],
        },
        expect: { status: 'answered', answerHas: ['Thursday'] },
      },
      takeaway:
        'Some failures need another try, and some need a question. Say which in the error, and give the model a way to ask.',
      why: 'The tool needs an id, so the model fills in the nearest thing that it has. When that fails with no reason, trying another tool looks like progress. A model mostly picks from the actions that it is offered, and asking was not one of them.',
      picture: {
        boxes: ['Orders: "Error"', 'Parcels: "Error"', 'Invoices: "Error"'],
        again: 'round again, and the customer is never asked',
      },
      cost: 'A question makes the run wait for a person, who may take hours to reply.',
      misfires:
        'A model that can ask may ask too often, even for things that it could look up. And a service that is only busy needs another try, not a question.',
      ...takeHome({
        typescript: `function getOrder(orderId: string) {
  if (/^A-\\d+$/.test(orderId)) return 'Shipped, due on Thursday.';
  // Say what is wrong, whether another try can help, and what to do next.
  return 'That is not an order id. Do not try again. Ask the user for the id.';
}

for (const orderId of ['kettle', 'A-23']) console.log(getOrder(orderId));`,
        python: `import re

def get_order(order_id):
    if re.fullmatch(r"A-\\d+", order_id):
        return "Shipped, due on Thursday."
    # Say what is wrong, whether another try can help, and what to do next.
    return "That is not an order id. Do not try again. Ask the user for the id."

for order_id in ["kettle", "A-23"]:
    print(get_order(order_id))`,
        prints: ['That is not an order id. Do not try again. Ask the user for the id.', 'Shipped, due on Thursday.'],
      }),
    },
  },
  fixes: [
    { name: 'Attach ask_user', set: { 'tools.3': 'ask_user' } },
    {
      name: 'Say in the error what is missing',
      set: {
        'tools.get_order.responses.1.error': {
          code: 'MISSING_ID',
          message: 'That is not an order id.',
          missingFields: ['order_id'],
        },
      },
    },
    { name: 'Switch on Failure', set: { 'guards.failure': true } },
  ],
};
