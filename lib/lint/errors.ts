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

/** The argument that the tool looks things up by, as a template. */
function soughtBy({ responses, profile }: Subject): string | undefined {
  const entry = responses.map(({ read, update, remove, edit }) => read ?? update ?? remove ?? edit).find(Boolean);
  return /\{\{\w+\}\}/.exec(entry ?? '')?.[0] ?? (profile.target && `{{${profile.target.name}}}`);
}

function causeOf(tool: Subject, { passes }: Failure): string {
  const { say, name } = tool;
  if (passes) return say.overloaded(name);
  const sought = soughtBy(tool);
  return sought ? say.absent(sought) : say.denied(name);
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
    const words = causeOf(tool, failure) + tool.say.space + nextStepOf(tool, failure);
    return {
      level: 'warning',
      summary: 'Its error gives no cause',
      why: 'A model cannot tell “never” from “not yet” unless the error says which, so it keeps trying. Check that this cause is the true one.',
      fix: replacing(...locateFailure(tool, failure), failure.outcome.error === undefined ? `Error: ${words}` : words),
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
