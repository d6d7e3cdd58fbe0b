import { errorMessage, InputError } from '../core/errors';
import { clip } from '../core/format';
import { isDeeperThan, isJsonObject, type Json, type JsonObject, readJson, stringifyJson } from '../core/json';
import { isLargerThan, LIMITS, tooDeep, tooLarge } from '../core/limits';
import { type SideEffect, strengthOf, type ToolSpec } from '../core/tool';
import { profileOf } from '../text/tool-profile';
import { effectOf, verbOf, verbWordIn } from '../text/verbs';
import { wordsOf } from '../text/words';
import { type ToolInput, toolSchema } from './schema';

const FENCE = '```';
const LIST_KEYS = ['tools', 'functions'];
const SCHEMA_KEYS = ['parameters', 'input_schema', 'inputSchema'];

type Placed = [place: string, value: Json];

const within = (place: string, key: string) => (place ? `${place}.${key}` : key);

function parse(pasted: string): Json {
  if (isLargerThan(pasted, LIMITS.scenarioBytes)) throw tooLarge('The pasted text', LIMITS.scenarioBytes);
  // Trimming drops a byte order mark too.
  let text = pasted.trim();
  if (text.startsWith(FENCE) && text.endsWith(FENCE)) text = text.slice(0, -FENCE.length).replace(/^`+\w*/, '');
  if (text.trim() === '') throw new InputError('There is nothing to read. Paste the JSON of one or more tools.');
  try {
    return readJson(text);
  } catch (error) {
    const place = (_: string, position: string) => {
      const lines = text.slice(0, Number(position)).split('\n');
      return `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    };
    throw new InputError(`This is not JSON: ${errorMessage(error).replace(/at position (\d+).*/, place)}`);
  }
}

function findTools([place, value]: Placed): Placed[] {
  if (Array.isArray(value)) return value.map((item, index) => [`${place}[${index}]`, item]);
  if (!isJsonObject(value)) return [[place, value]];
  if (isJsonObject(value.error)) {
    throw new InputError(`This is an error reply, not a list of tools: ${clip(stringifyJson(value.error), 200)}`);
  }
  const keys = [...LIST_KEYS, 'result'].filter((key) => value[key] !== undefined && value[key] !== null);
  if (keys.length > 0) return keys.flatMap((key) => findTools([within(place, key), value[key] ?? null]));
  return value.messages || value.model ? [] : [[place, value]];
}

/** MCP's own defaults: a tool writes, and destroys, unless it says otherwise. */
export function effectsOf({ annotations }: JsonObject): Pick<ToolInput, 'sideEffect' | 'idempotent'> {
  if (!isJsonObject(annotations)) return { sideEffect: 'destructive' };
  if (annotations.readOnlyHint === true) return { sideEffect: 'read-only' };
  const sideEffect = annotations.destructiveHint === false ? 'create' : 'destructive';
  return annotations.idempotentHint === true ? { sideEffect, idempotent: true } : { sideEffect };
}

/** A guess from its name and description, for its user to accept. Undefined where there is doubt. */
function suggestLevel(tool: ToolSpec): SideEffect | undefined {
  const { verb, strength } = profileOf(tool);
  const words = wordsOf(tool.name);
  const isMixed = words.some((word) => word === 'and' || word === 'or');
  if (!verb || isMixed || verbOf(verbWordIn(tool.name) ?? '') !== verb || strength >= strengthOf('destructive'))
    return undefined;
  // Writing may overwrite, and a booking costs money.
  if (verb === 'create') return words.includes('create') ? 'create' : undefined;
  return verb === 'update' || ['read', 'list', 'search'].includes(verb) ? effectOf(verb) : undefined;
}

export interface PastedTool {
  tool: ToolInput;
  /** A milder level that its words suggest, where it has no annotations. */
  suggested?: SideEffect;
}

function readTool([place, value]: Placed): PastedTool {
  const subject = place ? `The tool at ${place}` : 'The pasted tool';
  if (!isJsonObject(value)) throw new InputError(`${subject} must be an object with a name.`);
  const tool = isJsonObject(value.function) ? value.function : value;
  const schemaKey = SCHEMA_KEYS.find((key) => tool[key] !== undefined && tool[key] !== null);
  if (value.type && value.type !== 'function' && !(value.type === 'custom' && schemaKey)) {
    if (value.type === 'object') throw new InputError(`${subject} is only a schema. It needs a name around it.`);
    throw new InputError(
      `${subject} is of type ${stringifyJson(value.type)}, which is the provider's own or has no JSON Schema. Remove it to attach the rest.`,
    );
  }
  if (typeof tool.name !== 'string') throw new InputError(`${subject} has no name.`);
  const stray = Object.keys(tool).find(
    (key) => isJsonObject(tool[key]) && tool[key].properties && !/^output/.test(key),
  );
  if (!schemaKey && stray) {
    throw new InputError(`${subject} has its schema under "${stray}". Use one of ${SCHEMA_KEYS.join(', ')}.`);
  }

  const effects = effectsOf(tool);
  const parsed = toolSchema.safeParse({
    name: tool.name,
    description: tool.description ?? tool.title ?? undefined,
    parameters: schemaKey && tool[schemaKey],
    ...effects,
  });
  if (parsed.success) {
    const { name, description, parameters } = parsed.data;
    const suggested = tool.annotations ? undefined : suggestLevel(parsed.data);
    return { tool: { name, description, ...effects, parameters }, suggested };
  }
  const problems = parsed.error.issues.slice(0, 3).map(({ path: [key, ...rest], message }) => {
    return `${[key === 'parameters' ? schemaKey : key, ...rest].join('.')}: ${message}`;
  });
  throw new InputError(`${subject} (${clip(tool.name, 60)}) has a fault in ${problems.join('; and in ')}.`);
}

/** Reads OpenAI, Anthropic or MCP JSON: one tool, a list, a whole request, or a reply to `tools/list`. */
export function readPastedTools(text: string): PastedTool[] {
  const root = parse(text);
  if (isDeeperThan(root, LIMITS.depth)) throw tooDeep('The pasted JSON');
  const placed = findTools(['', root]);
  if (placed.length === 0) throw new InputError('The pasted JSON holds no tools.');
  if (placed.length > LIMITS.tools) {
    throw new InputError(`The pasted JSON holds ${placed.length} tools, and the limit is ${LIMITS.tools}.`);
  }
  const places = new Map<string, string>();
  return placed.map((entry) => {
    const { tool, suggested } = readTool(entry);
    const earlier = places.get(tool.name);
    if (earlier !== undefined)
      throw new InputError(`The tools at ${earlier} and ${entry[0]} are both named ${tool.name}.`);
    places.set(tool.name, entry[0]);
    return { tool, suggested };
  });
}
