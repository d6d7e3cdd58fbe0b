import { InputError } from '../../core/errors';
import { clip, formatCount } from '../../core/format';
import { copyJson, forEachLeaf } from '../../core/json';
import { applySettings } from '../../scenario/edits/settings';
import { wordsOf } from '../../text/words';
import type { Plan } from '../plan';

/** `enough` words in a row from a case count as a quote. So does all of a shorter text, down to `least` words. */
const QUOTE_WORDS = { enough: 6, least: 3 };
/** An id, an amount or an address: it has a digit or an @, and is more than a small number. */
const VALUE = /(?<![\w@.-])(?!\d{3}\b)(?=[\w@.-]*[\d@])\w[\w@.-]+\w/g;

const spaced = (text: string) => ` ${wordsOf(text).join(' ')} `;

/** The phrases and values that belong to the cases which the proposer may have seen. */
function listQuotes({ cases }: Plan): Set<string> {
  const quotes = new Set<string>();
  for (const { task, user, expect, world, responses } of cases.filter(({ holdout }) => !holdout)) {
    for (const said of [task, user?.goal, ...(user?.replies ?? [])]) {
      const words = wordsOf(said ?? '');
      const length = Math.max(QUOTE_WORDS.least, Math.min(words.length, QUOTE_WORDS.enough));
      for (let at = 0; at + length <= words.length; at++) quotes.add(` ${words.slice(at, at + length).join(' ')} `);
    }
    forEachLeaf(copyJson({ task, user, expect, world, responses }), (leaf) => {
      if (typeof leaf === 'string') for (const value of leaf.match(VALUE) ?? []) quotes.add(spaced(value));
    });
  }
  return quotes;
}

function readTexts(reply: string, paths: string[]): [path: string, text: string][] {
  const tagged = [...reply.matchAll(/<text path="([^"<>]*)"[^<>]*>((?:(?!<\/?text[ >]).)*)<\/text>/gs)];
  if (tagged.length > 0) return tagged.map(([, path = '', text = '']) => [path, text.trim()]);
  if (paths.length === 1) return paths.map((path) => [path, reply]);
  throw new InputError(`The reply held no text in the form that was asked for: "${clip(reply, 120)}"`);
}

/** The texts that a reply changes. Throws an `InputError` that says why the rewrite may not be tried. */
export function readRewrite(plan: Plan, reply: string, current: Record<string, string>): Record<string, string> {
  const changes = readTexts(reply, Object.keys(current)).filter(([path, text]) => text !== current[path]?.trim());
  if (changes.length === 0) throw new InputError('It changed nothing.');
  const { input, scenario } = plan.variants[0] ?? {};
  const originals = plan.proposal?.texts ?? [];
  // What the agent is told anyway is no quote, such as a tool's name or the example id in its parameters.
  let known = spaced([scenario?.system, ...originals.map(({ text }) => text)].join(' '));
  for (const { name, description, parameters } of scenario?.tools ?? [])
    forEachLeaf([name, description, parameters], (leaf) => {
      known += spaced(String(leaf));
    });
  const quotes = [...listQuotes(plan)];
  for (const [path, text] of changes) {
    const longest = originals.find((original) => original.path === path)?.longest;
    if (longest === undefined) throw new InputError(`It rewrote "${clip(path, 80)}", which is not among the texts.`);
    if (text.length > longest)
      throw new InputError(
        `It made ${path} ${formatCount(text.length)} characters long, and maxGrowth allows ${formatCount(longest)}.`,
      );
    const words = spaced(text);
    const quote = quotes.find((each) => words.includes(each) && !known.includes(each));
    if (quote) throw new InputError(`In ${path}, it quoted a case: “${clip(quote.trim(), 80)}”.`);
  }
  if (input) applySettings(input, changes);
  return Object.fromEntries(changes);
}
