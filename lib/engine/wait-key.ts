import type { Call } from '../core/events';
import type { Firing } from '../core/firing';
import { stringifyJson } from '../core/json';

type Asked = (Call & { kind: 'approval' | 'question' }) | { kind: 'checkpoint'; reason: Firing };

/** Names what a person is asked. It is the same in any run that asks the very same thing at the same point. */
export function waitKey(wait: Asked): string {
  if (wait.kind === 'checkpoint') return stringifyJson([wait.kind, wait.reason.step, wait.reason.message]);
  return stringifyJson([wait.kind, wait.call, wait.tool, wait.arguments]);
}
