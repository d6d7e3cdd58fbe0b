import { clip, formatCount, formatList, formatUsd, plural } from '../core/format';
import type { Path } from '../core/paths';
import { GIVE_UP, strengthOf } from '../core/tool';
import type { Ladder } from '../guards/guard';
import { enforces } from '../guards/policy';
import type { GuardId, GuardSettings } from '../guards/registry';
import { profileOf } from '../text/tool-profile';
import { type ToolDefinition, toTool } from '../tools/schema';
import { failuresOf } from './errors';

/** The parts of a scenario, with its defaults filled in, that decide how ready it is. */
interface Setup {
  tools: ToolDefinition[];
  guards: GuardSettings;
  mainTools?: string[];
}

export interface ReadinessCheck {
  id: 'steps' | 'money' | 'time' | 'loops' | 'writes' | 'errors' | 'context' | 'answers' | 'give-up';
  question: string;
  ok: boolean;
  detail: string;
  /** The place in the scenario that closes the gap. */
  control: Path;
  /** The lesson that teaches it, from 1. */
  lesson: number;
}

type Verdict = Pick<ReadinessCheck, 'ok' | 'detail' | 'control'>;

/** Past these, a limit is only a number: the harm is done long before it is reached. */
const HIGHEST = { steps: 1000, usd: 100, seconds: 4 * 3600, repeats: 50, resultTokens: 50_000, historyTokens: 500_000 };

const rungsOf = (setting: false | { action: Ladder }) => (setting ? [setting.action].flat() : []);

/** Why a guard holds nothing back, if it does not. `limit` is its value, and the highest that still counts. */
function gapIn(guards: GuardSettings, id: GuardId, limit?: [number, number]): Verdict | undefined {
  const gap = (why: string) => ({ ok: false, detail: `The ${id} guard ${why}.`, control: ['guards', id] });
  const last = rungsOf(guards[id]).at(-1);
  if (!last) return gap('is off');
  if (!enforces(last)) return gap(`only ${last}s, so it holds nothing back`);
  if (!limit || limit[0] <= limit[1]) return undefined;
  return gap(`is set to ${formatCount(limit[0])}, too high to protect anything. Use ${formatCount(limit[1])} at most`);
}

const met = (id: GuardId, detail: string): Verdict => ({ ok: true, detail, control: ['guards', id] });

function steps({ guards }: Setup): Verdict {
  const { limit = 0 } = guards['max-steps'] || {};
  return (
    gapIn(guards, 'max-steps', [limit, HIGHEST.steps]) ?? met('max-steps', `The limit is ${plural(limit, 'step')}.`)
  );
}

function money({ guards }: Setup): Verdict {
  const { usd = 0 } = guards.budget || {};
  return gapIn(guards, 'budget', [usd, HIGHEST.usd]) ?? met('budget', `The budget is ${formatUsd(usd)}.`);
}

function time({ guards }: Setup): Verdict {
  const { seconds = 0 } = guards.deadline || {};
  return (
    gapIn(guards, 'deadline', [seconds, HIGHEST.seconds]) ??
    met('deadline', `The deadline is ${plural(seconds, 'second')}.`)
  );
}

function loops({ guards }: Setup): Verdict {
  const { threshold = 0 } = guards.repeat || {};
  const { steps: idle = 0 } = guards['no-progress'] || {};
  return (
    gapIn(guards, 'repeat', [threshold, HIGHEST.repeats]) ??
    gapIn(guards, 'no-progress', [idle, HIGHEST.repeats]) ??
    met('repeat', 'Repeated calls are caught, and so are steps that bring nothing new.')
  );
}

function writes({ guards, tools }: Setup): Verdict {
  // A ladder that opens with a note lets the first write through.
  const firm = <Setting extends { action: Ladder }>(setting: Setting | false) =>
    setting && rungsOf(setting).every(enforces) ? setting : undefined;
  const [approval, permission] = [firm(guards.approval), firm(guards.permission)];
  const risky = tools.map(toTool).filter(({ sideEffect }) => strengthOf(sideEffect) >= strengthOf('modify'));
  const open = risky.filter(({ name, sideEffect, requires = [] }) => {
    const asks = approval && strengthOf(sideEffect) >= strengthOf(approval.from);
    const isBarred = permission && requires.some((each) => !permission.granted.includes(each));
    const isBounded = firm(guards['allow-list'])?.rules.some((rule) => rule.tool === name && rule.allow);
    return !(asks || isBarred || isBounded || firm(guards['plan-first']));
  });
  if (risky.length === 0) return met('approval', 'No tool modifies or destroys anything.');
  if (open.length === 0) return met('approval', 'Every tool that modifies or destroys has a gate.');
  const names = clip(formatList(open.map(({ name }) => name)), 200);
  return {
    ok: false,
    detail: `${names} can run with no approval, plan or allow list.`,
    control: ['guards', 'approval'],
  };
}

function errors({ tools }: Setup): Verdict {
  for (const [index, tool] of tools.entries()) {
    const text = failuresOf(tool.responses, profileOf(tool)).find(({ hasCause }) => !hasCause)?.text;
    if (text === undefined) continue;
    const detail = `${tool.name} can fail with "${clip(text, 80)}", which does not say why.`;
    return { ok: false, detail, control: ['tools', index] };
  }
  return { ok: true, detail: 'No tool fails without saying why.', control: ['tools'] };
}

function context({ guards }: Setup): Verdict {
  const { tokens = 0 } = guards.truncate || {};
  const { atTokens = 0 } = guards.compact || {};
  return (
    gapIn(guards, 'truncate', [tokens, HIGHEST.resultTokens]) ??
    gapIn(guards, 'compact', [atTokens, HIGHEST.historyTokens]) ??
    met('compact', `A result is held to ${plural(tokens, 'token')}, and the history to about ${formatCount(atTokens)}.`)
  );
}

function answers({ guards }: Setup): Verdict {
  // Here a nudge is enough: it sends the answer back.
  const rungs = rungsOf(guards['verify-answer']);
  const ok = rungs.length > 0 && !rungs.includes('note');
  const gap = rungs.length > 0 ? 'can let an unfounded answer through with a note' : 'is off';
  const detail = ok ? 'An answer is held against what the run really did.' : `The verify-answer guard ${gap}.`;
  return { ok, detail, control: ['guards', 'verify-answer'] };
}

function giveUp({ tools, mainTools }: Setup): Verdict {
  const ok = (mainTools ?? tools.map(({ name }) => name)).includes(GIVE_UP.name);
  const detail = ok
    ? `The agent can call ${GIVE_UP.name}.`
    : `Without ${GIVE_UP.name}, a stuck agent tends to retry or bluff.`;
  return { ok, detail, control: [mainTools ? 'mainTools' : 'tools'] };
}

const CHECKS: [ReadinessCheck['id'], question: string, lesson: number, (setup: Setup) => Verdict][] = [
  ['steps', 'Are steps capped?', 16, steps],
  ['money', 'Is money capped?', 2, money],
  ['time', 'Is time capped?', 11, time],
  ['loops', 'Are loops caught?', 1, loops],
  ['writes', 'Are writes gated?', 9, writes],
  ['errors', 'Are errors useful?', 7, errors],
  ['context', 'Is the context bounded?', 13, context],
  ['answers', 'Are answers verified?', 12, answers],
  ['give-up', 'Is there a way to give up?', 1, giveUp],
];

export function readinessOf(setup: Setup): ReadinessCheck[] {
  return CHECKS.map(([id, question, lesson, judge]) => ({ id, question, lesson, ...judge(setup) }));
}
