import { clip, formatDuration, formatList } from '../../core/format';
import { type Failure, readFailure } from '../../text/failures';

/** What a failure calls for. */
interface Remedy {
  /** The error itself says that the same call cannot work. */
  isFinal: boolean;
  /** What it lacks, which is the same failure whichever tool reports it. */
  lacks?: string;
  advice: string;
}

const LONGEST = 300;

const textOf = (value: unknown): string => (typeof value === 'string' ? clip(value, LONGEST) : '');

function adviceFor({ cause, fields }: Failure): Pick<Remedy, 'advice' | 'lacks'> {
  const { missingFields, permissionRequired, retryAfter } = fields;
  switch (cause) {
    case 'missing-input': {
      const lacks = Array.isArray(missingFields) && clip(formatList(missingFields.slice(0, 10).map(textOf)), LONGEST);
      if (!lacks) return { advice: 'Ask the user for what is missing. Do not guess.' };
      return { lacks, advice: `Ask the user for ${lacks}. Do not guess, and do not try other tools.` };
    }
    case 'forbidden': {
      const lacks = textOf(permissionRequired) || undefined;
      return { lacks, advice: `Ask the user for permission${lacks ? ` (${lacks})` : ''}, or stop and say so.` };
    }
    case 'timeout':
    case 'transient': {
      const time = typeof retryAfter === 'number' ? ` ${formatDuration(retryAfter * 1000)}` : '';
      return { advice: `Wait${time} before you try again. If you cannot wait, stop and say so.` };
    }
    case 'absent':
      return { advice: 'Widen the search: list what exists, or look it up in another way.' };
    default:
      return { advice: 'Stop retrying, and say what failed and what is missing.' };
  }
}

export function remedyFor(text: string): Remedy {
  const failure = readFailure(text);
  const { lacks, advice } = adviceFor(failure);
  const recommended = textOf(failure.fields.recommendedAction);
  return {
    lacks,
    isFinal: failure.fields.recoverable === false || lacks !== undefined,
    advice: recommended ? `${advice} The tool advises: ${recommended}` : advice,
  };
}
