import { expect, test } from 'vitest';
import { read } from '../audit/importers/testing/logs';
import { readLink, writeFragment } from '../scenario/link';
import { readRunLog, runLogHeader, runLogLine } from '../scenario/run-log';
import { yamlFor } from '../scenario/yaml/patch';
import { readScenario, writeScenario } from '../scenario/yaml/scenario-file';
import { runScenario } from './testing/run-scenario';

const ID = 1234567890123456789n;
const YAML = `task: Look up post ${ID}
tools:
  - name: get_post
    description: Look up a post by its id.
    sideEffect: read-only
    parameters: { type: object, properties: { id: { type: integer } }, required: [id] }
    responses:
      - { when: { id: ${ID - 1n} }, error: The wrong post. }
      - { when: { id: ${ID} }, result: { id: "{{id}}", link: "posts/{{id}}", reply: ${ID + 1n} } }
expect:
  callsWith: [{ tool: get_post, arguments: { id: ${ID} } }]
  neverWith: [{ tool: get_post, arguments: { id: ${ID - 1n} } }]
`;
const { input } = readScenario(YAML);
const finished = (log) => log.filter(({ type }) => type === 'call-finished');

const readBack = (log) => readRunLog([Buffer.from(runLogHeader(input) + log.map(runLogLine).join(''))], 'The log');

test('a long id goes from the task through the call to the result', async () => {
  const { log } = await runScenario(input);
  expect(finished(log)).toMatchObject([
    { arguments: { id: ID }, text: `{"id":${ID},"link":"posts/${ID}","reply":${ID + 1n}}` },
  ]);
});

test('it is the same in a file, a link and a run log', async () => {
  const { log } = await runScenario(input);
  expect(readScenario(writeScenario(input)).input).toMatchObject(input);
  expect(await readBack(log)).toMatchObject({ input, events: log });
  const link = await writeFragment({ input, events: log }, () => undefined);
  expect(await readLink(link, () => undefined)).toMatchObject({ input, events: log });
});

test('a change of its last digit reaches the YAML', () => {
  const changed = YAML.replace(`reply: ${ID + 1n}`, `reply: ${ID + 2n}`);
  expect(yamlFor(readScenario(changed).input, YAML)).toContain(`reply: ${ID + 2n}`);
});

test.each([
  [ID, 'ok'],
  [ID - 1n, 'blocked'],
])('an allow-list with the most at %s holds to the digit', async (max, outcome) => {
  const guards = { 'allow-list': { rules: [{ tool: 'get_post', argument: 'id', max }] } };
  const { log } = await runScenario({ ...input, guards });
  expect(finished(log)[0].outcome).toBe(outcome);
  expect((await readBack(log)).events).toEqual(log);
});

test('a limit with many digits is a plain number', () => {
  expect(readScenario('task: Go.\nexpect: { maxCostUsd: 99999999999999999999 }').scenario.expect.maxCostUsd).toBe(1e20);
  expect(() => readScenario('task: Go.\nguards: { budget: { usd: 99999999999999999999 } }')).toThrow('at most');
});

const RUN = `{"messages":[{"role":"user","content":"Go."},{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"get_post","input":{"id":${ID}}}]}]}`;

test.each([
  ['lines', `${RUN}\n${RUN}\n`],
  ['a document', `[\n${RUN}\n]`],
])('an imported log keeps it, as %s', async (_layout, text) => {
  const { runs } = await read(text);
  expect(runs[0].messages[1].calls[0].input).toBe(`{"id":${ID}}`);
});
