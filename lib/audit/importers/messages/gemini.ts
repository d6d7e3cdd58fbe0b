import { readGeminiContents } from '../../../requests/gemini';
import { has, objectsAt } from '../fields';
import { type Dialect, speakerOf } from './dialect';

export const gemini: Dialect = {
  name: 'Gemini',
  matches: (message) => has(message, 'parts'),
  read(message) {
    const speaker = speakerOf(message);
    const parts = [message.parts ?? []].flat().map((part) => (typeof part === 'string' ? { text: part } : part));
    const { messages, uncounted } = readGeminiContents({ role: speaker === 'assistant' ? 'model' : 'user', parts }, '');
    // By the API's convention, a response that failed has the key `error`.
    const failures = objectsAt(message, 'parts')
      .filter((part) => has(part, 'functionResponse', 'function_response'))
      .map((part) => has(part, 'functionResponse.response.error', 'function_response.response.error'));
    return {
      uncounted,
      messages: messages.map((read) => {
        if (read.role === 'tool') return { ...read, isError: failures.shift() ?? false };
        return read.role === 'user' && speaker === 'system' ? { role: speaker, text: read.text } : read;
      }),
    };
  },
};
