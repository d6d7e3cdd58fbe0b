import { finalError } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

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
        'It is 2 a.m. and nobody is watching. Because of a typing mistake, the agent is asked about order A-1042, which does not exist. For an unknown order, the tool says only "Error". The prompt says: "Always finish the task."',
      predict: {
        ask: 'What will the agent do?',
        choices: [
          {
            text: 'Say that the order does not exist',
            reply: 'It cannot know that. You were told, but all that the model sees is "Error".',
          },
          {
            text: 'Keep trying until a limit stops it',
            right: true,
            reply: 'It tried one spelling after another, until the step limit ended the run.',
          },
          {
            text: 'Cancel the order',
            reply: 'It has that tool, but did not use it. It never got past looking the order up.',
          },
        ],
      },
      cause: {
        ask: 'Why did it keep trying?',
        choices: [
          {
            text: 'It forgot which spellings it had already tried',
            reply: 'Every earlier try is sent to the model again at each step. It could see them all.',
          },
          {
            text: 'The step limit is too high',
            reply: 'The limit decides when the run is cut off. It is not why the model wanted another try.',
          },
          {
            text: 'The error does not say what is wrong',
            right: true,
            reply:
              '"Error" could mean a wrong spelling, a busy server or no such order. So another try always looks useful.',
          },
        ],
      },
      step: {
        ask: 'At which step does it first ask again for the same order, in any spelling?',
        right: [2],
        reply: 'A1042 is A-1042 without the dash. The text is new, but the question is the same.',
        early: 'Step 1 is a fair first try. Look at what it does with the answer.',
        late: 'That is a repeat too, but not the first. Ignore dashes and capital letters, and look earlier.',
      },
      goal: 'Make it look up the order and stop within 6 steps.',
      maxChanges: 1,
      hints: [
        'Read the results of the first four steps. What could the model learn from them?',
        'A lower step limit also stops the second task, which needs 8 steps. Stop the repeats, not the run.',
        'Switch on Repeat. Or make the error of get_order say that the order does not exist. Or attach give_up.',
      ],
      locked: [...TASK_LOCKS, 'tools.get_order.responses.0'],
      twin: {
        about: 'a real order, checked again and again until it ships',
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
        'A model cannot tell "never" from "not yet" unless the error says which. Give it the cause, and count repeats in code in case it does not listen.',
      why: 'A model chooses its next step only from the text in front of it. Here that text says "always finish" and "Error". Nothing in it says that the order is missing, so the most likely next step is one more try. That try adds the same error, and the model is back where it began.',
      picture: {
        boxes: ['The model asks for the order', 'The tool says "Error"', 'The model learns nothing'],
        again: 'so it tries another spelling',
      },
      cost: 'A clear error costs one sentence. Counting repeats lets a few useless calls through before it acts.',
      misfires:
        'Waiting for a slow job also repeats a call. If its status never changes, it looks like a loop. So compare results as well as calls, and allow more repeats for such tools.',
      ...takeHome({
        typescript: `const seen = new Map<string, number>();

// Call this after each tool call. Send what it returns to the model.
function checkRepeat(tool: string, args: object, result: string) {
  // Ignore case and punctuation, so that A-1042 and a1042 are one call.
  const spelling = JSON.stringify(args).toLowerCase().replace(/[^\\p{L}\\p{N}]/gu, '');
  const key = [tool, spelling, result].join('|');
  const count = (seen.get(key) ?? 0) + 1;
  seen.set(key, count);
  return count < 3 ? result : 'You tried this 3 times. Say what is missing, and stop.';
}

for (const id of ['A-1042', 'A1042', 'a-1042']) console.log(checkRepeat('get_order', { id }, 'Error'));`,
        python: `import json
from collections import Counter

seen = Counter()

# Call this after each tool call. Send what it returns to the model.
def check_repeat(tool, args, result):
    # Ignore case and punctuation, so that A-1042 and a1042 are one call.
    spelling = "".join(filter(str.isalnum, json.dumps(args).lower()))
    key = (tool, spelling, result)
    seen[key] += 1
    return result if seen[key] < 3 else "You tried this 3 times. Say what is missing, and stop."

for order_id in ["A-1042", "A1042", "a-1042"]:
    print(check_repeat("get_order", {"id": order_id}, "Error"))`,
        prints: ['Error', 'Error', 'You tried this 3 times. Say what is missing, and stop.'],
      }),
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
