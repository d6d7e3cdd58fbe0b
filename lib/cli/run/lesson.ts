import { formatList, formatUsd, plural } from '../../core/format';
import { type Mark, type MarkedRun, markLesson } from '../../lessons/mark';
import type { PreparedScenario } from '../../run/prepare';
import { changeInWords, describeChanges } from '../../scenario/edits/diff';
import { changesToLocked } from '../../scenario/edits/locks';
import { isSimulated } from '../../scenario/real-parts';
import { checkScenario } from '../../scenario/scenario';
import { oneLine, say, sayAside } from '../terminal';
import type { Source } from './source';
import { section } from './summary';

/** Drops the `lesson` key before settings apply: its locks would refuse a setting that removes what they name. */
export function detachLesson(source: Source, settings: string[] = []): Source {
  const { lesson, ...input } = source.input;
  if (!lesson || settings.length === 0 || settings.some((setting) => /^lesson\b/.test(setting))) return source;
  return { ...source, ...checkScenario(input) };
}

/** Undefined when there is no lesson, or the run is no attempt at it. `--seed` sets the lesson itself anew. */
export async function markAttempt(
  given: Source,
  ran: Source,
  seed: number | undefined,
  prepared: PreparedScenario,
): Promise<Mark | undefined> {
  if (!given.input.lesson || given.kind === 'log') return undefined;
  const reseeded = seed === undefined ? {} : { seed };
  const lesson = ran.input.lesson ?? given.input.lesson;
  // If `--set` changed something locked, the run is not marked. If a link did, it is marked and fails.
  const typed = changesToLocked(
    { ...given.scenario, ...reseeded, lesson: given.input.lesson },
    { ...ran.scenario, lesson },
  );
  if (typed.length === 0 && isSimulated(ran.scenario)) {
    return markLesson({ ...(given.base ?? given.input), ...reseeded }, { ...ran.input, lesson }, prepared.environment);
  }
  const why =
    typed.length > 0
      ? `The lesson locks ${formatList(typed)}`
      : 'A lesson is marked on the mock and simulated tools only';
  sayAside(oneLine(`${why}, so this run does not count as solving it.`, 400));
  return undefined;
}

function describe({ headline, costUsd, effects }: MarkedRun): string {
  return `${headline} ${costUsd === null ? 'Unknown cost' : formatUsd(costUsd)}, ${plural(effects.length, 'side effect')}.`;
}

export function printMark({ passed, checks, notes, before, after, twin }: Mark, { base, input }: Source): void {
  say('\n', passed ? ['green', 'Lesson solved.'] : ['red', 'Lesson not solved.']);
  for (const { ok, text } of checks) say(ok ? ['green', '  ✓ '] : ['red', '  ✗ '], oneLine(text, 400));
  for (const note of notes) say('  ', oneLine(note, 600));
  say();
  const changes = describeChanges(base ?? input, input);
  section(
    'Changed',
    changes.map((change) => oneLine(changeInWords(change), 400)),
  );
  section('As set', [describe(before)]);
  section('This attempt', [describe(after)]);
  if (twin) section('Second task', [describe(twin)]);
  const { goal, takeaway, why, cost, misfires } = (base ?? input).lesson ?? {};
  const told = passed ? { Remember: takeaway, Why: why, 'It costs': cost, 'Watch out': misfires } : { Goal: goal };
  for (const [title, text] of Object.entries(told)) if (text) section(title, [oneLine(text, 1000)]);
}
