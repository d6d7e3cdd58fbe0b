import type { Json } from './json';
import type { ToolSpec } from './tool';

export interface ToolCall {
  id: string;
  name: string;
  /** The arguments exactly as the model wrote them, which may not be JSON. */
  input: string;
  /** In the library: the tool's own validator has passed the arguments, or found this error. */
  checked?: { error?: string };
}

/** The task, or a nudge: user-role text is the one form that every API accepts in mid-conversation. */
export interface UserMessage {
  role: 'user';
  text: string;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** Signed reasoning and the like, which only the provider that wrote it reads. */
  replay?: Json;
  /** The mock's answer says that it left a part of the task undone, so the run ends as `gave-up`. */
  gaveUp?: true;
}

export interface ToolMessage {
  role: 'tool';
  callId: string;
  name: string;
  text: string;
  isError: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

/**
 * What a model sees. The first message is the task. `messages` only ever grows, and a history that is rewritten
 * is a new array, so a reader may keep a cursor into it and never read a message twice.
 */
export interface Context {
  system: string;
  tools: readonly ToolSpec[];
  messages: readonly Message[];
}

/** Starts the result of a call that never ran. */
export const NOT_RUN = 'Not run:';
