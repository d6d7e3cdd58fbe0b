import { expect, it } from 'vitest';
import { readScenario } from '../../scenario/yaml/scenario-file';
import { readScenarioFile, writeScenarioFile } from './scenario-files';

const roundTrip = (draft) => readScenarioFile(writeScenarioFile({ typed: {}, ...draft }), 'order.yaml');

it('writes a finished scenario as plain YAML', () => {
  expect(writeScenarioFile({ input: { task: 'Go.' }, typed: {} })).toBe('version: 1\ntask: Go.\n');
});

it.each([
  { task: '' },
  { task: 'Go.', guards: { budget: { usd: 'lots' } } },
  { task: 'Go.', tools: [{ name: 'two words' }, { name: 'two words' }] },
])('opens %j in the forms again, with its error', (input) => {
  expect(roundTrip({ input })).toMatchObject({ input, yaml: { pending: false } });
  expect(() => readScenario(writeScenarioFile({ input, typed: {} }))).toThrow(/Line \d/);
});

it('keeps half a schema, in a file that still runs', () => {
  const draft = { input: { task: 'Go.' }, typed: { 'tools[0].parameters': '{\n "type": "ob' } };
  expect(roundTrip(draft).typed).toEqual(draft.typed);
  expect(readScenario(writeScenarioFile(draft)).input.task).toBe('Go.');
});

it('opens broken YAML in the editor again, as it was typed', () => {
  const yaml = { text: '# mine\ntask: [Go', pending: true };
  expect(roundTrip({ input: { task: 'Go.' }, yaml }).yaml).toEqual(yaml);
});

it('writes no mark once the scenario is mended', () => {
  const { input, yaml } = roundTrip({ input: { task: '' } });
  expect(writeScenarioFile({ input: { ...input, task: 'Go.' }, yaml, typed: {} })).not.toContain('#');
});

it('opens in the editor what the forms could not show', () => {
  const file = writeScenarioFile({ input: { task: '' }, typed: {} }).replaceAll('\n', '\r\n');
  expect(readScenarioFile(`${file}tools: 5`, 'order.yaml').yaml.pending).toBe(true);
});

it('refuses any other file with a problem, by its line', () => {
  expect(() => readScenarioFile('task: Go.\nsytem: Hi', 'order.yaml')).toThrow(/Line 2/);
});
