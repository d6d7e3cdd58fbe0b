import type { RunEvent } from '../../core/events';
import { checkEvent, checkLogHeader, isLogHeader } from '../../scenario/run-log';
import type { CheckedScenario } from '../../scenario/scenario';
import { has } from './fields';
import type { Importer } from './importer';

export const reins: Importer = {
  formats: ['Reins'],
  matches: isLogHeader,
  open(sink) {
    let checked: CheckedScenario | undefined;
    let isProxied = false;
    let startedAt: number | undefined;
    let events: RunEvent[] = [];
    function flush(): void {
      if (checked) {
        const { name, model } = checked.scenario;
        sink.run({
          format: 'Reins',
          // A proxied run is named after its task, which is no project.
          project: isProxied ? undefined : checked.input.name && name,
          startedAt,
          model: model.id,
          events,
          scenario: isProxied ? undefined : checked.input,
        });
      }
      [checked, events] = [undefined, []];
    }
    return {
      flush,
      owns: (record) => has(record, 'type'),
      read(record) {
        if (isLogHeader(record)) {
          flush();
          checked = checkLogHeader(record);
          isProxied = record.proxied === true;
          startedAt = typeof record.startedAt === 'number' ? record.startedAt : undefined;
        } else if (checked) {
          // The recorded firings are dropped, since the audit judges the run afresh.
          const { fired: _fired, ...event } = checkEvent(record, events.length);
          events.push(event);
        }
      },
    };
  },
};
