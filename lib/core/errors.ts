/** Something that the user supplied is wrong. The message names the cause and the place, and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Puts `lead`, which says where, before the message of any `InputError` that `read` throws. */
export function withPlace<Value>(lead: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${lead} ${error.message}`) : error;
  }
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Undefined when the input is refused. Any other error is thrown on. */
export function unlessInvalid<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The message of an `InputError` that was caught. Any other error is thrown on. */
export function inputProblem(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
