import * as z from 'zod';
import { type Call, type EventOf, isUnanswered } from '../../core/events';
import { saysNoAnswer } from '../../text/failures';
import { gateAction } from '../action-option';
import { canWrite } from '../answer/record';
import { asksFor } from '../answer/request';
import { exactSignature, looseSignature } from '../arguments/signature';
import { targetsOf } from '../arguments/values';
import { CALLS_CAUGHT, type GatedCall, gate, type Objection } from '../gate';
import { defineGuard } from '../guard';
import { isCheck, isRerunnable } from '../rerunnable';
import { outcomeOfWrite } from '../write-outcome';

const GIST = 400;

const when = (step: number) => (step > 0 ? `at step ${step}` : 'earlier in this chat');

function objection({ tool, step }: GatedCall, key: string, firstStep: number, what: string): Objection {
  return {
    key,
    message: `The same ${tool} call ${what}. Running it again may do the work twice.`,
    advice: `the same call ${what}, and a second one may do the work twice. Check what happened, or tell the user.`,
    evidence: [...new Set([firstStep, step])],
  };
}

export const duplicateEffect = defineGuard({
  id: 'duplicate-effect',
  title: 'Duplicate effect',
  group: 'tools',
  stopReason: 'the agent was about to make the same change twice',
  catches:
    'A write that is not idempotent, about to happen again: after it worked, after it timed out, or twice in one step.',
  costs: 'The run waits for a person.',
  misfires:
    'Two equal payments may both be meant. A reworded call is a new one, and so is a shell command, a test run or a build once something else has changed.',
  dial: CALLS_CAUGHT,
  example: { action: 'block' },
  options: z.strictObject({ action: gateAction('ask') }),
  watch(_options, { tools }) {
    /** The step of each write that worked, and of each that may have. */
    const done = new Map<string, number>();
    const unanswered = new Map<string, number>();
    /** The writes of this step that have not finished: by call, and how many of each. */
    const pending = new Map<number, string>();
    const copies = new Map<string, number>();
    /** The calls that may be made again after the next change, and the latest write to each file. */
    const untilChange = new Set<string>();
    const lastWrites = new Map<string, string>();
    /** The latest write that was proposed, which runs before the calls that follow it in its step. */
    let proposed: { signature: string; step: number } | undefined;

    function changesThings({ tool }: Call): boolean {
      const known = tools.get(tool);
      return !!known && canWrite(known);
    }

    function canDouble({ tool, arguments: given }: Call): boolean {
      const known = tools.get(tool);
      return !!known && !!given && !known.idempotent && known.sideEffect !== 'read-only';
    }

    function release({ call }: Call): void {
      const signature = pending.get(call);
      if (signature) copies.set(signature, (copies.get(signature) ?? 0) - 1);
      pending.delete(call);
    }

    function judge(call: GatedCall): Objection | undefined {
      if (!changesThings(call)) return;
      const signature = exactSignature(call);
      const followsChange = proposed?.step === call.step && proposed.signature !== signature;
      proposed = { signature, step: call.step };
      if (!canDouble(call) || (followsChange && isCheck(call))) return;
      release(call);
      const others = copies.get(signature) ?? 0;
      pending.set(call.call, signature);
      copies.set(signature, others + 1);

      const worked = done.get(signature);
      if (worked !== undefined) return objection(call, signature, worked, `already worked ${when(worked)}`);
      // A model that got no answer often respells its call.
      const lost = unanswered.size > 0 ? unanswered.get(looseSignature(call)) : undefined;
      if (lost !== undefined)
        return objection(call, signature, lost, `got no answer ${when(lost)}, and may have worked`);
      return others > 0 ? objection(call, signature, call.step, 'comes twice in this step') : undefined;
    }

    /** After a change, the same command or the same text for a file is new work. */
    function forgetOutdated(change: Call): void {
      for (const outdated of untilChange) {
        done.delete(outdated);
        unanswered.delete(outdated);
      }
      untilChange.clear();
      const targets = targetsOf(change.arguments);
      if (!targets.some(({ kind }) => kind === 'path')) return;
      const place = [change.tool, ...targets.map(({ value }) => value)].join('\0');
      done.delete(lastWrites.get(place) ?? '');
      lastWrites.set(place, exactSignature(change));
    }

    function takeResult(event: EventOf<'call-finished'>): undefined {
      if (!changesThings(event)) return;
      const { text, step } = event;
      const outcome = outcomeOfWrite(event);
      if (outcome === 'ok') forgetOutdated(event);
      if (!canDouble(event)) return;
      release(event);
      if (outcome === 'ok') {
        done.set(exactSignature(event), step);
        if (isRerunnable(event)) untilChange.add(exactSignature(event));
      } else if (isUnanswered(outcome) || (outcome === 'error' && saysNoAnswer(text.slice(0, GIST)))) {
        unanswered.set(looseSignature(event), step);
        if (isCheck(event)) untilChange.add(looseSignature(event));
      }
    }

    /** A write of an earlier turn counts, unless the user has asked for that work since. */
    function recall({ earlier = [] }: EventOf<'run-started'>): undefined {
      const askedAt = new Map<string, number>();
      const lastAsked = (tool: string) =>
        askedAt.get(tool) ?? earlier.findLastIndex(({ type, text }) => type === 'user-spoke' && asksFor(tool, text));
      earlier.forEach((event, index) => {
        if (event.type !== 'call-finished' || !changesThings(event)) return;
        askedAt.set(event.tool, lastAsked(event.tool));
        if (index > lastAsked(event.tool)) takeResult(event);
        else if (outcomeOfWrite(event) === 'ok') forgetOutdated(event);
      });
    }

    return gate(judge, { 'run-started': recall, 'call-finished': takeResult });
  },
});
