import { asSchema, type ToolSet, wrapLanguageModel } from 'ai';
import { InputError } from '../../core/errors';
import { formatList } from '../../core/format';
import { copyJson, type JsonObject } from '../../core/json';
import type { Api } from '../../core/providers';
import { activeGuards } from '../../guards/registry';
import { fitToLoop, warnOnce } from '../gaps';
import { createMonitor } from '../monitor';
import { readGuards } from '../options';
import type { ToolDeclaration } from '../types';
import type { Guarded, GuardOptions } from './api';
import { createMiddleware } from './middleware';
import { forcesCall, type Request } from './sdk';
import { Session } from './session';
import { loopSettingsFor, registerIntegration } from './telemetry';
import { gateTools, requireGated, toSdkTools } from './tools';
import { createTurns } from './turn';

export * from './api';

const API_OF_PROVIDER: Record<string, Api> = {
  'openai.responses': 'openai-responses',
  'openai.chat': 'openai-chat',
  'anthropic.messages': 'anthropic',
  'google.generative-ai': 'gemini',
};

/** From the tools, not from the first request: `activeTools` may hold some of them back for later. */
function declare(tools: ToolSet, traits: GuardOptions<ToolSet>['traits'] = {}): Promise<ToolDeclaration[]> {
  const stray = Object.keys(traits).filter((name) => !Object.hasOwn(tools, name));
  if (stray.length > 0) throw new InputError(`traits: there is no tool named ${formatList(stray, 'or')}.`);
  return Promise.all(
    Object.entries(tools).map(async ([name, { description, inputSchema }]) => {
      const given = traits[name];
      const schema = copyJson<JsonObject>(await asSchema(inputSchema).jsonSchema);
      const takesObject = [schema.type ?? 'object'].flat().includes('object');
      const parameters = takesObject ? schema : { type: 'object', properties: { input: schema } };
      return {
        name,
        ...(typeof description === 'string' && { description }),
        parameters,
        ...(typeof given === 'string' ? { sideEffect: given } : given),
      };
    }),
  );
}

const FORCED_CALL = 'toolChoice forces a call, so the run ended after it. Give guard() a stopWhen to go on.';

/** Every step would have to make a call, and none could end the loop. A `prepareStep` forces only its own step. */
function forcesEveryStep({ toolChoice, tools: offered = [] }: Request, tools: ToolSet): boolean {
  const canEnd = toolChoice?.type === 'required' && offered.some(({ name }) => tools[name] && !tools[name].execute);
  return forcesCall(toolChoice) && forcesCall((loopSettingsFor(tools) ?? { toolChoice }).toolChoice) && !canEnd;
}

/** Puts one run of the AI SDK's loop under the guards. */
export function guard<Tools extends ToolSet>(options: GuardOptions<Tools>): Guarded<Tools> {
  const { model, tools = {}, traits, approve, onEnd, stopWhen, onWarning = warnOnce, ...rest } = options;
  if (typeof model === 'string' || model.specificationVersion === 'v2') {
    throw new InputError("guard() needs a model object of AI SDK 6 or later, such as gateway('openai/gpt-4o').");
  }
  const { provider, modelId } = model;
  const guards = readGuards(rest.guards);
  const ungated = Object.entries<ToolSet[string]>(tools).flatMap(([name, { execute }]) => (execute ? [] : name));
  if (ungated.length > 0)
    onWarning(`No guard can hold back ${formatList(ungated, 'or')}: only a tool with execute is gated.`);

  const session = new Session({
    approve,
    onEnd,
    async createMonitor(chat) {
      const agent = { tools: await declare(tools, traits), model: modelId, provider, api: API_OF_PROVIDER[provider] };
      return createMonitor({ ...rest, ...agent, ...chat, task: '', guards, onWarning });
    },
  });
  const brought = activeGuards(fitToLoop(guards, []).guards).flatMap(({ guard }) => guard.tools ?? []);
  const gated = gateTools({ ...tools, ...toSdkTools(brought) }, session);
  const nextTurn = createTurns(session, gated, onWarning);
  registerIntegration();

  let wasStepGuarded = false;
  let isSingleStep = false;
  const middleware = createMiddleware(async (request, inner) => {
    requireGated(request);
    const turn = await nextTurn(request, inner);
    wasStepGuarded = true;
    isSingleStep = !stopWhen && forcesEveryStep(request, gated);
    return turn;
  });
  return {
    settings: {
      model: wrapLanguageModel({ model, middleware }),
      tools: gated as Tools,
      // No guard stops the loop here. The wrapped model does, with a last step that says why.
      async stopWhen(loop) {
        if (!wasStepGuarded)
          throw new InputError('A step used a model that is not the one in the settings of guard().');
        wasStepGuarded = false;
        if (isSingleStep && session.step && !session.isStopped()) {
          session.endByStopWhen(FORCED_CALL);
          return true;
        }
        const conditions = [stopWhen ?? []].flat();
        const stops = (await Promise.all(conditions.map((condition) => condition(loop as never)))).some(Boolean);
        if (stops) session.endByStopWhen();
        return stops;
      },
    },
    result: () => session.result(),
  };
}
