// The English words by which the mock drafts a plan from a task.

/** What the mock looks for in a task. */
export const tasks = {
  /** Words before an order that add nothing to it. */
  courtesy:
    /^(?:please|pls|plz|kindly|and|but(?! only| not)|so|then|first|second|now|also|just|next|finally|lastly|afterwards?|after that|quick(?:ly| question| one)?|(?:hi|hello|hey)(?: there| team)?|(?:good )?morning|ok|okay|yo|ugh|oh|um|btw|fyi|thanks(?: a lot| so much| in advance)?|thank you|thx|cheers|go ahead(?: and)?|while you['’]re at it|(?:once|when) (?:that['’]s |that is |you['’]re |you are |it['’]s )?done|when you (?:can|get a \w+)|if (?:possible|you can)|(?:can|could|would|will) (?:you|u|someone)|(?:can|could) we|you can|help me|let['’]s|try to|(?:i )?need (?:someone|somebody) to|get(?= rid)|(?:don['’]t|do not) forget to|(?:be|make) sure to|(?:(?:i|we) ?)?(?:need|want|have|would like|['’]d like)(?: you)? to)\b/i,
  /** Where a clause may end, and where it always does. */
  joiners: ', ， : - – — and then but so',
  sequence: 'then',
  /** Between the items of a list. */
  listing: ', and & plus',
  between: /\bbetween $/i,
  condition:
    /(?<!\b(?:check|see|me|know|out|say|ask|confirm|verify|wonder|wondering) )\bif\b|\b(?:unless|otherwise|provided|providing|as long as|so long as|in case|assuming|depending|whichever|whenever|except|excluding|apart from|other than|but not|but (?:keep|leave|skip)|only (?:when|after|once|where)|as soon as|^(?:before|after|while) (?:you|we)|or else|should (?:it|there|they))\b|\b(?:when|once|after) (?:it|they|he|she|the \w+) (?:is|are|has|have|\w+s)\b/i,
  /** It takes back or narrows what was just said. */
  correction:
    /^(?:actually|no,|wait$|wait[,!]|oops|scratch that|never ?mind|on second thought|i meant?|make that|only|but\b|except|unless|not\b|hold off)/i,
  forbids: /^(?:do not|don['’]t|never|no need to|without|(?:leave|keep|skip)(?! an? | it short))\b/i,
  question:
    /^(?:why|hows?|whats?|which|when|wheres?|who|whose|whether|is|are|was|were|does|did|do (?:i|we|you|they)|am i|has|have (?:i|we|you|they|the|any)|will|would|can|could|should|may|any(?:thing)?|know|(?:give|tell|let) (?:me|us)(?! an? (?:refund|table|ride))|(?:pull|bring) up|find out|(?:i(?:['’]m| am| was)? )?(?:wonder(?:ing)?|curious|looking for)|(?:\w+ ){1,4}(?:wants?|needs?) to know)\b/i,
  /** It asks about what has been found, and for no call of its own. */
  reporting: /^(?:tell (?:me|us)|let (?:me|us) know|say|report|summari[sz]e|explain|compare|give (?:me|us)|confirm)\b/i,
  /** It opens with who or what it is about, and not with a verb. */
  subject:
    /^(?:i|we|my|our|it|its|this|that|there|he|she|they|the|his|her|their)\b|^\w+ (?:\S*\d\S* )?(?:is|are|was|were|has|have|had|\w+n['’]t|should|needs|wants|says|keeps|arrived|came)\b/i,
  statement:
    /\b(?:is|are|was|were|has|have|had|am|does|did|says?|said|seems?|keeps?|just|got|went|came|left|lost|broke|met|spent|bought|forgot|found|sorry|\w+n['’]t)\b|^(?:\S+ ){0,3}[a-z]{2,}[^e]ed\b|^(?:i|we|my|our|it|this|that|there|he|she|they|the)\b/i,
  /** A statement that asks for something all the same. */
  wish: /(?<!n['’]t |not |longer )\b(?:should|must|needs?|wants?|would like|has to|have to|ought|asked|asks|asking)\b|['’]d like/i,
  /** A sentence on how to answer, which asks for no call. */
  manner:
    /^(?:keep (?:it|the answer) (?:short|brief)|be (?:brief|concise|quick)|use your tools|thanks?(?: you)?(?: \w+){0,3})$/i,
  /** Their full stop ends no sentence. */
  titles: 'dr mr mrs ms prof',
  /** What follows is a text to pass on. */
  saying:
    /\b(?:saying|that says|to say|(?:and )?tell(?:ing)? (?:him|her|them)|let(?:ting)? (?!me|us)(?:\S+ ){1,3}know|containing|(?:with(?: the| a)?|and(?: the)?) (?:message|note|text|body|comment|content|description)|asking(?: him| her| them)?)(?: that)?[:,]?$|\b(?:tell|notify|remind|text|message|email|inform|note|comment|reply|post|announce|send)\b(?! me\b| us\b)[^,]{0,60} that$|\b(?:log|summary|note|comment|message|text|reply|post|body|task|todo|reminder|send|email|tell|description|query|run|slack|dm)\b[^,:]{0,60}:$/i,
  /** "Text Sam", before a whole sentence such as "I am late". */
  addressed: /^(?:tell|text|message|dm|ping) (?!me\b|us\b)(?:\S+ ?){1,2}$/i,
  sentence: /^(?:i|we|it|the \w+ (?:is|are|was|has|will))\b/i,
  because: /\b(?:because(?: of)?|due to|reason(?: is)?:?|since(?= \D))$/i,
  /** It asks for a search, of whatever there is to search. */
  seeking:
    /^(?:(?:i )?(?:need|want)|find|search|look|any|(?:do|have) (?:you|we)|(?:is|are) there)|\blooking for\b|\banything (?:about|on)\b/i,
  /** It asks for a thing, and not for a deed. */
  requesting: /\b(?:needs?|wants?|like|(?:can|could|may) (?:i|we) (?:get|have)) (?:an?|some|extra|more) /i,
  /** Verbs of looking that say nothing of what is looked at. */
  looking: 'get look find check show list search fetch read tell see view pull grab retrieve display confirm know',
  /** They say that something is to change, and leave the rest to the values. */
  setting:
    'set change update edit modify make mark put switch turn adjust move correct fix bump raise lower increase decrease reduce flag give upgrade downgrade promote demote push',
  /** Verbs that leave the deed to their object: "issue a refund". */
  performing:
    'issue process do start request perform initiate take give make run add create send place post set schedule file log submit',
  /** Verbs that only add a detail to the order before. */
  detailing: 'add include call name title use tell let ask say mention',
  /** In the names of tools that change whatever they are given. */
  editing: 'update edit modify set change patch control adjust toggle',
  lessening: 'reduce decrease lower subtract deduct remove take',
  invoking: 'call use run invoke',
  replying: 'reply respond',
  /** What follows the verb of an order. */
  objects: /^(?:the|an?|my|our|his|her|their|it|them|him|this|that|all|some|up|out|off|down|back|[A-Z].*)$/,
  it: 'it them',
  /** They describe a value, which it takes reasoning to work out: "what I need". */
  describing: 'what which whatever whichever why',
  owned: /\b(?:my|our)\b/,
  adding: 'add append',
  /** They mark a thing that exists already. */
  definite: 'the my our',
  /** It opens a sentence that asks for a deed, whatever its verb. */
  notLooking: /^(?:(?:i |we )?(?:need|want) an? |let['’]?s (?:have|do) |tell (?!me\b|us\b))/i,
  /** In a tool's name, they add nothing to its thing. */
  about: 'info detail statu record profil',
  one: 'a an',
  fetching: 'get fetch list download',
  howTo: /^how (?:do|can|should|would|to) /i,
  /** A word that only links a value to the rest. */
  participle: /^(?:\w{3,}(?:ed|ing)|born)$/,
  adverbs: 'up out back down',
  opposites: 'private:public public:private',
  company: /\b(?:inc|corp|ltd|llc|gmbh|labs|group)\b/i,
  particles: 'up back down out in on off',
  /** Names of tools that sound like a look-up, and are none. */
  acting:
    /^(?:check_?(?:in|out|In|Out)|skip|play|pause|resume|mute|snooze|like|follow|join|return(?=_(?:book|item|order)))(?![a-z])/,
  /** A listed verb that is better read as two words. */
  verbWithMore: /(?!)/,
  /** What may be sent as a whole: "email the result to…". */
  findings: 'it them result results summary details findings report',
  pronouns: 'it its them their him his her that this those these both same one there',
  prepositions: 'to into onto from in on at for with by of as about under below until between per via over',
  /** Words that say nothing about which call is meant. */
  filler:
    'probably around roughly pretty anymore actually maybe kindly simply seems keeps already still been please pls plz off now right away immediately asap currently up out back down again too also thanks me us just quick ' +
    'quickly like going gonna got let am m re ll ve d exactly really id number no saying says titled entitled containing ' +
    'anything something everything ok okay whats wheres hows u im both ahead well instead here due reason asking telling',
  /** Words that a call can do without, and that a text may hold. */
  harmless:
    'arriving leaving starting departing returning access only moment customer new current full details detail info information entirely completely permanently worth another more whole one ending ' +
    'recent latest available result results summary give mark make set account next upcoming exist want wants need needs should',
  /** They stand between an argument's name and its value. */
  linkers: 'is s id number no named called titled code the a an my our : = # as should be',
  naming: 'named called titled entitled',
  topic: 'about regarding',
  endsTopic: 'with and as priority',
  insideName: 's of de la van von',
  asking: 'where much many',
  all: 'all every everything everyone',
  every: 'all every each them both those these',
  first: /\bthe (?:first|top)\b/i,
  counting: 'last first top latest recent',
  fresh: 'new',
  current: /^this /i,
  now: 'today tonight',
  /** A value or a choice that takes working out. */
  vague:
    'half double twice triple cheapest oldest newest earliest largest smallest biggest highest lowest best worst most ' +
    "least last first older newer than or not don't never without rest remaining other others second third later earlier " +
    'before after usual else part partial',
  negation: "no not without don't non never",
  on: 'on enable activate true',
  off: 'off disable deactivate false',
  /** Words that may stand for each other, joined by slashes. */
  alike:
    'create/add/make/open/file/log/record/register/new/raise/submit/save/insert/write/put/place/enter/setup/leave/post/jot ' +
    'book/reserve/schedule/arrange/create/make/setup/hold/place/request submit/request/file order/buy/purchase/place/reorder delete/remove/erase/drop/trash/bin/discard/rid/destroy ' +
    'send/email/mail/message/text/notify/tell/post/dm/ping/let/sms/shoot reply/respond/answer cancel/void/abort/revoke cancel/delete/remove ' +
    'lend/checkout/borrow/loan share/grant flag/report archive/hide water/irrigate ack/acknowledge mute/silence/snooze ' +
    'rate/review subscribe/signup/add unsubscribe/remove remove/takeoff/takeout publish/post escalate/raise ' +
    'signup/book retry/rerun/redo stop/turnoff start/turnon wake/alarm backup/snapshot rollback/revert stop/halt/shut/shutdown/end kill/terminate restart/reboot/bounce start/begin/launch/trigger/run/execute/kick/boot ' +
    'update/change/edit/modify/set/adjust/correct/amend/replace/fix move/transfer/relocate transfer/send/wire/pay pay/settle ' +
    'refund/reimburse complete/finish/done/tick close/resolve/closed/done skip/next turnoff/switchoff/shutoff/disable turnon/switchon/enable pause/hold assign/reassign/give/hand reschedule/move/push/postpone ' +
    'disable/deactivate/suspend enable/activate reject/deny/decline approve/accept enroll/enrol/register/signup/sign ' +
    'deploy/ship/release remind/reminder/set play/put renew/extend copy/duplicate tag/label freeze/block dim/brightness ' +
    'generate/create/produce/issue comment/note',
  /** Things that may stand for each other. */
  topics:
    'urgent/high/urgency job/role/position/opening nutrition/calories/protein/carbs flight/fly/plane hotel/stay/accommodation restaurant/eat/dinner recipe/cook/dish ' +
    'transaction/spend/spent/payment/purchase/charge expense/spend/spent/spending balance/owe/owed/due invoice/bill ' +
    'slot/free/availability/available/opening hours/open/opening/close route/directions/drive/far/distance news/headlines ' +
    'movie/film course/class grade/score/marks doctor/dr car/vehicle photo/picture/image policy/rules log/logs/lines ' +
    'departure/train/bus/leave currency/exchange/rate subscription/plan/membership contact/phone/person alarm/wake ' +
    'energy/power/electricity weather/forecast/rain/raining/temperature/sunny/snow/cold/hot/warm/umbrella/wind price/cost/much/quote/trading/worth ' +
    'stock/inventory/left/units/available/availability/many balance/money/much/funds event/meeting/appointment/calendar/schedule/agenda/call ' +
    'vacation/leave/pto/holiday ticket/issue/bug task/todo booking/reservation parcel/package/shipment/delivery/track/tracking/where ' +
    'user/member/account/person customer/client employee/staff mail/email/inbox/message song/track/music/play book/wrote/author ' +
    'folder/directory/dir/path pr/prs/pull prod/production dev/development file/document note/comment/memo repo/repository server/instance/machine/host/vm light/lamp product/item ' +
    'quantity/qty/count/units/copies guests/people/party/persons/size/adults/seats location/city/place/where ' +
    'temperature/degrees/thermostat percent/brightness/level/volume define/definition/mean/meaning/dictionary ' +
    'calculate/calculator/times/plus/minus/divided/multiplied/math time/clock body/message/text/content/note/comment status/state',
  /** A search of one of these can be asked anything. */
  knowledge: 'web internet article document wiki wikipedia knowledge kb handbook faq help',
  people: 'contact user customer employee person people directory',
  from: 'from between since arriving starting',
  to: 'to into onto until through till as leaving returning',
  at: 'in at on near inside for',
  with: 'with for by',
  under: 'under below',
  numerals:
    'zero:0 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 eleven:11 twelve:12 fifteen:15 twenty:20 thirty:30',
  months: 'jan feb mar apr may jun jul aug sep oct nov dec',
  /** A day that only a calendar can turn into a date. */
  day: /(?<!called |named |titled )\b(?:today|tonight|tomorrow|yesterday|(?:(?:next|this|last) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this|last) (?:week(?:end)?|month|year))\b/i,
  address:
    /\b(?:living|dining|laundry|family|guest) room\b|\b\d{1,5}[a-z]? (?:[a-z]+ ){1,3}(?:street|st|road|rd|lane|ln|avenue|ave|drive|way|square|terrace|court|boulevard|blvd)\b(?:,? (?!(?:and|then|please|for|on|at|to|from|in|with|instead)\b)\w+(?: \w+){0,2}(?=[.,]|$))*/i,
  /** A number, which a unit may follow at once. */
  number:
    /\b(?:half )?an?(?= (?:minute|hour|day|week)\b)|-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?=(?:-?(?:kg|g|lbs?|ml|km|mi|gb|mb|mg|c|f|h|mins?|minutes?|hours?|days?|weeks?|nights?|stars?))?(?![\w@/:-]|\.\w))/i,
  /** Words and the codes that an argument may want in their place. */
  codes:
    '$:USD dollar:USD dollars:USD €:EUR euro:EUR euros:EUR £:GBP pounds:GBP yen:JPY yuan:CNY english:en french:fr ' +
    'german:de spanish:es italian:it japanese:ja chinese:zh portuguese:pt korean:ko celsius:c fahrenheit:f',
  money: '$ € £ ¥ dollar dollars usd euro euros eur pounds gbp bucks',
  percent: '% percent',
  /** Units other than those of time, each with its short form. */
  measures:
    'ounce:oz ounces:oz oz:oz gram:g grams:g g:g kg:kg kilos:kg lb:lb lbs:lb cup:cup cups:cup mile:mi miles:mi mi:mi km:km ' +
    'litre:l litres:l liter:l liters:l ml:ml gb:gb mb:mb mg:mg c:c celsius:c f:f fahrenheit:f',
  counters: 'percent degree degrees unit units x',
  /** Units of time, in seconds. */
  units:
    'second:1 seconds:1 sec:1 minute:60 minutes:60 min:60 mins:60 hour:3600 hours:3600 day:86400 days:86400 week:604800 weeks:604800',
  operators: 'times:* x:* ×:* multiplied:* plus:+ minus:- divided:/ over:/ ÷:/ %:/100*',
  /** A clock time, and the words that put it after noon. */
  clock: /\b\d\d?(?::\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b|\bnoon\b/i,
  afternoon: /pm|noon/i,
  halfPast: /half past/i,
  writtenDate:
    /\b(?:january|february|march|april|may|june|july|august|september|october|november|december) \d{4}\b|\b(?:\d\d?(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)? \d\d?(?:st|nd|rd|th)?)\b(?:,? \d{4}\b)?/i,
  waits: /\b(?:wait|until|poll|once it|when it)\b/i,
  wantsEvidence:
    /\b(?:evidence|proof|prove|quote|cite|verify|check your work|show (?:\w+ ){0,3}output|(?:real|actual) (?:\w+ )?(?:output|results?))\b/i,
  guess: /\b(?:i (?:think|guess|suspect|bet|reckon)|my guess|probably|maybe|perhaps|might be)\b/gi,
  /** "Ask the editor to…" */
  addressing: /^(?:ask|have|tell|get|let|use) (?:the )?(\S+) (?:to )?/i,
  pagingWord: /next|more|page|cursor/i,
  pageOf: /page ?\d+ ?(?:of|\/) ?\d+/i,
  morePages: /(?<!no )more (?:results|pages|items) (?:are )?available/i,
};

/** What an argument takes, by its name. Some are held against its description too. */
export const argumentNames = {
  absolute: /\babsolute\b/i,
  overwriting: 'overwrit',
  generic: /^(?:id|name|titl|kei|number|code|path|slug|no)$/,
  name: /name|title|subject|^path$/i,
  negative: /^(?:avoid|no|skip|exclude|without|hide)(?![a-z])/,
  /** It takes a code that the mock cannot work out from a name. */
  coded: /IANA|letter code|ISO ?(?:639|3166|4217)/i,
  place:
    /city|location|place|compan|bucket|group|queue|board|database|room|region|zone|country|venue|area|address|destination|namespace|env|folder|warehouse|store|repo|project|list|channel|restaurant|hotel/i,
  person:
    /name|user|assignee|owner|guest|attendee|customer|patient|employee|member|person|author|artist|doctor|recipient|contact|agent|participant/i,
  starts: /^(?:start|begin|check.?in|depart(?!ment)|since|pick.?up)/i,
  ends: /^(?:end(?!point)|check.?out|return|until|drop.?off)/i,
  switch: /^(?:is_?)?(?:on|enabled?|active|state|power|locked|value)$/i,
  email: /^\S*e?mail(?:_?address)?s? |^(?:\S+ +){1,4}e-?mail(?: address|\W*$)|^\S+ email /i,
  recipient: /^(?:to|recipients?)$/,
  signed: /delta|negative|^change|^adjust/i,
  phone: /phone|mobile/i,
  capitals: /IATA|airport code|ticker/i,
  example: /e\.g|such as|like|example/,
  firstName: /^(?:first|given)_?name/i,
  lastName: /^(?:last|family|sur)_?name/i,
  orName: /name or|or name/i,
  program: /\bSQL\b|SELECT|^(?:expr|formula|code|script|sql)/,
  content: /content|body|code/i,
  /** It takes words, and no bare number. */
  worded: /city|location|place|name|item|product|user|person/i,
  owner: /^(?:owner|org)/,
  repository: /^repo/,
  quantity: /^(?:quantity|qty)$/,
  /** The argument that an order's object is for, and the one for what it is set to. */
  object: /^(?:(?:user_?)?name|key)$/i,
  value: /^(?:new_?)?value$/i,
  channel: /channel|^to$/i,
  version: /version|tag|release/i,
  party: /party|guests|people|passengers|seats|size/i,
  reference:
    /(?<!^|currency_|country_|language_|lang_|source_|zip_|postal_|post_|airport_|python_)code$|plate$|serial$|asset_?tag$/i,
  sum: /^(?:expr|formula|equation)/,
  date: /date|YYYY|^(?:when|due|deadline|start|end|check.?(?:in|out))(?![a-z])/i,
  moment: /^(?:when|due|start|end)(?![a-z])|^\S*(?:time|_at) |HH:MM|date-time/i,
  dateTime: /date.?time|date and time|ISO|THH|^(?:when|start|end) |^\S*_at /i,
  calendarDate: /^ date|ISO|YYYY/i,
  anyDay: /today|tomorrow|natural/i,
  duration: /duration|length/i,
  money: /cost|budget|fee|salary|dollar|USD/i,
  percent: /percent|%|100|brightness|volume|level/i,
  limit: /limit|^max|^top|^tail|count|lines|results$|^n$/i,
  upTo: /max|budget/i,
  code: /\bcode\b|ISO|\b[A-Z]{3}\b|['" ](?:en|fr|es|de)\b|currency/,
};
