import { byteLength } from '../core/bytes';
import type { EventOf, RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { addToLedger, emptyLedger, type Ledger } from '../core/ledger';
import { valueAt } from '../core/paths';
import type { CountTokens } from '../core/ports';
import { roleOf, toolsOffered } from '../core/roles';
import type { Tool } from '../core/tool';
import type { Allowance, RunView } from './guard';
import {
  type ActiveGuard,
  judge,
  type RunningGuard,
  type Subscription,
  scopeOf,
  startGuard,
  subscriptionsOf,
} from './running-guard';

export type { ActiveGuard };

/** The guards of one run. The same monitor serves a live run, a resumed one and a what-if. */
export interface Monitor {
  /** Every firing that the event causes, in the guards' order. Never throws. */
  push(event: RunEvent): Firing[];
  allowance(): Allowance;
  gauges(): Record<string, number>;
}

/** The guards of one agent. They count time and money from that agent's start. */
interface Level {
  running: RunningGuard[];
  subscriptions: Map<string, Subscription[]>;
  /** The guards that may cut a call short. */
  limiting: RunningGuard[];
  ledger: Ledger;
  startedAt: number;
  /** The number of a sub-agent, whose guards end only it. */
  owner?: number;
  /** A stage whose answer is the run's. */
  isLastStage?: boolean;
}

type Start = EventOf<'run-started'>;

/** For a log that is judged without its tokenizer. Four bytes to a token suits English and Chinese alike. */
const roughTokens: CountTokens = (text) => Math.ceil(byteLength(text) / 4);

function createShared(): RunView['shared'] {
  const values = new Map<unknown, unknown>();
  return function <Value>(this: RunView, create: (run: RunView) => Value) {
    if (!values.has(create)) values.set(create, create(this));
    return values.get(create) as Value;
  };
}

/** The scenario's guards and a sub-agent's own. Its own replace those that watch each agent apart, and add to the rest. */
export function guardsForAgent(guards: readonly ActiveGuard[], subAgent?: string): ActiveGuard[] {
  const own = guards.filter((each) => each.subAgent !== undefined && each.subAgent === subAgent);
  const isReplaced = ({ guard }: ActiveGuard) => scopeOf(guard) === 'agent' && own.some((each) => each.guard === guard);
  return [...guards.filter((each) => each.subAgent === undefined && !isReplaced(each)), ...own];
}

export function createMonitor(guards: readonly ActiveGuard[], countTokens = roughTokens): Monitor {
  /** From the main agent to the one at work. */
  const levels: Level[] = [];
  /** The levels that the gauges show: the main agent's and the latest stage's. */
  const gauged: Level[] = [];
  let run: Start | undefined;
  let at = 0;
  let call = 0;

  function open(active: ActiveGuard[], { task, tools, price, agents }: Start, offered: Tool[], owner?: number): Level {
    const ledger = emptyLedger();
    const startedAt = at;
    const maxSteps = [...guardsForAgent(guards), ...active].findLast(({ guard }) => guard.id === 'max-steps');
    const stepLimit = Number(valueAt(maxSteps?.options, ['limit']) ?? Infinity);
    const viewOf = (seen: Tool[]): RunView => ({
      task,
      tools: new Map(seen.map((tool) => [tool.name, tool])),
      price,
      ledger,
      stepLimit,
      countTokens,
      shared: createShared(),
      // Not a getter, which V8 allocates in old space, where it would keep finished runs in memory.
      elapsedMs: () => at - startedAt,
    });
    const handoff = agents?.find((role) => role.handoff)?.handoff;
    const [whole, own] = [viewOf(toolsOffered(tools, { handoff })), viewOf(offered)];
    const running = active.map((each) => startGuard(each, scopeOf(each.guard) === 'agent' ? own : whole));
    const limiting = running.filter(({ enforced, watcher }) => enforced && watcher.allowance);
    const level = { running, subscriptions: subscriptionsOf(running), limiting, ledger, startedAt, owner };
    levels.push(level);
    if (owner === undefined) gauged[levels.length - 1] = level;
    return level;
  }

  /** Gives the start of a run, as the new agent's guards are to see it. */
  function enter(whole: Start, event: EventOf<'agent-started'>): Start {
    const role = roleOf(whole, event);
    const isStage = event.call === undefined;
    const { step, agent, task } = event;
    const start = { ...whole, system: role.system, task, step, agent };
    const active = guardsForAgent(guards, isStage ? undefined : role.name).filter(
      (each) => each.subAgent !== undefined || scopeOf(each.guard) === 'agent',
    );
    const level = open(active, start, toolsOffered(whole.tools, role), isStage ? undefined : agent);
    level.isLastStage = role === whole.stages?.at(-1);
    return start;
  }

  /** Whether a guard at this depth watches the agent that is now running. */
  function covers({ scope }: RunningGuard, depth: number, event?: RunEvent): boolean {
    if (scope === 'run' || depth === levels.length - 1) return true;
    return scope === 'answer' && (event?.type !== 'model-replied' || levels.at(-1)?.isLastStage === true);
  }

  return {
    push(event) {
      const { type } = event;
      at = event.at;
      if (type === 'call-proposed') call = event.call;
      if (type === 'run-started') {
        run = event;
        open(guardsForAgent(guards), run, toolsOffered(run.tools, { tools: run.mainTools }));
      }
      const start = type === 'agent-started' && run ? enter(run, event) : undefined;

      const fired: Firing[] = [];
      levels.forEach(({ subscriptions, ledger, startedAt, owner }, depth) => {
        addToLedger(ledger, event);
        const seen = depth === 0 ? event : { ...((depth === levels.length - 1 && start) || event), at: at - startedAt };
        for (const each of subscriptions.get(seen.type) ?? []) {
          const firing = covers(each.running, depth, event) && judge(each, seen, call);
          if (firing) fired.push(owner === undefined ? firing : { ...firing, agent: owner });
        }
      });
      if (type === 'agent-ended' && levels.length > 1) levels.pop();
      return fired;
    },

    allowance() {
      const least = { outputTokens: Infinity, ms: Infinity, toolMs: Infinity, money: Infinity };
      levels.forEach(({ limiting }, depth) => {
        for (const each of limiting) {
          if (!covers(each, depth)) continue;
          const allowed = each.watcher.allowance?.() ?? {};
          least.outputTokens = Math.min(least.outputTokens, allowed.outputTokens ?? Infinity);
          least.ms = Math.min(least.ms, allowed.ms ?? Infinity);
          least.toolMs = Math.min(least.toolMs, allowed.toolMs ?? Infinity);
          least.money = Math.min(least.money, allowed.money ?? Infinity);
        }
      });
      return least;
    },

    gauges() {
      const running = gauged.flatMap((level) => level.running);
      return Object.fromEntries(running.flatMap(({ id, watcher }) => (watcher.gauge ? [[id, watcher.gauge()]] : [])));
    },
  };
}
