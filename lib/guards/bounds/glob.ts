import globToRegExp from 'glob-to-regexp';
import { linear, type Matcher } from '../../core/json-schema/linear-pattern';

interface GlobStyle {
  /** `*` stops at a slash, and `**` does not. */
  paths?: boolean;
  anyCase?: boolean;
  /** An expression for what may come before the match. */
  after?: string;
}

/** The library only translates: a glob of many stars would hang the backtracking engine. Throws on a broken glob. */
export function compileGlob(glob: string, { paths = false, anyCase = false, after = '^' }: GlobStyle = {}): Matcher {
  const { source } = globToRegExp(glob.replaceAll('\\', '\\\\'), { extended: true, globstar: paths });
  const negatable = source.slice(1).replaceAll('[\\!', '[^');
  return linear(new RegExp(after + negatable, anyCase ? 'is' : 's'));
}

export interface Globs {
  allow?: string[];
  deny?: string[];
}

/** Says how a value leaves its bounds, in words that follow it in a sentence. Undefined when it keeps within them. */
export type Bound = (value: string) => string | undefined;

export const denied = (glob: string) => `matches the denied pattern "${glob}"`;
export const NOT_ALLOWED = 'is not on the allowed list';

export function textBound({ allow, deny = [] }: Globs): Bound {
  const allowed = allow?.map((glob) => compileGlob(glob));
  const barred = deny.map((glob) => ({ glob, matches: compileGlob(glob, { anyCase: true }) }));
  return (value) => {
    const bar = barred.find(({ matches }) => matches(value));
    if (bar) return denied(bar.glob);
    return allowed && !allowed.some((matches) => matches(value)) ? NOT_ALLOWED : undefined;
  };
}
