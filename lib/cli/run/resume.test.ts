import { expect, test } from 'vitest';
import { rigFor } from '../../runner/testing/run-scenario';
import { call, reader, runScripted } from '../../runner/testing/scripted';
import { resumablePrefix } from './resume';

const base = { task: 'Look.', tools: [reader('look')] };
const stages = ['find', 'tell'].map((name) => ({ name, task: 'Go on.' }));
const agents = [{ name: 'helper', tools: ['look'] }];

test.each([
  ['the main agent', base, [call('look', { n: 1 }), call('look', { n: 2 })]],
  ['a stage', { ...base, stages }, [call('look', { n: 1 }), call('look', { n: 2 })]],
  ['a sub-agent', { ...base, agents }, [call('helper', { task: 'Look.' }), call('look')]],
])('a run that was stopped by hand in %s goes on from there', async (_where, input, script) => {
  const stop = new AbortController();
  let turns = 0;
  const shouldPause = () => void (++turns > script.length && stop.abort());
  const stopped = await runScripted(input, script, { signal: stop.signal, shouldPause });
  expect(stopped.status).toBe('cancelled');

  const resumed = await runScripted(input, script, { prefix: resumablePrefix(stopped.log, await rigFor(input)) });
  expect(resumed.log).toEqual((await runScripted(input, script)).log);
});
