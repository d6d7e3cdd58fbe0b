import { GIVE_UP } from '../core/tool';
import { isChinese } from '../text/words';

const ENGLISH = {
  space: ' ',
  mayGiveUp: (hasTool: boolean) =>
    `If the task cannot be done, ${hasTool ? `call ${GIVE_UP.name}` : 'give up'} and say what is missing.`,
  evidence: (reader?: string) => `Back each claim with evidence${reader ? `, such as what ${reader} returned` : ''}.`,
  doubt: 'If you are unsure, say so, and do not guess.',

  onlyWhenAsked: (reader?: string) =>
    `Do not use it unless the task asks for this change${reader ? `: to look, use ${reader}` : ''}.`,
  lookedUp: (what: string, example: string) =>
    `The ${what}, such as ${example}. Copy it from the task or an earlier result.`,

  passing: (tool: string) => `${tool} is temporarily unavailable.`,
  absent: (thing: string) => `${thing} does not exist.`,
  retryOnce: 'Try again once, then tell the user.',
  doNotRetry: 'Do not retry the same call. Correct it, or tell the user.',
};

export type Phrases = typeof ENGLISH;

const CHINESE: Phrases = {
  space: '',
  mayGiveUp: (hasTool) => `如果任务无法完成，可以${hasTool ? `调用 ${GIVE_UP.name} ` : ''}放弃，并说明缺少什么。`,
  evidence: (reader) => `每个结论都要给出依据${reader ? `，例如 ${reader} 返回的内容` : ''}。`,
  doubt: '不确定时请直说，不要猜测。',

  onlyWhenAsked: (reader) => `不要用于任务要求以外的更改${reader ? `，查看请用 ${reader}` : ''}。`,
  lookedUp: (what, example) => `${what}，例如 ${example}。请从任务或之前的结果中照抄。`,

  passing: (tool) => `${tool} 暂时不可用。`,
  absent: (thing) => `${thing} 不存在。`,
  retryOnce: '请稍后重试一次，仍不成功则告知用户。',
  doNotRetry: '不要重试同一调用。请改正它，或告知用户。',
};

/** The words of lint's fixes, in the language of the text that they join. */
export const phrasesFor = (text: string): Phrases => (isChinese(text) ? CHINESE : ENGLISH);
