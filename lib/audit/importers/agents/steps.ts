import { asText, type Json, type JsonObject } from '../../../core/json';
import { numberAt } from '../fields';
import {
  blankTurn,
  type Importer,
  isTurn,
  type LoggedConversation,
  type LoggedMessage,
  type LoggedTurn,
  type Sink,
} from '../importer';

export type Run = Omit<LoggedConversation, 'format'>;

export const NO_REPLY = 'a session in which the model never replied';

/** A call, with its result if the log has one. */
export interface Work {
  id: string;
  name: string;
  input: Json | undefined;
  result?: string;
  isError?: boolean;
  endedAt?: number;
}

/** The messages of a step that a log keeps in one piece. */
export function stepMessages(turn: Partial<LoggedTurn>, works: Work[]): LoggedMessage[] {
  const calls = works.map(({ id, name, input }) => ({ id, name, input: asText(input ?? {}) }));
  const results = works.flatMap(({ id, name, result, isError = false, endedAt }): LoggedMessage[] =>
    result === undefined ? [] : [{ role: 'tool', callId: id, name, text: result, isError, endedAt }],
  );
  return [{ ...blankTurn(), ...turn, calls }, ...results];
}

/** Harnesses write a cost of 0 when they know no price. */
export const costAt = (root: Json | undefined, ...paths: string[]) => numberAt(root, ...paths) || undefined;

/** An importer of a format in which each record holds whole runs. */
export function wholeRuns(
  format: string,
  matches: Importer['matches'],
  readRuns: (record: JsonObject, place: string, sink: Sink) => Run[],
): Importer {
  const open = (sink: Sink) => ({
    flush() {},
    read(record: JsonObject, place: string) {
      for (const run of readRuns(record, place, sink)) sink.run({ format, ...run });
    },
  });
  return { formats: [format], matches, open };
}

/** An importer of a format in which a run is one record, or else its records follow one another. */
export function gatheredRuns(
  format: string,
  matches: Importer['matches'],
  startsRun: (record: JsonObject, first: JsonObject) => boolean,
  readRun: (records: JsonObject[], sink: Sink) => Run,
): Importer {
  function open(sink: Sink) {
    const records: JsonObject[] = [];
    function flush(): void {
      const run = records.length > 0 ? readRun(records.splice(0), sink) : undefined;
      if (run?.messages.some(isTurn)) sink.run({ format, ...run });
      else if (run) sink.leftOut(NO_REPLY);
    }
    function read(record: JsonObject): void {
      if (records[0] && startsRun(record, records[0])) flush();
      records.push(record);
    }
    return { read, flush, endList: flush };
  }
  return { formats: [format], matches, open };
}
