import { Base64 } from 'js-base64';
import * as z from 'zod';
import { byteMeter } from '../core/bytes';
import { InputError, inputProblem } from '../core/errors';
import type { RunEvent } from '../core/events';
import { parseJson, stringifyJson } from '../core/json';
import { isLargerThan, LIMITS, tooLarge } from '../core/limits';
import { valueAt } from '../core/paths';
import { applyChanges, changesBetween, isSameValue, overlap } from './edits/changes';
import { type Answers, answersSchema } from './lesson-schema';
import { checkEvents } from './run-log';
import { type CheckedScenario, checkScenario } from './scenario';
import type { ScenarioInput } from './schema';
import { decodeText } from './text';
import { quote } from './validation/problems';

const VERSION = 1;
const MOST_CHANGES = 200;

/** `r<version>.<length>.<data>`. The length is what tells a link that was cut from one that is whole. */
const FRAGMENT = /^(?:r(\d*)(?:\.(\d*)(?:\.([\w-]*))?)?)?/;

const pathSchema = z.array(z.union([z.string(), z.int().min(0)])).max(LIMITS.depth);

const payloadSchema = z.strictObject({
  scenario: z.unknown().optional(),
  lesson: z.string().optional(),
  base: z.unknown().optional(),
  changes: z
    .array(z.tuple([pathSchema, z.unknown().optional()]))
    .max(MOST_CHANGES)
    .default([]),
  run: z.array(z.unknown()).min(1).optional(),
  ran: z.unknown().optional(),
  guardsOff: z.boolean().optional(),
  answers: answersSchema.optional(),
  workId: z.string().max(LIMITS.nameLength).optional(),
});

type Payload = z.output<typeof payloadSchema>;

const assignmentSchema = z.strictObject({
  title: z.string().max(LIMITS.nameLength),
  learner: z.string().max(LIMITS.nameLength).optional(),
  lessons: z.array(payloadSchema).min(1).max(LIMITS.assignedLessons),
});

const damaged = () =>
  new InputError('This link is damaged: some of its characters were changed on the way. Ask for it again.');

type FindLesson = (id: string) => { scenario: ScenarioInput } | undefined;

export interface Shared {
  input: ScenarioInput;
  /** The lesson that the scenario began as. */
  lesson?: string;
  /** The lesson as it was set, which `input` is marked against. It need not be given for a built-in one. */
  base?: ScenarioInput;
  events?: readonly RunEvent[];
  /** The scenario that the events are a run of. Left out: `input`, which has not been edited since. */
  ran?: ScenarioInput;
  /** The run had every guard off, whatever its scenario says. */
  guardsOff?: boolean;
  /** What the learner answered to the lesson's questions. */
  answers?: Answers;
  /** A random id, given when an attempt begins. Two learners may make the same fix, but only a copy has the same id. */
  workId?: string;
}

/** Several lessons in one link. A learner hands it back with their name and their work. */
export interface Assignment<Lesson = Shared> {
  title: string;
  learner?: string;
  lessons: Lesson[];
}

/** `problem`: why the learner's changes could not be read, in which case it comes without them. */
export type AssignedLesson = Shared & { base: ScenarioInput; problem?: string };

const unpackedTooLarge = () => tooLarge('The link, unpacked,', LIMITS.scenarioBytes);

function toPayload(shared: Shared, findLesson: FindLesson): object {
  const { input, lesson, events, guardsOff, answers, workId } = shared;
  const ran = shared.ran && !isSameValue(shared.ran, input) ? shared.ran : undefined;
  const builtIn = lesson === undefined ? undefined : findLesson(lesson)?.scenario;
  const base = shared.base ?? builtIn;
  const origin = base && !isSameValue(builtIn, base) ? { base } : { lesson };
  const changes = base && changesBetween(base, input);
  // A recorded run is only true of the very scenario that it ran, and a lesson may be reworded in a later release.
  const asChanges = changes && changes.length <= MOST_CHANGES && !events;
  const contents = asChanges ? { ...origin, changes } : { scenario: input, ...origin, run: events, ran, guardsOff };
  return { ...contents, answers, workId };
}

/** The part of a link after its `#`, which no server sees. */
export async function writeFragment(shared: Shared | Assignment, findLesson: FindLesson): Promise<string> {
  const json = stringifyJson(
    'lessons' in shared
      ? { ...shared, lessons: shared.lessons.map((each) => toPayload(each, findLesson)) }
      : toPayload(shared, findLesson),
  );
  if (isLargerThan(json, LIMITS.scenarioBytes)) throw unpackedTooLarge();
  // Of the formats that browsers pack, only gzip has a strong checksum.
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream('gzip'));
  const data = Base64.fromUint8Array(new Uint8Array(await new Response(packed).arrayBuffer()), true);
  return `r${VERSION}.${data.length}.${data}`;
}

