import { LRUCache } from 'lru-cache';
import { MEGABYTE } from '../core/limits';
import { sumOf } from '../core/sum';
import type { AgentRun } from './agent-run';
import { type ModelRequest, sharedLength } from './request';

/** Past any of these, the oldest run is forgotten, so memory stays flat. Those that have answered go first. */
const MOST_KEPT = { answered: 50, runs: 500, bytes: 32 * MEGABYTE };
const MOST_STORED_REPLIES = 10_000;

/** What is kept of a run's latest request. */
type Sent = Pick<ModelRequest, 'api' | 'session' | 'prints' | 'answeredId' | 'previousId'> & {
  bytes: number;
  replyId?: string;
};

export type Runs = ReturnType<typeof createRuns>;

/** The runs that the proxy remembers, from the least recently heard. No client says which run a request is part of. */
export function createRuns() {
  const kept = new Map<AgentRun, Sent>();
  const storedTokens = new LRUCache<string, number>({ max: MOST_STORED_REPLIES });

  /** How surely a request is the next of a run, or a retry of its last. 0: it is not. */
  function likelihood(run: AgentRun, sent: Sent, request: ModelRequest): number {
    const { api, session, prints, answeredId, previousId } = request;
    if (run.underWay || sent.api !== api || sent.session !== session) return 0;
    if (previousId) return previousId === sent.replyId ? 2 : Number(previousId === sent.previousId);
    const { state } = run.engine;
    const continues = sharedLength(sent.prints, prints) === sent.prints.length;
    const hasGrown = prints.length > sent.prints.length;
    // Identical openings are separate runs, unless the first got no reply.
    if (!answeredId && !hasGrown && state.steps <= 1)
      return Number(continues && state.failures.length > 0 && !state.ended);
    const lastReply = state.agent.history.messages.findLast((message) => message.role === 'assistant');
    const isAwaited = !!answeredId && !!lastReply?.calls.some(({ id }) => id === answeredId);
    const hasSameCall = !!answeredId && answeredId === sent.answeredId;
    // Some hosts give the same ids in every run, so a run that is still going wins a tie.
    return 4 * Number(isAwaited) + Number(hasSameCall) + (continues ? 2 - Number(run.isStopped) / 2 : 0);
  }

  function forgetOldest(): void {
    const idle = [...kept.keys()].filter((run) => !run.underWay);
    const answered = idle.filter(({ engine }) => engine.state.ended?.status === 'answered');
    for (const run of answered.slice(0, -MOST_KEPT.answered)) kept.delete(run);
    for (const run of [...answered, ...idle]) {
      if (kept.size <= MOST_KEPT.runs && sumOf([...kept.values()], ({ bytes }) => bytes) <= MOST_KEPT.bytes) return;
      kept.delete(run);
    }
  }

  return {
    all: () => [...kept.keys()],
    /** The tokens that the provider keeps under the id of a reply. Undefined for one that never passed here. */
    storedTokens: (replyId: string) => storedTokens.get(replyId),

    /** `isRetry`: the run has had this very history before. `hasResults`: it answers calls that the last did not. */
    find(request: ModelRequest): { run: AgentRun; isRetry: boolean; hasResults: boolean } | undefined {
      let found: [AgentRun, Sent] | undefined;
      let best = 0;
      for (const entry of kept) {
        const score = likelihood(...entry, request);
        if (score > 0 && score >= best) [found, best] = [entry, score];
      }
      if (!found) return undefined;
      const [run, { prints, previousId, answeredId }] = found;
      const isSame = prints.length === request.prints.length && prints.at(-1) === request.prints.at(-1);
      const hasResults = !!request.answeredId && request.answeredId !== answeredId;
      return { run, isRetry: isSame && previousId === request.previousId, hasResults };
    },

    noteRequest(run: AgentRun, { api, session, prints, answeredId, previousId, bytes }: ModelRequest): void {
      const isKnown = kept.delete(run);
      kept.set(run, { api, session, prints, answeredId, previousId, bytes: bytes.length });
      if (!isKnown) forgetOldest();
    },

    /** Another run has taken over its history, so no request is the next of this one. */
    retire(run: AgentRun): void {
      const sent = kept.get(run);
      if (sent) sent.session = `retired ${run.number}`;
    },

    noteReply(run: AgentRun, replyId: string, tokens: number): void {
      Object.assign(kept.get(run) ?? {}, { replyId });
      storedTokens.set(replyId, tokens);
    },
  };
}
