// Two things about the SDK's loop reach neither its model nor its tools: the settings of its call, and that it has ended.
// A callback in the settings would replace the program's own, so they are heard through a telemetry integration, which
// adds to any others. It knows a run by objects that only that run has, and holds on to nothing.
import { type Metadata, type Request, SEND_BACK } from './sdk';

interface StartEvent {
  tools?: Record<string, object | undefined>;
  maxRetries?: number;
  toolChoice?: Request['toolChoice'] | string;
}

interface EndEvent {
  steps?: readonly { content?: readonly { type: string; isAutomatic?: boolean; providerMetadata?: Metadata }[] }[];
}

/** By a run's `SEND_BACK` tool. */
const loopSettings = new WeakMap<object, Omit<StartEvent, 'tools'>>();
/** By the mark on a call. */
const endListeners = new WeakMap<object, (awaitsApproval: boolean) => void>();

function onStart({ tools, maxRetries, toolChoice }: StartEvent): void {
  const tool = tools?.[SEND_BACK];
  if (tool && maxRetries !== undefined && !loopSettings.has(tool)) loopSettings.set(tool, { maxRetries, toolChoice });
}

function onEnd({ steps }: EndEvent): void {
  const parts = steps?.at(-1)?.content ?? [];
  const awaitsApproval = parts.some(({ type, isAutomatic }) => type === 'tool-approval-request' && !isAutomatic);
  for (const { providerMetadata } of parts) endListeners.get(providerMetadata?.reins ?? {})?.(awaitsApproval);
}

/** AI SDK 6 calls `onFinish`, and 7 calls `onEnd`. */
const INTEGRATION = { onStart, onEnd, onFinish: onEnd };

/** Both versions read this list. The function that adds to it has another name in each. */
export function registerIntegration(): void {
  const registry = globalThis as { AI_SDK_TELEMETRY_INTEGRATIONS?: object[] };
  registry.AI_SDK_TELEMETRY_INTEGRATIONS ??= [];
  if (!registry.AI_SDK_TELEMETRY_INTEGRATIONS.includes(INTEGRATION))
    registry.AI_SDK_TELEMETRY_INTEGRATIONS.push(INTEGRATION);
}

/** The settings of the loop that was given these tools. Undefined if the SDK has not said. */
export const loopSettingsFor = (tools: NonNullable<StartEvent['tools']>) => loopSettings.get(tools[SEND_BACK] ?? {});

/** Calls `listener` if a loop ends on the step that holds this mark. */
export function onLoopEnd(mark: object, listener: (awaitsApproval: boolean) => void): void {
  endListeners.set(mark, listener);
}
