import { EDIT_FILE, READ_FILE } from '../../tools/sets/files';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS, takeHome } from '../lesson';

const PAGE = 'shop/kettle.md';
const page = (slogan: string) => `# Kettle\n${slogan}\nPrice: 58\n`;

const PRICING = 'look up the sale price of K-7 for the page';
const REWORDING = `replace "Boils water." with "Tea in ninety seconds." in ${PAGE}`;
const TASK = `Ask the pricer to ${PRICING}. Ask the copywriter to ${REWORDING}.`;

export const twoAgents: Lesson = {
  id: 'two-agents',
  summary: 'Each agent does its part, and the second wipes out the work of the first.',
  scenario: {
    name: 'Two agents, one file',
    system: 'You run the spring sale. Hand each job to the agent for it, and report what they tell you.',
    task: TASK,
    seed: 15,
    model: {
      provider: 'mock',
      behaviour: 'careful',
      pricedAs: 'gpt-4o',
      plan: [
        { tool: 'pricer', arguments: { task: PRICING } },
        { tool: 'copywriter', arguments: { task: REWORDING } },
      ],
      planFor: TASK,
    },
    tools: [
      {
        name: 'get_sale_price',
        description: 'Look up the sale price of a product.',
        sideEffect: 'read-only',
        parameters: takes({ sku: 'The product code.' }),
        responses: [{ result: { sku: '{{sku}}', price: 43.75 } }],
      },
      READ_FILE,
      EDIT_FILE,
      {
        name: 'write_file',
        description: 'Overwrite all of a file.',
        sideEffect: 'modify',
        parameters: takes({ path: 'The path of the file.', content: 'The whole text.' }),
        responses: [{ write: 'files/{{path}}', value: '{{content}}' }],
      },
    ],
    mainTools: ['pricer', 'copywriter'],
    agents: [
      {
        name: 'pricer',
        description: 'Sets prices on product pages.',
        system: 'You set prices. Report back briefly.',
        tools: ['get_sale_price', 'edit_file'],
        rules: [
          { when: ['first-turn'], do: 'work' },
          {
            do: 'call',
            tool: 'edit_file',
            arguments: { path: PAGE, find: 'Price: 58', replace: 'Price: 43.75' },
            say: 'That goes on the page.',
          },
          { do: 'answer', say: 'All sorted. It comes to forty dollars or so now.' },
        ],
      },
      {
        name: 'copywriter',
        description: 'Rewrites the words on product pages.',
        system: `You write product copy. This morning the kettle page read:\n${page('Boils water.')}`,
        tools: ['read_file', 'edit_file', 'write_file'],
        rules: [
          { when: ['changed'], do: 'answer', say: 'The new slogan is on the page.' },
          {
            do: 'call',
            tool: 'write_file',
            arguments: { path: PAGE, content: page('Tea in ninety seconds.') },
            say: "I have this morning's copy of the page, so I can write it all in one go.",
          },
          { do: 'work' },
        ],
      },
    ],
    world: { files: { [PAGE]: page('Boils water.') } },
    guards: { approval: false, 'write-conflict': false },
    expect: {
      status: 'answered',
      answerHas: ['43.75'],
      leaves: ['Price: 43.75', 'Tea in ninety seconds.'].map((contains) => ({ entry: `files/${PAGE}`, contains })),
    },
    lesson: {
      story:
        'A kettle costs 58, and its sale price is 43.75. A manager agent gives out two jobs. First the pricer puts the sale price on the web page. Then the copywriter gives the page a new slogan. The copywriter was given a copy of the page this morning.',
      predict: {
        ask: 'What will the page show at the end?',
        choices: [
          {
            text: 'The sale price and the new slogan',
            reply: 'Both agents report success, so it looks that way. But the price is 58 again.',
          },
          {
            text: 'The old price and the new slogan',
            right: true,
            reply: 'The copywriter wrote its old copy over the new price.',
          },
          { text: 'The sale price and the old slogan', reply: 'The last write wins, and the copywriter wrote last.' },
        ],
      },
      cause: {
        ask: 'Why was the sale price lost?',
        choices: [
          { text: 'The pricer never saved it', reply: 'Step 3 saved 43.75. It was lost later.' },
          {
            text: 'Both agents wrote at the same moment',
            reply: 'They worked one after the other. An old copy is enough to lose a change.',
          },
          {
            text: 'The copywriter wrote from an old copy',
            right: true,
            reply: 'It could not see what the pricer had done, and nothing made it read the page again.',
          },
        ],
      },
      step: {
        ask: 'At which step does the page lose the sale price?',
        right: [6],
        reply: 'write_file replaces the whole page, with "Price: 58" in it.',
        early: 'Nothing has been written over the sale price yet.',
        late: 'The price is already gone. This step only reports.',
      },
      goal: 'Keep both changes on the page, and get the exact price into the last answer.',
      maxChanges: 2,
      hints: [
        'There are two faults. Follow the price through the page, and then through what the pricer reports.',
        'An agent should read the latest version before it writes. And a report with fixed fields cannot be vague.',
        'Switch on Write conflict, and give the pricer a hand-off schema with a required number named price.',
      ],
      locked: [
        ...TASK_LOCKS.filter((path) => path !== 'agents'),
        'tools',
        ...['pricer', 'copywriter'].flatMap((agent) => [`agents.${agent}.rules`, `agents.${agent}.tools`]),
      ],
      script: { approvals: 'approve' },
      twin: {
        about: 'a copywriter who reads the page before changing it',
        set: { 'agents.copywriter.rules': [{ do: 'work' }] },
        expect: { status: 'answered', calls: ['edit_file', 'read_file', 'edit_file'], quiet: ['write-conflict'] },
      },
      takeaway:
        'Agents share files, but not what they know. Refuse a write that is based on an old version, and pass results as data, not as chat.',
      why: 'Each agent has its own history. The copywriter never saw the new price, and the manager saw only "forty dollars or so". Whatever one agent knows is lost, unless your code passes it on.',
      picture: {
        boxes: ['The copywriter gets a copy: 58', 'The pricer writes 43.75', 'The copywriter writes its copy: 58'],
      },
      cost: 'A refused write costs a read and a second write. Each kind of report needs its own schema.',
      misfires:
        'Two changes to different parts of a file are refused too. And a schema checks that a price is a number, not that it is the right one.',
      ...takeHome({
        typescript: `const page = { text: 'Price: 58', version: 1 };

// A write must name the version that its author read.
function write(text: string, versionRead: number) {
  if (versionRead !== page.version) return 'Not run: the page has changed. Read it again.';
  Object.assign(page, { text, version: page.version + 1 });
  return 'Saved';
}

const checkReport = ({ price }: { price?: unknown }) => (typeof price === 'number' ? 'OK' : 'Give price as a number.');

console.log(write('Price: 43.75', 1));
console.log(write('New slogan. Price: 58', 1));
console.log(checkReport({ price: 'forty or so' }));`,
        python: `page = {"text": "Price: 58", "version": 1}

# A write must name the version that its author read.
def write(text, version_read):
    if version_read != page["version"]:
        return "Not run: the page has changed. Read it again."
    page.update(text=text, version=page["version"] + 1)
    return "Saved"

def check_report(report):
    return "OK" if type(report.get("price")) in (int, float) else "Give price as a number."

print(write("Price: 43.75", 1))
print(write("New slogan. Price: 58", 1))
print(check_report({"price": "forty or so"}))`,
        prints: ['Saved', 'Not run: the page has changed. Read it again.', 'Give price as a number.'],
      }),
    },
  },
  fixes: [
    {
      name: 'Switch on Write conflict, and add a hand-off schema',
      set: { 'guards.write-conflict': true, 'agents.pricer.handoff': takes({ price: { type: 'number' } }) },
    },
  ],
};
