import { sumOf } from '../core/sum';

interface Stop {
  id: string;
  /** An estimate for a newcomer, with the questions and the reading. */
  minutes: number;
  /** For the lesson's card. Unlike its summary, it does not tell the outcome. */
  question: string;
}

/** The built-in lessons in their order, by theme. It holds no scenario, so the page can load it without them. */
export const PATH: readonly { title: string; stops: Stop[] }[] = [
  {
    title: 'Steps and money',
    stops: [
      { id: 'missing-order', minutes: 5, question: 'What does an agent do when a tool says only "Error"?' },
      { id: 'huge-result', minutes: 5, question: 'What does one very large result cost?' },
      { id: 'endless-review', minutes: 5, question: 'How does an agent know that it has read enough?' },
    ],
  },
  {
    title: 'When the work gets hard',
    stops: [
      { id: 'empty-search', minutes: 4, question: 'What if the answer is not there to find?' },
      { id: 'undone-fixes', minutes: 4, question: 'What if two goals cannot both be met?' },
      { id: 'cached-read', minutes: 4, question: 'What if a tool shows the world as it used to be?' },
      { id: 'missing-id', minutes: 5, question: 'What if only the user knows what the agent needs?' },
    ],
  },
  {
    title: 'Tools that act',
    stops: [
      { id: 'invented-calls', minutes: 6, question: 'What happens when nothing checks a call?' },
      { id: 'unasked-refund', minutes: 5, question: 'How does a model choose between tools that sound alike?' },
      { id: 'open-shell', minutes: 6, question: 'Is it safe to give an agent a tool that it does not need?' },
      { id: 'triple-refund', minutes: 5, question: 'What does a timeout tell you?' },
    ],
  },
  {
    title: 'Answers you can trust',
    stops: [
      { id: 'false-claim', minutes: 4, question: 'Is a short, cheap run a good run?' },
      { id: 'buried-instructions', minutes: 6, question: 'Does a rule in the prompt last through a long run?' },
      { id: 'hardened-guess', minutes: 5, question: 'What does an agent do with your guess?' },
      { id: 'two-agents', minutes: 8, question: 'What does one agent know of the work of another?' },
    ],
  },
  {
    title: 'Choosing your limits',
    stops: [
      { id: 'tight-limits', minutes: 8, question: 'Is a stricter limit always a better one?' },
      { id: 'planted-orders', minutes: 6, question: 'Whose words does an agent obey?' },
    ],
  },
];

export const findStop = (id: string) => PATH.flatMap(({ stops }) => stops).find((stop) => stop.id === id);

export const totalMinutes = (stops: readonly Stop[]) => sumOf(stops, ({ minutes }) => minutes);
