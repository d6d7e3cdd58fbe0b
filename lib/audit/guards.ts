import type { ActiveGuard } from '../guards/monitor';
import { activeGuards, GUARDS, type GuardsInput, guardsSchema } from '../guards/registry';
import { validate } from '../scenario/validation/validate';

/** Only the Loops guards have defaults that suit a run of any length and cost. */
const OFF_UNLESS_NAMED = Object.fromEntries(
  GUARDS.flatMap(({ id, group }) => (group === 'loops' ? [] : [[id, false]])),
);

/** The guards of an audit: the Loops group, and any other that is named. */
export const withAuditDefaults = (named: GuardsInput): GuardsInput => ({ ...OFF_UNLESS_NAMED, ...named });

/** Throws an `InputError` on a bad setting. */
export function auditGuards(named: GuardsInput = {}): ActiveGuard[] {
  return activeGuards(validate(guardsSchema, withAuditDefaults(named)));
}
