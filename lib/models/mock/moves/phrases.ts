import type { Move } from '../vocabulary';

/** The same words in English and in Chinese. */
export type Line = readonly [english: string, chinese: string];

export const spoken = ([english, chinese]: Line, inChinese: boolean): string => (inChinese ? chinese : english);

export const REASONING: Record<Move | 'look-up' | 'change' | 'poll' | 'test' | 'delegate', Line[]> = {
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
