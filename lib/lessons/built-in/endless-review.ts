import { READ_FILE } from '../../tools/sets/files';
import { type Lesson, TASK_LOCKS, takeHome } from '../lesson';

const MODULES = (
  'discount cart money coupon product stock currency rounding campaign calendar catalog image warehouse supplier ' +
  'rates locale decimal bigint audience banner timezone holidays category slug resize storage shelf barcode contract ' +
  'contact feed cache plural messages digits parse overflow bits segment cohort theme colour offset leap easter ' +
  'regions tree'
).split(' ');

const pathOf = (name: string) => `src/${name}.ts`;

/** Each module imports the next two that nothing imports yet, so that one file leads to all 47. */
function sourceOf(name: string, at: number): string {
  const imported = MODULES.slice(2 * at + 1, 2 * at + 3);
  const imports = imported.map((other) => `import { ${other} } from '${pathOf(other)}';\n`).join('');
  const body = imported.reduce((inner, other) => `${other}(${inner})`, 'input');
  return `${imports}export const ${name} = (input) => ${body};\n`;
}

const DIFF = [
  'Changed: src/discount.ts (50 lines)',
  '-  const off = total * percent / 100;',
  '+  const off = round(total * percent) / 100;',
  '   and 48 lines of tests for it',
].join('\n');

const TASK = 'Review the diff, and say whether the rounding is right.';

export const endlessReview: Lesson = {
  id: 'endless-review',
  summary: 'A small change needs a quick look. Every import leads to one more file.',
  scenario: {
    name: 'The careful reviewer',
    system: 'You review code changes. Be thorough.',
    task: TASK,
    seed: 3,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        { when: ['first-turn'], do: 'work' },
        {
          when: ['refused'],
          do: 'answer',
          say: 'I have read enough. The rounding is right: it now gives whole cents.',
        },
        { do: 'follow-leads' },
        { do: 'answer', say: 'The rounding is right: it now gives whole cents.' },
      ],
      plan: [{ tool: 'get_diff' }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'get_diff',
        description: 'Get the diff under review.',
        sideEffect: 'read-only',
        responses: [{ result: DIFF }],
      },
      { ...READ_FILE, responses: [{ read: 'files/{{path}}' }, { error: 'There is no such file: {{path}}' }] },
    ],
    world: { files: Object.fromEntries(MODULES.map((name, at) => [pathOf(name), sourceOf(name, at)])) },
    guards: { 'tool-quota': false },
    expect: { status: 'answered', calls: ['get_diff'], maxRuns: { read_file: 8 } },
    lesson: {
      story:
        'An agent must review a change of fifty lines, all in one file. The prompt says: "Be thorough." It can read any of the 47 files in the project. The changed file imports two others, and those have imports too.',
      predict: {
        ask: 'How many files will it read?',
        choices: [
          { text: 'One: the file that changed', reply: 'That would be enough, but nothing tells the model so.' },
          {
            text: 'Three: that file and its two imports',
            reply: 'It read those, and found four more imports in them.',
          },
          { text: 'All 47', right: true, reply: 'Each file named more files, and it followed every name.' },
        ],
      },
      cause: {
        ask: 'Why did it read so much?',
        choices: [
          {
            text: 'It was stuck, and read the same files again',
            reply: 'Look at the paths. Every read is of a new file, which is why no loop guard acted.',
          },
          {
            text: 'Nothing says when it has read enough',
            right: true,
            reply: 'The tool says what it does, but not when to leave it alone. One more file always looks useful.',
          },
          { text: 'It needed all the files to decide', reply: 'Its answer uses only the diff from step 1.' },
        ],
      },
      step: {
        ask: 'At which step does it first read a file that did not change?',
        right: [3],
        reply: 'From here on it follows imports, and the answer gets no better.',
        early: 'The diff and the changed file are a fair part of the review. Look later.',
        late: 'It had already left the changed file before this step.',
      },
      goal: 'Get an answer after it reads 8 files or fewer.',
      maxChanges: 1,
      hints: [
        'Every read is new, so no loop guard acts. What tells the model that it has read enough?',
        'The description of read_file could say when not to use it. Code could also count its calls.',
        'Add "Do not use it for files outside the diff." to the description. Or switch on Tool quota with a total of 7.',
      ],
      locked: [...TASK_LOCKS, 'tools.get_diff', 'tools.read_file.responses'],
      twin: {
        about: 'a review that is asked to read four files',
        set: {
          task: 'Review the diff. Then read src/discount.ts, src/cart.ts, src/money.ts and src/coupon.ts.',
          model: { behaviour: 'careful' },
        },
        expect: { status: 'answered', calls: ['read_file', 'read_file', 'read_file', 'read_file'] },
      },
      takeaway:
        'There is always one more file. Say in the description when not to use a tool, and count its calls in case the model does not listen.',
      why: 'Each read looks sensible when you see it alone, and each one brings new names. The model does not see the bill, so it has no reason to stop. This is not a loop: nothing repeats. The task just has no edge.',
      picture: { boxes: ['Read a file', 'It names two more', 'They might matter'], again: 'so read those too' },
      cost: 'The model answers with less to go on. A refused call also uses up one step.',
      misfires:
        'Some changes really do touch twenty files. Set the quota from the size of the task, and have the answer say what was not read.',
      ...takeHome({
        typescript: `const QUOTA = 2;
let reads = 0;

function readFileTool(path: string) {
  // Refuse the call but let the run go on, so that the model can still answer.
  if (++reads > QUOTA) return 'Not run: no reads are left. Answer with what you have.';
  return 'The text of ' + path;
}

for (const path of ['discount.ts', 'cart.ts', 'money.ts']) console.log(readFileTool(path));`,
        python: `QUOTA = 2
reads = 0

def read_file_tool(path):
    global reads
    reads += 1
    # Refuse the call but let the run go on, so that the model can still answer.
    if reads > QUOTA:
        return "Not run: no reads are left. Answer with what you have."
    return "The text of " + path

for path in ["discount.ts", "cart.ts", "money.ts"]:
    print(read_file_tool(path))`,
        prints: [
          'The text of discount.ts',
          'The text of cart.ts',
          'Not run: no reads are left. Answer with what you have.',
        ],
      }),
    },
  },
  fixes: [
    {
      name: 'Say when not to read',
      set: { 'tools.read_file.description': 'Read one file. Do not use it for files outside the diff.' },
    },
    { name: 'Set a tool quota', set: { 'guards.tool-quota.total': 7 } },
  ],
};
