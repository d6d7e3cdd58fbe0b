import { RE2JS } from 're2js';

export type Matcher = (text: string) => boolean;

/** Runs a regular expression in time that grows only in step with the text. Throws if it cannot be run so. */
export function linear(expression: RegExp): Matcher {
  const lookbehinds = /\(\?<[=!]/.test(expression.source) ? RE2JS.LOOKBEHINDS : 0;
  const compiled = RE2JS.compile(
    RE2JS.translateRegExp(expression).replace(/(?<=\\[pP]\{)(?:Script|sc)=/g, ''),
    lookbehinds,
  );
  return (text) => compiled.test(text);
}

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

/** A JSON Schema `pattern`. The engine has no lookaheads, but those at the very start are just further patterns. */
export function compilePattern(pattern: string): Matcher {
  const whole = new RegExp(pattern, 'u');
  const pieces = /^\^\(\?[=!]/.test(pattern) ? outerPieces(pattern.slice(1)) : [];
  if (pieces.length === 0 || pieces.includes('|')) return linear(whole);
  const demands: [Matcher, boolean][] = [];
  const demand = (source: string, holds: boolean) => demands.push([linear(new RegExp(`^(?:${source})`, 'u')), holds]);
  let at = 0;
  for (let piece = pieces[0]; piece && /^\(\?[=!]/.test(piece); piece = pieces[at]) {
    demand(piece.slice(3), piece[2] === '=');
    at += 2;
  }
  demand(pieces.slice(at).join(''), true);
  return (text) => demands.every(([matches, holds]) => matches(text) === holds);
}
