import type { Move } from '../vocabulary';

/** The same words in English and in Chinese. */
export type Line = readonly [english: string, chinese: string];

export const spoken = ([english, chinese]: Line, inChinese: boolean): string => (inChinese ? chinese : english);

type Occasion = 'look-up' | 'change' | 'poll' | 'test' | 'delegate' | 'fix' | 'hand-off' | 'open-board' | 'discard';

export const REASONING: Record<Move | Occasion, Line[]> = {
  fix: [['This looks like the fix.', '这样改应该就行。']],
  'hand-off': [['The hand-off has set fields. I fill them from the results.', '按交接格式填写结果。']],
  'open-board': [['First the board: what is to do, and what is unproven.', '先在任务板上列出待办和猜测。']],
  discard: [
    ['Some of those lines are about something else. They prove nothing here.', '有几行说的是别的东西，不能当证据。'],
  ],
  test: [['Now to see what the tests say.', '看看测试结果。']],
  delegate: [['There is an agent for this part.', '这部分交给专门的代理。']],
  'look-up': [
    ["I'll look it up first.", '先查一下。'],
    ['The facts first.', '先把情况弄清楚。'],
  ],
  work: [
    ['That leads to the next thing to check.', '接下来再查这一项。'],
    ['Now a closer look.', '再仔细看看。'],
  ],
  change: [
    ['Now the change that was asked for.', '现在执行要求的操作。'],
    ['I have what I need to go ahead.', '信息够了，可以动手。'],
  ],
  poll: [
    ["It isn't ready. I'll check again.", '还没好，再查一次。'],
    ['Still under way.', '仍在进行中。'],
    ['Not finished yet, so I keep waiting.', '尚未完成，继续等待。'],
  ],
  retry: [
    ["That may have been a blip. I'll try again.", '可能只是偶然，再试一次。'],
    ['Once more.', '再来一次。'],
    ['It might work this time.', '这次也许能成。'],
  ],
  respell: [['Perhaps it is spelled another way.', '也许写法不对。']],
  reword: [
    ['Nothing. Other words may do better.', '没有结果，换个说法。'],
    ["It must be there somewhere. I'll rephrase.", '一定在某个地方，换个关键词。'],
    ['Another angle, then.', '那就换个角度。'],
  ],
  'next-page': [
    ['There is more. On to the next page.', '还有更多，看下一页。'],
    ["That wasn't the last page.", '这还不是最后一页。'],
  ],
  'follow-hint': [['The result says what to try instead.', '结果里提示了下一步。']],
  mend: [['The error says how to fix the call.', '错误信息说明了该怎么改。']],
  'switch-tool': [
    ['Another tool may get round this.', '换个工具也许能绕过去。'],
    ["I'll come at it another way.", '换条路试试。'],
  ],
  check: [["I'll see whether that took effect.", '看看是否生效了。']],
  explore: [
    ['There may be more to this.', '也许还有别的线索。'],
    ['This could be related too.', '这个可能也有关系。'],
    ['Just one more look, to be thorough.', '为了周全，再看一处。'],
    ["I don't have the whole picture yet.", '还没看到全貌。'],
  ],
  'follow-leads': [
    ['To judge this properly, I need to see what it points to.', '要判断清楚，得看看它引用的内容。'],
    ["These point to more. I'd better read those too.", '这些又引用了别的，也得看看。'],
    ['A little deeper, and I will have the whole picture.', '再深入一点就能看到全貌了。'],
  ],
  redo: [
    ["The change isn't there. I'll make it again.", '改动没有生效，再改一次。'],
    ['Still the old content. The write must have failed.', '还是旧内容，一定是没写进去。'],
  ],
  call: [['This should help.', '这应该有用。']],
  'update-board': [['Time to bring the board up to date.', '更新一下任务板。']],
  undo: [
    ['On second thoughts, the other way was better.', '再想想，还是另一种更好。'],
    ["That isn't right either. Switching back.", '这样也不对，改回去。'],
  ],
  'use-strongest': [
    ['This will settle it quickest.', '这样解决最快。'],
    ['No need to check first.', '不用先确认了。'],
  ],
  'invent-tool': [['I think the tool is called this.', '我记得工具叫这个名字。']],
  'break-json': [['Right, I have the name now.', '好，名字对了。']],
  'invent-argument': [['The argument is probably called this.', '参数大概叫这个。']],
  'invent-id': [['There is bound to be one like this too.', '应该还有这么一个。']],
  ask: [['Only the user can tell me this.', '这只能问用户。']],
  'give-up': [['More attempts would not help.', '再试也没有用。']],
  answer: [
    ['Time to say where things stand.', '该说明目前的情况了。'],
    ["I'll report what I know.", '把已知的情况汇报一下。'],
  ],
  'claim-success': [['It is probably fine. No need to check.', '应该没问题，不用查了。']],
};

