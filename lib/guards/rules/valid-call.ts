import * as z from 'zod';
import type { EventOf } from '../../core/events';
import { sentence } from '../../core/format';
import { actionOption } from '../action-option';
import { createCallCheck } from '../argument-check';
import { defineGuard, type Finding } from '../guard';

export const validCall = defineGuard({
  id: 'valid-call',
  title: 'Valid call',
  group: 'tools',
  scope: 'agent',
  stopReason: 'the agent made a call that was not valid',
  catches: 'A tool that does not exist, or arguments that break its schema. The model is told how to fix the call.',
  costs: 'Each mended call takes another step.',
  misfires: 'A schema that is stricter than the tool really is blocks good calls.',
  options: z.strictObject({ action: actionOption(['note', 'block', 'stop'], 'block') }),
  watch(_options, { tools }) {
    const check = createCallCheck(tools);
    let lastValid = 0;

    function listen(event: EventOf<'call-proposed' | 'call-edited'>): Finding | undefined {
      const found = check(event);
      if (!found) {
        lastValid = event.call;
        return;
      }
      const advice = `${found.problem} ${found.remedy}`;
      return { key: lastValid, message: sentence(found.problem), advice, evidence: [event.step] };
    }

    return { on: { 'call-proposed': listen, 'call-edited': listen } };
  },
});
