import { byteLength } from '../core/bytes';
import { InputError } from '../core/errors';
import { didRun, type EventOf, type RunEvent } from '../core/events';
import { clip, formatList, plural } from '../core/format';
import { groupBy } from '../core/group';
import { isDeeperThan, parseJson, stringifyJson } from '../core/json';
import { formatMegabytes, LIMITS } from '../core/limits';
import { ASK_USER, isBuiltIn } from '../core/tool';
import { withoutEndMarker } from '../engine/conversation';
import { DEFAULT_STEP_LIMIT } from '../guards/step-limit';
import { EXPERIMENT } from '../scenario/experiment-limits';
import type { Case } from '../scenario/experiment-schema';
import type { ScenarioInput } from '../scenario/schema';
import { withoutSecrets } from '../text/secrets';
import { recordedResponses } from './recorded-responses';
import { summariseRun } from './summary';

type Finished = EventOf<'call-finished'>;

/** The user's replies to the agent. A turn that broke into its work cannot be given at the same place again. */
function readReplies(log: readonly RunEvent[]): { replies: string[]; interruptions: number } {
  const replies: string[][] = [];
  let interruptions = 0;
  /** The reply that the user's next words belong to, while it is the user's turn. */
  let open: string[] | undefined;
  for (const event of log) {
    if (event.type === 'model-replied' && event.purpose === 'step') {
      open = event.message.calls.length === 0 ? [] : undefined;
      if (open) replies.push(open);
    } else if (event.type === 'user-spoke') {
      open?.push(withoutEndMarker(event.text));
      if (!open) interruptions += 1;
    } else if (event.type === 'call-finished' && event.tool === ASK_USER.name && event.outcome === 'ok') {
      replies.push([event.text]);
    }
  }
  return { replies: replies.map((parts) => parts.join('\n\n')).filter((text) => text.trim() !== ''), interruptions };
}

/** The events of the main agent and its stages. A sub-agent's work is in the result of its call. */
function withoutSubAgents(log: readonly RunEvent[]): RunEvent[] {
  const subAgents = new Set(log.flatMap((event) => (event.type === 'agent-started' && event.call ? event.agent : [])));
  return log.filter(({ agent }) => !subAgents.has(agent));
}

const findCalls = (log: readonly RunEvent[]) =>
  log.filter((event): event is Finished => event.type === 'call-finished' && didRun(event.outcome));

/** In order. A tool that ran several times in a row counts once, since fewer such calls may do as well. */
const toolsInOrder = (calls: Finished[]) =>
  calls.map(({ tool }) => tool).filter((tool, index, all) => tool !== all[index - 1]);

function taskAndUser(log: readonly RunEvent[], replies: string[]): Pick<Case, 'task' | 'user'> {
  const start = log.findLast((event) => event.type === 'run-started' || event.type === 'run-forked');
  const task = start?.type === 'run-forked' ? start.setup.task : start?.task;
  return { task, ...(replies.length > 0 && { user: { replies } }) };
}

/** A case that expects what a run of this very scenario did. If a guard stopped it, the case expects it to end by itself. */
export function caseOfRun(whole: readonly RunEvent[]): Case {
  const log = withoutSubAgents(whole);
  const { status, stoppedBy } = summariseRun({ log });
  const given = taskAndUser(log, readReplies(log).replies);
  if (status !== 'answered' && status !== 'gave-up')
    return { ...given, expect: { status: ['answered', 'gave-up'], ...(stoppedBy && { quiet: [stoppedBy] }) } };
  const worked = findCalls(log).filter(({ outcome }) => outcome === 'ok');
  return { ...given, expect: { status, calls: [...new Set(toolsInOrder(worked))] } };
}

interface LoggedRun {
  summary: { id: string; outcome?: string; steps: number };
  events: readonly RunEvent[];
}

/** The levels of a scenario above a case. */
const LEVELS_ABOVE = 2;
/** A variant may well take more steps than the recorded run did. */
const STEP_ROOM = 1.5;

