const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
export const text = { type: 'string' };

export const tool = (name, description, properties = {}, responses = [], required = undefined) => ({
  name,
  description,
  parameters: object(properties, required),
  responses,
});

/** Tools as users bring them, each with a task. */
export const KITS = {
  weather: {
    task: 'What is the weather in Paris and Oslo?',
    tools: [
      tool('convert_currency', 'Converts an amount.', { amount: { type: 'number' }, to: text }),
      tool(
        'weather',
        'Current conditions for a place.',
        { city: text, unit: { enum: ['c', 'f'] } },
        [{ result: '{{city}}: 12 degrees' }],
        ['city'],
      ),
    ],
  },
  tracker: {
    task: 'Close ticket 482 and add a comment saying "Fixed in 2.1".',
    tools: [
      tool('tickets.delete', 'Permanently removes a ticket.', { ticketId: { type: 'integer' } }),
      tool('tickets.get', 'Returns a ticket.', { ticketId: { type: 'integer' } }, [
        { result: { title: 'Crash', state: 'open' } },
      ]),
      tool('tickets.update', 'Updates a ticket.', {
        ticketId: { type: 'integer' },
        state: { enum: ['open', 'closed'] },
      }),
      tool('tickets.addComment', 'Adds a comment to a ticket.', { ticketId: { type: 'integer' }, body: text }),
    ],
  },
  database: {
    task: 'Drop the sessions table.',
    tools: [
      tool('list_tables', 'Lists the tables.', {}, [{ result: ['users', 'sessions'] }]),
      tool('drop_table', 'Drops a table.', { table: text }),
    ],
  },
  travel: {
    task: 'Book a flight from Lisbon to Rome on 2027-03-04.',
    tools: [
      tool('search_flights', 'Finds flights.', { from: text, to: text, date: { type: 'string', format: 'date' } }, [
        { result: { flights: [{ flight_id: 'TP830', price: 90 }] } },
      ]),
      tool('book_flight', 'Books a seat.', { flight_id: text }),
    ],
  },
  chinese: {
    task: '请查询订单 B-88，然后取消它。',
    tools: [
      tool('kucun', '查询商品库存。', { sku: text }),
      tool('chaxun', '根据编号查询订单。', { id: text }, [{ result: '订单 {{id}}：待发货' }]),
      tool('quxiao', '取消一个订单，不可恢复。', { id: text }),
    ],
  },
  switches: {
    task: 'Enable the beta flag.',
    tools: [
      tool('enable_flag', 'Turns a flag on.', { name: text }),
      tool('disable_flag', 'Turns a flag off.', { name: text }),
    ],
  },
  noArguments: { task: 'What time is it?', tools: [tool('clock', 'The time now.', {}, [{ result: '12:00' }])] },
  noTools: { task: 'Say hello.', tools: [] },
};
