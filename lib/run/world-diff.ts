import { diffLines } from 'diff';
import { clip } from '../core/format';
import { type Json, stringifyJson } from '../core/json';
import type { WorldChange } from '../core/tool';

interface ChangeDiff {
  path: string;
  verb: 'created' | 'changed' | 'deleted';
  lines: { sign: '+' | '-'; text: string }[];
  /** Changed lines that are not shown. */
  more: number;
}

const MOST_LINES = 40;
const LONGEST_LINE = 200;
/** Past this many changed lines a diff takes too long, and says little more than "all of it". */
const MOST_EDITS = 1000;

function toLines(value: Json | undefined): string {
  if (value === undefined) return '';
  // A record's braces and commas would show as changes of their own.
  return typeof value === 'string' ? value : stringifyJson(value, null, 1).replace(/^[{}]$|,$|^ /gm, '');
}

export function diffWorldChange({ path, before, after }: WorldChange): ChangeDiff {
  const [old, current] = [toLines(before), toLines(after)];
  const parts = diffLines(old, current, { ignoreNewlineAtEof: true, maxEditLength: MOST_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: current, added: true, removed: false },
  ];
  const lines = parts.flatMap(({ value, added, removed }) => {
    const texts = added || removed ? value.split('\n').filter(Boolean) : [];
    return texts.map((text) => ({ sign: added ? ('+' as const) : ('-' as const), text }));
  });
  return {
    path,
    verb: before === undefined ? 'created' : after === undefined ? 'deleted' : 'changed',
    lines: lines.slice(0, MOST_LINES).map(({ sign, text }) => ({ sign, text: clip(text, LONGEST_LINE) })),
    more: Math.max(0, lines.length - MOST_LINES),
  };
}
