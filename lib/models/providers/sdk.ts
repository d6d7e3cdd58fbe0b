import type { LanguageModelV3, LanguageModelV3FunctionTool, SharedV3ProviderOptions } from '@ai-sdk/provider';
import { type JsonObject, readJson, stringifyJson } from '../../core/json';
import type { Dialect } from './dialect';

interface SdkUse {
  /** The address and a stand-in key are always passed, so that the SDK reads neither from the environment. */
  open(settings: { baseURL: string; apiKey: string; fetch: typeof fetch }): LanguageModelV3;
  options?: SharedV3ProviderOptions;
  /** Changes a tool before the SDK sees it. */
  tool?(tool: LanguageModelV3FunctionTool): LanguageModelV3FunctionTool;
  /** Changes the body that the SDK wrote. */
  body?(body: JsonObject, tools: LanguageModelV3FunctionTool[]): void;
}

function toEventStream(batches: AsyncIterator<JsonObject[]>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      const next = await batches.next();
      if (next.done) return controller.close();
      controller.enqueue(encoder.encode(next.value.map((event) => `data: ${stringifyJson(event)}\n\n`).join('')));
    },
  });
}

/** Lets a package of the AI SDK write the request and read the reply. It sends nothing itself. */
export function streamThroughSdk(sdk: SdkUse): Dialect['stream'] {
  return async function* ({ baseURL, tools, ...settings }, send) {
    function mend(text: string): string {
      if (!sdk.body) return text;
      const body: JsonObject = readJson(text);
      sdk.body(body, tools);
      return stringifyJson(body);
    }
    const fetch: typeof globalThis.fetch = async (url, init) =>
      new Response(toEventStream(await send(String(url), mend(String(init?.body)))));
    const { stream } = await sdk.open({ baseURL, apiKey: 'unused', fetch }).doStream({
      ...settings,
      tools: tools.length > 0 ? tools.map((tool) => sdk.tool?.(tool) ?? tool) : undefined,
      providerOptions: sdk.options,
    });
    const parts = stream.getReader();
    for (let next = await parts.read(); !next.done; next = await parts.read()) yield [next.value];
  };
}
