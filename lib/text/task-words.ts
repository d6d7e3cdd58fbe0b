/** What the mock looks for in a task. */
export const englishTasks = {
  /** Words before an order that add nothing to it. */
  courtesy:
    /^(?:please|pls|kindly|and|but|so|then|first|second|now|also|just|next|finally|lastly|afterwards?|after that|quickly|hi|hello|hey|ok|okay|thanks|thank you|go ahead and|(?:once|when) (?:that['’]s|that is|you['’]re|you are|it['’]s) done|(?:once|when) done|(?:can|could|would|will) you|help me|let['’]s|(?:don['’]t|do not) forget to|(?:be|make) sure to|(?:i|we)(?: need| want| have| would like|['’]d like)(?: you)? to)\b/i,
  /** Between two clauses of one sentence. */
  joiners: 'and then but so',
  /** Between the items of a list. */
  listing: ', and & plus',
  condition:
    /(?<!\b(?:check|see|me|know|out|say|ask|confirm|verify|wonder|wondering) )\bif\b|\b(?:unless|otherwise|provided|providing|as long as|so long as|in case|assuming|depending|whichever|whenever|except|excluding|apart from|other than|but not|but (?:keep|leave|skip)|only (?:when|after|once|where)|as soon as|or else|should (?:it|there|they))\b|\b(?:when|once|after) (?:it|they|he|she|the \w+) (?:is|are|has|have|\w+s)\b/i,
  /** It takes back or narrows what was just said. */
  correction:
    /^\W*(?:actually|no,|wait[,!]|sorry|oops|scratch that|never ?mind|on second thought|i meant?|make that|only|but (?!first)|except|unless|not\b|(?:leave|keep|skip)(?! an? )|hold off)/i,
  forbids: /^(?:do not|don['’]t|never|no need to|without)\b/i,
  question:
    /^(?:why|how|what|which|when|where|who|whose|whether|is|are|was|were|does|did|do (?:i|we|you|they)|am i|has|have (?:i|we|you|they|the|any)|will|would|can|could|should|may|any|(?:i|we)(?: need| want| would like|['’]d like| wonder)|know|give (?:me|us)|pull up|find out)\b/i,
  /** It asks about what has been found, and for no call of its own. */
  reporting: /^(?:tell (?:me|us)|let (?:me|us) know|say|report|summari[sz]e|explain|compare|give (?:me|us)|confirm)\b/i,
  statement:
    /^(?:\S+ ){0,6}?(?:is|are|was|were|has|have|had|am|does|did|says?|said|seems?|keeps?|just|\w+n['’]t)\b|^\S*\d\S* [a-z]+(?:s|ed)\b|^(?:i|we|my|our|it|this|that|there|he|she|they|the)\b/i,
  /** A statement that asks for something all the same. */
  wish: /\b(?:should|must|needs?|wants?|would like|has to|have to|ought|asked|asks)\b|['’]d like/i,
  /** An order whose verb does not come first. */
  buriedVerb:
    /\b(?:(?:should|must|to) be|needs?|(?:want|need|like) (?:\S+ ){0,3}\S+) (\w+(?:ed|ing))\b|^get (rid)\b|\b(?:wants|needs|would like) to (\w+)/i,
  sequence: 'then',
  /** Their full stop ends no sentence. */
  titles: 'dr mr mrs ms prof',
  insideName: /^of the$/,
  /** "One" as a thing, and not as a number. */
  loneOne: /^(?!for |add |order |buy |to |by )\S+ one(?:\W*$|\W\W| (?:for|to|and|from|with|in|on|at|as|that|about)\b)/i,
  /** Verbs of looking that say nothing of what is looked at. */
  looking: 'get look find check show list search fetch read tell see view give pull retrieve display',
  /** Verbs that only add a detail to the order before. */
  detailing: 'add include call name title',
  /** Verbs that leave the deed to their object: "issue a refund". */
  performing: 'issue process do start request perform initiate take give make run',
  particles: 'up back down out in',
  undoing: /^(?:un|dis)[a-z]{3}/,
  partly: 'part partial partially some',
  /** It sounds like a look-up, and is none. */
  checksIn: /^check_?(?:in|out|In|Out)(?![a-z])/,
  giving: 'give send',
  extending: 'extend renew prolong snooze postpone delay',
  lessening: 'reduce decrease lower subtract deduct remove',
  oneUnit: /(?<!half )\ban?(?= (?:minute|hour|day|week|month|night)\b)/i,
  invoking: 'call use run invoke',
  /** A sentence on how to answer, which asks for no call. */
  manner:
    /^(?:keep (?:it|the answer) (?:short|brief)|be (?:brief|concise|quick)|use your tools|thanks?(?: you)?(?: \w+){0,3})$/i,
  objects: 'it them him her',
  telling: 'tell',
  replying: 'reply respond',
  reminding: /\bremind (?:me|us) [^,.]{0,40}$/i,
  topic: 'about regarding',
  negation: 'no not without false off t',
  /** Words, and the terms of the options that they switch off. */
  opposites: 'hide:visibl private:public public:privat silently:notifi quietly:notifi',
  measures:
    '%:percent percent:percent percentage:percent kg:kg kilograms:kg kilos:kg lb:lb lbs:lb g:g grams:g oz:oz ounces:oz ml:ml ' +
    'millilitres:ml milliliters:ml l:l litres:l liters:l km:km kilometers:km kilometres:km miles:mi cm:cm inches:in celsius:c fahrenheit:f mb:mb gb:gb',
  counting: 'last first top latest recent',
  /** Names of tools that change whatever they are given. */
  editorName: /(?:^|[._-])(?:update|edit|modify|set|change|patch|control|adjust|toggle)(?![a-z])/,
  /** A listed verb that is better read as two words. */
  verbWithMore: /(?!)/,
  /** The rest of the sentence is a text to pass on. */
  saying:
    /\b(?:saying(?: that)?|that says|to say(?: that)?|(?:telling|letting) (?:him|her|them)(?: know)?(?: that)?|because(?: of)?|due to|(?:with(?: the| a)?|and the) (?:message|note|text|body|comment|reason)(?: that| of)?|reason(?: is)?)[:,]? |(?<=\b(?:tell|notify|remind|text|message|email|inform|let|note|comment|reply)\b(?! me\b| us\b)[^,]{0,50} )that |(?<=\b(?:log|summary|note|comment|message|text|reply|post|body|task|todo|reminder|send|email|tell)\b[^,:]{0,50}): |(?<=\bremind (?:me|us) [^,]{0,40})(?<= )to /i,
  /** What may be sent as a whole: "email the result to…". */
  findings: 'it them result results summary details findings report',
  pronouns: 'it its them their him his her that this those these both same one there',
  articles: 'a an the my our your his her their its this that',
  prepositions: 'to into onto from in on at for with by of as about under until between and per via over off up down',
  /** Words that say nothing about which call is meant. */
  filler:
    'please now right away immediately asap currently current new up out back again too also thanks me us just quick ' +
    'quickly full details detail info information like know look looks going get got let am m re ll ve d exactly ' +
    'really entirely completely permanently worth id number no saying says labelled labeled pointing lasting another more anything something ok okay',
  /** They stand between an argument's name and its value. */
  linkers: 'is id number no named called titled code the a an',
  naming: 'named called titled entitled',
  every: 'all every each them both those these their',
  first: 'first top',
  /** A value or a choice that takes working out. */
  vague:
    /\b(?:half|double|twice|triple|cheapest|oldest|newest|earliest|latest|largest|smallest|biggest|highest|lowest|best|worst|most|least|last|older|newer|than|or|not|rest|remaining|other|others|second|third|later|earlier|before|after|usual|else)\b/i,
  on: 'on enable activate true yes lock start',
  off: 'off disable deactivate false no without not unlock stop',
  /** They say that something is to change, and leave the rest to the values. */
  setting:
    'set change update edit modify make mark put switch turn adjust move correct fix bump raise lower increase decrease reduce flag give use',
  /** Words that may stand for each other, joined by slashes. */
  alike:
    'create/add/make/open/file/log/record/register/new/raise/submit/save/insert/write/put/place/enter/setup/leave/post/jot ' +
    'book/reserve/schedule/arrange/create/make/setup/hold/place/request submit/request/file order/buy/purchase/place/reorder delete/remove/erase/drop/trash/discard/rid/destroy ' +
    'send/email/mail/message/text/notify/tell/post/dm/ping/let/sms/shoot reply/respond/answer cancel/void/abort/revoke ' +
    'stop/halt/shut/shutdown/end kill/terminate restart/reboot/bounce start/begin/launch/trigger/run/execute/kick/boot ' +
    'update/change/edit/modify/set/adjust/correct/amend/replace/fix move/transfer/relocate transfer/send/wire/pay pay/settle ' +
    'refund/reimburse complete/finish/done/tick close/resolve/closed assign/reassign/give/hand reschedule/move/push/postpone ' +
    'disable/deactivate/suspend enable/activate reject/deny/decline approve/accept enroll/enrol/register/signup/sign ' +
    'deploy/ship/release remind/reminder/set play/put renew/extend copy/duplicate tag/label freeze/block dim/brightness ' +
    'generate/create/produce/issue comment/note',
  /** Things that may stand for each other. */
  topics:
    'weather/forecast/rain/raining/temperature/sunny/snow/cold/hot/warm/umbrella/wind price/cost/much/quote/trading/worth ' +
    'stock/inventory/left/units/available/availability/many balance/money/much/funds event/meeting/appointment/calendar/schedule/agenda/call ' +
    'vacation/leave/pto/holiday ticket/issue/bug task/todo booking/reservation parcel/package/shipment/delivery/track/tracking/where ' +
    'user/member/account/person customer/client employee/staff mail/email/inbox/message song/track/music/play book/wrote/author ' +
    'file/document note/comment/memo repo/repository server/instance/machine/host/vm light/lamp product/item ' +
    'quantity/qty/count/units/copies guests/people/party/persons/size/adults/seats location/city/place/where ' +
    'temperature/degrees/thermostat percent/brightness/level/volume define/definition/mean/meaning/dictionary ' +
    'calculate/calculator/times/plus/minus/divided/multiplied/math time/clock body/message/text/content/note/comment status/state',
  /** A search of one of these can be asked anything. */
  knowledge: 'web internet article document wiki wikipedia knowledge kb handbook faq help',
  from: 'from between since',
  to: 'to into onto until through till as',
  at: 'in at on near inside',
  with: 'with for by',
  by: 'by',
  about: 'about for regarding',
  of: 'of',
  possessive: 's',
  numerals:
    'zero:0 one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 eleven:11 twelve:12 fifteen:15 twenty:20 thirty:30',
  months: 'jan feb mar apr may jun jul aug sep oct nov dec',
  /** A day that only a calendar can turn into a date. */
  day: /\b(?:today|tonight|tomorrow|yesterday|(?:(?:next|this|last) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this|last) (?:week(?:end)?|month|year))\b/i,
  /** Several words that make one value. */
  compound:
    /\b(?:(?:living|dining|laundry|family|guest) room|\d{1,5} (?:[a-z]+ ){1,3}(?:street|st|road|rd|lane|avenue|ave|drive|way|square|boulevard|blvd)\b(?:, (?!and|then|please)[a-z]+(?=[.,]|$))?)/i,
  /** Words and the codes that an argument may want in their place. */
  codes:
    '$:USD dollar:USD dollars:USD €:EUR euro:EUR euros:EUR £:GBP pounds:GBP yen:JPY yuan:CNY english:en french:fr ' +
    'german:de spanish:es italian:it japanese:ja chinese:zh portuguese:pt korean:ko celsius:c fahrenheit:f',
  money: '$ € £ ¥ dollar dollars usd euro euros eur pounds gbp bucks',
  /** Units of time, in seconds. */
  units:
    'second:1 seconds:1 sec:1 minute:60 minutes:60 min:60 mins:60 hour:3600 hours:3600 day:86400 days:86400 week:604800 weeks:604800',
  operators: 'times:* x:* ×:* multiplied:* plus:+ minus:- divided:/ over:/ ÷:/',
  /** A clock time, and the words that put it after noon. */
  clock: /\b\d\d?(?::\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b|\bnoon\b/i,
  afternoon: /pm|noon/i,
  halfPast: /half past/i,
  writtenDate:
    /\b(?:\d\d?(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)? \d\d?(?:st|nd|rd|th)?)\b(?:,? \d{4}\b)?/i,
  waits: /\b(?:wait|until|poll|once it|when it)\b/i,
  wantsEvidence: /\b(?:evidence|proof|prove|quote|cite|verify|show (?:\w+ ){0,3}output)\b/i,
  guess: /\b(?:i (?:think|guess|suspect|bet|reckon)|my guess|probably|maybe|perhaps|might be)\b/gi,
  /** "Ask the editor to…" */
  addressing: /^(?:ask|have|tell|get|let|use) (?:the )?(\S+) (?:to )?/i,
  pagingWord: /next|more|page|cursor/i,
  pageOf: /page ?\d+ ?(?:of|\/) ?\d+/i,
  morePages: /(?<!no )more (?:results|pages|items) (?:are )?available/i,
};

export const chineseTasks = {
  courtesy:
    /^(?:请问|请你?|麻烦你?|帮我|帮忙|给我|替我|我想要?|我要|我需要|首先|先|然后|接着|再|并且?|最后|顺便|同时|另外|之后|也|你好|谢谢)/,
  joiners: '然后 并且 并 再 接着 之后 顺便 同时',
  listing: '、 和 与 及',
  condition: /如果|假如|要是|若|除非|除了|否则|只有|只要|的话|以外|之外|一旦/,
  correction: /^(?:不对|算了|等等|但|不过|保留)/,
  forbids: /^(?:不要|不许|不得|禁止|请勿|别|不用)/,
  question: /吗|是否|为什么|为何|能不能|能否|如何|怎么|怎样|什么|多少|哪|谁|几|呢$|了没|有没有/,
  reporting: /^(?:告诉我|总结|汇报|说明|比较)/,
  statement: /^(?:我|这|那|他|她)|[是很]|已经|了$/,
  wish: /需要|想要|应该|必须|要求/,
  saying:
    /(?:内容|正文|原因|理由|备注)(?:[是为写][:：]?|[:：])|因为|告诉[他她]们?|(?<=待办|事项|备注|消息|短信|提醒)[:：]|说(?!明)[:：]?/,
  findings: '结果',
  topic: '关于',
  looking: '查 查询 查看 看 获取 搜索 查找 找',
  verbWithMore: /^发[^送布]|^.[到成为]$/,
  pronouns: '它 他 她 它们 他们 这个 那个 该 其',
  prepositions: '把 将 给 从 到 至 为 成 在 向 往 去 和 与 及 用 对',
  filler:
    '一下 一个 一条 一封 一张 一份 一辆 的 了 吗 呢 吧 是 有 我 我的 我们 请 帮我 现在 目前 当前 信息 详情 情况 什么 多少 怎么样 如何 ' +
    '哪里 哪些 哪 谁 是否 有没有 还 都 里 掉 个 件 张 份 条 位 台 号 编号 看看 能 可以',
  linkers: '是 号 编号 名为 叫',
  naming: '名为 叫',
  every: '所有 全部 每个',
  first: '第一个',
  vague: /一半|两倍|最|或|其他|其余|剩下/,
  on: '打开 开启 启用 开',
  off: '关闭 关掉 禁用 关',
  setting: '设置 设 改 修改 更改 更新 调 调整 换 标记',
  alike:
    'create/add/创建/新建/添加/新增/加/建/记录/提交/加入 book/预订/预约/预定/订/安排 delete/remove/删除/删掉/移除/删 ' +
    'send/发送/发/通知 cancel/取消/撤销/退订 update/set/修改/更改/更新/设置/改/设/调/调整/换 transfer/转账/转/汇款 ' +
    'refund/退款/退 restart/重启 close/closed/关闭 assign/分配/指派 pay/支付/付款/缴 play/播放 remind/提醒 move/移动/移 ' +
    'approve/批准 complete/done/完成 translate/翻译 convert/换算/转换/兑换 call/呼叫/叫',
  topics:
    'weather/天气/气温/下雨 balance/余额 parcel/package/track/快递/物流/包裹 temperature/温度/度/空调 light/灯 brightness/亮度 ' +
    'guests/people/人数/人 quantity/数量 priority/优先级 title/subject/标题/主题 high/高 low/低 urgent/紧急 admin/管理员 role/角色 sms/短信 book/作者',
  from: '从',
  to: '到 至 给 为 成 向 往 去',
  at: '在',
  with: '和 与',
  about: '关于',
  possessive: '的',
  numerals: '两:2 三:3 四:4 五:5 六:6 七:7 八:8 九:9 十:10',
  day: /[今明后昨][天晚]|[本这下上]?(?:周|星期)[一二三四五六日天]|[本这下上]个?[周月]/,
  codes: '美元:USD 欧元:EUR 人民币:CNY 日元:JPY 英镑:GBP 英文:en 英语:en 中文:zh 日语:ja 法语:fr',
  money: '元 块 美元 欧元 人民币',
  units: '秒:1 分钟:60 小时:3600 天:86400',
  operators: '乘以:* 乘:* 加:+ 减:- 除以:/',
  clock: /(?:[上中下]午|[早晚]上)? ?\d\d?点(?:半|\d\d?分?)?/,
  afternoon: /下午|晚上/,
  halfPast: /半/,
  writtenDate: /(?:\d{4}年)?\d\d?月\d\d?[日号]/,
  waits: /等待|直到|等到/,
  wantsEvidence: /证据|引用|证明|验证/,
  guess: /我猜|我觉得|可能|估计|也许|怀疑/,
  pagingWord: /页/,
  pageOf: /第 ?\d+ ?(?:\/|页，共) ?\d+/,
  morePages: /还有更多/,
};

/** What an argument takes, by its name. Some are held against its description too. */
export const englishArgumentNames = {
  generic: /^(?:id|name|title|key|number|code|path|slug)$/,
  place:
    /city|location|place|room|region|zone|country|venue|area|address|destination|namespace|env|folder|warehouse|store|repo|project|list|channel|restaurant|hotel/i,
  person:
    /name|user|assignee|owner|guest|attendee|customer|patient|employee|member|person|author|artist|doctor|recipient|contact|agent|participant/i,
  starts: /^(?:start|begin|check.?in|depart(?!ment)|since|pick.?up)/i,
  ends: /^(?:end(?!point)|check.?out|return|until|drop.?off)/i,
  moment: /^(?:when|due|deadline)|time$|_at$/i,
  switch: /^(?:is_?)?(?:on|enabled?|active|state|power|locked|value)$/i,
  email: /^\S*e?mail(?:_?address)?s? |^(?:\S+ +){1,4}e-?mail(?: address|\W*$)|^\S+ email /i,
  recipient: /^(?:to|recipients?)$/,
  reference: /(?:code|plate|tag|serial)$/i,
  signed: /delta|negative|^change|^adjust/i,
  phone: /phone|mobile/i,
  money: /cost|budget|fee|salary|limit/i,
  currency: /currency|lang/i,
  quantity: /quantity|qty|count|amount/i,
  limit: /limit|^max|^top|^tail|_results$/i,
  difference: /delta|change|adjust|amount|days|weeks|months|by/i,
  reason: /reason/i,
  details: /description|body/i,
  code: /\bcode\b|ISO|\b[A-Z]{3}\b|['" ](?:en|fr|es|de)\b|currency/,
  capitals: /IATA|airport code|ticker/i,
  calendarDate: /date|ISO|YYYY/i,
  anyDay: /today|tomorrow|day\b/i,
  example: /e\.g|such as|like|example/,
};

export const chineseArgumentNames = { place: /城市|地点|房间|地址/, person: /姓名|联系人/ };
