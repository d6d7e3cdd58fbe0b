import { InputError } from '../core/errors';
import type { EventOf, RunEvent } from '../core/events';
import { clip } from '../core/format';
import { groupBy } from '../core/group';
import { isDeeperThan, type Json, type JsonObject, sortedJson, stringifyJson } from '../core/json';
import { isLargerThan, LIMITS } from '../core/limits';
import { type Price, toUsd, worstCostOf } from '../core/money';
import { sumOf } from '../core/sum';
import { BUILT_IN_TOOLS, type Tool } from '../core/tool';
import { findPrice } from '../cost/prices';
import type { GuardsInput } from '../guards/registry';
import { GUARDS } from '../guards/registry';
import { budget } from '../guards/rules/budget';
import type { PlanStep } from '../models/mock/schema';
import { createCaseCollector } from '../run/cases-from-runs';
import { recordedResponses } from '../run/recorded-responses';
import { toolOfDeclared } from '../run/transcript';
import { toolsOf } from '../scenario/agent-schema';
import { checkScenario } from '../scenario/scenario';
import type { ScenarioInput } from '../scenario/schema';
import { hasFailed } from '../text/results';
import { isWritingCommand, isWritingName } from '../text/verbs';
import { type ToolInput, toolSchema } from '../tools/schema';
import type { AuditedRun } from './audit';
import { playableLog } from './playable-log';

type Finished = EventOf<'call-finished'>;

/** A character may take six bytes once it is escaped, and the whole has to fit a scenario. */
const SHARE = Math.floor(LIMITS.scenarioBytes / 6 / 5);
const MOST_CALLS = 500;
/** How far a fork may go past the recorded run's length. */
const SPARE_STEPS = 15;
/** How many of its costliest calls the budget has room for after that, at their worst. */
const SPARE_CALLS = 3;
const MOST_ROOM = 2 ** 17;
/** The levels of a scenario above a response's `when`. */
const LEVELS_ABOVE = 8;
const NOT_RECORDED = { code: 'NOT_RECORDED', message: 'The log holds no result for this call.' };

