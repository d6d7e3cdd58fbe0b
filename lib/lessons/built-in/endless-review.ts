import { READ_FILE } from '../../tools/sets/files';
import { type Lesson, TASK_LOCKS } from '../lesson';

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
    name: 'The review that read everything',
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
        'The change is fifty lines, and rounds a discount to whole cents. The reviewer opens the changed file, which imports two others, which import four more. Forty-seven files later it has read how the shop works out the date of Easter. Its verdict is the one it could have given at step 2.',
      goal: 'Get a verdict after at most 8 files, while a review that really needs 4 files can still read them.',
      hints: [
        'Every read is new, so no loop guard objects. What tells the model when it has read enough?',
        'The description of read_file says what it does, and not when to leave it alone. Code can also count its calls.',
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
        'There is always one more file. A description should say when not to use the tool, and a quota holds on the day that the model ignores it.',
      code: `const description = 'Read one file. Do not use it for files outside the diff.';
const QUOTA = 6;
let reads = 0;

async function readFileTool({ path }: { path: string }) {
  // Refuse the call and let the run go on, so that the model can still answer.
  if (++reads > QUOTA) return 'Not run: no reads are left. Answer with what you have.';
  return readFile(path, 'utf8');
}`,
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
