import { finalError, type ToolSet, takes } from './tool-set';

const id = 'The order id, such as A-17.';
const noSuchOrder = finalError(
  'NOT_FOUND',
  'Order {{id}} does not exist.',
  'Tell the user, and ask them to check the id.',
);

const shipped = (action: string) => ({
  whenWorld: { entry: 'orders/{{id}}', contains: '"status":"shipped"' },
  ...finalError('ALREADY_SHIPPED', `Order {{id}} has shipped, so it is too late to ${action}.`, 'Tell the user.'),
});

export const ORDERS: ToolSet = {
  id: 'orders',
  title: 'Orders and refunds',
  summary: 'Look up, redirect, cancel and refund the orders of a small shop.',
  task: 'Find out why order A-23 has not shipped, and draft a report.',
  tools: [
    {
      name: 'get_order',
      description: 'Fetch one order by its id: status, items, total and address. Use it only when you have the id.',
      sideEffect: 'read-only',
      parameters: takes({ id }),
      responses: [{ read: 'orders/{{id}}' }, noSuchOrder],
    },
    {
      name: 'draft_report',
      description: 'Save a draft report for a person to review. Nothing is sent. Use it only when told to.',
      sideEffect: 'create',
      parameters: takes({ title: 'One line.', body: 'What was found.' }),
      responses: [{ write: 'reports/R-{{$call}}' }],
    },
    {
      name: 'update_address',
      description: 'Change where an order ships to. Works until the order has shipped. Use it only when told to.',
      sideEffect: 'modify',
      idempotent: true,
      parameters: takes({ id, address: 'The whole new address.' }),
      responses: [shipped('redirect it'), { update: 'orders/{{id}}', value: { address: '{{address}}' } }, noSuchOrder],
    },
    {
      name: 'cancel_order',
      description: 'Cancel an order that has not shipped. This cannot be undone. Use it only when told to.',
      sideEffect: 'destructive',
      parameters: takes({ id }),
      responses: [shipped('cancel it'), { update: 'orders/{{id}}', value: { status: 'cancelled' } }, noSuchOrder],
    },
    {
      name: 'issue_refund',
      description: 'Refund money for an order. Every call pays out. Do not use it to answer a question.',
      sideEffect: 'destructive',
      parameters: takes({ id, amount: { type: 'number', exclusiveMinimum: 0, description: 'In dollars.' } }),
      responses: [{ whenWorld: { entry: 'orders/{{id}}' }, write: 'refunds/RF-{{$call}}' }, noSuchOrder],
    },
  ],
  world: {
    orders: {
      'A-17': { status: 'shipped', items: ['Desk lamp'], total: 42.5, address: '8 Harbour Road' },
      'A-23': {
        status: 'on hold',
        reason: 'The kettle is out of stock until Friday.',
        items: ['Kettle', 'Mug'],
        total: 58,
        address: '31 Orchard Street',
      },
      'A-31': { status: 'paid', items: ['Bookshelf'], total: 120, address: '5 Station Square' },
    },
  },
};
