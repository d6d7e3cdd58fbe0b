import { plural } from '../core/format';

/** A shorter wait is ordinary, and a count would only flicker. */
const NOTABLE_SECONDS = 3;

export type SilenceWatch = ReturnType<typeof createSilenceWatch>;

/** Knows which servers an experiment's runs are waiting for, and since when. */
export function createSilenceWatch(now = () => performance.now()) {
  const waits = new Map<number, { server: string; since: number }>();
  return {
    /** The run has sent a call, or has heard a part of the reply. */
    start: (index: number, server: string) => void waits.set(index, { server, since: now() }),
    end: (index: number) => void waits.delete(index),
    /** A sentence on the server that has been silent for longest, if that is long enough to tell. */
    describe(): string | undefined {
      const silent = [...waits.values()].filter(({ since }) => now() - since >= NOTABLE_SECONDS * 1000);
      const [longest] = silent.sort((one, other) => one.since - other.since);
      if (!longest) return undefined;
      const runs = silent.filter(({ server }) => server === longest.server).length;
      const seconds = Math.floor((now() - longest.since) / 1000);
      return `${plural(runs, 'run')} waiting for ${longest.server}, which has sent nothing for ${seconds} s.`;
    },
  };
}
