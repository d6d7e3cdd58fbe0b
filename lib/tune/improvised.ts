import type { RunEvent } from '../core/events';
import type { ToolPort } from '../core/ports';
import type { Trial } from './experiment';

/** Improvised results by the key of their call and state. Undefined: the run that asked for it got none. */
type Improvised = Map<string, Promise<string | undefined>>;

/** The improvised results that a run has paid for. */
export function improvisedIn(log: readonly RunEvent[]): [key: string, text: string][] {
  return log.flatMap((event) =>
    event.type === 'support-replied' && event.role === 'tool' ? [[event.key, event.text]] : [],
  );
}

export function recallImprovised(done: readonly Trial[], begun: Iterable<RunEvent[]>): Improvised {
  const paid = [...done.flatMap(({ improvised = [] }) => improvised), ...[...begun].flatMap(improvisedIn)];
  return new Map(paid.map(([key, text]) => [key, Promise.resolve(text)]));
}

/** The first run to make a call pays for its result, and the others wait for that one. */
export function sharingImprovised(tools: ToolPort, known: Improvised): ToolPort {
  return {
    ...tools,
    run(request, controls) {
      const { askSupport } = controls;
      if (!askSupport) return tools.run(request, controls);
      return tools.run(request, {
        ...controls,
        askSupport(question) {
          const { key = '' } = question;
          const reply = Promise.resolve(known.get(key)).then((text) => text ?? askSupport(question));
          known.set(
            key,
            reply.catch(() => undefined),
          );
          return reply;
        },
      });
    },
  };
}
