import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { formatCsv } from '../../core/csv';
import { InputError } from '../../core/errors';
import { plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { markClass } from '../../lessons/class/mark-class';
import type { ClassMarks } from '../../lessons/class/marks';
import { countSolved, LIMITS_OF_MARKING, listNotes, summariseLessons, toTable } from '../../lessons/class/report';
import { readSentLessons } from '../../lessons/class/teachers-copy';
import { labelFile } from '../../scenario/links-in-text';
import type { ScenarioInput } from '../../scenario/schema';
import { environmentIn } from '../environment';
import { holdsSomething, isSameFile, readText, STDIN, tryStat, writing } from '../files';
import { readSource } from '../run/source';
import { oneLine, printTable, say, sayJson, showStatus } from '../terminal';

interface MarkFlags {
  sent?: string[];
  csv?: string;
  force?: boolean;
  json?: boolean;
}

const LINK = /#r\d+\.\d/;

async function readSent(name: string): Promise<ScenarioInput[]> {
  const text = tryStat(name)?.isFile() ? await readText(name, LIMITS.scenarioBytes) : name;
  if (LINK.test(text)) return readSentLessons(text);
  const { input } = await readSource(name);
  if (!input.lesson) throw new InputError(`${name} is not a lesson: it has no "lesson" key.`);
  return [input];
}

function printMarks(marks: ClassMarks): void {
  for (const [column, { name, solved, of, wrongIdeas }] of summariseLessons(marks).entries()) {
    say(['bold', `Lesson ${column + 1}: ${oneLine(name, 80)}`], `  ${solved} of ${of} solved`);
    for (const { idea, count } of wrongIdeas) say(`  ${plural(count, 'learner')}: ${oneLine(idea, 200)}`);
  }
  printTable([
    ['Learner', ...marks.lessons.map((_, column) => `Lesson ${column + 1}`), 'Solved', 'Notes'],
    ...marks.handBacks.map((handBack) => [
      oneLine(handBack.learner, 40),
      ...handBack.works.map((work) => work?.outcome ?? '-'),
      String(countSolved(handBack)),
      oneLine(listNotes(handBack).join(' '), 400),
    ]),
  ]);
  say('\n', ['dim', LIMITS_OF_MARKING]);
}

export async function mark(files: string[], { sent: names = [], csv, force, json }: MarkFlags): Promise<void> {
  if (csv && [...files, ...names].some((file) => isSameFile(file, csv)))
    throw new InputError(`${csv} is already named in this command, and would be overwritten.`);
  if (csv && !force && holdsSomething(csv))
    throw new InputError(`${csv} exists. Give another name, or add --force to replace it.`);
  const sent = (await Promise.all(names.map(readSent))).flat();
  const texts: string[] = [];
  for (const file of files)
    texts.push(labelFile(file === STDIN ? '' : basename(file), await readText(file, LIMITS.scenarioBytes)));
  const onProgress = (done: number, of: number) => showStatus(() => `Marked ${done} of ${of}`);
  const marks = await markClass(texts.join('\n'), { sent }, environmentIn(undefined), onProgress);
  if (!marks.handBacks.some(({ fragment }) => fragment)) throw new InputError('There is no Reins link to mark.');
  if (csv) writing(csv, () => writeFileSync(csv, formatCsv(toTable(marks))));
  if (!json) return printMarks(marks);
  const handBacks = marks.handBacks.map(({ fragment: _link, works, ...rest }) => ({
    ...rest,
    works: works.map((work) => work && { ...work, input: undefined, workId: undefined }),
  }));
  sayJson({ lessons: summariseLessons(marks), handBacks });
}
