import { normalize } from 'pathe';
import * as z from 'zod';
import { type Call, isUnanswered } from '../../core/events';
import { clip } from '../../core/format';
import { forEachLeaf, isJsonObject, type Json, parseStructure } from '../../core/json';
import { isHousekeeping, strengthOf, type Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { targetsOf } from '../arguments/values';
import { CALLS_CAUGHT, type GatedCall, gate, type Objection } from '../gate';
import { defineGuard } from '../guard';

/** A longer result is content, not a record or a receipt. */
const LONGEST_RECORD = 20_000;

interface Change {
  agent: number;
  step: number;
  /** Counts finished calls, which can end in another order than they were made. */
  order: number;
}

/** Arguments that hold free text, and so identify no record. */
const FREE_TEXT = /^(?:task|q|query|sql|text|question)$/;

/** The arguments that things are looked up by, whatever they are called: a page's `title`, a room's `name`. */
function lookUpKeysOf(tools: Iterable<Tool>): Set<string> {
  const reads = [...tools].filter((tool) => tool.sideEffect === 'read-only' && !isHousekeeping(tool));
  const keys = reads.flatMap(({ parameters: { required } }) => (Array.isArray(required) ? required.map(String) : []));
  return new Set(keys.filter((key) => !FREE_TEXT.test(key)));
}

/** The resources that a call names: each path, or else all its ids together, since a project's id names no one item. */
function resourcesInCall(given: Json, lookUpKeys: ReadonlySet<string> = new Set()): string[][] {
  const targets = targetsOf(given);
  const paths = targets.filter(({ kind }) => kind === 'path').map(({ value }) => [normalize(value)]);
  const ids = targets.filter(({ kind }) => kind === 'id').map(({ value }) => value);
  if (paths.length > 0) return paths;
  if (ids.length === 0) forEachLeaf(given, (leaf, key) => lookUpKeys.has(key) && ids.push(String(leaf)));
  return ids.length > 0 ? [ids.sort()] : [];
}

/** The id or path of the record that a result describes. Records that it only lists are left out. */
function resourcesInResult(text: string): string[][] {
  const record = text.length <= LONGEST_RECORD && parseStructure(text);
  if (!isJsonObject(record)) return [];
  return Object.entries(record).flatMap(([key, value]) =>
    typeof value === 'object' ? [] : resourcesInCall({ [key]: value }),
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

    function judge(call: GatedCall): Objection | undefined {
      const { agent = 0, step } = call;
      if (names.size === 1 || strengthFor(call) < strengthOf('modify')) return;
      for (const resource of resourcesInCall(call.arguments, lookUpKeys)) {
        const change = changes.get(resource.join('\0'));
        if (!change || change.agent === agent) continue;
        if (resource.some((name) => (reads.get(`${agent} ${name}`) ?? 0) > change.order)) continue;
        const what = `${clip(resource.join(' '), 200)} was changed by ${names.get(change.agent)} at step ${change.step}`;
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
        const named = resourcesInCall(event.arguments, lookUpKeys);
        order += 1;
        if (isRead) {
          for (const name of [...named, ...resourcesInResult(text)].flat()) reads.set(`${agent} ${name}`, order);
          return;
        }
        // A write that was given no id is also filed under the id in its result.
        const hasId = resourcesInCall(event.arguments).length > 0;
        for (const resource of hasId ? named : [...named, ...resourcesInResult(text)]) {
          changes.set(resource.join('\0'), { agent, step, order });
        }
      },
    });
  },
});
