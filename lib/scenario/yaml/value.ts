import { isAlias, isMap, isNode, isScalar, isSeq, type Scalar, type YAMLMap } from 'yaml';
import { exactNumber } from '../../core/big-integers';
import { isJsonObject } from '../../core/json';
import { tooLarge } from '../../core/limits';
import { DocumentError, quote } from '../validation/problems';
import type { ParsedYaml } from './syntax';

/** A key is text as it was typed: the record `007` is not the record `7`. */
export const keyText = ({ source, value }: Scalar): string => source ?? String(value);

const isMerge = (key: string, value: unknown) =>
  key === '<<' && (isAlias(value) || (isSeq(value) && value.items.length > 0 && value.items.every(isAlias)));

/**
 * A document's value, in one pass. The library's `toJS` takes quadratic time over aliases, and lets through without a
 * word much that a person did not mean. An alias shares its anchor's value, so the caller must bound the result.
 */
export function toValue({ document, problemAt }: ParsedYaml, what: string, bytes: number): unknown {
  const anchors = new Map<string, unknown>();
  let mergedBytes = 0;

  function refuse(node: unknown, message: string): never {
    throw new DocumentError([problemAt((isNode(node) && node.range) || [0, 0], message)]);
  }

  function readScalar(node: Scalar): unknown {
    const isDecimal = typeof node.value === 'number' && /^[+-]?[\d.]+$/.test(node.source ?? '');
    const value = isDecimal ? exactNumber(node.source ?? '') : node.value;
    if (typeof value === 'number' && !Number.isFinite(value)) refuse(node, 'A number must be finite.');
    if (node.type === 'PLAIN' && typeof node.value === 'string' && /^\d/.test(node.comment ?? '')) {
      refuse(node, `YAML drops ${quote(`#${node.comment}`)} as a comment. Put the text in quotes, or a space after #.`);
    }
    return value;
  }

  function readMap(node: YAMLMap): unknown {
    const entries = new Map<string, unknown>();
    const own = new Set<string>();
    for (const { key, value } of node.items) {
      if (!isScalar(key)) refuse(node, 'A key must be text. If this is a template such as {{id}}, put it in quotes.');
      const name = keyText(key);
      if (own.has(name)) refuse(key, `The key ${quote(name)} appears twice in one map. Keep one.`);
      own.add(name);
      if (isMerge(name, value)) for (const source of [read(value)].flat()) merge(source, entries, key);
      else entries.set(name, read(value));
    }
    return Object.fromEntries(entries);
  }

  function merge(source: unknown, entries: Map<string, unknown>, key: Scalar): void {
    if (!isJsonObject(source)) refuse(key, 'Only a map can be merged with <<.');
    for (const [name, value] of Object.entries(source)) {
      mergedBytes += name.length + 1;
      if (mergedBytes > bytes) throw tooLarge(`${what}, unpacked,`, bytes);
      if (!entries.has(name)) entries.set(name, value);
    }
  }

  function read(node: unknown): unknown {
    if (!isNode(node)) return null;
    if (isAlias(node)) {
      if (anchors.has(node.source)) return anchors.get(node.source);
      const alias = quote(`*${node.source}`);
      refuse(node, `The alias ${alias} needs an anchor that ends before it. If it is text, put it in quotes.`);
    }
    if (node.anchor) anchors.delete(node.anchor);
    const value = isScalar(node) ? readScalar(node) : isMap(node) ? readMap(node) : node.items.map(read);
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  return read(document.contents);
}
