import { asSchema, type ToolSet, wrapLanguageModel } from 'ai';
import { InputError } from '../../core/errors';
import { listOf } from '../../core/format';
import { copyJson, stringifyJson } from '../../core/json';
import type { Api } from '../../core/providers';
import { activeGuards } from '../../guards/registry';
import { fitToLoop, warnOnce } from '../gaps';
import { createMonitor } from '../monitor';
import { readGuards } from '../options';
import type { Monitor, ToolDeclaration } from '../types';
import { middlewareOf } from './middleware';
import { textOfMessage } from './prompt';
import type { Request } from './sdk';
import { openSession } from './session';
import { type GatedCall, gatedTools, requireGated } from './tools';
import type { Guarded, GuardOptions } from './types';

export type * from './types';

const API_OF_PROVIDER: Record<string, Api> = {
  'openai.responses': 'openai-responses',
  'openai.chat': 'openai-chat',
  'anthropic.messages': 'anthropic',
  'google.generative-ai': 'gemini',
};

/** From the tools, not from the first request: `activeTools` may hold some of them back for later. */
function declare(tools: ToolSet, traits: GuardOptions<ToolSet>['traits'] = {}): Promise<ToolDeclaration[]> {
  const stray = Object.keys(traits).filter((name) => !Object.hasOwn(tools, name));
  if (stray.length > 0) throw new InputError(`traits: there is no tool named ${listOf(stray, 'or')}.`);
  return Promise.all(
    Object.entries(tools).map(async ([name, { description, inputSchema }]) => {
      const given = traits[name];
      const parameters = copyJson<object>(await asSchema(inputSchema).jsonSchema);
      return {
        name,
        ...(typeof description === 'string' && { description }),
        parameters,
        ...(typeof given === 'string' ? { sideEffect: given } : given),
      };
    }),
  );
}

/** Puts one run of the AI SDK's loop under the guards. */
export function guard<Tools extends ToolSet>(options: GuardOptions<Tools>): Guarded<Tools> {
  const { model, tools = {}, traits, approve, onEnd, onWarning = warnOnce, ...rest } = options;
  if (typeof model === 'string' || model.specificationVersion === 'v2') {
    throw new InputError("guard() needs a model object of AI SDK 6 or later, such as gateway('openai/gpt-4o').");
  }
  const { provider, modelId } = model;
  const guards = readGuards(rest.guards);
  const ungated = Object.entries<ToolSet[string]>(tools).flatMap(([name, { execute }]) => (execute ? [] : name));
  if (ungated.length > 0)
    onWarning(`No guard can hold back ${listOf(ungated, 'or')}: only a tool with execute is gated.`);

  const calls = new Map<string, GatedCall>();
  let monitor: Monitor | undefined;
  let session: Promise<ReturnType<typeof openSession>> | undefined;

  async function start(request: Request) {
    const textBy = (isSystem: boolean) =>
      request.prompt.flatMap((each) => ((each.role === 'system') === isSystem ? textOfMessage(each) : [])).join('\n\n');
    const schema = request.responseFormat?.type === 'json' ? stringifyJson(request.responseFormat) : '';
    monitor = await createMonitor({
      ...rest,
      guards,
      system: textBy(true) + schema,
      task: textBy(false),
      tools: await declare(tools, traits),
      model: modelId,
      api: API_OF_PROVIDER[provider],
      maxOutputTokens: request.maxOutputTokens,
      onWarning,
    });
    return openSession(monitor, request, calls, { approve, onEnd, onWarning });
  }

  let wasStepGuarded = false;
  const middleware = middlewareOf(async (request) => {
    requireGated(request);
    wasStepGuarded = true;
    session ??= start(request);
    return (await session)(request);
  });
  const brought = activeGuards(fitToLoop(guards, []).guards).flatMap(({ guard }) => guard.tools ?? []);
  return {
    settings: {
      model: wrapLanguageModel({ model, middleware }),
      tools: gatedTools(tools, brought, calls) as Tools,
      // The guards end the loop with a last step that says why, which they can do only through their own model.
      stopWhen() {
        if (!wasStepGuarded)
          throw new InputError('A step used a model that is not the one in the settings of guard().');
        wasStepGuarded = false;
        return false;
      },
    },
    result: () => monitor?.result(),
  };
}
