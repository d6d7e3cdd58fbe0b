import { expect, test } from 'vitest';
import { GUARDS } from '../guards/registry';
import { distrustTools, protectIfNowReal } from './protection';
import { isSimulated } from './real-parts';
import { checkScenario } from './scenario';

const mcp = { url: 'http://127.0.0.1:3001/mcp' };
const loose = { 'max-steps': false, budget: { action: 'note' }, approval: { action: ['ask', 'note'] }, repeat: false };
const protectedAgain = { budget: {}, approval: {}, repeat: false };
const having = (...tools) => ({ task: 'x', tools, guards: loose });

test.each([
  [['give_up', { name: 'a' }], true],
  [[{ name: 'a', code: '' }], false],
  [[{ name: 'a', mcp }], false],
])('tools %j are simulated: %s', (tools, simulated) => {
  expect(isSimulated(checkScenario({ task: 'x', tools }).scenario)).toBe(simulated);
});

test('each real tool that is attached brings the protecting guards back, and an edit does not', () => {
  const [one, two] = [having({ name: 'a', code: '' }), having({ name: 'a', code: '1' }, { name: 'b', mcp })];
  expect(protectIfNowReal(having(), one, GUARDS).guards).toEqual(protectedAgain);
  expect(protectIfNowReal(one, two, GUARDS).guards).toEqual(protectedAgain);
  expect(protectIfNowReal(one, having({ name: 'a', mcp }), GUARDS).guards).toEqual(protectedAgain);
  expect(protectIfNowReal(one, having({ name: 'a', code: '1' }), GUARDS).guards).toEqual(loose);
});

test("a stranger's MCP tool is destructive unless its level is accepted", () => {
  const claim = { sideEffect: 'read-only', idempotent: true };
  const [a, b, c] = [
    { name: 'a', mcp, ...claim },
    { name: 'b', mcp, ...claim },
    { name: 'c', code: '', ...claim },
  ];
  const { tools, guards } = distrustTools(having(a, b, c), ['b'], GUARDS);
  expect(tools).toEqual([{ name: 'a', mcp, sideEffect: 'destructive' }, b, c]);
  expect(guards).toEqual(protectedAgain);
});

test.each([
  [{ name: 'a', code: '', mcp }, /mcp.*cannot stand beside code/],
  [{ name: 'a', code: '', responses: [{ result: 1 }] }, /code.*cannot stand beside responses/],
  [{ name: 'give_up', mcp }, /built in, so it takes no mcp/],
  [{ name: 'a', mcp: { url: 'http://me:secret@127.0.0.1/mcp' } }, /no password/],
])('the tool %j is refused', (tool, message) => expect(() => checkScenario(having(tool))).toThrow(message));
