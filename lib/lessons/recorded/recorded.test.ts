import { expect, test } from 'vitest';
import { findLesson } from '..';
import { findRecordedRun } from '.';
import runs from './runs.json';

test.each(Object.entries(runs))('the recorded run of %s is of that lesson as it is set today', (id, { events }) => {
  const { task, system, tools } = findLesson(id).scenario;
  expect(events[0]).toMatchObject({ task, system });
  expect(events[0].tools.map(({ name }) => name)).toEqual(tools.map((tool) => tool.name ?? tool));
  expect(findRecordedRun(id).rows[0].calls).not.toHaveLength(0);
});

test('a lesson with no recording has none to show', () => {
  expect(findRecordedRun('constructor')).toBeUndefined();
});
