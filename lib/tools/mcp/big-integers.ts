import { markText } from '../../core/big-integers';

/** The id of a stream's event is no JSON, and goes back to the server as it came. */
const markLines = (text: string) => text.replace(/(?<![^\r\n])(?!id:)[^\r\n]+/g, markText);

/** Marks the long numbers of a reply, be it JSON or a stream of events, before the client can round them. */
export function withMarkedNumbers(response: Response): Response {
  if (!response.ok || !response.body) return response;
  let unfinished = '';
  const byLine = new TransformStream<string, string>({
    transform(piece, controller) {
      const end = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1;
      if (end > 0) controller.enqueue(markLines(unfinished + piece.slice(0, end)));
      unfinished = end > 0 ? piece.slice(end) : unfinished + piece;
    },
    flush: (controller) => controller.enqueue(markLines(unfinished)),
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(byLine);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
}
