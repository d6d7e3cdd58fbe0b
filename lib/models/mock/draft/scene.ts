import { type Field, isTarget } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { verbOf, verbWordIn } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import { isChinese, wordsOf } from '../../../text/words';
import { type Token, tokenize } from './tokens';
import { TASK, termOf } from './words';

/** A task, cut into tokens, with its tools. */
export interface Scene {
  text: string;
  tokens: Token[];
  tools: Profile[];
  /** The terms for what the tools do, and for what they do it to. */
  verbs: Set<string>;
  things: Set<string>;
}

/** A tool with no verb, such as `weather`, is a look-up unless it sounds like an order. */
export const onlyLooks = ({ reads, acts, name }: Profile): boolean => reads && !acts && !TASK.checksIn.test(name);

/** The terms for what a tool does. The first is from its name. */
export function verbsOf({ name, ownVerbs }: Profile): string[] {
  const own = name.split(/[./]|__/).at(-1) ?? name;
  const [first = '', verb = first] = [wordsOf(own)[0], verbWordIn(own)];
  // `return_book` books nothing.
  return [
    termOf(WORDS.tools.alsoNouns.has(verb) && !verbOf(first) ? first : verb),
    termOf(wordsOf(own).slice(0, 2).join('')),
    ...ownVerbs,
  ];
}

/** The arguments that take a value or a list of them. Those of an inner object count as the tool's own. */
export function leavesOf({ parts }: Field, onlyRequired = false, depth = 0): Field[] {
  return parts
    .filter(({ required }) => required || !onlyRequired)
    .flatMap((field) => {
      const inner = field.type === 'array' ? (field.parts[0] ?? field) : field;
      return inner.type === 'object' && inner.parts.length > 0 && depth < 2
        ? leavesOf(inner, onlyRequired, depth + 1)
        : inner;
    });
}

export const requiredOf = (input: Field): Field[] => leavesOf(input, true);

/** The words that name a tool or one of its arguments. In Chinese those are in the descriptions. */
export function labelsOf({ nameTerms, terms, input }: Profile): Set<string> {
  const ofFields = leavesOf(input).flatMap((field) => [
    ...field.terms,
    ...[...field.hints].slice(0, 3).filter(isChinese),
  ]);
  return new Set([...nameTerms, ...ofFields, ...[...terms].filter(isChinese)]);
}

export function sceneOf(text: string, tools: Profile[]): Scene {
  const targets = tools.flatMap(({ input }) => leavesOf(input).filter(isTarget));
  const ownThings = (tool: Profile) => [...tool.nouns].filter((term) => onlyLooks(tool) || term !== verbsOf(tool)[0]);
  const things = [...tools.flatMap(ownThings), ...targets.flatMap(({ terms }) => [...terms])];
  const isOneWord = (pair: string) =>
    ![...pair].some((each) => TASK.prepositions.has(each) || TASK.possessive.has(each));
  const known = isChinese(text) ? tools.flatMap((tool) => [...labelsOf(tool)]).filter(isOneWord) : [];
  return {
    text,
    tokens: tokenize(text, [
      ...known.filter(isChinese),
      ...tools.map(({ name }) => name).filter((name) => name.includes('_')),
    ]),
    tools,
    verbs: new Set(tools.filter((tool) => !onlyLooks(tool)).flatMap(verbsOf)),
    things: new Set(things.filter((term) => term !== 'id')),
  };
}
