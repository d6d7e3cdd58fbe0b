import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor/editor.api';
// Only the features that a scenario needs: the whole of Monaco is far larger.
import 'monaco-editor/editor/browser/coreCommands';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/wordOperations/register';
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';
import { startWorker } from '@/lib/page/store/engine';
import { helpAt, type Schema, suggestionsAt } from './schema-help';

export { monaco };

const FONT = '"JetBrains Mono Variable", ui-monospace, monospace';
const FONT_SIZE = 13;

globalThis.MonacoEnvironment = {
  getWorker: () => startWorker('editor'),
};

// Without this, the wrapper fetches its own Monaco from a CDN.
loader.config({ monaco });

// Monaco measures letters once, and the cursor drifts if it measured the fallback font.
document.fonts.addEventListener('loadingdone', monaco.editor.remeasureFonts);

monaco.languages.register({ id: 'yaml' });
monaco.languages.setMonarchTokensProvider('yaml', language);
monaco.languages.setLanguageConfiguration('yaml', {
  ...conf,
  onEnterRules: [
    // A new line goes on with the list item's map, where Monaco would start the next item.
    { beforeText: /^ *- [\w-]+:$/, action: { indentAction: monaco.languages.IndentAction.Indent, appendText: '  ' } },
    { beforeText: /^ *- [\w-]+: |: ?[|>]?$/, action: { indentAction: monaco.languages.IndentAction.Indent } },
  ],
});

function defineTheme(name: string, base: monaco.editor.BuiltinTheme, colours: Record<string, string>): string {
  monaco.editor.defineTheme(name, {
    base,
    inherit: true,
    rules: [
      { token: 'type', foreground: colours.key },
      { token: 'string.yaml', foreground: colours.text },
      { token: 'number', foreground: colours.constant },
      { token: 'keyword', foreground: colours.constant },
      { token: 'comment', foreground: colours.quiet },
    ],
    colors: { 'editor.background': '#00000000', 'editorLineNumber.foreground': `#${colours.quiet}` },
  });
  return name;
}

export const THEMES = {
  light: defineTheme('reins-light', 'vs', { key: '1d4ed8', text: '27272a', constant: '9a3412', quiet: '63636b' }),
  dark: defineTheme('reins-dark', 'vs-dark', { key: '93c5fd', text: 'e4e4e7', constant: 'fdba74', quiet: 'a1a1aa' }),
};

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: FONT,
  fontSize: FONT_SIZE,
  minimap: { enabled: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  tabSize: 2,
  detectIndentation: false,
  lineNumbersMinChars: 3,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false },
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
};

/** Tab indents, so Escape hands it back to the page until the next edit or visit. */
export function letTabLeaveAfterEscape(editor: monaco.editor.IStandaloneCodeEditor): void {
  const setLeaving = (tabFocusMode: boolean) => () => editor.updateOptions({ tabFocusMode });
  editor.addAction({
    id: 'let-tab-leave',
    label: 'Let Tab leave the editor',
    keybindings: [monaco.KeyCode.Escape],
    precondition: '!suggestWidgetVisible && !findWidgetVisible && !markersNavigationVisible',
    run: setLeaving(true),
  });
  editor.onDidChangeModelContent(setLeaving(false));
  editor.onDidBlurEditorText(setLeaving(false));
}

function rangeOf(model: monaco.editor.ITextModel, { start, end }: { start: number; end: number }): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** Offers the schema's keys, values and descriptions, until the function that it returns is called. */
export function offerHelp(schema: Schema): () => void {
  const { languages } = monaco;
  const completion = languages.registerCompletionItemProvider('yaml', {
    triggerCharacters: [' ', '{', '['],
    provideCompletionItems(model, position, { triggerCharacter }) {
      // Spaces that only indent a line ask for nothing.
      const isIndenting = triggerCharacter === ' ' && model.getLineFirstNonWhitespaceColumn(position.lineNumber) === 0;
      const found = isIndenting ? [] : suggestionsAt(model.getValue(), model.getOffsetAt(position), schema);
      return {
        suggestions: found.map((suggestion, index) => ({
          label: suggestion.label,
          kind: languages.CompletionItemKind[suggestion.kind === 'key' ? 'Property' : 'EnumMember'],
          insertText: suggestion.insert,
          documentation: suggestion.help && { value: suggestion.help },
          range: rangeOf(model, suggestion),
          sortText: String(index).padStart(3, '0'),
          command: suggestion.insert.endsWith(' ') ? { id: 'editor.action.triggerSuggest', title: '' } : undefined,
        })),
      };
    },
  });
  const hover = languages.registerHoverProvider('yaml', {
    provideHover(model, position) {
      const found = helpAt(model.getValue(), model.getOffsetAt(position), schema);
      return found && { range: rangeOf(model, found), contents: [{ value: found.help }] };
    },
  });
  return () => {
    completion.dispose();
    hover.dispose();
  };
}
