const takes = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });

export const lookUp = {
  name: 'get_order',
  description: 'Fetch one order by its id.',
  sideEffect: 'read-only',
  parameters: takes('id'),
  responses: [{ result: { id: '{{id}}', status: 'held at customs' } }],
};

export const refund = {
  name: 'refund',
  description: 'Refund an order.',
  parameters: takes('id'),
  responses: [{ write: 'refunds/{{id}}', value: { paid: true } }],
};

export const twoRefunds = { name: 'Two refunds', task: 'Refund orders A-11 and B-22.', tools: [refund] };

export const endless = {
  task: 'Look around.',
  model: { behaviour: 'wanderer' },
  tools: [lookUp],
  guards: {
    'max-steps': false,
    budget: false,
    deadline: false,
    'tool-quota': false,
    repeat: false,
    cycle: false,
    'no-progress': false,
  },
};

export const modelAt = (server, extra = {}) => ({
  provider: 'openai-compatible',
  id: 'test-model',
  baseUrl: server.url,
  price: { input: 2, output: 10 },
  ...extra,
});
