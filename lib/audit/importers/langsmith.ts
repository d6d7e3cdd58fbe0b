import type { JsonObject } from '../../core/json';
import { anyAt, has, idAt, numberAt, objectAt, objectsAt, textAt, timeAt } from './fields';
import type { Importer } from './importer';
import { createCollector } from './traces/collector';
import type { RawSpan } from './traces/span';
import { readUsage } from './usage';

const FORMAT = 'LangSmith';

function readSpan(run: JsonObject, trace: string, parent?: string): RawSpan {
  const { prompt_tokens = null, completion_tokens = null, prompt_token_details = null } = run;
  return {
    trace,
    id: idAt(run, 'id', 'run_id') ?? '',
    parent: idAt(run, 'parent_run_id') ?? parent,
    name: textAt(run, 'name') ?? '',
    kind: run.run_type === 'llm' ? 'model' : run.run_type === 'tool' ? 'tool' : 'other',
    startedAt: timeAt(run, 'start_time'),
    endedAt: timeAt(run, 'end_time'),
    input: run.inputs,
    output: run.outputs,
    tools: anyAt(run, 'extra.invocation_params.tools', 'extra.invocation_params.functions'),
    model: textAt(run, 'extra.metadata.ls_model_name', 'extra.invocation_params.model'),
    provider: textAt(run, 'extra.metadata.ls_provider'),
    usage:
      readUsage({ prompt_tokens, completion_tokens, prompt_token_details }) ??
      readUsage(objectAt(run, 'extra.metadata.usage_metadata')),
    costUsd: numberAt(run, 'total_cost') || undefined,
    callId: idAt(run, 'extra.tool_call_id'),
    error: textAt(run, 'error'),
  };
}

/** Runs as the API lists them, as a tree of `child_runs`, or as the SDK sends them: a post, then a patch. */
export const langSmith: Importer = {
  formats: [FORMAT],
  matches: (record) => has(record, 'run_type', 'dotted_order'),
  open(sink) {
    const collector = createCollector(FORMAT, sink);
    const halves = new Map<string, { run: JsonObject; place: string }>();
    const traceOfRun = new Map<string, string>();

    function add(run: JsonObject, place: string, parent?: string): void {
      const id = idAt(run, 'id', 'run_id') ?? place;
      const above = idAt(run, 'parent_run_id') ?? parent;
      const trace = idAt(run, 'trace_id') ?? traceOfRun.get(above ?? '') ?? above ?? id;
      if (!has(run, 'trace_id')) traceOfRun.set(id, trace);
      collector.add({ ...readSpan(run, trace, parent), id }, place);
      for (const child of objectsAt(run, 'child_runs')) add(child, place, id);
    }

    return {
      owns: (record) => halves.has(idAt(record, 'id') ?? ''),
      read(record, place) {
        const id = idAt(record, 'id', 'run_id') ?? place;
        const run = {
          ...halves.get(id)?.run,
          ...Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null)),
        };
        halves.delete(id);
        if (has(run, 'run_type') && has(run, 'end_time', 'outputs')) add(run, place);
        else halves.set(id, { run, place });
      },
      flush() {
        for (const { run, place } of halves.values()) add(run, place);
        collector.flush();
      },
    };
  },
};
