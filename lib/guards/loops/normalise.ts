// Stage 1 of 3. Reduces a call and its result to what matters for telling them from others. It keeps no state.
import type { Call, EventOf } from '../../core/events';
import { asText, forEachLeaf, isJsonObject, type Json } from '../../core/json';
import type { Tool } from '../../core/tool';
import { acknowledges, structureOf, type Tone, toneOf } from '../../text/results';
import { isWritingCommand, isWritingName, senseOf, verbWordIn } from '../../text/verbs';
import { WORDS } from '../../text/vocabulary';
import { wordsOf } from '../../text/words';
import { exactSignature, looseSignature } from '../arguments/signature';
import { type Line, linesIn } from './lines';
import { memoise } from './memory';
import { THRESHOLDS } from './thresholds';
import { sample, type Tokens, tokensIn, wideHashOf } from './tokens';

export interface NormalCall {
  event: EventOf<'call-finished'>;
  /** The same for calls that differ only in spelling, key order, a nonce or a remark. */
  key: number;
  /** The values of its arguments. */
  inputs: string[];
  /** Those that say what the call is about, as a page number or a cursor does not. In lower case. */
  subjects: string[];
  tokens: Tokens;
  /** `keywords`: a search in plain words, which has many spellings. `exact`: a search for a pattern, as with grep. */
  search?: 'keywords' | 'exact';
  /** The words of a search by keywords, in lower case. */
  keywords?: string;
  /** It carries a file, a patch or a script. */
  hasContent: boolean;
  /** It sleeps, or names a time to wait. */
  pauses: boolean;
  /** `command`: a write that is only guessed from a command or its result. */
  write?: 'declared' | 'named' | 'command';
  lines: Line[];
  tone: Tone;
  /** The result tells of a failure, be it the call's own or that of a test. */
  failed: boolean;
}

const LONGEST_TEXT = 24_000;
const LONGEST_STATUS = 120;
const MOST_INPUTS = 64;

