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

it('finds its tools among two hundred others', async () => {
  const others = Array.from({ length: 200 }, (_, n) => tool(`get_meter_${n}`, 'Read a meter.', { id: text }));
  const { tools, cases } = TRADES.clinic;
  const [task, ...calls] = cases[0];
  expect((await run('careful', { task, tools: [...others, ...tools] })).calls).toEqual(calls);
});
