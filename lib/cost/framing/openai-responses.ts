import type { Rules, Setup } from './framing';
import { isBeforeReasoning, openAiRules } from './openai';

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
