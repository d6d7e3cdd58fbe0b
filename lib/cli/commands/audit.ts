import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type AuditedRun, auditLog } from '../../audit/audit';
import { auditGuards, readAuditGuards } from '../../audit/guards';
import { InputError } from '../../core/errors';
import { clip, plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { Price } from '../../core/money';
import { didYouMean } from '../../core/nearest';
import { findPrice, listPricedModels } from '../../cost/prices';
import type { ActiveGuard } from '../../guards/monitor';
import { judgeLog } from '../../run/replay';
import { type AuditLine, createReport } from '../audit-report';
import { fileProblem, openLogFile, readText, STDIN, tryStat, withFileName } from '../files';
import { complain, outputClosed, sayAside, sayJson, showStatus } from '../terminal';

const LOG_NAME = /\.(?:jsonl?|ndjson|log)(?:\.gz)?$/i;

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

function fail(message: string): void {
  complain(message);
  process.exitCode = 2;
}

/** A folder stands for the logs in it, at any depth. One that has a second name, such as `latest`, counts once. */
function logsAt(path: string): string[] {
  if (path === STDIN || !tryStat(path)?.isDirectory()) return [path];
  const seen = new Set<string>();
  function logsUnder(each: string): string[] {
    const found = tryStat(each);
    const isLog = LOG_NAME.test(each);
    if (!found) return isLog ? [each] : [];
    if (!found.isDirectory() && !(isLog && found.isFile())) return [];
    const real = realpathSync(each);
    if (seen.has(real)) return [];
    seen.add(real);
    return found.isFile() ? [each] : namesIn(each).flatMap((name) => logsUnder(join(each, name)));
  }
  const logs = logsUnder(path);
  if (logs.length === 0) fail(`${path} holds no .json, .jsonl, .ndjson or .log file.`);
  return logs;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw fileProblem(folder, 'read', error);
  }
}

async function priceNamed(model: string): Promise<Price> {
  const price = await findPrice({ id: model });
  if (price) return price;
  const hint = didYouMean(model, await listPricedModels());
  throw new InputError(`No price is known for "${clip(model, 80)}".${hint}`);
}

export async function audit(
  files: string[],
  flags: { guards?: string; pricedAs?: string; json?: boolean },
): Promise<void> {
  const text = flags.guards === undefined ? undefined : await readText(flags.guards, LIMITS.scenarioBytes);
  const guards = text === undefined ? auditGuards() : withFileName(flags.guards ?? '', () => readAuditGuards(text));
  const fallback = flags.pricedAs === undefined ? undefined : await priceNamed(flags.pricedAs);
  const report = flags.json ? undefined : createReport();
  const blindSpots = createBlindSpots(guards);

  async function auditFile(name: string): Promise<void> {
    const file = await openLogFile(name);
    for await (const entry of auditLog(file, fallback)) {
      if (outputClosed.aborted) return;
      if (entry.kind === 'progress') showStatus(() => `${file.name}: ${Math.floor(entry.share * 100)}%`);
      else if (entry.kind === 'problem') fail(entry.message);
      else if (entry.kind !== 'run') sayAside(['yellow', `${entry.kind}: `], entry.message);
      else {
        const line = judgeRun(entry.run, guards);
        blindSpots.add(line);
        if (report) report.add(line);
        else sayJson(line);
      }
    }
  }

  for (const name of files.flatMap(logsAt)) {
    await auditFile(name).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      fail(error.message);
    });
  }
  report?.end(guards.map(({ guard }) => guard.id));
  blindSpots.say();
}
