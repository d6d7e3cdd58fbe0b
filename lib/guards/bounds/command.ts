import { parse } from 'shell-quote';
import { type Bound, compileGlob, denied, type Globs, NOT_ALLOWED } from './glob';
import { pathBound, resolvePath } from './path';

const SEPARATORS = new Set([';', ';;', '&&', '||', '|', '|&', '&', '(', ')']);
const SUBSTITUTION = /`|\$[({]|\$'[^'\\]*\\|[<>]\(/;
const HARMLESS_REDIRECT = / [12]?>(?:&[12]| ?\/dev\/null)(?=$|[\s;|&])/g;

/** The simple commands of a line, as words, and whether it does anything that its words do not show. */
function commandsOf(line: string): { commands: string[][]; hides: boolean } {
  const commands: string[][] = [[]];
  let hides = SUBSTITUTION.test(line);
  const variable = (name: string) => {
    hides = true;
    return `$${name}`;
  };
  // The parser takes a line break for a space, where a shell starts a new command. It throws on a broken `${`.
  const plain = line
    .replace(HARMLESS_REDIRECT, '')
    .replace(/[\r\n]/g, ';')
    .replaceAll('${', '$ {');
  for (const token of parse(plain, variable)) {
    const written = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    const word = written?.includes('../') ? resolvePath(written) : written;
    if (word !== undefined) commands.at(-1)?.push(word);
    else if (typeof token === 'object' && 'op' in token && SEPARATORS.has(token.op)) commands.push([]);
    else hides = true;
  }
  return { commands: commands.filter((words) => words.length > 0), hides };
}

/** Every command of a line must be allowed, and none denied, wherever in the line it hides. */
export function commandBound({ allow, deny = [] }: Globs): Bound {
  const allowed = allow?.map((glob) => compileGlob(glob));
  // After a space or slash too, for `sudo rm` and `/bin/rm`.
  const barred = deny.map((glob) => ({ glob, matches: compileGlob(glob, { anyCase: true, after: '(?:^|[ /])' }) }));
  const deniedWord = pathBound({ deny: deny.filter((glob) => !glob.includes(' ')) });

  function denial(line: string): string | undefined {
    // Without its quotes, a command given to another, as in `sh -c "…"`, comes into view.
    const { commands } = commandsOf(line.replace(/\\\n|['"\\]/g, '').replace(/[`<>#]|\$\{?IFS\}?/g, ' '));
    const texts = [line, ...commands.map((words) => words.join(' '))];
    const bar = barred.find(({ matches }) => texts.some((text) => matches(text) || matches(`${text} `)));
    if (bar) return denied(bar.glob);
    const word = commands.flat().find((each) => deniedWord(each));
    return word && `uses "${word}", which ${deniedWord(word)}`;
  }

  return (line) => {
    const reason = deny.length > 0 ? denial(line) : undefined;
    if (reason || !allowed) return reason;
    const { commands, hides } = commandsOf(line);
    if (hides) return 'holds a substitution, redirection or comment, which could hide anything';
    const texts = commands.map((words) => words.join(' '));
    const stray = texts.find((text) => !allowed.some((matches) => matches(text) || matches(`${text} `)));
    if (stray === undefined) return undefined;
    return texts.length === 1 ? NOT_ALLOWED : `runs "${stray}", which ${NOT_ALLOWED}`;
  };
}