interface Rehearsal {
  input: ScenarioInput;
  /** The recorded run, to open under that scenario. */
  log: RunEvent[];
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

const typeName = (value: Json) => (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);

/** Where the log has no schema, every argument that any call gave may be given. It has a type if they agree on one. */
function inferParameters({ parameters }: Tool, calls: Finished[], room: number): JsonObject {
  if (parameters.type === 'object' && fits(parameters, room)) return parameters;
  const given = groupBy(
    calls.flatMap((call) => Object.entries(call.arguments ?? {})),
    ([name]) => name,
  );
  const typed = [...given].map(([name, uses]) => {
    const [type, other] = new Set(uses.map(([, value]) => typeName(value)));
    return [name, other || type === 'null' ? {} : { type }];
  });
  const inferred = { type: 'object', properties: Object.fromEntries(typed) };
  return fits(inferred, room) ? inferred : { type: 'object' };
}

/** A call that the log does not hold gets the last result that it does. */
function responsesFor(calls: Finished[], shorten: (text: string) => string): ToolInput['responses'] {
  const toOutcome = (call: Finished) =>
    hasFailed(call) ? { error: shorten(call.text) } : { result: shorten(call.text) };
  const last = calls.at(-1);
  return [...recordedResponses(calls, toOutcome), last ? toOutcome(last) : { error: NOT_RECORDED }];
}

/** A name that a scenario's own tool may have. */
function allowedName(name: string): string {
  const allowed = name.replace(/[^\w.-]/g, '_').slice(0, 120) || 'tool';
  return BUILT_IN_TOOLS.some((builtIn) => builtIn.name === allowed) ? `${allowed}_tool` : allowed;
}

/** `room` is the most characters for one result, or one tool's schema. */
function simulateTools(
  declared: Tool[],
  log: RunEvent[],
  usable: Finished[],
  room: number,
  changes: Set<string>,
): ToolInput[] {
  function shorten(text: string): string {
    if (text.length > room) changes.add('long results are cut');
    return clip(text, room);
  }

  const called = log
    .filter((event) => event.type === 'call-finished')
    .map(({ tool: name }) => toolOfDeclared({ name, description: '', parameters: {} }));
  if (declared.some(({ name }) => name !== allowedName(name))) changes.add('some tools are renamed');
  const byName = new Map([...called, ...declared].map((tool) => [allowedName(tool.name), tool]));
  if (byName.size > LIMITS.tools) changes.add('some tools are left out');
  return [...byName].slice(0, LIMITS.tools).map(([name, tool]) => {
    const calls = usable.filter((call) => call.tool === name);
    const answered = calls.filter(({ outcome }) => outcome !== 'skipped');
    return {
      name,
      description: clip(tool.description, room),
      sideEffect: guessSideEffect(tool, calls),
      parameters: inferParameters(tool, calls, room),
      responses: responsesFor(answered, shorten),
    };
  });
}

/** Every recorded call in its place, so that a loop comes back whole. The plan goes on past a failure, as the run did. */
function planRecordedCalls(log: RunEvent[], usable: Set<RunEvent>): PlanStep[] {
  const plan: PlanStep[] = [];
  let [replies, lastStep] = [0, 0];
  for (const event of log) {
    if (event.type === 'user-spoke') replies += 1;
    if (event.type !== 'call-finished' || !usable.has(event)) continue;
    const place = { ...(event.step === lastStep && { together: true }), ...(replies > 0 && { afterReply: replies }) };
    plan.push({ tool: event.tool, arguments: event.arguments ?? {}, optional: true, ...place });
    lastStep = event.step;
  }
  return plan;
}

function describeTool(tool: Tool, calls: Finished[]): ToolInput {
  const room = Math.floor(SHARE / 16);
  return {
    name: tool.name,
    description: clip(tool.description, room),
    sideEffect: guessSideEffect(tool, calls),
    parameters: inferParameters(tool, calls, room),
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

/** Notes on each call which response stands for it, so that a fork takes a sequence up where the run left it. */
function markResponses(calls: Iterable<Finished>, tools: ToolInput[]): void {
  const matches = new Map(
    tools.map(({ name, responses }) => [name, responses?.map(({ when }) => when && sortedJson(when))]),
  );
  for (const call of calls) {
    const index = matches.get(call.tool)?.indexOf(sortedJson(call.arguments)) ?? -1;
    if (index >= 0) call.response = index;
  }
}

/** An audit tries no guard on calls, and one that refused a recorded call would end the replay there. */
const UNTRIED_GUARDS = Object.fromEntries(
  GUARDS.flatMap(({ id, group }) => (group === 'limits' || group === 'loops' ? [] : [[id, false]])),
);

/** A fork counts what the steps before it cost, so the budget has to hold the recorded run and a little more. */
function budgetFor(log: RunEvent[], price: Price | null): { usd: number } {
  const charges = log.flatMap((event) => (event.type === 'model-replied' ? event.charge : []));
  const worst = charges.reduce((most, { usage }) => Math.max(most, price ? worstCostOf(usage, price) : 0), 0);
  const needed = toUsd(sumOf(charges, ({ cost }) => cost ?? 0) + SPARE_CALLS * worst);
  const { usd } = budget.options.parse({});
  return { usd: needed > usd ? Math.ceil(needed) : usd };
}

/** The recorded run, and a scenario that repeats it: the user's turns, the calls as the mock's plan, and their results. */
export async function scenarioOfRun(
  { summary, events, scenario }: AuditedRun,
  guards: GuardsInput,
): Promise<Rehearsal> {
  const start = events.find((event) => event.type === 'run-started');
  if (!start) throw new InputError('This run has no start.');
  if (scenario) return { input: scenario, log: events, changes: [] };
  const { system, task } = start;
  const log = playableLog(events, allowedName);
  const calls = log.filter((event) => event.type === 'call-finished');
  const said = log.flatMap((event) => (event.type === 'user-spoke' ? event.text : []));
  const pricedAs = summary.model && (await findPrice({ id: summary.model })) ? { pricedAs: summary.model } : {};
  const maxSteps = Math.min(summary.steps + SPARE_STEPS, LIMITS.steps);

  // Texts get less room each time, until the scenario fits with space to spare for edits and for its YAML.
  for (let room = MOST_ROOM; ; room /= 2) {
    const changes = new Set<string>();
    const usable = calls.slice(0, MOST_CALLS).filter((call) => call.arguments && fits(call.arguments, room));
    const tools = simulateTools(start.tools, log, usable, room, changes);
    const offered = new Set(usable.filter((call) => tools.some(({ name }) => name === call.tool)));
    const promptRoom = Math.max(room, SHARE >> 1);
    if (offered.size < calls.length) changes.add("some calls are left out of the mock's plan");
    if (Math.max(system.length, task.length) > promptRoom) changes.add('the prompt is cut');
    if (said.some(({ length }) => length > room)) changes.add("the user's long messages are cut");
    if (events.some(({ agent }) => agent)) changes.add("the sub-agents' own steps and costs are left out");
    const draft: ScenarioInput = {
      name: `From the log: ${clip(summary.task || summary.id, 60)}`,
      ...(system && { system: clip(system, promptRoom) }),
      task: clip(task.trim(), promptRoom) || 'The log holds no task. Write it here.',
      ...(said.length > 0 && { user: { replies: said.map((text) => clip(text.trim(), room)) } }),
      model: {
        provider: 'mock',
        ...pricedAs,
        rules: [{ do: 'work' }, { do: 'answer' }],
        plan: planRecordedCalls(log, offered),
      },
      tools,
      guards: { ...UNTRIED_GUARDS, 'max-steps': { limit: maxSteps }, budget: budgetFor(log, start.price), ...guards },
    };
    if (room > 2 && isLargerThan(stringifyJson(draft), LIMITS.scenarioBytes / 2)) continue;
    const { input, scenario: checked } = checkScenario(draft);
    const opening = { ...start, tools: toolsOf(checked), agents: undefined };
    markResponses(offered, tools);
    return { input, log: [opening, ...log], changes: [...changes] };
  }
}
