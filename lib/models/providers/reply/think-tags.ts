/** How open models mark their reasoning, for a server that leaves it in the text. */
const TAGS: [open: string, close: string][] = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['<reasoning>', '</reasoning>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|>'],
  // gpt-oss puts this between its reasoning and its answer.
  ['<|start|>assistant<|channel|>final', '<|message|>'],
];

/** Blank space is held back in case a tag follows, but not without end. */
const LONGEST_HOLD = 200;

/** Splits a text as it streams. Each tagged block at its start is reasoning, to the very end if it is never closed. */
export function splitLeadingThoughts(emit: (kind: 'text' | 'reasoning', piece: string) => void) {
  let held = '';
  let close: string | undefined;
  let hasThought = false;
  let isAnswering = false;

  function release(kind: 'text' | 'reasoning', length = held.length, skipped = 0): void {
    if (length > 0) emit(kind, held.slice(0, length));
    held = held.slice(length + skipped);
  }

  /** False when it needs more of the text. */
  function advance(): boolean {
    if (close) {
      const end = held.indexOf(close);
      if (end === -1) {
        // The closing tag may be on its way, in pieces.
        release('reasoning', Math.max(0, held.length - close.length));
        return false;
      }
      release('reasoning', end, close.length);
      close = undefined;
      return true;
    }
    const start = held.trimStart();
    if (hasThought) release('reasoning', held.length - start.length);
    const tags = TAGS.find(([open]) => start.startsWith(open));
    if (tags) {
      held = start.slice(tags[0].length);
      close = tags[1];
      hasThought = true;
    } else isAnswering = held.length > LONGEST_HOLD || !TAGS.some(([open]) => open.startsWith(start));
    return tags !== undefined;
  }

  return {
    push(piece: string): void {
      held += piece;
      while (!isAnswering && advance());
      if (isAnswering) release('text');
    },
    end: () => release(close ? 'reasoning' : 'text'),
  };
}

/** Code is matched so that it is skipped. A tag after a space or a quote is only talked about, unless it ends its line. */
const CODE_OR_TAG = /```.*?```|`[^`\n]*`|(?<![ "'“‘(])<\/?think>|<\/think>(?=\r?\n)/gs;

/**
 * Takes out the reasoning that only a whole text shows: all before a `</think>` whose opening tag was in the prompt
 * template, and `<think>` blocks further on.
 */
export function splitLaterThoughts(whole: string): { text: string; thoughts: string[] } {
  const thoughts: string[] = [];
  let text = '';
  let read = 0;
  let openedAt: number | undefined;
  for (const { 0: found, index } of whole.matchAll(CODE_OR_TAG)) {
    if (found === '<think>') openedAt ??= index;
    if (found !== '</think>') continue;
    if (openedAt === undefined && (read > 0 || whole.lastIndexOf('<think>', index) !== -1)) continue;
    text += whole.slice(read, openedAt ?? read);
    thoughts.push(whole.slice(openedAt === undefined ? 0 : openedAt + '<think>'.length, index).trim());
    read = index + found.length;
    openedAt = undefined;
  }
  return { text: read === 0 ? whole : (text + whole.slice(read)).trim(), thoughts };
}
