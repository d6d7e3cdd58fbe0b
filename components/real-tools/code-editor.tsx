import Editor from '@monaco-editor/react';
import { conf, language } from 'monaco-editor/languages/definitions/javascript/javascript';
import { letTabLeaveAfterEscape, monaco, OPTIONS, THEMES } from '@/components/editor/monaco';
import { useDark } from '@/components/ui/use-dark';

monaco.languages.register({ id: 'javascript' });
monaco.languages.setMonarchTokensProvider('javascript', language);
monaco.languages.setLanguageConfiguration('javascript', conf);

const CODE_OPTIONS = {
  ...OPTIONS,
  ariaLabel: "The tool's JavaScript. To leave the editor, press Escape and then Tab.",
  quickSuggestions: false,
};

export default function CodeEditor({ code, onChange }: { code: string; onChange(code: string): void }) {
  return (
    <Editor
      value={code}
      defaultLanguage="javascript"
      theme={useDark() ? THEMES.dark : THEMES.light}
      options={CODE_OPTIONS}
      loading={null}
      onMount={letTabLeaveAfterEscape}
      onChange={(typed = '') => onChange(typed)}
    />
  );
}
