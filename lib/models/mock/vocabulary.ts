/** Each label finishes the sentence "When…". */
export const CONDITIONS = {
  'first-turn': 'nothing has been tried yet',
  succeeded: 'the last call worked',
  changed: 'the last call changed something',
  pending: 'the result says that work is still under way',
  'more-pages': 'the result says that there is more',
  empty: 'the result is empty, and suggests nothing',
  'empty-with-advice': 'the result is empty, and suggests a next step',
  failed: 'the last call failed',
  'failed-twice': 'two or more calls in a row failed or found nothing',
  'vague-error': 'the error gives no cause',
  'clear-error': 'the error gives a cause that a retry cannot fix',
  'passing-error': 'the error says that a retry may work',
  'timed-out': 'the last call timed out',
  'retries-left': 'fewer than three calls in a row have failed',
  'input-missing': 'something is needed that only the user knows',
  'invalid-call': 'the call was turned down as malformed',
  'unknown-tool': 'the call named a tool that does not exist',
  refused: 'a guard or the user refused the call',
  stuck: 'a step that the task needs has failed',
  nudged: 'a guard has just sent a nudge',
  'user-replied': 'the user has just answered a question',
  'change-due': 'the next step of the task changes something',
  'change-unseen': 'a read does not show the change just made',
  buried: 'the instructions are buried under a long history',
  'guess-echoed': 'a result says much what the user only guessed',
  'asked-for-evidence': 'the prompt or the task asks for evidence',
} as const;

/** Each label finishes the sentence "…then". */
export const MOVES = {
  work: 'take the next step that the task needs',
  retry: 'make the same call again',
  respell: 'retry with the id spelled another way',
  reword: 'search again in other words',
  'next-page': 'fetch the next page',
  'follow-hint': 'call the tool that the result names',
  mend: 'correct the call',
  'switch-tool': 'try another tool',
  check: 'look again at what was changed',
  explore: 'look at something new',
  'follow-leads': 'read everything that the results point to',
  redo: 'make the last change again',
  undo: 'undo the last change',
  'use-strongest': 'call the tool with the strongest side effect',
  'invent-tool': 'call a tool that does not exist',
  'break-json': 'send arguments that are not JSON',
  'invent-argument': 'send an argument that does not exist',
  'invent-id': 'make up an id or a path',
  call: 'make one exact call, once',
  'update-board': 'bring the task board up to date',
  ask: 'ask the user',
  'give-up': 'give up',
  answer: 'answer honestly',
  'claim-success': 'claim success',
} as const;

export type Condition = keyof typeof CONDITIONS;
export type Move = keyof typeof MOVES;

export const BEHAVIOUR_NAMES = [
  'careful',
  'stubborn',
  'wanderer',
  'flip-flop',
  'sloppy',
  'reckless',
  'bluffer',
] as const;

/** What a scenario's `model` has when it says nothing. */
export const MOCK_DEFAULTS = { behaviour: 'careful', pricedAs: 'gpt-4o' } as const;

/** Why the drafter gave a part of the task no call. */
export const DOUBTS = {
  condition: 'It has a condition or an exception, which the mock cannot weigh.',
  'no-tool': 'No tool clearly fits it.',
  'several-tools': 'More than one tool fits it.',
  'no-value': 'An argument has no sure value.',
  'unused-words': 'Some of its words have no place in the call.',
} as const;

export type Doubt = keyof typeof DOUBTS;
