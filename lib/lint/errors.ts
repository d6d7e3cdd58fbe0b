import { asText } from '../core/json';
import type { Path } from '../core/paths';
import { givesCause, isFailureOf, readFailure } from '../text/failures';
import type { Profile } from '../text/tool-profile';
import { WORDS } from '../text/vocabulary';
import type { Outcome, ToolResponse } from '../tools/response-schema';
import { appending, type Remark, replacing } from './finding';
import type { Subject } from './subject';

interface Failure {
  outcome: Outcome;
  text: string;
  /** From the tool's `responses`. */
  path: Path;
  hasCause: boolean;
  hasNextStep: boolean;
  /** The same call can work later. */
  passes: boolean;
}

/** Each way in which a simulated tool fails. */
export function failuresOf(responses: readonly ToolResponse[], profile: Profile): Failure[] {
  return responses.flatMap(({ sequence, ...response }, index) =>
    (sequence ?? [response]).flatMap((outcome, place, outcomes) => {
      const text = asText(outcome.error ?? outcome.result ?? null);
      // An argument that is only echoed explains nothing.
      const said = text.replace(/\{\{[^{}]*\}\}/g, '');
      if (!isFailureOf(profile, { text: said, isError: outcome.error !== undefined })) return [];
      const failure = readFailure(said);
      const { advice, retryAdvice } = WORDS.results;
      const isSafeToRetry = failure.cause === 'transient' || (failure.cause === 'timeout' && profile.reads);
      return {
        outcome,
        text,
        path: sequence ? [index, 'sequence', place] : [index],
        hasCause: givesCause(failure, '', profile.nameTerms),
        hasNextStep: advice.test(said) || retryAdvice.test(said) || failure.cause === 'missing-input',
        passes: isSafeToRetry || response.chance !== undefined || place < outcomes.length - 1,
      };
    }),
  );
}

/** Undefined unless the responses show it: the failure passes, or it is what is left when a lookup finds nothing. */
function causeOf({ say, name, responses }: Subject, { passes, path: [index = 0] }: Failure): string | undefined {
  if (passes) return say.passing(name);
  const { when, whenWorld } = responses[Number(index)] ?? {};
  const lookups = when || whenWorld ? [] : responses.slice(0, Number(index));
  const entry = lookups.map(({ read, update, remove }) => read ?? update ?? remove).find(Boolean);
  const sought = /\{\{\w+\}\}/.exec(entry ?? '')?.[0];
  return sought && say.absent(sought);
}

const nextStepOf = ({ say }: Subject, { passes }: Failure) => (passes ? say.retryOnce : say.doNotRetry);

/** The text in which a failure speaks. A structured error keeps its other fields. */
function locateFailure(tool: Subject, { outcome: { error, result = '' }, path }: Failure): [Path, string] {
  const place = [...tool.path, 'responses', ...path];
  if (typeof error === 'object') return [[...place, 'error', 'message'], error.message ?? ''];
  return error === undefined ? [[...place, 'result'], asText(result)] : [[...place, 'error'], error];
}

export function noCause(tool: Subject): Remark[] {
  const vague = failuresOf(tool.responses, tool.profile).filter(({ hasCause }) => !hasCause);
  return vague.map((failure) => {
    const cause = causeOf(tool, failure);
    const words = cause ? cause + tool.say.space + nextStepOf(tool, failure) : '';
    const fix = replacing(...locateFailure(tool, failure), words);
    return {
      level: 'warning',
      summary: 'Its error gives no cause',
      why: 'A model cannot tell “never” from “not yet” unless the error says which, so it keeps trying. Say why it failed, and what to do next.',
      fix: failure.outcome.error === undefined ? { ...fix, head: 'Error: ' } : fix,
    };
  });
}

export function noNextStep(tool: Subject): Remark[] {
  const mute = failuresOf(tool.responses, tool.profile).filter(({ hasCause, hasNextStep }) => hasCause && !hasNextStep);
  return mute.map((failure) => ({
    level: 'style',
    summary: 'Its error gives no next step',
    why: 'An error that says what to do next ends a loop sooner than one that only says what went wrong.',
    fix: appending(...locateFailure(tool, failure), nextStepOf(tool, failure)),
  }));
}
