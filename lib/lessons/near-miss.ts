// Says why a learner's change did not do what they hoped. Every note is read from the runs, so it suits any lesson.
import type { RunEvent } from '../core/events';
import { clipLine } from '../core/format';
import { stringifyJson } from '../core/json';
import { valueAt } from '../core/paths';
import { GUARDS } from '../guards/registry';
import { signsOf } from '../models/mock/reading/signs';
import type { Condition } from '../models/mock/vocabulary';
import type { Check } from '../run/expect';
import { callsThatRan } from '../run/summary';
import { isSameValue } from '../scenario/edits/changes';
import { setupChanges } from '../scenario/edits/diff';
import type { Scenario } from '../scenario/schema';
import { profileOf } from '../text/tool-profile';

interface Played {
  scenario: Scenario;
  log: readonly RunEvent[];
  checks: readonly Check[];
}

/** One thing that a learner changed, however many of its settings. */
export interface ChangedPart {
  /** A key of the scenario. */
  key: string;
  /** The guard, tool or sub-agent under that key. */
  item?: string;
  title: string;
}

const ITEM_BY_ITEM = ['guards', 'tools', 'agents'];

const findGuard = (id?: string) => GUARDS.find((guard) => guard.id === id);

/** Both scenarios have their defaults filled in, so spelling one out is no change. */
export function listChangedParts(set: Scenario, tried: Scenario): ChangedPart[] {
  const parts = setupChanges(set, tried).map(({ path }): ChangedPart => {
    const [key = '', item] = path.split('.');
    if (!item || !ITEM_BY_ITEM.includes(key)) return { key, title: key === 'system' ? 'the system prompt' : key };
    return { key, item, title: (key === 'guards' && findGuard(item)?.title) || item };
  });
  return [...new Map(parts.map((part) => [`${part.key}.${part.item}`, part])).values()];
}

const READINGS: Partial<Record<Condition, string>> = {
  'vague-error':
    'found no cause in it. A real model might, but plain words are safer, such as "does not exist" or "is missing".',
  'passing-error': 'took it to mean that another try may work.',
  'timed-out': 'took it to mean that another try may work.',
  empty: 'found no next step in it. Tell it what to do when there is nothing to find.',
};

/** How the mock read the first result of a tool that it did not get before the change. */
function explainResult(name: string, before: Played, after: Played): string | undefined {
  const known = new Set(callsThatRan(before.log).map(({ text }) => text));
  const call = callsThatRan(after.log).find(({ tool, text }) => tool === name && !known.has(text));
  const tool = after.scenario.tools.find((each) => each.name === name);
  if (!call || !tool) return undefined;
  const signs = signsOf(
    { text: call.text, isError: call.outcome !== 'ok' },
    stringifyJson(call.arguments),
    profileOf(tool),
    false,
  );
  const reading = signs.map((sign) => READINGS[sign]).find(Boolean);
  return reading && `The simulated model read “${clipLine(call.text, 120)}”, and ${reading}`;
}

const listCalls = ({ log }: Played) => callsThatRan(log).map((call) => [call.tool, call.arguments]);
const countUnmet = ({ checks }: Played) => checks.filter(({ ok }) => !ok).length;

/** Why a part may have left the run as it was. */
function explainNoEffect({ key, item = '' }: ChangedPart, { scenario }: Played): string {
  const isNewGuard = key === 'guards' && !valueAt(scenario.guards, [item]);
  if (isNewGuard) return `What it catches: ${findGuard(item)?.catches}`;
  if (key === 'system' && scenario.model.rules?.some(({ when }) => when?.includes('asked-for-evidence')))
    return 'Here the simulated model follows one kind of instruction: to show proof of what it says.';
  if (key === 'system')
    return 'The simulated model follows very few instructions. A real model might follow yours, but not every time.';
  if (key === 'tools' && scenario.tools.some(({ name }) => name === item))
    return 'In a description, the simulated model follows only clear limits, such as "Use it only when…" or "Do not use it for…".';
  return 'Look again at the step where the run goes wrong.';
}

function explainPart(part: ChangedPart, before: Played, after: Played): string | undefined {
  const { key, item = '', title } = part;
  const firings = key === 'guards' ? after.log.flatMap(({ fired = [] }) => fired) : [];
  const first = firings.find(({ guard }) => guard === item);
  if (first) {
    const isCloser = countUnmet(after) < countUnmet(before);
    return `${title} first acted at step ${first.step}. ${isCloser ? 'You are closer, but something is still wrong.' : 'That was too late, or not enough.'}`;
  }
  const reading = key === 'tools' ? explainResult(item, before, after) : undefined;
  if (reading || !isSameValue(listCalls(before), listCalls(after))) return reading;
  return `Your change to ${title} made no difference: the model made the same calls. ${explainNoEffect(part, before)}`;
}

/** For an attempt whose own run misses the goal. */
export function explainMiss(parts: readonly ChangedPart[], before: Played, after: Played): string[] {
  return parts.flatMap((part) => explainPart(part, before, after) ?? []);
}
