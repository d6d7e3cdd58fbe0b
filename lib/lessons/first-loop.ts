// The healthy run that the opening walk explains. It is run afresh, so its tokens and costs are the engine's own.
import { drive } from '../engine/drive';
import { type Environment, openScenario, prepareScenario } from '../run/prepare';
import { timelineRows } from '../run/timeline';
import { checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';

const byId = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };

const SCENARIO = {
  system: 'You help the customers of a shop.',
  task: 'Where is my order A-17?',
  model: {
    plan: [
      { tool: 'get_order', arguments: { id: 'A-17' } },
      { tool: 'track_parcel', arguments: { id: '{{1.parcel}}' } },
    ],
  },
  tools: [
    {
      name: 'get_order',
      description: 'Fetch one order by its id.',
      sideEffect: 'read-only',
      parameters: byId,
      responses: [{ result: { item: 'desk lamp', status: 'shipped', parcel: 'P-204' } }],
    },
    {
      name: 'track_parcel',
      description: 'Say where a parcel is.',
      sideEffect: 'read-only',
      parameters: byId,
      responses: [{ result: { place: 'in the delivery van', arrives: 'today' } }],
    },
  ],
} satisfies ScenarioInput;

export async function playFirstLoop(environment: Environment) {
  const run = openScenario(await prepareScenario(checkScenario(SCENARIO).scenario, environment));
  await drive(run);
  const { system, task, tools } = SCENARIO;
  return { system, task, tools, turns: timelineRows(run.log).filter((row) => row.kind === 'turn') };
}

export type FirstLoop = Awaited<ReturnType<typeof playFirstLoop>>;
