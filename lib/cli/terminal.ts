import { styleText } from 'node:util';
import stringWidth from 'string-width';
import { clip, clipLine } from '../core/format';
import { stringifyJson } from '../core/json';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
/** Text, perhaps with a style. Escapes come only from styles: any in the text are shown, not obeyed. */
export type Part = string | readonly [Style, string];

const CONTROLS = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const ERASE_LINE = '\r\x1b[2K';
const STATUS_EVERY_MS = 100;

/** Spells out what a terminal would act on. JSON spells it the same way, so JSON keeps its meaning. */
export function visible(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function oneLine(text: string, length: number): string {
  return clip(clipLine(text, length * 4), length);
}

/** Outside text is set in from the margin, where it cannot pass for a line of ours. */
export function indented(text: string, margin = '  '): string {
  return margin + text.trimEnd().replace(/\r?\n/g, `\n${margin}`);
}

const readerLeft = new AbortController();
/** Aborts when standard output is closed, as `head` does. */
export const outputClosed = readerLeft.signal;

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE' && !outputClosed.aborted) {
    complain(`The output cannot be written: ${error.message}`);
    process.on('exit', () => process.exit(2));
  }
  readerLeft.abort();
});
// There is nowhere left to report this one.
process.stderr.on('error', () => {});

/** The first Ctrl-C ends the work in good order, with its log and cost. A second ends the process. */
export function cancelOnInterrupt(cancel: AbortController): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => cancel.abort());
  outputClosed.addEventListener('abort', () => cancel.abort());
}

let statusShownAt: number | undefined;

export function clearStatus(): void {
  if (statusShownAt !== undefined) process.stderr.write(ERASE_LINE);
  statusShownAt = undefined;
}

/** A line of progress on a terminal, which the next output replaces. Elsewhere, nothing. */
export function showStatus(text: () => string): void {
  if (!process.stderr.isTTY || performance.now() - (statusShownAt ?? -Infinity) < STATUS_EVERY_MS) return;
  statusShownAt = performance.now();
  process.stderr.write(ERASE_LINE + oneLine(visible(text()), (process.stderr.columns || 80) - 1));
}

function writeLine(stream: NodeJS.WriteStream, parts: Part[]): void {
  clearStatus();
  const hasColour = stream.isTTY && stream.hasColors();
  const painted = parts.map((part) => {
    if (typeof part === 'string') return visible(part);
    return hasColour ? styleText(part[0], visible(part[1])) : visible(part[1]);
  });
  stream.write(`${painted.join('')}\n`);
}

export const say = (...parts: Part[]): void => writeLine(process.stdout, parts);
/** On standard error, so that it is seen, and is no part of what a script reads. */
export const sayAside = (...parts: Part[]): void => writeLine(process.stderr, parts);
export const sayJson = (value: unknown): void => say(stringifyJson(value));
export const complain = (message: string): void => sayAside(['red', 'error: '], message);

export function printTable([head = [], ...rows]: string[][]): void {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => stringWidth(row[column] ?? ''))));
  const line = (row: string[]) =>
    row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell))).join('  ');
  say();
  say(['dim', line(head).trimEnd()]);
  for (const row of rows) say(line(row).trimEnd());
}
