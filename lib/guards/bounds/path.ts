import { normalize } from 'pathe';
import type { Matcher } from '../../core/json-schema/linear-pattern';
import { type Bound, compileGlob, denied, type Globs, NOT_ALLOWED } from './glob';

const SCHEME = /^[a-z][a-z\d+.-]{1,30}:\/\//i;

/** As on Linux. Resolving a far longer one takes seconds. */
const LONGEST_PATH = 4096;

/** Where a path or address leads once `.`, `..` and backslashes are worked out. Undefined when it cannot be one. */
export function resolvePath(text: string): string | undefined {
  if (text.length > LONGEST_PATH || text.includes('\0')) return undefined;
  const path = text.trim();
  if (SCHEME.test(path) && URL.canParse(path)) return new URL(path).href.replace(/\/$/, '');
  // As a plain folder, `~` would let `~/../x` pass for the project's own `x`.
  const home = /^~[^/\\]*/.exec(path)?.[0];
  const resolved = home ? `${home}/${normalize(`./${path.slice(home.length)}`)}` : normalize(path);
  return resolved.replace(/(?<=.)\/\.?$/, '');
}

/** What takes a path out of the project: a root, a drive, a home, a scheme or a climb. Empty for a path inside. */
function startOf(path: string): string {
  return /^(?:[a-z][a-z\d+.-]{0,30}:\/+|\/+|(?:~[^/]*(?:\/|$))?(?:\.\.(?:\/|$))*)/i.exec(path)?.[0] ?? '';
}

const tidy = (glob: string) => (SCHEME.test(glob) ? glob : normalize(glob)).replace(/(?<=.)\/$/, '/**');

/** A glob allows only paths that start where it does, so `**` never reaches outside the project. */
function allowing(written: string): Matcher {
  const glob = tidy(written);
  const matches = compileGlob(glob, { paths: true });
  const start = startOf(glob);
  return (path) => startOf(path) === start && (matches(path) || (glob.endsWith('/**') && matches(`${path}/`)));
}

/**
 * Matches broadly, to be safe: it ignores case, covers all below the path, and catches outside paths that lead back in.
 */
function denying(written: string): Matcher {
  const glob = `${tidy(written).replace(/\/\*\*$/, '')}/**`;
  const style = { paths: true, anyCase: true };
  const fromStart = compileGlob(glob, style);
  const anywhere = compileGlob(glob.slice(startOf(glob).length), { ...style, after: '(?:^|/)' });
  const isName = !written.replace(/\/$/, '').includes('/');
  return (path) => {
    const start = startOf(path);
    const isElsewhere = start !== '' && start !== startOf(glob);
    return (isName || isElsewhere ? anywhere : fromStart)(`${path}/`);
  };
}

export function pathBound({ allow, deny = [] }: Globs): Bound {
  const allowed = allow?.map(allowing);
  const barred = deny.map((glob) => ({ glob, matches: denying(glob) }));
  return (value) => {
    const path = resolvePath(value);
    if (path === undefined) return 'cannot be a path: it is too long, or holds a null character';
    const leads = path === value ? '' : `leads to "${path}", which `;
    const bar = barred.find(({ matches }) => matches(path));
    if (bar) return leads + denied(bar.glob);
    return allowed && !allowed.some((matches) => matches(path)) ? leads + NOT_ALLOWED : undefined;
  };
}
