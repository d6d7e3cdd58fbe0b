import { createChains } from '../conversations';
import { isBlankTurn, type Sink } from '../importer';
import { stamp } from '../messages';
import { assembleConversation } from './conversation';
import { NO_CONTENT, type RawSpan, readSpan, type Span } from './span';

interface Trace {
  spans: Map<string, Span>;
  /** Every request repeats the texts of those before it. Each is kept once. */
  texts: Map<string, string>;
}

/** Bounds the walk up a span's parents, which may form a cycle. */
const DEEPEST_SPAN = 64;

const byStart = (one: Span, other: Span) => (one.startedAt ?? 0) - (other.startedAt ?? 0);

function nearestAbove(span: Span, spans: Map<string, Span>): Span | undefined {
  let above = spans.get(span.parent ?? '');
  for (let depth = 0; above?.kind === 'other' && depth < DEEPEST_SPAN; depth++) above = spans.get(above.parent ?? '');
  return above;
}

function fillIn(span: Span, from: Span): void {
  if (span.asked.length === 0) span.asked = from.asked;
  if (span.replied.length === 0) span.replied = from.replied;
  if (span.tools.length === 0) span.tools = from.tools;
  span.callId ??= from.callId;
  span.output ??= from.output;
  stamp(span, {
    usage: span.usage ?? from.usage,
    model: span.model ?? from.model,
    provider: span.provider ?? from.provider,
  });
}

/** With no span around an agent's loop, each of its model calls is a trace. Those of one conversation become one. */
function joinLoneCalls(traces: Map<string, Trace>): void {
  const chains = createChains<Trace>();
  const lone = [...traces].flatMap(([id, trace]) => {
    const [span, second] = trace.spans.values();
    return span?.kind === 'model' && !second ? { id, trace, span } : [];
  });
  for (const { id, trace, span } of lone.sort((one, other) => byStart(one.span, other.span))) {
    const earlier = chains.take(span.asked);
    if (earlier) traces.delete(id);
    earlier?.spans.set(id, span);
    chains.leave([...span.asked, ...span.replied], earlier ?? trace);
  }
}

/** A framework and the client under it may both trace one call. The inner span stays, and takes what it lacks. */
function withoutDoubles(spans: Map<string, Span>): Span[] {
  const inOrder = [...spans.values()].sort(byStart);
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
    if (inner && !second) fillIn(inner, outer);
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
    let messages = assembleConversation(models, ofKind('tool'));
    // An export of root spans alone still has the conversation, in the root's output.
    if (messages.length === 0) messages = root?.replied ?? [];
    if (messages.length === 0) {
      sink.leftOut('a trace with no model or tool call');
      return;
    }
    if (!messages.some(({ role }) => role === 'user')) messages = [...(root?.asked ?? []), ...messages];
    // A blank last turn needs no warning: it cannot hide a loop.
    if (messages.slice(0, -1).some(isBlankTurn)) sink.warn(NO_CONTENT);
    else if (messages.some(isBlankTurn)) sink.leftOut('a last reply that its trace did not record');
    const tools = new Map(models.flatMap((span) => span.tools.map((tool) => [tool.name, tool] as const)));
    sink.run({ id, format, messages, tools: [...tools.values()] });
  }

  return {
    has: (trace: string) => traces.has(trace),
    /** A span that comes again adds what the first lacked. */
    add(raw: RawSpan, place: string): void {
      const trace = traces.get(raw.trace) ?? { spans: new Map(), texts: new Map() };
      traces.set(raw.trace, trace);
      const span = readSpan(raw, place, sink);
      for (const message of span.asked) {
        if (!trace.texts.has(message.text)) trace.texts.set(message.text, message.text);
        message.text = trace.texts.get(message.text) ?? '';
      }
      const known = trace.spans.get(span.id);
      if (known) fillIn(known, span);
      else trace.spans.set(span.id, span);
    },
    finish,
    flush(): void {
      joinLoneCalls(traces);
      for (const id of traces.keys()) finish(id);
    },
  };
}
