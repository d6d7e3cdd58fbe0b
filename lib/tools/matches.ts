import { isNumeric } from '../core/big-integers';
import { isJsonObject, type Json, parseJson } from '../core/json';

function isSame(wanted: Json, given: Json | undefined): boolean {
  // One with an exponent, such as 6.02e23, is only as exact as a plain number can be.
  if (isNumeric(wanted) && isNumeric(given) && typeof wanted !== typeof given) return Number(wanted) === Number(given);
  return wanted === given;
}

/** Takes 1042 and "1042" for the same, and true and "true", as most tools do. */
export function isSameQuotedOrNot(wanted: Json, given: Json | undefined): boolean {
  if (typeof wanted === typeof given) return wanted === given;
  const unquoted = (value: Json | undefined) => (typeof value === 'string' ? (parseJson(value) ?? value) : value);
  return isSame(unquoted(wanted) ?? null, unquoted(given));
}

/** Whether `given` includes all that is `wanted`. A map may hold more; a list or a plain value must be the same. */
export function matches(wanted: Json, given: Json | undefined, same = isSame): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(given) &&
      given.length === wanted.length &&
      wanted.every((item, at) => matches(item, given[at], same))
    );
  }
  if (!isJsonObject(wanted)) return same(wanted, given);
  return (
    isJsonObject(given) &&
    Object.entries(wanted).every(([key, value]) => Object.hasOwn(given, key) && matches(value, given[key], same))
  );
}
