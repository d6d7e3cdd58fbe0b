import { clip } from '../../core/format';
import { stringifyJson } from '../../core/json';
import type { SupportQuestion } from '../../core/ports';
import { draw } from '../../core/random';
import type { Run } from '../../engine/run';
import { transcribe } from '../../run/judge';
import { toolsOf } from '../../scenario/agent-schema';
import { locateRun } from '../experiment';
import type { Plan } from '../plan';
import type { Search } from './search';

const MOST_RUNS_SHOWN = 6;
const LONGEST = { message: 500, arguments: 200, result: 200, transcript: 4000, earlierText: 400 };

const SYSTEM = `You improve the wording of an AI agent's prompt and tool descriptions.
Read the failed runs, work out what in the wording misled the agent, and rewrite only what is needed.
Say what a tool does, when to use it, and how it differs from tools like it. Keep every rule and fact that the text has.
Write for all tasks of this kind: never quote a task, or a name or id from one.`;

/** A run in short. A long one keeps its start and its end. */
export function summariseForProposer({ log }: Run): string {
  const whole = transcribe(log, LONGEST);
  const half = LONGEST.transcript / 2;
  return whole.length > LONGEST.transcript ? `${clip(whole, half)}\n…${whole.slice(-half)}` : whole;
}

/** `texts` are the best so far. Each round draws its own sample of the failed runs, one from a case. */
export function writeQuestion(
  plan: Plan,
  { rounds, best, failed }: Search,
  texts: Record<string, string>,
): SupportQuestion {
  const round = rounds.length + 1;
  const byCase = new Map(failed.map((trial) => [locateRun(plan, trial.index).case, trial]));
  const shown = [...byCase].sort(([one], [other]) => draw(round, one) - draw(round, other)).slice(0, MOST_RUNS_SHOWN);
  const editable = plan.proposal?.texts ?? [];
  const scenario = plan.variants[best]?.scenario;
  const tools = (scenario ? toolsOf(scenario) : []).map(({ name, description, parameters }) => {
    const isBelow = `tools.${name}.description` in texts;
    return `- ${name}: ${isBelow ? '(described below)' : description} ${stringifyJson(parameters)}`;
  });
  const earlier = rounds.flatMap(({ isKept, changes, result }) => {
    const tried = Object.entries(changes).map(([path, text]) => `${path}: ${clip(text, LONGEST.earlierText)}\n`);
    return isKept ? [] : `<attempt>\n${tried.join('')}${result}\n</attempt>`;
  });
  const sections = {
    "The agent's system prompt, which stays as it is": 'system' in texts || !scenario?.system ? [] : [scenario.system],
    "The agent's tools": tools,
    'The texts that you may rewrite': editable.map(
      ({ path, longest }) => `<text path="${path}" most-characters="${longest}">\n${texts[path]}\n</text>`,
    ),
    'Failed runs': shown.map(
      ([, { transcript, reasons }]) => `<run>\n${transcript}\nFailed: ${reasons.join(' ')}\n</run>`,
    ),
    'Earlier attempts that did not help': earlier,
    'Your reply': [
      editable.length === 1
        ? 'Reply with the whole new text, and nothing else.'
        : 'Give each text that you change, whole, as <text path="its path">the new text</text>. Leave out the others.',
    ],
  };
  const filled = Object.entries(sections).filter(([, parts]) => parts.length > 0);
  const prompt = filled.map(([title, parts]) => `# ${title}\n${parts.join('\n')}`).join('\n\n');
  return { role: 'proposer', system: SYSTEM, messages: [prompt] };
}
