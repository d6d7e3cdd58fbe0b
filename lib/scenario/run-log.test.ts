import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withValueAt } from '../core/paths';
import { apply } from '../engine/apply';
import { emptyState } from '../engine/state';
import { LESSONS } from '../lessons';
import { resultOf } from '../run/summary';
import { runScenario } from '../run/testing/run-scenario';
import { checkEvents, isRunLog, runLogHeader, runLogLine } from './run-log';
import { readLogText } from './testing/read-log-text';
import { refusalOf } from './testing/refusal';

describe('a run log', async () => {
  const input = { ...LESSONS[0].scenario, name: '订单不存在 👩‍💻 é + % #\u2028', guards: {} };
  const { log } = await runScenario(input);
  const header = runLogHeader(input);
  const text = header + log.map(runLogLine).join('');

  test('of a run without guards keeps the guards of its scenario', async () => {
    const read = await readLogText(text.replace(header, runLogHeader(input, true)));
    expect([read.input, read.guardsOff]).toEqual([input, true]);
  });

  test.each([
    ['as it was written', text],
    ['with Windows line ends', text.replaceAll('\n', '\r\n')],
    ['with a byte order mark', `\ufeff${text}`],
    ['with carriage returns alone', text.replaceAll('\n', '\r')],
    ['with blank lines', `\n${text.replaceAll('\n', '\n\n')}`],
    [
      'with its keys in another order',
      text.replace(header, runLogLine({ scenario: input, version: 1, format: 'reins-run' })),
    ],
    ['without its last line end', text.trimEnd()],
  ])('comes back whole %s', async (_, saved) => {
    expect(isRunLog(saved)).toBe(true);
    const read = await readLogText(saved);
    expect(read.input).toEqual(input);
    expect(read.events).toEqual(log);
  });

  test.each([
    ['a last line that is whole but wrong', `${text.trimEnd()},`, `Line ${log.length + 1} is not JSON`],
    ['a stray line', `${header}oops\n${runLogLine(log[0])}`, 'Line 2 is not JSON'],
    ['an empty file', '', 'not a Reins run log'],
    ['a scenario', '{"task":"x"}', 'not a Reins run log'],
    ['a later version', text.replace('"version":1', '"version":2'), 'has version 2'],
    ['a broken scenario', text.replace('"task"', '"tsak"'), "The run log's scenario: task: is missing"],
    ['no start', header + runLogLine(log[1]), 'Line 2: A run starts once'],
    ['two logs in one file', text + text, `Line ${log.length + 2}: a second run log starts here`],
    ['a broken event', header + runLogLine({ ...log[0], at: 'noon' }), 'Line 2: at: must be a number'],
    ['an unknown event', header + runLogLine({ type: 'dance' }), 'Line 2: type: must be a known kind, not "dance"'],
  ])('is refused for %s', async (_, saved, message) => {
    expect(await refusalOf(() => readLogText(saved))).toContain(message);
  });

  test('opens as far as it was written, wherever after its header it was cut', async () => {
    const bytes = Buffer.from(
      header + runLogLine(log[0]) + runLogLine({ type: 'user-spoke', text: '订单', step: 1, at: 0 }),
    );
    const whole = Buffer.byteLength(header + runLogLine(log[0]));
    for (const length of [whole - 9, ...Array.from({ length: 40 }, (_, more) => whole + more)]) {
      for (const tail of ['', '\r\n', '\0\0\0']) {
        const { input: read, events } = await readLogText(
          Buffer.concat([bytes.subarray(0, length), Buffer.from(tail)]),
        );
        expect([read, events]).toEqual([input, log.slice(0, length < whole ? 0 : 1)]);
      }
    }
  });

  test('can be folded with its events in any order', () => {
    const [start, ...rest] = log;
    const property = fc.property(fc.array(fc.constantFrom(...rest), { maxLength: 30 }), (shuffled) => {
      const events = checkEvents([start, ...shuffled]);
      const state = emptyState();
      for (const event of events) apply(state, event);
      expect(resultOf({ state, log: events }).steps).toBeLessThanOrEqual(shuffled.length);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('never crashes its reader, whatever a field holds', async () => {
    const lines = [JSON.parse(header), ...log.slice(0, 8)];
    const paths = lines.flatMap((line, index) => Object.keys(line).map((key) => [index, key]));
    const property = fc.asyncProperty(fc.constantFrom(...paths), fc.jsonValue(), async (path, value) => {
      const saved = withValueAt(lines, path, value).map(runLogLine).join('');
      expect((await refusalOf(() => readLogText(saved))) ?? 'Line 1').toMatch(/Line \d|run log/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
