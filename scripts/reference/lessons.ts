import { LESSONS } from '../../lib/lessons';
import { code, markdownTable } from './tables';

const INTRO = `# Built-in lessons

Each fix is enough by itself. [Lessons](../lessons.md) says how they are marked.`;

export function lessonReference(): string {
  const rows = LESSONS.map(({ id, summary, fixes }, index) => [
    `${index + 1}`,
    code(id),
    summary,
    fixes.map(({ name }) => name).join('; '),
  ]);
  return `${INTRO}\n\n${markdownTable(['#', 'Id', 'What goes wrong', 'Fixes'], rows)}\n`;
}
