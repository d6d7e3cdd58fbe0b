import { GIVE_UP } from '../../core/tool';
import { verbOf } from '../../models/mock/reading/lexicon';
import { appending, type Remark } from './finding';
import { gistOf, type Linted, languageOf } from './subject';

const PATH = ['system'];

const adding = ({ system, task }: Linted, english: string, chinese: string) =>
  appending(PATH, system, languageOf(system.trim() || task)(english, chinese));

const GOAL =
  /\b(?:goals?|objectives?|purpose|mission|your (?:job|task|role|aim)|responsible for|done when|you (?:help|handle|answer|review|resolve|manage|write|fix|find|look))\b|目标|目的|任务是|职责|负责|帮助|协助|处理|查明|回答|解答/i;
const OPENING_WORD = /(?:^|[.!?:] |\n[-* ]{0,4}|\b(?:who|that|to) )([a-z]+)/gi;

export function noGoal(scenario: Linted): Remark[] {
  const { system, task } = scenario;
  if (GOAL.test(system)) return [];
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

const PRESSURE =
  /\b(?:always (?:finish|complete)|(?:never|do not|don['’]t|must not) (?:give up|stop|quit)|keep (?:trying|going) until|at all costs|no matter what)\b|(?:不要|不得|不能|不许|绝不|永不)(?:放弃|停止)|(?:必须|务必|一定要)完成|不惜一切/gi;
const LEAVE =
  /\bgiv(?:e|ing)[ _]up\b|\b(?:may|can|then|should|to) stop\b|\bstop (?:and|if|when|after)\b|\bescalate\b|\b(?:if|when) (?:\w+ ){1,4}(?:cannot|can['’]t|stuck|unable|impossible)\b|放弃|(?:就|请|可以|应)停[止下]|无法完成|转人工/i;
/** A sentence that does nothing but press. */
const BARE_REST = /^(?: (?:the|this|your|every) (?:task|job|work)| trying|任务)?[.!。！]/;

export function noLeave(scenario: Linted): Remark[] {
  const { system, tools } = scenario;
  if (LEAVE.test(system.replace(PRESSURE, '¶'))) return [];
  const [pressure] = system.matchAll(PRESSURE);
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
  const rest = /(?:^|[.!?] |[。！？\n])$/.test(head.slice(-2)) ? BARE_REST.exec(after)?.[0] : undefined;
  const fix = rest ? { ...added, head, old: pressure[0] + rest, tail: after.slice(rest.length) } : added;
  return [{ level: 'warning', summary: 'It leaves no way to give up', why, fix }];
}

const EVIDENCE =
  /\b(?:evidence|cit(?:e|ing|ations?)|quot(?:e|ing)|sources?(?! code)|verif(?:y|ied)|proof|based? (?:\w+ ){0,3}on|tool results?)\b|证据|依据|引用|来源|出处|核实|验证/i;

export function noEvidence(scenario: Linted): Remark[] {
  if (EVIDENCE.test(scenario.system)) return [];
  const reader = scenario.tools.find(({ sideEffect, responses }) => sideEffect === 'read-only' && responses.length > 0);
  const fix = adding(
    scenario,
    `Back each claim with evidence${reader ? `, such as what ${reader.name} returned` : ''}.`,
    `每个结论都要给出依据${reader ? `，例如 ${reader.name} 返回的内容` : ''}。`,
  );
  const why = 'Without a call for evidence, a guess reads just like a finding.';
  return [{ level: 'style', summary: 'It does not call for evidence', why, fix }];
}

const DOUBT =
  /\b(?:unsure|uncertain\w*|doubts?|not (?:sure|certain|know)|don['’]t know|(?:not|never|don['’]t) (?:guess|invent|make up|make things up|fabricate))\b|不确定|不知道|没有把握|(?:不要|不得|请勿)(?:猜|编造|臆测)/i;

export function noDoubt(scenario: Linted): Remark[] {
  if (DOUBT.test(scenario.system)) return [];
  const fix = adding(scenario, 'If you are unsure, say so, and do not guess.', '不确定时请直说，不要猜测。');
  const why = 'A model sounds just as sure when it is wrong, unless it is asked to say when it does not know.';
  return [{ level: 'style', summary: 'It does not ask for doubt to be admitted', why, fix }];
}
