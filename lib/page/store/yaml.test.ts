import { expect, it } from 'vitest';
import { withoutEdits, withTyping } from './yaml';

const valid = { text: 'task: Go # my note', pending: false };

it('discards every keystroke since the YAML was last valid, and no more', () => {
  const broken = withTyping(withTyping(valid, 'task: ['), 'task: [[');
  expect(withoutEdits(broken)).toEqual(valid);
});

it('discards nothing once the YAML has been mended', () => {
  expect(withoutEdits(valid)).toEqual(valid);
});

it('has no text to go back to when none was ever valid', () => {
  expect(withoutEdits({ text: 'task: [', pending: true })).toBeUndefined();
});
