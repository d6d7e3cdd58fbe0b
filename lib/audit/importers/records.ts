import { Tokenizer, TokenParser } from '@streamparser/json';
import { exactNumber } from '../../core/big-integers';
import { isJsonObject, type Json, parseJson } from '../../core/json';
import { MEGABYTE } from '../../core/limits';
import { decodeUtf8, joinBytes, splitLines } from '../../scenario/text';
import { PRINTED_RECORD, parsePrinted } from './printed';
import { createPythonFilter, parsePythonJson } from './python-json';

const [NEWLINE, BRACE, QUOTE] = [0x0a, 0x7b, 0x22];
/** Enough of a file's start to tell its layout. */
const HEAD_BYTES = MEGABYTE;

/** Keys under which an export lists its runs or spans. Such a list is read item by item, like one at the top. */
export const COLLECTIONS = [
  'runs',
  'data',
  'traces',
  'results',
  'conversations',
  'resourceSpans',
  'resourceLogs',
  'batches',
];

/** Lists of runs that are read with the settings before them. Each item comes as a document that has it alone. */
const TRIALS = ['simulations', 'samples'];

interface RecordHandlers {
  record(value: Json, place: string): void;
  /** The list whose items were given one by one has ended. `rest` is the document without them. */
  endList(rest: Json, place: string): void;
  broken(place: string, cause: string): void;
  leftOut(what: string): void;
}

/** Takes a file a line at a time. A line that spans chunks comes in pieces. */
interface Layout {
  write(piece: Uint8Array, line: number): void;
  endLine(line: number): void;
  /** Whether the file ended where a record does. */
  end(line: number): boolean;
}

const NOT_UTF8 = 'it is not UTF-8 text';
const OTHER_OUTPUT = "the program's other output";

/** `take` says whether the line was whole. */
function textLines({ broken }: RecordHandlers, take: (text: string, line: number) => boolean): Layout {
  const pieces: Uint8Array[] = [];
  let isWhole = true;
  function endLine(line: number): boolean {
    // Node decodes a whole text much faster than a stream.
    const whole = decodeUtf8(joinBytes(pieces.splice(0)))?.trimEnd();
    if (whole === undefined) broken(`line ${line}`, NOT_UTF8);
    if (whole !== '') isWhole = whole !== undefined && take(whole, line);
    return isWhole;
  }
  return { write: (piece) => void pieces.push(piece), endLine, end: endLine };
}

function handOver({ record, broken }: RecordHandlers, value: Json | undefined, line: number): boolean {
  if (value === undefined) broken(`line ${line}`, 'it is not JSON, or is cut short');
  else record(value, `line ${line}`);
  return value !== undefined;
}

const jsonLines = (handlers: RecordHandlers) =>
  textLines(handlers, (text, line) => handOver(handlers, parseJson(text) ?? parsePythonJson(text), line));

/** A program's standard output: each record opens and closes at the margin, among whatever else it printed. */
function printedRecords(handlers: RecordHandlers): Layout {
  let open: { lines: string[]; at: number } | undefined;
  function close(): void {
    const text = open?.lines.join('\n') ?? '';
    if (open && PRINTED_RECORD.test(text)) handOver(handlers, parsePrinted(text), open.at);
    else if (open) handlers.leftOut(OTHER_OUTPUT);
    open = undefined;
  }
  const layout = textLines(handlers, (text, at) => {
    if (text === '{') {
      close();
      open = { lines: [text], at };
    } else if (open && /^[ }]/.test(text)) open.lines.push(text);
    else handlers.leftOut(OTHER_OUTPUT);
    if (text === '}') close();
    return true;
  });
  return {
    ...layout,
    end(line) {
      layout.end(line);
      const isWhole = !open;
      close();
      return isWhole;
    },
  };
}

class ExactTokenizer extends Tokenizer {
  // The library's types know only plain numbers, but it passes on whatever this returns.
  protected override parseNumber = (text: string) => exactNumber(text) as number;
}