const CODE = /[=;{}<>|]|\w\(|\s-[a-z]/i;
const ENVELOPE = /^(?:output|stdout|result|response|content|text)$/;

const { calls } = WORDS;

const roleOfArgument = memoise((name) => {
  const words = wordsOf(name).join(' ');
  return (['remark', 'limit', 'duration', 'paging', 'pattern', 'keywords'] as const).find((role) =>
    calls[role].test(words),
  );
});

const senseOfTool = memoise((tool) => {
  if (WORDS.tools.pauses.has(wordsOf(tool)[0] ?? '')) return 'pause';
  if (calls.exactSearch.test(wordsOf(tool).join(' '))) return 'grep';
  if (isWritingName(tool)) return 'write';
  return senseOf(verbWordIn(tool) ?? '');
});

/** By its name, the tool shows a thing as it stands. */
export const isFetching = (tool: string): boolean => ['fetch', 'list'].includes(senseOfTool(tool) ?? '');

function inputsOf(value: Json): string[] {
  const inputs: string[] = [];
  forEachLeaf(value, (leaf) => {
    if (leaf !== null && inputs.length < MOST_INPUTS) inputs.push(sample(String(leaf), LONGEST_TEXT));
  });
  return inputs;
}

/** The call without the arguments that only make it unique, say why it is made, or say how long to wait. */
function withoutAsides(call: Call): Call {
  const given = Object.entries(call.arguments ?? {});
  const kept = given.filter(([name]) => {
    const role = roleOfArgument(name);
    if (role === 'duration') return senseOfTool(call.tool) === 'write';
    return role !== 'remark' || given.length === 1;
  });
  return kept.length === given.length ? call : { ...call, arguments: Object.fromEntries(kept) };
}

export function keyOfCall(whole: Call): number {
  const call = withoutAsides(whole);
  // In code every mark matters.
  const isCode = inputsOf(call.arguments).some((input) => CODE.test(input));
  return wideHashOf(isCode ? exactSignature(call) : looseSignature(call));
}

function namesWait(name: string, value: Json): boolean {
  const role = roleOfArgument(name);
  if (role === 'limit' || typeof value === 'object') return false;
  if (role !== 'duration' && !calls.timeSpan.test(String(value))) return false;
  const unit = `${wordsOf(name).join(' ')} ${value}`;
  const seconds = calls.milliseconds.test(unit) ? 0.001 : calls.minutes.test(unit) ? 60 : 1;
  return Number.parseFloat(String(value)) * seconds >= THRESHOLDS.pauseSeconds;
}

function pausesIn({ tool, arguments: given }: Call, inputs: readonly string[]): boolean {
  if (senseOfTool(tool) === 'pause' || inputs.some((input) => calls.sleep.test(input))) return true;
  return Object.entries(given ?? {}).some(([name, value]) => namesWait(name, value));
}

function searchIn({ tool, arguments: given }: Call, inputs: readonly string[]): NormalCall['search'] {
  const sense = senseOfTool(tool);
  const roles = Object.keys(given ?? {}).map(roleOfArgument);
  if (sense === 'write') return undefined;
  if (sense === 'grep' || roles.includes('pattern') || inputs.some((input) => calls.searchCommand.test(input)))
    return 'exact';
  if (sense !== 'search' && !roles.includes('keywords')) return undefined;
  return inputs.some((input) => calls.plainWords.test(input)) ? 'keywords' : undefined;
}

function keywordsIn({ arguments: given }: Call): string {
  const entries = Object.entries(given ?? {});
  const [, value = ''] = entries.find(([name]) => roleOfArgument(name) === 'keywords') ?? entries[0] ?? [];
  return asText(value).trim().toLowerCase();
}

function writeIn(tool: string, text: string, inputs: readonly string[], declared?: Tool): NormalCall['write'] {
  if (declared && !declared.sideEffectUnknown) return declared.sideEffect === 'read-only' ? undefined : 'declared';
  const sense = senseOfTool(tool);
  if (sense === 'write') return 'named';
  if (isFetching(tool) || sense === 'search' || sense === 'grep' || sense === 'pause') return undefined;
  return acknowledges(text) || inputs.some(isWritingCommand) ? 'command' : undefined;
}

/** Some SDKs wrap every result in an object with one key. */
function unwrap(text: string): { text: string; structure: Json | undefined } {
  const structure = structureOf(text);
  const [name = '', other] = isJsonObject(structure) ? Object.keys(structure) : [];
  const inner = isJsonObject(structure) && !other && ENVELOPE.test(name) ? structure[name] : undefined;
  return typeof inner === 'string' ? { text: inner, structure: structureOf(inner) } : { text, structure };
}

export function normalise(event: NormalCall['event'], declared: Tool | undefined): NormalCall {
  const call = withoutAsides(event);
  const inputs = inputsOf(call.arguments);
  const about = Object.entries(call.arguments ?? {}).filter(([name]) => roleOfArgument(name) !== 'paging');
  const tokens = tokensIn(sample(inputs.join(' '), LONGEST_TEXT));
  const allInputs = call === event ? inputs : inputsOf(event.arguments);
  const echoes = call === event ? tokens : tokensIn(sample(allInputs.join(' '), LONGEST_TEXT));
  const search = searchIn(call, inputs);
  const { text, structure } = unwrap(sample(event.text, LONGEST_TEXT));
  // A search command exits with 1 when nothing matches.
  const isNoMatch = search === 'exact' && text.length <= LONGEST_STATUS && WORDS.results.exitedWithOne.test(text);
  const tone = isNoMatch ? 'empty' : toneOf({ text, isError: event.outcome !== 'ok' }, structure ?? null);
  return {
    event,
    key: keyOfCall(call),
    inputs,
    subjects: inputsOf(about.map(([, value]) => value)).map((input) => input.trim().toLowerCase()),
    tokens,
    search,
    keywords: search === 'keywords' ? keywordsIn(call) : undefined,
    hasContent: inputs.some((input) => input.length >= THRESHOLDS.contentLength && input.includes('\n')),
    pauses: pausesIn(event, inputs),
    write: event.outcome === 'ok' ? writeIn(event.tool, text, inputs, declared) : undefined,
    lines: linesIn(text, structure, allInputs, echoes),
    tone,
    failed: tone === 'failed' || tone === 'bad-news',
  };
}
