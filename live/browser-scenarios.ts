import type { ScenarioInput } from '../lib/scenario/schema';

export const inBrowser = { provider: 'browser', id: 'file:smol.gguf', temperature: 0 } as const;

/** Given a bare "Error", a small model makes the same call again and again. */
export const failingLookUp = {
  system: 'You are a support agent. Use the tools to answer.',
  task: 'What is the weather in Oslo?',
  model: inBrowser,
  tools: [
    {
      name: 'get_weather',
      description: 'Gets the weather in a city.',
      sideEffect: 'read-only',
      parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
      responses: [{ error: 'Error' }],
    },
  ],
} satisfies ScenarioInput;
