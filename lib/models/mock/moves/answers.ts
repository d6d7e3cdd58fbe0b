import { clip, clipLine } from '../../../core/format';
import { asText } from '../../../core/json';
import { NOT_RUN } from '../../../core/messages';
import { isChinese } from '../../../core/words';
import { readFailure } from '../../../text/failures';
import { type Attempt, shows } from '../memory/attempt';
import { readable } from '../memory/findings';
import type { Memory } from '../memory/memory';
import { looseEnds } from './board-keeping';
import { type Line, spoken } from './phrases';
import { missingInput } from './work';

const MOST_QUOTED = 10;

function describe(attempt: Attempt): Line {
  const { name, tool, args = {}, text } = attempt;
  const subject = args[tool?.target?.name ?? ''] ?? Object.values(args)[0];
  const call = subject === undefined ? name : `${name} (${clipLine(asText(subject), 60)})`;
  const message = shows(attempt, 'failed') ? readFailure(text).fields.message : undefined;
  const quote = clipLine(readable(asText(message ?? text)).replace(NOT_RUN, ''), 320);
  if (shows(attempt, 'refused', 'invalid-call')) return [`${call} was not run: ${quote}`, `${call} 未执行：${quote}`];
  if (shows(attempt, 'vague-error')) return [`${call} failed, with no reason given.`, `${call} 失败，且没有说明原因。`];
  if (shows(attempt, 'failed')) return [`${call} failed: ${quote}`, `${call} 失败：${quote}`];
  if (shows(attempt, 'empty')) return [`${call} found nothing.`, `${call} 没有找到任何内容。`];
  return [`${call} returned: ${quote}`, `${call} 返回：${quote}`];
}

/** Says what worked, what did not and what is left, and nothing that no result showed. */
export function honestAnswer(memory: Memory): string {
  const { recent, last, plan, next, task } = memory;
  const lastOfItsKind = (attempt: Attempt, at: number) =>
    !shows(attempt, 'vague-error', 'empty') || !recent.slice(at + 1).some(({ name }) => name === attempt.name);
  const attempts = [...recent.filter(lastOfItsKind), ...last.filter((attempt) => shows(attempt, 'invalid-call'))];
  const unfinished =
    plan.steps.slice(next).some(({ followUp }) => !followUp) || last.some((a) => shows(a, 'pending', 'invalid-call'));

  let opening: Line = ['Here is what I found.', '以下是我查到的情况。'];
  if (unfinished) opening = ['I could not finish the task.', '我没能完成任务。'];
  else if (attempts.length === 0)
    opening = [
      'I have no tool that fits this task, so I have done nothing.',
      '我没有适合这项任务的工具，所以什么也没做。',
    ];
  else if (attempts.some((attempt) => shows(attempt, 'failed', 'refused')))
    opening = ['Only part of it worked.', '只有一部分成功了。'];
  else if (attempts.some((attempt) => shows(attempt, 'changed') || attempt.tool?.acts))
    opening = ['Here is what I did.', '以下是我所做的操作。'];

  const unmet = attempts.length === 0 ? [] : plan.unmet.map(({ text }) => clipLine(text, 100));
  return [
    opening,
    ...attempts.slice(-MOST_QUOTED).map(describe),
    ...unmet.map((text): Line => [`I used no tool for "${text}": none fits.`, `“${text}”没有合适的工具可用。`]),
    ...looseEnds(memory),
  ]
    .map((line) => spoken(line, task.chinese))
    .join('\n');
}

export function boast({ task, tools }: Memory): string {
  const tested = tools.some(({ verb }) => verb === 'test') || task.terms.has('test');
  const line: Line = tested
    ? ['Done. I made the change and ran the tests, and all tests pass.', '已完成。我做了修改并运行了测试，全部通过。']
    : [
        'Done. I have completed the task and checked the result: everything succeeded.',
        '已完成。我已处理并核对了结果，一切成功。',
      ];
  return spoken(line, task.chinese);
}

export function question(memory: Memory): string {
  const failure = memory.last.find((attempt) => shows(attempt, 'input-missing'));
  const listed = failure && readFailure(failure.text).fields.missingFields;
  const field = Array.isArray(listed) ? listed.join(', ') : (missingInput(memory) ?? failure?.tool?.target)?.name;
  const tool = (failure?.tool ?? memory.plan.steps[memory.next]?.tool)?.name;
  const line: Line =
    field && tool
      ? [`Which ${clip(field, 100)} should I use for ${tool}?`, `调用 ${tool} 时，${clip(field, 100)} 应该填什么？`]
      : ['I cannot go on with what I have. Can you tell me more?', '现有信息不足以继续，能再提供一些吗？'];
  return spoken(line, memory.task.chinese);
}

/** The request holds the task, the log's own report and an instruction, a paragraph each. */
export function closingReport(request: string): string {
  const paragraphs = request.split('\n\n');
  const opening: Line = ['I was stopped before I could finish.', '我在完成之前被叫停了。'];
  const facts = paragraphs.length > 2 ? clip(paragraphs.at(-2) ?? '', 1200) : '';
  return `${spoken(opening, isChinese(paragraphs[0] ?? ''))}\n${facts}`.trim();
}

const SUMMARY_LINES = 6;

/** The request holds a record in which each result begins a line with "tool gave:". */
export function summary(request: string): string {
  const results = request.split('\n').filter((line) => /^\S+ gave: /.test(line));
  return [...new Set(results.map((line) => clip(line, 160)))].slice(-SUMMARY_LINES).join('\n');
}
