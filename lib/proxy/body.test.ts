import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { stringifyJson } from '../core/json';
import { createBodyParser } from './body';

const LONG = { text: 'é"\\,]}'.repeat(5000) };
const asBody = (body, indent) => Buffer.from(stringifyJson(body, null, indent));

test('however a history grows or is edited, it reads as if it were parsed whole', () => {
  const turn = fc.record({
    dropped: fc.nat(8),
    added: fc.array(fc.jsonValue({ maxDepth: 2 }).map((value) => ({ value }))),
  });
  fc.assert(
    fc.property(fc.array(turn), fc.nat(2), fc.nat(20), (turns, indent, from) => {
      const parse = createBodyParser('messages', (item) => stringifyJson(item));
      let messages = [LONG];
      for (const { dropped, added } of turns) {
        messages = [...messages.slice(0, Math.max(1, messages.length - dropped)), ...added];
        const head = { model: 'messages', tools: [{ messages: [dropped] }] };
        const read = parse(asBody({ model: head.model, messages, tools: head.tools }, indent));
        expect(read.head).toEqual(head);
        expect(read.digests).toEqual(messages.map((item) => stringifyJson(item)));
        expect(stringifyJson(read.itemsFrom(from))).toBe(stringifyJson(messages.slice(from)));
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('only the new items are read, and a second list under the same key replaces the first', () => {
  const digest = vi.fn(stringifyJson);
  const parse = createBodyParser('messages', (item) => digest(item));
  parse(asBody({ messages: [LONG] }));
  parse(asBody({ messages: [LONG, 'new'] }));
  expect(digest.mock.calls).toEqual([[LONG], ['new']]);
  expect(parse(Buffer.from(`{"messages":[${stringifyJson(LONG)}],"messages":[0,1]}`)).digests).toEqual(['0', '1']);
});
