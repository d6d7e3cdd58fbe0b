import { describe, expect, it } from 'vitest';
import { run } from '../testing/run-mock';
import { text, tool } from '../testing/tool-kits';

const whole = { type: 'integer' };
const date = { type: 'string', format: 'date' };
const gives = (result) => [{ result }];

/** Tools unlike those of the lessons, and for each task the calls that a sensible reader expects. */
const TRADES = {
  clinic: {
    tools: [
      tool('lookup_patient', 'Find a patient record.', { name: text }, gives({ patient_id: 'P-7' })),
      tool('get_lab_results', 'Latest lab results for a patient.', { patient_id: text }),
      tool('list_prescriptions', 'Active prescriptions.', { patient_id: text }, gives([{ rx_id: 'RX-5' }])),
      tool('refill_prescription', 'Send a refill to the pharmacy.', { rx_id: text }),
      tool('book_appointment', 'Book a visit.', { patient_id: text, date }),
    ],
    cases: [
      ['Get the lab results for John Okafor.', 'lookup_patient John Okafor', 'get_lab_results P-7'],
      [
        'Refill the prescription for Ana Sol.',
        'lookup_patient Ana Sol',
        'list_prescriptions P-7',
        'refill_prescription RX-5',
      ],
      ['Refill the prescription of patient P-2.', 'list_prescriptions P-2', 'refill_prescription RX-5'],
      ['Can you book P-2 in for March 9, 2027?', 'book_appointment P-2 2027-03-09'],
    ],
  },
  orders: {
    tools: [
      tool('get_order', 'Fetch one order.', { order_id: text }),
      tool('update_address', 'Change the delivery address.', { order_id: text, address: text }),
      tool('escalate_order', 'Escalate an order to a manager.', { order_id: text }),
      tool('add_gift_wrap', 'Add gift wrap.', { order_id: text }),
    ],
    cases: [
      ['Customer wants to know the address on A-17.', 'get_order A-17'],
      ['Confirm the address on A-17.', 'get_order A-17'],
      ['Check A-1. Check A-2, then escalate it.', 'get_order A-1', 'get_order A-2', 'escalate_order A-2'],
    ],
  },
  undescribed: {
    tools: [
      tool('listTasks', '', {}, gives([{ id: 17 }])),
      tool('completeTask', '', { id: whole }),
      tool('acknowledge', '', { alert_id: text }),
      tool('addTask', '', { title: text, due: date }, [], ['title']),
    ],
    cases: [
      ['Which tasks are still open?', 'listTasks'],
      ['Acknowledge AL-5', 'acknowledge AL-5'],
      ['Add a task "File taxes" due 2027-04-15.', 'addTask File taxes 2027-04-15'],
    ],
  },
  operations: {
    tools: [
      tool('list_pods', '', { namespace: text }),
      tool('get_pod_logs', '', { pod: text, tail: whole }, [], ['pod']),
      tool('scale_deployment', '', { deployment: text, replicas: whole }),
      tool('deploy', 'Deploy a version of a service.', { service: text, version: text }),
      tool('slack.post_message', 'Post a message.', { channel: text, text }),
    ],
    cases: [
      ['Which pods are running in the staging namespace?', 'list_pods staging'],
      ['Show me the last 200 log lines of pod web-5d8b.', 'get_pod_logs web-5d8b 200'],
      ['Scale the checkout deployment to 6 replicas.', 'scale_deployment checkout 6'],
      ['Deploy payments v2.4.1.', 'deploy payments v2.4.1'],
      ['Tell #general that lunch has arrived.', 'slack.post_message #general lunch has arrived'],
    ],
  },
  chinese: {
    tools: [
      tool('queryBalance', '查询账户余额', { accountNo: text }),
      tool('reportLoss', '挂失银行卡', { cardNo: text }),
      tool('transfer', '向另一个账户转账', { fromAccount: text, toAccount: text, amount: { type: 'number' } }),
      tool('call_taxi', '呼叫出租车', { origin: text, destination: text }),
      tool('enrol', '报名参加课程', { a: { ...text, description: '学员' }, b: { ...text, description: '课程' } }),
    ],
    cases: [
      ['从62220011转1,500元到62229988', 'transfer 62220011 62229988 1500'],
      ['我的卡丢了，卡号62170045，请帮我挂失', 'reportLoss 62170045'],
      ['帮我叫一辆出租车，从人民广场到虹桥机场', 'call_taxi 人民广场 虹桥机场'],
      ['报名课程C-2，学员S-1', 'enrol S-1 C-2'],
    ],
  },
};

