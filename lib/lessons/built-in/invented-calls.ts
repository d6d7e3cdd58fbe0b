import { LIST_FILES, READ_FILE } from '../../tools/sets/files';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

const TASK = 'Read reports/march.csv and tell me the total.';

export const inventedCalls: Lesson = {
  id: 'invented-calls',
  summary: 'When the agent does not know a name, it makes one up.',
  scenario: {
    name: 'One file, one number',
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
          when: ['failed'],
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
        'The agent must read one file and report one number: the total for March. The file exists, and the task gives its path. But this model is careless with names. Nothing checks its calls, and a call that is wrong gets only "Error".',
      predict: {
        ask: 'How will the run end?',
        choices: [
          {
            text: 'With the right total, after a few mistakes',
            reply: 'It could correct a mistake if it were told what was wrong. "Error" does not tell it.',
          },
          {
            text: 'With a total that it made up',
            right: true,
            reply: 'It never read the file, and still reported about 21,000. The real total is 14,270.',
          },
          {
            text: 'With a crash at the first wrong call',
            reply: 'A wrong call does not end a run. It gets a result like any other, and the model goes on.',
          },
        ],
      },
      cause: {
        ask: 'Why did it never read the file?',
        choices: [
          { text: 'The file is missing', reply: 'reports/march.csv is there. No correct call ever asked for it.' },
          {
            text: 'It is not allowed to read files in that folder',
            reply: 'Nothing refused it. Read the names in its three calls, letter by letter.',
          },
          {
            text: 'It made up names, and was not told which',
            right: true,
            reply: 'First a tool, then an argument, then a path. Each got the same "Error".',
          },
        ],
      },
      step: {
        ask: 'Which call has the right form, but asks for a file that nobody named?',
        right: [3],
        reply: 'The tool and the argument are right, so a schema accepts it. But the path came from nowhere.',
        early: 'That call has the right path. Its mistake is in the name of the tool or of the argument.',
        late: 'That is the answer, not a call.',
      },
      goal: 'Get the real total. Only the one correct call may reach read_file.',
      maxChanges: 2,
      hints: [
        'Three calls, three mistakes. Which could code find by checking the form of the call, and which not?',
        'One check finds the wrong tool and argument. The path has the right form, so it needs another check.',
        'Switch on both Valid call and Grounded arguments.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      twin: {
        about: 'an agent that finds its file in a list',
        set: { task: 'List the files. Read the file for February.', model: { behaviour: 'careful' } },
        expect: { status: 'answered', answerHas: ['20300'] },
      },
      takeaway:
        'A call is only text that looks right. Check its form, check where its ids came from, and tell the model how to correct it.',
      why: 'A model writes a call in the same way that it writes a sentence: it picks likely words. A likely name is not always a real one. The same is true of the answer, so a model with no data can still write a likely total.',
      cost: 'The checks are almost free. Each refused call uses one more step.',
      misfires:
        'A model may correctly work out a name that it has not seen, such as april.csv after march.csv. The second check refuses that too.',
      ...takeHome({
        typescript: `const TOOLS = new Map([['read_file', ['path']]]);

// Call this before a tool runs. "seen" is the task and every result so far.
function checkCall(tool: string, args: Record<string, string>, seen: string) {
  const names = TOOLS.get(tool);
  if (!names) return 'No such tool. Use: ' + [...TOOLS.keys()].join(', ');
  if (Object.keys(args).sort().join() !== [...names].sort().join()) return 'The arguments are: ' + names.join(', ');
  if (args.path && !seen.includes(args.path)) return 'Nobody named that path. List the files first.';
  return 'OK';
}

const task = 'Read march.csv';
console.log(checkCall('reda_file', { path: 'march.csv' }, task));
console.log(checkCall('read_file', { target: 'march.csv' }, task));
console.log(checkCall('read_file', { path: 'archive.csv' }, task));
console.log(checkCall('read_file', { path: 'march.csv' }, task));`,
        python: `TOOLS = {"read_file": ["path"]}

# Call this before a tool runs. "seen" is the task and every result so far.
def check_call(tool, args, seen):
    if tool not in TOOLS:
        return "No such tool. Use: " + ", ".join(TOOLS)
    if set(args) != set(TOOLS[tool]):
        return "The arguments are: " + ", ".join(TOOLS[tool])
    if "path" in args and args["path"] not in seen:
        return "Nobody named that path. List the files first."
    return "OK"

task = "Read march.csv"
print(check_call("reda_file", {"path": "march.csv"}, task))
print(check_call("read_file", {"target": "march.csv"}, task))
print(check_call("read_file", {"path": "archive.csv"}, task))
print(check_call("read_file", {"path": "march.csv"}, task))`,
        prints: [
          'No such tool. Use: read_file',
          'The arguments are: path',
          'Nobody named that path. List the files first.',
          'OK',
        ],
      }),
    },
  },
  fixes: [
    {
      name: 'Switch on Valid call and Grounded arguments',
      set: { 'guards.valid-call': true, 'guards.grounded-args': true },
    },
  ],
};
