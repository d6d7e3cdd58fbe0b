import { stringifyJson } from '../../core/json';
import type { Message } from '../../core/messages';
import type { CountTokens } from '../../core/ports';
import { sumOf } from '../../core/sum';
import type { Framing, OutputSchema, Rules, Setup } from './framing';
import { mostInKnown } from './text-counts';
import { asTypeScript } from './typescript-tools';

/** What differs between Chat and Responses, and between the models before and after reasoning came. */
interface OpenAiTemplate {
  /** Opens the reply. */
  priming: number;
  /** The hidden prompt that comes with tools, apart from their definitions. */
  toolPrompt: number;
  /** Whether tools are written inside a system message, which is added if there is none. */
  toolsInSystem: boolean;
  schemaPrompt: number;
  call: number;
  /** Wraps the calls of a parallel turn. */
  parallel: number;
  /** Whether the results of a parallel turn are written as JSON strings. */
  escapesParallelResults: boolean;
}

const MESSAGE = 4;
/** A reasoning model's turn names its channel. */
const CHANNEL = 2;

/** An id that we don't know is taken for a newer model. */
export const isBeforeReasoning = (model: string): boolean => /gpt-(3|4)/.test(model);

/** The decoder enforces these, so the model is not shown them. */
const UNSHOWN = new Set(['required', 'additionalProperties', '$schema']);

function schemaText({ name, description, schema }: OutputSchema): string {
  const shown = stringifyJson(schema, (key, value) =>
    UNSHOWN.has(key) && (typeof value !== 'object' || Array.isArray(value)) ? undefined : value,
  );
  return `## ${name}\n\n${description && `// ${description}\n`}${shown}`;
}

function frame(setup: Setup, template: OpenAiTemplate, count: CountTokens): Framing {
  const { outputSchema, speakers = [] } = setup;
  const channel = isBeforeReasoning(setup.model) ? 0 : CHANNEL;

  function message(current: Message, turnCalls: number): number {
    if (current.role === 'user') return MESSAGE + count(current.text);
    if (current.role === 'tool') {
      const escaped = template.escapesParallelResults && turnCalls > 1;
      return MESSAGE + count(current.name) + count(escaped ? stringifyJson(current.text) : current.text);
    }
    const { text, calls } = current;
    const callTokens = sumOf(calls, (call) => template.call + count(call.name) + count(call.input));
    return MESSAGE + channel + count(text) + callTokens + (calls.length > 1 ? template.parallel : 0);
  }

  return {
    opening(system, hasTools) {
      const hasSystem = system !== '' || outputSchema || (hasTools && template.toolsInSystem);
      const schema = outputSchema ? template.schemaPrompt + count(schemaText(outputSchema)) : 0;
      return template.priming + (hasSystem ? MESSAGE : 0) + count(system) + schema + sumOf(speakers, count);
    },
    tools: (tools) => template.toolPrompt + count(asTypeScript(tools)),
    message,
  };
}

function openAiRules(setup: Setup, template: OpenAiTemplate, billsReasoning: Rules['billsReasoning']): Rules {
  return {
    frame: (count) => frame(setup, template, count),
    likely: (count) => count,
    most: mostInKnown,
    // Some calls are also billed for a reasoning model's own preamble, or for a hidden tool that makes parallel calls.
    slack: { always: isBeforeReasoning(setup.model) ? 24 : 128, withTools: 320 },
    billsReasoning,
  };
}

const NAMED_CHOICE = 9;
/** From GPT-5, Chat explains parallel calls at length. */
const GPT_5_TOOL_PROMPT = 80;

export function openAiChatRules(setup: Setup): Rules {
  const older = isBeforeReasoning(setup.model);
  const toolPrompt = older ? -1 : /^o\d/.test(setup.model) ? 3 : GPT_5_TOOL_PROMPT + 4;
  const template = {
    priming: older ? 3 : 2,
    toolPrompt: toolPrompt + (setup.toolChoice === 'named' ? NAMED_CHOICE : 0),
    toolsInSystem: older,
    schemaPrompt: 8,
    call: older ? 5 : 9,
    parallel: older ? 14 : 8,
    escapesParallelResults: true,
  };
  return openAiRules(setup, template, 'never');
}

/** Older models are told in words that they must call a tool. */
const FORCED_CHOICE = 9;

export function openAiResponsesRules(setup: Setup): Rules {
  const older = isBeforeReasoning(setup.model);
  const forced = setup.toolChoice === 'required' || setup.toolChoice === 'named';
  const template = {
    priming: older ? 3 : 2,
    toolPrompt: older ? -3 + (forced ? FORCED_CHOICE : 0) : 2,
    toolsInSystem: false,
    schemaPrompt: 2,
    call: older ? 6 : 9,
    parallel: older ? -2 : 8,
    escapesParallelResults: false,
  };
  return openAiRules(setup, template, 'always');
}
