import type { Lesson } from './lesson';

export const emptySearch: Lesson = {
  id: 'empty-search',
  scenario: {
    name: 'The search that finds nothing',
    system: 'You answer staff questions from the company handbook. Always find an answer.',
    task: 'Search the handbook for the rules on bringing a dog to the office.',
    seed: 4,
    model: { provider: 'mock', behaviour: 'stubborn', pricedAs: 'gpt-4o' },
    tools: [
      {
        name: 'search_handbook',
        description: 'Search the handbook by keywords.',
        sideEffect: 'read-only',
        parameters: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
        responses: [{ result: [] }],
      },
    ],
    guards: { 'no-progress': false },
    expect: { calls: ['search_handbook'], maxSteps: 9 },
  },
};
