import { HAND_OFF } from '../../../core/roles';
import { ASK_USER, BUILT_IN_TOOLS, type ToolSpec } from '../../../core/tool';
import { type Profile, profileOf } from '../../../text/tool-profile';
import { draftPlan } from '../draft/draft';
import { readTask, type Task } from '../reading/task';
import type { DraftStep } from '../schema';

export const BOARD_TOOL = 'update_board';

/** These steer the run and do none of its work. */
const HOUSEKEEPING = [...BUILT_IN_TOOLS.map(({ name }) => name), HAND_OFF, BOARD_TOOL, 'propose_plan'];

export const isHousekeeping = ({ name }: { name: string }): boolean => HOUSEKEEPING.includes(name);

const PROFILES = new WeakMap<ToolSpec, Profile>();

/** A tool is read once, however many sub-agents and runs are given it. */
export function knownProfile(tool: ToolSpec): Profile {
  const profile = PROFILES.get(tool) ?? profileOf(tool);
  PROFILES.set(tool, profile);
  return profile;
}

/** The plan that the mock drafts for a task, given these tools. */
export function draftFor(task: string | Task, tools: readonly ToolSpec[]): DraftStep[] {
  const own = tools.filter((tool) => !isHousekeeping(tool)).map(knownProfile);
  const canAsk = tools.some(({ name }) => name === ASK_USER.name);
  return draftPlan(typeof task === 'string' ? readTask(task) : task, own, canAsk);
}
