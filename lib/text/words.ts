const WORD = /\p{sc=Han}+|[^\P{L}\p{sc=Han}]+|\p{N}+/gu;
const HAN = /^\p{sc=Han}/u;

/** Lower-case words, with `snake_case` and `camelCase` split. Chinese has no spaces, so it gives character pairs. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words: string[] = [];
  for (const run of spaced.match(WORD) ?? []) {
    if (run.length <= 2 || !HAN.test(run)) words.push(run);
    else for (let index = 0; index < run.length - 1; index++) words.push(run.slice(index, index + 2));
  }
  return words;
}

/** What is left of a text when case, width, spacing and punctuation are ignored. */
export function skeletonOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

export const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text);
