import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { builtCommand, liveScenario } from '../testing/command';

const { reins, write, runJson, read } = builtCommand();

const KEY = `sk-${'a1'.repeat(16)}`;
const calling = (name, args) => ({
  role: 'assistant',
  tool_calls: [{ id: 'c', type: 'function', function: { name, arguments: JSON.stringify(args) } }],
});
const gave = (content) => ({ role: 'tool', tool_call_id: 'c', content });
const messages = [
  { role: 'user', content: 'Where is my order?' },
  { role: 'assistant', content: 'Which one?' },
  { role: 'user', content: `It is Z-9. My key is\n${KEY}` },
  calling('get_order', { id: 'Z-9' }),
  gave('Still packing.'),
  calling('get_order', { id: 'Z-9' }),
  gave('On its way.'),
  { role: 'assistant', content: 'It is on its way.' },
  { role: 'user', content: '###STOP###' },
];

async function serve(script) {
  const server = await startFakeServer(script);
  onTestFinished(server.close);
  return server;
}

test("a log's runs become cases that hear the user's turns and the recorded results, without its secrets", async () => {
  const turns = messages.filter(({ role }) => role === 'assistant');
  const server = await serve(({ body }) => {
    const { content = '', tool_calls: calls } = turns[body.messages.filter(({ role }) => role === 'assistant').length];
    return { text: content, calls: calls?.map((call) => call.function) };
  });
  const scenario = write('agent.json', liveScenario(server, { repeats: 2 }));
  const { code, stdout, stderr } = await reins(['tune', scenario, '--cases', write('log.jsonl', { messages })]);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Made 1 case.*Removed what looked like a key/s)]);
  expect(stdout).toContain('pass^2');
  const heard = server.requests.at(-1).body.messages.filter(({ role }) => role !== 'assistant');
  expect(heard.map(({ content }) => content)).toEqual([
    'Where is my order?',
    'It is Z-9. My key is\n[key]',
    'Still packing.',
    'On its way.',
  ]);
});

test('a log of other tools is refused, and a JSON table is still a table', async () => {
  const scenario = write('mock.json', { task: 'Hi', tools: [{ name: 'search' }] });
  const refused = await reins(['tune', scenario, '--cases', write('log.jsonl', { messages })]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('none of the tools that its runs call')]);
  const table = write('table.json', [{ input: 'Search for cats.', calls: 'search' }, { input: 'Search for dogs.' }]);
  const { stdout } = await reins(['tune', scenario, '--cases', table, '--json']);
  expect(JSON.parse(stdout).variants[0].runs).toBe(2);
});

test('a run whose judge failed is resumed from its log, and pays for nothing twice', async () => {
  const replies = [{ text: 'Hello.' }, { text: 'Yes.\nVERDICT: PASS' }, { status: 400, error: 'No.' }, { text: 'Eh.' }];
  const server = await serve((_, index) => replies[index]);
  const scenario = write('judged.json', liveScenario(server, { expect: { rubric: ['It greets.', 'It is brief.'] } }));
  expect((await runJson([scenario, '--log', 'judged.jsonl'])).result.status).toBe('failed');
  const { code, result } = await runJson(['--resume', 'judged.jsonl', '--live']);
  expect([code, result.status, result.unmet, server.requests.length]).toEqual([1, 'answered', [], 4]);
  expect(result.errors).toEqual([expect.stringContaining('no clear verdict')]);
  expect(read('judged.jsonl').match(/"run-checked"/g)).toHaveLength(2);
});
