// The English that Reins can read. Patterns match prose, and texts are lists of words with spaces between.
// Every other language gives some of the same keys, and `vocabulary.ts` joins them.
import { argumentNames, tasks } from './english-tasks';

const results = {
  /** The result opens by saying that the call did not work. */
  verdict:
    /^\W{0,3}(?:\w*(?:error|exception)\b(?! (?:rate|count|budget|log)s?\b|\W{1,3}(?:0|null|none|false)\b)|fatal\b|failed(?: to\b|[.!]?$)|(?:invalid|unsupported|cannot|can['’]t|could not|couldn['’]t|unable to|no such) |access denied|forbidden\b|unauthori[sz]ed\b|too many requests|rate limit(?:ed| exceeded| reached)|timed out|http\S* [45]\d\d\b|[45]\d\d (?:bad|conflict|forbidden|gateway|gone|internal|not found|service|too many|unauthori)|(?:call|command|connection|operation|request|service) (?:failed|refused|timed out|unavailable))|^.{0,160}\b(?:permission denied|no such file|command not found|operation not permitted)\b/i,
  /** Words of failure, which may as well be about the thing that was looked up. */
  trouble:
    /(?:error|exception|\b(?:fail(?:ed|ure|s)?|fatal|traceback|invalid|unsupported|denied|declined|abort(?:ed)?|refused|rejected|forbidden|unauthori[sz]ed|unavailable|blocked|killed|timed out|cannot|can't|could not|couldn't|unable to|no such|does(?: not|n't) exist|too many requests))\b(?<!\b(?:0|no|without) \w{1,30})(?!\W{1,3}(?:0|null|none|false)\b)|\b(?:exit|return)[ _]?(?:code|status)\W{1,3}[1-9]|\b(?:http(?:\/[\d.]{1,3})?|status)\W{1,3}[45]\d\d\b|\b(?:ok|success)\W{1,3}false/i,
  ended: /cancell?ed|expired|terminated|crashed|dead/i,
  errorKeys: 'error',
  stateKeys: 'status state result outcome phase',
  waiting:
    /\b(?:pending|queued|in[ _-]progress|processing|running|building|deploying|not ready|yet|waiting)\b|please wait|check (?:again|back)/i,
  unfinished:
    /\b(?:is_?)?(?:done|ready|finished|completed?)\W{1,3}false|(?:progress|percent|pct)\W{1,3}\d\d?\b|\b[A-Z][a-z]{2,20}[A-Z][a-z]{4,20}ing\b/,
  waitingState: /^(?!miss|fail|noth|warn)[a-z]+ing\b/i,
  over: /(?:status|state|phase)\W{1,4}(?:cancell?ed|expired|terminated|crashed|dead|fail|abort|reject|succe|complete|done|finished)|final\W{1,3}true/i,
  nothingFound:
    /\b(?:no|0|zero) (?:\w+ )?(?:results?|match(?:es)?|hits?|items?|records?|documents?|rows?)\b|\bnothing (?:was )?(?:found|match)|\bnot found\b/i,
  noEffect: /nothing (?:happen|chang)|no (?:effect|change)/i,
  done: /^\W{0,4}(?:ok|done)\b|\b(?:success(?:ful(?:ly)?)?|saved|stored|recorded|updated|created|written|wrote|edited|applied|sent|deleted|removed|added|moved|switched)\b/i,
  moreRemains: /(?:more|remaining)\W{1,3}true|more (?:remain|to go)/i,
  advice:
    /\b(?:try|tell|ask|use|call|instead|stop|suggest\w*|consider|contact|give up|report|answer|broaden|widen|check|only|covers?|do not|hint|next ?step|recommended\w*)\b/i,
  /** The label of a value that a call records about itself, and that says nothing about the task. */
  bookkeeping:
    /(?:^|[^a-z])(?:(?:req|request|trace|span|correlation|session|chunk)[ _-]?id|nonce|etag|time ?stamp|ts|elapsed|uptime|age|took|latency|duration|wall time|attempts?|retry|retries|tries|polls?|revision|rev|seq|serial|version|turn|heartbeat|pid|ttl|next[ _-]?(?:page|offset|token|cursor)|you have (?:sent|used|spent|\$)|used up|budget|tokens|credits|quota|rate[ _-]?limit)(?![a-z])/,
  exitedWithOne: /(?:(?:exit|return)[ _]?(?:code|status)|exited with (?:code|status))\W{1,3}1\b/i,
  retryAdvice: /\b(?:retry|wait)\b|retryAfter/i,
};

const failures = {
  missingInput:
    /\bmissing\b|\b(?:is|are) required\b|must (?:be )?(?:provide|suppl|specif)|\bask the (?:user|customer) (?:for|which|who|what)\b/i,
  forbidden: /permission|forbidden|unauthori[sz]ed|\bdenied\b|not.allowed|\b40[13]\b/i,
  final: /(?:do not|don['’]t|never) (?:retry|try)/i,
  absent:
    /not.?(?:be )?found|\bno (?:such|match|result)|n['o’]t exist|\bunknown (?!error|exception|failure|problem)\w|\b404\b/i,
  timeout: /timed?[ _-]?out|\b504\b/i,
  dropped:
    /conn(?:ection )?(?:was )?(?:reset|lost|closed|aborted|dropped|terminated)|fetch failed|(?:failed to fetch|^load failed)(?! \w)|network ?(?:error|request failed)|socket (?:hang ?up|(?:was )?closed)|other side closed|premature close|broken pipe|\bEPIPE\b|UND_ERR_SOCKET|(?:server|remote) ?disconnected/i,
  aborted:
    /(?:operation|request|signal) (?:was |is )?(?:aborted|cancell?ed)|aborted a request|abort_?err|ERR_CANCELED|^(?:aborted|terminated)(?! \w)/i,
  /** The request never reached its server. */
  unsent: /conn(?:ection )?refused|\bE(?:NOTFOUND|AI_AGAIN)\b/i,
  transient:
    /try again|\bretry\b|retry.?after|retryable\W{1,3}true|temporar|rate.?limit|too many requests|\b(?:429|50[23])\b|\bbusy\b|overloaded|unavailable|conn(?:ection )?refused|\block\b|(?:database|file|table) is locked|capacity|throttl|unreachable|no route|maintenance/i,
  /** An error made of these alone says that something failed, and not why. */
  vagueWords:
    'error err fail failure something went wrong unknown unexpected internal server occurred happened oops sorry ' +
    'exception problem issue request operation call complete process unable cannot couldn try again later retry bad ' +
    'invalid http status code message false true null undefined ok success unsuccessful while during fetch get ' +
    'load retrieve lookup look execute work didn broke generic system service nope result response gateway',
  vaguePhrases: /\b(?:not able|at this time)\b/i,
};

/** Words that mean much the same in a task, a tool's name or its description. */
const verbs = {
  search: 'search find query grep locate',
  list: 'list browse ls',
  fetch: 'get fetch read cat look lookup view show retrieve',
  read:
    'check inspect describe status load review track poll wait compare calculate compute convert translate count ' +
    'summarise summarize explain investigate analyse analyze verify tell examine research identify determine diagnose ' +
    'estimate display evaluate predict know',
  test: 'test lint',
  create: 'create add append draft write insert record generate start register comment remind',
  save: 'save upload export put',
  book: 'book schedule reserve',
  submit: 'submit',
  update:
    'update change edit modify set fix rename move replace correct patch apply assign enable disable toggle turn switch ' +
    'close reopen mark archive lock unlock raise lower increase decrease scale adjust reschedule approve reject',
  send: 'send email mail reply notify post publish forward message invite',
  deploy: 'deploy release restart reboot rollback merge push install migrate',
  run: 'run execute exec shell bash',
  pay: 'pay charge transfer buy purchase sell wire withdraw',
  refund: 'refund reimburse',
  cancel: 'cancel terminate kill revoke stop abort suspend ban shut deactivate unsubscribe void evict expel undo',
  delete:
    'delete remove drop purge erase wipe destroy clear clean cleanup tidy prune truncate discard reset rm rid nuke ' +
    'decommission dismiss demolish liquidate dispose shred flush overwrite uninstall',
};

const tools = {
  /** Verbs that are as often a thing: `refund_status` refunds nothing. */
  alsoNouns:
    'email mail message post reply book schedule record comment draft refund charge transfer purchase release test ' +
    'export upload change update patch switch lock start stop query review archive push merge deploy run close',
  pauses: 'sleep wait await pause delay',
  warning: /\b(?:do not|don['’]t|never|not (?:for|to be|meant|intended)|avoid)\b/,
  bounds: /\b(?:outside|other than|unless|except|beyond|not in|explor\w*|brows\w*|follow\w*|imports?|unrelated|only)\b/,
  onlyWhatIsAsked: /\bonly (?:\w+ ){0,6}(?:named|asked|mentioned|listed|changed|in the (?:task|diff|request))\b/,
  onRequest:
    /\b(?:only|unless|until)\b[^.]{0,80}\b(?:asks?|asked|request(?:s|ed)?|confirm(?:s|ed)?|explicit(?:ly)?|told)\b|(?:\bnot|\bnever|n['’]t)\b[^.]{0,80}\b(?:questions?|[ei]nquir\w+|asks?|asking|eligib\w+)\b/,
  /** A verb and its object, whatever the verb. */
  order: /^(?:please )?[a-z]+ (?:off |up |down |out )?(?:an?|the|all|every|my|our) /,
  /** A description that opens with a thing, and not with an order. */
  thing: /^(?:the|an?) /,
  irreversible:
    /cannot be (?:undone|recalled)|can['’]t be undone|irreversibl|permanently|for (?:good|ever)\b|forever|(?:is|are|be) lost|(?<!non-?|not )(?:destructive|dangerous)/,
  readOnly: /read-only/,
  polls: /\b(?:poll|until)\b/,
  /** In "Not for refunds, or exchanges: use X": where the list ends, what parts it, and what is filler. */
  useInstead: /[:(]|, (?:use|call|try)\b/,
  or: /,|\bor\b/,
  useFor: /\bcall\b/g,
};

/** What an argument is for, by its name in lower-case words. The first that fits wins. */
const roles = {
  page: /\b(?:page|cursor|offset|token|after)\b(?! (?:id|title|name|url))/,
  find: /^(?:find|before|old(?: .*)?|search text)$/,
  replace: /^(?:replace(?:ment)?(?: .*)?|new (?:str|string|text|code))$/,
  email: /\b(?:e?mail(?: address)?|recipients?|cc)$/,
  url: /\b(?:ur[li]s?|link)$/,
  id: /\b(?:ids?|number|no|key|sku|ref|reference|uuid|identifier)$/,
  path: /\b(?:paths?|files?|file ?name|filepath|dir|directory|folder)$/,
  date: /\b(?:date|day|month|since|until)$|^date of/,
  time: /\btime$/,
  query: /\b(?:q|query|keywords?|terms?|search|topic|pattern)$/,
  command: /\b(?:command|cmd|script|sql|expression)$|^(?:(?:source|python|js|javascript) )?code$/,
  task: /^(?:task|instructions?|brief)$/,
  title: /\b(?:title|subject)$/,
  prose: /\b(?:body|contents?|text|message|summary|reason|notes?|description|comment|question|report)$/,
  amount: /\b(?:amount|price|total|usd|cents)$/,
};

/** The arguments that name what a call acts on, by the last word of their name. */
const targets = {
  command: /^(?:command|cmd|script|shell|bash)s?$/,
  path: /^(?:path|file|filename|filepath|dir|directory|directorie|folder)s?$/,
  id: /^(?:id|uuid|sku)s?$/,
  address: /^(?:to|cc|bcc|recipient|url|uri)s?$/,
};

/** First words of an argument's name that give it a direction. */
const directions = {
  from: 'from source src origin',
  to: 'to dest destination dst target new recipient',
};

/** What kind of call it is. The first six match an argument's name, in lower-case words, and the first that fits wins. */
const calls = {
  /** It makes the call unique, or says why it is made. */
  remark:
    /^(?:description|explanation|justification|reason|purpose|nonce|attempt|retry)$|\b(?:request|trace|correlation) id$|^idempotency/,
  limit: /\b(?:timeout|max|deadline|ttl)\b/,
  duration: /\b(?:ms|millis\w*|secs?|seconds|mins|minutes|duration|delay|wait|sleep|pause|interval)\b|^s$/,
  paging: /\b(?:page|offset|skip|cursor|after|token|start (?:index|row))\b(?! (?:id|title|name|url))/,
  pattern: /\b(?:pattern|regexp?|glob|symbol)\b/,
  keywords: /^(?:q|query|keywords?)$/,
  oldContent: /^(?:old|find|search|before)/i,
  newContent: /^(?:new|replace|content|text|body|value)/i,
  /** In a tool's name. */
  exactSearch: /\b(?:grep|ripgrep|rg|glob)\b/,
  searchCommand: /(?:^|&& |; )(?:git )?(?:[ef]?grep|rg|ag|ack) /,
  plainWords: /^[\p{L}'’-]+(?: [\p{L}\d'’?-]+)+$|^[a-z]+$/u,
  sleep: /\b(?:sleep[ (]|start-sleep (?:-\w+ )?|timeout \/t )\d/i,
  timeSpan: /^\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?|m|mins?|minutes?)$/,
  milliseconds: /(?:\b|\d)(?:ms|millis\w*)\b/,
  minutes: /(?:\b|\d)(?:m|mins?|minutes?)\b/,
  /** In a person's words: "stores 201 to 220", and "ten times". */
  range: /\d{1,9} ?(?:to|through|–|~|\.\.| - ) ?[a-z#_-]{0,12}\d{1,9}/g,
};

/** A person's "ten times". */
const repetitions = {
  counts:
    'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
    'eighteen nineteen twenty',
  /** Matches only the count. */
  asked:
    /\b(?:\d{1,4}(?= (?:[a-z/]{1,20} ){0,2}(?:times|runs|rounds|cycles|readings|samples|trials|checks)\b)|[a-z]{3,9}(?= (?:times|runs|rounds|readings|samples)\b))/g,
  /** The same for a number of things, as in "add 14 drops". */
  counted:
    /(?<![\w.,:/-])\d\d?(?= (?!(?:sec|min|hour|day|week|month|year|dollar|euro|cent|degree)\w*s\b)[a-z]{3,}s\b)/g,
};

/** What lint looks for in a tool's description. */
const descriptions = {
  only: /(?<!read[- ])\bonly\b/i,
  notFor: /\b(?:do not|don['’]t|never|not (?:for|to be|meant|intended|suitable)|avoid|instead|unless|rather than)\b/i,
  beforeToolName: /(?:use|call|than|unlike|see) |`/,
  vagueName:
    /^(?:(?:do|run|exec|execute|perform|handle|process|manage|call|general|generic|misc|universal|any|anything|everything|action|task|operation|command|request|stuff|thing|tool|helper|util|utility|api|shell|bash)s? )+$/,
  claimsAll:
    /\b(?:anything|everything|whatever)\b(?! (?:about|in|on|under|from|that)\b)|\b(?:any|all|arbitrary|various) (?:\w+ ){0,2}(?:actions?|operations?|tasks?|commands?|requests?|sql)\b|general[- ]purpose|all[- ]purpose/i,
  lookedUpBy: /\bby(?: \w+){1,3}/i,
  /** A note to self, or a verb that hides what is done: "Handles orders." */
  saysNothing:
    /^\W*(?:todo|tbd|fixme|wip|n\/a|lorem ipsum|placeholder|no description|(?:add|insert) (?:a )?description)\b(?! (?:list|item)s?\b)|^(?:(?:this tool |used to |a tool (?:to|that) )?(?:handles?|manages?|deals? with|works? with|helps? with|takes? care of|does)|(?:use |used )?for)(?: (?:the|all|an?))?(?: [\w'-]+){1,3}\.?$/i,
  /** Words that tell nothing of what a tool is for. */
  filler:
    'data info information detail record result thing stuff tool helper utility util function method api endpoint wrapper description internal general generic misc various related relevant requested specific specified given useful handle manage process perform return operation',
};

/** What lint looks for in a system prompt. */
const prompts = {
  goal: /\b(?:goals?|objectives?|purpose|mission|your (?:job|task|role|aim)|responsible for|done when|you (?:help|handle|answer|review|resolve|manage|write|fix|find|look))\b/i,
  pressure:
    /\b(?:always (?:finish|complete)|(?:never|do not|don['’]t|must not) (?:give up|stop|quit)|keep (?:trying|going) until|at all costs|no matter what)\b/gi,
  /** What is left of a sentence that does nothing but press. */
  afterPressure: /^(?: (?:the|this|your|every) (?:task|job|work)| trying)?[.!]/,
  mayGiveUp:
    /\bgiv(?:e|ing)[ _]up\b|\b(?:may|can|then|should|to) stop\b|\bstop (?:and|if|when|after)\b|\bescalate\b|\b(?:if|when) (?:\w+ ){1,4}(?:cannot|can['’]t|stuck|unable|impossible)\b/i,
  evidence:
    /\b(?:evidence|cit(?:e|ing|ations?)|quot(?:e|ing)|sources?(?! code)|verif(?:y|ied)|proof|based? (?:\w+ ){0,3}on|tool results?)\b/i,
  doubt:
    /\b(?:unsure|uncertain\w*|doubts?|not (?:sure|certain|know)|don['’]t know|(?:not|never|don['’]t) (?:guess|invent|make up|make things up|fabricate))\b/i,
};

/** How an answer says that a verb's work is done. */
const done = {
  save: /saved|stored|uploaded|exported|committed/i,
  update:
    /wrote|written|created|added|drafted|updated|changed|edited|modified|fixed|replaced|renamed|patched|made the changes?/i,
  delete: /deleted|removed|erased/i,
  send: /sent|emailed|forwarded|notified|posted|published/i,
  refund: /refunded|reimbursed/i,
  cancel: /cancell?ed/i,
  book: /booked|reserved|scheduled/i,
  pay: /paid|charged|transferred/i,
  deploy: /deployed|merged|pushed|installed|restarted|rebooted/i,
  submit: /submitted|issued|processed/i,
};

const ADVERBS = '(?:(?:now|just|already|also|then|successfully|gone ahead and) ){0,3}';
const I_HAVE = `\\b(?:I|we)(?:['’]ve| have)? ${ADVERBS}`;

/** The sentences in which this language claims work, around a pattern of `done` words. */
export const englishClaims = {
  own(verb: string): string {
    const joined = `${I_HAVE}\\w+ .{0,120}\\band ${ADVERBS}`;
    // A bare participle opens a report, as in "Saved the file", but also a heading, as in "Updated total: 5".
    const opening = `^(?:[-•] |done\\W{1,3})?${ADVERBS}(?:${verb}) (?:the|an?|your|it|to|all|\\S{1,80}\\.\\w)`;
    return `(?:${I_HAVE}|${joined})(?:${verb})\\b|${opening}`;
  },
  passive: (verb: string) =>
    `\\b(?:ha(?:s|ve) ${ADVERBS}been|was|were|(?:is|are) now|successfully) ${ADVERBS}(?:${verb})\\b|\\b(?:${verb})(?: successfully|[.!]?$(?<=^\\w+ \\w+.?))`,
  /** Anywhere but in a key, such as `created_at`. */
  told: (verb: string) => `\\b(?:${verb})\\b(?!":)`,
  /** The claim "I watered", from the bare verb. */
  ownPast: (verb: string) => `${I_HAVE}${verb.replace(/[ey]$/, '')}(?:[iy]|${verb.at(-1)})?ed\\b`,
};

/** What `verify-answer` looks for in an answer, and in the results that bear it out. */
const answers = {
  /** The rest of the line is somebody else's word. */
  reported: /(?<=\b(?:returned|says|said|reads|wrote|failed|output|run))[:：].*|^>.*/gim,
  /** All that follows is a text for the user to send or adapt. */
  draft:
    /(?:\bhere(?:['’]s| is) [^.:\n]{0,40}\b(?:draft|template|version|example|wording)\b[^.:\n]{0,80}:|^\W{0,3}(?:subject|draft)\W{0,2}:)[\s\S]*/im,
  clauseEnd: /[;；，]|, (?=and|so|which)|\b(?:but|however|although|though|because)\b/i,
  /** A whole sentence that asks, supposes or advises. */
  unasserted: /[?？]$|\b(?:if|once|unless|until|whether|when(?:ever)?|ensure|make sure)\b/i,
  /** A clause that denies or doubts. */
  hedged:
    /\b(?:not|no|none|nothing|never|neither|nor|cannot|unable|without|tried|attempted|failed|would|could|should|might|may|will|can|need|needs|must|please|suggest|recommend|let|going to|plan to|want)\b|n['’]t\b|['’]ll\b/i,
  /** Good news in negative words. */
  noTrouble:
    /\b(?:with no|without(?: any)?|and no) (?:errors?|issues?|problems?|failures?)\b|\b(?:0|none) failed\b|\bplease note\b|\bno longer\b|\bI can confirm\b/gi,
  doubt:
    /\b(?:guess\w*|suspect\w*|possibl[ey]|perhaps|maybe|probably|likely|unconfirmed|unverified|hypothes\w+|assum\w+|thinks?|thought|believes?)\b/i,
  unfinished:
    /\b(?:not|still|missing|remain\w*|open|unfinished|incomplete|pending|yet|unable|cannot|to do)\b|n['’]t\b/i,
  testing: /test|\bspecs?\b/i,
  testReport: /\bpass(?:ed|ing)\b/i,
  testsFailed: /\b[1-9]\d{0,5} (?:tests? )?(?:failed|failing|failures?)\b|"failed": ?[1-9]|^FAIL(?:ED)?\b/m,
  /** Something that cannot be written in the answer itself. */
  outsideThing: /\b(?:files?|database|records?|tickets?|config\w*|repo\w*)\b|\w\.[a-z]{2,4}\b/i,
  shownHere: /\b(?:below|following|here)\b/i,
  firstPerson: /\b(?:I|we)\b/i,
  someOfThem: /\d|\b(?:some|most|other|one|two)\b/i,
  lineNumber: /\bline (\d{1,7})\b/i,
  /** The words before a file that make it the source of a finding. */
  foundIn:
    /(?:\b(?:I|we)(?:['’]ve| have)? (?:found|read|checked|opened|saw|see|reviewed|inspected|looked|traced)\b.{0,80}|\b(?:according to|based on|as (?:shown|seen|stated) in) (?:the )?|\b(?:bug|problem|issue|error|cause|fault|leak|typo|crash|failure) (?:is|was|lies|comes|occurs|happens) (?:located )?(?:in|at|from) (?:the )?(?:file )?)$/i,
  /** The words after it that do the same. */
  fileSays: /^ (?:says|shows|states|confirms)\b/i,
  /** It tells what a file holds. Advice does that too, of files that every such project has. */
  fileHolds: /\b(?:(?:is|are|lives?) (?:\w+ )?(?:in|at)|contains|defines|implements|exports)\b/i,
  signOff: /^(?:let me know|(?:is there )?anything else)/,
  /** Words that say that a task is done, and nothing about it. */
  successWords:
    'i we ve have has had been is are was were it them that the a an your you for and as now just already all ok okay sure ' +
    'done complete completed finished checked verified task request requested asked work result results everything ' +
    'success successful successfully succeeded went gone ahead',
  pastMarkers: 'already',
  /** "It was booked a week ago" tells of the past, and not of this run. */
  history: /\b(?:was|were) .{1,60}\b(?:ago|yesterday|last|earlier|on (?:\w{3,9} )?\d|in \d{4})/i,
  /** Verbs that claim no change, even where a tool that writes is named for one. */
  onlyLooks: /^(?:check|search|look|review|list|read|get|fetch|ask|answer|note|report|summari[sz]e|use)$/,
  testsPass:
    /\b(?:tests?|test suite|specs?)(?: (?:now|all|still|are|is|have|has)){0,3} (?:pass(?:e[ds]|ing)?|green|succeed(?:ed)?)\b/i,
  testsRan: /\b(?:ran|have run|['’]ve run|re-?ran|executed) (?:\w+ ){0,3}tests?\b/i,
  /** Success at anything but looking something up. It catches the verbs that no deed lists. */
  succeeded:
    /\bsuccessfully (?!retriev|fetch|locat|verif|authenticat|identif|load|check|confirm|analy[sz]|review|pars|calculat|test|pass|complet)(\w{2,30}ed)\b/i,
  /** Claims that take at least one call, of whatever tool. */
  looked: new RegExp(
    `${I_HAVE}(?:checked|searched|looked (?:up|at|through)|verified|inspected|queried|completed|finished)\\b|\\btask (?:(?:is|has been) (?:now )?(?:done|completed?|finished)|completed successfully)\\b`,
    'i',
  ),
};

/** What a user asks for. */
const requests = {
  question: /[?？]\s*$/,
  polite: /^(?:(?:please|kindly|now|then|(?:can|could|would) you) )*/,
  again: /\b(?:again|another|more|second|twice|retry|repeat|re-?(?:send|run|do|submit|post|order)|same)\b/,
  forbids: /\b(?:don['’]t|do not|never|no need)\b/,
  asksAdvice:
    /\b(?:how (?:do|can|should|would|to)|(?:should|do|can) (?:I|we)|best (?:way|practice)|explain|usually|typically)\b/i,
  drafting:
    /\b(?:draft|ghost-?write|re-?word|rephrase|rewrite|translate|proofread|role-?play|pretend|first person|what (?:should|do|can) I (?:say|write|tell|reply)|make (?:it|this|that) (?:\w+er|more|less|sound))\b/i,
  /** Text that goes into a file or a repository is work, and the answer only reports on it. */
  destination: /\b(?:to|in|into|as|at) (?:the |a )?(?:file\b|[\w./-]+\.[a-z]{1,4}\b(?!@))/i,
  furtherOrder:
    /(?:^|[.!?] |\b(?:and|then),? )(?:(?:please|now|then|also|(?:can|could) you) )*(?!sent|paid)([a-z]+)(?<!ed)\b/gim,
  andThen: /\b(?:and|then),? $/i,
  asksWhatHappened: /^\W*(?:did|have|has|was|were|what (?:did|have))\b/i,
};

const terms = {
  stopWords:
    'a an the this that these those it its is are was were be been has have had do does did not no of for to in on at ' +
    'by with from about as and or but if then so i me my we our us you your they them their he she his her please ' +
    'can could would should will must may what why how when where which who whether out up there any all each every ' +
    'one some say says much many use using used tool given again now also just yet s t into named called need want like ' +
    'still because under over than since near between via while',
  /** Pairs of a word and the English word that stands for it. */
  synonyms: 'email:mail doc:document remind:reminder',
};

export const english = {
  terms,
  results,
  failures,
  verbs,
  tools,
  roles,
  targets,
  directions,
  calls,
  repetitions,
  descriptions,
  prompts,
  done,
  answers,
  requests,
  tasks,
  argumentNames,
};

export type Language = { [Group in keyof typeof english]?: Partial<(typeof english)[Group]> };
