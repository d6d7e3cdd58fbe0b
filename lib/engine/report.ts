import type { EventOf, RunEvent } from '../core/events';
import { clipLine, plural } from '../core/format';
import { stringifyJson } from '../core/json';
import { hasFailed, saysNothingFound } from '../text/results';

const MOST_LINES = 5;
const LONGEST_QUOTE = 160;

type Group = { first: EventOf<'call-finished'>; count: number };

/** The findings, the failures and the gaps, from the log alone: it costs nothing and cannot bluff. */
export function reportFromLog(log: readonly RunEvent[], reason = ''): string {
  const known = new Map<string, Group>();
  const failed = new Map<string, Group>();
  for (const event of log) {
    if (event.type !== 'call-finished' || event.outcome === 'skipped') continue;
    const worked = !hasFailed(event) && !saysNothingFound(event.text);
    const groups = worked ? known : failed;
    // Failures are grouped by tool, since their texts often differ only in the argument that they echo.
    const key = `${event.tool} ${worked ? event.text.slice(0, LONGEST_QUOTE) : event.outcome}`;
    const group = groups.get(key) ?? { first: event, count: 0 };
    group.count += 1;
    groups.set(key, group);
  }
  return [
    section('Known', known, 'nothing was found.'),
    section('Failed', failed, 'nothing.'),
    `Missing: an answer to the task. ${reason}`.trim(),
  ].join('\n');
}

function section(title: string, groups: Map<string, Group>, whenEmpty: string): string {
  const lines = [...groups.values()].slice(-MOST_LINES).map(describe);
  if (lines.length < 2) return `${title}: ${lines[0] ?? whenEmpty}`;
  const earlier = groups.size - lines.length;
  if (earlier > 0) lines.unshift(`${plural(earlier, 'earlier result')}, in the log`);
  return [`${title}:`, ...lines.map((line) => `- ${line}`)].join('\n');
}

function describe({ first, count }: Group): string {
  const others = count > 1 ? ` and ${plural(count - 1, 'call')} like it` : '';
  return callLine(first.tool, stringifyJson(first.arguments), first.text, others);
}

/** A call and its result on one short line. */
export function callLine(tool: string, input: string, result: string, remark = ''): string {
  const quote = (text: string) => clipLine(text, LONGEST_QUOTE);
  return `${quote(tool)}(${quote(input)})${remark} gave: ${quote(result) || 'nothing'}`;
}