async function unpack(data: string): Promise<string> {
  let size = 0;
  const capped = byteMeter((total) => {
    size = total;
    if (size > LIMITS.scenarioBytes) throw unpackedTooLarge();
  });
  try {
    const packed = new Blob([new Uint8Array(Base64.toUint8Array(data))]).stream();
    const unpacked = packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(capped);
    return await decodeText(new Uint8Array(await new Response(unpacked).arrayBuffer()), 'The link');
  } catch {
    if (size > LIMITS.scenarioBytes) throw unpackedTooLarge();
    throw damaged();
  }
}

function extractData(link: string): string {
  // Mail programs break long lines. What a chat program adds after the link lies past its length.
  const fragment = link.slice(link.indexOf('#') + 1).replace(/\s|%20|%0A|%0D/gi, '');
  const [, version, length, data = ''] = FRAGMENT.exec(fragment) ?? [];
  if (!version && link.includes('#') && fragment.length > 1) {
    throw new InputError(`This is not a Reins link: what follows its # should start with r${VERSION}.`);
  }
  if (Number(version) > VERSION) throw new InputError('This link was made by a newer Reins.');
  if (!length || data.length < Number(length)) {
    throw new InputError('This link is incomplete. Its end was cut off: copy all of it, or ask for the file.');
  }
  return data.slice(0, Number(length));
}

/** Lessons once stated no plan. An attempt from then takes its lesson's, or it would seem to have changed the model. */
function withLessonPlan(scenario: unknown, base: ScenarioInput | undefined): unknown {
  const { plan, planFor } = base?.model ?? {};
  const lacksIt = plan && valueAt(scenario, ['lesson']) && !valueAt(scenario, ['model', 'plan']);
  return lacksIt
    ? applyChanges(scenario, [
        [['model', 'plan'], plan],
        [['model', 'planFor'], planFor],
      ])
    : scenario;
}

function fromPayload(payload: Payload, findLesson: FindLesson): Shared & CheckedScenario {
  if (overlap(payload.changes)) throw damaged();
  const { scenario, lesson, changes, run, guardsOff, answers, workId } = payload;
  if (scenario === undefined ? (lesson ?? payload.base) === undefined : changes.length > 0) throw damaged();
  const base = payload.base === undefined ? findLesson(lesson ?? '')?.scenario : checkScenario(payload.base).input;
  const start = scenario === undefined ? base : withLessonPlan(scenario, base);
  if (!start) throw new InputError(`This link is for the lesson ${quote(lesson)}, which this Reins does not have.`);
  const checked = checkScenario(applyChanges(start, changes));
  // A lesson with no attempt in the link is marked against itself.
  const asSet = checked.input.lesson && { base: base?.lesson ? base : checked.input };
  const ran = payload.ran === undefined ? undefined : checkScenario(payload.ran).input;
  return { ...checked, lesson, ...asSet, events: run && checkEvents(run), ran, guardsOff, answers, workId };
}

/** One lesson that was left half edited must not cost a learner the marks for the others. */
function readAssigned(payload: Payload, findLesson: FindLesson): AssignedLesson {
  const { base, ...asSet } = fromPayload({ ...payload, scenario: undefined, changes: [] }, findLesson);
  if (!base) throw damaged();
  try {
    return { ...fromPayload(payload, findLesson), base };
  } catch (error) {
    return { ...asSet, base, problem: inputProblem(error) };
  }
}

/** Reads a whole link, or its fragment alone. */
export async function readAnyLink(
  link: string,
  findLesson: FindLesson,
): Promise<(Shared & CheckedScenario) | Assignment<AssignedLesson>> {
  const payload = payloadSchema.or(assignmentSchema).safeParse(parseJson(await unpack(extractData(link)))).data;
  if (!payload) throw damaged();
  if (!('lessons' in payload)) return fromPayload(payload, findLesson);
  return { ...payload, lessons: payload.lessons.map((each) => readAssigned(each, findLesson)) };
}

/** Reads a link that holds one scenario. */
export async function readLink(link: string, findLesson: FindLesson): Promise<Shared & CheckedScenario> {
  const read = await readAnyLink(link, findLesson);
  if ('lessons' in read)
    throw new InputError('This link holds an assignment. Open it in a browser, or mark it with: reins mark');
  return read;
}
