import fc from 'fast-check';
import { withValueAt } from '../paths';

const JUNK = ['', ...'{}[]:,"\\\n\0', '\r\n', '\ufeff', '\ud800', '订', 'null', '-1', '1e999', '```', 'data: '];

function pathsIn(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => {
    const at = [...path, Array.isArray(value) ? Number(key) : key];
    return [at, ...pathsIn(child, at)];
  });
}

/** A sample with one of its parts, at any depth, removed or replaced. */
function mutatedValue(sample) {
  const part = fc.oneof(fc.constantFrom(undefined, null, -1, 1e300, '', [], {}), fc.jsonValue({ maxDepth: 2 }));
  return fc.tuple(fc.constantFrom(...pathsIn(sample)), part).map(([path, value]) => withValueAt(sample, path, value));
}

/** A text with up to three stretches cut out or overwritten. */
function mutatedText(sample) {
  const edit = fc.tuple(fc.noBias(fc.nat(sample.length)), fc.nat(12), fc.constantFrom(...JUNK));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample));
}

/** A sample as `write` gives it, damaged either before or after it is written. */
export const mutated = (sample, write = JSON.stringify) =>
  fc.oneof(
    mutatedValue(sample).map((value) => write(value)),
    mutatedText(write(sample)),
  );
