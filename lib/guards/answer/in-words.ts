// In a chat, much work is done in the answer itself: a list is made, a sum is checked, a sentence is corrected.
// A claim of such work needs a call only where the work is surely a tool's.
import type { Tool } from '../../core/tool';
import type { Deed } from '../../text/deeds';
import { overlap, stemOf, termsOf } from '../../text/terms';
import { inflectedVerbOf, verbWordIn } from '../../text/verbs';
import { WORDS } from '../../text/vocabulary';
import { wordsOf } from '../../text/words';
import { isOrdered, sentencesOf } from './request';
import type { Statement } from './statements';
import type { Evidence } from './unfounded';

const { answers } = WORDS;

/** Something is laid out for the reader: after a colon, as a list, or as code. */
const LAID_OUT = /[:：]\s+\S|：\S|\n\s*(?:[-*•]|\d+[.)]) |```/;
/** Where the user's request ends and a text of theirs begins. */
const BEFORE_MATERIAL = /[:：\n"“「]/;
const LONGEST_TASK = 4000;

/** The claim, or the task, speaks of the thing that the tool is named for. */
function isAbout({ name }: Tool, { text }: Statement, task: string): boolean {
  const verb = verbWordIn(name);
  const things = wordsOf(name).filter((word) => word !== verb);
  return overlap(termsOf(things.join(' ')), termsOf(`${text} ${task.slice(0, LONGEST_TASK)}`)) > 0;
}

/** `able` are the tools that can do this kind of deed. */
export function isDoneInWords(deed: Deed, able: Tool[], statement: Statement, { answer, task }: Evidence): boolean {
  if (answers.outsideThing.test(statement.text)) return false;
  if (deed.inWords && (able.length === 0 || answers.shownHere.test(statement.sentence))) return true;
  if (!LAID_OUT.test(answer)) return false;
  const editsText = deed.inWords || deed.name === 'delete';
  if (editsText) return !able.some((tool) => isAbout(tool, statement, task));
  return able.length === 0 && !isOrdered(deed.sign, task);
}

/** "I checked it" takes a call only if it is about something that a tool reaches. */
export function needsLookUp(statement: Statement, { tools, task }: Evidence): boolean {
  const [claim] = answers.looked.exec(statement.text) ?? [];
  if (!claim || tools.length === 0) return false;
  const isSearch = wordsOf(claim).some((word) => inflectedVerbOf(word) === 'search');
  return isSearch || answers.outsideThing.test(statement.text) || tools.some((tool) => isAbout(tool, statement, task));
}

const stemsOf = (text: string) => new Set(wordsOf(text).map(stemOf));

/** The "I" is the user's: the statement gives back a sentence in which they tell of that deed, a word or two apart. */
export function isUsersOwn(deed: Deed, { text }: Statement, task: string): boolean {
  const said = stemsOf(text);
  const material = task.slice(0, LONGEST_TASK).split(BEFORE_MATERIAL).slice(1).flatMap(sentencesOf);
  return material.some((sentence) => {
    const tellsOfDeed =
      answers.firstPerson.test(sentence) && deed.sign.test(sentence) && !answers.hedged.test(sentence);
    return tellsOfDeed && overlap(said, stemsOf(sentence)) > said.size / 2;
  });
}
