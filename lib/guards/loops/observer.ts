import { exactSignature } from '../arguments/signature';
import type { RunView } from '../guard';
import { createJob } from './job';
import { createFirstSight, createMemory } from './memory';
import { createNewsDesk, type News } from './news';
import { createPatience, isInDoubt } from './patience';
import { createQuestions } from './question';
import { type Reading, readCall } from './reading';
import { createTargets } from './targets';
import { hashOf } from './tokens';
import type { Asking, Standing } from './waste';
import { isBatchWork, isProgress, wasteOf } from './waste';

/** One finished call, as all the Loops guards understand it. */
export interface Observation extends Standing {
  reading: Reading;
  progress: boolean;
  /** How many times longer than a plain repeat the like of it may go on. */
  patience: number;
  /** How many steps' worth it wasted. */
  waste: number;
  /** It changed something, so that looking again is a new question. */
  isChange: boolean;
  /** The run may yet be doing as it should. */
  isInDoubt: boolean;
}

/** The last time that a question was asked. */
interface Asked extends Pick<Reading, 'answer' | 'shape' | 'tone'>, Pick<Standing, 'times' | 'isLive' | 'news'> {
  call: number;
}

function echoOf(before: Asked | undefined, { answer, shape, tone }: Reading, news: News): Standing['echo'] {
  if (!before) return 'first';
  if (before.answer === answer) return 'same';
  if (news === 'much' || news === 'some') return 'changed';
  return before.shape === shape || (news !== 'none' && before.tone === tone) ? 'drifted' : 'changed';
}

export function createObserver(run: RunView) {
  const job = createJob();
  const targets = createTargets();
  const questions = createQuestions(targets.isSupplied);
  const newsIn = createNewsDesk(job);
  const patience = createPatience();
  const isNewWrite = createFirstSight();
  const asked = createMemory<Asked>();
  /** The call that last changed something, and the tool of the last new write. */
  let changedAt = 0;
  let lastWriter = '';
  let follows: Standing['follows'];
  /** The calls since the last progress. */
  let idle = 0;

  function askingOf({ event, question, wrote }: Reading, before: Asked | undefined): Asking {
    if (!before) return 'first';
    // A command may test what another has written, but one message or note is no test of another.
    const isResent = wrote && !question.isCode && lastWriter === event.tool;
    return before.call < changedAt && !isResent ? 'retest' : 'again';
  }

  function writeOf({ event, question, wrote, isDeclared }: Reading): Standing['write'] {
    if (!wrote) return undefined;
    // In a declared write even a comma is a change.
    return isNewWrite(isDeclared ? hashOf(exactSignature(event)) : question.key) ? 'new' : 'again';
  }

  function standingOf(reading: Reading, before: Asked | undefined): Standing {
    const asking = askingOf(reading, before);
    // A guard's refusal says nothing about the world.
    const news = reading.event.outcome === 'blocked' ? 'none' : newsIn(reading, asking);
    return {
      asking,
      times: (before?.times ?? 0) + 1,
      askedAt: before?.call ?? 0,
      isLive: before !== undefined && (before.isLive || before.news === 'drift'),
      news,
      echo: echoOf(before, reading, news),
      origin: targets.follow(reading, news, job.isRetrying),
      write: writeOf(reading),
      follows,
    };
  }

  function judge(reading: Reading, standing: Standing): Observation {
    const progress = isProgress(reading, standing, job);
    const times = patience.after(reading, standing, progress);
    const waste = progress ? 0 : wasteOf(reading, standing) / times;
    idle = progress ? 0 : idle + 1;
    return Object.assign(standing, {
      reading,
      progress,
      patience: times,
      waste,
      isChange: standing.write === 'new' ? waste === 0 : !progress && isBatchWork(reading, standing),
      isInDoubt: !progress && isInDoubt(reading, standing, idle, job),
    });
  }

  return {
    observe(event: Reading['event']): Observation {
      const question = questions.read(event);
      const reading = readCall(event, question, run);
      const before = asked.get(question.key);
      job.pass(question.newValues);
      const seen = judge(reading, standingOf(reading, before));

      const { answer, shape, tone } = reading;
      const { asking, times, news } = seen;
      const isLive = asking === 'again' && (seen.progress || before?.isLive === true);
      asked.set(question.key, { call: event.call, answer, shape, tone, times, isLive, news });
      if (seen.isChange) changedAt = event.call;
      if (seen.write === 'new') lastWriter = event.tool;
      follows = reading.wrote ? 'write' : reading.isMiss ? 'miss' : undefined;
      return seen;
    },
    keyOf: questions.keyOf,
    prompt: patience.prompt,
    /** Takes in a person's words. */
    hear(words: string): void {
      targets.hear(words);
      job.hear(words);
    },
    overhear: job.overhear,
  };
}