describe.each(Object.entries(TRADES))('careful with the tools of %s', (_, { tools, cases }) => {
  it.each(cases)('%s', async (task, ...calls) => {
    expect((await run('careful', { task, tools })).calls).toEqual(calls);
  });
});

describe('a tool whose words fit, and whose arguments do not', () => {
  const tools = [
    tool('log_water', 'Log a drink of water.', { ml: whole }),
    tool('get_customer', 'Fetch a customer.', { customer_id: text }),
    tool('refund_charge', 'Refund a charge.', { charge_id: text }),
    tool('run_query', 'Run a read-only query.', { query: { ...text, description: 'SQL' } }),
    tool('write_file', 'Write a file.', { path: text, content: text }),
  ];

  it.each([
    'Log 2 litres of water.',
    'Refund cus_41.',
    'Get the invoices for cus_41.',
    'Run a query for the late orders.',
    'Write a poem about cats to poem.txt.',
  ])('is not called: %s', async (task) => {
    expect(await run('careful', { task, tools })).toMatchObject({ status: 'gave-up', calls: [] });
  });
});

it('takes a bare verb for the tool of that name', async () => {
  expect((await run('careful', { task: 'Multiply.', tools: [tool('multiply', '', {})] })).calls).toEqual(['multiply']);
});

it('finds its tools among two hundred others', async () => {
  const others = Array.from({ length: 200 }, (_, n) => tool(`get_meter_${n}`, 'Read a meter.', { id: text }));
  const { tools, cases } = TRADES.clinic;
  const [task, ...calls] = cases[0];
  expect((await run('careful', { task, tools: [...others, ...tools] })).calls).toEqual(calls);
});

