const number = (options?: Intl.NumberFormatOptions) => {
  // Made on first use: a formatter takes milliseconds to build, and most processes need one or none.
  let formatter: Intl.NumberFormat | undefined;
  return (value: number): string => {
    formatter ??= new Intl.NumberFormat('en-US', options);
    return formatter.format(value);
  };
};

export const formatCount = number();
const cents = number({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const centFractions = number({ minimumFractionDigits: 4, maximumFractionDigits: 4 });
const tiny = number({ maximumSignificantDigits: 2 });

/** Enough digits that a real cost never reads as $0.00. */
export function formatUsd(usd: number): string {
  if (usd > 0 && usd < 0.0001) return `$${tiny(usd)}`;
  return `$${usd >= 1 ? cents(usd) : centFractions(usd).replace(/00$/, '')}`;
}

/** A cost, and beside it what is held for calls that got no bill. */
export function formatCost(costUsd: number | null, heldUsd = 0): string {
  if (costUsd === null) return 'cost unknown';
  return heldUsd > 0 ? `${formatUsd(costUsd)} + ${formatUsd(heldUsd)} held` : formatUsd(costUsd);
}

export function formatRates(price: { input: number; output: number } | null): string {
  return price ? `${formatUsd(price.input)} in and ${formatUsd(price.output)} out, per million tokens` : 'unknown';
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 600_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return `${formatCount(Math.round(ms / 60_000))} min`;
}

/** In thousands, as Hugging Face and most file managers count. */
export function formatFileSize(bytes: number): string {
  return bytes < 1e9 ? `${Number((bytes / 1e6).toPrecision(3))} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatList(items: readonly (string | number)[], joiner: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}`;
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  // Half a surrogate pair is not valid text, and some APIs refuse it.
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The start of a text, on one line. It is cut first, so a huge text costs no more than a short one. */
export function clipLine(text: string, length: number): string {
  return clip(text.trim(), length).replace(/\s+/g, ' ');
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
