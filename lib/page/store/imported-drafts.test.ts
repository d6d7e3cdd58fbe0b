import { expect, it } from 'vitest';
import { findCopies, hashImported } from './imported-drafts';

const imported = { input: { task: 'Find the order.' }, typed: {} };
const copy = { ...imported, id: 'copy', arrivedAs: hashImported(imported), savedAt: 1 };

it('finds the draft that the same link made, even after a look at its YAML', () => {
  const looked = { ...copy, yaml: { text: 'task: Find the order.', pending: false } };
  expect(findCopies(imported, [looked])).toEqual({ untouched: looked });
});

it.each([
  { input: { task: 'Refund it.' } },
  { typed: { 'tools[0].parameters': '{' } },
  { yaml: { text: 'task: [', pending: true } },
])('tells a copy with the edit %j apart', (edit) => {
  const edited = { ...copy, ...edit };
  expect(findCopies(imported, [edited])).toEqual({ edited });
});

it('never takes the draft that the link was made from for a copy', () => {
  expect(findCopies(imported, [{ ...copy, arrivedAs: undefined }])).toEqual({});
});

it('takes a file with other comments for another file', () => {
  expect(findCopies({ ...imported, yaml: { text: '# new', pending: false } }, [copy])).toEqual({});
});
