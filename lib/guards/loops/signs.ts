import type { Call, EventOf } from '../../core/events';
import { isJsonObject, type Json } from '../../core/json';
import { saysNothingFound, saysWaiting } from '../../core/result-signs';
import { wordsOf } from '../../core/words';
import { remembering } from './memory';

/** How a result reads at a glance. */
export type Tone = 'failed' | 'empty' | 'waiting' | 'fine';

/** A verdict comes first. Further on, the same words are only content. */
const OPENING = 160;
const SHORT = 400;

const FAILURE =
  /(?:error|exception|\b(?:fail(?:ed|ure|s)?|fatal|traceback|invalid|unsupported|denied|declined|abort(?:ed)?|refused|rejected|forbidden|unauthori[sz]ed|unavailable|blocked|killed|timed out|cannot|can't|could not|couldn't|unable to|no such|does(?: not|n't) exist|too many requests))\b(?<!\b(?:0|no|without) \w{1,30})(?!\W{1,3}(?:0|null|none|false)\b)|\b(?:exit|return)[ _]?(?:code|status)\W{1,3}[1-9]|\b(?:http(?:\/[\d.]{1,3})?|status)\W{1,3}[45]\d\d\b|^[45]\d\d (?:bad|gateway|conflict|gone)|\b(?:ok|success)\W{1,3}false|错误|失败|无法|无效|[不未]通过|不存在|拒绝|超时/i;
const HTTP_ERROR = /^[45]\d\d$/;
const STATE_KEY = /^(?:status|state|result|outcome|phase|状态|结果)$/i;
const DEAD = /cancell?ed|expired|terminated|crashed|dead|取消|终止/i;
const NOT_YET = /\byet\b|\bwaiting\b|please wait|check (?:again|back)|请(?:稍|耐心)|正在|[\u4e00-\u9fff]中$/i;
const NO_EFFECT = /nothing (?:happen|chang)|no (?:effect|change)|没有?(?:反应|变化)/i;
const UNFINISHED =
  /\b(?:is_?)?(?:done|ready|finished|completed?)\W{1,3}false|(?:progress|percent|pct|进度)\W{1,3}\d\d?\b|\b[A-Z][a-z]{2,20}[A-Z][a-z]{4,20}ing\b/;
const UNDER_WAY = /^(?!miss|fail|noth|warn)[a-z]+ing\b|^待|中$/i;

function statesOf(structure: Json | undefined): string[] {
  if (!isJsonObject(structure)) return [];
  return Object.keys(structure).flatMap((key) => {
    const value = structure[key];
    return typeof value === 'string' && STATE_KEY.test(key) ? value.slice(0, OPENING).replaceAll('_', ' ') : [];
  });
}

export function saysFailed(text: string, structure: Json | undefined): boolean {
  if (!isJsonObject(structure)) {
    if (structure) return false;
    const words = text.slice(0, OPENING).replace(/([a-z])([A-Z])/g, '$1 $2');
    return FAILURE.test(words) || DEAD.test(words.slice(0, `${words} `.indexOf(' ')));
  }
  const { error, 错误, ok, success, status, code, exit_code, exitCode } = structure;
  if (
    error ||
    错误 ||
    Number(exit_code ?? exitCode) ||
    (ok ?? success) === false ||
    HTTP_ERROR.test(`${status ?? code}`)
  )
    return true;
  return statesOf(structure).some((state) => FAILURE.test(state) || DEAD.test(state));
}

function saysUnderWay(text: string, structure: Json | undefined): boolean {
  if (saysWaiting(text) || statesOf(structure).some((state) => UNDER_WAY.test(state))) return true;
  return text.length <= SHORT && (NOT_YET.test(text) || UNFINISHED.test(text));
}

export function toneOf(
  { outcome, text }: Pick<EventOf<'call-finished'>, 'outcome' | 'text'>,
  structure: Json | undefined,
): Tone {
  if (outcome !== 'ok' || saysFailed(text, structure)) return 'failed';
  if (saysUnderWay(text, structure)) return 'waiting';
  return saysNothingFound(text) || NO_EFFECT.test(text.slice(0, OPENING)) ? 'empty' : 'fine';
}

/** To `step` is to move through something, so that the same call can lead somewhere new each time. */
const VERBS = {
  read: 'read get cat show view fetch open list query lookup 读取 查询 查看',
  search: 'search find 搜索 检索',
  write:
    'write edit set update create add insert append put post patch replace delete remove rename save send apply upload publish submit 写入 修改 设置 创建 发送',
  step: 'click press tap scroll swipe move step turn go next forward advance 点击 翻页',
  pause: 'sleep wait await pause delay 等待',
};
export type Verb = keyof typeof VERBS;

const VERB_OF = new Map(
  Object.entries(VERBS).flatMap(([verb, words]) => words.split(' ').map((word) => [word, verb as Verb])),
);

/** What a tool's name says that it does. */
export const verbOf = remembering((tool) => wordsOf(tool).flatMap((word) => VERB_OF.get(word) ?? [])[0]);

const DURATION = /^(?:s|ms|secs?|seconds|minutes|duration|delay|秒数?)$/;
const KEYWORDS = /^(?:q|query|keywords?|关键词)$/;

/** The same, going first by a call's arguments. */
export function verbOfCall({ tool, arguments: given }: Call, command: string): Verb | undefined {
  const names = Object.keys(given ?? {});
  const verb = verbOf(tool);
  if (/^sleep \d+\w?$/.test(command) || (!verb && names.length === 1 && DURATION.test(names.join()))) return 'pause';
  return verb !== 'write' && names.some((name) => KEYWORDS.test(name)) && !isWritingCommand(command) ? 'search' : verb;
}

const PAGE_NUMBER = /[?&](?:p|page|offset|start)=\d|\boffset \d/i;
const PAGING = /page|offset|limit|skip|start_?(?:index|row)|页/i;

export const isPaging = (call: Call): boolean =>
  Object.entries(call.arguments ?? {}).some(
    ([name, value]) => PAGING.test(name) || (typeof value === 'string' && PAGE_NUMBER.test(value.slice(0, SHORT))),
  );

export const undoes = (tool: string): boolean =>
  /delete|remove|destroy|terminate|cancel|revoke|undo|void|作废|删除|取消|撤销/i.test(tool);

const DONE =
  /^\W{0,4}(?:ok|done)\b|\b(?:success(?:ful(?:ly)?)?|saved|stored|recorded|updated|created|written|wrote|edited|applied|sent|deleted|removed|added|moved|switched)\b|成功|完毕|已/i;

/** The result only says that something was done. */
export function acknowledges(text: string): boolean {
  return text.length <= SHORT && DONE.test(text.slice(0, OPENING));
}

const WRITING_COMMAND =
  /\bsed -i|\s>>? ?(?!\/dev\/)(?:[./~]|[a-z_][\w-]{0,60}[./])|(?:^|&& )(?:mv|cp|rm|mkdir|touch|chmod|patch|git (?:add|apply|checkout|stash))\s|^(?:insert into|update \w+ set|delete from)\b/i;

/** Such a shell or SQL command says next to nothing when it works. */
export function isWritingCommand(command: string): boolean {
  return WRITING_COMMAND.test(command);
}

const PASSING =
  /rate.?limit|too many requests|\b(?:429|50[234])\b|try again|retry.?(?:after|in)|temporar|timed? ?out|\bbusy\b|conn(?:ection )?(?:reset|refused)|\block(?:ed)?\b|overloaded|capacity|throttl|unreachable|no route|maintenance|retryable\W{1,3}true|unavailable|稍后|繁忙|限流|超时/i;

/** The failure may pass by itself. */
export function mayPass(text: string): boolean {
  return PASSING.test(text.slice(0, SHORT));
}

const OVER = new RegExp(
  `(?:status|state|phase|状态)\\W{1,4}已?(?:${DEAD.source}|fail|abort|reject|succe|complete|done|finished|失败|完成)|final\\W{1,3}true`,
  'i',
);

/** What was waited for has ended, well or badly. */
export const saysOver = (text: string): boolean => OVER.test(text.slice(0, SHORT));

/** The result says nothing at all, as many a command does when it works. */
export function isSilent(text: string): boolean {
  return ['', '{}', 'null'].includes(text.trim());
}

const DENIAL =
  /\b(?:no|not|never|nothing|none|cannot|unable|unknown|missing|required|insufficient|exceeds?|expired|revoked|disabled|suspended)\b|n't\b|没有|未|无|不/;

export function denies(sentence: string): boolean {
  return DENIAL.test(sentence);
}

export function saysMoreRemains(text: string): boolean {
  return /(?:more|remaining)\W{1,3}true|more (?:remain|to go)|还有/i.test(text.slice(0, SHORT));
}
