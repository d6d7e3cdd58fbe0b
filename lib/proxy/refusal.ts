import type { JsonObject } from '../core/json';

/** Why the proxy answers a request itself. The client gets it as an error in its API's own shape. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
    /** A guard's id, or else a word for the cause. */
    readonly code = 'refused',
    readonly details?: JsonObject,
  ) {
    super(message);
  }
}
