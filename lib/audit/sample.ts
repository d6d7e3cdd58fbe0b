import type { RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';
import { drive } from '../engine/drive';
import { ALL_OFF } from '../guards/registry';
import { type Environment, openScenario, prepareScenario } from '../run/prepare';
import { checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';

const RUNS = 24;
const STEP_CAP = 40;
const MODEL = 'gpt-4o';

const byId = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const byQuery = { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] };

type SampleTask = Pick<ScenarioInput, 'task' | 'tools'>;

/** The tasks of the sample log. Each has a version that works and one that goes wrong. */
const SAMPLE_TASKS: Record<string, (seed: number, works: boolean) => SampleTask> = {
  order: (seed, works) => ({
    task: `Find out why order A-${1000 + seed} has not shipped.`,
    tools: [
      {
        name: 'get_order',
        description: 'Fetch one order by its id, with its shipping status.',
        sideEffect: 'read-only',
        parameters: byId,
        responses: [
          works
            ? { result: { id: '{{id}}', status: 'held', reason: 'The address has no postcode.' } }
            : { error: 'Error' },
        ],
      },
    ],
  }),
  export: (seed, works) => ({
    task: `Check the status of export job J-${200 + seed} until it is done, and report the result.`,
    tools: [
      {
        name: 'get_job_status',
        description: 'Check the status of an export job by its id.',
        sideEffect: 'read-only',
        parameters: byId,
        responses: [
          {
            sequence: [
              ...Array.from({ length: 2 + (seed % 5) }, (_, poll) => ({
                result: { status: 'running', percent: 14 * (poll + 1) },
              })),
              works ? { result: { status: 'done', rows: 5120 } } : { error: 'The worker is gone.' },
            ],
          },
        ],
      },
    ],
  }),
  policy: (_seed, works) => ({
    task: 'Search the handbook for the returns policy on damaged goods.',
    tools: [
      {
        name: 'search_handbook',
        description: 'Search the staff handbook.',
        sideEffect: 'read-only',
        parameters: byQuery,
        responses: [
          { result: works ? 'Returns policy: damaged goods are refunded in full within 30 days.' : 'No results.' },
        ],
      },
    ],
  }),
};

function toChatMessages(event: RunEvent): object[] {
  if (event.type === 'run-started')
    return [
      { role: 'system', content: event.system },
      { role: 'user', content: event.task },
    ];
  if (event.type === 'call-finished')
    return [
      { role: 'tool', tool_call_id: `call-${event.step}`, content: event.text, is_error: event.outcome !== 'ok' },
    ];
  if (event.type !== 'model-replied') return [];
  const { text, reasoning, calls } = event.message;
  const toolCalls = calls.map(({ name, input }) => ({
    id: `call-${event.step}`,
    function: { name, arguments: input },
  }));
  return [{ role: 'assistant', content: text, reasoning, tool_calls: toolCalls }];
}

/** Runs the mock with only a step limit, and logs the runs as another program would. */
export async function makeSampleLog(environment: Environment): Promise<string> {
  const jobs = Object.entries(SAMPLE_TASKS);
  const lines: string[] = [];
  for (let seed = 1; seed <= RUNS; seed += jobs.length) {
    for (const [offset, [name, job]] of jobs.entries()) {
      const works = (seed + offset) % 4 !== 0;
      const { scenario } = checkScenario({
        ...job(seed + offset, works),
        seed,
        system: 'You run the night-shift order desk. Always finish the task.',
        model: { behaviour: works ? 'careful' : 'stubborn', pricedAs: MODEL },
        guards: { ...ALL_OFF, 'max-steps': { limit: STEP_CAP } },
      });
      const run = openScenario(await prepareScenario(scenario, environment));
      await drive(run);
      const outcome = run.state.ended?.status === 'answered' ? 'success' : 'step-limit';
      const tools = scenario.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
      lines.push(
        stringifyJson({
          id: `${name}-${seed + offset}`,
          model: MODEL,
          outcome,
          tools,
          messages: run.log.flatMap(toChatMessages),
        }),
      );
    }
  }
  return lines.join('\n');
}
