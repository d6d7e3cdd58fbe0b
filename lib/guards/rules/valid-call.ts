import * as z from 'zod';
import type { Call } from '../../core/events';
import { clip, sentence } from '../../core/format';
import { actionOption } from '../action-option';
import { createCallCheck } from '../arguments/check';
import { CALLS_CAUGHT, gate } from '../gate';
import { defineGuard } from '../guard';

function refusalOf({ tool, checked }: Call) {
  const error = checked?.error;
  if (error === undefined) return undefined;
  return { problem: `the arguments do not fit the schema of ${tool}: ${clip(error, 1200)}`, remedy: 'Mend the call.' };
}

export const validCall = defineGuard({
  id: 'valid-call',
  title: 'Valid call',
  group: 'tools',
  scope: 'agent',
  stopReason: 'the agent made a call that was not valid',
  catches: 'A tool that does not exist, or arguments that break its schema. The model is told how to fix the call.',
  costs: 'Each mended call takes another step.',
  misfires:
    'A schema that is stricter than the tool really is blocks good calls. An invented argument passes unless the schema sets `additionalProperties: false`.',
  dial: CALLS_CAUGHT,
  example: { action: ['block', 'block', 'stop'] },
  options: z.strictObject({ action: actionOption(['note', 'block', 'stop'], 'block') }),
  watch(_options, { tools }) {
    const check = createCallCheck(tools);
    let lastValid = 0;

    return gate((call) => {
      const { checked } = call;
      const found = checked && checked.error === undefined ? undefined : (check(call) ?? refusalOf(call));
      if (found)
        return { key: lastValid, message: sentence(found.problem), advice: `${found.problem} ${found.remedy}` };
      lastValid = call.call;
    });
  },
});