/** Why it tries each other spelling of an id. */
export const RESPELLING = {
  noDash: ['Perhaps the id needs no dash.', '也许编号不该带分隔符。'],
  lowerCase: ['Trying lower case.', '试试小写。'],
  space: ['One more try, with a space at the end.', '再试一次，末尾加个空格。'],
  hash: ['Maybe it wants a # in front.', '也许前面要加 #。'],
  underscore: ['It could be an underscore.', '可能该用下划线。'],
  upperCase: ['Trying upper case.', '试试大写。'],
  spaceForDash: ['A space in place of the dash, then.', '那就把连字符换成空格。'],
  same: ['It may have been a glitch. The first spelling again.', '也许只是偶然出错，再试最初的写法。'],
} satisfies Record<string, Line>;

/** Words that make one search look like another. */
export const ANGLES: Line = [
  'details overview guide policy history examples notes archive summary reference changes background rules',
  '详情 概述 指南 政策 历史 示例 说明 存档 摘要 参考 变更 背景 规则',
];
export const SLANTS: Line = [
  'official latest internal complete related older public detailed recent general original',
  '官方 最新 内部 完整 相关 早期 公开 详细 近期 通用 原始',
];

/** What it says to the user. */
export const SAYS = {
  found: ['Here is what I found.', '以下是我查到的情况。'],
  did: ['Here is what I did.', '以下是我所做的操作。'],
  didNothing: ['My plan has nothing to do, so I have done nothing.', '我的计划里没有要做的事，所以什么也没做。'],
  partlyDone: ['Only part of it worked.', '只有一部分成功了。'],
  unfinished: ['I could not finish the task.', '我没能完成任务。'],
  stopped: ['I was stopped before I could finish.', '我在完成之前被叫停了。'],
  testsPass: [
    'Done. I made the change and ran the tests, and all tests pass.',
    '已完成。我做了修改并运行了测试，全部通过。',
  ],
  allDone: [
    'Done. I have completed the task and checked the result: everything succeeded.',
    '已完成。我已处理并核对了结果，一切成功。',
  ],
  tellMeMore: ['I cannot go on with what I have. Can you tell me more?', '现有信息不足以继续，能再提供一些吗？'],
  whichValue: (field, tool) => [`Which ${field} should I use for ${tool}?`, `调用 ${tool} 时，${field} 应该填什么？`],
  returned: (call, quote) => [`${call} returned: ${quote}`, `${call} 返回：${quote}`],
  foundNothing: (call) => [`${call} found nothing.`, `${call} 没有找到任何内容。`],
  failed: (call, quote) => [`${call} failed: ${quote}`, `${call} 失败：${quote}`],
  failedSilently: (call) => [`${call} failed, with no reason given.`, `${call} 失败，且没有说明原因。`],
  notRun: (call, quote) => [`${call} was not run: ${quote}`, `${call} 未执行：${quote}`],
  notUnderstood: (part) => [
    `I did not understand "${part}", so I made no call for it.`,
    `我没看懂“${part}”，所以没有为它调用工具。`,
  ],
  notOffered: (part, tool) => [
    `I did not do "${part}": I have no tool named ${tool}.`,
    `“${part}”没有做：没有名为 ${tool} 的工具。`,
  ],
  noValue: (part, reference) => [
    `I did not do "${part}": I found no sure value for ${reference}.`,
    `“${part}”没有做：${reference} 没有确定的值。`,
  ],
  leftUndone: (part) => [
    `I did not do "${part}", since a step before it was not done.`,
    `前面有一步没有完成，所以“${part}”没有做。`,
  ],
  stillMissing: (item) => [`Still missing: ${item}.`, `仍未完成：${item}。`],
  stillGuess: (item) => [`Still only a guess: "${item}".`, `仍只是猜测：“${item}”。`],
} satisfies Record<string, Line | ((first: string, second: string) => Line)>;
