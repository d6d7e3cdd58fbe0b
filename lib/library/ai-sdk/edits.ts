// The guards change what the model reads, and the program keeps the messages. So each reply carries, in its metadata,
// the changes that it was written under, and any later request of that chat makes them again. Claude refuses a
// request in which anything before one of its thinking blocks has changed.
import { nudgeMessage, outputText } from './prompt';
import { type Metadata, type PromptMessage, type ResultPart, SEND_BACK } from './sdk';

/** How the messages since the previous reply differ, for the model, from the program's record of them. */
export type Edits = {
  nudge?: string;
  /** The text of results that were cut or refused, by call id. */
  results?: Record<string, string>;
};

/** What the adapter keeps in the metadata of a part. */
export type Mark = {
  /** On calls: names the reply, and so tells this chat from any other. */
  turn?: string;
  edits?: Edits;
  /** On Claude's reasoning after an edit: its signature, which holds only where the edits are made. */
  signed?: Metadata;
};

const marksIn = ({ role, content }: PromptMessage): Mark[] =>
  role === 'assistant' ? content.map((part) => (part.providerOptions?.reins ?? {}) as Mark) : [];

const editsBefore = (reply: PromptMessage) => marksIn(reply).find(({ edits }) => edits)?.edits;

export const holdsEdits = (prompt: PromptMessage[]): boolean => prompt.some(editsBefore);

export const holdsTurn = (prompt: PromptMessage[], id: string): boolean =>
  prompt.some((message) => marksIn(message).some(({ turn }) => turn === id));

export const withMark = <Part extends object>(part: Part, mark: Mark): Part => ({
  ...part,
  providerMetadata: { ...(part as { providerMetadata?: Metadata }).providerMetadata, reins: mark },
});

/** Replaces a result's text. Images and files stay, and so does a text that a `prepareStep` has made shorter still. */
function withText(output: ResultPart['output'], value: string | undefined): ResultPart['output'] {
  if (value === undefined || output.type === 'execution-denied') return output;
  if (output.type === 'error-text' || output.type === 'error-json') return { ...output, type: 'error-text', value };
  if (outputText(output).length < value.length) return output;
  if (output.type !== 'content') return { ...output, type: 'text', value };
  return { ...output, value: [{ type: 'text', text: value }, ...output.value.filter(({ type }) => type !== 'text')] };
}

const isForModel = (part: object) => !('toolName' in part && part.toolName === SEND_BACK);

function forModel(message: PromptMessage, { results = {} }: Edits): PromptMessage {
  if (message.role === 'assistant') {
    const content = message.content.filter(isForModel).map((part) => {
      const { signed } = (part.providerOptions?.reins ?? {}) as Mark;
      return signed ? { ...part, providerOptions: signed } : part;
    });
    return { ...message, content };
  }
  if (message.role !== 'tool') return message;
  const content = message.content
    .filter(isForModel)
    .map((part) =>
      part.type === 'tool-result' ? { ...part, output: withText(part.output, results[part.toolCallId]) } : part,
    );
  return { ...message, content };
}

/** The prompt as the model is to read it. `latest` are the edits that no reply has seen yet. */
export function applyEdits(prompt: PromptMessage[], latest: Edits = {}): PromptMessage[] {
  let edits = latest;
  const nudge = () => (edits.nudge ? [nudgeMessage(edits.nudge)] : []);
  const backwards = nudge();
  for (const message of prompt.toReversed()) {
    backwards.push(forModel(message, edits));
    if (message.role !== 'assistant') continue;
    edits = editsBefore(message) ?? {};
    backwards.push(...nudge());
  }
  return backwards.reverse().filter(({ role, content }) => role === 'system' || content.length > 0);
}
