import { type AuditRow, auditLog } from '../../audit/audit';
import { auditGuards, withAuditDefaults } from '../../audit/guards';
import type { FileMessage } from '../../audit/importers';
import type { Counted } from '../../audit/importers/copies';
import { gatherLogs } from '../../audit/importers/folders';
import { createJudge, createPacer, guardsInput, type TaskControls } from '../../audit/judge';
import { addSpending, noSpending } from '../../audit/spending-sums';
import { type Limits, withDial } from '../../audit/suggest';
import type { Mark } from '../../audit/totals';
import { errorMessage } from '../../core/errors';
import { sumOf } from '../../core/sum';
import { findPrice, listPricedModels } from '../../cost/prices';
import { GUARDS } from '../../guards/registry';
import { judgeLog } from '../../run/replay';
import { createTimeline, fullText } from '../../run/timeline';
import { runLogHeader, runLogLine } from '../../scenario/run-log';
import { serve } from './serve';

type TaskName = 'read' | 'judge' | 'curve' | 'suggest';
type OnProgress = (share: number) => void;

type NamedBlob = [name: string, blob: Blob];
type OnRuns = (reading: { name: string; share: number }, from: number, runs: AuditRow[]) => void;

const PROGRESS_EVERY_MS = 100;
const MOST_MESSAGES = 200;

const audit = createJudge();
const counted: Counted = new Set();
const running = new Map<TaskName, AbortController>();

function cancel(name: TaskName): void {
  running.get(name)?.abort();
}

/** A task takes the place of the last one of its name. It gives undefined if it is cancelled. */
async function runTask<Value>(name: TaskName, report: OnProgress, work: (task: TaskControls) => Promise<Value>) {
  cancel(name);
  const control = new AbortController();
  running.set(name, control);
  let reportedAt = performance.now();
  function onProgress(share: number): void {
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    report(share);
  }
  try {
    return await work({ signal: control.signal, onProgress });
  } catch (error) {
    if (control.signal.aborted) return undefined;
    throw error;
  }
}

/** A file that came in a folder has its path for a name. */
const asLogFile = ([name, blob]: NamedBlob, index: number) => ({
  index,
  name,
  size: blob.size,
  isInFolder: name.includes('/'),
  stream: () => blob.stream(),
});

