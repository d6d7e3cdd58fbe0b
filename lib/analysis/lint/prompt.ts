import { GIVE_UP } from '../../core/tool';
import { verbOf } from '../../text/verbs';
import { WORDS } from '../../text/vocabulary';
import { appending, type Remark } from './finding';
import { gistOf, type Linted, languageOf } from './subject';

const PATH = ['system'];
const { prompts } = WORDS;

const adding = ({ system, task }: Linted, english: string, chinese: string) =>
  appending(PATH, system, languageOf(system.trim() || task)(english, chinese));

const OPENING_WORD = /(?:^|[.!?:] |\n[-* ]{0,4}|\b(?:who|that|to) )([a-z]+)/gi;

export function noGoal(scenario: Linted): Remark[] {
  const { system, task } = scenario;
  if (prompts.goal.test(system)) return [];
  for (const [, word = ''] of system.matchAll(OPENING_WORD)) {
    if (verbOf(word.toLowerCase()) || /^(?:help|answer|handle|resolve)s?$/i.test(word)) return [];
  }
  const fix = adding(
    scenario,
    `Your goal is to settle requests such as “${gistOf(task)}”. You are done when the user has the answer.`,
    `你的目标是解决“${gistOf(task)}”这类请求，用户得到答复即为完成。`,
  );
  const why = 'An agent that is not told what done looks like has no reason to stop.';
  return [{ level: 'style', summary: 'It states no goal', why, fix }];
}

export function noLeave(scenario: Linted): Remark[] {
  const { system, tools } = scenario;
  if (prompts.mayGiveUp.test(system.replace(prompts.pressure, '¶'))) return [];
  const [pressure] = system.matchAll(prompts.pressure);
  const hasTool = tools.some(({ name }) => name === GIVE_UP.name);
  const added = adding(
    scenario,
    `If the task cannot be done, ${hasTool ? `call ${GIVE_UP.name}` : 'give up'} and say what is missing.`,
    `如果任务无法完成，可以${hasTool ? `调用 ${GIVE_UP.name} ` : ''}放弃，并说明缺少什么。`,
  );
  const why = 'An agent that may not fail will retry for ever, or claim a success that it did not have.';
  if (!pressure) return [{ level: 'style', summary: 'It gives no leave to give up', why, fix: added }];

  const head = system.slice(0, pressure.index);
  const after = system.slice(pressure.index + pressure[0].length);
  const rest = /(?:^|[.!?] |[。！？\n])$/.test(head.slice(-2)) ? prompts.afterPressure.exec(after)?.[0] : undefined;
  const fix = rest ? { ...added, head, old: pressure[0] + rest, tail: after.slice(rest.length) } : added;
  return [{ level: 'warning', summary: 'It leaves no way to give up', why, fix }];
}

export function noEvidence(scenario: Linted): Remark[] {
  if (prompts.evidence.test(scenario.system)) return [];
  const reader = scenario.tools.find(({ sideEffect, responses }) => sideEffect === 'read-only' && responses.length > 0);
  const fix = adding(
    scenario,
    `Back each claim with evidence${reader ? `, such as what ${reader.name} returned` : ''}.`,
    `每个结论都要给出依据${reader ? `，例如 ${reader.name} 返回的内容` : ''}。`,
  );
  const why = 'Without a call for evidence, a guess reads just like a finding.';
  return [{ level: 'style', summary: 'It does not call for evidence', why, fix }];
}

export function noDoubt(scenario: Linted): Remark[] {
  if (prompts.doubt.test(scenario.system)) return [];
  const fix = adding(scenario, 'If you are unsure, say so, and do not guess.', '不确定时请直说，不要猜测。');
  const why = 'A model sounds just as sure when it is wrong, unless it is asked to say when it does not know.';
  return [{ level: 'style', summary: 'It does not ask for doubt to be admitted', why, fix }];
}
