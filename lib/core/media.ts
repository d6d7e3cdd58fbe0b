import { draw } from './random';

const LETTERS = 6;

/** A word that is the same for the same image or sound, and differs for another. With no digit, it is not taken for an id. */
export function mediaName(data: string): string {
  const digits = Math.floor(draw(0, data) * 26 ** LETTERS).toString(26);
  return [...digits].map((digit) => String.fromCharCode(0x61 + Number.parseInt(digit, 26))).join('');
}

/** Stands for an image or a sound in a tool's result, so that the guards can tell one from another. */
export const mediaMarker = (data: string): string => `[media ${mediaName(data)}]`;
