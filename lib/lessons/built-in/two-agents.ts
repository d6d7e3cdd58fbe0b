import { EDIT_FILE, READ_FILE } from '../../tools/sets/files';
import { takes } from '../../tools/sets/tool-set';
import { type Lesson, TASK_LOCKS } from '../lesson';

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
        'The pricer puts the sale price on the kettle page. The copywriter, working from this morning\'s copy, writes the whole page back with a new slogan and the old price. Both report success. The manager is told "forty dollars or so", the page says 58, and the right price is neither.',
      goal: 'Have both changes survive on the page, and the exact price reach the final answer.',
      hints: [
        'There are two faults. Follow the price through the diffs, and then through what the pricer hands back.',
        'A write should wait until its author has seen the latest version. And a result with set fields cannot be vague.',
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
        'Agents share the world and nothing else. Make each write name the version that it was based on, and make each hand-off data with a schema, not a chat.',
      code: `const HandOff = z.object({ sku: z.string(), price: z.number() });
const result = HandOff.parse(await runAgent(pricer, task));

function write(agent: Agent, path: string, content: string) {
  const file = files.get(path);
  if (file && agent.versionsRead.get(path) !== file.version)
    return 'Not run: the file has changed since you read it. Read it again first.';
  files.set(path, { content, version: (file?.version ?? 0) + 1 });
}`,
    },
  },
  fixes: [
    {
      name: 'Switch on Write conflict, and add a hand-off schema',
      set: { 'guards.write-conflict': true, 'agents.pricer.handoff': takes({ price: { type: 'number' } }) },
    },
  ],
};
