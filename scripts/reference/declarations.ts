import { readFileSync } from 'node:fs';
import { code, markdownTable } from './tables';

// Declarations are read as text, which is safe because the formatter gives them all one layout.
const COMMENT = String.raw`(?:/\*\*((?:(?!\*/).)*)\*/\s+)?`;
const MEMBER = new RegExp(String.raw`^  ${COMMENT}(?:readonly )?(\w+\??)([:(].*?);$`, 'gms');

const sourceOf = (file: string) => readFileSync(new URL(`../../lib/${file}`, import.meta.url), 'utf8');
const oneLine = (text = '') => text.replace(/\s*\n\s*(\* )?/g, ' ').trim();

export interface Member {
  name: string;
  type: string;
  meaning: string;
}

/** An interface's own members, with their doc comments. `only` picks some by name. */
export function membersOf(file: string, name: string, only?: string[]): Member[] {
  const body = new RegExp(String.raw`^(?:export )?interface ${name}\b.*?\{\n(.*?)^\}`, 'ms').exec(sourceOf(file))?.[1];
  if (!body) throw new Error(`lib/${file} declares no interface ${name}.`);
  const members = [...body.matchAll(MEMBER)].map(([, comment, key = '', type]) => {
    return { name: key, type: oneLine(type).replace(/^: /, ''), meaning: oneLine(comment) };
  });
  if (!only) return members;
  return only.map((key) => {
    const member = members.find((each) => each.name.replace('?', '') === key);
    if (!member) throw new Error(`${name} in lib/${file} has no member ${key}.`);
    return member;
  });
}

export function memberTable(members: Member[]): string {
  const rows = members.map(({ name, type, meaning }) => [code(name), code(type), meaning]);
  return markdownTable(['Name', 'Type', 'Meaning'], rows);
}

/** A section for each type that a file exports: a table for an interface, and the source of anything else. */
export function exportedTypes(file: string): string[] {
  const exported = new RegExp(
    String.raw`^${COMMENT}(export (interface|type|class) (\w+)(.*?))(?=\n\n(?! )|\n(?!.))`,
    'gms',
  );
  return [...sourceOf(file).matchAll(exported)].flatMap(([, comment, source, kind, name = '', rest = '']) => {
    const base = /^(?:<.*?>)? extends (.*) \{/.exec(rest)?.[1];
    const about = [oneLine(comment), base && `Extends ${code(base)}.`].filter(Boolean).join(' ');
    const body = kind === 'interface' ? memberTable(membersOf(file, name)) : `\`\`\`ts\n${source}\n\`\`\``;
    return [`### ${name}`, about, body].filter(Boolean);
  });
}
