import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { type Path, valueAt } from '../../core/paths';

/** Hosts leave out, add and retype fields, so their JSON is read by path and checked at the end. */
export const jsonAt = (root: Json | undefined, ...path: Path) => valueAt(root, path) as Json | undefined;

export function textAt(root: Json | undefined, ...path: Path): string | undefined {
  const value = jsonAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

/** A number that can be a count or a cost. */
export function amountAt(root: Json | undefined, ...path: Path): number | undefined {
  const value = jsonAt(root, ...path);
  return typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

export function objectAt(root: Json | undefined, ...path: Path): JsonObject | undefined {
  const value = jsonAt(root, ...path);
  return isJsonObject(value) ? value : undefined;
}

export function objectsAt(root: Json | undefined, ...path: Path): JsonObject[] {
  const value = jsonAt(root, ...path);
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}
