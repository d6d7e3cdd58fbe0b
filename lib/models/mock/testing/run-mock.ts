import { ALL_OFF } from '../../../guards/registry';
import { runScenario } from '../../../run/testing/run-scenario';
import { TOOL_SETS } from '../../../tools/ready-made';
import { text, tool } from './tool-kits';

export const SETS = Object.fromEntries(TOOL_SETS.map(({ id, tools, world, task }) => [id, { tools, world, task }]));

/** `model` is a behaviour, or rules. Each of `calls` is a tool's name and its arguments' values. */
export async function run(model, kit, guards = {}, options = {}) {
  const result = await runScenario(
    {
      ...kit,
      model: { provider: 'mock', ...(typeof model === 'string' ? { behaviour: model } : { rules: model }) },
      guards: { ...ALL_OFF, 'valid-call': {}, 'max-steps': { limit: 12 }, ...guards },
    },
    options,
  );
  const finished = result.log.filter(({ type }) => type === 'call-finished');
  const calls = finished.map((event) => [event.tool, ...Object.values(event.arguments ?? {})].join(' '));
  return { ...result, finished, calls };
}

export const lookUp = (response, ...more) => ({
  task: 'Find out why order A-1042 has not shipped.',
  tools: [tool('get_order', 'Fetch one order by its id.', { id: text }, [response]), ...more],
});
