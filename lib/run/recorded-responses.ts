import type { EventOf } from '../core/events';
import { groupBy } from '../core/group';
import { sortedJson, stringifyJson } from '../core/json';
import type { Outcome, ToolResponse } from '../tools/response-schema';

type Finished = EventOf<'call-finished'>;

/** For one tool. The same call gets its recorded results in order. The most exact `when` comes first, because the first match wins. */
export function recordedResponses(calls: Finished[], toOutcome: (call: Finished) => Outcome): ToolResponse[] {
  const recorded = [...groupBy(calls, (call) => sortedJson(call.arguments)).values()].map((same) => {
    const sequence = same.map(toOutcome);
    const isSteady = new Set(sequence.map((outcome) => stringifyJson(outcome))).size === 1;
    return { when: same[0]?.arguments ?? {}, ...(isSteady ? sequence[0] : { sequence }) };
  });
  const sizeOf = ({ when }: ToolResponse) => stringifyJson(when).length;
  return recorded.sort((one, other) => sizeOf(other) - sizeOf(one));
}
