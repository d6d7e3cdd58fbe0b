import type { Api } from '../../core/providers';
import { anthropicRules } from './anthropic';
import type { RequestOptions, Rules, Setup } from './framing';
import { geminiRules } from './gemini';
import { openAiChatRules, openAiResponsesRules } from './openai';
import { openAiCompatibleRules } from './openai-compatible';

/** `host` is a host name or a whole address. The mock is `simulated`. */
export type Target = { api: Api; model: string; host?: string } | 'simulated';

const RULES: Record<Api, (setup: Setup) => Rules> = {
  'openai-chat': openAiChatRules,
  'openai-responses': openAiResponsesRules,
  anthropic: anthropicRules,
  gemini: geminiRules,
  'openai-compatible': openAiCompatibleRules,
};

export function rulesFor(target: Target, options: RequestOptions = {}): Rules {
  if (target === 'simulated') return openAiChatRules({ model: 'gpt-4o', host: '' });
  return RULES[target.api]({ ...options, model: target.model.toLowerCase(), host: target.host ?? '' });
}
