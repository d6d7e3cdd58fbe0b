import { asText } from '../../../core/json';
import { createTranscript } from '../../../requests/wire';
import { anyAt, has, idAt, objectsAt, resultText, textAt } from '../fields';
import { type Dialect, speakerOf, typeOf } from './dialect';

/** The messages of OpenTelemetry's `gen_ai.input.messages` and `gen_ai.output.messages`. */
export const genAi: Dialect = {
  name: 'OpenTelemetry',
  matches: (message) =>
    objectsAt(message, 'parts').some(
      (part) => /tool_call(?:_response)?$/.test(typeOf(part)) || (has(part, 'type') && has(part, 'content')),
    ),
  read(message) {
    const transcript = createTranscript();
    for (const part of objectsAt(message, 'parts')) {
      const type = typeOf(part);
      const [callId, name] = [idAt(part, 'id') ?? '', textAt(part, 'name') ?? ''];
      const content = asText(anyAt(part, 'content', 'text') ?? '');
      if (type === 'text') transcript.say(speakerOf(message), content);
      else if (type === 'reasoning' || type === 'thinking') transcript.think(content);
      else if (type.endsWith('tool_call')) transcript.call(callId, name, asText(anyAt(part, 'arguments', type) ?? {}));
      else if (type.endsWith('tool_call_response')) {
        transcript.result({ callId, name, text: resultText(anyAt(part, 'response', 'result', type)) });
      } else transcript.uncounted.push(type);
    }
    return transcript.conversation;
  },
};
