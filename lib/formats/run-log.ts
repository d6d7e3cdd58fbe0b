import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { isDeeperThan, isJsonObject, parseJson } from '../core/json';
import { isLargerThan, LIMITS } from '../core/limits';
import { eventSchema } from './event-schema';
import { type CheckedScenario, checkScenario } from './scenario';
import type { ScenarioInput } from './scenario-schema';
import { tooDeep, tooLarge, validate } from './validate';

const FORMAT = 'reins-run';
const VERSION = 1;

export interface RecordedRun extends CheckedScenario {
  events: RunEvent[];
}

/** A run log is this line, then one event a line, so it can be written as the run goes. */
export function runLogHeader(scenario: ScenarioInput): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, scenario })}\n`;
}

export function runLogLine(event: RunEvent): string {
  return `${JSON.stringify(event)}\n`;
}

export function isRunLog(text: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

function within<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

function checkEvent(value: unknown, index: number): RunEvent {
  // An event wraps a scenario's or a model's values in a few levels of its own.
  if (isDeeperThan(value, LIMITS.depth * 2)) throw tooDeep('It');
  const event = validate(eventSchema, value);
  if ((event.type === 'run-started') !== (index === 0)) throw new InputError('A run starts once, with run-started.');
  return event;
}

/** The door for events that come from a link or from storage. */
export function checkEvents(values: readonly unknown[]): RunEvent[] {
  return values.map((value, index) => within(`Event ${index + 1}`, () => checkEvent(value, index)));
}

export function readRunLog(text: string): RecordedRun {
  if (isLargerThan(text, LIMITS.logBytes)) throw tooLarge('The run log', LIMITS.logBytes);
  const [header, ...lines] = text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const value = parseJson(line);
    if (value === undefined)
      throw new InputError(`Line ${index + 1} of the run log is not JSON. Was the file cut short?`);
    return [{ value, place: `Line ${index + 1}` }];
  });
  const head = header?.value;
  if (!isJsonObject(head) || head.format !== FORMAT) throw new InputError('This is not a Reins run log.');
  if (head.version !== VERSION)
    throw new InputError(`This run log has version ${head.version}, which needs a newer Reins.`);
  if (lines.length === 0) throw new InputError('The run log holds no events.');
  return {
    ...within("The run log's scenario", () => checkScenario(head.scenario)),
    events: lines.map(({ value, place }, index) => within(place, () => checkEvent(value, index))),
  };
}
