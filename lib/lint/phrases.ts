import { formatList } from '../core/format';
import { GIVE_UP } from '../core/tool';
import { isChinese, wordsOf } from '../text/words';

const ENGLISH = {
  space: ' ',
  goal: (task: string) =>
    `Your goal is to settle requests such as “${task}”. You are done when the user has the answer.`,
  mayGiveUp: (hasTool: boolean) =>
    `If the task cannot be done, ${hasTool ? `call ${GIVE_UP.name}` : 'give up'} and say what is missing.`,
  evidence: (reader?: string) => `Back each claim with evidence${reader ? `, such as what ${reader} returned` : ''}.`,
  doubt: 'If you are unsure, say so, and do not guess.',

  purpose: (tool: string) => `Use it to ${wordsOf(tool).join(' ')}. `,
  keepToTask: 'Do not use it on what is unrelated to the task.',
  onlyWhenAsked: (reader?: string) =>
    `Do not use it unless the task asks for this change${reader ? `: to look, use ${reader}` : ''}.`,
  onlyWith: (needs: string[], other: string) =>
    `Use it only when you have the ${formatList(needs)}. Otherwise use ${other}.`,
  onlyAfter: (other: string) => `Use ${other} first, and this only when that does not have what you need.`,
  onlyFor: (task: string) => `Use it only for this: ${task}.`,

  argument: ({ what, example }: { what: string; tool: string; name: string; example?: string }) =>
    `The ${what}${example ? `, such as ${example}` : ''}.`,
  copyIt: ' Copy it from the task or an earlier result.',
  neverInvent: ' Take it from what the user or a result said, and never invent it.',

  overloaded: (tool: string) => `The service behind ${tool} is overloaded for the moment.`,
  denied: (tool: string) => `Access to ${tool} is denied for this account.`,
  absent: (thing: string) => `${thing} does not exist.`,
  retryOnce: 'Try again once, then tell the user.',
  doNotRetry: 'Do not retry. Tell the user.',
};

export type Phrases = typeof ENGLISH;

const CHINESE: Phrases = {
  space: '',
  goal: (task) => `你的目标是解决“${task}”这类请求，用户得到答复即为完成。`,
  mayGiveUp: (hasTool) => `如果任务无法完成，可以${hasTool ? `调用 ${GIVE_UP.name} ` : ''}放弃，并说明缺少什么。`,
  evidence: (reader) => `每个结论都要给出依据${reader ? `，例如 ${reader} 返回的内容` : ''}。`,
  doubt: '不确定时请直说，不要猜测。',

  purpose: (tool) => `用于 ${tool}。`,
  keepToTask: '不要用于与任务无关的内容。',
  onlyWhenAsked: (reader) => `不要用于任务要求以外的更改${reader ? `，查看请用 ${reader}` : ''}。`,
  onlyWith: (needs, other) => `仅在已知 ${needs.join('、')} 时使用，否则请用 ${other}。`,
  onlyAfter: (other) => `请先用 ${other}，仅在它无法满足需要时使用本工具。`,
  onlyFor: (task) => `仅用于：${task}。`,

  argument: ({ tool, name, example }) => `${tool} 的 ${name}${example ? `，例如 ${example}` : ''}。`,
  copyIt: '请从任务或之前的结果中照抄。',
  neverInvent: '须来自用户的话或之前的结果，不要编造。',

  overloaded: (tool) => `${tool} 背后的服务暂时过载。`,
  denied: (tool) => `此账户无权使用 ${tool}。`,
  absent: (thing) => `${thing} 不存在。`,
  retryOnce: '请稍后重试一次，仍不成功则告知用户。',
  doNotRetry: '不要重试，请告知用户。',
};

/** The words of lint's fixes, in the language of the text that they join. */
export const phrasesFor = (text: string): Phrases => (isChinese(text) ? CHINESE : ENGLISH);
