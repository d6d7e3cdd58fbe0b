import { isNumeric } from '../core/big-integers';
import { isJsonObject, type Json } from '../core/json';

/** Whether `given` includes all that is `wanted`. A map may hold more; a list or a plain value must be the same. */
export function matches(wanted: Json, given: Json | undefined): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(given) && given.length === wanted.length && wanted.every((item, at) => matches(item, given[at]))
    );
  }
  // One with an exponent, such as 6.02e23, is only as exact as a plain number can be.
  if (isNumeric(wanted) && isNumeric(given) && typeof wanted !== typeof given) return Number(wanted) === Number(given);
  if (!isJsonObject(wanted)) return wanted === given;
  return (
    isJsonObject(given) &&
    Object.entries(wanted).every(([key, value]) => Object.hasOwn(given, key) && matches(value, given[key]))
  );
}
