import type { ToolMessage } from '../../../core/messages';

/** A call that only a summary still tells of. */
export interface Recalled extends Pick<ToolMessage, 'name' | 'text' | 'isError'> {
  input: string;
}

export interface Recap {
  /** The last step that it covers. */
  turns: number;
  done: Recalled[];
  known: Recalled[];
  failed: Recalled[];
}

const GAVE = ' gave: ';

/** `- tool(arguments) gave: result`. In a summary that a model wrote, the arguments may be left out. */
function recalled(line: string, isError: boolean): Recalled[] {
  const name = /^- ([^\s(]{1,128})(?=\(| gave: )/.exec(line)?.[1];
  const end = line.indexOf(GAVE);
  if (!name || end < 0) return [];
  const input = line.slice(name.length + 3, end - 1) || '{}';
  return [{ name, input, text: line.slice(end + GAVE.length), isError }];
}

/** Undefined unless the message stands in for old turns. */
export function readRecap(text: string): Recap | undefined {
  if (!text.startsWith('[Summary]')) return undefined;
  const [heading = '', ...lines] = text.split('\n');
  const recap: Recap = { turns: Number(/(\d{1,6})\.$/.exec(heading)?.[1] ?? 1), done: [], known: [], failed: [] };
  let section = recap.known;
  for (const line of lines) {
    if (line.startsWith('Done')) section = recap.done;
    else if (line.startsWith('Failed')) section = recap.failed;
    else section.push(...recalled(line, section === recap.failed));
  }
  return recap;
}
