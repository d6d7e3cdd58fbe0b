import { LESSONS } from '../../lessons';
import { PATH, totalMinutes } from '../../lessons/path';
import { say, sayJson } from '../terminal';

export function list({ json }: { json?: boolean }): void {
  const lessons = LESSONS.map(({ id, scenario }) => ({ id, name: scenario.name }));
  if (json) {
    sayJson(lessons);
    return;
  }
  const width = Math.max(...lessons.map(({ id }) => id.length));
  for (const [index, { id, name }] of lessons.entries()) {
    const group = PATH.find(({ stops }) => stops[0]?.id === id);
    if (group) say(index > 0 ? '\n' : '', group.title, ['dim', ` (about ${totalMinutes(group.stops)} minutes)`]);
    say(['dim', String(index + 1).padStart(2)], '  ', ['bold', id.padEnd(width)], '  ', name);
  }
  say(['dim', '\nRun one by its id or number: reins run 1']);
}
