import type { EventOf } from '../core/events';
import { forEachLeaf, parseStructure } from '../core/json';

type Result = Pick<EventOf<'call-finished'>, 'arguments' | 'text'>;

/** Parts that change on every call and say nothing: times of day, durations and request ids. */
const NOISE =
  /(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?|\b\d{1,9}(?:\.\d{1,9})? ?m?s\b|\b(?:request|trace)[ _-]?id\W{1,4}[\w-]+/gi;
const NOISY_KEY = /^(?:(?:request|trace)_?id|timestamp|elapsed|took|duration|latency)/i;

/** A shorter argument, such as "a" or "1", turns up in any text by chance. */
const SHORTEST_ECHO = 3;
const MOST_ECHOES = 16;

function echoesOf({ arguments: given }: Result): string[] {
  const echoes: string[] = [];
  forEachLeaf(given, (leaf) => {
    const text = String(leaf).trim().toLowerCase();
    if (typeof leaf === 'string' && text.length >= SHORTEST_ECHO && echoes.length < MOST_ECHOES) echoes.push(text);
  });
  return echoes;
}

/** What a result says: its lines or JSON leaves, less the arguments that it echoes and the noise. */
export function factsOf(result: Result): string[] {
  const echoes = echoesOf(result);
  const facts: string[] = [];
  const add = (text: string, key: string): void => {
    for (const line of text.toLowerCase().replace(NOISE, '').split('\n')) {
      const fact = echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), line).replace(/\s+/g, '');
      if (fact) facts.push(key ? `${key}=${fact}` : fact);
    }
  };
  const structure = parseStructure(result.text);
  if (!structure) add(result.text, '');
  else forEachLeaf(structure, (leaf, key) => NOISY_KEY.test(key) || add(String(leaf), key));
  return facts;
}
