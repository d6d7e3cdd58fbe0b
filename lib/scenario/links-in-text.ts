import { clip } from '../core/format';

export interface FoundLink {
  /** What stands before it on its line, which is usually who sent it. */
  label: string;
  /** From its `#` up to the next link. A link knows its own length, so it may be broken over lines. */
  fragment: string;
}

function labelIn(before: string, followsLink: boolean): string {
  const lineStart = before.lastIndexOf('\n') + 1;
  const words = before.slice(lineStart).split(/\s+/);
  const own = words.slice(followsLink && lineStart === 0 ? 1 : 0).join(' ');
  const [name = ''] = own.split(/https?:\/\//, 1);
  return clip(name, 80).replace(/^[\s"]+|[\s"<(:,;：，-]+$/g, '');
}

/** The links in a chat, a mail or the cells of a spreadsheet. */
export function linksIn(text: string): FoundLink[] {
  const parts = text.split(/(?=#r\d{1,3}\.)/);
  const [opening, fragments] = /^#r\d/.test(text) ? ['', parts] : [parts[0] ?? '', parts.slice(1)];
  return fragments.map((fragment, index) => ({ label: labelIn(fragments[index - 1] ?? opening, index > 0), fragment }));
}
