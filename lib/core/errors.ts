/** Something that the user supplied is wrong. The message names the cause and the place, and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
