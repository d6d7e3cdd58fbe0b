import { create } from 'zustand';
import { type Period, spendByPeriod } from '../../run/spend-periods';
import { database } from '../storage/database';
import { isIntact } from '../storage/intact';
import { spendSince } from '../storage/runs';
import { tryOrReport } from './notices';
import { oneAtATime } from './one-at-a-time';

const HOURS = 24;
const DAYS = 14;
const DEFAULT_ALERTS = { hour: 1, day: 5 };

export type Span = keyof typeof DEFAULT_ALERTS;

interface SpendState {
  /** Real spend from this browser, the current period last. Left out while there has been none. */
  periods?: Record<Span, Period[]>;
  /** Dollars in one hour, and in one day, at which the page speaks up. */
  alerts: Record<Span, number>;
}

export const useSpend = create<SpendState>(() => ({ alerts: DEFAULT_ALERTS }));

/** By the calendar, since a day on which the clocks change is not 24 hours long. */
function periodStarts(span: Span): number[] {
  const now = new Date();
  const [year, month, day, hour] = [now.getFullYear(), now.getMonth(), now.getDate(), now.getHours()];
  const start = (back: number) =>
    span === 'hour' ? new Date(year, month, day, hour - back) : new Date(year, month, day - back);
  return Array.from({ length: span === 'hour' ? HOURS : DAYS }, (_, back) => start(back).getTime()).reverse();
}

export const refreshSpend = oneAtATime(async () => {
  try {
    const [hours, days] = [periodStarts('hour'), periodStarts('day')];
    const entries = await spendSince(days[0] ?? 0);
    const db = await database();
    const alertFor = async (span: Span) =>
      [await db.get('settings', `alert-${span}`)].find(isIntact.settings) ?? useSpend.getState().alerts[span];
    useSpend.setState({
      periods:
        entries.length > 0 ? { hour: spendByPeriod(entries, hours), day: spendByPeriod(entries, days) } : undefined,
      alerts: { hour: await alertFor('hour'), day: await alertFor('day') },
    });
  } catch {
    // Without storage there is no history to show, and the failed saves are announced where they happen.
  }
});

export function setAlert(span: Span, usd: number): void {
  useSpend.setState(({ alerts }) => ({ alerts: { ...alerts, [span]: usd } }));
  void tryOrReport(async () => (await database()).put('settings', usd, `alert-${span}`));
}
