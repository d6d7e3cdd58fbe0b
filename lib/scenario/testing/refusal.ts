import { InputError } from '../../core/errors';

/** The message that bad input gets, or undefined if it is accepted. A crash goes on up. */
export async function refusalOf(read) {
  try {
    await read();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
