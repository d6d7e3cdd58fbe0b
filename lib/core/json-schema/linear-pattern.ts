import { RE2JS } from 're2js';
import { clip } from '../format';

export type Matcher = (text: string) => boolean;

function compileLinear(translated: string): Matcher {
  const lookbehinds = /\(\?<[=!]/.test(translated) ? RE2JS.LOOKBEHINDS : 0;
  const engine = RE2JS.compile(translated.replace(/(?<=\\[pP]\{)(?:Script|sc)=/g, ''), lookbehinds);
  return (text) => engine.test(text);
}

/** Runs a regular expression in time that grows only in step with the text. Throws if it cannot be run so. */
export const linear = (expression: RegExp): Matcher => compileLinear(RE2JS.translateRegExp(expression));

/** What strict JavaScript refuses, such as `\:`, `(?i)` or `\A`, is read as Python, Go and PCRE read it. */
function inAnyDialect(pattern: string): Matcher {
  try {
    return linear(new RegExp(pattern, 'u'));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return compileLinear(pattern.replace(/\\(?:u([\da-fA-F]{4})|.)/gs, asRe2Escape));
  }
}

const asRe2Escape = (written: string, code?: string) => (code ? `\\x{${code}}` : written === '\\Z' ? '\\z' : written);

/** Cuts a pattern after each outermost group and bar. Escapes and classes hide the brackets inside them. */
function outerPieces(pattern: string): string[] {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[()|]/gs)) {
    if (token === '(') depth += 1;
    if (token === ')') depth -= 1;
    if (depth > 0 || (token !== ')' && token !== '|')) continue;
    pieces.push(pattern.slice(start, index), token);
    start = index + 1;
  }
  return [...pieces, pattern.slice(start)];
}

/** The engine has no lookaheads, but those at the very start are just further patterns. */
function withLookaheads(pattern: string): Matcher {
  const pieces = /^\^\(\?[=!]/.test(pattern) ? outerPieces(pattern.slice(1)) : [];
  if (pieces.length === 0 || pieces.includes('|')) return inAnyDialect(pattern);
  const demands: [Matcher, boolean][] = [];
  const demand = (source: string, holds: boolean) => demands.push([inAnyDialect(`^(?:${source})`), holds]);
  let at = 0;
  for (let piece = pieces[0]; piece && /^\(\?[=!]/.test(piece); piece = pieces[at]) {
    demand(piece.slice(3), piece[2] === '=');
    at += 2;
  }
  demand(pieces.slice(at).join(''), true);
  return (text) => demands.every(([matches, holds]) => matches(text) === holds);
}

const compiled = new Map<string, Matcher>();

/** A JSON Schema `pattern`. Throws if it is broken, or cannot be run in linear time. */
export function compilePattern(pattern: string): Matcher {
  const matcher = compiled.get(pattern) ?? withLookaheads(pattern);
  compiled.set(pattern, matcher);
  return matcher;
}

export function whyUncheckable(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch {
    return `The pattern ${clip(pattern, 60)} is broken, or could hang the check: it may hold no backreference, no lookahead after its start and no repeat above 1,000.`;
  }
}
