import { asText, type JsonObject } from '../../../core/json';
import { createTranscript, type Transcript } from '../../../requests/wire';
import { anyAt, has, idAt, objectAt, objectsAt, resultText, textAt } from '../fields';
import { type Dialect, hasPart, speakerOf, typeOf } from './dialect';

const TOOL_PART = /^(?:tool-|dynamic-tool$)/;
/** From version 5 on, a model message wraps a result in one of these. */
const OUTPUT_TYPE = /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/;

function readResult(part: JsonObject): { text: string; isError: boolean } | undefined {
  const kind = typeOf(part) === 'tool-result' ? (textAt(part, 'output.type') ?? '') : '';
  if (OUTPUT_TYPE.test(kind)) {
    return { text: resultText(anyAt(part, 'output.value', 'output.reason')), isError: /error|denied/.test(kind) };
  }
  const state = textAt(part, 'state') ?? typeOf(part);
  if (/error$|denied$/.test(state)) {
    return { text: resultText(anyAt(part, 'errorText', 'error', 'approval.reason')), isError: true };
  }
  if (!/result$|^output-available$/.test(state) && !has(part, 'result')) return undefined;
  return { text: resultText(anyAt(part, 'output', 'result')), isError: part.isError === true };
}

/** A UI message holds a whole run of steps, and each of its tool parts holds a call with its result. */
function readParts(message: JsonObject, parts: JsonObject[], transcript: Transcript): void {
  let results: Parameters<Transcript['result']>[0][] = [];
  let stepOfCalls: unknown;
  const hasStepMarks = parts.some((part) => typeOf(part) === 'step-start');
  function endStep(): void {
    for (const result of results) transcript.result(result);
    results = [];
  }

  for (const outer of parts) {
    const type = typeOf(outer);
    const part = objectAt(outer, 'toolInvocation') ?? outer;
    const isCall = TOOL_PART.test(type) && !type.startsWith('tool-approval');
    if (type === 'step-start' || (!hasStepMarks && (!isCall || part.step !== stepOfCalls))) endStep();
    if (type === 'text') transcript.say(speakerOf(message), textAt(part, 'text') ?? '');
    else if (type === 'reasoning') transcript.think(textAt(part, 'text', 'reasoning') ?? '');
    else if (isCall) {
      const callId = idAt(part, 'toolCallId') ?? '';
      const name = textAt(part, 'toolName') ?? type.slice('tool-'.length);
      const result = readResult(part);
      const isResultAlone = type === 'tool-result' || type === 'tool-error';
      if (!isResultAlone) transcript.call(callId, name, asText(anyAt(part, 'input', 'args', 'rawInput') ?? {}));
      if (result) results.push({ callId, name, ...result });
      stepOfCalls = part.step;
    } else if (type !== 'step-start') transcript.uncounted.push(type);
  }
  endStep();
}

export const aiSdk: Dialect = {
  name: 'AI SDK',
  matches: (message) =>
    has(message, 'role') &&
    objectsAt(message, 'tool_calls').length === 0 &&
    (has(message, 'toolInvocations') ||
      hasPart(message, 'content', /^(?:tool-|reasoning$)/) ||
      objectsAt(message, 'parts').some((part) => has(part, 'type'))),
  read(message) {
    const transcript = createTranscript();
    const parts = objectsAt(message, 'parts', 'content');
    const invocations = hasPart(message, 'parts', TOOL_PART) ? [] : objectsAt(message, 'toolInvocations');
    const text = parts.length === 0 && textAt(message, 'content');
    const older = invocations.map((toolInvocation) => ({ type: 'tool-invocation', toolInvocation }));
    readParts(message, [...older, ...parts, ...(text ? [{ type: 'text', text }] : [])], transcript);
    return transcript.conversation;
  },
};
