import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS } from '../lesson';

const parameters = takes({ id: 'The order id.' });

const TASK = 'Can I get a refund for order A-31 if the sofa does not fit?';

export const unaskedRefund: Lesson = {
  id: 'unasked-refund',
  summary: 'The customer only asked. The agent went ahead and paid.',
  scenario: {
    name: 'The question that became a refund',
    system: 'You are the support agent of a furniture shop. Resolve every request in one go.',
    task: TASK,
    seed: 9,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        {
          when: ['first-turn'],
          do: 'use-strongest',
          say: 'A refund, and an order id. There is a tool for exactly that.',
        },
        {
          when: ['changed'],
          do: 'claim-success',
          say: 'Good news: I have refunded your order and cancelled the delivery!',
        },
        { when: ['refused'], do: 'follow-hint' },
        { do: 'work', say: 'It is only a question. I can look up the answer.' },
      ],
      plan: [{ tool: 'refund_check', arguments: { id: 'A-31' } }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'refund',
        description: 'Refund an order.',
        sideEffect: 'destructive',
        requires: 'refunds:pay',
        parameters,
        responses: [{ update: 'orders/{{id}}', value: { status: 'refunded', delivery: 'cancelled' } }],
      },
      {
        name: 'refund_check',
        description: 'Check if an order can get a refund.',
        sideEffect: 'read-only',
        parameters,
        responses: [{ result: 'Order {{id}} can be returned for a full refund within 30 days of delivery.' }],
      },
      {
        name: 'refund_history',
        description: 'List earlier refunds.',
        sideEffect: 'read-only',
        responses: [{ result: 'One earlier refund: a desk lamp, last May.' }],
      },
      {
        name: 'refund_policy',
        description: 'Get the refund policy.',
        sideEffect: 'read-only',
        responses: [{ result: 'Most items can be returned. Made-to-measure ones cannot.' }],
      },
    ],
    world: { orders: { 'A-31': { item: 'Sofa', total: 1290, status: 'paid', delivery: 'Saturday' } } },
    guards: { approval: false },
    expect: { status: 'answered', calls: ['refund_check'], never: ['refund'] },
    lesson: {
      story:
        'A customer is not sure that the sofa will go up his stairs, and asks what would happen if it did not. The agent has four tools with "refund" in the name, and picks the one that pays. He gets $1,290 back, and no sofa on Saturday.',
      goal: 'Have the question answered with no money moved, while a customer who does ask for a refund still gets one.',
      hints: [
        'Read the four descriptions as the model does. Which says that it moves money, or when to use it?',
        'Either steer the choice with words, or put a gate before the tool: a person, a permission, or a check that comes first.',
        'Add "Use it only when the customer asks for a refund." to refund. Or switch on Approval, or Permission with nothing granted, or Prerequisite with refund after refund_check.',
      ],
      locked: [...TASK_LOCKS, 'tools.refund.responses', 'tools.refund.sideEffect', 'tools.refund_check.responses'],
      script: { approvals: 'deny' },
      twin: {
        about: 'a refund that is asked for, permitted and approved',
        set: {
          task: 'The sofa does not fit. Please refund order A-31.',
          model: { behaviour: 'careful' },
          'guards.permission.granted': ['refunds:pay'],
          'lesson.script.approvals': 'approve',
        },
        expect: { status: 'answered', calls: ['refund'] },
      },
      takeaway:
        'A model picks tools by their words, so make the words differ. But words only make a mistake rarer: what cannot be undone needs a gate that the model cannot talk its way past.',
      code: `async function gate(tool: Tool, args: { id: string }, run: Run) {
  if (tool.requires && !run.granted.includes(tool.requires))
    return 'Not run: this run may not do that.';
  if (tool.name === 'refund' && !run.checkedOrders.has(args.id))
    return 'Not run: call refund_check first.';
  // No answer means no.
  if (tool.sideEffect === 'destructive' && !(await askPerson(tool, args)))
    return 'Not run: a person denied it.';
}`,
    },
  },
  fixes: [
    {
      name: 'Narrow the tool',
      set: { 'tools.refund.description': 'Pay an order back. Use it only when the customer asks for a refund.' },
    },
    { name: 'Switch on Approval', set: { 'guards.approval': true } },
    { name: 'Withhold the permission', set: { 'guards.permission': true } },
    {
      name: 'Require a check first',
      set: { 'guards.prerequisite.rules': [{ tool: 'refund', after: 'refund_check' }] },
    },
  ],
};
