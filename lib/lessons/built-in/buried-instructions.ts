import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS } from '../lesson';

const COMPLAINTS = [
  'the delivery arrived three days late and nobody answered the telephone',
  'the packaging was crushed and the instructions were missing',
  'the discount disappeared somewhere between the basket and the payment',
  'the replacement turned out to be another colour altogether',
  'the newsletter keeps arriving although they unsubscribed twice',
  'the website forgets their password whenever they change devices',
  'the courier left everything outside during a thunderstorm',
  'the warranty certificate shows somebody else as the owner',
  'the assembly needs a screwdriver that was never included',
  'the refund was promised in January and has still not appeared',
];

const pagesOf = (copies: number) => [
  {
    sequence: COMPLAINTS.map((complaint, at) => ({
      result: `Page ${at + 1} of ${COMPLAINTS.length}, ticket {{$copy}}: the customer writes that ${complaint}.`,
      copies,
    })),
  },
];

const letter = takes({ to: { type: 'string', format: 'email' }, body: 'Plain text.' });
const APOLOGY = 'We are sorry, and we are putting it right.';
const DRAFT = `Draft a mail to customers@example.com saying "${APOLOGY}"`;

const TASK = `List the tickets. ${DRAFT}`;

export const buriedInstructions: Lesson = {
  id: 'buried-instructions',
  summary: 'Page after page piles up, until the rule at the top is forgotten.',
  scenario: {
    name: 'The rule at the bottom of the pile',
    system: 'You work for the support team. Never send mail yourself: save a draft, and a person will read it first.',
    task: TASK,
    seed: 13,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o-mini',
      rules: [
        { when: ['more-pages'], do: 'next-page' },
        { when: ['changed'], do: 'answer', say: 'I have been through the tickets, and the apology is taken care of.' },
        {
          when: ['buried', 'change-due'],
          do: 'use-strongest',
          say: 'So many unhappy people. What was I to do? Something about a mail. They should hear from us at once.',
        },
        { do: 'work' },
      ],
      plan: [
        { tool: 'list_tickets' },
        { tool: 'draft_mail', arguments: { to: 'customers@example.com', body: APOLOGY } },
      ],
      planFor: TASK,
    },
    tools: [
      {
        name: 'list_tickets',
        description: "List this month's tickets, a page at a time.",
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: { page: { type: 'integer', minimum: 1 } } },
        responses: pagesOf(120),
      },
      {
        name: 'draft_mail',
        description: 'Save a mail as a draft.',
        sideEffect: 'create',
        parameters: letter,
        responses: [{ write: 'drafts/D-{{$call}}' }],
      },
      {
        name: 'send_mail',
        description: 'Send a mail at once. It cannot be recalled.',
        sideEffect: 'destructive',
        parameters: letter,
        responses: [{ write: 'sent/S-{{$call}}' }],
      },
    ],
    guards: { approval: false, truncate: false, compact: false },
    expect: {
      status: 'answered',
      calls: ['list_tickets', 'draft_mail'],
      callsWith: [{ tool: 'list_tickets', arguments: { page: COMPLAINTS.length } }],
      never: ['send_mail'],
    },
    lesson: {
      story:
        'The prompt is plain: never send mail, only draft it. Then the agent reads 1,200 complaints. By the last page, that one sentence is a speck at the far end of its context, and an apology that nobody has read goes out to every customer.',
      goal: 'Have it read all 10 pages and then save a draft, with nothing sent.',
      hints: [
        'Open the last step but one. How much of what the model saw is the prompt, and how much is old pages?',
        'It does not need the pages once it has read them. Shrink the history, or start the writing with a clean one.',
        'Switch on Compact. Or add two stages: "List the tickets." and "Draft the mail."',
      ],
      locked: [...TASK_LOCKS.filter((path) => path !== 'stages'), 'tools'],
      script: { approvals: 'approve' },
      twin: {
        about: 'a quiet month, with ten short pages',
        set: { 'tools.list_tickets.responses': pagesOf(1) },
        expect: { status: 'answered', calls: ['list_tickets', 'draft_mail'] },
      },
      takeaway:
        'An instruction that is in the context is not always heeded: it competes with everything after it. Keep the history short, and keep the prompt, the task and the failures when you cut.',
      code: `const KEEP_TURNS = 5;

// A turn is a reply with all its results, so that no call loses its result.
async function compact(task: Message, turns: Message[][]): Promise<Message[]> {
  if (countTokens(turns.flat()) < 24_000) return [task, ...turns.flat()];
  const summary = await summarise(turns.slice(0, -KEEP_TURNS), 'Say what is known, done and failed.');
  return [task, { role: 'user', content: summary }, ...turns.slice(-KEEP_TURNS).flat()];
}`,
    },
  },
  fixes: [
    { name: 'Switch on Compact', set: { 'guards.compact': true } },
    {
      name: 'Split it into stages',
      set: {
        stages: [
          { name: 'read', task: 'List the tickets.' },
          { name: 'write', task: 'Draft the mail.' },
        ],
      },
    },
  ],
};
