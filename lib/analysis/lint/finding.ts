import type { Json } from '../../core/json';
import type { Path } from '../../core/paths';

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
export interface Remark {
  level: 'warning' | 'style';
  /** One short line, which fits on a card. */
  summary: string;
  why: string;
  fix: Fix;
}

export interface LintFinding extends Remark {
  rule: string;
  /** Left out: it is about the system prompt. */
  tool?: { name: string; index: number };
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

/** A fix as settings, by the paths of `--set`. */
export function settingsOf({ tool }: LintFinding, fix: Fix): Record<string, Json> {
  return { [(tool ? fix.path.with(1, tool.name) : fix.path).join('.')]: fixedValue(fix) ?? null };
}
