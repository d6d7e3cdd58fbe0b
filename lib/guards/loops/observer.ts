import type { EventOf } from '../../core/events';
import { type Json, parseStructure } from '../../core/json';
import type { RunView } from '../guard';
import { exactSignature } from './call-signature';
import { factsOf } from './facts';
import { createFirstSight, createMemory } from './memory';
import { createNoveltyCount, fingerprintsOf, type Novelty } from './novelty';
import { PATIENCE } from './patience';
import { createQuestionReader, type Question, questionKey } from './question';
import { acknowledges, mayPass, type Tone, toneOf, verbOf } from './signs';
import { createFreshness, wishesOf } from './speech';
import { createTargets } from './targets';
import { digest, sample } from './tokens';
import { createTrends } from './trends';

type Finished = EventOf<'call-finished'>;

/** One finished call, as all the Loops guards understand it. */
export interface Observation {
  event: Finished;
  structure: Json | undefined;
  question: Question;
  tone: Tone;
  /** The same for results that say the same. */
  answer: string;
  /** The same for results that differ only in numbers and ids. */
  shape: string;
  /** How it compares with the last answer to this question. `drifted`: only in values that lead nowhere. */
  echo: 'first' | 'same' | 'drifted' | 'changed';
  /** Set for a write that worked: whether the run had made that very write before. */
  write?: 'new' | 'again';
  /** It brought a new fact, reached a new state or dealt with a new item. */
  progress: boolean;
  /** How many times longer than a plain repeat the like of it may go on. */
  patience: number;
  /** How much of a step it wasted, from 0 to 1. */
  waste: number;
}

interface Asked {
  answer: string;
  shape: string;
  times: number;
  /** How many new writes the run had made by then. */
  writes: number;
}

const LONGEST_RESULT = 24_000;
const REWORDED = 0.6;
const PROSE = 8;

export function createObserver(run: RunView) {
  const targets = createTargets();
  const readQuestion = createQuestionReader(targets.isSupplied);
  const countNovelty = createNoveltyCount();
  const advances = createTrends();
  const freshnessOf = createFreshness();
  const isNewWrite = createFirstSight();
  const asked = createMemory<Asked>();
  const verbs = createMemory<ReturnType<typeof verbOf> | 'none'>();
  let wishes = wishesOf('');
  let writes = 0;
  let paused = false;

  function verbFor(tool: string) {
    const verb = verbs.get(tool) ?? verbOf(tool) ?? 'none';
    verbs.set(tool, verb);
    return verb;
  }

  function observe(event: Finished): Observation {
    const text = sample(event.text, LONGEST_RESULT);
    const structure = parseStructure(text);
    const question = readQuestion(event);
    const tone = toneOf(event, structure);
    const facts = factsOf(text, structure, question.tokens);
    const novelty: Novelty = countNovelty(facts);
    const { shape, answer } = fingerprintsOf(facts);
    const before = asked.get(question.key);
    const bad = tone === 'failed' || tone === 'empty';
    const tool = run.tools.get(event.tool);
    const declared = tool && !tool.sideEffectUnknown;
    const verb = verbFor(event.tool);
    const isPause = verb === 'pause' || /^sleep \d+\w?$/.test(question.leaves[0] ?? '');
    const reworded = !before && question.familiarity >= REWORDED;

    const isWrite = declared
      ? event.outcome === 'ok' && tool.sideEffect !== 'read-only'
      : tone !== 'failed' &&
        verb !== 'read' &&
        (verb === 'write' ||
          acknowledges(text) ||
          (text.length < 100 && question.leaves.some((leaf) => leaf.includes('\n'))));
    const write =
      isWrite && !isPause
        ? isNewWrite(declared ? digest(exactSignature(event)) : question.key)
          ? 'new'
          : 'again'
        : undefined;

    const prose = (structure ? text.replace(/"[^"]{0,40}":/g, '') : text).replace(/\w*\d\w*/g, '');
    const rephrased =
      text.length < 1000 &&
      facts.length < 8 &&
      prose.length > 60 &&
      freshnessOf(prose) < 0.4 &&
      reworded &&
      !question.hasNewValue &&
      question.tokens.size >= PROSE;
    const moving =
      tone !== 'failed' &&
      advances(
        question.key,
        facts.flatMap(({ values }) => values),
        wishes.goals,
      );
    let news = novelty.wordings > 0 && !rephrased && event.outcome !== 'blocked';
    if (before) news ||= moving || novelty.ids >= 3;
    else if (!bad)
      news ||=
        novelty.ids >= 3 ||
        (novelty.amounts > 0 &&
          (question.hasNewValue || question.tokens.size < 3 || novelty.amounts * 2 >= facts.length)) ||
        (novelty.ids > 0 && facts.length <= novelty.ids);

    const untried = targets.untried(event.tool, question);
    const visits =
      (!news || bad) &&
      untried.some((leaf) => {
        const source = targets.sourceOf(leaf);
        return source && (!source.mintedBy || (tone === 'fine' && source.mintedBy !== event.tool));
      });
    if (news) targets.note(text);
    else if (novelty.ids + novelty.amounts > 0) targets.note(text, event.tool);

    const times = (before?.times ?? 0) + 1;
    const wished = before !== undefined && times <= wishes.rounds;
    const progress = (news && !(bad && !before)) || visits || wished || (write === 'new' && declared === true);
    const echo = !before
      ? 'first'
      : before.answer === answer
        ? 'same'
        : before.shape === shape && !news
          ? 'drifted'
          : 'changed';

    let patience = 1;
    if (isPause) patience = PATIENCE.pollAfterPause;
    else if (tone === 'failed') patience = paused && mayPass(text) ? PATIENCE.retryAfterPause : 1;
    else if (paused) patience = PATIENCE.pollAfterPause;
    else if (tone === 'waiting') patience = PATIENCE.poll;
    else if (echo === 'drifted' && !write) patience = PATIENCE.drift;

    const retest = before !== undefined && before.writes < writes;
    let waste = 1 / patience;
    if (progress) waste = 0;
    else if (write === 'new')
      waste =
        reworded &&
        !question.hasNewValue &&
        question.tokens.size >= PROSE &&
        !question.leaves.some((leaf) => leaf.includes('\n'))
          ? 1
          : 0;
    else if (retest) waste = bad && echo !== 'changed' ? waste : 0;
    else if (news && tone === 'failed') waste = 0.5;
    else if (!before && !bad && question.hasNewValue && question.tokens.size < PROSE)
      waste = text.length < 120 ? 0 : 0.5;
    else if (!before && !bad && !reworded) waste = Math.min(waste, 0.5);

    if (write === 'new' && waste === 0) writes += 1;
    asked.set(question.key, { answer, shape, times, writes });
    paused = isPause;
    return { event, structure, question, tone, answer, shape, echo, write, progress, patience, waste };
  }

  return {
    observe,
    keyOf: (call: EventOf<'call-proposed'>) => questionKey(call, targets.isSupplied),
    hear(words: string): void {
      targets.hear(words);
      wishes = wishesOf(words);
    },
  };
}
