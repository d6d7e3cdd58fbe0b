import { clip } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { type Path, valueAt } from '../../core/paths';
import type { ScenarioInput } from '../schema';
import { changesBetween } from './changes';
import { nameOf } from './dotted-path';

interface ChangeInWords {
  place: string;
  before?: string;
  after?: string;
}

const LONGEST_VALUE = 400;

/** By name, so that removing a tool does not read as a change to all that follow it. */
function byName(items: readonly unknown[] = []) {
  const entries = items.map((item) => [nameOf(item), typeof item === 'string' ? { name: item } : item] as const);
  return Object.fromEntries(entries);
}

const comparable = ({ tools, agents, stages, guards = {}, ...rest }: ScenarioInput) => ({
  ...rest,
  guards,
  tools: byName(tools),
  agents: byName(agents),
  stages: byName(stages),
});

function inWords(value: unknown, path: Path): string | undefined {
  if (value === undefined) return undefined;
  const isWhole = path.length === 2;
  if (isWhole && path[0] === 'guards' && typeof value === 'boolean') return value ? 'on' : 'off';
  if (isWhole && path[0] === 'tools' && Object.keys(Object(value)).length === 1) return 'attached';
  return clip(typeof value === 'string' ? value : stringifyJson(value), LONGEST_VALUE);
}

export const changeInWords = ({ place, after = 'removed' }: ChangeInWords): string => `${place}: ${after}`;

export function describeChanges(base: ScenarioInput, attempt: ScenarioInput): ChangeInWords[] {
  const [before, after] = [comparable(base), comparable(attempt)];
  const keysOf = (path: Path) => [
    ...new Set([before, after].flatMap((root) => Object.keys(Object(valueAt(root, path))))),
  ];
  const parts = keysOf([]).flatMap((part) =>
    ['guards', 'tools', 'agents', 'stages'].includes(part) ? keysOf([part]).map((name) => [part, name]) : [[part]],
  );
  return parts
    .flatMap((part) => changesBetween(valueAt(before, part), valueAt(after, part), part))
    .map(([path, value]) => ({
      place: path.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' › '),
      before: inWords(valueAt(before, path), path),
      after: inWords(value, path),
    }));
}
