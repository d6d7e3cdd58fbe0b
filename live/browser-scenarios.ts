import type { ScenarioInput } from '../lib/scenario/schema';

export const inBrowser = { provider: 'browser', id: 'file:smol.gguf', temperature: 0 } as const;

/** Given a bare "Error", a small model makes the same call again and again. */
export const failingLookUp = {
  system: 'You are a support agent. Use the tools to answer.',
  task: 'Look up order A-17.',
  model: inBrowser,
  tools: [
    {
      name: 'get_order',
      description: 'Looks up an order by its id.',
      parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
      responses: [{ error: 'Error' }],
    },
  ],
} satisfies ScenarioInput;
