import { stringifyJson } from '../../../core/json';
import { HAND_OFF } from '../../../core/roles';
import { ASK_USER, BUILT_IN_TOOLS, type ToolSpec } from '../../../core/tool';
import { type Profile, profileOf } from '../../../text/tool-profile';
import { draftPlan } from '../draft/draft';
import { readTask } from '../reading/task';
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

const MOST_DRAFTS = 100;

/** The latest drafts, since repeats, forks and the preview all ask for the same one. */
const DRAFTS = new Map<string, DraftStep[]>();

/** The plan that the mock drafts for a task, given these tools. */
export function draftFor(task: string, tools: readonly ToolSpec[]): DraftStep[] {
  const key = stringifyJson([
    task,
    ...tools.map(({ name, description, parameters }) => [name, description, parameters]),
  ]);
  const known = DRAFTS.get(key);
  if (known) return known;
  const own = tools.filter((tool) => !isHousekeeping(tool)).map(knownProfile);
  const canAsk = tools.some(({ name }) => name === ASK_USER.name);
  const draft = draftPlan(readTask(task), own, canAsk);
  if (DRAFTS.size === MOST_DRAFTS) DRAFTS.clear();
  DRAFTS.set(key, draft);
  return draft;
}
