// The English that Reins can read. Patterns match prose, and texts are lists of words with spaces between.
// Every other language gives some of the same keys, and `vocabulary.ts` joins them.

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

/** What the mock looks for in a task. */
const tasks = {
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
const argumentNames = {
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
