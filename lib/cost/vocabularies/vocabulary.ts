/** How much of a text one token covers. */
export interface TokenSpan {
  /** In UTF-8. */
  bytes: number;
  /** Whether it starts with white space. Set by vocabularies that add or drop spaces between words. */
  spaced?: boolean;
}

/** Only ever given short texts, so it need not be linear. */
export interface Vocabulary {
  count(text: string): number;
  spans(text: string): TokenSpan[];
}
