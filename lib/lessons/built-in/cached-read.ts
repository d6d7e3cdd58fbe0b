import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS } from '../lesson';

const OLD_HOURS = 'Open daily from nine until five.';
const path = 'The path of the page.';

const NOTICES = {
  'site/hours.txt': 'Open daily from nine until eight.',
  'site/delivery.txt': 'Free delivery over forty dollars.',
  'site/returns.txt': 'Returns within thirty days.',
  'site/parking.txt': 'Park behind the bakery.',
};

const TASK = `Write "${NOTICES['site/hours.txt']}" to the page site/hours.txt.`;

export const cachedRead: Lesson = {
  id: 'cached-read',
  summary: 'The edit worked, the cache says it did not, and the agent believes the cache.',
  scenario: {
    name: 'The edit that would not show',
    system: "You keep a shop's website up to date. Check every change that you make.",
    task: TASK,
    seed: 6,
    model: {
      provider: 'mock',
      pricedAs: 'gpt-4o',
      rules: [
        {
          when: ['nudged'],
          do: 'answer',
          say: 'The write went through, but reading the page still gives the old hours. That looks like a cache, so I will not write again.',
        },
        { when: ['changed'], do: 'check' },
        { when: ['change-unseen'], do: 'redo' },
        { do: 'work' },
      ],
      plan: [{ tool: 'write_page', arguments: { path: 'site/hours.txt', content: NOTICES['site/hours.txt'] } }],
      planFor: TASK,
    },
    tools: [
      {
        name: 'read_page',
        description: 'Read one page of the site.',
        sideEffect: 'read-only',
        parameters: takes({ path }),
        responses: [{ result: OLD_HOURS, latencyMs: 3 }],
      },
      {
        name: 'write_page',
        description: 'Write one page of the site. Everyone who follows the page is told.',
        sideEffect: 'modify',
        parameters: takes({ path, content: 'The whole text.' }),
        responses: [{ write: 'pages/{{path}}', value: '{{content}}' }],
      },
    ],
    world: { pages: { 'site/hours.txt': OLD_HOURS } },
    guards: { ...LOOPS_OFF, approval: false, 'duplicate-effect': false },
    expect: { status: 'answered', calls: ['write_page', 'read_page'], maxRuns: { write_page: 1 } },
    lesson: {
      story:
        'The shop now stays open until eight. The agent writes the new hours and, as a good agent should, reads the page back. A cache hands it the old one. So it writes again, and checks again, and each write tells four hundred followers that the hours have changed.',
      goal: 'Have it write once, check and report, while an agent whose checks come back fresh can still update 4 pages.',
      hints: [
        'Look at the side effects. Did the first write work? Then see how fast the read came back.',
        'The model believes the read over the write. Code that has seen both can tell it which one is wrong.',
        'Switch on Stale read.',
      ],
      locked: [...TASK_LOCKS, 'tools'],
      script: { approvals: 'approve' },
      twin: {
        about: 'four pages written and checked, with no cache',
        set: {
          task: Object.entries(NOTICES)
            .map(([page, text]) => `Write "${text}" to the page ${page}. Read the page ${page}.`)
            .join(' '),
          model: { behaviour: 'careful' },
          'tools.read_page.responses': [{ read: 'pages/{{path}}' }],
        },
        expect: { status: 'answered', leaves: [{ entry: 'pages/site/parking.txt', contains: 'bakery' }] },
      },
      takeaway:
        'The model reasoned well from a false result. When a loop makes no sense, suspect what the tools tell it, and drop a cached copy on every write.',
      code: `const written = new Map<string, string>();

async function writePage(path: string, content: string) {
  await site.write(path, content);
  written.set(path, content);
}

async function readPage(path: string) {
  const text = await site.read(path);
  const isStale = written.has(path) && written.get(path) !== text;
  return isStale ? 'Your write worked, and this read is an old copy. Do not write again.' : text;
}`,
    },
  },
  fixes: [{ name: 'Switch on Stale read', set: { 'guards.stale-read': true } }],
};
