import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { plural } from '@/lib/core/format';
import { useTune } from '@/lib/page/store/tune';
import type { Findings, Tally } from '@/lib/tune/report';
import { formatTally } from '@/lib/tune/wording';
import { Section } from '../ui/field';
import { Checkbox } from '../ui/inputs';
import { TONES } from '../ui/tones';
import { Mistakes } from './mistakes';
import { usePaged } from './paged';

const PAGE = 15;
const CELL = 'block w-full rounded-md px-2 py-1.5 text-center text-xs font-medium whitespace-nowrap tabular-nums';

interface GridProps {
  label: string;
  corner: string;
  columns: string[];
  rows: { key: string | number; head: string; cells: ReactNode[] }[];
}

function Grid({ label, corner, columns, rows }: GridProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <div tabIndex={0} className="relative overflow-x-auto rounded-xl border bg-panel p-2">
      <table aria-label={label} className="w-full border-separate border-spacing-1">
        <thead className="text-xs text-muted">
          <tr>
            <th className="px-1 text-left font-normal">{corner}</th>
            {columns.map((column) => (
              <th key={column} className="w-32 min-w-20 font-semibold wrap-anywhere text-ink">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, head, cells }) => (
            <tr key={key}>
              <th scope="row" className="min-w-28 px-1 text-left font-normal">
                <span className="line-clamp-2 wrap-anywhere">{head}</span>
              </th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function toneOf({ runs, passed, errors }: Tally): string {
  if (runs === errors) return TONES.grey;
  if (passed === runs - errors) return TONES.green;
  return passed === 0 ? TONES.red : TONES.amber;
}

function tallyText(tally: Tally): string {
  const parts = [tally.runs > tally.errors && formatTally(tally), tally.errors > 0 && plural(tally.errors, 'error')];
  return parts.filter(Boolean).join(' · ') || '–';
}

function Cases({ cases, variants }: Findings) {
  const [onlyWorse, setOnlyWorse] = useState(false);
  const worse = cases.filter(({ cells }) => cells.some((cell) => cell.worse));
  const isRunning = useTune(({ running }) => !!running);
  const allPassed = ({ cells }: (typeof cases)[number]) => Number(cells.every(({ runs, passed }) => runs === passed));
  // Rows stay in their places while results are coming in.
  const ordered = isRunning ? cases : cases.toSorted((one, other) => allPassed(one) - allPassed(other));
  const { shown, pager } = usePaged(onlyWorse && worse.length > 0 ? worse : ordered, PAGE, 'results');
  const rows = shown.map(({ index, name, cells }) => ({
    key: index,
    head: name,
    cells: cells.map((cell, variant) => (
      <button
        key={variant}
        type="button"
        disabled={cell.runs === 0}
        onClick={() => useTune.setState({ cell: { variant, case: index } })}
        className={clsx(CELL, toneOf(cell), 'border border-transparent enabled:hover:border-current')}
      >
        {tallyText(cell)}
        {cell.worse && ' · worse'}
      </button>
    )),
  }));
  return (
    <Section title="Runs that passed, by case" aside="those with a failure first">
      {worse.length > 0 && (
        <Checkbox checked={onlyWorse} onChange={setOnlyWorse}>
          Only the {plural(worse.length, 'case')} that got worse
        </Checkbox>
      )}
      <Grid label="Cases" corner="Case" columns={variants.map(({ name }) => name)} rows={rows} />
      {pager}
    </Section>
  );
}

export function Tables(findings: Findings) {
  const { variants, tags } = findings;
  const paged = usePaged(tags, PAGE, 'tags');
  const tagRows = paged.shown.map(({ tag, cells }) => ({
    key: tag,
    head: tag,
    cells: cells.map((cell, index) => (
      <span key={index} className={clsx(CELL, toneOf(cell))}>
        {tallyText(cell)}
      </span>
    )),
  }));
  return (
    <>
      <Mistakes {...findings} />
      {findings.cases.length > 0 && <Cases {...findings} />}
      {tags.length > 0 && (
        <Section title="By tag">
          <Grid label="Tags" corner="Tag" columns={variants.map(({ name }) => name)} rows={tagRows} />
          {paged.pager}
        </Section>
      )}
    </>
  );
}
