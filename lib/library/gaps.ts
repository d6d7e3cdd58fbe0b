import type { Action } from '../core/firing';
import { formatList } from '../core/format';
import type { Tool } from '../core/tool';
import type { GuardId, GuardSettings } from '../guards/registry';

/** Something that a guard which is on cannot do in another program's loop. */
interface Gap {
  guard: GuardId;
  message: string;
  /** When to warn of it. Left out: never, and it is only listed. */
  matters?: 'now' | 'on-firing';
}

const GUARDS_NEEDING_LEVELS: GuardId[] = ['approval', 'duplicate-effect', 'plan-first'];

const isRewrite = (action: Action): action is 'rewrite' => action === 'rewrite';

/** Adapts the settings to a loop whose history Reins cannot rewrite, and lists what the guards then cannot do. */
export function fitToLoop(settings: GuardSettings, tools: readonly Tool[]): { guards: GuardSettings; gaps: Gap[] } {
  const guards = { ...settings };
  const gaps: Gap[] = [];
  const ladder = guards.compact ? [guards.compact.action].flat() : [];
  if (guards.compact && ladder.some(isRewrite)) {
    guards.compact = { ...guards.compact, action: ladder.map((action) => (isRewrite(action) ? 'note' : action)) };
    const message = "compact only notes that a summary is due: it cannot rewrite your loop's history.";
    gaps.push({ guard: 'compact', message, matters: 'on-firing' });
  }
  if (guards['task-board']) {
    guards['task-board'] = false;
    const message = "task-board is off: it cannot rewrite your loop's system prompt and history.";
    gaps.push({ guard: 'task-board', message, matters: 'now' });
  }
  if (guards['write-conflict']) {
    gaps.push({ guard: 'write-conflict', message: 'write-conflict finds nothing: a monitor sees only one agent.' });
  }
  const unknown = tools.flatMap(({ name, sideEffectUnknown }) => (sideEffectUnknown ? name : []));
  const blind = GUARDS_NEEDING_LEVELS.filter((id) => guards[id]);
  if (unknown.length > 0 && blind[0]) {
    const message = `${formatList(blind)} cannot judge ${formatList(unknown, 'or')}: declare a sideEffect for each tool.`;
    gaps.push({ guard: blind[0], message, matters: 'now' });
  }
  return { guards, gaps };
}

const warned = new Set<string>();

/** A server makes a monitor for each request, and should not fill its log with one sentence. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`reins: ${message}`);
  warned.add(message);
}
