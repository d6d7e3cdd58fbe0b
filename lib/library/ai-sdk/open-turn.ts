import type { Usage } from '../../core/money';
import { textOf } from '../calls';
import type { MadeCall, Stop } from '../types';
import type { Deadline } from './deadline';
import type { Edits } from './edits';
import type { CallPart, Ending, ProviderPart, Request } from './sdk';

export interface WholeReply extends Ending {
  text: string;
  reasoning: string;
  calls: CallPart[];
  /** The calls that the provider ran itself, and their results. */
  providerParts: ProviderPart[];
}

/** A model call that the guards have let through. */
export interface OpenTurn {
  do: 'go';
  request: Request;
  /** The request without the budget's cap, where the program set none of its own. */
  uncapped?: Request;
  deadline: Deadline;
  /** What the reply is to carry along, and whether any edit at all comes before it. */
  edits?: Edits;
  followsEdits: boolean;
  /** Judges the reply and each of its calls. Gives the calls for the SDK to carry out, in place of `calls`. */
  reply(reply: WholeReply): Promise<CallPart[]>;
  /** Gives a call that keeps the SDK's loop going if the deadline cut the turn off, and otherwise none. */
  fail(error: unknown, partialText?: string): CallPart[];
}

export type Turn = OpenTurn | (Stop & Pick<OpenTurn, 'edits'>);

export function usageOf({ inputTokens, outputTokens }: Ending['usage']): Usage | undefined {
  const { total: input, cacheRead, cacheWrite } = inputTokens;
  const { total: output, reasoning } = outputTokens;
  // No request is empty, so a zero says that the host sent no count.
  return input && output !== undefined ? { input, output, cacheRead, cacheWrite, reasoning } : undefined;
}

export function providerCallsIn(parts: ProviderPart[]): MadeCall[] {
  const calls = parts.filter((part) => part.type === 'tool-call');
  return parts
    .filter((part) => part.type === 'tool-result')
    .map(({ toolName, toolCallId, result, isError }) => ({
      name: toolName,
      arguments: calls.find((call) => call.toolCallId === toolCallId)?.input,
      result: isError ? new Error(textOf(result)) : result,
    }));
}
