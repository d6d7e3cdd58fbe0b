// The part of Chat Completions that passes between Reins and llama.cpp.
import type { JsonObject } from '../../core/json';

export interface ChatMessage {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface ChatTool {
  function: { name: string; description?: string; parameters: JsonObject };
}

export interface ChatRequest {
  messages: ChatMessage[];
  tools?: ChatTool[];
  response_format?: JsonObject;
}

export interface ChatDelta {
  content?: string | null;
  tool_calls?: { index: number; id?: string; function?: { name?: string; arguments?: string } }[];
}

export interface ChatChunk {
  choices: { delta: ChatDelta }[];
}

export interface LoadedModel {
  chatTemplate: string;
  /** Streams one reply. Rejects with a message that is fit to show. */
  complete(request: ChatRequest, signal: AbortSignal, onChunk: (chunk: ChatChunk) => void): Promise<void>;
}

/** Lends a model to one caller at a time, and loads it first if need be. */
export type WithModel = <Result>(
  id: string,
  signal: AbortSignal,
  use: (model: LoadedModel) => Promise<Result>,
) => Promise<Result>;
