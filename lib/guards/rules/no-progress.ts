import * as z from 'zod';
import { didRun, type EventOf } from '../../core/events';
import { plural } from '../../core/format';
import { forEachLeaf } from '../../core/json';
import { saysNothingFound, saysWaiting } from '../../core/result-signs';
import { identifiersOf } from '../../core/words';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { GRACE, MOST_EVIDENCE, POLL_PATIENCE } from '../loop-patience';
import { watchForNewStates } from '../new-states';
import { factsOf } from '../result-facts';

type Finished = EventOf<'call-finished'>;

export const noProgress = defineGuard({
  id: 'no-progress',
  title: 'No progress',
  group: 'loops',
  pinned: true,
  stopReason: 'the agent kept busy without learning or changing anything',
  catches: 'Steps that bring no new fact and reach no new state, however different their calls look.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A long, honest search that keeps coming back empty is stopped too.',
  dial: { option: 'steps', label: 'of', stops: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20] },
  options: z.strictObject({
    steps: z
      .int()
      .min(1)
      .default(5)
      .meta({ title: 'Steps', description: 'How many such steps in a row are too many.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch({ steps: limit }, run) {
    const isNewState = watchForNewStates(run);
    const facts = new Set<string>();
    const results = new Set<string>();
    /** Ids and paths that the task or a result supplied, and the calls that have been spent on them. */
    const targets = new Set(identifiersOf(run.task));
    const visited = new Set<string>();
    let lastProgress = 0;
    let idle = 0;
    let polls = 0;
    let isPolling = false;

    function addsFact(event: Finished): boolean {
      if (results.size === results.add(event.text).size) return false;
      const known = facts.size;
      for (const fact of factsOf(event)) facts.add(fact);
      if (facts.size === known) return false;
      for (const target of identifiersOf(event.text)) targets.add(target);
      return true;
    }

    /** In a batch, the same answer about another item is news about that item. */
    function visitsNewTarget(event: Finished): boolean {
      const known = visited.size;
      forEachLeaf(event.arguments, (leaf) => {
        if (targets.has(String(leaf)) && !saysNothingFound(event.text)) visited.add(`${event.tool} ${leaf}`);
      });
      return visited.size > known;
    }

    return {
      gauge: () => idle,
      on: {
        'call-finished': (event) => {
          if (!didRun(event.outcome)) return;
          const worked = event.outcome === 'ok';
          const signs = [worked && visitsNewTarget(event), addsFact(event), isNewState(event)];
          if (signs.includes(true)) lastProgress = event.step;
          else isPolling ||= worked && saysWaiting(event.text);
        },
        'turn-ended': ({ step }) => {
          const waited = isPolling && ++polls <= limit * POLL_PATIENCE;
          isPolling = false;
          if (lastProgress === step) idle = polls = 0;
          if (lastProgress === step || waited) return;
          idle += 1;
          if (idle !== limit && idle < limit + GRACE) return;
          const shown = Math.min(idle, MOST_EVIDENCE);
          return {
            key: lastProgress,
            message: `${plural(idle, 'step')} in a row brought no new fact and changed nothing.`,
            advice: `Your last ${plural(idle, 'step')} brought nothing new. Try something different, or stop and say what is missing.`,
            limit,
            value: idle,
            evidence: Array.from({ length: shown }, (_, index) => step - shown + 1 + index),
          };
        },
      },
    };
  },
});