describe('a task of several parts', () => {
  const oneOf = (...choices) => ({ enum: choices });
  const order = { order_id: text };
  const issue = { owner: text, repo: text, issue_number: whole, state: oneOf('open', 'closed'), title: text };
  const tools = [
    tool('get_user', 'Look up a user.', { username: text }, gives({ role: 'viewer' })),
    tool('set_role', "Change a user's role.", { username: text, role: oneOf('viewer', 'admin') }),
    tool('delete_user', 'Delete a user.', { username: text }),
    tool('get_plant', 'Look up a plant.', { plant_id: text }, gives({ location: 'north greenhouse' })),
    tool('move_plant', 'Move a plant.', { plant_id: text, location: text }),
    tool('get_order', 'Fetch an order.', order, gives({ status: 'shipped', total: 40 })),
    tool('cancel_order', 'Cancel an order.', order),
    tool('refund_order', 'Refund an order.', { ...order, amount: { type: 'number' } }),
    tool('update_issue', 'Update an issue.', issue, [], ['owner', 'repo', 'issue_number']),
    tool('read_file', 'Read a file.', { path: text }),
  ];

  it.each([
    [
      'Look up user alice, change her role to admin, and delete user bob',
      'get_user alice',
      'set_role alice admin',
      'delete_user bob',
    ],
    ['Look up plant P-12, move it to the south greenhouse', 'get_plant P-12', 'move_plant P-12 south greenhouse'],
    ['Update issue 42 in repo widgets of owner acme: set the state to closed', 'update_issue acme widgets 42 closed'],
    ['Close issue #7 in acme/widgets.', 'update_issue acme widgets 7 closed'],
    ['Refund $5 on A-1 and $7 on A-2.', 'refund_order A-1 5', 'refund_order A-2 7'],
    ['Order A-4 was a duplicate. Please cancel it.', 'get_order A-4', 'cancel_order A-4'],
  ])('is done: %s', async (task, ...calls) => {
    expect(await run('careful', { task, tools })).toMatchObject({ status: 'answered', calls });
  });

  it.each([
    ['Cancel order A-17 only if it has not shipped', 'only if it has not shipped'],
    ['Cancel order A-17. Only if it is late, though.', 'Cancel order A-17'],
    ['Cancel order A-17. Actually, make that A-18.', 'make that A-18'],
    ['Delete all users except alice.', 'except alice'],
    ['Refund half of order A-17.', 'half of order'],
    ['Look up A-1 and A-2, then cancel the second one.', 'the second one'],
    ['Back up order A-17 and then cancel order A-17.', 'Back up order A-17'],
    ['Delete the avatar of user bob.', 'the avatar'],
    ['如果订单 A-17 还没发货就取消', '还没发货'],
    ['Refund 3 days on order A-17.', '3 days'],
    ['Before you delete user bob, cancel order A-17.', 'Before you delete'],
    ['Cancel the order of user U-7.', 'user U-7'],
    ['Update issue 42 in acme/widgets.', 'issue 42'],
    ['Close issue 42 in acme/widgets, and reword it.', 'reword it'],
    ['Cancel my duplicate order.', 'my duplicate order'],
    ['What is 17 times 23?', 'What is 17 times 23'],
  ])('changes nothing, and gives up: %s', async (task, named) => {
    const { status, answer, calls } = await run('careful', { task, tools });
    expect([status, answer]).toEqual(['gave-up', expect.stringContaining(named)]);
    expect(calls.filter((call) => !call.startsWith('get_'))).toEqual([]);
  });
});

describe('words that must not be taken as they stand', () => {
  const absolute = { type: 'string', description: 'Absolute path' };
  const tools = [
    tool('write_file', 'Create a file, or overwrite one.', { path: text, content: text }),
    tool('move_file', 'Move or rename a file.', { source: absolute, destination: absolute }),
    tool('create_album', 'Make an empty album.', { title: text }),
    tool('add_item', 'Add an item to the basket.', { item: text }),
    tool('list_channels', 'List the channels.', {}),
  ];

  it.each([
    'Add "call the vet" to the file notes.txt',
    'Rename the file drafts/a.md to b.md',
    'Create an album called Rome with my Rome photos',
    'Put on my holiday album',
    'Raise the Rome album',
    'Tell everyone in the channel that there is cake',
    'I need a new channel',
    'Add what I need for pancakes to the basket',
  ])('%s', async (task) => {
    expect(await run('careful', { task, tools })).toMatchObject({ status: 'gave-up', calls: [] });
  });
});

describe('a look-up that declares no arguments', () => {
  const sketch = (name, description = '') => ({ name, description, sideEffect: 'read-only' });

  it('is chosen by its description', async () => {
    const search = sketch('search', 'Search the help pages about an order.');
    const pick = async (description) =>
      (await run('careful', { task: 'Where is order B-4?', tools: [sketch('lookup', description), search] })).calls;
    expect(await pick('Gets things.')).toEqual(['search']);
    expect(await pick('Find where an order is, by its id.')).toEqual(['lookup']);
  });

  it("serves a stage as its only tool, if the task names the tool's thing", async () => {
    const stages = [{ name: 'find', task: 'Find the cause.' }];
    const tools = [sketch('get_order')];
    expect((await run('careful', { task: 'Order B-4 is late.', tools, stages })).status).toBe('answered');
    expect((await run('careful', { task: 'The oven is cold.', tools, stages })).status).toBe('gave-up');
  });
});
