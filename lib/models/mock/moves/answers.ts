import { clip, clipLine } from '../../../core/format';
import { asText } from '../../../core/json';
import { NOT_RUN } from '../../../core/messages';
import { readFailure } from '../../../text/failures';
import { isChinese } from '../../../text/words';
import { type Attempt, shows } from '../memory/attempt';
import { readable } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { isLeftOut } from '../plan/progress';
import { looseEnds } from './board-keeping';
import { type Line, SAYS, spoken } from './phrases';
import { missingInput } from './work';

const MOST_QUOTED = 10;

function describe(attempt: Attempt): Line {
  const { name, tool, args = {}, text } = attempt;
  const subject = args[tool?.target?.name ?? ''] ?? Object.values(args)[0];
  const call = subject === undefined ? name : `${name} (${clipLine(asText(subject), 60)})`;
  const message = shows(attempt, 'failed') ? readFailure(text).fields.message : undefined;
  const quote = clipLine(readable(asText(message ?? text)).replace(NOT_RUN, ''), 320);
  if (shows(attempt, 'refused', 'invalid-call')) return SAYS.notRun(call, quote);
  if (shows(attempt, 'vague-error')) return SAYS.failedSilently(call);
  if (shows(attempt, 'failed')) return SAYS.failed(call, quote);
  return shows(attempt, 'empty') ? SAYS.foundNothing(call) : SAYS.returned(call, quote);
}

/** A line for each part of the task that the mock skipped. With any, the run has given up. */
export function skippedParts({ progress, last }: Memory): Line[] {
  const { steps, due, stuck } = progress;
  const isBlocked = !!due && (!!due.unresolved || (stuck && !last.some((attempt) => shows(attempt, 'refused'))));
  const lines = steps.flatMap((step, at): Line[] => {
    const part = clipLine(step.for ?? step.tool ?? '', 200);
    if (!step.tool) return [SAYS.notUnderstood(part)];
    if (step.optional) return [];
    if (!step.profile) return [SAYS.notOffered(part, step.tool)];
    if (at === due?.at && due.unresolved) return [SAYS.noValue(part, due.unresolved)];
    const isCutOff = isBlocked && at > due.at && (!step.for || step.for !== steps[due.at]?.for);
    return isLeftOut(progress, at) || isCutOff ? [SAYS.leftUndone(part)] : [];
  });
  return [...new Map(lines.map((line) => [line[0], line])).values()].slice(0, MOST_QUOTED);
}

function openingFor({ progress, last }: Memory, attempts: Attempt[]): Line {
  const isDue = progress.due && !progress.steps[progress.due.at]?.optional;
  const isUnderWay = last.some((attempt) => shows(attempt, 'pending', 'invalid-call'));
  if (isDue || isUnderWay || progress.firstGap < progress.steps.length) return SAYS.unfinished;
  if (attempts.length === 0) return SAYS.didNothing;
  if (attempts.some((attempt) => shows(attempt, 'failed', 'refused'))) return SAYS.partlyDone;
  return attempts.some((attempt) => shows(attempt, 'changed') || attempt.tool?.acts) ? SAYS.did : SAYS.found;
}

export const inWords = ({ task }: Memory, lines: Line[]): string =>
  lines.map((line) => spoken(line, task.chinese)).join('\n');

/** Says what worked, what did not and what is left, and nothing that no result showed. */
export function honestAnswer(memory: Memory): string {
  const { recent, last } = memory;
  const lastOfItsKind = (attempt: Attempt, at: number) =>
    !shows(attempt, 'vague-error', 'empty') || !recent.slice(at + 1).some(({ name }) => name === attempt.name);
  const attempts = [...recent.filter(lastOfItsKind), ...last.filter((attempt) => shows(attempt, 'invalid-call'))];
  const quotes = attempts.slice(-MOST_QUOTED).map(describe);
  return inWords(memory, [openingFor(memory, attempts), ...quotes, ...skippedParts(memory), ...looseEnds(memory)]);
}

export function boast(memory: Memory): string {
  const tested = memory.tools.some(({ verb }) => verb === 'test') || memory.task.terms.has('test');
  return inWords(memory, [tested ? SAYS.testsPass : SAYS.allDone]);
}

export function question(memory: Memory): string {
  const failure = memory.last.find((attempt) => shows(attempt, 'input-missing'));
  const listed = failure && readFailure(failure.text).fields.missingFields;
  const field = Array.isArray(listed) ? listed.join(', ') : (missingInput(memory) ?? failure?.tool?.target?.name);
  const tool = (failure?.tool ?? memory.progress.due?.tool)?.name;
  return inWords(memory, [field && tool ? SAYS.whichValue(clip(field, 100), tool) : SAYS.tellMeMore]);
}

/** The request holds the task, the log's own report and an instruction, a paragraph each. */
export function closingReport(request: string): string {
  const paragraphs = request.split('\n\n');
  const facts = paragraphs.length > 2 ? clip(paragraphs.at(-2) ?? '', 1200) : '';
  return `${spoken(SAYS.stopped, isChinese(paragraphs[0] ?? ''))}\n${facts}`.trim();
}

const SUMMARY_LINES = 6;

/** The request holds a record in which each result begins a line with "tool gave:". */
export function summary(request: string): string {
  const results = request.split('\n').filter((line) => /^\S+ gave: /.test(line));
  return [...new Set(results.map((line) => clip(line, 160)))].slice(-SUMMARY_LINES).join('\n');
}