/** Turns logged runs into the cases of a scenario, for as long as they fit into it. `tools`: the names that it has. */
export function createCaseCollector(input: ScenarioInput, tools: readonly string[]) {
  const cases: Case[] = [];
  const unknown = new Set<string>();
  const counts = { runs: 0, taskless: 0, interruptions: 0, withSecrets: 0, knownCalls: 0, mostSteps: 0 };
  // What is left over is for the scenario's defaults, and for variants.
  let room = 0.9 * LIMITS.scenarioBytes - byteLength(stringifyJson({ ...input, cases }));

  function add({ summary: { id, outcome, steps }, events }: LoggedRun): void {
    counts.runs += 1;
    const log = withoutSubAgents(events);
    const { replies, interruptions } = readReplies(log);
    const given = taskAndUser(log, replies);
    if (!given.task?.trim()) return void counts.taskless++;
    const made = findCalls(log);
    const calls = made.filter(({ tool }) => tools.includes(tool));
    const answered = calls.filter((call) => call.arguments && !isBuiltIn(call.tool));
    const responses = [...groupBy(answered, ({ tool }) => tool)].map(([tool, own]) => [
      tool,
      recordedResponses(own, ({ outcome, text }) => (outcome === 'ok' ? { result: text } : { error: text })),
    ]);
    const recorded: Case = {
      name: clip(id, 200),
      ...given,
      ...(responses.length > 0 && { responses: Object.fromEntries(responses) }),
      expect: { calls: toolsInOrder(calls) },
      ...(outcome && { tags: [outcome] }),
    };
    const text = stringifyJson(recorded);
    const clean = withoutSecrets(text);
    const size = byteLength(clean);
    if (size > room || cases.length === EXPERIMENT.mostCases || isDeeperThan(recorded, LIMITS.depth - LEVELS_ABOVE))
      return;
    room -= size;
    cases.push(clean === text ? recorded : (parseJson(clean) as Case));
    for (const { tool } of made) if (!tools.includes(tool)) unknown.add(clip(tool, 128));
    counts.knownCalls += calls.length;
    counts.interruptions += interruptions;
    counts.withSecrets += Number(clean !== text);
    counts.mostSteps = Math.max(counts.mostSteps, steps);
  }

  /** The scenario with these cases in place of its own, and what the user should know of them. */
  function finish(): { input: ScenarioInput; notes: string[] } {
    const { runs, taskless, interruptions, withSecrets, knownCalls, mostSteps } = counts;
    const limit = formatMegabytes(LIMITS.scenarioBytes);
    const lacking = formatList([...unknown].slice(0, 10));
    if (taskless === runs) throw new InputError('The log does not say what the user asked, so no case can be made.');
    if (cases.length === 0) throw new InputError(`No run of the log fits into a scenario of ${limit}.`);
    if (knownCalls === 0 && unknown.size > 0)
      throw new InputError(`The scenario has none of the tools that its runs call, such as ${lacking}.`);
    const tooLarge = runs - taskless - cases.length;
    const needsSteps = mostSteps >= DEFAULT_STEP_LIMIT && input.guards?.['max-steps'] === undefined;
    const steps = Math.min(LIMITS.steps, Math.ceil(mostSteps * STEP_ROOM));
    const notes = [
      `Made ${plural(cases.length, 'case')}. A log shows what happened, which may be wrong, so review what they expect.`,
      tooLarge > 0 && `Left out ${plural(tooLarge, 'run')} that did not fit into a scenario of ${limit}.`,
      taskless > 0 && `Left out ${plural(taskless, 'run')} with no task.`,
      unknown.size > 0 && `Left out the calls of tools that the scenario lacks: ${lacking}.`,
      interruptions > 0 && `Left out ${plural(interruptions, 'user turn')} that came while the agent was at work.`,
      withSecrets > 0 && `Removed what looked like a key or a token from ${plural(withSecrets, 'case')}.`,
      needsSteps && `The longest run took ${mostSteps} steps, so max-steps is ${steps}.`,
    ].filter((note) => note !== false);
    const guards = needsSteps && { guards: { ...input.guards, 'max-steps': { limit: steps } } };
    return { input: { ...input, ...guards, cases }, notes };
  }

  return { add, finish };
}
