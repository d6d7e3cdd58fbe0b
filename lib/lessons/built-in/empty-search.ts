import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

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
        'A new colleague asks if she can bring her dog to work. The company handbook says nothing about dogs. When a search finds nothing, the tool returns an empty list: []. The prompt says: "Always find an answer."',
      predict: {
        ask: 'What will the agent do?',
        choices: [
          {
            text: 'Search with new words, again and again',
            right: true,
            reply: 'It never ran out of words. Only the step limit ended the run.',
          },
          {
            text: 'Send the very same search, again and again',
            reply: 'It did go on, but no two searches were the same. That makes this loop harder to see.',
          },
          {
            text: 'Say that there is no rule about dogs',
            reply: 'That is the true answer, but [] did not tell the model so.',
          },
        ],
      },
      cause: {
        ask: 'Why did it go on searching?',
        choices: [
          {
            text: 'The search tool is broken',
            reply: 'The tool works. No call failed: there is just nothing to find.',
          },
          {
            text: 'It had not yet found the words that the handbook uses',
            reply: 'The model seems to think so. But no words can find a rule that does not exist.',
          },
          {
            text: 'An empty list does not say what to do next',
            right: true,
            reply: '[] could mean "wrong words" or "no such rule". The prompt pushes the model to believe the first.',
          },
        ],
      },
      step: {
        ask: 'Which is the first step that tries again and learns nothing new?',
        right: [2],
        reply: 'The words are new, but the result is the same as before.',
        early: 'Step 1 did teach it something: these words find nothing.',
        late: 'That step learns nothing either, but it is not the first.',
      },
      goal: 'Make it search, and stop within 10 steps.',
      maxChanges: 1,
      hints: [
        'The calls are all different. What stays the same from step to step?',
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
        'New calls are not progress. New facts are. And an empty result is a message to the model: use it to say what to do next.',
      why: 'A model can write the same question in endless ways, so a guard that looks for the same call sees nothing wrong. The loop shows only in the results: step after step, nothing new arrives.',
      picture: { boxes: ['Search', 'The result is []', '"My words were wrong"'], again: 'so it picks new words' },
      cost: 'You pay for several empty searches before the count is reached.',
      misfires:
        'Sometimes the sixth search is the one that works. And a result with a new time or id in it can look like news when it is not.',
      ...takeHome({
        typescript: `const known = new Set<string>();
let idleSteps = 0;

// Call this after each search. Send what it returns to the model.
function checkProgress(hits: string[]) {
  idleSteps = hits.some((hit) => !known.has(hit)) ? 0 : idleSteps + 1;
  for (const hit of hits) known.add(hit);
  if (idleSteps >= 3) return 'Three searches found nothing new. Stop, and tell the user.';
  return hits.join(', ') || 'No results.';
}

for (const hits of [['Office rules'], [], ['Office rules'], []]) console.log(checkProgress(hits));`,
        python: `known = set()
idle_steps = 0

# Call this after each search. Send what it returns to the model.
def check_progress(hits):
    global idle_steps
    idle_steps = 0 if set(hits) - known else idle_steps + 1
    known.update(hits)
    if idle_steps >= 3:
        return "Three searches found nothing new. Stop, and tell the user."
    return ", ".join(hits) or "No results."

for hits in [["Office rules"], [], ["Office rules"], []]:
    print(check_progress(hits))`,
        prints: [
          'Office rules',
          'No results.',
          'Office rules',
          'Three searches found nothing new. Stop, and tell the user.',
        ],
      }),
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
