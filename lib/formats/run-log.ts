import { InputError, withPlace } from '../core/errors';
import type { RunEvent } from '../core/events';
import { isDeeperThan, isJsonObject, type Json, type JsonObject, parseJson, stringifyJson } from '../core/json';
import { isLargerThan, LIMITS, tooDeep, tooLarge } from '../core/limits';
import { eventSchema } from './event-schema';
import { type CheckedScenario, checkScenario } from './scenario';
import type { ScenarioInput } from './scenario-schema';
import { validate } from './validation/validate';

const FORMAT = 'reins-run';
const VERSION = 1;

interface RecordedRun extends CheckedScenario {
  events: RunEvent[];
  /** The run had every guard off, whatever its scenario says. */
  guardsOff?: boolean;
}

/** A run log is this line, then one event a line, so it can be written as the run goes. */
export function runLogHeader(scenario: ScenarioInput, guardsOff?: boolean): string {
  return `${stringifyJson({ format: FORMAT, version: VERSION, scenario, guardsOff })}\n`;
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

/** The door for events that come from a link or from storage. */
export function checkEvents(values: readonly unknown[]): RunEvent[] {
  return values.map((value, index) => withPlace(`Event ${index + 1}:`, () => checkEvent(value, index)));
}

/** Each line that is not blank, read as JSON. One at a time, so that a wrong file is refused at its first line. */
function* linesOf(text: string): Generator<{ value: Json; place: string }, undefined> {
  let number = 0;
  for (const [, line = '', end] of text.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    const place = `Line ${++number}`;
    const json = line.trim();
    if (json === '') continue;
    const value = parseJson(json);
    if (value !== undefined) yield { value, place };
    else if (end || number === 1)
      throw new InputError(`${place} is not JSON. A run log has one whole JSON object a line.`);
    else throw new InputError(`${place}, the last, is cut short. Remove it to open the run as far as it was written.`);
  }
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

export function readRunLog(text: string): RecordedRun {
  if (isLargerThan(text, LIMITS.logBytes)) throw tooLarge('The run log', LIMITS.logBytes);
  const lines = linesOf(text);
  const head = lines.next().value?.value;
  const checked = checkLogHeader(head);
  const events = Array.from(lines, ({ value, place }, index) => withPlace(`${place}:`, () => checkEvent(value, index)));
  if (events.length === 0) throw new InputError('The run log holds no events.');
  return { ...checked, events, ...(isJsonObject(head) && head.guardsOff === true && { guardsOff: true }) };
}
