import { InputError, withPlace } from '../core/errors';
import { eventSchema } from '../core/event-schema';
import type { RunEvent } from '../core/events';
import { isDeeperThan, isJsonObject, type Json, type JsonObject, parseJson, stringifyJson } from '../core/json';
import { LIMITS, tooDeep } from '../core/limits';
import { type CheckedScenario, checkScenario } from './scenario';
import type { ScenarioInput } from './schema';
import { type Chunks, type Note, readLines } from './text';
import { validate } from './validation/validate';

const FORMAT = 'reins-run';
const VERSION = 1;

interface RecordedRun extends CheckedScenario {
  /** Empty if the writing stopped before the run began. */
  events: RunEvent[];
  /** The run had every guard off, whatever its scenario says. */
  guardsOff?: boolean;
}

/** A run log is this line, then one event a line, so it can be written as the run goes. */
export function runLogHeader(scenario: ScenarioInput, guardsOff?: boolean): string {
  return `${stringifyJson({ format: FORMAT, version: VERSION, scenario, guardsOff })}\n`;
}

/** The head of a run that passed through the proxy. Its scenario has no tools, since those were the agent's own. */
export function proxiedLogHeader(scenario: ScenarioInput, startedAt: number): string {
  return `${stringifyJson({ format: FORMAT, version: VERSION, scenario, proxied: true, startedAt })}\n`;
}

export function runLogLine(event: RunEvent): string {
  return `${stringifyJson(event)}\n`;
}

export function isRunLog(text: string): boolean {
  return new RegExp(`^\\s*\\{(?:\\s*|[^\\n]*)"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

export function checkEvent(value: unknown, index: number): RunEvent {
  // An event wraps a scenario's or a model's values in a few levels of its own.
  if (isDeeperThan(value, LIMITS.depth * 2)) throw tooDeep('It');
  if (isJsonObject(value) && value.format === FORMAT)
    throw new InputError('a second run log starts here. Keep to one.');
  const event = validate(eventSchema, value);
  if ((event.type === 'run-started') !== (index === 0)) throw new InputError('A run starts once, with run-started.');
  return event;
}

/** Validates events that come from a link or from storage. */
export function checkEvents(values: readonly unknown[]): RunEvent[] {
  return values.map((value, index) => withPlace(`Event ${index + 1}:`, () => checkEvent(value, index)));
}

/** Whether a line is sound JSON as far as it goes. A crash may leave zero bytes after it. */
async function isCutShort(line: string): Promise<boolean> {
  const { JSONParser } = await import('@streamparser/json');
  const parser = new JSONParser();
  parser.onValue = () => {};
  try {
    parser.write(line.replaceAll('\0', ''));
    return true;
  } catch {
    return false;
  }
}

/**
 * Each line that is not blank, read as JSON. A last line that was cut short is left out: an event is written before it
 * is acted on, so the run is then as it was when the writing stopped.
 */
async function* readRecords(
  chunks: Chunks,
  name: string,
  note?: Note,
): AsyncGenerator<{ value: Json; place: string }, undefined> {
  let hasHeader = false;
  let cutLine: number | undefined;
  const notJson = (number: number) =>
    new InputError(`${name}: Line ${number} is not JSON. A run log has one whole JSON object a line.`);
  for await (const { number, text } of readLines(chunks, name, note)) {
    // A carriage return alone also ends a line. A line with no text was cut inside a character.
    for (const line of text?.split('\r') ?? [undefined]) {
      if (line === '') continue;
      if (cutLine) throw notJson(cutLine);
      const value = parseJson(line ?? '');
      if (value !== undefined) yield { value, place: `${name}: Line ${number}:` };
      else if (hasHeader && (await isCutShort(line ?? ''))) cutLine = number;
      else throw notJson(number);
      hasHeader = true;
    }
  }
  if (cutLine) note?.(`${name}: its last line, ${cutLine}, was cut short and is left out.`);
}

export const isLogHeader = ({ format }: JsonObject): boolean => format === FORMAT;

export function checkLogHeader(head: Json | undefined): CheckedScenario {
  if (!isJsonObject(head) || !isLogHeader(head)) {
    throw new InputError(`This is not a Reins run log, whose first line has "format": "${FORMAT}".`);
  }
  if (head.version !== VERSION) {
    const version = typeof head.version === 'number' ? `version ${head.version}` : 'no version number';
    throw new InputError(`This run log has ${version}, and this Reins reads version ${VERSION}.`);
  }
  return withPlace("The run log's scenario:", () => checkScenario(head.scenario));
}

/** Read as it streams in, so that no log is too long for it. */
export async function readRunLog(chunks: Chunks, name: string, note?: Note): Promise<RecordedRun> {
  const records = readRecords(chunks, name, note);
  const head = (await records.next()).value?.value;
  const checked = withPlace(`${name}:`, () => checkLogHeader(head));
  const events: RunEvent[] = [];
  for await (const { value, place } of records) events.push(withPlace(place, () => checkEvent(value, events.length)));
  return { ...checked, events, ...(isJsonObject(head) && head.guardsOff === true && { guardsOff: true }) };
}
