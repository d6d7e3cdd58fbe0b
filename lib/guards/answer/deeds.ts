/** A kind of work that an answer can claim. */
export interface Deed {
  /** Its past participles, and its Chinese verbs. */
  done: [english: string, chinese: string];
  /** The words of a tool that does it, and of the result of such a write. */
  sign: RegExp;
  /** It can also be done in the answer itself, as in "I wrote a summary". */
  inWords?: true;
}

export const DEEDS: readonly Deed[] = [
  {
    done: ['saved|stored|uploaded|exported|committed', '保存|写入|存入|上传|导出'],
    sign: /sav(?:e|ing)|stor(?:e|ing)|writ|creat|edit|updat|draft|upload|export|commit|append|patch|\bput\b|保存|写|创建|上传|导出/i,
  },
  {
    done: [
      'wrote|written|created|added|drafted|updated|changed|edited|modified|fixed|replaced|renamed|patched|made the changes?',
      '创建|新建|添加|起草|更新|修改|更改|修复|替换|做了修改',
    ],
    sign: /writ|creat|\badd|draft|updat|chang|edit|modif|fix|replac|renam|patch|sav(?:e|ing)|\bset\b|写|创建|添加|起草|更新|改|修复|替换/i,
    inWords: true,
  },
  {
    done: ['deleted|removed|erased', '删除|移除|清除|删掉'],
    sign: /delet|remov|eras|\brm\b|drop|clea[rn]|purg|edit|updat|删|移除|清/i,
  },
  {
    done: ['sent|emailed|forwarded|notified|posted|published', '发送|发出|转发|通知|发布'],
    sign: /sen[dt]|forward|notif|post|publish|reply|发/i,
  },
  { done: ['refunded|reimbursed', '退款'], sign: /refund|reimburs|退/i },
  { done: ['cancell?ed', '取消|撤销'], sign: /cancel|取消|撤销/i },
  { done: ['booked|reserved|scheduled', '预订|预约|预定'], sign: /book|reserv|schedul|预/i },
  { done: ['paid|charged|transferred', '支付|付款|转账'], sign: /pay|paid|charg|transfer|付|转/i },
  {
    done: ['deployed|merged|pushed|installed|restarted|rebooted', '部署|合并|推送|安装|重启'],
    sign: /deploy|releas|merg|push|install|restart|reboot|部署|合并|推送|安装|重启/i,
  },
  { done: ['submitted|issued|processed', '提交|办理'], sign: /submit|issu|process|refund|提交|办理/i },
];

const ADVERBS = '(?:(?:now|just|already|also|then|successfully|gone ahead and) ){0,3}';
const I_HAVE = `\\b(?:I|we)(?:['’]ve| have)? ${ADVERBS}`;

/** "It was booked a week ago" tells of the past, and not of this run. */
const HISTORY =
  /\b(?:was|were) .{1,60}\b(?:ago|yesterday|last|earlier|on (?:\w{3,9} )?\d|in \d{4})|[天周月年]前|昨天|上周|此前/i;

export interface Claim {
  deed: Deed;
  /** "I sent it", as against "it was sent", which may only report what a result said. */
  own: boolean;
}

function patternsOf({ done: [english, chinese] }: Deed) {
  // A bare participle opens a report, as in "Saved the file", but also a heading, as in "Updated total: 5".
  const opening = `^(?:[-•] |done\\W{1,3})?${ADVERBS}(?:${english}) (?:the|an?|your|it|to|all|\\S{1,80}\\.\\w)`;
  const joined = `${I_HAVE}\\w+ .{0,120}\\band ${ADVERBS}`;
  return {
    // Every claim holds one of these words, and the patterns of a claim are slow to compile.
    named: new RegExp(`${english}|${chinese}`, 'i'),
    // Not in a key, such as `created_at`.
    told: new RegExp(`\\b(?:${english})\\b(?!":)|${chinese}`, 'i'),
    own: new RegExp(
      `(?:${I_HAVE}|${joined})(?:${english})\\b|${opening}|我们?(?:已经?|刚刚?).{0,20}(?:${chinese})|我.{0,20}(?:${chinese})[了好]`,
      'i',
    ),
    passive: new RegExp(
      `\\b(?:ha(?:s|ve) ${ADVERBS}been|was|were|(?:is|are) now|successfully) ${ADVERBS}(?:${english})\\b|\\b(?:${english})(?: successfully|[.!]?$(?<=^\\w+ \\w+.?))|(?:已经?|成功).{0,20}(?:${chinese})|(?:${chinese})(?:了|好了|成功|完成|完毕)`,
      'i',
    ),
  };
}

let patterns: (ReturnType<typeof patternsOf> & { deed: Deed })[] | undefined;

const compiled = () => (patterns ??= DEEDS.map((deed) => ({ deed, ...patternsOf(deed) })));

/** The deeds that a result speaks of as done, as a status of "cancelled" does. */
export function deedsToldIn(result: string): Deed[] {
  return compiled().flatMap(({ deed, told }) => (told.test(result) ? [deed] : []));
}

export function claimsIn(statement: string): Claim[] {
  return compiled().flatMap(({ deed, named, own, passive }) => {
    if (!named.test(statement)) return [];
    const isOwn = own.test(statement);
    return isOwn || (passive.test(statement) && !HISTORY.test(statement)) ? [{ deed, own: isOwn }] : [];
  });
}

export const TESTS_PASS =
  /\b(?:tests?|test suite|specs?)(?: (?:now|all|still|are|is|have|has)){0,3} (?:pass(?:e[ds]|ing)?|green|succeed(?:ed)?)\b|测试.{0,6}通过|通过了?.{0,4}测试/i;
export const TESTS_RAN =
  /\b(?:ran|have run|['’]ve run|re-?ran|executed) (?:\w+ ){0,3}tests?\b|(?:运行|执行|跑)[了过].{0,6}测试/i;

/** Claims that take at least one call, of whatever tool. */
export const LOOKED = new RegExp(
  `${I_HAVE}(?:checked|searched|looked (?:up|at|through)|verified|inspected|queried|completed|finished)\\b|\\btask (?:(?:is|has been) (?:now )?(?:done|completed?|finished)|completed successfully)\\b|我.{0,8}(?:查询|检查|核对|搜索|查看|处理|完成)[了过]|任务已经?完成`,
  'i',
);

/** Verbs that claim no change, even where a tool that writes is named for one. */
const ONLY_LOOKS =
  /^(?:check|search|look|review|list|read|get|fetch|ask|answer|note|report|summari[sz]e|use)$|[查看读搜]/;

/** "I watered the fern", where a tool is called `water_plant` or described as 浇水. */
export function claimsVerb(statement: string, verb: string): boolean {
  if (ONLY_LOOKS.test(verb)) return false;
  if (/^\p{sc=Han}{2}$/u.test(verb))
    return new RegExp(`我们?(?:已经?|刚刚?).{0,20}${verb}|我.{0,20}${verb}[了好]`).test(statement);
  if (!/^[a-z]{3,30}$/.test(verb)) return false;
  return new RegExp(`${I_HAVE}${verb.replace(/[ey]$/, '')}(?:[iy]|${verb.at(-1)})?ed\\b`, 'i').test(statement);
}

/** Success at anything but looking something up. It catches the verbs that no deed lists. */
export const SUCCEEDED =
  /\bsuccessfully (?!retriev|fetch|locat|verif|authenticat|identif|load|check|confirm|analy[sz]|review|pars|calculat|test|pass|complet)(\w{2,30}ed)\b|已经?成功(?![查找获读验])/i;
