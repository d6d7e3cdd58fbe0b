import type { TypedYaml } from '../storage/database';
import { currentDraft, protectedInput, updateDraft, useDraft } from './draft';
import { engine } from './engine';
import { tryOrReport } from './notices';
import { oneAtATime } from './one-at-a-time';

/** The YAML after a keystroke, until it is known to be valid. */
export function withTyping(yaml: TypedYaml | undefined, text: string): TypedYaml {
  return { text, pending: true, lastValid: yaml?.pending ? yaml.lastValid : yaml?.text };
}

/** The YAML as it was when it was last valid, comments and all. */
export function withoutEdits(yaml: TypedYaml | undefined): TypedYaml | undefined {
  if (!yaml?.pending) return yaml;
  return yaml.lastValid === undefined ? undefined : { text: yaml.lastValid, pending: false };
}

/** Brings the text up to date with what the forms have changed. */
export const refreshYaml = oneAtATime(async () => {
  const { input, yaml } = currentDraft();
  if (yaml?.pending) return;
  const text = await engine().yamlFor(input, yaml?.text);
  if (currentDraft().yaml === yaml && text !== yaml?.text) updateDraft({ yaml: { text, pending: false } });
});

const readTypedYaml = oneAtATime(async () => {
  const { yaml } = currentDraft();
  if (!yaml) return;
  const { input, problems } = await engine().readYaml(yaml.text);
  if (currentDraft().yaml !== yaml) return;
  const objection = input && useDraft.getState().locks?.objection(input);
  useDraft.setState({ yamlProblems: objection ? [{ path: [], message: objection }] : problems });
  if (input && !objection)
    updateDraft({ input: protectedInput(input), yaml: { text: yaml.text, pending: false }, typed: {} });
});

export function typeYaml(text: string): void {
  updateDraft({ yaml: withTyping(currentDraft().yaml, text), edited: true });
  readTypedYaml();
}

export function openYaml(): Promise<void> {
  return tryOrReport(async () => {
    const { input, yaml } = currentDraft();
    if (!yaml?.pending) updateDraft({ yaml: { text: await engine().yamlFor(input, yaml?.text), pending: false } });
    useDraft.setState({ yamlOpen: true });
    if (yaml?.pending) readTypedYaml();
  });
}

export function closeYaml(): void {
  useDraft.setState({ yamlOpen: false, yamlProblems: [] });
}

/** Goes back to the last scenario that was valid. */
export function discardYaml(): void {
  updateDraft({ yaml: withoutEdits(currentDraft().yaml) });
  closeYaml();
}
