import { type AuditedRun, auditLog } from '../../audit/audit';
import { auditGuards } from '../../audit/guards';
import type { FileMessage } from '../../audit/importers';
import type { LogFile } from '../../audit/importers/bytes';
import type { Counted } from '../../audit/importers/copies';
import { gatherLogs } from '../../audit/importers/folders';
import { chooseTrims } from '../../audit/spending';
import { InputError, inputProblem } from '../../core/errors';
import { clip, formatList, plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { Price } from '../../core/money';
import { didYouMean } from '../../core/nearest';
import { sumOf } from '../../core/sum';
import { findPrice, listPricedModels } from '../../cost/prices';
import type { ActiveGuard } from '../../guards/monitor';
import { judgeLog } from '../../run/replay';
import { readLimitsFile } from '../../scenario/guards-file';
import { type AuditLine, createReport } from '../audit-report';
import { readText, withFileName } from '../files';
import { openLogFiles, reportUnread } from '../log-files';
import { spendingAsJson } from '../spending-report';
import { outputClosed, sayAside, sayJson, showStatus } from '../terminal';

function judgeRun({ summary, events, countTokens }: AuditedRun, guards: ActiveGuard[]): AuditLine {
  const { fired, stop, savedTokens, savedUsd } = judgeLog(events, guards, countTokens);
  if (stop?.crashed) throw new Error(stop.message);
  const { id, proposedCalls, ...rest } = summary;
  const verdict = { stoppedBy: stop?.guard ?? null, fired: [...fired.values()].flat(), savedTokens, savedUsd };
  return { id, toolCalls: proposedCalls, ...verdict, stoppedAt: stop?.step ?? null, ...rest };
}

/** Counts the runs that a limit in dollars or seconds cannot judge, so that silence is not taken for a pass. */
function createBlindSpots(guards: ActiveGuard[]) {
  const counts = { usd: 0, seconds: 0 };
  const LACKS = { usd: 'no known price', seconds: 'no times' };
  return {
    add({ costUsd, ms }: AuditLine): void {
      counts.usd += Number(costUsd === null);
      counts.seconds += Number(ms === null);
    },
    say(): void {
      for (const { id, dial: { unit } = {} } of guards.map(({ guard }) => guard)) {
        if (unit && counts[unit] > 0)
          sayAside(
            `${id} could not judge ${unit === 'usd' ? 'the dollars' : 'the time'} of ${plural(counts[unit], 'run')} with ${LACKS[unit]}.`,
          );
      }
    },
  };
}

function tell({ kind, message }: FileMessage): void {
  if (kind === 'problem') reportUnread(message);
  else sayAside(['yellow', `${kind}: `], message);
}

async function priceNamed(model: string): Promise<Price> {
  const price = await findPrice({ id: model });
  if (price) return price;
  const hint = didYouMean(model, await listPricedModels());
  throw new InputError(`No price is known for "${clip(model, 80)}".${hint}`);
}

export async function audit(
  files: string[],
  flags: { guards?: string; pricedAs?: string; json?: boolean; summary?: boolean },
): Promise<void> {
  const text = flags.guards === undefined ? undefined : await readText(flags.guards, LIMITS.scenarioBytes);
  const limits = text === undefined ? undefined : withFileName(flags.guards ?? '', () => readLimitsFile(text));
  const guards = withFileName(flags.guards ?? '', () => auditGuards(limits?.guards));
  const trims = chooseTrims(guards);
  const pricedAs = flags.pricedAs ?? limits?.pricedAs;
  const fallback = pricedAs === undefined ? undefined : await priceNamed(pricedAs);
  const report = flags.json && !flags.summary ? undefined : createReport(flags);
  const blindSpots = createBlindSpots(guards);

  const { logs, unread } = await gatherLogs(await openLogFiles(files));
  const counted: Counted = new Set();
  const sizeOf = (log: LogFile[]) => sumOf(log, ({ size }) => size + 1);
  const allBytes = sumOf(logs, sizeOf);
  let [bytesRead, runs] = [0, 0];

  async function auditOne(log: LogFile[]): Promise<void> {
    const percent = (share: number) => Math.floor((100 * (bytesRead + share * sizeOf(log))) / allBytes);
    for await (const entry of auditLog(log, fallback, counted, trims)) {
      if (outputClosed.aborted) return;
      if (entry.kind === 'progress') showStatus(() => `${percent(entry.share)}% ${log[0]?.name}`);
      else if (entry.kind !== 'run') tell(entry);
      else {
        const line = judgeRun(entry.run, guards);
        runs += 1;
        blindSpots.add(line);
        if (report) report.add(line, entry.run.spending);
        else sayJson({ ...line, spending: spendingAsJson(entry.run.spending) });
      }
    }
  }

  for (const log of logs) {
    await auditOne(log).catch((error) => reportUnread(inputProblem(error)));
    bytesRead += sizeOf(log);
  }
  unread.forEach(tell);
  if (runs === 0 && !process.exitCode && !outputClosed.aborted)
    reportUnread(`No run was found in ${formatList(files)}.`);
  report?.end(guards.map(({ guard }) => guard.id));
  blindSpots.say();
}
