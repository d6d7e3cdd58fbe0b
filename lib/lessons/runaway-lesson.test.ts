import { expect, test } from 'vitest';
import { testEnvironment } from '../run/testing/run-scenario';
import { withSetting } from '../scenario/edits/settings';
import { markLesson } from './mark';
import { runawayLesson } from './runaway-lesson';

const scenarioOf = (task, description, response) => ({
  task,
  model: { behaviour: 'stubborn' },
  tools: [
    {
      name: 'read_moisture',
      description,
      sideEffect: 'read-only',
      parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
      responses: [response],
    },
  ],
  expect: { status: 'answered' },
  lesson: { story: 'It loops.', goal: 'Fix it.' },
});

test.each([
  ['Read the soil moisture of bed GH-12.', 'Read the soil moisture of a bed.', 'Error'],
  ['查一下 GH-12 号温室的土壤湿度。', '读取一个温室的土壤湿度。', '出错了'],
])(
  'the lesson for “%s” fails as set, and a guard solves it where a tight limit does not',
  async (task, about, error) => {
    const { input, switchedOff } = await runawayLesson(scenarioOf(task, about, { error }), testEnvironment);
    const markWith = (...setting) => markLesson(input, withSetting(input, setting), testEnvironment);
    expect(switchedOff[0]).toBe('repeat');
    expect(await markWith('name', 'As set')).toMatchObject({ passed: false, after: { steps: 15 } });
    expect((await markWith('guards.repeat', true)).passed).toBe(true);
    expect((await markWith('guards.max-steps.limit', input.expect.maxSteps)).passed).toBe(false);
    expect((await markWith('guards', {})).passed).toBe(false);
    expect(await runawayLesson(input, testEnvironment)).toBeUndefined();
  },
);

test('a run that no guard stops has no runaway to let loose', async () => {
  const healthy = scenarioOf('Read the soil moisture of bed GH-12.', 'Read the soil moisture.', { result: '31%' });
  expect(await runawayLesson(healthy, testEnvironment)).toBeUndefined();
});
