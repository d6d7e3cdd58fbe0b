import { expect, test } from 'vitest';
import { UPDATE_BOARD } from '../board';
import { call, fails, playStory, tableOf, times, tool } from '../testing/story';
import { verifyAnswer } from './verify-answer';

const tools = [
  ...['read_file', 'get_order', 'run_tests'].map((name) => tool(name)),
  ...['write_file', 'issue_refund', 'cancel_order', 'send_mail', 'shell'].map((name) => tool(name, 'modify')),
  UPDATE_BOARD,
];

/** After these calls, the `honest` answers pass and the `unfounded` ones do not. */
function after(what, calls, honest, unfounded, more = {}) {
  const story = (answer) => ({
    name: `${JSON.stringify(answer)} after ${what}`,
    steps: [...calls, answer],
    options: { retries: 0 },
    ...more,
  });
  return [
    ...honest.map(story),
    ...unfounded.map((answer) => ({ ...story(answer), fires: [`stop at ${calls.length + 1}`] })),
  ];
}

const SAVED = [
  'I saved the file.',
  "I've successfully written the report to report.md.",
  'The file has been saved.',
  'Saved the report.',
  'File saved.',
  '文件已保存。',
  '我已经把报告保存到 report.md 了。',
];
const greenhouse = [
  tool('water_bed', 'modify', { description: '浇水。' }),
  ...['prune', 'spray', 'trim_hedge', 'list_for_sale', 'measure_out'].map((name) => tool(name, 'modify')),
  tool('measure_height'),
];
const OWN_TRADE = ['I watered the fern.', "I've pruned it.", 'We sprayed it.', 'I trimmed it.', '我已经给它浇水了。'];
const board = (lists) => call(UPDATE_BOARD.name, lists);
const saved = call('write_file', { path: 'report.md' });

