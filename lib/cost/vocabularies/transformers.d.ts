/** The package's entry point drags in every model class, and its tokenizers' own file ships without types. */
declare module '@xenova/transformers/src/tokenizers.js' {
  export class PreTrainedTokenizer {
    constructor(tokenizerJson: object, tokenizerConfig: object);
    model: { cache?: Map<string, string[]> };
    _encode_text(text: string): (string | null | undefined)[];
  }
}
