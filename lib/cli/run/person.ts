import { createInterface } from 'node:readline';
import { type JsonObject, stringifyJson } from '../../core/json';
import { readArguments } from '../../engine/apply';
import type { Answer, Respond, Wait } from '../../engine/waits';
import { approveAll, covers, scriptedAnswers } from '../../run/answers';
import { isRealTool } from '../../scenario/real-parts';
import type { Scenario } from '../../scenario/schema';
import { indented, sayAside, visible } from '../terminal';
import { type ApproveFlag, toolsNamedBy } from './approve-flag';

/** Gives undefined when the person ends the input, or cancels the run. */
type Ask = (prompt: string, typedSoFar?: string) => Promise<string | undefined>;

function askOnTerminal(cancel: AbortController): Ask {
  return (prompt, typedSoFar = '') =>
    new Promise((resolve) => {
      const lines = createInterface({ input: process.stdin, output: process.stderr, signal: cancel.signal });
      lines.on('SIGINT', () => cancel.abort()).on('close', () => resolve(undefined));
      lines.question(`  ${prompt} `, (text) => {
        resolve(text.trim());
        lines.close();
      });
      lines.write(typedSoFar);
    });
}

async function editArguments(ask: Ask, given: JsonObject | null): Promise<JsonObject | undefined> {
  for (let text: string | undefined = visible(stringifyJson(given)); ; ) {
    text = await ask('Arguments:', text);
    if (!text) return undefined;
    const edited = readArguments(text);
    if (edited) return edited;
    sayAside('  That is not a JSON object. Mend it, or clear the line to go back.');
  }
}

async function askApproval(ask: Ask, wait: Extract<Wait, { kind: 'approval' }>): Promise<Answer> {
  const answer = { kind: 'approval', call: wait.call } as const;
  // Never clipped: a person approves what they have seen.
  sayAside(['yellow', '  Approve? '], ['bold', wait.tool], ` ${stringifyJson(wait.arguments)}`);
  for (;;) {
    const choice = await ask('[y]es, [e]dit, [N]o:');
    if (choice === undefined) return { ...answer, approved: false };
    if (/^y(es)?$/i.test(choice)) return { ...answer, approved: true };
    if (/^(no?)?$/i.test(choice)) return { ...answer, approved: false, reason: await ask('Reason, if any:') };
    const edited = /^e(dit)?$/i.test(choice) && (await editArguments(ask, wait.arguments));
    if (edited) return { ...answer, approved: true, arguments: edited };
  }
}

async function askPerson(ask: Ask, wait: Wait): Promise<Answer | undefined> {
  if (wait.kind === 'approval') return askApproval(ask, wait);
  sayAside(['yellow', indented(wait.kind === 'question' ? wait.question : wait.reason.message)]);
  if (wait.kind === 'checkpoint') {
    return { kind: 'checkpoint', approved: /^y(es)?$/i.test((await ask('Go on? [y]es, [N]o:')) ?? '') };
  }
  const text = await ask('Your answer:');
  return text ? { kind: 'question', call: wait.call, text } : undefined;
}

/** Yes to what `--approve` covers. Other calls go to a lesson's script or the terminal, and else are denied. */
export function createResponder(
  scenario: Scenario,
  approve: ApproveFlag,
  cancel: AbortController,
  lesson?: Scenario['lesson'],
): Respond {
  const script = lesson && scriptedAnswers({ lesson });
  const rule = { simulated: approve === true, named: toolsNamedBy(approve, [scenario]) };
  return async (wait) => {
    if (covers(rule, scenario, wait)) return approveAll(true)(wait);
    // A lesson may be anyone's, so its script has no say over a real tool.
    if (script && !(wait.kind === 'approval' && isRealTool(scenario, wait.tool))) return script(wait);
    if (!process.stderr.isTTY || !process.stdin.isTTY || !process.stdin.readable) return approveAll(false)(wait);
    const answer = await askPerson(askOnTerminal(cancel), wait);
    return cancel.signal.aborted ? undefined : answer;
  };
}
