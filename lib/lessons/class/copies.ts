import { formatList } from '../../core/format';
import { groupBy } from '../../core/group';
import { stringifyJson } from '../../core/json';
import type { HandBack, Work } from './marks';

/** Two learners may well write the same few words. */
const SHORTEST_COMPARED_REASON = 30;

type Submission = Pick<HandBack, 'learner' | 'fragment'> & { work: Work };

const lettersOf = (text = '') => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The groups of two or more that share a key. Those with no key match nothing. */
function findMatches(items: Submission[], keyOf: (item: Submission) => string | undefined): Submission[][] {
  return [...groupBy(items, keyOf)].filter(([key, group]) => key && group.length > 1).map(([, group]) => group);
}

function flagEach(group: Submission[], describe: (others: string) => string): void {
  for (const item of group) {
    const others = group.filter((other) => other !== item).map(({ learner }) => learner);
    const named = others.length > 3 ? [...others.slice(0, 2), `${others.length - 2} others`] : others;
    item.work.flags.push(describe(formatList(named)));
  }
}

function discount({ work }: Submission, outcome: Work['outcome'], why: string): void {
  Object.assign(work, { outcome, why: `${why} Marked alone, it is ${work.outcome}.` });
}

/** Counts each attempt at a lesson once, and flags those that look alike. */
export function flagCopies(handBacks: readonly HandBack[], column: number): void {
  const started = handBacks.flatMap(({ learner, fragment, works: { [column]: work } }) =>
    work && work.outcome !== 'not started' ? { learner, fragment, work } : [],
  );
  const counted = () => started.filter(({ work }) => work.outcome !== 'sent again' && work.outcome !== 'copy');

  // A mail thread has its latest message first and a chat has it last, so the best one counts.
  for (const group of findMatches(started, ({ learner, fragment, work }) => `${learner} ${work.workId ?? fragment}`)) {
    const kept = group.findLast(({ work }) => work.outcome === 'solved') ?? group.at(-1);
    for (const item of group) if (item !== kept) discount(item, 'sent again', 'Another row counts for this learner.');
  }
  for (const group of findMatches(counted(), ({ work }) => work.workId))
    flagEach(group, (others) => `The same attempt came from ${others}: it was passed on, or a browser was shared.`);
  for (const group of findMatches(counted(), ({ work }) => work.workId && stringifyJson([work.workId, work.changes])))
    for (const item of group.slice(1)) discount(item, 'copy', 'Only the first in the list counts, whoever made it.');
  for (const group of findMatches(counted(), ({ work, fragment }) => (work.workId ? undefined : fragment)))
    flagEach(group, (others) => `The same link came from ${others}. It has no id, so that may be chance.`);
  const reasonOf = ({ work: { reason = '' } }: Submission) =>
    reason.length >= SHORTEST_COMPARED_REASON ? lettersOf(reason) : undefined;
  for (const group of findMatches(counted(), reasonOf))
    flagEach(group, (others) => `The same reasoning came from ${others}.`);
  for (const group of findMatches(counted(), ({ learner }) => learner))
    flagEach(group, () => 'Another attempt came under the same name, and both count.');
}
