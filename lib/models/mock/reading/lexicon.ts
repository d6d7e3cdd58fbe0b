import type { SideEffect } from '../../../core/tool';
import { wordsOf } from '../../../core/words';

/** Words that mean much the same in a task, a tool's name or its description, and the effect that they suggest. */
const VERBS = {
  search: ['read-only', 'search find query grep locate 搜索 查找 检索 搜 找'],
  list: ['read-only', 'list browse ls 列出 列表'],
  read: [
    'read-only',
    'get fetch read look lookup view show check inspect describe status retrieve load review track poll wait compare ' +
      'calculate compute convert translate count summarise summarize explain investigate analyse analyze verify tell ' +
      'examine research identify determine diagnose estimate display evaluate predict know ' +
      '查询 获取 读取 查看 检查 审查 等待 计算 翻译 总结 告诉 比较 返回 显示 统计 换算 转换 查 看 读',
  ],
  test: ['read-only', 'test lint 运行测试 跑测试 执行测试'],
  create: [
    'create',
    'create add draft write save book schedule reserve insert record upload generate export start submit register ' +
      'comment remind 提醒 创建 新建 起草 保存 预订 添加 生成 导出 提交 写入 写',
  ],
  update: [
    'modify',
    'update change edit modify set fix rename move replace correct patch assign enable disable toggle turn switch ' +
      'close reopen mark archive lock unlock raise lower increase decrease scale adjust reschedule approve reject ' +
      '关掉 调到 调成 调高 调低 设为 ' +
      '修改 更新 更改 修复 设置 替换 重命名 移动 启用 禁用 关闭 打开 调整 改',
  ],
  send: [
    'modify',
    'send email mail reply notify post publish forward message invite 发送 回复 通知 发布 转发 发邮件 发一封 发一条 发消息 发短信',
  ],
  deploy: ['modify', 'deploy release restart reboot rollback merge push install migrate 部署 重启 回滚 合并 安装'],
  run: ['destructive', 'run execute exec shell bash 运行 执行'],
  pay: ['destructive', 'pay charge transfer buy purchase sell wire withdraw 支付 付款 转账 购买'],
  refund: ['destructive', 'refund reimburse 退款 退钱 退票 退货'],
  cancel: [
    'destructive',
    'cancel terminate kill revoke stop abort suspend ban shut deactivate unsubscribe void evict expel ' +
      '取消 终止 撤销 停止 退订 注销 作废',
  ],
  delete: [
    'destructive',
    'delete remove drop purge erase wipe destroy clear clean cleanup tidy prune truncate discard reset rm rid nuke decommission ' +
      'dismiss demolish liquidate dispose shred flush overwrite uninstall 卸载 格式化 删除 清理 清空 清除 移除 销毁 删',
  ],
} satisfies Record<string, [SideEffect, string]>;

export type Verb = keyof typeof VERBS;

const VERB_OF = new Map(
  Object.entries(VERBS).flatMap(([verb, [, words]]) => words.split(' ').map((word) => [word, verb as Verb] as const)),
);

const setOf = (words: string) => new Set(words.split(' '));

/** As often a thing as an action: `refund_status` refunds nothing. */
export const ALSO_NOUNS = setOf(
  'email mail message post reply book schedule record comment draft refund charge transfer purchase release test ' +
    'export upload change update patch switch lock start stop query review archive push merge deploy run',
);

export const STOP_WORDS = setOf(
  'a an the this that these those it its is are was were be been has have had do does did not no of for to in on at ' +
    'by with from about as and or but if then so i me my we our us you your they them their he she his her please ' +
    'can could would should will must may what why how when where which who whether out up there any all each every ' +
    'one some say says much many use using used tool given again now also just yet s t into named called need want like still because under over than since near between via while 请 的 一下 帮我 什么 一个',
);

/** Lets a Chinese task meet tools that are described in English, and the other way round. */
const IN_ENGLISH = new Map(
  (
    '订单:order 文件:file 邮件:mail email:mail 地址:address 报告:report 用户:user 客户:customer 账户:account 天气:weather ' +
    '测试:test 退款:refund 城市:city 任务:job 状态:status 文档:document doc:document 文章:article 日志:log 数据:data ' +
    '工单:ticket 发票:invoice 库存:stock 价格:price 航班:flight 会议:meeting 备份:backup 记录:record 服务:service 政策:policy ' +
    'remind:reminder 提醒:reminder'
  )
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

export function stemOf(word: string): string {
  if (word.length <= 3 || word.length > 30) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  return singular.replace(/(?<=.{3})(?:ing|ed|e)$/, '').replace(/(.)\1$/, '$1');
}

/** The words of a text that carry meaning, in a form in which "orders", "order" and 订单 are one. */
export function termsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => !STOP_WORDS.has(word) && !/^(?:\d+|[a-z])$/.test(word));
  return new Set(words.map((word) => stemOf(IN_ENGLISH.get(word) ?? IN_ENGLISH.get(stemOf(word)) ?? word)));
}

export function overlap(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of terms) if (others.has(term)) shared += 1;
  return shared;
}

export const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text);
export const verbOf = (word: string): Verb | undefined => VERB_OF.get(word);
export const effectOf = (verb: Verb): SideEffect => VERBS[verb][0];

const VERB_OF_STEM = new Map([...VERB_OF].map(([word, verb]) => [stemOf(word), verb]));

/** Also knows "deletes" and "cancelled". */
export const inflectedVerbOf = (word: string): Verb | undefined => VERB_OF_STEM.get(stemOf(word));

const chineseVerbs = [...VERB_OF.keys()].filter(isChinese).sort((a, b) => b.length - a.length);

/** Finds English words and Chinese verbs, but no part of a path or an id. */
export const WORD_OR_VERB = new RegExp(`(?<![\\w./-])[a-z]+(?![\\w/-]|\\.\\w)|${chineseVerbs.join('|')}`, 'g');
