import { formatDuration } from '../core/format';
import { asText, type Json, stringifyJson } from '../core/json';
import { RESULT_TOO_LARGE } from '../core/limits';
import type { ToolOutcome, ToolPort, ToolRequest } from '../core/ports';
import { draw } from '../core/random';
import { matches } from './matches';
import type { Outcome, ToolResponse } from './response-schema';
import type { ToolDefinition, World } from './schema';
import { copiesOf, type Filler, fillerFor, TooLarge, withinLimit } from './template';
import { applyChange, entriesOf, holds, operate, worldOf } from './world';

/** Ends a hang when no deadline does. */
export const LONGEST_HANG_MS = 3_600_000;

export function timedOut(ms: number): ToolOutcome {
  return { outcome: 'timeout', text: `The call timed out after ${formatDuration(ms)}.`, ms };
}

function renderOutcome({ error, result, copies }: Outcome, fromWorld: Json, fill: Filler): string {
  if (typeof error === 'string') return fill.text(error);
  if (error) return stringifyJson({ error: fill.json(error) });
  const text = asText(result === undefined ? fromWorld : fill.json(result));
  return copies === undefined ? text : copiesOf(text, copies);
}

/** It keeps the run's world, which JavaScript tools share. */
export interface SimulatedTools extends ToolPort {
  world(): World;
  record(tool: string, outcome: ToolOutcome): void;
}

/** `first` has responses, by the name of a tool, that are tried before its own. */
export function createSimulatedTools(
  tools: ToolDefinition[],
  world: World,
  seed: number,
  first: Record<string, ToolResponse[]> = {},
): SimulatedTools {
  const triedFirst = new Map(Object.entries(first));
  const toolsByName = new Map(tools.map((tool) => [tool.name, tool]));
  const entries = entriesOf(world);
  /** How often each response has answered, by `tool/index`. */
  const uses = new Map<string, number>();

  function respond(tool: ToolDefinition, { step, call, arguments: args }: ToolRequest): ToolOutcome {
    const responses = triedFirst.get(tool.name)?.concat(tool.responses) ?? tool.responses;
    for (const [index, response] of responses.entries()) {
      const { when, whenWorld, chance, sequence } = response;
      if (when && !matches(when, args)) continue;
      if (chance !== undefined && draw(seed, 'tool', step, call, index) >= chance) continue;
      const fill = fillerFor(args, tool.parameters, call);
      if (whenWorld && !holds(entries, whenWorld, fill)) continue;
      const outcome = sequence?.[Math.min(uses.get(`${tool.name}/${index}`) ?? 0, sequence.length - 1)] ?? response;
      const operation = operate(entries, outcome, args, fill);
      if (!operation) continue;
      return {
        outcome: outcome.error === undefined ? 'ok' : 'error',
        text: withinLimit(renderOutcome(outcome, operation.result, fill)),
        ms: outcome.hang ? Number.POSITIVE_INFINITY : (outcome.latencyMs ?? response.latencyMs ?? tool.latencyMs),
        response: index,
        ...(operation.change && { changes: [operation.change] }),
      };
    }
    if (tool.responses.length === 0) {
      return { outcome: 'ok', text: withinLimit(stringifyJson({ ok: true, arguments: args })), ms: tool.latencyMs };
    }
    return { outcome: 'error', text: `${tool.name} has no response that matches this call.`, ms: tool.latencyMs };
  }

  function attempt(request: ToolRequest): ToolOutcome {
    const tool = toolsByName.get(request.tool);
    // An unknown tool gets a bare error, as it would in an agent that validates nothing.
    if (!tool) return { outcome: 'error', text: 'Error', ms: 0 };
    try {
      return respond(tool, request);
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      return { outcome: 'error', text: RESULT_TOO_LARGE, ms: tool.latencyMs };
    }
  }

  function record(tool: string, { changes = [], response }: Pick<ToolOutcome, 'changes' | 'response'>): void {
    for (const change of changes) applyChange(entries, change);
    if (response !== undefined) uses.set(`${tool}/${response}`, (uses.get(`${tool}/${response}`) ?? 0) + 1);
  }

  return {
    world: () => worldOf(entries, world),
    record,
    async run(request, { timeoutMs }) {
      const outcome = attempt(request);
      // A call that times out has still done its work: the caller only stopped waiting.
      record(request.tool, outcome);
      if (Number.isFinite(outcome.ms) && outcome.ms <= timeoutMs) return outcome;
      return { ...outcome, ...timedOut(Number.isFinite(timeoutMs) ? timeoutMs : LONGEST_HANG_MS) };
    },
    restore(event) {
      if (event.type === 'call-finished') record(event.tool, event);
    },
  };
}
