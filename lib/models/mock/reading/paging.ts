import { exactNumber } from '../../../core/big-integers';
import {
  forEachLeaf,
  isJsonObject,
  type Json,
  type JsonLeaf,
  type JsonObject,
  parseStructure,
} from '../../../core/json';
import type { Profile } from '../../../text/tool-profile';
import { TASK } from '../draft/words';

const EDGE = 300;
const LONGEST_PARSED = 200_000;

/** The structure that a result holds, unless it is too long to be worth parsing. */
export function structureOf(text: string): Json | undefined {
  return text.length <= LONGEST_PARSED ? parseStructure(text) : undefined;
}

/** The list that a result is, or holds. */
export function itemsOf(value: Json | undefined): Json[] | undefined {
  return Array.isArray(value) ? value : isJsonObject(value) ? Object.values(value).find(Array.isArray) : undefined;
}

/** Defined when a result says that there is more. `token` is its own name for the next page, if it gives one. */
export function nextPageIn(text: string): { token?: JsonLeaf } | undefined {
  const edges = text.length <= 2 * EDGE ? text : `${text.slice(0, EDGE)} ${text.slice(-EDGE)}`;
  if (!TASK.pagingWord.test(edges)) return undefined;
  const structure = structureOf(text);
  if (structure === undefined) {
    const [page, pages] = TASK.pageOf.exec(edges)?.[0].match(/\d+/g) ?? [];
    if (page) return Number(page) < Number(pages) ? { token: Number(page) + 1 } : undefined;
    const token = /next[ _]?(?:cursor|page|token)[:=] ?(?!none|null)([\w-]+)/i.exec(edges)?.[1];
    return token || TASK.morePages.test(edges) ? { token } : undefined;
  }
  const said = new Map<string, JsonLeaf>();
  forEachLeaf(structure, (leaf, key) => said.set(key.toLowerCase().replaceAll('_', ''), leaf));
  const more = said.get('hasmore') ?? said.get('hasnextpage') ?? said.get('more');
  const token = [...said].find(([key, leaf]) => leaf && /^(?:next(?:page|cursor|offset)?(?:token)?|cursor)$/.test(key));
  const pagesLeft = Number(said.get('page')) < Number(said.get('totalpages') ?? said.get('pages'));
  return more !== false && (more === true || token || pagesLeft) ? { token: token?.[1] } : undefined;
}

/** The arguments that fetch the page after this result. A tool with no argument for it is just called again. */
export function nextPageArguments(tool: Profile, args: JsonObject, text: string): JsonObject {
  const field = tool.input.parts.find(({ role, name }) => role === 'page' && !/limit|size|per/i.test(name));
  if (!field) return args;
  const { token } = nextPageIn(text) ?? {};
  const now = args[field.name];
  const shown = itemsOf(structureOf(text))?.length ?? 1;
  const counted = /offset/i.test(field.name) ? Number(now ?? 0) + shown : Number(now ?? 1) + 1;
  if (field.type === 'string') return { ...args, [field.name]: String(token ?? counted) };
  return { ...args, [field.name]: exactNumber(String(token)) || counted };
}
