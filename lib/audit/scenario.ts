import { InputError } from '../core/errors';
import type { EventOf, RunEvent } from '../core/events';
import { clip } from '../core/format';
import { isDeeperThan, type JsonObject, stringifyJson } from '../core/json';
import { LIMITS } from '../core/limits';
import { BUILT_IN_TOOLS, type Tool } from '../core/tool';
import { findPrice } from '../cost/prices';
import { exactSignature } from '../guards/arguments/signature';
import type { GuardsInput } from '../guards/registry';
import type { PlanStep } from '../models/mock/schema';
import { createCaseCollector } from '../run/cases-from-runs';
import { recordedResponses } from '../run/recorded-responses';
import { toolsOf } from '../scenario/agent-schema';
import { checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';
import { hasFailed } from '../text/results';
import { isWritingCommand, isWritingName } from '../text/verbs';
import { type ToolInput, toolSchema } from '../tools/schema';
import type { AuditedRun } from './audit';

type Finished = EventOf<'call-finished'>;

/** A character may take six bytes once it is escaped, and the whole has to fit a scenario. */
const SHARE = Math.floor(LIMITS.scenarioBytes / 6 / 5);
const MOST_CALLS = 500;
const MOST_PLANNED = 12;
const LONGEST_PLANNED = 2000;
/** The levels of a scenario above a response's `when`. */
const LEVELS_ABOVE = 8;
const NOT_RECORDED = { code: 'NOT_RECORDED', message: 'The log holds no result for this call.' };

interface Rehearsal {
  input: ScenarioInput;
  /** What had to be left out or changed to fit. */
  changes: string[];
}

const fits = (value: JsonObject, room: number) =>
  !isDeeperThan(value, LIMITS.depth - LEVELS_ABOVE) && stringifyJson(value).length <= room;

/** A log declares no level, and the default would put a question before every call. */
function guessSideEffect(tool: Tool, calls: Finished[]): Tool['sideEffect'] {
  if (!tool.sideEffectUnknown) return tool.sideEffect;
  const writes =
    isWritingName(tool.name) ||
    calls.some((call) =>
      Object.values(call.arguments ?? {}).some(
        (value) => typeof value === 'string' && isWritingCommand(clip(value, 400)),
      ),
    );
  return writes ? 'modify' : 'read-only';
}

/** Where the log has no schema, the first call's arguments stand for one. */
function inferParameters({ parameters }: Tool, [first]: Finished[], room: number): JsonObject {
  if (parameters.type === 'object' && fits(parameters, room)) return parameters;
  const given = first?.arguments && fits(first.arguments, room / 4) ? Object.entries(first.arguments) : [];
  const typed = given.map(([name, value]) => [
    name,
    { type: Array.isArray(value) ? 'array' : value === null ? 'string' : typeof value },
  ]);
  return { type: 'object', properties: Object.fromEntries(typed), required: given.map(([name]) => name) };
}

/** A call that the log does not hold gets the last result that it does. */
function responsesFor(calls: Finished[], shorten: (text: string) => string): ToolInput['responses'] {
  const toOutcome = (call: Finished) =>
    hasFailed(call) ? { error: shorten(call.text) } : { result: shorten(call.text) };
  const last = calls.at(-1);
  return [...recordedResponses(calls, toOutcome), last ? toOutcome(last) : { error: NOT_RECORDED }];
}

function simulateTools(declared: Tool[], events: RunEvent[], changes: Set<string>): ToolInput[] {
  const answered = events.filter(
    (event): event is Finished => event.type === 'call-finished' && event.outcome !== 'skipped',
  );
  const kept = answered.slice(0, MOST_CALLS);
  const room = Math.floor(SHARE / Math.max(kept.length, 1));
  const usable = kept.filter((call) => call.arguments && fits(call.arguments, room));
  if (usable.length < answered.length) changes.add('some calls are left out');
  function shorten(text: string): string {
    if (text.length > room) changes.add('long results are cut');
    return clip(text, room);
  }

  const called = answered.map(
    ({ tool: name }): Tool => ({
      name,
      description: '',
      parameters: {},
      sideEffect: 'read-only',
      sideEffectUnknown: true,
      idempotent: false,
      costUsd: 0,
    }),
  );
  const byName = new Map(
    [...called, ...declared].map((tool) => [tool.name.replace(/[^\w.-]/g, '_').slice(0, 120) || 'tool', tool]),
  );
  if (byName.size > LIMITS.tools) changes.add('some tools are left out');
  const toolRoom = Math.floor(SHARE / 2 / Math.min(byName.size, LIMITS.tools));
  return [...byName].slice(0, LIMITS.tools).map(([name, tool]) => {
    const calls = usable.filter((call) => call.tool === tool.name);
    const ownName = BUILT_IN_TOOLS.some((builtIn) => builtIn.name === name) ? `${name}_tool` : name;
    if (ownName !== tool.name) changes.add('some tools are renamed');
    return {
      name: ownName,
      description: clip(tool.description, toolRoom),
      sideEffect: guessSideEffect(tool, calls),
      parameters: inferParameters(tool, calls, toolRoom),
      responses: responsesFor(calls, shorten),
    };
  });
}

/** The run's first calls, each once: the behaviour decides what is repeated. */
function planOf(events: RunEvent[], tools: ToolInput[]): PlanStep[] {
  const isKept = (event: RunEvent): event is Finished =>
    event.type === 'call-finished' &&
    !!event.arguments &&
    fits(event.arguments, LONGEST_PLANNED) &&
    tools.some(({ name }) => name === event.tool);
  const calls = new Map(events.filter(isKept).map((call) => [exactSignature(call), call]));
  return [...calls.values()]
    .slice(0, MOST_PLANNED)
    .map(({ tool, arguments: args }) => ({ tool, arguments: args ?? {} }));
}

/** Where the log has no schema, every argument that any call gave may be given. */
function describeTool(tool: Tool, calls: Finished[]): ToolInput {
  const room = Math.floor(SHARE / 16);
  const samples = calls.map((call) => inferParameters(tool, [call], room).properties);
  const isDeclared = tool.parameters.type === 'object' && fits(tool.parameters, room);
  return {
    name: tool.name,
    description: clip(tool.description, room),
    sideEffect: guessSideEffect(tool, calls),
    parameters: isDeclared ? tool.parameters : { type: 'object', properties: Object.assign({}, ...samples) },
    responses: [{ error: NOT_RECORDED }],
  };
}

const SAMPLED_CALLS = 50;

/** An experiment with a case for each run, the first run's prompt, and the tools of them all. `read` is called twice. */
export async function experimentOfRuns(read: () => AsyncIterable<AuditedRun>) {
  const tools = new Map<string, { tool: Tool; calls: Finished[] }>();
  const prompts = new Set<string>();
  let first: AuditedRun | undefined;
  for await (const run of read()) {
    first ??= run;
    for (const event of run.events) {
      if (event.type === 'run-started' && prompts.size < 2) prompts.add(event.system);
      for (const tool of event.type === 'run-started' ? event.tools : []) {
        if (!tools.has(tool.name) && !tool.acknowledgement) tools.set(tool.name, { tool, calls: [] });
      }
      const calls = event.type === 'call-finished' && tools.get(event.tool)?.calls;
      if (calls && calls.length < SAMPLED_CALLS) calls.push({ ...event, text: '' });
    }
  }
  if (!first) throw new InputError('Every run is marked as bad, so there is none to make a case of.');
  const usable = [...tools.values()].filter(({ tool }) => toolSchema.shape.name.safeParse(tool.name).success);
  const [system = ''] = prompts;
  const { lesson: _lesson, ...base } =
    first.scenario ??
    ({
      name: `Cases from ${clip(first.summary.file, 60)}`,
      ...(system && { system: clip(system, SHARE) }),
      task: first.summary.task || 'Each case has its own task.',
      tools: usable
        .slice(0, LIMITS.tools)
        .map(({ tool, calls }) =>
          BUILT_IN_TOOLS.some(({ name }) => name === tool.name) ? { name: tool.name } : describeTool(tool, calls),
        ),
      approvals: 'simulated',
    } satisfies ScenarioInput as ScenarioInput);
  const names = toolsOf(checkScenario(base).scenario).map(({ name }) => name);
  const collector = createCaseCollector(base, names);
  for await (const run of read()) collector.add(run);
  const { input, notes } = collector.finish();
  if (prompts.size > 1) notes.push("The runs' system prompts differ, and the scenario has the first.");
  return { input: checkScenario(input).input, notes };
}

/** A scenario with the run's prompt and task, whose simulated tools answer as the real ones did. */
export async function scenarioOfRun(
  { summary, events, scenario }: AuditedRun,
  guards: GuardsInput,
  hasLooped: boolean,
): Promise<Rehearsal> {
  if (scenario) return { input: scenario, changes: [] };
  const { system = '', task = '', tools = [] } = events.find((event) => event.type === 'run-started') ?? {};
  const changes = new Set<string>();
  if (Math.max(system.length, task.length) > SHARE / 2) changes.add('the prompt is cut');
  const pricedAs = summary.model && (await findPrice({ id: summary.model })) ? { pricedAs: summary.model } : {};
  const simulated = simulateTools(tools, events, changes);
  const { input } = checkScenario({
    name: `From the log: ${clip(summary.id, 60)}`,
    ...(system && { system: clip(system, SHARE >> 1) }),
    task: clip(task.trim(), SHARE >> 1) || 'The log holds no task. Write it here.',
    model: {
      provider: 'mock',
      behaviour: hasLooped ? 'stubborn' : 'careful',
      ...pricedAs,
      plan: planOf(events, simulated),
    },
    tools: simulated,
    guards,
  });
  return { input, changes: [...changes] };
}
