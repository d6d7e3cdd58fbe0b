// A draft can be exported at any moment. One that is unfinished says so in its first line, and opens as it was left.
import { unlessInvalid } from '../../core/errors';
import { isJsonObject, parseJson, stringifyJson } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { checkScenario, THE_SCENARIO } from '../../scenario/scenario';
import { readDocument } from '../../scenario/yaml/document';
import { yamlFor } from '../../scenario/yaml/patch';
import { readScenario } from '../../scenario/yaml/scenario-file';
import type { Draft } from '../storage/database';
import { isIntact } from '../storage/intact';

type Contents = Pick<Draft, 'input' | 'yaml' | 'typed'>;

const UNFINISHED = '# Unfinished. Import it in Reins to go on editing. ';
const UNFINISHED_LINE = new RegExp(`^\\ufeff?${UNFINISHED}([^\\r\\n]*)\\r?\\n`);

export function writeScenarioFile({ input, yaml, typed }: Contents): string {
  if (yaml?.pending) return `${UNFINISHED}${stringifyJson({ editor: 'yaml' })}\n${yaml.text}`;
  const text = yamlFor(input, yaml?.text);
  const isFinished = Object.keys(typed).length === 0 && unlessInvalid(() => checkScenario(input));
  return isFinished ? text : `${UNFINISHED}${stringifyJson({ editor: 'forms', typed })}\n${text}`;
}

/** Undefined when the forms could not show it. */
function readForForms(text: string, typed: unknown): Contents | undefined {
  const input = unlessInvalid(() => readDocument(text, THE_SCENARIO, LIMITS.scenarioBytes, (value) => value));
  const contents = { input, typed, yaml: { text, pending: false } };
  return isIntact.drafts({ ...contents, savedAt: 0 }) ? (contents as Contents) : undefined;
}

export function readScenarioFile(source: string, name: string): Contents {
  const [line, note = ''] = UNFINISHED_LINE.exec(source) ?? [];
  if (!line) {
    const isJson = /^\s*\{/.test(source);
    return {
      input: readScenario(source).input,
      yaml: isJson ? undefined : { text: source, pending: false },
      typed: {},
    };
  }
  const text = source.slice(line.length);
  const left = parseJson(note);
  const inForms = isJsonObject(left) && left.editor === 'forms' ? readForForms(text, left.typed) : undefined;
  return inForms ?? { input: { name, task: '' }, yaml: { text, pending: true }, typed: {} };
}
