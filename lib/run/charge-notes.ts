import type { Charge } from '../core/events';
import { formatCount, formatUsd } from '../core/format';
import { splitCharge } from '../core/ledger';
import { toUsd } from '../core/money';

export function describeShortBill({ usage, sentInput }: Charge): string | undefined {
  if (sentInput === undefined) return undefined;
  return (
    `The server billed ${formatCount(usage.input)} input tokens, far under the estimate of ${formatCount(sentInput)}. ` +
    'It may have cut the prompt to fit its context window, so the model may not have seen all of it. ' +
    'On Ollama, raise OLLAMA_CONTEXT_LENGTH.'
  );
}

export function describeMissingBill(charge: Charge): string {
  const { usage, held } = splitCharge(charge);
  const count = `, so Reins counted ${formatCount(usage.input)} tokens in, ${formatCount(usage.output)} out`;
  const opening = `No bill came${charge.counted ? count : ''}.`;
  if (held === 0) return opening;
  const amount = `${formatUsd(toUsd(held))}${charge.counted ? ' more' : ''}`;
  return `${opening} The call may have cost up to ${amount}, so that was held.`;
}
