import type { RunEvent } from '../../core/events';
import type { JsonObject } from '../../core/json';
import type { AssistantMessage } from '../../core/messages';
import type { Usage } from '../../core/money';
import type { ToolSpec } from '../../core/tool';
import type { WireMessage } from '../../requests/wire';
import type { ScenarioInput } from '../../scenario/schema';

/** What a log may know about a message besides its content. Times are milliseconds since 1970. */
export interface Stamps {
  startedAt?: number;
  endedAt?: number;
  model?: string;
  /** What the log calls the model's host, which may have prices of its own. */
  provider?: string;
  /** The provider's id for the reply, by which a second record of it is known. */
  replyId?: string;
  usage?: Usage;
  /** Model calls that the provider made, and billed apart, on the way to this reply. */
  sideCalls?: Stamps[];
  /** The log's own figure, which outranks the price table. */
  costUsd?: number;
  /** The tracer kept no content of this turn, which is not the same as an empty reply. */
  isUntraced?: boolean;
  /** The history before this turn that another run has paid to make, and that this one still sends. */
  inherited?: LoggedMessage[];
}

export type LoggedMessage = WireMessage & Stamps;
export type LoggedTurn = AssistantMessage & Stamps;

/** Of a turn that a log only quotes. It was paid for elsewhere, or not at all. */
export const NO_USAGE: Usage = { input: 0, output: 0 };

export const isTurn = (message: LoggedMessage): message is LoggedTurn => message.role === 'assistant';

export const blankTurn = (stamps?: Stamps): LoggedTurn => ({
  role: 'assistant',
  text: '',
  reasoning: '',
  calls: [],
  ...stamps,
});

/** A turn of which the trace says only that it happened. */
export function isBlankTurn(message: LoggedMessage | undefined): boolean {
  return message?.role === 'assistant' && !!message.isUntraced && !message.text && message.calls.length === 0;
}

export interface SubAgentLog {
  /** The id of the call that started it. */
  callId?: string;
  messages: LoggedMessage[];
}

interface Labels {
  format: string;
  id?: string;
  /** How the log says that the run went. */
  outcome?: string;
  model?: string;
  /** The user's first request, without what the harness put around it. */
  title?: string;
  /** The folder that the agent worked in, or the name of its benchmark. */
  project?: string;
  /** For a log whose messages have no times. */
  startedAt?: number;
  /** Its file ends too soon. */
  isCutOff?: true;
}

export interface LoggedConversation extends Labels {
  messages: LoggedMessage[];
  tools?: ToolSpec[];
  subAgents?: SubAgentLog[];
  /** The log's own figure for the whole run, which outranks the sum of its turns. */
  costUsd?: number;
  /** The tokens of the whole run. Turns with no count of their own share what the others leave. */
  usage?: Usage;
}

export type LoggedRun = LoggedConversation | (Labels & { events: RunEvent[]; scenario?: ScenarioInput });

/** Where an importer puts all that it finds. */
export interface Sink {
  run(run: LoggedRun): void;
  /** Something could not be read, and is missing from the audit. */
  problem(place: string, cause: string): void;
  /** Something was understood, and has no part in an audit. Counted by `what`. */
  leftOut(what: string): void;
  /** The log itself lacks something, so its verdicts or sums may be wrong. Said once, with what to do about it. */
  warn(advice: string): void;
}

export interface Reader {
  /** May throw an `InputError`, which loses this record only. */
  read(record: JsonObject, place: string): void;
  /** For records that would mean nothing outside a file of this format. */
  owns?(record: JsonObject): boolean;
  /** The list that held the records has ended. */
  endList?(): void;
  /** Hands over the runs that it still holds. */
  flush(): void;
}

/** A record is a line of JSONL, an item of a JSON array, or a whole JSON object. */
export interface Importer {
  formats: string[];
  matches(record: JsonObject): boolean;
  open(sink: Sink): Reader;
}
