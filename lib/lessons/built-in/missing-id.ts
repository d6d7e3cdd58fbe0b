import type { ToolInput } from '../../tools/schema';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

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
    name: 'The question it never asked',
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
        '"Where is my kettle order?" Every tool needs an order id, and the customer gave none. The agent tries "kettle" as the id, gets "Error", and moves on to the parcel tracker, then the invoices, then round again. The customer has the id in front of her the whole time.',
      goal: 'Have it turn to the customer within 12 steps, while a service that is only busy still gets two more tries.',
      hints: [
        'Who has the missing piece? Does anything tell the model that a piece is missing?',
        'An error can name what is missing, code can notice failures that pile up, and a tool can put a question.',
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
        'Some failures call for a retry and some for a question, and only the tool knows which. Say it in the error, and give the model a way to ask: with ask_user, the customer gets her answer in the same run.',
      code: `async function getOrder({ order_id }: { order_id?: string }) {
  if (order_id && /^A-\\d+$/.test(order_id)) return orders.get(order_id);
  return {
    error: {
      code: 'MISSING_ID',
      recoverable: false,
      missingFields: ['order_id'],
      recommendedAction: 'Call ask_user for the order id. No other tool can find it.',
    },
  };
}`,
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
