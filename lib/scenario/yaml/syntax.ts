import { Composer, type CST, Document, type ErrorCode, Lexer, LineCounter, Parser, visit, type YAMLError } from 'yaml';
import { LIMITS, tooDeep } from '../../core/limits';
import type { Path } from '../../core/paths';
import { DocumentError, type Problem } from '../validation/problems';

export type Span = readonly [start: number, end: number, ...rest: number[]];

export interface ParsedYaml {
  document: Document;
  problemAt(span: Span, message: string, path?: Path): Problem;
}

const QUOTE_IT = 'Put the text in quotes.';
const NEEDS_COLON = 'This line needs a key and a colon, or deeper indentation if it goes on from the line above.';

const ADVICE: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'In double quotes, a backslash starts an escape. Double it, or use single quotes.',
  BAD_SCALAR_START: `Text cannot start with this character. ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY:
    'A value cannot hold a colon and a space. Put it in quotes or, if a key follows, line that up with its neighbours.',
  MULTILINE_IMPLICIT_KEY: NEEDS_COLON,
  TAB_AS_INDENT: 'This line is indented with a tab. Use spaces.',
  TAG_RESOLVE_FAILED: `Text cannot start with "!". ${QUOTE_IT}`,
};

/** Typos that are hard to see, and that the parser reports as some other problem on their line. */
const SLIPS: [line: RegExp, message: string][] = [
  [/^ *[\u00a0\u3000]/, 'This line is indented with non-breaking or full-width spaces. Use plain ones.'],
  [/^```/, 'This is a Markdown fence. Remove it, and the one at the end.'],
  [/^\s*\/[/*]/, 'A comment starts with #, not with a slash.'],
  [/^ *(?:- )?[\w-]+:[\u00a0\u3000]/, 'The space after the colon is non-breaking or full-width. Use a plain one.'],
  [/^ *(?:- )?[\w-]+：/, 'This line has a full-width colon. Use ":" and a space.'],
  [/^ *(?:- )?[\w-]+:[^\s/]/, 'Put a space after the colon.'],
];

function* tokensOf(text: string, lines: LineCounter, what: string): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    // Besides the open maps and lists, the stack holds the document and a value.
    if (parser.stack.length > LIMITS.depth + 2) throw tooDeep(what);
  }
  yield* parser.end();
}

/** An unclosed quote is noticed where the text runs out, which may be many lines on. */
function locateError({ message, pos }: YAMLError, document: Document): Span {
  let span: Span = pos;
  if (!/^Missing closing .quote/.test(message)) return span;
  visit(document, {
    Scalar(_, { range }) {
      if (range && range[0] < pos[0] && pos[0] <= range[1]) span = [range[0], range[0] + 1];
    },
  });
  return span;
}

function explain({ code, message }: YAMLError, language: string): string {
  if (message.startsWith('Implicit map keys need')) return NEEDS_COLON;
  if (/^Flow (map|sequence) (in block|must end)/.test(message)) {
    return `This is not valid ${language}: a ${message.includes('map') ? '{' : '['} is not closed before here.`;
  }
  if (message.startsWith('All mapping items')) return 'This line is not lined up with the keys above it.';
  if (message.endsWith('at node end'))
    return `Something follows the closing quote or bracket. If it is all text, quote the whole of it.`;
  return ADVICE[code] ?? `This is not valid ${language}: ${message.replace(/ flow(?= map| seq)/, '')}.`;
}

/** Throws at the first syntax error, since later ones mostly follow from it. */
export function parseYaml(source: string, what: string): ParsedYaml {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const lines = new LineCounter();
  const problemAt: ParsedYaml['problemAt'] = ([start, end], message, path = []) => {
    const [from, to] = [lines.linePos(start), lines.linePos(end)];
    const place = { line: from.line, column: from.col, endLine: to.line, endColumn: to.col };
    const line = text.slice(lines.lineStarts[from.line - 1], lines.lineStarts[from.line]);
    const slip = SLIPS.find(([pattern]) => pattern.test(line));
    return slip ? { path: [], message: slip[1], place } : { path, message, place };
  };

  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: 'core', resolveKnownTags: false, uniqueKeys: false });
  let document: Document | undefined;
  for (const next of composer.compose(tokensOf(text, lines, what), true, text.length)) {
    const error = next.errors[0] ?? next.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (error) {
      const language = /^\s*\{/.test(text) ? 'JSON' : 'YAML';
      throw new DocumentError([problemAt(locateError(error, next), explain(error, language))]);
    }
    const [start, end] = next.contents?.range ?? [0, 0];
    if (document && end > start) {
      throw new DocumentError([problemAt([next.range[0], start], 'A second document starts here. Keep to one.')]);
    }
    document ??= next;
  }
  return { document: document ?? new Document(), problemAt };
}
