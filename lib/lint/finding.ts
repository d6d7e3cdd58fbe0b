import type { Json } from '../core/json';
import type { Path } from '../core/paths';

/** Puts `words` in place of `old`. In a text, `head` and `tail` are what stays before and after them. */
export interface Fix {
  path: Path;
  /** A `choice` is one of a few values, so its words are not the user's to adjust. */
  kind: 'text' | 'number' | 'choice';
  head: string;
  old: string;
  words: string;
  tail: string;
}

/** What a rule has to say. A `warning` is likely to change how a run goes, and `style` is good practice. */
interface Statement {
  level: 'warning' | 'style';
  /** One short line, which fits on a card. */
  summary: string;
  why: string;
}

export interface Remark extends Statement {
  /** A fix supplies wording only when that is sure to be right. */
  fix: Fix;
}

/** Names a place, where only its author can say what was meant. */
export interface Note extends Statement {
  path: Path;
}

export interface LintFinding extends Note {
  rule: string;
  /** Left out: it is about the system prompt, or another part of the scenario. */
  tool?: { name: string; index: number };
  fix?: Fix;
  /** In place of a fix: where the words go that only the author knows. */
  blank?: Fix;
}

export function replacing(path: Path, old: string, words: string, kind: Fix['kind'] = 'text'): Fix {
  return { path, kind, head: '', old, words, tail: '' };
}

/** Adds sentences to a text, ending its last one first if need be. */
export function appending(path: Path, text: string, words: string): Fix {
  const kept = text.trimEnd();
  const last = kept.slice(-1);
  const gap = /\p{sc=Han}/u.test(last) ? '。' : /[\p{L}\p{N}]/u.test(last) ? '. ' : /^$|[。！？]/.test(last) ? '' : ' ';
  return { ...replacing(path, '', words), head: kept + (kept.includes('\n') ? '\n' : gap) };
}

/** The value that a fix writes. Undefined when the words cannot be one. */
export function fixedValue({ kind, head, words, tail }: Fix): Json | undefined {
  if (words.trim() === '') return undefined;
  if (kind !== 'number') return head + words + tail;
  return Number.isFinite(Number(words)) ? Number(words) : undefined;
}

/** A finding's place, as `--set` takes it. */
export function dottedPath({ tool, path }: LintFinding): string {
  return (tool && path[0] === 'tools' ? path.with(1, tool.name) : path).join('.');
}

export function settingsOf(finding: LintFinding, fix: Fix): Record<string, Json> {
  return { [dottedPath(finding)]: fixedValue(fix) ?? null };
}
