// The parts of each API's replies that the comparison reads.

interface Details {
  cached_tokens?: number;
  cache_write_tokens?: number;
  reasoning_tokens?: number;
  thinking_tokens?: number;
}

interface ChatUsage {
  prompt_tokens: number;
  total_tokens: number;
  cost?: number;
  prompt_tokens_details?: Details;
  completion_tokens_details?: Details;
}

interface ChatDelta {
  content?: string;
  tool_calls?: { index?: number; id?: string; function: { name: string; arguments?: string } }[];
}

export interface ChatEvent {
  choices?: { delta?: ChatDelta; message?: ChatDelta; finish_reason?: string }[];
  usage?: ChatUsage;
  x_groq?: { usage?: ChatUsage };
}

export interface ResponsesEvent {
  response?: ResponsesEvent;
  status: string;
  output: { type: string; content: { text: string }[]; call_id: string; name: string; arguments: string }[];
  usage: { input_tokens: number; output_tokens: number; input_tokens_details: Details; output_tokens_details: Details };
}

export interface AnthropicUsage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens_details?: Details;
}

export interface AnthropicEvent {
  index?: number;
  message?: { usage: AnthropicUsage };
  usage?: Partial<AnthropicUsage>;
  content_block?: { type: string; id: string; name: string };
  delta?: { text?: string; partial_json?: string; stop_reason?: string };
}

interface GeminiPart {
  thought?: boolean;
  text?: string;
  functionCall?: { id?: string; name: string; args?: object };
}

export interface GeminiEvent {
  candidates?: [{ content?: { parts?: GeminiPart[] }; finishReason?: string }];
  usageMetadata?: {
    promptTokenCount: number;
    totalTokenCount: number;
    cachedContentTokenCount?: number;
    thoughtsTokenCount?: number;
  };
}

export interface WireError {
  message: string;
  type?: string;
  code?: string | number;
  status_code?: number;
  details?: { reason?: string; retryDelay?: string }[];
}

/** The fields of all four APIs. A real event has those of only one. */
export type WireEvent = ChatEvent & ResponsesEvent & AnthropicEvent & GeminiEvent & { error?: WireError };
