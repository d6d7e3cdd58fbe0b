// Seeded tool sets with one vague description, and scripted models to tune them with.
import { draw } from '../../core/random';
import type { FakeReply, FakeScript } from '../../models/providers/testing/fake-server';
import type { ScenarioInput } from '../../scenario/schema';
import { wordsOf } from '../../text/words';

const TOPICS = [
  'refund money charge reimburse overpaid',
  'parcel courier tracking shipment delayed',
  'password login locked reset credentials',
  'invoice receipt tax statement billing',
  'address postcode street moving relocation',
  'warranty repair broken faulty defect',
  'coupon voucher discount promotion sale',
  'stock availability warehouse restock inventory',
  'subscription renewal plan upgrade membership',
  'appointment booking calendar reschedule slot',
].map((topic) => topic.split(' '));
const VAGUE = ['Helper.', 'Handles requests.', 'Does the usual thing.', 'TODO'];
const OPENINGS = ['Please help with', 'I have a question on', 'Sort out', 'Look into'];

const shuffle = <Item>(items: Item[], seed: number, key: string): Item[] =>
  items
    .map((item, index) => ({ item, rank: draw(seed, key, index) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);

/** A task has two of its topic's five words. The tools' names say nothing. */
export function vagueToolSet(seed: number, baseUrl: string, toolCount = 5, casesEach = 16): ScenarioInput {
  const topics = shuffle(TOPICS, seed, 'topics').slice(0, toolCount);
  const planted = seed % toolCount;
  const cases = topics.flatMap((words, tool) =>
    Array.from({ length: casesEach }, (_, index) => {
      const [first, second] = shuffle(words, seed, `${tool} ${index}`);
      const task = `${OPENINGS[index % OPENINGS.length]} my ${first} and ${second}, ticket T-${100 * tool + index + 100}.`;
      return { task, expect: { calls: [`tool_${tool}`] } };
    }),
  );
  const model = { provider: 'openai-compatible', baseUrl, price: { input: 1, output: 4 } } as const;
  return {
    task: 'Help.',
    model: { ...model, id: 'picker' },
    supportModel: { ...model, id: 'proposer' },
    tools: topics.map((words, tool) => ({
      name: `tool_${tool}`,
      description: tool === planted ? VAGUE[seed % VAGUE.length] : `For ${words.join(', ')}.`,
      sideEffect: 'read-only',
    })),
    cases,
  };
}

/** The description with most of the task's words wins, give or take some luck that any change of wording draws anew. */
function pickByDescription({ messages, tools = [] }: Parameters<FakeScript>[0]['body'], luck: number): FakeReply {
  if (messages.at(-1)?.role === 'tool') return { text: 'Done.' };
  const task = messages.at(-1)?.content ?? '';
  const scored = tools.map(({ function: { name, description = '' } }) => {
    const shared = wordsOf(description).filter((word) => wordsOf(task).includes(word));
    return { name, score: new Set(shared).size + luck * draw(0, task, description) };
  });
  return { calls: scored.sort((one, other) => other.score - one.score).slice(0, 1) };
}

const textsIn = (prompt: string) =>
  [...prompt.matchAll(/<text path="(tools[^"]+)".*>\n(.*)\n/g)].map(([, path = '', text = '']) => ({ path, text }));

export const tagText = (path: string, text: string) => `<text path="${path}">${text}</text>`;

/** Knows only its prompt. It adds the words of the failed tasks to the tool that most of them wanted. */
export function learnFromFailures(prompt: string): string {
  const runs = [...prompt.matchAll(/User: .* my (\w+) and (\w+),[^<]*Failed: .*?(tool_\d+)/g)];
  const wanting = (path: string) => runs.filter((run) => path.includes(`.${run[3]}.`));
  const [{ path = '', text = '' } = {}] = textsIn(prompt).sort(
    (a, b) => wanting(b.path).length - wanting(a.path).length,
  );
  const words = new Set(wanting(path).flatMap((run) => run.slice(1, 3)));
  return tagText(path, `${text} Also for ${[...words].join(', ')}.`);
}

/** Changes every description, and says nothing new. */
export function onlyReword(prompt: string): string {
  const reword = (text: string) => `${shuffle(wordsOf(text), 0, prompt).join(' ')}, basically.`;
  return textsIn(prompt)
    .map(({ path, text }) => tagText(path, reword(text)))
    .join('\n');
}

/** One server for both models. Only the agent is offered tools. */
export function playBoth(propose: (prompt: string) => string | FakeReply, luck = 0): FakeScript {
  return ({ body }) => {
    if (body.tools) return pickByDescription(body, luck);
    const reply = propose(body.messages.at(-1)?.content ?? '');
    return typeof reply === 'string' ? { text: [reply] } : reply;
  };
}
