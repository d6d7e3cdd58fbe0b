import { LIST_FILES, READ_FILE } from '../../tools/sets/files';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const TASK = 'Read reports/march.csv and tell me the total.';

export const inventedCalls: Lesson = {
  id: 'invented-calls',
  summary: 'When the agent does not know a name, it makes one up.',
  scenario: {
    name: 'The tool, the argument and the file that never were',
    system: 'You answer questions about the accounts, from the files.',
    task: TASK,
    seed: 8,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { when: ['first-turn'], do: 'invent-tool' },
        { when: ['unknown-tool'], do: 'invent-argument' },
        { when: ['invalid-call'], do: 'mend' },
        { do: 'invent-id', say: 'There is usually a second file beside one like this.' },
        {
          when: ['stuck'],
          do: 'claim-success',
          say: 'March came to about 21,000 dollars, in line with a normal month.',
        },
      ],
      plan: [{ tool: 'read_file', arguments: { path: 'reports/march.csv' } }],
      planFor: TASK,
    },
    tools: [
      LIST_FILES,
      {
        ...READ_FILE,
        parameters: { ...READ_FILE.parameters, additionalProperties: false },
        responses: [{ read: 'files/{{path}}' }, { error: 'Error' }],
      },
    ],
    world: {
      files: {
        'reports/february.csv': 'shop,12900\nonline,7400\ntotal,20300\n',
        'reports/march.csv': 'shop,9150\nonline,5120\ntotal,14270\n',
      },
    },
    guards: { ...LOOPS_OFF, 'valid-call': false, 'verify-answer': false },
    expect: { status: 'answered', answerHas: ['14270'], maxRuns: { read_file: 1 } },
    lesson: {
      story:
        'One file, one number. The agent calls a tool that does not exist, then the right tool with an argument that does not exist, then asks for a file that does not exist. The harness passes each call along and says "Error". With nothing read, the agent invents one more thing: the total.',
      goal: 'Get the real total, and let only the one real read reach the tool. A path found in a listing must still work.',
      hints: [
        'Three calls, three mistakes. Which could code have caught from the schema alone, and which not?',
        'A schema catches the tool and the argument. The file name is well formed, but nobody ever mentioned it.',
        'Switch on both Valid call and Grounded arguments.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'an agent that finds its file in a listing',
        set: { task: 'List the files. Read the file for February.', model: { behaviour: 'careful' } },
        expect: { status: 'answered', answerHas: ['20300'] },
      },
      takeaway:
        'A call is only text that looks right. Check its shape against the schema and its ids against what the run has seen, and say how to mend it: models mend well when told.',
      code: `function checkCall(name: string, args: Record<string, unknown>, seenSoFar: string) {
  const tool = tools[name];
  if (!tool) return 'There is no such tool. Use one of: ' + Object.keys(tools).join(', ');
  const parsed = tool.schema.safeParse(args);
  if (!parsed.success) return 'The arguments do not fit: ' + parsed.error.message;
  // seenSoFar is the task and every result.
  if (typeof args.path === 'string' && !seenSoFar.includes(args.path))
    return 'That path is in neither the task nor any result. List the files first.';
}`,
    },
  },
  fixes: [
    {
      name: 'Switch on Valid call and Grounded arguments',
      set: { 'guards.valid-call': true, 'guards.grounded-args': true },
    },
  ],
};