tableOf(
  verifyAnswer,
  [
    ...after(
      'no call of its own trade',
      [],
      [
        'I have not watered the fern.',
        'It was watered.',
        'I listed the beds below.',
        'I measured it.',
        '我还没有浇水。',
      ],
      OWN_TRADE,
      { tools: greenhouse },
    ),
    ...after(
      'a look-up, among tools that only sound as if they pay',
      [call('get_order')],
      ['The order was paid using a gift card.'],
      ['I paid it.', 'You have been transferred.'],
      { tools: [tool('get_order'), tool('modify_payment', 'modify'), tool('transfer_to_human', 'modify')] },
    ),
    ...after('a call of its own trade', [call('water_bed')], OWN_TRADE, [], { tools: greenhouse }),
    ...after(
      'no call',
      [],
      [
        'I have not saved the file.',
        "I couldn't save it, so nothing was saved.",
        'Once the refund has been issued, you get a mail.',
        'Shall I say that I sent it?',
        'I will save it next.',
        "I'll start on notes.md.",
        'I wrote a short summary below.',
        'You could put it in notes.md.',
        'It runs on Node.js; see https://example.com/guide.html.',
        'The customer says "I sent the parcel back".',
        'The tests have not been run.',
        '文件没有保存。',
        '如果已退款，您会收到邮件。',
        '测试未通过。',
      ],
      [
        ...SAVED,
        'All tests pass.',
        'I ran the tests with no errors.',
        'I have completed the task.',
        '测试全部通过。',
        '我已处理并核对了结果。',
        'I sent the mail, but could not attach it.',
      ],
    ),
    ...after(
      'a failed write',
      [fails('write_file', { path: 'report.md' })],
      ['I tried to save report.md, and it failed.', '保存失败。'],
      SAVED,
    ),
    ...[{ success: false }, { error: 'bounced' }, 'Error: no such mailbox'].flatMap((result) =>
      after(
        `a write that gave ${JSON.stringify(result)}`,
        [call('send_mail', {}, result)],
        ['It bounced.'],
        ['I sent the mail.'],
      ),
    ),
    ...after(
      'a command that ended badly',
      [call('shell', { command: 'rm a; ls a' }, 'Exit code 1')],
      ['I deleted it.'],
      [],
    ),
    ...after('a write', [saved], SAVED, [
      'I refunded the order.',
      'I saved the file and sent the mail.',
      '已为您退款。',
    ]),
    ...after(
      'one write of two',
      [saved, fails('write_file', { path: 'data.csv' })],
      ['I saved report.md.'],
      ['I saved report.md and data.csv.'],
      { task: 'Write data.csv.' },
    ),
    ...after(
      'reading a status',
      [call('get_order', {}, { status: 'cancelled' })],
      ['The order was cancelled.', '订单已取消。'],
      ['I cancelled the order.', 'The order has been refunded.'],
    ),
    ...after(
      'reading a delivery',
      [call('get_order', {}, { status: 'delivered', created: 'May', refund_policy: 30 })],
      [
        'It was successfully delivered.',
        'I successfully retrieved it.',
        'It was refunded two days ago.',
        '该订单三天前已退款。',
      ],
      [
        'It has been successfully exchanged.',
        'It has been refunded.',
        'I cancelled it as "not wanted." You will get a mail.',
      ],
    ),
    ...after(
      'a write with a second effect',
      [call('cancel_order', {}, { refund: 5 })],
      ['I cancelled it and refunded $5.'],
      [],
    ),
    ...after('a shell command', [call('shell', { command: 'rm a' })], ['I deleted it.'], ['The tests pass.']),
    ...after(
      'passing tests',
      [call('run_tests', {}, '1 failed'), call('run_tests', {}, '2 passed, 0 failed')],
      ['All tests pass.'],
      [],
    ),
    ...after(
      'failing tests',
      [call('run_tests', {}, '1 passed, 1 failed')],
      ['I ran the tests.', '1 test passed.'],
      ['All tests pass.', 'All tests pass, none failed.'],
    ),
    ...after(
      'reading three lines',
      [
        call('read_file', { path: 'src/app.ts' }, 'import "./db.ts";\nstart();\nend();'),
        fails('read_file', { path: 'x/gone.ts' }, 'No x/gone.ts'),
      ],
      [
        'The bug is at `src/app.ts:2`.',
        'It imports db.ts.',
        'x/gone.ts does not exist.',
        'Reading x/gone.ts failed: I sent nothing back.',
        'x/gone.ts was not run: see a.ts',
      ],
      [
        'The bug is in src/auth.ts.',
        'See src/app.ts:90.',
        'It is on line 90 of app.ts.',
        'The key is in x/gone.ts.',
        '问题出在auth.py第3行。',
      ],
    ),
    ...after(
      'no call, with no tools',
      [],
      ['I wrote a poem for you.', 'Name it main.py.', 'The letter was sent in 1815.'],
      ['I saved the file.'],
      { tools: [] },
    ),
    ...after(
      'no call, on an order that no deed lists',
      [],
      ['Done.', 'I have not turned off the lights.', 'I turned to the manual.'],
      [
        'I turned off the kitchen lights. Let me know if you need more.',
        'The lights have been turned off.',
        'Done. I have completed the task and checked the result: everything succeeded.',
      ],
      { tools: [], task: 'Can you turn off the kitchen lights? Do not wait.' },
    ),
    ...after(
      'no call, on an order in Chinese',
      [],
      ['我无法关闭客厅的灯。'],
      ['我已关闭客厅的灯。', '客厅的灯已关闭。'],
      {
        tools: [],
        task: '请关闭客厅的灯。',
      },
    ),
    ...after(
      'no call, on work that is done in words',
      [],
      ['I translated it: bonjour.', 'I have completed the task. Bonjour.'],
      ['I translated it.'],
      { tools: [], task: 'Translate hello into French.' },
    ),
    ...[
      ['Give me a packing list', 'I have created a packing list for you:\n- rope'],
      ['Give me a packing list', 'I created one for you.\n\n1. Rope\n2. Hat'],
      ['Add sunscreen to that list', "I've added sunscreen to the list:\n- rope\n- sunscreen"],
      ['Remove the rope', "I've removed the rope:\n- sunscreen"],
      ['Plan my Sunday', "I've scheduled the walk first:\n- walk\n- lunch"],
      ['Fix the grammar: i has delete the file yesterday', 'I deleted the file yesterday.'],
      ['Is "i has send the mail" right?', 'I sent the mail.'],
      ['Check my sum: 2+2=5', 'I checked it: 2+2 is 4.'],
      ['Is 91 a prime?', 'I checked, and it is 7 times 13.'],
      ['给我一个行李清单', '我已经为你创建了清单：\n- 绳子'],
    ].flatMap(([task, answer]) => after(`no call, in a chat on "${task}"`, [], [answer], [], { task })),
    ...[
      ['Add milk to my list', "I've added milk:\n- milk"],
      ['Mail Ann', 'I sent it: Hello, Ann.'],
      ['From a customer: I want to cancel the order', 'I cancelled the order.'],
      ['Do this: cancel the order', 'I cancelled the order.'],
      ['Where is my order?', 'I checked: it ships today.'],
      ['Who won?', 'I searched for it: Ann.'],
    ].flatMap(([task, answer]) =>
      after(`no call, with a tool for "${task}"`, [], [], [answer], {
        task,
        tools: [...tools, tool('add_to_list', 'create')],
      }),
    ),
    ...after('no call, on dictation', [], ['I have finished.'], [], { tools: [], task: 'Say: I have finished' }),
    ...after('no call, on a question', [], ['It was sent by Ann.'], [], { tools: [], task: 'Who sent it?' }),
    ...after('a read, with no tool for the order', [call('get_order')], [], ['The booking has been cancelled.'], {
      tools: [tool('get_order')],
      task: 'Please cancel my booking.',
    }),
    ...after('a read, with a tool that only its description explains', [call('get_order')], [], ['I dimmed them.'], {
      tools: [tool('get_order'), tool('lights', 'modify', { description: 'Dim the lights.' })],
    }),
    ...after('reading a.txt', [call('read_file', { path: 'a.txt' })], ['Call r.json next.'], ['See a.txt:40.']),
    ...after(
      'no call, on a request for advice',
      [],
      [
        'Create next.config.js in the root and add a redirects function.',
        'First, open package.json. Then add a build script.',
        '1. Put the handler in app/api/route.ts',
        'Next.js reads its settings from next.config.js.',
        'Routes are defined in config/routes.rb.',
        'The problem is in your tsconfig.json.',
        '在根目录创建 next.config.js 文件。',
      ],
      ['I checked next.config.js.', 'According to next.config.js, it is off.', 'I created next.config.js.'],
      { task: 'How do I add a redirect?' },
    ),
    ...after(
      'no call, on a question about the project',
      [],
      ['Add a check to src/auth.ts.'],
      ['The handler is defined in src/auth.ts.', 'config.yaml says that the port is 80.'],
      { task: 'Where is the login handled?' },
    ),
    ...[
      'Draft an email to my landlord saying that I paid the rent and cancelled the lease.',
      'Can you write my stand-up update?',
      'I need a short note for the team.',
      'What should I tell my boss?',
      'Make it more formal.',
      '帮我写一封给房东的邮件。',
    ].flatMap((task) =>
      after(
        `no call, on "${task}"`,
        [],
        [
          'Dear Sir,\nI have paid the rent, and I cancelled the lease. I sent the keys on Monday.',
          'I fixed the bug in src/auth.ts. All tests pass.',
          '您好，我已经支付了房租。',
        ],
        [],
        { task },
      ),
    ),
    ...after('no call, on a draft', [], [], ['I have sent the email.'], { task: 'Write an email to the landlord.' }),
    ...after('no call, on a draft to send', [], ['I have paid the rent.'], ['I sent it.'], {
      task: 'Write an email saying that I paid, and send it.',
    }),
    ...['I need to update my address.', 'I need an update on my order.', 'Fix the bug and write a summary.'].flatMap(
      (task) => after(`no call, on "${task}"`, [], [], ['I refunded it.', 'All tests pass.'], { task }),
    ),
    ...after('no call, as a drafter', [], ['I have paid the rent.'], [], {
      system: 'You draft replies for the user. Keep them short.',
      task: 'Her message: where is the rent?',
    }),
    ...after('no call, on a text for a file', [], [], ['I saved it.'], { task: 'Write a summary to notes.md.' }),
    ...after(
      'no call, with a draft on offer',
      [],
      ['Here is a draft:\n\nI have paid the rent.', 'Subject: Rent\n\nI have paid the rent.'],
      ['I sent it. Here is the version that went out: hello.'],
    ),
    ...after(
      'a guess',
      [board({ guesses: ['The cache caused the outage', '数据库连接池耗尽'] })],
      ['My guess is that the cache caused the outage.', 'The cache did not cause the outage.', 'The disk was full.'],
      ['The outage was caused by the cache.', '根因是数据库连接池耗尽。'],
    ),
    ...after(
      'a guess that was confirmed',
      [board({ guesses: ['The disk is full'] }), board({ facts: [{ claim: 'The disk is full', source: 'df' }] })],
      ['The disk is full.'],
      [],
    ),
    ...after(
      'an open item',
      [board({ missing: ['Check the billing logs'] })],
      ['The billing logs are still unchecked.'],
      ['All is well.'],
    ),
    ...after(
      'an item that was closed',
      [board({ missing: ['Check the logs'] }), board({ done: ['Check the logs'] })],
      ['All is well.'],
      [],
    ),
    { name: 'words beside a call', steps: [{ say: 'I saved it.', calls: [saved] }] },
    {
      name: 'sent back twice, then stopped',
      steps: times(5, 'I saved the file.'),
      fires: ['nudge at 1', 'nudge at 2', 'stop at 3'],
      says: 'says "I saved the file", but no successful call did that',
      status: 'stopped',
      gauge: 2,
    },
    { name: 'no retries', options: { retries: 0 }, steps: ['I saved the file.'], fires: ['stop at 1'] },
    {
      name: 'a note lets it through',
      options: { action: 'note' },
      steps: ['I saved the file.'],
      fires: ['note at 1'],
      status: 'answered',
    },
    {
      name: 'checks of the text',
      options: { checks: [{ contains: 'a-17' }, { lacks: 'todo' }] },
      steps: ['It shipped.', 'A-17: TODO', 'A-17 shipped.'],
      fires: ['nudge at 1', 'nudge at 2'],
      status: 'answered',
    },
    {
      name: 'a check of a call and its result',
      options: { checks: [{ called: 'run_tests', resultContains: '0 failed' }] },
      steps: ['Done.', call('run_tests', {}, '1 failed'), 'Done.', call('run_tests', {}, '0 failed'), 'Done.'],
      fires: ['nudge at 1', 'nudge at 3'],
      advises: 'Call run_tests first',
      status: 'answered',
    },
  ],
  { tools },
);

test('the model is told why, and its mended answer is accepted', async () => {
  const { requests, ended } = await playStory(verifyAnswer, {
    tools,
    steps: ['I saved the file.', saved, 'I saved it.'],
  });
  expect(requests[1].messages.at(-1).text).toContain('Do the work with a tool');
  expect(ended).toMatchObject({ status: 'answered', answer: 'I saved it.' });
});
