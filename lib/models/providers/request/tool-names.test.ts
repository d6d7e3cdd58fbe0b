import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createToolNames } from './tool-names';

it('gives every name a portable one of its own, and maps it back', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('a.b', 'a_b', 'a b', 'a_b_2', '1', 'x'.repeat(70), 'x'.repeat(71)),
  );
  const property = fc.property(fc.uniqueArray(name), fc.nat(5), (all, attached) => {
    const names = createToolNames(all.slice(0, attached));
    const wires = all.map(names.toWire);
    for (const wire of wires) expect(wire).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
    expect(wires.map(names.fromWire)).toEqual(all);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('leaves a portable name as it is', () => {
  expect(['a.b', 'a_b'].map(createToolNames(['a.b', 'a_b']).toWire)).toEqual(['a_b_2', 'a_b']);
});
