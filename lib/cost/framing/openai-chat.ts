import type { Rules, Setup } from './framing';
import { isBeforeReasoning, openAiRules } from './openai';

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
