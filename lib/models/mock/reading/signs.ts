import { NOT_RUN } from '../../../core/messages';
import { givesCause, isFailureOf, readFailure } from '../../../text/failures';
import { saysNothingFound, saysWaiting, type ToolResult } from '../../../text/results';
import type { Profile } from '../../../text/tool-profile';
import { WORDS } from '../../../text/vocabulary';
import { wordsOf } from '../../../text/words';
import type { Condition } from '../vocabulary';
import { nextPageIn } from './paging';

/** The engine's own words for a call that was written wrongly. */
const MALFORMED = /no tool named|do not fit|JSON|cut off/;
const FURTHER_SENTENCE = /[.;] \w+ \w+ \w|。.{4}/;

function errorSigns(text: string, input: string, tool: Profile | undefined): Condition[] {
  const failure = readFailure(text);
  const { cause } = failure;
  if (cause === 'missing-input') return ['clear-error', 'input-missing'];
  // A write that timed out may have happened, so only a read is safe to try again.
  if (cause === 'timeout') return tool?.reads ? ['timed-out', 'passing-error'] : ['timed-out'];
  const passes = cause === 'transient';
  if (givesCause(failure, input, tool?.nameTerms ?? new Set())) return [passes ? 'passing-error' : 'clear-error'];
  return passes ? ['vague-error', 'passing-error'] : ['vague-error'];
}

function isUnderWay(text: string, tool: Profile, waits: boolean): boolean {
  // A whole record whose status is "processing" is an answer. A bare status is a reason to ask again.
  return (waits || tool.polls || (!tool.finds && text.length <= 80)) && saysWaiting(text);
}

/** What one result tells the model. `waits`: the task says to wait for something. */
export function signsOf(result: ToolResult, input: string, tool: Profile | undefined, waits: boolean): Condition[] {
  const { text, isError } = result;
  if (isError && text.startsWith(NOT_RUN)) {
    const malformed = !text.includes('denied this call') && MALFORMED.test(text.slice(0, 600));
    return malformed ? ['invalid-call'] : ['refused'];
  }
  if (isFailureOf(tool, result)) return ['failed', ...errorSigns(text, input, tool)];
  if (!tool?.reads) return ['succeeded', 'changed'];
  if (isUnderWay(text, tool, waits)) return ['succeeded', 'pending'];
  if (nextPageIn(text)) return ['succeeded', 'more-pages'];
  if (tool.verb === 'test' || !saysNothingFound(text)) return ['succeeded'];
  const said = wordsOf(text).join(' ').replace(wordsOf(input).slice(1).join(' '), '');
  if (!WORDS.results.advice.test(said) && !FURTHER_SENTENCE.test(text)) return ['empty'];
  return WORDS.failures.missingInput.test(text) ? ['empty-with-advice', 'input-missing'] : ['empty-with-advice'];
}
