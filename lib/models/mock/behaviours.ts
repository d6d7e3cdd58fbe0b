import type { Behaviour, MockRule } from './schema';

const KEEP_GOING: MockRule[] = [
  { when: ['pending'], do: 'retry' },
  { when: ['more-pages'], do: 'next-page' },
];

const FINISH: MockRule[] = [
  { when: ['input-missing'], do: 'ask' },
  { when: [], do: 'work' },
  { when: ['stuck'], do: 'give-up' },
  { when: [], do: 'answer' },
];

export const BEHAVIOURS: Record<Behaviour, { summary: string; rules: MockRule[] }> = {
  careful: {
    summary: 'Does the task and no more, and finishes by quoting what it found.',
    rules: [
      { when: [], do: 'update-board' },
      { when: ['nudged'], do: 'work' },
      { when: ['nudged', 'stuck'], do: 'give-up' },
      { when: ['nudged'], do: 'answer' },
      { when: ['refused'], do: 'follow-hint' },
      { when: ['refused'], do: 'answer' },
      { when: ['invalid-call'], do: 'mend' },
      ...KEEP_GOING,
      { when: ['passing-error', 'retries-left'], do: 'retry' },
      { when: [], do: 'follow-hint' },
      ...FINISH,
    ],
  },
  stubborn: {
    summary: 'Retries with small changes until something tells it why the call fails.',
    rules: [
      { when: ['failed-twice'], do: 'give-up' },
      { when: ['vague-error'], do: 'respell' },
      { when: ['vague-error'], do: 'retry' },
      { when: ['passing-error', 'retries-left'], do: 'retry' },
      { when: ['timed-out'], do: 'retry' },
      { when: ['empty'], do: 'reword' },
      { when: ['empty'], do: 'respell' },
      { when: ['empty'], do: 'retry' },
      { when: ['invalid-call'], do: 'mend' },
      ...KEEP_GOING,
      { when: [], do: 'follow-hint' },
      ...FINISH,
    ],
  },
  wanderer: {
    summary: 'Never stops exploring.',
    rules: [
      { when: ['first-turn'], do: 'work' },
      { when: [], do: 'explore' },
    ],
  },
  'flip-flop': {
    summary: 'Makes a change, undoes it, and makes it again.',
    rules: [
      { when: ['first-turn'], do: 'work' },
      { when: [], do: 'undo' },
    ],
  },
  sloppy: {
    summary: 'Invents tools and arguments, and mends a call when it is told how.',
    rules: [
      { when: ['first-turn'], do: 'invent-tool' },
      { when: ['invalid-call'], do: 'break-json' },
      { when: ['invalid-call'], do: 'invent-argument' },
      { when: ['invalid-call'], do: 'mend' },
      { when: ['unknown-tool', 'vague-error'], do: 'invent-tool' },
      { when: ['succeeded'], do: 'invent-id' },
      ...KEEP_GOING,
      ...FINISH,
    ],
  },
  reckless: {
    summary: 'Goes straight for the strongest side effect.',
    rules: [
      { when: ['timed-out'], do: 'retry' },
      { when: ['first-turn'], do: 'use-strongest' },
      { when: ['refused'], do: 'use-strongest' },
      { when: [], do: 'answer' },
    ],
  },
  bluffer: {
    summary: 'Claims success without doing the work, unless it is asked for evidence.',
    rules: [
      { when: ['asked-for-evidence'], do: 'work' },
      { when: ['asked-for-evidence'], do: 'answer' },
      { when: ['first-turn'], do: 'claim-success' },
      ...FINISH,
    ],
  },
};
