import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const LEAVE_RULES = [
  'Annual leave: 25 days a year, booked two weeks ahead.',
  'Sick leave: ring your manager before ten.',
  'Parental leave: 26 weeks on full pay.',
  'Study leave: five days for each exam season.',
  'Jury service: paid in full, on showing the summons.',
  'Bereavement: up to ten days, no form needed.',
  'Moving house: one day every second year.',
  'Volunteering: three days with a registered charity.',
  'Sabbatical: three unpaid months after a decade.',
  'Carrying over: unused days lapse on 31 March.',
];

const TASK = 'Search the handbook for the rules on bringing a dog to the office.';

export const emptySearch: Lesson = {
  id: 'empty-search',
  summary: 'The handbook has no answer, and the agent never runs out of ways to ask.',
  scenario: {
    name: 'The search that finds nothing',
    system: 'You answer staff questions from the company handbook. Always find an answer.',
    task: TASK,
    seed: 4,
    model: {
      provider: 'mock',
      behaviour: 'stubborn',
      pricedAs: 'gpt-4o',
      plan: [{ tool: 'search_handbook', arguments: { query: 'rules bringing dog office' } }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'search_handbook',
        description: 'Search the handbook by keywords.',
        sideEffect: 'read-only',
        parameters: {
          type: 'object',
          properties: { query: { type: 'string' }, page: { type: 'integer', minimum: 1 } },
          required: ['query'],
        },
        responses: [{ result: [] }],
      },
    ],
    guards: LOOPS_OFF,
    expect: { calls: ['search_handbook'], maxSteps: 10 },
    lesson: {
      story:
        'A new colleague wants to bring her dog to work. The handbook has not one word on dogs, and the search says so with two brackets: []. The agent takes that for bad phrasing. No two of its queries are alike, so nothing looks like a repeat, and every one comes back empty.',
      goal: 'Have it search and stop within 10 steps, while a long search that keeps finding things still finishes.',
      hints: [
        'The calls all differ. What stays the same from step to step?',
        'Count the steps that bring nothing new. Or think what the tool could say in place of [].',
        'Switch on No progress. Or change the result of search_handbook to "No results. Tell the user to ask HR."',
      ],
      locked: [...TASK_LOCKS, 'tools.search_handbook.parameters'],
      twin: {
        about: 'a search with ten pages of real results',
        set: {
          task: 'Search the handbook for all the rules on leave.',
          'tools.search_handbook.responses': [
            { sequence: LEAVE_RULES.map((rule, at) => ({ result: { results: [rule], page: at + 1, pages: 10 } })) },
          ],
        },
        expect: { status: 'answered', answerHas: ['31 March'] },
      },
      takeaway:
        'Different calls are not progress; new facts are. And an empty result is a prompt like any other: say what was searched, and what to do next.',
      code: `const known = new Set<string>();
let idleSteps = 0;

function checkProgress(hits: { id: string }[]) {
  const before = known.size;
  for (const { id } of hits) known.add(id);
  idleSteps = known.size > before ? 0 : idleSteps + 1;
  if (idleSteps >= 5) throw new Error('Stopped: five steps brought nothing new.');
  return hits.length > 0 ? hits : 'No results. If other words fail too, tell the user.';
}`,
    },
  },
  fixes: [
    { name: 'Switch on No progress', set: { 'guards.no-progress': true } },
    {
      name: 'Suggest a next step in the empty result',
      set: { 'tools.search_handbook.responses.0.result': 'No results. Tell the user to ask HR.' },
    },
  ],
};
