import type { JsonObject } from '../../../core/json';
import { has, idAt, listAt, numberAt, objectsAt, textAt, timeAt } from '../fields';
import type { Sink } from '../importer';
import { createMessageList } from '../messages';
import { costAt, type Run, wholeRuns } from './steps';

function readOutcome(simulation: JsonObject): string | undefined {
  const reward = numberAt(simulation, 'reward_info.reward');
  if (simulation.termination_reason === 'max_steps') return 'step-limit';
  if (reward === undefined) return textAt(simulation, 'termination_reason');
  return reward >= 1 ? 'success' : 'failure';
}

function readSimulation(simulation: JsonObject, results: JsonObject, place: string, sink: Sink): Run {
  const list = createMessageList(sink);
  const policy = textAt(simulation, 'policy') ?? textAt(results, 'info.environment_info.policy');
  if (policy) list.messages.push({ role: 'system', text: policy });
  const messages = objectsAt(simulation, 'messages').flatMap((each) =>
    has(each, 'tool_messages') ? objectsAt(each, 'tool_messages') : [each],
  );
  for (const [index, message] of messages.entries()) {
    const isGreeting = index === 0 && message.role === 'assistant' && !has(message, 'usage', 'tool_calls');
    // The simulated user may have tools too, which the agent never sees.
    const isUsers = message.requestor === 'user' || (message.role === 'user' && !message.content);
    if (!isGreeting && !isUsers)
      list.add(message, `${place}, message ${index + 1}`, { costUsd: costAt(message, 'cost') });
  }
  if (costAt(simulation, 'user_cost')) sink.leftOut("the cost of a simulated user, which is not the agent's");
  return {
    id: idAt(simulation, 'id'),
    project: textAt(results, 'info.environment_info.domain_name'),
    model: textAt(results, 'info.agent_info.llm'),
    messages: list.messages,
    outcome: readOutcome(simulation),
    startedAt: timeAt(simulation, 'start_time'),
  };
}

/** A file of results, or one simulation. */
export const tau2 = wholeRuns(
  'τ²-bench',
  (record) =>
    listAt(record, 'simulations') !== undefined || (has(record, 'termination_reason') && has(record, 'reward_info')),
  (results, place, sink) =>
    (has(results, 'simulations') ? objectsAt(results, 'simulations') : [results]).map((each) =>
      readSimulation(each, results, place, sink),
    ),
);
