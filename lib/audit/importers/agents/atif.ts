import type { JsonObject } from '../../../core/json';
import { readTools } from '../bodies';
import { anyAt, has, idAt, numberAt, objectsAt, resultText, textAt, timeAt } from '../fields';
import { type LoggedMessage, NO_USAGE, type SubAgentLog } from '../importer';
import { readUsage } from '../usage';
import { costAt, stepMessages, type Work, wholeRuns } from './steps';

const resultsOf = (step: JsonObject) => objectsAt(step, 'observation.results');

function readStep(step: JsonObject, model: string | undefined): LoggedMessage[] {
  const [text, endedAt] = [resultText(step.message), timeAt(step, 'timestamp')];
  if (step.source !== 'agent') return [{ role: step.source === 'system' ? 'system' : 'user', text, endedAt }];
  const works = objectsAt(step, 'tool_calls').map(
    (call): Work => ({
      id: idAt(call, 'tool_call_id') ?? '',
      name: textAt(call, 'function_name') ?? '',
      input: call.arguments,
    }),
  );
  const loose: string[] = [];
  for (const result of resultsOf(step)) {
    const work = works.find(({ id, result: known }) => id === result.source_call_id && known === undefined);
    const isError = anyAt(result, 'extra.is_error', 'extra.tool_result_is_error') === true;
    if (work) Object.assign(work, { result: resultText(result.content), isError });
    else loose.push(resultText(result.content));
  }
  // A terminal agent sends several commands, and then reads one screen.
  if (loose.length > 0) for (const work of works.toReversed()) work.result ??= loose.pop() ?? '';
  const isFree = step.is_copied_context === true || step.llm_call_count === 0;
  const bill = isFree
    ? { usage: NO_USAGE, costUsd: 0 }
    : { usage: readUsage(step.metrics), costUsd: costAt(step, 'metrics.cost_usd') };
  const reasoning = textAt(step, 'reasoning_content') ?? '';
  const turn = { text, reasoning, endedAt, model: textAt(step, 'model_name') ?? model, ...bill };
  return [...stepMessages(turn, works), ...loose.map((said) => ({ role: 'user' as const, text: said }))];
}

const readSteps = (trajectory: JsonObject) =>
  objectsAt(trajectory, 'steps').flatMap((step) => readStep(step, textAt(trajectory, 'agent.model_name')));

const subAgentsOf = (trajectory: JsonObject): SubAgentLog[] =>
  objectsAt(trajectory, 'subagent_trajectories').flatMap((side) => [
    { messages: readSteps(side) },
    ...subAgentsOf(side),
  ]);

/** The Agent Trajectory Interchange Format, which Harbor and Terminal-Bench write. */
export const atif = wholeRuns(
  'ATIF',
  (record) => /^ATIF/.test(textAt(record, 'schema_version') ?? ''),
  (record) => {
    const total = (kind: string) => numberAt(record, `final_metrics.total_${kind}_tokens`) ?? null;
    const run = {
      id: idAt(record, 'trajectory_id', 'session_id'),
      messages: readSteps(record),
      subAgents: subAgentsOf(record),
      tools: readTools(anyAt(record, 'agent.tool_definitions')),
    };
    const totals = {
      usage: readUsage({ input: total('prompt'), output: total('completion'), cached: total('cached') }),
      costUsd: costAt(record, 'final_metrics.total_cost_usd'),
    };
    // The totals may take in sub-agents or an earlier part of the run, whose own files count them.
    const isShared = (step: JsonObject) =>
      step.is_copied_context || resultsOf(step).some((result) => has(result, 'subagent_trajectory_ref'));
    return [objectsAt(record, 'steps').some(isShared) ? run : { ...run, ...totals }];
  },
);
