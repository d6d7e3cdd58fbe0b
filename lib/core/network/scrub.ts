const HIDDEN = '[key]';
/** This many consecutive characters of a key count as a leak. A shorter key is a placeholder such as "none". */
const ECHO_LENGTH = 8;

/** How hosts show a key that they refuse: "sk-ab***wxyz" or "...wxyz". */
function maskedForms(key: string): string[] {
  return [7, 6, 5, 4].flatMap((length) =>
    ['**', '..', '…', '••'].flatMap((mask) => [key.slice(0, length) + mask, mask + key.slice(-length)]),
  );
}

export interface Scrubber {
  text(text: string): string;
  /** For what a host says of a request, where even a short key is hidden. */
  error(text: string): string;
  /** For text that arrives in pieces: it holds back an end that might be the start of an echo. */
  stream(emit: (text: string) => void): { push(piece: string): void; flush(): void };
}

export function createScrubber(key: string): Scrubber {
  const secrets = key.length < ECHO_LENGTH ? [] : [key, ...maskedForms(key)];
  const runs = Array.from({ length: key.length - ECHO_LENGTH + 1 }, (_, at) => key.slice(at, at + ECHO_LENGTH));
  const echoes = [...runs, ...secrets];

  function spansIn(text: string): [start: number, end: number][] {
    const found: [number, number][] = [];
    for (const echo of echoes)
      for (let at = text.indexOf(echo); at >= 0; at = text.indexOf(echo, at + 1)) found.push([at, at + echo.length]);
    const merged: [number, number][] = [];
    for (const span of found.sort((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
      else merged.push(span);
    }
    return merged;
  }

  function scrub(text: string): string {
    let clean = '';
    let from = 0;
    for (const [start, end] of spansIn(text)) {
      const echo = text.slice(start, end);
      // The key "sk-no-key-required" must not take the word "required" out of a reply.
      if (echo !== key && /^-?[a-z]{8,11}$/.test(echo)) continue;
      clean += text.slice(from, start) + HIDDEN;
      from = end;
    }
    return clean + text.slice(from);
  }

  function safeLength(text: string): number {
    let cut = text.length;
    while (cut > 0 && secrets.some((secret) => secret.includes(text.slice(cut - 1)))) cut--;
    return spansIn(text).find(([start, end]) => start < cut && cut < end)?.[0] ?? cut;
  }

  return {
    text: scrub,
    error: (text) => scrub(text).replace(/[\w-]+/g, (word) => (word === key ? HIDDEN : word)),
    stream(emit) {
      let held = '';
      const release = (length: number) => {
        if (length > 0) emit(scrub(held.slice(0, length)));
        held = held.slice(length);
      };
      return {
        push(piece) {
          held += piece;
          release(safeLength(held));
        },
        flush: () => release(held.length),
      };
    },
  };
}
