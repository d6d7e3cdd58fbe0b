import { stringifyJson } from '../../../core/json';
import type { AssistantMessage } from '../../../core/messages';
import type { Scrubber } from '../../../core/network/scrub';
import type { ReplyNotes } from '../dialect';
import { brokenStream, notRetryable, RequestError } from '../failures';
import { type Endpoint, hostOf, serverName } from '../hosts';
import { extendFingerprint, writeReplay } from '../replay';
import { freshId, type Transcript } from '../request/transcript';
import { hasMarkedCall, isCallAsText } from './call-as-text';
import type { Draft } from './draft';

export const unfinished = (): RequestError => brokenStream('The reply ended before the model had finished.');

export const isCutOff = ({ finish }: Draft): boolean => finish?.unified === 'length' || finish?.raw === 'model_length';

/** Why a stream that ran to its end is still no reply. */
export function replyError(draft: Draft, notes: ReplyNotes): RequestError | undefined {
  if (!notes.finished || !draft.finish) return unfinished();
  if (isCutOff(draft)) return undefined;
  const { unified, raw = 'stop' } = draft.finish;
  // A model that declines in its own words has answered. A filter leaves a fragment, which is no answer.
  if (unified === 'content-filter' && raw !== 'stop') {
    const message = `The provider's content filter stopped the reply (${raw}). Reword the task, or choose another model.`;
    return new RequestError(notRetryable('bad-request', message), true);
  }
  const isEmpty = draft.text === '' && draft.calls.length === 0;
  if (unified === 'error' || (unified === 'other' && (isEmpty || /error|abort|insufficient|other/i.test(raw)))) {
    const message = `The provider gave up in the middle of the reply (${raw}). Trying again may work.`;
    return new RequestError({ cause: 'server', message, retryable: true }, true);
  }
}

const SET_UP_FOR_CALLS: Record<string, string> = {
  ollama: 'Choose a model that Ollama lists with "tools", and update Ollama.',
  'lm-studio': 'Choose a model that LM Studio marks for tool use.',
};
const SET_UP_ANY_SERVER =
  "Switch tool calling on at the server (llama.cpp: --jinja; vLLM: --enable-auto-tool-choice and the model's --tool-call-parser), or choose a model that it can call tools with.";

/** An error for a reply that holds a tool call as plain text. It is neither taken as the answer nor run. */
export function callAsTextError(draft: Draft, { tools }: Transcript, model: Endpoint): RequestError | undefined {
  if (draft.calls.length > 0 || tools.length === 0 || isCutOff(draft)) return undefined;
  const names = tools.map(({ name }) => name);
  const isUnread = draft.text.trim() ? isCallAsText(draft.text, names) : hasMarkedCall(draft.reasoning, names);
  if (!isUnread) return undefined;
  const advice = SET_UP_FOR_CALLS[hostOf(model)?.id ?? ''] ?? SET_UP_ANY_SERVER;
  const message = `The model wrote a tool call, but ${serverName(model)} sent it as plain text, so nothing ran. ${advice}`;
  return new RequestError(notRetryable('bad-request', message), true);
}

/** The text before a call that the server lost is no answer. */
export function droppedCallError({ finish, calls }: Draft): RequestError | undefined {
  if (finish?.unified !== 'tool-calls' || calls.length > 0) return undefined;
  const message = 'The provider said that the model called a tool, but sent no call. Trying again may work.';
  return new RequestError({ cause: 'server', message, retryable: true }, true);
}

export function messageFrom(draft: Draft, notes: ReplyNotes, transcript: Transcript, model: string, scrub: Scrubber) {
  const cutOff = isCutOff(draft);
  const own = new Set<string>();
  const calls = draft.calls.map((call) => {
    const id = freshId(scrub.text(call.id), transcript.ids, own);
    own.add(id);
    // Some servers write nothing at all for a call with no arguments.
    const input = cutOff || call.input.trim() ? call.input : '{}';
    return { id, name: call.name, input };
  });
  const written: AssistantMessage = { role: 'assistant', text: draft.text, reasoning: draft.reasoning, calls };
  const message: AssistantMessage = {
    role: 'assistant',
    text: scrub.text(written.text),
    reasoning: scrub.text(written.reasoning),
    calls: calls.map(({ id, name, input }) => ({ id, name: scrub.text(name), input: scrub.text(input) })),
  };
  // Taken before scrubbing, so that a signature over text that was then changed is never sent back.
  const fingerprint = extendFingerprint(transcript.fingerprint, written);
  const replay = cutOff ? undefined : writeReplay({ model, fingerprint, blocks: draft.blocks, kept: notes.kept });
  const replayText = stringifyJson(replay ?? null);
  if (replay !== undefined && scrub.text(replayText) === replayText) message.replay = replay;
  return message;
}
