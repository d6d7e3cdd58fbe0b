import type { EventOf, RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';

/** The steps of the main agent, each with the user's turns that follow it. The last one ends with the run. */
function splitSteps(events: readonly RunEvent[]): RunEvent[][] {
  const steps: RunEvent[][] = [];
  for (const event of events) {
    if (event.agent || event.type === 'run-started') continue;
    if (event.type === 'turn-wanted') steps.push([]);
    if (event.type !== 'user-spoke' || event.text.trim()) steps.at(-1)?.push(event);
  }
  return steps;
}

/**
 * An imported run, after its start, as the engine would have logged it, so that it can be forked. The engine ends a run
 * at a reply with no call, so such a reply joins the next one unless the user answered it.
 */
export function playableLog(events: readonly RunEvent[], rename: (tool: string) => string): RunEvent[] {
  const log: RunEvent[] = [];
  let [step, call] = [0, 0];
  let carried: string[] = [];
  for (const own of splitSteps(events)) {
    const proposed = own.filter((event) => event.type === 'call-proposed');
    const reply = own.find((event) => event.type === 'model-replied');
    carried.push(reply?.message.text ?? '');
    if (!own.some(({ type }) => /^(call-proposed|user-spoke|run-ended)$/.test(type))) continue;
    step += 1;
    const numbers = new Map(proposed.map((event) => [event.call, ++call]));
    for (const event of own) {
      const last = log.at(-1);
      if (event.type === 'model-replied') {
        const calls = event.message.calls.map(({ id, name, input }, index) => {
          const args = proposed[index]?.arguments;
          return { id: id || `call_${step}_${index}`, name: rename(name), input: args ? stringifyJson(args) : input };
        });
        const text = carried.filter(Boolean).join('\n\n');
        log.push({ ...event, step, message: { role: 'assistant', reasoning: event.message.reasoning, text, calls } });
      } else if (event.type === 'call-proposed' || event.type === 'call-finished') {
        log.push({ ...event, step, tool: rename(event.tool), call: numbers.get(event.call) ?? 0 });
      } else if (event.type !== 'user-spoke') log.push({ ...event, step });
      else if (last?.type === 'user-spoke') last.text += `\n\n${event.text}`;
      else log.push({ ...event, step, toModel: true, by: 'script' } satisfies EventOf<'user-spoke'>);
    }
    carried = [];
  }
  return log;
}
