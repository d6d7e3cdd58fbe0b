import type { Message } from '../../core/messages';
import type { CountTokens } from '../../core/ports';
import { sumOf } from '../../core/sum';
import { anthropicRules } from './anthropic';
import { type Framing, findFamily, type Rules, type Setup, spacedJson } from './framing';
import { geminiRules } from './gemini';
import { isBeforeReasoning, openAiChatRules, openAiResponsesRules } from './openai';
import { mostInUnknown } from './text-counts';
import { asTypeScript } from './typescript-tools';

/** What a family's chat template adds, in tokens. */
interface ChatTemplate {
  preamble: number;
  message: number;
  toolPrompt: number;
  /** For a call and its result together. */
  call: number;
  typeScriptTools?: boolean;
}

const CHAT_ML: ChatTemplate = { preamble: 3, message: 5, toolPrompt: 78, call: 16 };

const TEMPLATES: [RegExp, ChatTemplate][] = [
  [/gpt-oss/, { preamble: 63, message: 4, toolPrompt: 20, call: 20, typeScriptTools: true }],
  [/deepseek/, { preamble: 2, message: 2, toolPrompt: 215, call: 40 }],
  [/[a-z]stral|mixtral/, { preamble: 1, message: 2, toolPrompt: 8, call: 10 }],
  [/llama-?4/, { preamble: 5, message: 5, toolPrompt: 635, call: 12 }],
  [/llama-?3/, { preamble: 30, message: 5, toolPrompt: 120, call: 12 }],
  [/grok/, { preamble: 120, message: 4, toolPrompt: 155, call: 60 }],
  [/glm/, { preamble: 4, message: 1, toolPrompt: 90, call: 20 }],
  [/kimi/, { preamble: 3, message: 4, toolPrompt: 6, call: 20 }],
];

function frame(template: ChatTemplate, count: CountTokens): Framing {
  function message(current: Message): number {
    const calls = current.role === 'assistant' ? current.calls : [];
    const callTokens = sumOf(calls, (call) => template.call + count(call.name) + count(call.input));
    return template.message + count(current.text) + callTokens;
  }
  return {
    opening: (system) => template.preamble + (system ? template.message + count(system) : 0),
    tools: (tools) =>
      template.toolPrompt +
      (template.typeScriptTools
        ? count(asTypeScript(tools))
        : sumOf(tools, ({ name, description, parameters }) =>
            count(spacedJson({ type: 'function', function: { name, description, parameters } })),
          )),
    message,
  };
}

/** Gateways pass a closed model's request on to its maker. */
function makersRules(setup: Setup): Rules | undefined {
  const model = setup.model.slice(setup.model.lastIndexOf('/') + 1);
  const own = { ...setup, model };
  if (model.includes('claude')) return anthropicRules(own);
  if (model.startsWith('gemini')) return geminiRules(own);
  if (!/^(gpt-(?!oss)|o\d)/.test(model)) return undefined;
  const throughResponses = setup.host.includes('openrouter') && !isBeforeReasoning(model);
  return throughResponses ? openAiResponsesRules(own) : openAiChatRules(own);
}

/** Room for each call to be wrapped by a wordier template than we expect. */
const WORDIEST: ChatTemplate = { preamble: 0, message: 12, toolPrompt: 0, call: 130 };

export function openAiCompatibleRules(setup: Setup): Rules {
  const template = findFamily(setup.model, TEMPLATES) ?? CHAT_ML;
  const makers = makersRules(setup);
  const schemaBytes = setup.outputSchema ? spacedJson(setup.outputSchema).length + 200 : 0;
  // Any host may serve any model under any name, with a template and a system prompt of its own.
  return {
    frame: makers?.frame ?? ((count) => frame(template, count)),
    frameAtMost: (count) => frame(WORDIEST, count),
    likely: makers?.likely ?? ((count) => count),
    most: mostInUnknown(1.9),
    slack: { always: (setup.model.includes('grok') ? 800 : 200) + schemaBytes, withTools: 750 },
    billsReasoning: 'always',
  };
}
