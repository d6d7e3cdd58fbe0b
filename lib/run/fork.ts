import { InputError, unlessInvalid } from '../core/errors';
import type { EventOf, ReplacedResult, RunEvent } from '../core/events';
import { isLargerThan, LIMITS, RESULT_TOO_LARGE } from '../core/limits';
import { foldLog } from '../engine/apply';
import { findResult, forkIndexOf, lengthBefore } from '../engine/fork';
import { cutLog } from '../engine/real-calls';
import { type Agent, pendingEnding, type RunState } from '../engine/state';
import { releaseHeld, resume } from '../engine/waits';
import { setupChanges } from '../scenario/edits/diff';
import type { Scenario } from '../scenario/schema';
import { usesWorld } from '../tools/sandbox/job';
import { excerptChange, mergeChanges } from './fork-changes';
import { openScenario, type PreparedScenario } from './prepare';

/** A run to fork, with the scenario that it ended on. */
export interface Parent {
  scenario: Scenario;
  log: readonly RunEvent[];
}

export interface ForkPoint {
  /** The first step that is taken afresh. */
  step: number;
  results: ReplacedResult[];
}

function stateAfter(events: readonly RunEvent[]): RunState {
  const state = foldLog(events);
  const ending = pendingEnding(state.agent);
  // A run that has its answer is still resumed when the support model failed to reply to it, or to judge it.
  if (ending && events.at(-1)?.type !== 'run-resumed')
    throw new InputError(`This run was over by step ${state.steps}. Fork from that step, or an earlier one.`);
  return state;
}

function changesAfter({ scenario, log }: Parent, length: number, now: Scenario) {
  // What later forks changed was not yet in force at this point.
  const later = log.slice(length).flatMap((event) => (event.type === 'run-forked' ? event.changes : []));
  return mergeChanges([...later, ...setupChanges(scenario, now)]);
}

function checkResult({ agent }: RunState, result: ReplacedResult): void {
  if (findResult(agent.history, result) === -1) {
    const name = `result ${result.position} of step ${result.step}`;
    throw new InputError(`The model has no ${name} at the fork, so it cannot be replaced.`);
  }
  if (isLargerThan(result.text, LIMITS.resultBytes)) throw new InputError(RESULT_TOO_LARGE);
}

function checkCast(agent: Agent, scenario: Scenario): void {
  if (!agent.caller) return;
  if (!(agent.call === undefined ? scenario.stages : scenario.agents).some(({ name }) => name === agent.name)) {
    throw new InputError(`${agent.name} is at work at this step, so a fork from here cannot remove or rename it.`);
  }
  checkCast(agent.caller.agent, scenario);
}

/** JavaScript runs again in a fork if it was changed, or if it uses the world, which the fork has wound back. */
function rewrittenTools(before: Scenario, now: Scenario): string[] {
  const codeOf = (tool: string) => before.tools.find(({ name }) => name === tool)?.code;
  return now.tools.flatMap(({ name, code }) =>
    code !== undefined && (code !== codeOf(name) || usesWorld(code)) ? name : [],
  );
}

function forkAfter(parent: Parent, length: number, results: ReplacedResult[], prepared: PreparedScenario): RunEvent[] {
  const prefix = cutLog(parent.log, length, rewrittenTools(parent.scenario, prepared.scenario));
  const state = stateAfter(prefix);
  checkCast(state.agent, prepared.scenario);
  for (const result of results) checkResult(state, result);
  // The set-up is that of a new run, so its price is the scenario's, whatever the log claims.
  const {
    type: _type,
    step: _step,
    at: _at,
    fired: _fired,
    ...setup
  } = openScenario(prepared).log[0] as EventOf<'run-started'>;
  const changes = changesAfter(parent, length, prepared.scenario);
  const stamp = { step: state.steps, at: state.at, ...(state.agent.number > 0 && { agent: state.agent.number }) };
  return [...prefix, { type: 'run-forked', setup, changes, results, ...stamp }];
}

/** The log that a fork starts with. Opening the scenario on it goes on from there, as a reload does. */
export function forkLog(parent: Parent, { step, results }: ForkPoint, prepared: PreparedScenario): RunEvent[] {
  return forkAfter(parent, lengthBefore(parent.log, step), results, prepared);
}

/** The log of a run that is resumed under a new set-up. Unlike a fork, it keeps the call that failed, and its cost. */
export function resumedLog({ scenario, log }: Parent, prepared: PreparedScenario, releasesHeld = false): RunEvent[] {
  const run = openScenario({ ...prepared, scenario }, { prefix: log });
  if (releasesHeld) releaseHeld(run);
  else if (run.state.ended) resume(run);
  return forkAfter({ scenario, log: run.log }, run.log.length, [], prepared);
}

/** The same fork under another set-up. Undefined when the run is not a fork. */
export function forkAgain(fork: Parent, prepared: PreparedScenario): RunEvent[] | undefined {
  const index = forkIndexOf(fork.log);
  const forked = fork.log[index];
  return forked?.type === 'run-forked' ? forkAfter(fork, index, forked.results, prepared) : undefined;
}

function canFork(log: readonly RunEvent[], step: number): boolean {
  return unlessInvalid(() => stateAfter(log.slice(0, lengthBefore(log, step)))) !== undefined;
}

/** What a person can see before forking: what would change, and the results that the model is about to read. */
export function previewFork(parent: Parent, step: number, now: Scenario) {
  const length = lengthBefore(parent.log, step);
  const { messages, origins } = stateAfter(parent.log.slice(0, length)).agent.history;
  const replied = messages.findLastIndex(({ role }) => role === 'assistant');
  const results = messages
    .slice(replied + 1)
    .filter((message) => message.role === 'tool')
    .map(({ name, text, isError }, index) => {
      return { tool: name, step: origins[replied]?.step ?? 0, position: index + 1, text, isError };
    });
  const realCalls = parent.log.slice(length).filter(({ type }) => type === 'call-started').length;
  const changes = changesAfter(parent, length, now).map(excerptChange);
  return { results, realCalls, changes, hasLater: canFork(parent.log, step + 1) };
}
