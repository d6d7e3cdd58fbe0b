/** One clause of an answer that asserts something. */
export interface Statement {
  text: string;
  /** The sentence that it belongs to. */
  sentence: string;
}

/** What follows these on a line, or stands between quotation marks or fences, is somebody else's word. */
const REPORTED =
  /(?<=\b(?:returned|says|said|reads|wrote|failed|output|run)|返回|写道|内容是|失败|执行)[:：].*|^>.*/gim;
/** All that follows is a text for the user to send or adapt. */
const DRAFT =
  /(?:\bhere(?:['’]s| is) [^.:\n]{0,40}\b(?:draft|template|version|example|wording)\b[^.:\n]{0,80}:|^\W{0,3}(?:subject|draft)\W{0,2}:|(?:草稿|模板|范文)(?:如下)?[:：])[\s\S]*/im;
const QUOTED = /"[^"\n]{0,400}"|“[^”\n]{0,400}”|「[^」\n]{0,400}」/g;
export const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])|\n/;
const CLAUSE_END = /[;；，]|, (?=and|so|which)|\b(?:but|however|although|though|because)\b|但是?|不过/i;

/** A whole sentence that asks, supposes or advises. */
const UNASSERTED = /[?？]$|\b(?:if|once|unless|until|whether|when(?:ever)?|ensure|make sure)\b|如果|是否|一旦|若|确保/i;
/** A clause that denies or doubts. */
const HEDGED =
  /\b(?:not|no|none|nothing|never|neither|nor|cannot|unable|without|tried|attempted|failed|would|could|should|might|may|will|can|need|needs|must|please|suggest|recommend|let|going to|plan to|want)\b|n['’]t\b|['’]ll\b|[没未不无]|失败|尝试|可能|应该|需要|建议|可以|将会|请/i;
/** Good news in negative words. */
const NO_TROUBLE =
  /\b(?:with no|without(?: any)?|and no) (?:errors?|issues?|problems?|failures?)\b|\b(?:0|none) failed\b|\bplease note\b|\bno longer\b|\bI can confirm\b|没有(?:问题|错误|报错)|无误|[申邀]请|请求/gi;

/** What an answer asserts in its own voice: no quotations, drafts, questions, conditions, denials or plans. */
export function statementsOf(answer: string): Statement[] {
  const prose = answer
    .split('```')
    .filter((_part, index) => index % 2 === 0)
    .join('\n')
    .replace(DRAFT, '')
    .replace(REPORTED, '')
    // One quoted word is a name, such as that of a file.
    .replace(QUOTED, (quote) =>
      /^.[\w./:-]+.$/.test(quote) ? quote.slice(1, -1) : `…${/[.。](?=.$)/.exec(quote) ?? ''}`,
    )
    .replace(/[*`]/g, '');
  return prose
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence && !UNASSERTED.test(sentence))
    .flatMap((sentence) => sentence.split(CLAUSE_END).map((text) => ({ text: text.trim(), sentence })))
    .filter(({ text }) => !HEDGED.test(text.replace(NO_TROUBLE, '')));
}

/** Its words, with ids and paths kept whole. */
export const namesInStatement = ({ text }: Statement): string[] =>
  (text.match(/[\w./:#@-]+/g) ?? []).map((name) => name.replace(/\b[.:]$/, ''));
