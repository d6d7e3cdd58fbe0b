// Stage 3 of 3. Judges each step by what was new in it, and counts the steps that have led nowhere.
import type { EventOf } from '../../core/events';
import { repetitionsAskedIn } from '../../text/repetitions';
import { withStep } from './evidence';
import { createFirstSight } from './memory';
import { createWordNovelty } from './novelty';
import { THRESHOLDS } from './thresholds';
import { hashOf } from './tokens';
import { type Observation, VERDICTS, type Verdict, verdictOn } from './verdict';
import { createWaiting } from './waiting';

export interface JudgedCall {
  call: Observation;
  verdict: Verdict;
  /** How many times longer than a plain repeat the like of it may go on. */
  patience: number;
}

export interface JudgedStep {
  /** Undefined when none of its calls ran. */
  verdict?: Verdict;
  /** It got only what the run had seen before, whatever it tried. */
  isIdle: boolean;
}

/** Steps that have led nowhere, after step `since`. `steps` names the latest of them. */
export interface Count {
  since: number;
  count: number;
  steps: number[];
}

/** The step that is under way. */
interface Step {
  verdict?: Verdict;
  reply: string;
  /** It failed as before, but with new code or new reasoning. */
  isReasoned: boolean;
  isIdle: boolean;
}

const isGain = (verdict?: Verdict) => verdict === 'progress' || verdict === 'detail';

const countSince = (since: number): Count => ({ since, count: 0, steps: [] });

function add(counted: Count, step: number): void {
  counted.count += 1;
  counted.steps = withStep(counted.steps, step);
}

