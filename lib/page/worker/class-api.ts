import { formatCsv } from '../../core/csv';
import { InputError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { listCopies, markClass } from '../../lessons/class/mark-class';
import type { ClassMarks } from '../../lessons/class/marks';
import { toTable } from '../../lessons/class/report';
import { markedDifferences, readSentLessons } from '../../lessons/class/teachers-copy';
import { labelFile } from '../../scenario/links-in-text';
import type { ScenarioInput } from '../../scenario/schema';
import { readFileText } from '../../scenario/text';
import { environment } from './environment';

/** The teacher's own lessons: the text with the links that they sent, and what they wrote in this browser. */
interface OwnLessons {
  sent: string;
  written: ScenarioInput[];
}

let latestJob = 0;

export const classApi = {
  readSentLessons,

  /** A later call takes the place of one that is still marking. */
  async markClass(text: string, { sent, written }: OwnLessons, onProgress: (done: number, of: number) => void) {
    const job = ++latestJob;
    return markClass(text, { sent: await readSentLessons(sent), written }, environment, (done, of) => {
      if (job !== latestJob) throw new InputError('The marking was cancelled.');
      onProgress(done, of);
    });
  },

  cancelMarking: () => void latestJob++,

  async isOwnLesson(base: ScenarioInput, { sent, written }: OwnLessons): Promise<boolean> {
    const copies = [...listCopies({ sent: [], written }), ...(await readSentLessons(sent).catch(() => []))];
    return copies.some((copy) => markedDifferences(copy, base).length === 0);
  },

  readText: async (file: File) => labelFile(file.name, await readFileText(file, LIMITS.scenarioBytes)),

  exportCsv: (marks: ClassMarks) => new Blob([formatCsv(toTable(marks))], { type: 'text/csv' }),
};