/** One JSON value, or several in a row. The items of its outer list are let go as soon as they are read. */
function jsonDocuments({ record, endList, broken }: RecordHandlers): Layout {
  const tokenizer = new ExactTokenizer({ separator: '', stringBufferSize: 64 * 1024 });
  const parser = new TokenParser({ separator: '' });
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const fromPython = createPythonFilter();
  const found: (() => void)[] = [];
  let items = 0;
  let isOpen = false;
  let hasFailed = false;
  let startLine = 1;

  tokenizer.onToken = (token) => {
    isOpen = true;
    parser.write(token);
  };
  parser.onValue = ({ value, parent, stack }) => {
    const isCollected = stack.length === 2 && COLLECTIONS.includes(String(stack[1]?.key)) && isJsonObject(value);
    const [key, document] = [String(stack[1]?.key), stack[1]?.value];
    const isTrial = stack.length === 2 && TRIALS.includes(key) && isJsonObject(value) && 'messages' in value;
    if (Array.isArray(parent) && (stack.length === 1 || isCollected || isTrial)) {
      const place = `item ${++items}`;
      parent.pop();
      const item = (isTrial ? { ...document, [key]: [value] } : value) as Json;
      found.push(() => record(item, place));
    } else if (stack.length === 0) {
      const place = `line ${startLine}`;
      const hand = items > 0 ? endList : record;
      found.push(() => hand(value as Json, place));
      [items, isOpen] = [0, false];
    }
  };

  function fail(line: number, cause: string): void {
    hasFailed = true;
    broken(`line ${line}`, `${cause}, so nothing after it is read`);
  }

  function write(piece: Uint8Array, line: number): void {
    if (hasFailed) return;
    if (!isOpen) startLine = line;
    let cause: string | undefined = NOT_UTF8;
    try {
      decoder.decode(piece, { stream: true });
      cause = 'the JSON is not valid';
      for (const standard of fromPython(piece)) tokenizer.write(standard);
      cause = undefined;
    } catch {
      // What came before the fault is still handed over.
    }
    for (const hand of found.splice(0)) hand();
    if (cause) fail(line, cause);
  }

  return {
    write,
    endLine: (line) => write(Uint8Array.of(NEWLINE), line),
    end(line) {
      if (isOpen && !hasFailed) broken(`line ${line}`, 'the JSON is cut short');
      return !isOpen && !hasFailed;
    },
  };
}

/** A first line that leaves a bracket or a list open belongs to a document. Any other is the first of JSONL. */
function isDocument(text: string): boolean {
  const [first = '', second] = text.trimStart().split('\n', 2);
  if (!/^[[{]/.test(first)) return false;
  if (second === undefined) return true;
  const last = first.trimEnd().at(-1);
  if (first.trimEnd().length > 1 && /^\{/.test(first) && /^\{/.test(second) && parseJson(second)) return false;
  return last === '[' || last === '{' || last === ',';
}

/** Splits bytes into records, as they come. */
export function createSplitter(handlers: RecordHandlers) {
  const head: Uint8Array[] = [];
  let bytes = 0;
  let layout: Layout | undefined;
  let line = 1;

  function feed(into: Layout, chunk: Uint8Array): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      into.write(chunk.subarray(start, end), line);
      into.endLine(line++);
      start = end + 1;
    }
    into.write(chunk.subarray(start), line);
  }

  function begin(): Layout {
    // Decoding is slow, and records of JSONL after the second tell nothing more.
    let records = 0;
    const telling = [...splitLines(joinBytes(head))].filter(([a, b]) => a !== BRACE || b !== QUOTE || ++records <= 2);
    const text = new TextDecoder().decode(joinBytes(telling));
    const chosen = (PRINTED_RECORD.test(text) ? printedRecords : isDocument(text) ? jsonDocuments : jsonLines)(
      handlers,
    );
    for (const chunk of head.splice(0)) feed(chosen, chunk);
    return chosen;
  }

  return {
    write(chunk: Uint8Array): void {
      if (layout) feed(layout, chunk);
      else head.push(chunk);
      bytes += chunk.length;
      if (bytes >= HEAD_BYTES) layout ??= begin();
    },
    /** Whether the file was whole. */
    end(): boolean {
      const used = layout ?? begin();
      return used.end(line);
    },
  };
}
