import { clip, formatDuration, listOf } from '../../core/format';
import { isJsonObject, type JsonObject } from '../../core/json';
import type { Reading } from './reading';
import { mayPass } from './signs';

/** What a failure calls for. */
interface Remedy {
  kind: 'ask' | 'wait' | 'widen' | 'stop';
  /** The error itself says that the same call cannot work. */
  isFinal: boolean;
  /** It gave its cause in fields, and not just in words. */
  isStructured: boolean;
  /** What it lacks, which is the same failure whichever tool reports it. */
  lacks?: string;
  advice: string;
}

const LONGEST = 300;
const FORBIDDEN = /permission|forbidden|unauthori[sz]ed|access.denied|not.allowed|\b40[13]\b|权限|无权|禁止/i;
const INCOMPLETE = /\b(?:is|are) required|missing|must (?:be )?(?:provide|suppl|specif)|缺少|必填|请提供/i;
const ABSENT = /not.?found|no such|no match|no result|does(?: not|n't) exist|unknown|\b404\b|不存在|未找到|找不到/i;

const textOf = (value: unknown): string => (typeof value === 'string' ? clip(value, LONGEST) : '');

function adviceFor(error: JsonObject, text: string): Pick<Remedy, 'kind' | 'advice' | 'lacks'> {
  const { missingFields, permissionRequired, retryAfter, recoverable } = error;
  if (Array.isArray(missingFields) && missingFields.length > 0) {
    const lacks = clip(listOf(missingFields.slice(0, 10).map(textOf)), LONGEST);
    return { kind: 'ask', lacks, advice: `Ask the user for ${lacks}. Do not guess, and do not try other tools.` };
  }
  if (permissionRequired || FORBIDDEN.test(text)) {
    const lacks = textOf(permissionRequired) || undefined;
    return {
      kind: 'ask',
      lacks,
      advice: `Ask the user for permission${lacks ? ` (${lacks})` : ''}, or stop and say so.`,
    };
  }
  if (recoverable === false) return STOP;
  if (typeof retryAfter === 'number' || mayPass(text)) {
    const time = typeof retryAfter === 'number' ? ` ${formatDuration(retryAfter * 1000)}` : '';
    return { kind: 'wait', advice: `Wait${time} before you try again. If you cannot wait, stop and say so.` };
  }
  if (INCOMPLETE.test(text)) return { kind: 'ask', advice: 'Ask the user for what is missing. Do not guess.' };
  if (ABSENT.test(text)) {
    return { kind: 'widen', advice: 'Widen the search: list what exists, or look it up in another way.' };
  }
  return STOP;
}

const STOP = { kind: 'stop', advice: 'Stop retrying, and say what failed and what is missing.' } as const;

export function remedyFor({ event, structure }: Reading): Remedy {
  const inner = isJsonObject(structure) ? structure.error : undefined;
  const error = isJsonObject(inner) ? inner : {};
  const { kind, lacks, advice } = adviceFor(error, event.text.slice(0, LONGEST));
  const recommended = textOf(error.recommendedAction);
  return {
    kind,
    lacks,
    isFinal: error.recoverable === false || lacks !== undefined,
    isStructured: isJsonObject(inner),
    advice: recommended ? `${advice} The tool advises: ${recommended}` : advice,
  };
}
