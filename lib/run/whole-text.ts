import type { RunEvent } from '../core/events';

/** The whole text of a tool's result or of a model's reply, which a timeline's row clips. */
export function wholeTextOf(event: RunEvent | undefined): string {
  if (event?.type === 'model-replied')
    return [event.message.reasoning, event.message.text].filter(Boolean).join('\n\n');
  return event?.type === 'call-finished' ? event.text : '';
}
