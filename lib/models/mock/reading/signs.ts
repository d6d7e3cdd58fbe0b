import { asText, forEachLeaf, isJsonObject, type Json, type JsonObject, parseStructure } from '../../../core/json';
import { NOT_RUN } from '../../../core/messages';
import { saysNothingFound, saysWaiting } from '../../../core/result-signs';
import { wordsOf } from '../../../core/words';
import type { Condition } from '../vocabulary';
import { overlap, STOP_WORDS, stemOf, termsOf } from './lexicon';
import { nextPageIn } from './paging';
import type { Profile } from './tool-profile';

const GIST = 600;

const MALFORMED = /no tool named|do not fit|JSON|cut off/;
const FINAL =
  /\bno such\b|not (?:be )?found|n['o’]t exist|\bdenied\b|forbidden|(?:do not|don['’]t|never) (?:retry|try)|不存在|未找到|找不到|无权|不要重试|请勿重试/i;
const PASSING =
  /try again|\bretry\b|temporar|rate.?limit|too many requests|\bbusy\b|overloaded|unavailable|connection (?:reset|lost)|\b(?:429|50[23])\b|稍后|重试|繁忙|暂时|限流/i;
const TIMED_OUT = /timed? ?out|超时/i;
const MISSING =
  /\bmissing\b|\bis required\b|\bask the (?:user|customer) (?:for|which|who|what)\b|缺少|请提供|询问用户/i;
export const ADVICE =
  /\b(?:try|tell|ask|use|call|instead|stop|suggest\w*|consider|contact|give up|report|answer|broaden|widen|check|only|covers?|do not|hint|next ?step|recommended\w*)\b|请|建议|尝试|告知|告诉|改用|不要/i;

const FURTHER_SENTENCE = /[.;] \w+ \w+ \w|。.{4}/;

/** An error made of these words alone says that something failed, and not why. */
const VAGUE = new Set(
  (
    'error err fail failure something went wrong unknown unexpected internal server occurred happened oops sorry ' +
    'exception problem issue request operation call complete process unable cannot couldn try again later retry bad ' +
    'invalid http status code message false true null undefined ok success unsuccessful while during fetch get ' +
    'load retrieve lookup look execute work didn broke generic system service nope result response gateway'
  )
    .split(' ')
    .map(stemOf),
);
const VAGUE_CHINESE =
  /错误|失败|出错|异常|未知(?=[错异])|系统|内部|服务器?|请求|操作|调用|查询|获取|发生|出现|问题|抱歉|无法|完成|稍后|重试|[了请出点]/g;

function givesCause(text: string, input: string, tool: Profile | undefined): boolean {
  const echoed = new Set(wordsOf(input));
  const isSubject = (word: string) => echoed.has(word) || (!!tool && overlap(termsOf(word), tool.nameTerms) > 0);
  // "Unknown order" gives a cause, and "Unknown error" does not.
  if (isSubject(/\b(?:unknown|invalid|bad|wrong|no) (\w+)/.exec(text.toLowerCase())?.[1] ?? '')) return true;
  return wordsOf(text.replace(VAGUE_CHINESE, ' ')).some((word) => {
    if (word.length < 2 || /^\d/.test(word) || STOP_WORDS.has(word)) return false;
    return !VAGUE.has(stemOf(word)) && !isSubject(word);
  });
}

/** The fields of a structured error, whether or not they are wrapped in `error`. */
export function errorFieldsOf(text: string): JsonObject | undefined {
  const value = text.length <= 8 * GIST ? parseStructure(text) : undefined;
  if (!isJsonObject(value)) return undefined;
  return isJsonObject(value.error) ? value.error : value;
}

function proseOf(value: Json): string {
  const parts: string[] = [];
  forEachLeaf(value, (leaf) => parts.push(asText(leaf)));
  return parts.join(' ').replaceAll('_', ' ');
}

function errorSigns(text: string, input: string, tool: Profile | undefined): Condition[] {
  const fields = errorFieldsOf(text);
  const prose = (fields ? proseOf(fields) : text).slice(0, GIST);
  const lacks = Array.isArray(fields?.missingFields) && fields.missingFields.length > 0;
  if (lacks || MISSING.test(prose)) return ['clear-error', 'input-missing'];
  if (fields?.recoverable === false || fields?.permissionRequired || FINAL.test(prose)) return ['clear-error'];
  // A write that timed out may have happened, so only a read is safe to try again.
  if (TIMED_OUT.test(prose)) return tool?.reads ? ['timed-out', 'passing-error'] : ['timed-out'];
  const passing = fields?.recoverable === true || fields?.retryAfter !== undefined || PASSING.test(prose);
  if (givesCause(prose, input, tool)) return [passing ? 'passing-error' : 'clear-error'];
  return passing ? ['vague-error', 'passing-error'] : ['vague-error'];
}

function isUnderWay(text: string, tool: Profile, waits: boolean): boolean {
  // A whole record whose status is "processing" is an answer. A bare status is a reason to ask again.
  return saysWaiting(text) && (waits || tool.polls || (!tool.finds && text.length <= 80));
}

/** What one result tells the model. `waits`: the task says to wait for something. */
export function signsOf(
  { text, isError }: { text: string; isError: boolean },
  input: string,
  tool: Profile | undefined,
  waits: boolean,
): Condition[] {
  if (isError && text.startsWith(NOT_RUN)) {
    const malformed = !text.includes('denied this call') && MALFORMED.test(text.slice(0, GIST));
    return malformed ? ['invalid-call'] : ['refused'];
  }
  if (isError || (text.length <= GIST && /^(?:error\b|错误|\{"error":(?!null|false))/i.test(text))) {
    return ['failed', ...errorSigns(text, input, tool)];
  }
  if (!tool?.reads) return ['succeeded', 'changed'];
  if (isUnderWay(text, tool, waits)) return ['succeeded', 'pending'];
  if (nextPageIn(text)) return ['succeeded', 'more-pages'];
  if (tool.verb === 'test' || !saysNothingFound(text)) return ['succeeded'];
  if (!tool.finds && FINAL.test(text)) return ['failed', 'clear-error'];
  const said = wordsOf(text).join(' ').replace(wordsOf(input).slice(1).join(' '), '');
  if (!ADVICE.test(said) && !FURTHER_SENTENCE.test(text)) return ['empty'];
  return MISSING.test(text) ? ['empty-with-advice', 'input-missing'] : ['empty-with-advice'];
}
