import type { Call } from '../core/events';
import { wordsOf } from '../text/words';
import { targetsOf } from './arguments/values';

const CHECKS = '(?:(?:py|vi)?tests?|jest|specs?|build|lint(?:er)?|type ?check|tsc|compile|format)';
const RUNNERS = '(?:(?:re)?run|exec(?:ute)?|np[mx]|pnpm|yarn|cargo|go|make|python)';
const RUNS_CHECKS = new RegExp(`^(?:${RUNNERS} (?:\\w+ ){0,3})?${CHECKS}\\b`);
const RUNS_CODE = /^(?:(?:run|exec(?:ute)?) )?(?:code|python|script)\b/;

const openingWords = (text: string) => wordsOf(text.slice(0, 200)).join(' ');

const commandsOf = (call: Call) =>
  targetsOf(call.arguments).flatMap(({ kind, value }) => (kind === 'command' ? [value] : []));

/** Tests, a build or the like, which are there to be run after each change. */
export const isCheck = (call: Call): boolean =>
  [call.tool, ...commandsOf(call)].some((text) => RUNS_CHECKS.test(openingWords(text)));

/** A shell is declared by the worst that it can do. Most of what it runs again after a change is harmless. */
export const isRerunnable = (call: Call): boolean =>
  commandsOf(call).length > 0 || RUNS_CODE.test(openingWords(call.tool)) || isCheck(call);
