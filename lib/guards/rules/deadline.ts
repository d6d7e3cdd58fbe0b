import * as z from 'zod';
import { formatDuration } from '../../core/format';
import { limitAction } from '../action-option';
import { defineGuard, type Finding } from '../guard';

const seconds = () => z.number().min(0.001).max(1_000_000);

export const deadline = defineGuard({
  id: 'deadline',
  title: 'Deadline',
  group: 'limits',
  stopReason: 'time ran out',
  catches: 'A run that takes too long, in mid-call too, and a tool that hangs. Waiting for a person does not count.',
  costs: 'A reply that is cut off is still paid for.',
  misfires: 'A slow model or a slow, healthy tool looks the same as a stuck one.',
  dial: {
    option: 'seconds',
    label: 'of',
    unit: 'seconds',
    stops: [1, 2, 3, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600],
  },
  example: { seconds: 120, toolSeconds: 10 },
  options: z.strictObject({
    seconds: seconds().default(300).meta({
      title: 'Seconds',
      description: 'The most active time for the run. Left out with `provider: browser`, it is an hour.',
    }),
    toolSeconds: seconds()
      .default(30)
      .meta({ title: 'Seconds for a tool', description: 'The most for one tool call.' }),
    action: limitAction(),
  }),
  watch(options, run) {
    const limitMs = Math.round(options.seconds * 1000);
    const toolMs = Math.round(options.toolSeconds * 1000);
    /** A yes past the deadline covers the rest of its step, or a person would be asked at every event. */
    let excusedStep: number | undefined;

    /**
     * `forgivenMs` is time that no longer counts after a resume. `lostMs`, spent on failed calls, joins it at the next.
     */
    let forgivenMs = 0;
    let lostMs = 0;
    const usedMs = () => run.elapsedMs() - forgivenMs;

    function overtime({ step }: { step: number }): Finding | undefined {
      const used = usedMs();
      if (used < limitMs || step === excusedStep) return;
      return {
        key: 'over',
        message: () => `The run has taken ${formatDuration(used)}, and the limit is ${formatDuration(limitMs)}.`,
        advice: 'Time is up. Answer now with what you have.',
        limit: options.seconds,
        value: used / 1000,
        evidence: [step],
      };
    }

    return {
      gauge: () => usedMs() / 1000,
      // If the policy lets the run go past the deadline, its calls are not cut off.
      allowance: () => ({ ms: usedMs() < limitMs ? limitMs - usedMs() : Infinity, toolMs }),
      on: {
        'approval-answered': ({ approved, step }) => {
          if (approved && usedMs() >= limitMs) excusedStep = step;
        },
        'turn-wanted': overtime,
        'model-replied': () => {
          lostMs = 0;
        },
        'model-failed': (event) => {
          lostMs += event.ms;
          return overtime(event);
        },
        // Whoever resumes a run that is out of time means it to go on, so its clock starts again.
        'run-resumed': () => {
          forgivenMs += usedMs() >= limitMs ? usedMs() : lostMs;
          lostMs = 0;
        },
        'call-proposed': overtime,
        'call-finished': (event) => {
          if (event.outcome === 'skipped') return;
          if (event.ms < toolMs || (event.ms === toolMs && event.outcome !== 'timeout')) return overtime(event);
          return {
            key: `hang:${event.tool}`,
            message: `${event.tool} gave no answer within ${formatDuration(toolMs)}.`,
            advice: `${event.tool} timed out. It may still have done its work, so check before calling it again.`,
            limit: options.toolSeconds,
            value: event.ms / 1000,
            evidence: [event.step],
          };
        },
      },
    };
  },
});
