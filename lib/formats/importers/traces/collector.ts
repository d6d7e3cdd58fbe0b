import type { Sink } from '../importer';
import { stamp } from '../messages';
import { conversationOf } from './conversation';
import { type RawSpan, readSpan, type Span } from './span';

interface Trace {
  spans: Map<string, Span>;
  /** Every request repeats the texts of those before it. Each is kept once. */
  texts: Map<string, string>;
}

/** Ends the climb in a trace whose parents form a circle. */
const DEEPEST_SPAN = 64;

function nearestAbove(span: Span, spans: Map<string, Span>): Span | undefined {
  let above = spans.get(span.parent ?? '');
  for (let depth = 0; above?.kind === 'other' && depth < DEEPEST_SPAN; depth++) above = spans.get(above.parent ?? '');
  return above;
}

/** A framework and the client under it may both trace one call. The inner span stays, and takes what it lacks. */
function withoutDoubles(spans: Map<string, Span>): Span[] {
  const inOrder = [...spans.values()].sort((one, other) => (one.startedAt ?? 0) - (other.startedAt ?? 0));
  const inside = new Map<Span, Span[]>();
  for (const span of inOrder) {
    const outer = span.kind === 'other' ? undefined : nearestAbove(span, spans);
    if (
      !outer ||
      outer === span ||
      outer.kind !== span.kind ||
      (span.kind === 'tool' && !outer.name.includes(span.name))
    )
      continue;
    const siblings = inside.get(outer) ?? [];
    inside.set(outer, siblings);
    siblings.push(span);
  }
  for (const outer of inOrder) {
    const [inner, second] = inside.get(outer) ?? [];
    if (!inner || second) continue;
    if (inner.asked.length === 0) inner.asked = outer.asked;
    if (inner.replied.length === 0) inner.replied = outer.replied;
    inner.callId ??= outer.callId;
    inner.output ??= outer.output;
    stamp(inner, { usage: inner.usage ?? outer.usage, model: inner.model ?? outer.model });
  }
  return inOrder.filter((span) => !inside.has(span));
}

/** Gathers spans, which come in any order, into one run for each trace. */
export function createCollector(format: string, sink: Sink) {
  const traces = new Map<string, Trace>();

  function finish(id: string): void {
    const spans = withoutDoubles(traces.get(id)?.spans ?? new Map());
    traces.delete(id);
    const ofKind = (wanted: Span['kind']) => spans.filter(({ kind }) => kind === wanted);
    const [models, [root]] = [ofKind('model'), spans.filter(({ parent }) => !parent)];
    let messages = conversationOf(models, ofKind('tool'));
    // An export of root spans alone still has the conversation, in the root's output.
    if (messages.length === 0) messages = root?.replied ?? [];
    if (messages.length === 0) {
      sink.leftOut('a trace with no model or tool call');
      return;
    }
    if (!messages.some(({ role }) => role === 'user')) messages = [...(root?.asked ?? []), ...messages];
    if (models.some(({ replied }) => replied.length === 0)) sink.leftOut('replies that a trace did not record');
    const tools = new Map(models.flatMap((span) => span.tools.map((tool) => [tool.name, tool] as const)));
    sink.run({ id, format, messages, tools: [...tools.values()] });
  }

  return {
    add(raw: RawSpan, place: string): void {
      const trace = traces.get(raw.trace) ?? { spans: new Map(), texts: new Map() };
      traces.set(raw.trace, trace);
      const span = readSpan(raw, place, sink);
      for (const message of span.asked) {
        if (!trace.texts.has(message.text)) trace.texts.set(message.text, message.text);
        message.text = trace.texts.get(message.text) ?? '';
      }
      trace.spans.set(span.id, span);
    },
    finish,
    flush(): void {
      for (const id of traces.keys()) finish(id);
    },
  };
}
