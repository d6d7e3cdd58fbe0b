import { takes } from '../../tools/sets/tool-set';
import { type Lesson, LOOPS_OFF, TASK_LOCKS, takeHome } from '../lesson';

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
    name: 'The new opening hours',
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
        'A shop now stays open until eight. The agent must write the new hours on the website, and check its work. Each write sends a message to 400 followers. Reads come from a cache: a saved copy of the page, which can be out of date.',
      predict: {
        ask: 'How many messages will each follower get?',
        choices: [
          { text: 'None, because the write fails', reply: 'The write worked every time. Only the read was wrong.' },
          { text: 'One', reply: 'One write was enough, but the agent did not believe that it had worked.' },
          {
            text: 'Many',
            right: true,
            reply: 'It wrote the same page eight times before the step limit ended the run.',
          },
        ],
      },
      cause: {
        ask: 'Why did it write again and again?',
        choices: [
          {
            text: 'It believed an old copy of the page',
            right: true,
            reply: 'From what it saw, the write had not worked. Writing again was a fair choice.',
          },
          {
            text: 'Each write returned an error, so it tried again',
            reply: 'Every write returned "ok". Look at what came after it.',
          },
          { text: 'It wrote the wrong hours', reply: 'Each write says "until eight", which is right.' },
        ],
      },
      step: {
        ask: 'Which step first gives the model false information?',
        right: [2],
        reply: 'The page says "eight" by now, but the cache still says "five".',
        early: 'That write worked, and its result says so truthfully.',
        late: 'The model had already been misled before this step.',
      },
      goal: 'Make it write once, check the page, and then answer.',
      maxChanges: 1,
      hints: [
        'Look at the side effects. Did the first write work? Then see how fast the read came back.',
        'The model believes the read, not the write. Code that has seen both can tell it which one is wrong.',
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
        'The model reasoned well from a false result. When a loop makes no sense, check what the tools are telling it.',
      why: 'A model cannot look at the world. It has only the results of its tools. If a result is out of date, a careful model does more harm than a lazy one, because it keeps repairing something that is not broken.',
      picture: {
        boxes: ['Write "eight"', 'The cache still says "five"', '"My write did not work"'],
        again: 'so it writes again',
      },
      cost: 'Your code must remember what was written. The best fix, clearing the cache at each write, makes the next read slower.',
      misfires:
        'Somebody else may really have changed the page back, or the write may have been lost. Then "it is only the cache" hides a true problem.',
      ...takeHome({
        typescript: `const site = new Map([['hours', 'Open until five']]);
const cache = new Map(site);

function writePage(path: string, content: string) {
  site.set(path, content);
  cache.delete(path); // The fix: a write throws the saved copy away.
}

const readPage = (path: string) => cache.get(path) ?? site.get(path);

writePage('hours', 'Open until eight');
console.log(readPage('hours'));`,
        python: `site = {"hours": "Open until five"}
cache = dict(site)

def write_page(path, content):
    site[path] = content
    cache.pop(path, None)  # The fix: a write throws the saved copy away.

def read_page(path):
    return cache.get(path, site[path])

write_page("hours", "Open until eight")
print(read_page("hours"))`,
        prints: ['Open until eight'],
      }),
    },
  },
  fixes: [{ name: 'Switch on Stale read', set: { 'guards.stale-read': true } }],
};