const api = {
  cancel,
  listPricedModels,

  /**
   * Adds all of a log's runs or none, and keeps the logs before a cancel. Summaries go out a few at a time, so that the
   * page never stalls: `from` is where they go among this call's runs. `used` indexes the files of each log that gave runs.
   */
  async read(files: NamedBlob[], limits: Limits, pricedAs: string | undefined, onRuns: OnRuns) {
    const [rows, messages, used]: [AuditRow[], FileMessage[], number[][]] = [[], [], []];
    let [sent, name] = [0, ''];
    function send(share: number) {
      const from = sent;
      sent = rows.length;
      return onRuns({ name, share }, from, rows.slice(from));
    }
    await runTask('read', send, async (task) => {
      const pace = createPacer(task);
      const fallback = pricedAs ? await findPrice({ id: pricedAs }) : undefined;
      const { logs, unread } = await gatherLogs(files.map(asLogFile));
      const allBytes = sumOf(logs.flat(), ({ size }) => size + 1);
      let bytesRead = 0;
      for (const message of unread) messages.push(message);
      for (const log of logs) {
        const [before, rowsBefore, bytes] = [audit.count(), rows.length, sumOf(log, ({ size }) => size + 1)];
        let progress = { share: 0, size: 0 };
        name = log[0]?.name ?? '';
        try {
          for await (const entry of auditLog(log, fallback, counted)) {
            if (entry.kind === 'progress') progress = entry;
            else if (entry.kind !== 'run') messages.push(entry);
            else {
              await audit.add(entry.run, limits, progress.size);
              rows.push(entry.run.summary);
            }
            await pace((bytesRead + progress.share * bytes) / allBytes);
          }
        } catch (error) {
          audit.keepFirst(before);
          rows.length = rowsBefore;
          sent = Math.min(sent, rowsBefore);
          task.signal.throwIfAborted();
          messages.push({ kind: 'problem', message: errorMessage(error) });
        }
        if (rows.length > rowsBefore) used.push(log.map(({ index }) => index));
        bytesRead += bytes;
      }
      if (rows.length === 0 && messages.every(({ kind }) => kind === 'note'))
        messages.push({ kind: 'problem', message: 'No run was found in these files.' });
    });
    await send(1);
    // A folder's many notes must not crowd out a problem.
    messages.sort((one, other) => Number(one.kind === 'note') - Number(other.kind === 'note'));
    const more = messages.splice(MOST_MESSAGES);
    if (more[0]) messages.push({ kind: more[0].kind, message: `…and ${more.length} more.` });
    return { messages, used };
  },

  clear(): void {
    for (const name of running.keys()) cancel(name);
    audit.keepFirst(0);
    counted.clear();
  },

  judge: (limits: Limits, report: OnProgress) => runTask('judge', report, (task) => audit.judge(limits, task)),

  /** For each stop of one guard's slider, with the other limits as they are: 1 for each run that is stopped. */
  curve: (limits: Limits, id: string, report: OnProgress) =>
    runTask('curve', report, async (task) => {
      const guard = GUARDS.find((each) => each.id === id);
      const stops = guard?.dial?.stops ?? [];
      const verdicts = await audit.judgeEach(guard ? stops.map((limit) => withDial(limits, guard, limit)) : [], task);
      return stops.map((limit, at) => ({
        limit,
        stopped: Uint8Array.from(verdicts[at] ?? [], (stop) => (stop ? 1 : 0)),
      }));
    }),

  suggest: (marks: (Mark | undefined)[], report: OnProgress) =>
    runTask('suggest', report, (task) => audit.suggest(marks, task)),

  /** Of all the runs, with the index of the run that each of the costliest results is in. */
  spending() {
    const each = audit.spendings();
    const all = each.reduce(addSpending, noSpending());
    return {
      ...all,
      runOfResult: all.results.map((result) => each.findIndex(({ results }) => results.includes(result))),
    };
  },

  /** The whole run as it was logged, with what these limits find in it. */
  async show(index: number, limits: Limits) {
    const { events, countTokens, tape, spending } = await audit.open(index);
    const { fired, stop } = judgeLog(events, auditGuards(guardsInput(limits)), countTokens, tape);
    const timeline = createTimeline();
    for (const [at, event] of events.entries()) timeline.push({ ...event, fired: fired.get(at) });
    return { rows: timeline.rows, findings: [...fired.values()].flat(), stop, spending };
  },

  wholeText: async (index: number, at: number) => fullText((await audit.open(index)).events[at]),

  async rehearse(index: number, limits: Limits) {
    const { scenarioOfRun } = await import('../../audit/scenario');
    // A fork may call a real model, so it keeps a budget and a step limit even if these limits have none.
    const chosen = Object.fromEntries(
      Object.entries(limits).filter(([id, { on }]) => on || (id !== 'budget' && id !== 'max-steps')),
    );
    const { input, log, changes } = await scenarioOfRun(await audit.open(index), guardsInput(chosen));
    return { runLog: new Blob([runLogHeader(input), ...log.map(runLogLine)]), changes };
  },

  makeCases: (indexes: number[], report: OnProgress) =>
    runTask('read', report, async (task) => {
      const { experimentOfRuns } = await import('../../audit/scenario');
      const pace = createPacer(task);
      let opened = 0;
      return experimentOfRuns(async function* () {
        for (const index of indexes) {
          yield await audit.open(index);
          await pace(++opened / indexes.length / 2);
        }
      });
    }),

  async sample(): Promise<string> {
    const [{ makeSampleLog }, { environment }] = await Promise.all([
      import('../../audit/sample'),
      import('./environment'),
    ]);
    return makeSampleLog(environment);
  },

  async exported(limits: Limits, pricedAs?: string) {
    const [{ limitsAsAiSdkCode, limitsAsCode, limitsAsFile }, { events, summary }] = await Promise.all([
      import('../../scenario/limits-export'),
      audit.open(0),
    ]);
    const guards = withAuditDefaults(guardsInput(limits));
    const tools = events[0]?.type === 'run-started' ? events[0].tools : [];
    const code = limitsAsCode(guards, { model: summary.model ?? undefined, tools });
    return { file: limitsAsFile(guards, tools, pricedAs), code, aiSdk: limitsAsAiSdkCode(guards) };
  },
};

export type AuditApi = typeof api;

serve(api);
