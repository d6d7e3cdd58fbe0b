import { CST, Lexer } from 'yaml';
import type { Path } from '../../lib/core/paths';

/** A map or a list that is open at some point of the text, and its current key or index. */
interface Level {
  column: number;
  flow: boolean;
  key?: string | number;
}

/** A key or a value, as it stands in the text. */
export interface Word {
  text: string;
  start: number;
  end: number;
  /** The map or list that holds it, or the key that it is the value of. */
  owner: Path;
  /** An `open` word has no colon on its line yet, so it may still become a key. */
  role: 'key' | 'value' | 'open';
  flow: boolean;
}

const pathOf = (levels: Level[]): Path => levels.flatMap(({ key }) => key ?? []);

/** The words of a YAML text. It goes by tokens and indentation alone, because a parser gives up on half-typed text. */
export function outline(text: string): Word[] {
  const words: Word[] = [];
  let levels: Level[] = [];
  let offset = 0;
  let lineStart = 0;
  let afterColon = false;
  let atScalar = false;
  let inBlockText = false;

  const addWord = (source: string, name: string) => {
    const top = levels.at(-1);
    const flow = top?.flow ?? false;
    const column = offset - lineStart;
    const isValue = flow ? top?.key !== undefined : afterColon || inBlockText;
    inBlockText = false;
    if (!flow && !isValue) levels = levels.filter((level) => level.column < column);
    const role = isValue ? 'value' : 'open';
    words.push({ text: name, start: offset, end: offset + source.length, owner: pathOf(levels), role, flow });
  };

  const takeColon = () => {
    const [word, top] = [words.at(-1), levels.at(-1)];
    afterColon = true;
    if (word?.role !== 'open') return;
    word.role = 'key';
    if (top?.flow) top.key = word.text;
    else levels.push({ column: word.start - lineStart, flow: false, key: word.text });
  };

  const takeDash = () => {
    const column = offset - lineStart;
    levels = levels.filter((level) => level.column <= column);
    const top = levels.at(-1);
    if (top?.column === column && typeof top.key === 'number') top.key += 1;
    else levels.push({ column, flow: false, key: 0 });
  };

  for (const source of new Lexer().lex(text)) {
    const type: CST.TokenType | 'plain' | null = atScalar ? 'plain' : CST.tokenType(source);
    const top = levels.at(-1);
    atScalar = type === 'scalar';
    if (type === 'plain') addWord(source, source);
    else if (type === 'single-quoted-scalar' || type === 'double-quoted-scalar') addWord(source, source.slice(1, -1));
    else if (type === 'block-scalar-header') inBlockText = true;
    else if (type === 'map-value-ind') takeColon();
    else if (type === 'seq-item-ind') takeDash();
    else if (type === 'flow-map-start') levels.push({ column: -1, flow: true });
    else if (type === 'flow-seq-start') levels.push({ column: -1, flow: true, key: 0 });
    else if (type === 'comma' && top?.flow) top.key = typeof top.key === 'number' ? top.key + 1 : undefined;
    else if ((type === 'flow-map-end' || type === 'flow-seq-end') && top?.flow) levels.pop();
    else if (type === 'flow-error-end') levels = levels.filter(({ flow }) => !flow);

    // These three are the lexer's own marks, and take no room in the text.
    if (type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end') continue;
    const lastBreak = source.lastIndexOf('\n');
    if (lastBreak >= 0) {
      lineStart = offset + lastBreak + 1;
      afterColon = false;
    }
    offset += source.length;
  }
  return words;
}
