// The checks that need more than the log: the world, the sandbox or the support model. Their verdicts are logged.
import type { EventOf, RunEvent } from '../core/events';
import { clip } from '../core/format';
import { type Json, stringifyJson } from '../core/json';
import { conversationIn } from '../engine/conversation';
import { type RunSetup, record } from '../engine/run';
import { takesReply } from '../engine/state';
import { askSupport } from '../engine/support';
import type { Scenario } from '../scenario/schema';
import { isSameQuotedOrNot, matches } from '../tools/matches';
import { usesWorld } from '../tools/sandbox/job';
import { createSandbox } from '../tools/sandbox/sandbox';
import type { StartSandbox } from '../tools/sandbox/threads';
import { applyChange, entriesOf, worldOf } from '../tools/world';
import { judgeQuestion, readVerdict, type Verdict } from './judge';
import { callsThatRan } from './summary';

/** The verdicts since the model's last turn, by their place in `expect`. */
export function verdictsIn(log: readonly RunEvent[]): Map<string, EventOf<'run-checked'>> {
  const since = log.slice(log.findLastIndex(({ type }) => /^(model-called|run-forked)$/.test(type)) + 1);
  return new Map(since.flatMap((event) => (event.type === 'run-checked' ? [[event.check, event]] : [])));
}

function judgeValue(entry: string, wanted: Json, left: Json | undefined): Verdict {
  const shown = (value: Json) => clip(stringifyJson(value), 160);
  if (left !== undefined && matches(wanted, left, isSameQuotedOrNot)) {
    return { verdict: 'pass', reason: `${entry} was left with ${shown(wanted)}.` };
  }
  const instead = left === undefined ? 'does not exist' : `is ${shown(left)}`;
  return { verdict: 'fail', reason: `${entry} should be left with ${shown(wanted)}, and ${instead}.` };
}

/** In a list, so that the text "true" is not taken for true. */
const asFunctionOfRun = (code: string) => `return [await (async (run) => {${code}\n})(args)];`;

function readCodeResult({ outcome, text }: { outcome: string; text: string }): Verdict {
  if (text === '[true]') return { verdict: 'pass', reason: 'The JavaScript check returned true.' };
  if (text === '[false]') return { verdict: 'fail', reason: 'The JavaScript check returned false.' };
  const returned = text === '[null]' ? 'nothing' : clip(text.slice(1, -1), 80);
  const cause = outcome === 'ok' ? `It must return true or false, and returned ${returned}.` : text;
  return { verdict: 'error', reason: `The JavaScript check is broken. ${cause}` };
}

export function createChecker({ expect = {}, world }: Scenario, start?: StartSandbox): RunSetup['check'] {
  const { leaves = [], code, rubric = [] } = expect;
  if (!code && rubric.length === 0 && leaves.every(({ value }) => value === undefined)) return undefined;

  return async (run, { status, answer: said = '' }, controls) => {
    if (status === 'failed' || status === 'cancelled') return;
    const known = verdictsIn(run.log);
    async function check(place: string, judge: () => Verdict | Promise<Verdict>): Promise<void> {
      if (!known.has(place)) record(run, { type: 'run-checked', check: place, ...(await judge()) });
    }

    const ran = callsThatRan(run.log);
    const entries = entriesOf(world);
    for (const change of ran.flatMap(({ changes = [] }) => changes)) applyChange(entries, change);
    for (const [index, { entry, value }] of leaves.entries()) {
      if (value !== undefined) await check(`leaves.${index}`, () => judgeValue(entry, value, entries.get(entry)));
    }

    const hasFinished = status === 'needs-input' || takesReply({ status });
    const answer = hasFinished ? said : '';
    if (code) {
      await check('code', async () => {
        const messages = conversationIn(run.log).map(({ role, text }) => ({ role, text }));
        const given = {
          calls: ran.map(({ tool, arguments: args, text, outcome }) => {
            return { tool, arguments: args, result: text, isError: outcome !== 'ok' };
          }),
          messages: answer ? [...messages, { role: 'assistant', text: answer }] : messages,
          answer,
          ...(usesWorld(code) && { world: worldOf(entries, world) }),
        };
        return readCodeResult(await createSandbox(start)({ code: asFunctionOfRun(code), arguments: given }));
      });
    }

    for (const [index, statement] of rubric.entries()) {
      await check(`rubric.${index}`, async () => {
        const { verdict, reason }: Verdict = hasFinished
          ? readVerdict(await askSupport(run, judgeQuestion(run.log, statement), controls))
          : { verdict: 'fail', reason: 'A guard stopped the run, so it was not judged.' };
        const lead = { pass: 'Met', fail: 'Not met', error: 'Not judged' }[verdict];
        return { verdict, reason: `${lead}: "${statement}" ${reason}` };
      });
    }
  };
}
