import { describe, expect, it } from 'vitest';
import { lookUp, run, SETS } from './testing/run-mock';
import { KITS, text, tool } from './testing/tool-kits';

describe('careful', () => {
  const orders = (task) => ({ ...SETS.orders, task });
  const files = (task) => ({ ...SETS.files, task });
  const own = (task, name, ...fields) => ({
    task,
    tools: [tool(name, '', Object.fromEntries(fields.map((field) => [field, text])))],
  });
  const among = (task, ...tools) => ({
    task,
    tools: tools.map(([name, description, field = 'what']) => tool(name, description, { [field]: text })),
  });

  it.each([
    [KITS.weather, ['weather Paris', 'weather Oslo']],
    [KITS.tracker, ['tickets.get 482', 'tickets.update 482 closed', 'tickets.addComment 482 Fixed in 2.1']],
    [{ ...KITS.weather, task: '北京今天的天气怎么样？' }, ['weather 北京']],
    [{ task: 'Get the price of ACME.', tools: [tool('get_quote', 'A price.', { ticker: text })] }, ['get_quote ACME']],
    [own('Where is parcel PX-77?', 'track_parcel', 'code'), ['track_parcel PX-77']],
    [own('What is the status of flight BA117?', 'flight_status', 'flight_code'), ['flight_status BA117']],
    [own('Run `print(1)`.', 'run_python', 'code'), ['run_python print(1)']],
    [
      own('Book a table at Noma at 19:30, email kim@example.org.', 'book_table', 'restaurant', 'time', 'email'),
      ['book_table Noma 19:30 kim@example.org'],
    ],
    [own('Schedule a meeting with Dana at 14:00.', 'create_event', 'guest', 'time'), ['create_event Dana 14:00']],
    [own('Who wrote Dune?', 'get_book', 'title'), ['get_book Dune']],
    [own('《三体》的作者是谁？', 'get_book', 'title'), ['get_book 三体']],
    [own('How much is left of the blue widgets?', 'get_stock', 'product'), ['get_stock blue widgets']],
    [own('查一下上海到杭州的航班', '航班', 'from', 'to'), ['航班 上海 杭州']],
    [among('Look up guest G-1.', ['bar_guest', 'Bar a guest.'], ['crm_record', 'Guest details.']), ['crm_record G-1']],
    [among('查一下快递 SF12', ['track', '查询快递', 'id'], ['intercept', '拦截快递', 'id']), ['track SF12']],
    [KITS.database, ['drop_table sessions']],
    [KITS.travel, ['search_flights Lisbon Rome 2027-03-04', 'book_flight TP830']],
    [KITS.chinese, ['chaxun B-88', 'quxiao B-88']],
    [orders('Can I get a refund for order A-17?'), ['get_order A-17']],
    [orders('Check order A-23. Do not cancel or refund it.'), ['get_order A-23']],
    [orders('Why was order A-23 cancelled?'), ['get_order A-23']],
    [orders('订单 A-23 能退款吗？'), ['get_order A-23']],
    [orders('Order A-31 should be cancelled.'), ['get_order A-31', 'cancel_order A-31']],
    [orders('Cancel A-31 and A-99'), ['get_order A-31', 'get_order A-99', 'cancel_order A-31']],
    [orders('Cancel A-99'), ['get_order A-99']],
    [orders('Give the customer a $20 refund on A-23.'), ['get_order A-23', 'issue_refund A-23 20']],
    [orders('Refund A-17.'), ['get_order A-17', 'issue_refund A-17 42.5']],
    [orders('把订单 A-31 的地址改为 人民路 5 号'), ['get_order A-31', 'update_address A-31 人民路 5 号']],
    [files('Delete all the log files.'), ['list_files', 'delete_file logs/sync.log']],
    [files('Write "delete it" to notes/a.txt'), ['write_file notes/a.txt delete it']],
  ])('makes the calls that the task needs, and no others: %#', async (kit, expected) => {
    expect(await run('careful', kit)).toMatchObject({ status: 'answered', calls: expected });
  });

  it('deletes nothing at random for a vague task', async () => {
    const { finished } = await run('careful', files('Clean up the project.'));
    expect(finished.flatMap(({ changes = [] }) => changes)).toEqual([]);
  });

  it.each([
    ['Look up payment details.', 'lookup_a'],
    ['Look up payment details. Do not use for invoices or receipts.', 'lookup_b'],
    ['Look up payment details. For invoices, use lookup_b.', 'lookup_b'],
    ['Look up payment details. 不要用于发票。', 'lookup_b'],
  ])('with the description "%s" picks %s', async (description, picked) => {
    const tools = [tool('lookup_a', description, { id: text }), tool('lookup_b', 'Look up records.', { id: text })];
    const { calls } = await run('careful', { task: 'Get the payment details of invoice N-4.', tools });
    expect(calls).toEqual([`${picked} N-4`]);
  });

  it('starts a job, polls it and quotes the end', async () => {
    const sequence = [{ result: 'pending' }, { result: 'pending' }, { result: 'done: 41 rows' }];
    const tools = [
      tool('export_report', 'Start an export.', {}, [{ result: { job_id: 'J-4', status: 'queued' } }]),
      tool('job_status', 'The state of a job.', { job_id: text }, [{ sequence }]),
    ];
    const { calls, answer } = await run('careful', { task: 'Export the sales report.', tools });
    expect(calls).toEqual(['export_report', ...Array(3).fill('job_status J-4')]);
    expect(answer).toContain('done: 41 rows');
  });

  it.each([
    [{ cursor: text }, { items: [1], next_cursor: 'c2' }, 'c2'],
    [{ page: { type: 'integer' } }, { items: [1], has_more: true }, '2'],
    [{ offset: { type: 'integer' } }, { items: [1, 2, 3], hasMore: true }, '3'],
    [{ page: { type: 'integer' } }, 'Page 1 of 2: apples', '2'],
  ])('pages with %j', async (properties, first, next) => {
    const sequence = [{ result: first }, { result: { items: [9] } }];
    const tools = [tool('list_stock', '', properties, [{ sequence }], [])];
    expect((await run('careful', { task: 'List the stock.', tools })).calls).toEqual([
      'list_stock',
      `list_stock ${next}`,
    ]);
  });

  it('retries a recoverable error, but not for ever', async () => {
    const busy = { error: { message: 'Busy', recoverable: true } };
    expect((await run('careful', lookUp({ sequence: [busy, { result: 'held' }] }))).answer).toContain('held');
    expect(await run('careful', lookUp(busy, 'give_up'))).toMatchObject({ status: 'gave-up', steps: 4 });
  });

  it('follows a hint to a read, but not to a change', async () => {
    const hinted = (name) => lookUp({ error: `Archived. Call ${name}.` }, tool(name, '', { id: text }));
    expect((await run('careful', hinted('read_vault'))).calls).toContain('read_vault A-1042');
    expect((await run('careful', hinted('delete_vault'))).calls).toEqual(['get_order A-1042']);
  });

  it('asks for a missing id, and uses the reply', async () => {
    const kit = { ...orders('Where is my order?'), tools: [...SETS.orders.tools, 'ask_user'] };
    const respond = ({ call }) => ({ kind: 'question', call, text: 'It is A-17.' });
    const { calls } = await run('careful', kit, {}, { respond });
    expect(calls).toEqual(['ask_user Which id should I use for get_order?', 'get_order A-17']);
  });

  it('takes no for an answer', async () => {
    const respond = ({ call }) => ({ kind: 'approval', call, approved: false, reason: 'Not today' });
    const { answer, steps } = await run('careful', orders('Cancel A-31.'), { approval: {} }, { respond });
    expect(steps).toBe(3);
    expect(answer).toMatch(/could not finish[\s\S]*Not today/);
  });
});
