import type RandExp from 'randexp';
import type { JsonObject } from '../../../core/json';
import { compilePattern } from '../../../core/json-schema/linear-pattern';
import { draw } from '../../../core/random';
import type { Field } from '../../../text/fields';

const LONGEST_PADDING = 10_000;

const two = (value: number) => String(value).padStart(2, '0');
const dateOf = (n: number) =>
  `${2025 + (Math.floor(n / 336) % 7000)}-${two((Math.floor(n / 28) % 12) + 1)}-${two((n % 28) + 1)}`;
const timeOf = (n: number) => `${two((9 + Math.floor(n / 3600)) % 24)}:${two(Math.floor(n / 60) % 60)}:${two(n % 60)}Z`;

/** For each format: the shape of a value that may stay, and the nth sample. Hosts are those kept for examples. */
const FORMATS = new Map<string, [RegExp, (n: number) => string]>([
  ['email', [/^[^@\s]+@[\w.-]+$/, (n) => `contact${n || ''}@example.com`]],
  ['uri', [/^https?:\/\/\S+$/, (n) => `https://example.com/${n || ''}`]],
  ['url', [/^https?:\/\/\S+$/, (n) => `https://example.com/${n || ''}`]],
  ['hostname', [/^[a-z\d][a-z\d.-]*$/, (n) => `host${n || ''}.example.com`]],
  ['date', [/^\d{4}-\d\d-\d\d$/, dateOf]],
  ['date-time', [/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d)$/, (n) => `${dateOf(n)}T09:00:00Z`]],
  ['time', [/^\d\d:\d\d:\d\dZ$/, timeOf]],
  ['duration', [/^P\w+$/, (n) => `PT${n + 1}M`]],
  [
    'uuid',
    [/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i, (n) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`],
  ],
  ['ipv4', [/^\d{1,3}(?:\.\d{1,3}){3}$/, (n) => `192.0.2.${(n % 254) + 1}`]],
  ['ipv6', [/^[\da-f]*:[\da-f:]+$/i, (n) => `2001:db8::${((n % 65_535) + 1).toString(16)}`]],
]);

/** A pattern may come from a link. One that repeats a group or branches a lot could hang, so it is never run. */
function isTame(pattern: string): boolean {
  const choices = pattern.replace(/\\.|\[[^\]]{0,80}\]/g, 'x');
  const loops = choices.match(/[*+]|,\d*\}/g)?.length ?? 0;
  const forks = choices.match(/\)\??|\?/g)?.length ?? 0;
  return pattern.length <= 200 && !/\)[*+{]|\{\d{4}|,\d{4}/.test(choices) && loops <= 3 && forks <= 6;
}

let PatternWriter: typeof RandExp | undefined;

/** Few tools have a pattern, so what writes a text to match one is fetched only for those. */
export async function loadPatternWriter(): Promise<void> {
  PatternWriter ??= (await import('randexp')).default;
}

function matching(pattern: string, text: string, n: number): string {
  if (!PatternWriter || !isTame(pattern) || (text.length <= 64 && compilePattern(pattern)(text))) return text;
  try {
    const generator = new PatternWriter(pattern);
    let draws = 0;
    generator.max = 6;
    generator.randInt = (low, high) => low + Math.floor(draw(n, draws++) * (high - low + 1));
    return generator.gen();
  } catch {
    // The library knows less syntax than JavaScript does. The call is then turned down, and the mock says so.
    return text;
  }
}

const numberIn = (schema: JsonObject, key: string) => (typeof schema[key] === 'number' ? schema[key] : undefined);

/** The text if the schema allows it, or else the nth one that it does allow. */
export function conformText({ schema, role }: Field, text: string, n: number): string {
  const implied = text === '' && (role === 'email' || role === 'url' || role === 'date') ? role : '';
  const [shape, sample] = FORMATS.get(String(schema.format ?? implied)) ?? [];
  if (shape && sample) {
    const spellings = [text, `${text}T09:00:00Z`, `${text}:00Z`, text.slice(0, 10)];
    return spellings.find((spelling) => shape.test(spelling)) ?? sample(n);
  }
  const longest = numberIn(schema, 'maxLength') ?? Number.POSITIVE_INFINITY;
  const shortest = Math.min(numberIn(schema, 'minLength') ?? 0, LONGEST_PADDING);
  // What sets a variant apart is at its end.
  const cut = text.length <= longest ? text : n > 0 ? text.slice(text.length - longest) : text.slice(0, longest);
  const sized = cut.padEnd(shortest, ` ${cut || 'x'}`);
  return typeof schema.pattern === 'string' ? matching(schema.pattern, sized, n) : sized;
}

/** The allowed number that is nearest to `value`, moved on by `n` steps and wrapped round at the maximum. */
export function conformNumber({ schema, type }: Field, wanted: number | bigint, n: number): number | bigint {
  if (typeof schema.minimum === 'bigint' && wanted < schema.minimum) return schema.minimum + BigInt(n);
  const value = Number(wanted);
  const [above, below] = [numberIn(schema, 'exclusiveMinimum'), numberIn(schema, 'exclusiveMaximum')];
  const low = above ?? numberIn(schema, 'minimum') ?? Number.NEGATIVE_INFINITY;
  const high = below ?? numberIn(schema, 'maximum') ?? Number.POSITIVE_INFINITY;
  const multiple = numberIn(schema, 'multipleOf') || (type === 'integer' ? 1 : undefined);
  const inside = value >= low && value <= high && value !== above && value !== below;
  if (inside && typeof wanted === 'bigint') return wanted + BigInt(n);
  if (inside && n === 0 && (!multiple || Number.isInteger(value / multiple))) return value;
  if (low === high) return low;

  const unit = multiple ?? (high - low < 4 ? (high - low) / 1024 : 1);
  const first = above === undefined ? Math.ceil(low / unit) : Math.floor(low / unit) + 1;
  const last = below === undefined ? Math.floor(high / unit) : Math.ceil(high / unit) - 1;
  const start = Math.min(last, Math.max(first, Math.round(value / unit)));
  const wrapped = Number.isFinite(first) ? first + ((start - first + n) % Math.max(1, last - first + 1)) : start - n;
  const stepped = (start + n <= last ? start + n : wrapped) * unit;
  return Number.isInteger(stepped) ? stepped : Number(stepped.toPrecision(15));
}
