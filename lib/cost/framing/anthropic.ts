import { isJsonObject, parseStructure } from '../../core/json';
import type { Message, ToolCall } from '../../core/messages';
import type { CountTokens } from '../../core/ports';
import { sumOf } from '../../core/sum';
import { type Framing, findFamily, type Rules, type Setup, spacedJson } from './framing';
import { mostInUnknown, scaled } from './text-counts';

/** The hidden system prompt that comes with tools: when the model may choose, and when it must call one. */
type ToolPrompt = readonly [free: number, forced: number];

const TOOL_PROMPTS: [RegExp, ToolPrompt][] = [
  [/3-opus/, [530, 281]],
  [/3-sonnet/, [159, 235]],
  [/3-(5-)?haiku/, [264, 355]],
  [/3-5-sonnet/, [294, 261]],
  [/3-7-sonnet|(sonnet|opus)-4(-[01])?(?!-?\d\b)|4-(sonnet|opus)/, [313, 315]],
  [/4-[56]\b/, [496, 588]],
  [/4-7\b/, [675, 804]],
  [/4-8\b/, [290, 410]],
];
const NEWEST_TOOL_PROMPT: ToolPrompt = [320, 440];
const LARGEST_TOOL_PROMPT = 804;

const OLD_VOCABULARY = /claude-(v?[123]|instant|4-(sonnet|opus))|(haiku|sonnet|opus)-4(?!-([7-9]|\d\d)\b)/;

const PRIMING = 3;
const MESSAGE = 4;
const TOOL = 4;
const NAMED_CHOICE = 12;
const SCHEMA_PROMPT = 125;
const THINKING_PROMPT = { manual: 29, adaptive: 12 };
const TASK_BUDGET_PROMPT = 36;

/** Calls and results are written as XML, with a tag for each argument. */
const XML = { turn: 14, call: 8, argument: 11, result: 17, parallelResult: 14 };

function argumentCount({ input }: ToolCall): number {
  const parsed = parseStructure(input);
  return isJsonObject(parsed) ? Object.keys(parsed).length : 1;
}

function frame(setup: Setup, [free, forced]: ToolPrompt, count: CountTokens): Framing {
  const { toolChoice, outputSchema, thinking, taskBudget } = setup;
  const toolPrompt = toolChoice === 'named' ? forced + NAMED_CHOICE : toolChoice === 'required' ? forced : free;
  const callTokens = (call: ToolCall) =>
    XML.call + XML.argument * argumentCount(call) + count(call.name) + count(call.input);

  function message(current: Message, turnCalls: number): number {
    const text = count(current.text);
    if (current.role === 'tool') return text + XML.result + (turnCalls > 1 ? XML.parallelResult : 0);
    if (current.role === 'user' || current.calls.length === 0) return text + MESSAGE;
    return text + MESSAGE + XML.turn + sumOf(current.calls, callTokens);
  }

  return {
    opening: (system) =>
      PRIMING +
      count(system) +
      (outputSchema ? SCHEMA_PROMPT + count(spacedJson(outputSchema.schema)) : 0) +
      (thinking ? THINKING_PROMPT[thinking] : 0) +
      (taskBudget ? TASK_BUDGET_PROMPT : 0),
    tools: (tools) =>
      toolPrompt +
      sumOf(tools, ({ name, description, parameters }) => TOOL + count(spacedJson({ name, description, parameters }))),
    message,
  };
}

export function anthropicRules(setup: Setup): Rules {
  const model = setup.model.replaceAll('.', '-');
  const known = findFamily(model, TOOL_PROMPTS);
  const older = OLD_VOCABULARY.test(model);
  return {
    frame: (count) => frame(setup, known ?? NEWEST_TOOL_PROMPT, count),
    likely: scaled(older ? 1.08 : 1.45),
    most: mostInUnknown(older ? 1.35 : 1.9),
    slack: { always: 64, withTools: known ? 100 : LARGEST_TOOL_PROMPT },
    billsReasoning: 'always',
  };
}
