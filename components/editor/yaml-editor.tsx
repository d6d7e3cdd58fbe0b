import Editor from '@monaco-editor/react';
import { useEffect, useRef, useState } from 'react';
import { describeProblem, type Problem } from '@/lib/scenario/validation/problems';
import { letTabLeaveAfterEscape, monaco, OPTIONS, offerHelp, THEMES } from './monaco';
import type { Schema } from './schema-help';

type CodeEditor = monaco.editor.IStandaloneCodeEditor;

interface Props {
  text: string;
  problems: Problem[];
  /** A JSON Schema. */
  schema: object;
  dark: boolean;
  onChange(text: string): void;
}

const YAML_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ...OPTIONS,
  ariaLabel: 'The scenario as YAML. To leave the editor, press Escape and then Tab.',
  // To Monaco's colouring, every bare YAML word is a string.
  quickSuggestions: { strings: 'on', other: 'on' },
};

function markersOf(problems: Problem[]): monaco.editor.IMarkerData[] {
  return problems.flatMap(({ place, ...problem }) => {
    if (!place) return [];
    return {
      severity: monaco.MarkerSeverity.Error,
      message: describeProblem(problem),
      startLineNumber: place.line,
      startColumn: place.column,
      endLineNumber: place.endLine,
      endColumn: place.endColumn,
    };
  });
}

export default function YamlEditor({ text, problems, schema, dark, onChange }: Props) {
  const [editor, setEditor] = useState<CodeEditor>();
  /** What was typed and has not come back as `text` yet, oldest first. A late echo must not undo newer typing. */
  const unechoed = useRef<string[]>([]);
  const isReplacing = useRef(false);

  useEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    const echo = unechoed.current.indexOf(text);
    unechoed.current = echo < 0 ? [] : unechoed.current.slice(echo + 1);
    if (echo >= 0 || text === model.getValue()) return;
    // An edit and not `setValue`, so that undo brings back what was there.
    const view = editor?.saveViewState() ?? null;
    isReplacing.current = true;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
    isReplacing.current = false;
    editor?.restoreViewState(view);
  }, [editor, text]);

  useEffect(() => {
    const model = editor?.getModel();
    if (model) monaco.editor.setModelMarkers(model, 'reins', markersOf(problems));
  }, [editor, problems]);

  useEffect(() => offerHelp(schema as Schema), [schema]);

  return (
    <div className="flex h-full min-h-0 flex-col">
      <div className="min-h-0 flex-1">
        <Editor
          defaultValue={text}
          defaultLanguage="yaml"
          theme={dark ? THEMES.dark : THEMES.light}
          options={YAML_OPTIONS}
          loading={null}
          onMount={(mounted) => {
            letTabLeaveAfterEscape(mounted);
            // The list of problems opens below, and would cover a line being typed at the end.
            mounted.onDidLayoutChange(() => {
              const cursor = mounted.getPosition();
              if (cursor && mounted.hasTextFocus()) mounted.revealPosition(cursor);
            });
            setEditor(mounted);
          }}
          onChange={(typed = '') => {
            if (isReplacing.current) return;
            unechoed.current.push(typed);
            onChange(typed);
          }}
        />
      </div>
      <p className="px-3 py-1 text-xs opacity-75">Ctrl+Space suggests · F8 goes to a problem · Esc, then Tab, leaves</p>
    </div>
  );
}
