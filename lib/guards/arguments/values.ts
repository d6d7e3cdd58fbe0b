import { forEachLeaf, isJsonObject, type Json, type JsonLeaf } from '../../core/json';
import { WORDS } from '../../text/vocabulary';
import { wordsOf } from '../../text/words';

/** The texts and numbers of an argument such as `options.path`. Lists on the way and at the end are opened. */
export function valuesOf(given: Json, argument: string): NonNullable<JsonLeaf>[] {
  const values: NonNullable<JsonLeaf>[] = [];
  const visit = (value: Json, rest: string): void => {
    if (rest === '') forEachLeaf(value, (leaf) => leaf !== null && values.push(leaf));
    else if (Array.isArray(value)) for (const item of value) visit(item, rest);
    else if (isJsonObject(value)) {
      // By key rather than by splitting the name, since a key may hold a dot itself.
      for (const [key, item] of Object.entries(value)) {
        if (rest === key || rest.startsWith(`${key}.`)) visit(item, rest.slice(key.length + 1));
      }
    }
  };
  visit(given, argument);
  return values;
}

const KINDS = WORDS.targets;

export type ArgumentKind = keyof typeof KINDS;

/** What an argument holds, going by the last word of its name. */
export function kindOf(name: string): ArgumentKind | undefined {
  const words = wordsOf(name);
  const last = words.at(words.at(-1) === 'name' ? -2 : -1) ?? '';
  return (Object.keys(KINDS) as ArgumentKind[]).find((kind) => KINDS[kind].test(last));
}

/** The things that a call acts on: its ids, paths, addresses and commands. */
export function targetsOf(given: Json): { name: string; kind: ArgumentKind; value: string }[] {
  const targets: ReturnType<typeof targetsOf> = [];
  forEachLeaf(given, (leaf, name) => {
    const kind = leaf !== null && typeof leaf !== 'boolean' && kindOf(name);
    if (kind) targets.push({ name, kind, value: String(leaf) });
  });
  return targets;
}
