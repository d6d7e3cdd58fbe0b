import type { reportAnswers } from '../../scenario/lesson-answers';
import type { ScenarioInput } from '../../scenario/schema';

/** One learner's work on one lesson. These names are public: `reins mark --json` prints them. */
export interface Work {
  outcome: 'solved' | 'not solved' | 'not started' | 'not marked' | 'copy' | 'sent again';
  /** The first check that it missed, or why it does not count. */
  why?: string;
  /** What the teacher should look into. */
  flags: string[];
  changes: { place: string; after?: string }[];
  answers: ReturnType<typeof reportAnswers>;
  reason?: string;
  workId?: string;
  /** The scenario that was marked. */
  input: ScenarioInput;
}

/** A link that came back, or a line that has none. */
export interface HandBack {
  learner: string;
  /** What stood beside a link that names its learner itself. */
  sentBy?: string;
  fragment?: string;
  /** Why it, or a lesson in it, has no mark. */
  problems: string[];
  /** In the order of the lessons, with null for one that it does not hold. */
  works: (Work | null)[];
}

export interface ClassMarks {
  /** The teacher's own copies. */
  lessons: ScenarioInput[];
  handBacks: HandBack[];
}
