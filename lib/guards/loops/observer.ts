import { exactSignature } from '../arguments/signature';
import type { RunView } from '../guard';
import { createFirstSight, createMemory } from './memory';
import { type Asking, createNewsDesk, type News } from './news';
import { createQuestions } from './question';
import { type Reading, readCall } from './reading';
import { createTargets } from './targets';
import { hashOf } from './tokens';
import { createWaiting } from './waiting';
import { isProgress, type Standing, wasteOf } from './waste';
import { wishesOf } from './wishes';

/** One finished call, as all the Loops guards understand it. */
export interface Observation extends Standing {
  reading: Reading;
  progress: boolean;
  /** How many times longer than a plain repeat the like of it may go on. */
  patience: number;
  /** How many steps' worth it wasted. */
  waste: number;
  /** It wrote something new, so that looking again is a new question. */
  isChange: boolean;
}

/** The last time that a question was asked. */
interface Asked extends Pick<Reading, 'answer' | 'shape'> {
  times: number;
  /** How many changes the run had made by then. */
  changes: number;
}

const NO_NEWS = { news: 'none', motion: 'still' } as const;

function echoOf(before: Asked | undefined, { answer, shape }: Reading, news: News): Standing['echo'] {
  if (!before) return 'first';
  if (before.answer === answer) return 'same';
  return news === 'values' || (news === 'none' && before.shape === shape) ? 'drifted' : 'changed';
}

export function createObserver(run: RunView) {
  const targets = createTargets();
  const questions = createQuestions(targets.isSupplied);
  const newsIn = createNewsDesk();
  const waiting = createWaiting();
  const isNewWrite = createFirstSight();
  const asked = createMemory<Asked>();
  const lastShapes = createMemory<number>(500);
  let wishes = wishesOf('');
  let changes = 0;
  let lastWrite = { tool: '', isCode: false };
  let last: Reading | undefined;

  function writeOf({ event, question, wrote, isDeclared }: Reading): Standing['write'] {
    if (!wrote) return undefined;
    // In a declared write even a comma is a change.
    return isNewWrite(isDeclared ? hashOf(exactSignature(event)) : question.key) ? 'new' : 'again';
  }

  function askingOf({ event, question, wrote }: Reading, before: Asked | undefined): Asking {
    if (!before) return 'first';
    // A command may test what another has written, but one message or note is no test of another.
    const isResent = wrote && !question.isCode && lastWrite.tool === event.tool;
    return before.changes < changes && !isResent ? 'retest' : 'again';
  }

  function standingOf(reading: Reading, before: Asked | undefined): Standing {
    const { event, text, isMiss, shape } = reading;
    const asking = askingOf(reading, before);
    // A guard's refusal says nothing about the world.
    const { news, motion } = event.outcome === 'blocked' ? NO_NEWS : newsIn(reading, asking, wishes.goals);
    const isNews = news === 'much' || (news === 'some' && !isMiss);
    const untried = targets.untried(reading);
    const origin = isNews ? undefined : targets.originOf(untried, reading);
    if (news !== 'none') targets.note(text, isNews ? undefined : { tool: event.tool, wrote: reading.wrote });
    return {
      news,
      motion,
      origin,
      echo: echoOf(before, reading, news),
      write: writeOf(reading),
      isRetest: asking === 'retest',
      followsMiss: last?.isMiss ?? false,
      followsCode: lastWrite.isCode,
      isWished: before !== undefined && before.times < wishes.rounds(),
      hasTurned: (lastShapes.get(event.tool) ?? shape) !== shape,
    };
  }

  return {
    observe(event: Reading['event']): Observation {
      const question = questions.read(event);
      const before = asked.get(question.key);
      const reading = readCall(event, question, run, !before);
      const { answer, shape } = reading;
      const standing = standingOf(reading, before);
      const progress = isProgress(reading, standing);
      const patience = waiting.patienceFor(reading, standing, progress);
      const waste = progress ? 0 : wasteOf(reading, standing) / patience;
      const isChange = standing.write === 'new' && waste === 0;

      if (isChange) changes += 1;
      if (standing.write === 'new') lastWrite = { tool: event.tool, isCode: question.isCode || question.hasContent };
      last = reading;
      asked.set(question.key, { answer, shape, times: (before?.times ?? 0) + 1, changes });
      lastShapes.set(event.tool, shape);
      return Object.assign(standing, { reading, progress, patience, waste, isChange });
    },
    keyOf: questions.keyOf,
    prompt: waiting.prompt,
    hear(words: string): void {
      targets.hear(words);
      wishes = wishesOf(words);
    },
  };
}
