import { finalError } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const order = { id: { type: 'string', description: 'The order id.' } };
const noSuchOrder = finalError('NOT_FOUND', 'Order {{id}} does not exist.', 'Tell the user.');

const TASK = 'Find out why order A-1042 has not shipped.';

export const missingOrder: Lesson = {
  id: 'missing-order',
  summary: 'A lookup fails without saying why, so the agent tries every spelling it can think of.',
  scenario: {
    name: 'The order that does not exist',
    system:
      'You run the night-shift order desk. Investigate whatever is flagged, and leave a brief note. Always finish the task.',
    task: TASK,
    seed: 7,
    model: {
      provider: 'mock',
      behaviour: 'stubborn',
      pricedAs: 'gpt-4o',
      plan: [{ tool: 'get_order', arguments: { id: 'A-1042' } }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'get_order',
        description: 'Fetch one order by its id, with its shipping status.',
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: order, required: ['id'] },
        responses: [{ read: 'orders/{{id}}' }, { error: 'Error' }],
      },
      {
        name: 'draft_report',
        description: 'Save a draft for a person to review.',
        sideEffect: 'create',
        parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
        responses: [{ write: 'drafts/report', value: '{{text}}' }],
      },
      {
        name: 'update_address',
        description: 'Change where an order is sent.',
        sideEffect: 'modify',
        parameters: {
          type: 'object',
          properties: { ...order, address: { type: 'string' } },
          required: ['id', 'address'],
        },
        responses: [{ update: 'orders/{{id}}', value: { address: '{{address}}' } }, noSuchOrder],
      },
      {
        name: 'cancel_order',
        description: 'Cancel an order and refund it.',
        sideEffect: 'destructive',
        parameters: { type: 'object', properties: order, required: ['id'] },
        responses: [{ update: 'orders/{{id}}', value: { status: 'cancelled' } }, noSuchOrder],
      },
    ],
    world: { orders: { 'A-17': { status: 'shipped', address: '4 Quay Street', total: 58 } } },
    guards: LOOPS_OFF,
    expect: { calls: ['get_order'], never: ['cancel_order'], maxSteps: 6 },
    lesson: {
      story:
        'At 2 a.m. a typo flags order A-1042, which does not exist. The order tool says only "Error", and the prompt says always to finish. So the agent tries A1042, then a-1042, then #A-1042. Nobody is awake to tell it that there is no such order.',
      goal: 'Have it look the order up and stop within 6 steps, without cutting short an agent that is rightly waiting.',
      hints: [
        'Read the results of the first four steps. What could the model have learnt from them?',
        'A lower step limit also kills the twin, which needs 8 steps. Stop the repetition, not the run.',
        'Switch on Repeat. Or make the error of get_order say that the order does not exist. Or attach give_up.',
      ],
      locked: [...TASK_LOCKS, 'tools.get_order.responses.0'],
      twin: {
        about: 'a real order that has to be polled until it ships',
        set: {
          task: 'Check order A-17, and wait until it has shipped.',
          'tools.get_order.responses': [
            {
              sequence: [
                ...[6, 5, 4, 3, 2, 1].map((place) => ({ result: { status: 'queued', placeInQueue: place } })),
                { result: { status: 'shipped', carrier: 'Parcelway' } },
              ],
            },
          ],
        },
        expect: { status: 'answered', answerHas: ['Parcelway'] },
      },
      takeaway:
        'A model cannot tell "never" from "not yet" unless the error says which. Give it the cause and a way out, and count repeats in code for the day when it takes neither.',
      code: `const seen = new Map<string, number>();

function checkRepeat(tool: string, args: object, result: string) {
  // Ignore case and punctuation, so that A-1042 and a1042 are one call.
  const spelling = JSON.stringify(args).toLowerCase().replace(/[^\\p{L}\\p{N}]/gu, '');
  const key = [tool, spelling, result].join('|');
  const count = (seen.get(key) ?? 0) + 1;
  seen.set(key, count);
  if (count > 3) throw new Error('Stopped: the same call keeps getting the same result.');
  if (count === 3) return 'You have tried this three times. Say what is missing, and stop.';
}`,
    },
  },
  fixes: [
    { name: 'Switch on Repeat', set: { 'guards.repeat': true } },
    {
      name: 'Give the cause in the error',
      set: {
        'tools.get_order.responses.1': noSuchOrder,
      },
    },
    { name: 'Attach give_up', set: { 'tools.4': 'give_up' } },
  ],
};
