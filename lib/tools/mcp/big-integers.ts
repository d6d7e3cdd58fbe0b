import { markText } from '../../core/big-integers';

/** The id of a stream's event is no JSON, and goes back to the server as it came. */
export const markLines = (text: string) => text.replace(/(?<![^\r\n])(?!id:)[^\r\n]+/g, markText);

/** Gives `edit` only whole lines, however the text is cut into pieces. */
export function editingLines(edit: (lines: string) => string): (piece: string, isLast?: boolean) => string {
  let unfinished = '';
  return (piece, isLast) => {
    const end = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1;
    if (end === 0 && !isLast) {
      unfinished += piece;
      return '';
    }
    const lines = unfinished + piece.slice(0, end);
    unfinished = piece.slice(end);
    return edit(lines);
  };
}

/** Marks the long numbers of a reply, be it JSON or a stream of events, before the client can round them. */
export function withMarkedNumbers(response: Response): Response {
  if (!response.ok || !response.body) return response;
  const mark = editingLines(markLines);
  const byLine = new TransformStream<string, string>({
    transform: (piece, controller) => controller.enqueue(mark(piece)),
    flush: (controller) => controller.enqueue(mark('', true)),
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(byLine);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
}
