import type { Call } from '../../core/events';
import { wordsOf } from '../../core/words';
import { isWritingCommand, isWritingName, senseOf, verbOf, verbWordIn } from '../../text/verbs';
import { WORDS } from '../../text/vocabulary';
import { remembering } from './memory';

/** To `step` is to move through something, so that the same call can lead somewhere new each time. */
export type Verb = 'read' | 'search' | 'write' | 'step' | 'pause';

const verbOfName = remembering((tool): Verb | undefined => {
  const { moves, pauses } = WORDS.tools;
  const first = wordsOf(tool).find((word) => moves.has(word) || pauses.has(word) || verbOf(word)) ?? '';
  if (moves.has(first)) return 'step';
  if (pauses.has(first)) return 'pause';
  if (isWritingName(tool)) return 'write';
  const sense = senseOf(verbWordIn(tool) ?? '');
  if (sense === 'fetch' || sense === 'list') return 'read';
  return sense === 'search' ? sense : undefined;
});

/** What a call does, going by its arguments and then by its tool's name. */
export function verbOfCall({ tool, arguments: given }: Call, command: string): Verb | undefined {
  const names = Object.keys(given ?? {});
  const verb = verbOfName(tool);
  const takesOnlyTime = !verb && names.length === 1 && WORDS.calls.durations.has(names.join());
  if (/^sleep \d+\w?$/.test(command) || takesOnlyTime) return 'pause';
  const takesKeywords = names.some((name) => WORDS.calls.keywords.has(name));
  return verb !== 'write' && takesKeywords && !isWritingCommand(command) ? 'search' : verb;
}

const PAGE_NUMBER = /[?&](?:p|page|offset|start)=\d|\boffset \d/i;

export const isPaging = (call: Call): boolean =>
  Object.entries(call.arguments ?? {}).some(
    ([name, value]) =>
      WORDS.calls.paging.test(name) || (typeof value === 'string' && PAGE_NUMBER.test(value.slice(0, 400))),
  );

export const undoes = (tool: string): boolean => ['delete', 'cancel'].includes(verbOf(verbWordIn(tool) ?? '') ?? '');

export const denies = (sentence: string): boolean => WORDS.results.denial.test(sentence);
