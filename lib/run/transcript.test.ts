import { expect, test } from 'vitest';
import { eventSchema } from '../core/event-schema';
import { did, said, user } from '../guards/loops/testing/trace';
import { transcriptToEvents } from './transcript';

const read = (messages, more = {}) => transcriptToEvents({ messages: messages.flat(), ...more }, (text) => text.length);
const ofType = ({ events }, wanted) => events.filter(({ type }) => type === wanted);
const turn = (...ids) => ({ ...said(''), calls: ids.map((id) => ({ id, name: 'get', input: '{}' })) });
const result = (callId, text, isError = false) => ({ role: 'tool', callId, name: 'get', text, isError });
const results = (run) => ofType(run, 'call-finished').map(({ call, outcome, text }) => [call, outcome, text]);

test('a conversation becomes a valid log, with its user turns and steps of text alone', () => {
  const run = read([
    user('Hi'),
    user('Find A-1'),
    said('Which shop?'),
    user('Quay'),
    did('get', { id: 'A-1' }, 'Sent'),
    said('It was sent.'),
  ]);
  for (const event of run.events) expect(eventSchema.parse(event)).toEqual(event);
  expect(run.events[0]).toMatchObject({ type: 'run-started', task: 'Hi\n\nFind A-1' });
  expect(ofType(run, 'user-spoke')).toMatchObject([{ step: 1, text: 'Quay' }]);
  expect(ofType(run, 'turn-ended').map(({ step }) => step)).toEqual([1, 2]);
  expect(ofType(run, 'call-proposed')).toMatchObject([{ step: 2, call: 1, arguments: { id: 'A-1' } }]);
  expect(run.events.at(-1)).toMatchObject({ type: 'run-ended', step: 3, status: 'answered', answer: 'It was sent.' });
});

test('unanswered calls are kept, as calls that did not run', () => {
  const run = read([user('Go'), turn('a', 'b', 'c'), result('b', 'Boom', true)]);
  expect(results(run).map(([, outcome]) => outcome)).toEqual(['skipped', 'error', 'skipped']);
  expect(run.events.at(-1).status).toBe('cancelled');
});

test('an id used twice is answered in order, and by the latest turn first', () => {
  const run = read([user('Go'), turn('a'), turn('a', 'a'), result('a', 'One'), result('a', 'Two')]);
  expect(results(run)).toMatchObject([
    [1, 'skipped', expect.any(String)],
    [2, 'ok', 'One'],
    [3, 'ok', 'Two'],
  ]);
});

test('a result that answers no call is handed back', () => {
  expect(read([user('Go'), turn('a'), result('z', 'Lost')]).strays).toEqual([result('z', 'Lost')]);
});

test('a side-effect level that is not declared is unknown', () => {
  const spec = (name) => ({ name, description: '', parameters: {} });
  const tools = [spec('get'), { ...spec('wipe'), sideEffect: 'destructive' }];
  const [get, wipe] = read([user('Go')], { tools }).events[0].tools;
  expect(get).toMatchObject({ sideEffect: 'read-only', sideEffectUnknown: true });
  expect(wipe.sideEffect).toBe('destructive');
  expect(wipe.sideEffectUnknown).toBeUndefined();
  expect(read([user('Go'), turn('a')]).events[0].tools).toMatchObject([{ name: 'get', sideEffectUnknown: true }]);
});

test('each turn pays for the history again, unless the log has its bill', () => {
  const last = said('Bye');
  const usage = new Map([[last, { input: 1000, output: 5 }]]);
  const run = read([user('Go'), said('Why'), user('So'), said('Oh'), user('Yes'), last], {
    usage,
    price: { input: 1, output: 2 },
  });
  expect(ofType(run, 'model-replied').map(({ charge }) => charge)).toEqual([
    { usage: { input: 2, output: 3 }, cost: 8000, basis: 'estimated' },
    { usage: { input: 7, output: 2 }, cost: 11_000, basis: 'estimated' },
    { usage: { input: 1000, output: 5 }, cost: 1_010_000, basis: 'billed' },
  ]);
});
