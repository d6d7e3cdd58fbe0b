import { normalize } from 'pathe';
import * as z from 'zod';
import { type Call, isUnanswered } from '../../core/events';
import { clip } from '../../core/format';
import { forEachLeaf, isJsonObject, type Json, parseStructure } from '../../core/json';
import { isHousekeeping, strengthOf, type Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { targetsOf } from '../arguments/values';
import { CALLS_CAUGHT, gate, type Judged, type Objection } from '../gate';
import { defineGuard } from '../guard';

/** A longer result is content, not a record or a receipt. */
const LONGEST_RECORD = 20_000;

interface Change {
  agent: number;
  step: number;
  /** Counts finished calls, which can end in another order than they were made. */
  order: number;
}

/** A read takes these, and they name nothing. */
const FREE_TEXT = /^(?:task|q|query|sql|text|question)$/;

/** The arguments that things are looked up by, whatever they are called: a page's `title`, a room's `name`. */
function lookUpKeysOf(tools: Iterable<Tool>): Set<string> {
  const reads = [...tools].filter((tool) => tool.sideEffect === 'read-only' && !isHousekeeping(tool));
  const keys = reads.flatMap(({ parameters: { required } }) => (Array.isArray(required) ? required.map(String) : []));
  return new Set(keys.filter((key) => !FREE_TEXT.test(key)));
}

/** Each path is a thing. Without one, the ids together are: a project's id alone names none of its items. */
function thingsIn(given: Json, lookUpKeys: ReadonlySet<string> = new Set()): string[][] {
  const targets = targetsOf(given);
  const paths = targets.filter(({ kind }) => kind === 'path').map(({ value }) => [normalize(value)]);
  const ids = targets.filter(({ kind }) => kind === 'id').map(({ value }) => value);
  if (paths.length > 0) return paths;
  if (ids.length === 0) forEachLeaf(given, (leaf, key) => lookUpKeys.has(key) && ids.push(String(leaf)));
  return ids.length > 0 ? [ids.sort()] : [];
}

/** What a result says that it is: the id or path of the record itself, and not of those that it lists. */
function thingsAnswered(text: string): string[][] {
  const record = text.length <= LONGEST_RECORD && parseStructure(text);
  if (!isJsonObject(record)) return [];
  return Object.entries(record).flatMap(([key, value]) =>
    typeof value === 'object' ? [] : thingsIn({ [key]: value }),
  );
}

export const writeConflict = defineGuard({
  id: 'write-conflict',
  title: 'Write conflict',
  group: 'tools',
  stopReason: "an agent was about to overwrite another's change",
  catches: 'An agent about to change or delete what another has changed since it last read it, or that it never read.',
  costs: 'The agent spends a step on reading, and another on writing again.',
  misfires:
    'Things are known by the paths and ids in calls, or else by what a read-only tool looks them up by, so two kinds of record with one id look the same. An agent with no tool to read a thing stays blocked.',
  dial: CALLS_CAUGHT,
  example: { action: 'ask' },
  options: z.strictObject({ action: gateAction() }),
  watch(_options, { tools }) {
    const names = new Map([[0, 'the main agent']]);
    const changes = new Map<string, Change>();
    /** When each agent last read each id or path. */
    const reads = new Map<string, number>();
    const lookUpKeys = lookUpKeysOf(tools.values());
    let order = 0;
    const strengthFor = ({ tool }: Call) => strengthOf(tools.get(tool)?.sideEffect ?? 'read-only');

    function judge(call: Judged): Objection | undefined {
      const { agent = 0, step } = call;
      if (names.size === 1 || strengthFor(call) < strengthOf('modify')) return;
      for (const thing of thingsIn(call.arguments, lookUpKeys)) {
        const change = changes.get(thing.join('\0'));
        if (!change || change.agent === agent) continue;
        if (thing.some((name) => (reads.get(`${agent} ${name}`) ?? 0) > change.order)) continue;
        const what = `${clip(thing.join(' '), 200)} was changed by ${names.get(change.agent)} at step ${change.step}`;
        return {
          message: `${what}, and ${names.get(agent)} has not read it since.`,
          advice: `${what}. Read it again first, then make your change on top of what is there now.`,
          evidence: [change.step, step],
        };
      }
    }

    return gate(judge, {
      'agent-started': ({ agent = 0, name }) => void names.set(agent, name),
      'call-finished': (event) => {
        const { agent = 0, outcome, step, text } = event;
        const isRead = strengthFor(event) === 0;
        // A write that timed out may have happened.
        if (outcome !== 'ok' && (isRead || !isUnanswered(outcome))) return;
        if (isRead && names.size === 1) return;
        const named = thingsIn(event.arguments, lookUpKeys);
        order += 1;
        if (isRead) {
          for (const name of [...named, ...thingsAnswered(text)].flat()) reads.set(`${agent} ${name}`, order);
          return;
        }
        // What was made without an id is known by the one in its receipt too.
        const hasId = thingsIn(event.arguments).length > 0;
        for (const thing of hasId ? named : [...named, ...thingsAnswered(text)]) {
          changes.set(thing.join('\0'), { agent, step, order });
        }
      },
    });
  },
});
