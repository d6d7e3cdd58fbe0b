import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { findLesson } from '../lessons';
import { openScenario } from '../run/prepare';
import { resultOf } from '../run/summary';
import { prepareInput } from '../run/testing/run-scenario';
import { readLink } from './link';
import { readLogText } from './testing/read-log-text';
import { readScenario } from './yaml/scenario-file';

describe('version 1 opens whole:', () => {
  const read = (name) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url), 'utf8');
  const linesOf = (name) =>
    read(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const results = JSON.parse(read('results.json'));

  test('a scenario file', () => {
    const { input, scenario } = readScenario(read('scenario.yaml'));
    expect(input).toEqual(parse(read('scenario.yaml')));
    const { tools, guards, ...plain } = input;
    expect(scenario).toMatchObject(plain);
    expect(scenario.tools.map(({ name }) => name)).toEqual(tools.map((tool) => tool.name ?? tool));
    for (const [id, setting] of Object.entries(guards)) expect(!!scenario.guards[id]).toBe(!!setting);
  });

  test('a link to a lesson, with changes', async () => {
    const { lesson, base, input } = await readLink(read('link-lesson.txt'), findLesson);
    expect(base).toEqual(findLesson(lesson).scenario);
    expect(input).toEqual({ ...base, guards: { ...base.guards, repeat: { threshold: 2 } } });
  });

  test('a link with a run', async () => {
    const [{ scenario }, ...events] = linesOf('stopped.run.jsonl');
    const shared = await readLink(read('link-run.txt'), findLesson);
    expect([shared.input, shared.events]).toEqual([scenario, events]);
  });

  test.each(Object.entries(results))('the run log %s', async (name, result) => {
    const [{ scenario }, ...written] = linesOf(name);
    const { input, events } = await readLogText(read(name));
    expect([input, events]).toEqual([scenario, written]);
    expect(resultOf(openScenario(await prepareInput(input), { prefix: events }))).toMatchObject(result);
  });
});
