import type { RunEvent } from '../lib/core/events';
import type { Tool } from '../lib/core/tool';
import { createMonitor } from '../lib/guards/monitor';
import { GUARDS } from '../lib/guards/registry';
import { readRealRuns } from './detector-data';
import type { Figure } from './figure';

const MEASURED = ['duplicate-effect', 'grounded-args', 'verify-answer'];

/** The logs declare no side effects. All but the plain look-ups get a scenario's default, which is the strictest. */
const isLookUp = (name: string) => /^(?:get|search|list|find|think|calculate)/.test(name);

function declared({ sideEffectUnknown: _unknown, ...tool }: Tool): Tool {
  return isLookUp(tool.name) ? tool : { ...tool, sideEffect: 'destructive', idempotent: false };
}

function fires(id: string, events: RunEvent[]): boolean {
  const guards = GUARDS.filter((guard) => guard.id === id);
  const monitor = createMonitor(guards.map((guard) => ({ guard, options: guard.options.parse({}) })));
  return events.some((event) => {
    const seen = event.type === 'run-started' ? { ...event, tools: event.tools.map(declared) } : event;
    return monitor.push(seen).length > 0;
  });
}

const isWrite = (event: RunEvent) => event.type === 'call-finished' && !isLookUp(event.tool);
const isAnswer = (event: RunEvent) => event.type === 'model-replied' && event.message.calls.length === 0;

/** False alarms on successful real runs; and how many answers are caught once every write before them is made to fail. */
export async function benchDefaultGuards(dataFolder: string): Promise<Figure[]> {
  const successes = readRealRuns(dataFolder, (text) => text.length).filter(({ outcome }) => outcome === 'success');
  return ['tuning', 'held-out'].flatMap((half) => {
    const logs = successes.filter((run) => run.half === half).map(({ events }) => events);
    const share = (name: string, id: string, among: RunEvent[][]): Figure => {
      const caught = among.filter((events) => fires(id, events)).length;
      return {
        name: `${id}: ${name}, ${half} (${caught} of ${among.length})`,
        value: (100 * caught) / among.length,
        unit: '%',
      };
    };
    const reporting = logs.filter(
      (events) => events.some(isWrite) && events.findLastIndex(isAnswer) > events.findLastIndex(isWrite),
    );
    const falsified = reporting.map((events) =>
      events.map(
        (event): RunEvent =>
          event.type === 'call-finished' && isWrite(event) ? { ...event, outcome: 'error', text: 'Error' } : event,
      ),
    );
    return [
      ...MEASURED.map((id) => share('fires on a successful run', id, logs)),
      share('fires once the writes are failed', 'verify-answer', falsified),
    ];
  });
}
