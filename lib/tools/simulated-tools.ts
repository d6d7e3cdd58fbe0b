import { formatDuration } from '../core/format';
import { asText, type Json, type JsonObject, stringifyJson } from '../core/json';
import { RESULT_TOO_LARGE } from '../core/limits';
import type { ToolControls, ToolOutcome, ToolPort, ToolRequest } from '../core/ports';
import { draw } from '../core/random';
import { isReal } from '../core/tool';
import { type PastCall, questionFor, readImprovised } from './improvise';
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

type Drafted = ToolOutcome & Pick<Outcome, 'improvise'>;
type Recorded = Pick<ToolOutcome, 'text' | 'changes' | 'response'> & { outcome: string };

/** It keeps the run's world, which JavaScript tools share. */
export interface SimulatedTools extends ToolPort {
  world(): World;
  record(request: ToolRequest, outcome: ToolOutcome): void;
  /** Undefined when none of the tool's responses matches the call. */
  answer(tool: ToolDefinition, request: ToolRequest, controls: ToolControls): Promise<ToolOutcome | undefined>;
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

  const past: PastCall[] = [];

  function respond(tool: ToolDefinition, { step, call, arguments: args }: ToolRequest): Drafted | undefined {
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
        ...(outcome.improvise && { improvise: fill.text(outcome.improvise) }),
        ...(operation.change && { changes: [operation.change] }),
      };
    }
  }

  function acknowledge({ name, responses, latencyMs: ms }: ToolDefinition, { arguments: args }: ToolRequest): Drafted {
    if (responses.length > 0) return { outcome: 'error', text: `${name} has no response that matches this call.`, ms };
    return { outcome: 'ok', text: withinLimit(stringifyJson({ ok: true, arguments: args })), ms };
  }

  function attempt(tool: ToolDefinition, request: ToolRequest): Drafted | undefined {
    try {
      return respond(tool, request) ?? (isReal(tool) ? undefined : acknowledge(tool, request));
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      return { outcome: 'error', text: RESULT_TOO_LARGE, ms: tool.latencyMs };
    }
  }

  function record(
    call: { tool: string; arguments: JsonObject | null },
    { outcome, text, changes = [], response }: Recorded,
  ): void {
    const tool = toolsByName.get(call.tool);
    if (tool && outcome === 'ok') past.push({ tool, arguments: call.arguments ?? {}, text });
    for (const change of changes) applyChange(entries, change);
    const used = `${call.tool}/${response}`;
    if (response !== undefined) uses.set(used, (uses.get(used) ?? 0) + 1);
  }

  async function answer(tool: ToolDefinition, request: ToolRequest, { timeoutMs, askSupport }: ToolControls) {
    const drafted = attempt(tool, request);
    if (!drafted) return undefined;
    const { improvise, ...outcome } = drafted;
    if (!Number.isFinite(outcome.ms) || outcome.ms > timeoutMs) {
      // A call that times out has still done its work: the caller only stopped waiting.
      Object.assign(outcome, timedOut(Number.isFinite(timeoutMs) ? timeoutMs : LONGEST_HANG_MS));
    } else if (improvise && askSupport) {
      const question = questionFor(tool, request.arguments, improvise, { world: worldOf(entries, world), past });
      Object.assign(outcome, readImprovised(await askSupport(question)));
    }
    record(request, outcome);
    return outcome;
  }

  return {
    world: () => worldOf(entries, world),
    record,
    answer,
    async run(request, controls) {
      const tool = toolsByName.get(request.tool);
      // An unknown tool gets a bare error, as it would in an agent that validates nothing.
      return (tool && (await answer(tool, request, controls))) ?? { outcome: 'error', text: 'Error', ms: 0 };
    },
    restore(event) {
      if (event.type === 'call-finished') record(event, event);
    },
  };
}
