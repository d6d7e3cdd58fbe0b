import { asText, type Json, type JsonObject, parseStructure } from '../../../core/json';
import { jsonAt } from '../json-path';

/** One entry of a Chat Completions `tool_calls`. A part that the server left out is empty. */
interface Fragment {
  index: string;
  id: string;
  name: string;
  input: string;
}

/** A call as far as it has come. */
interface Call extends Fragment {
  /** It may be a repeat of the previous call, so it counts only once it has arguments. */
  isDoubtful?: boolean;
  /** Its place among the calls that were passed on. */
  position?: number;
}

/** Some servers write this before or after the real arguments. */
const NO_ARGUMENTS = '{}';

const isBlank = (input: string) => input.trim() === '';
const isWhole = (input: string) => input.trimEnd().endsWith('}') && parseStructure(input) !== undefined;

function readFragment(entry: JsonObject): Fragment {
  const read = (value: Json | undefined) => asText(value ?? '');
  const name = read(jsonAt(entry, 'function', 'name')).trim();
  return { index: read(entry.index), id: read(entry.id), name, input: read(jsonAt(entry, 'function', 'arguments')) };
}

/** What a call is found by, from the closest fit to the loosest. */
const keysOf = ({ index, id }: Fragment) => [
  ...(id ? [`both ${index} ${id}`, `id ${id}`] : []),
  `index ${index}`,
  'any',
];

/** Whether a fragment begins a call, and does not go on with `known`, the call that fits its id and index best. */
function beginsCall({ index, id, name, input }: Fragment, known: Call): boolean {
  const hasNewId = id !== '' && id !== known.id;
  const hasNewIndex = index !== '' && index !== known.index;
  if (!name) return (hasNewId && hasNewIndex) || ((hasNewId || hasNewIndex) && isWhole(known.input));
  if (hasNewIndex) return true;
  if (!known.name) return false;
  if (name !== known.name || isWhole(known.input)) return true;
  if (!hasNewId) return false;
  // Some servers make up a new id for every fragment, so decide by the arguments.
  return isBlank(input) || isWhole(input) || (!isBlank(known.input) && input.trimStart().startsWith('{'));
}

/**
 * Sorts one reply's fragments into calls. Servers repeat, leave out and make up both `index` and `id`, so neither is
 * trusted alone. The result gives each fragment as OpenAI would have sent it, or nothing if it adds nothing.
 */
export function createCallSorter(): (entry: JsonObject) => JsonObject[] {
  /** The latest call with each id and index, with each id, with each index, and of all. */
  const latest = new Map<string, Call>();
  let passedOn = 0;

  /** Undefined for a fragment that only sends a whole call again. */
  function callFor(fragment: Fragment): Call | undefined {
    const { index, id, name, input } = fragment;
    const known = keysOf(fragment)
      .map((key) => latest.get(key))
      .find(Boolean);
    if (known && !beginsCall(fragment, known)) return known;
    const isAlike = known?.name === name && (!index || index === known.index) && (!id || id === known.id);
    if (isAlike && id && input === known.input) return undefined;
    const call = { index, id, name: '', input: '', isDoubtful: isAlike };
    for (const key of keysOf(call)) latest.set(key, call);
    return call;
  }

  return (entry) => {
    const fragment = readFragment(entry);
    const call = callFor(fragment);
    if (!call) return [];
    const isFiller = fragment.input === NO_ARGUMENTS && (isBlank(call.input) || isWhole(call.input));
    const input = isFiller ? '' : fragment.input;
    if (call.input === NO_ARGUMENTS && !isBlank(input)) call.input = '';
    call.input += isFiller && isBlank(call.input) ? NO_ARGUMENTS : input;
    const needsName = !call.name || call.position === undefined;
    call.name ||= fragment.name;
    call.id ||= fragment.id;
    if (isBlank(call.input) && (call.isDoubtful || !call.name)) return [];
    call.position ??= passedOn++;
    const name = (needsName && call.name) || null;
    return [
      { ...entry, index: call.position, id: (needsName && call.id) || null, function: { name, arguments: input } },
    ];
  };
}