export function createProgress() {
  const waiting = createWaiting();
  const [userNovelty, talkNovelty] = [createWordNovelty(), createWordNovelty()];
  const isNewText = createFirstSight();
  let current: Step = { reply: '', isReasoned: false, isIdle: false };
  /** How many of the latest steps were talk alone. */
  let talks = 0;
  let repetitionsAsked = 0;
  let changedAtCall = 0;
  let reasonedSteps = 0;
  let tokensWritten = 0;
  /** What a stop would throw away: the steps that gained something, and the tokens written up to the last of them. */
  const achieved = { gains: 0, tokens: 0 };

  function endStall(step: number): void {
    progress.stall = countSince(step);
    progress.waits = countSince(step);
    reasonedSteps = 0;
  }

  function hasNewReasoning(): boolean {
    const newLines = current.reply.split('\n').filter((line) => isNewText(hashOf(line)));
    return newLines.join('').length >= THRESHOLDS.reasoningLength;
  }

  /** A step is as good as its best call. */
  function addToStep({ failed, likeness, hasContent, newLines, hasAdvanced }: Observation, verdict: Verdict): void {
    const isSame = likeness === 'same';
    if (verdict === 'stuck' && failed) current.isReasoned ||= hasNewReasoning() || (hasContent && !isSame);
    // A reasoned retry of one call is left to the guards that count retries.
    if (newLines > 0 || (hasAdvanced && !failed) || (current.isReasoned && isSame)) current.isIdle = false;
    if (!current.verdict || VERDICTS.indexOf(verdict) < VERDICTS.indexOf(current.verdict)) current.verdict = verdict;
  }

  const progress = {
    /** The stuck steps since the run last gained or changed anything. */
    stall: countSince(0),
    /** The steps spent waiting since then. */
    waits: countSince(0),
    /** The idle steps, less those that progress has made up for. */
    drift: countSince(0),
    /** Counts changes to the world or the task. After one, looking again is a new question. */
    changes: 0,

    hearTask(task: string): void {
      userNovelty(task);
      repetitionsAsked = repetitionsAskedIn(task);
    },

    /** Says whether the turn is a person's, and not a harness's that sums up, rejects a reply or says "continue". */
    hearUser({ text, step }: EventOf<'user-spoke'>): boolean {
      const isFresh = userNovelty(text) > THRESHOLDS.newTurnShare;
      // A long turn that differs only in its numbers is a template.
      const isNew = isNewText(hashOf(text.length > THRESHOLDS.contentLength ? text.replace(/\d+/g, '') : text));
      // An answer to the model's own words needs only to be new.
      if (!(talks === 1 ? isNew : isFresh)) {
        if (talks > 0) waiting.addPrompt();
        return false;
      }
      endStall(step);
      if (isFresh) progress.drift = countSince(step);
      progress.changes += 1;
      // A turn that breaks into the work may be a summary, whose numbers ask for nothing.
      if (talks > 0) repetitionsAsked = repetitionsAskedIn(text);
      return true;
    },

    startStep({ message, cutOff, charge, ms }: EventOf<'model-replied'>): void {
      tokensWritten += charge.usage.output;
      waiting.addModelTime(ms);
      talks = message.calls.length === 0 ? talks + 1 : 0;
      current = { reply: message.reasoning + message.text, isReasoned: false, isIdle: true };
      if (cutOff || (talks > 0 && message.text.trim() === '')) current.verdict = 'stuck';
      else if (talks > 0) {
        const share = talkNovelty(message.text);
        // The first talk after work is a report of it.
        current.verdict = share > 0 || talks === 1 ? 'attempt' : 'stuck';
        current.isIdle = share < THRESHOLDS.newTalkShare;
      }
    },

    judge(call: Observation): JudgedCall {
      const { event, likeness, write, failed } = call;
      const patience = waiting.patienceWith(call);
      const judged = verdictOn(call, {
        isRetest: likeness === 'same' && call.sameAs < changedAtCall && !write,
        isAskedFor: call.times <= repetitionsAsked,
        doubtful: achieved.gains >= THRESHOLDS.productiveGains ? 'attempt' : 'stuck',
      });
      const verdict = patience > 1 && (judged === 'stuck' || judged === 'attempt') ? 'wait' : judged;

      if (isGain(verdict) || verdict === 'change') endStall(event.step);
      // One subject after another, with one answer for all, may be writes that nothing marks as such.
      const mayHaveWritten = write
        ? verdict !== 'stuck'
        : likeness === 'next' && isGain(verdict) && call.newLines === 0;
      if (mayHaveWritten && likeness !== 'same' && !failed) {
        changedAtCall = event.call;
        progress.changes += 1;
      }
      addToStep(call, verdict);
      return { call, verdict, patience };
    },

    endStep(step: number): JudgedStep {
      const { verdict, isReasoned } = current;
      const { stall, waits, drift } = progress;
      if (isGain(verdict)) Object.assign(achieved, { gains: achieved.gains + 1, tokens: tokensWritten });
      if (verdict === 'stuck') add(stall, step);
      if (verdict === 'stuck' && isReasoned) reasonedSteps += 1;
      if (verdict === 'wait') add(waits, step);

      const isIdle = current.isIdle && !isGain(verdict) && verdict !== undefined && verdict !== 'wait';
      const credit = verdict === 'progress' ? THRESHOLDS.progressCredit : Number(verdict === 'detail');
      if (isIdle) add(drift, step);
      else if (credit < drift.count) drift.count -= credit;
      else progress.drift = countSince(step);
      return { verdict, isIdle };
    },

    /** How many more steps the run has earned between a guard's first rung and its next. */
    earnedGrace(): number {
      const { freeGains, mostGrace, tokensPerRetry, mostRetries } = THRESHOLDS;
      const forGains = Math.min(Math.max(achieved.gains - freeGains, 0), mostGrace);
      const forWork = Math.min(Math.floor(achieved.tokens / tokensPerRetry), mostRetries);
      // Real runs get out of dozens of equal failures, as long as the model keeps thinking.
      const isThinking = reasonedSteps * 3 > progress.stall.count;
      return isThinking ? Math.max(forGains, forWork) : forGains;
    },
  };
  return progress;
}

export type Progress = ReturnType<typeof createProgress>;
