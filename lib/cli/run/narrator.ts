import { type CallOutcome, type Charge, type EventOf, estimatedTokens, type RunEvent } from '../../core/events';
import type { Action } from '../../core/firing';
import { formatCost, formatCount, formatDuration } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { splitCharge } from '../../core/ledger';
import { toUsd } from '../../core/money';
import { CONVERSATION_ENDS } from '../../engine/conversation';
import { SUPPORT_ROLES } from '../../engine/support';
import { describeShortBill } from '../../run/charge-notes';
import { changesOfFork } from '../../run/fork-changes';
import { oneLine, type Part, type Style, say, sayAside, showStatus } from '../terminal';

/** Past this many steps only progress is shown. A real model's steps are slow and costly, so more are shown in full. */
const STEPS_IN_FULL = { simulated: 50, live: 500 };
const PROGRESS_EVERY_MS = 5000;
const SILENCE = { afterSeconds: 10, everySeconds: 30 };

const ACTION_STYLES: Record<Action, Style> = {
  note: 'cyan',
  nudge: 'yellow',
  rewrite: 'cyan',
  ask: 'yellow',
  block: 'red',
  stop: 'red',
};

const OUTCOME_MARKS: Record<CallOutcome, Part> = {
  ok: ['green', '← '],
  error: ['red', '← error: '],
  timeout: ['red', '← timed out: '],
  unknown: ['red', '← outcome unknown: '],
  blocked: ['yellow', '← blocked: '],
  denied: ['yellow', '← denied: '],
  skipped: ['dim', '← skipped: '],
};

const fitted = (text: string, used = 0) => oneLine(text, Math.max(40, (process.stdout.columns || 120) - 6 - used));

function describeCharge(charge: Charge, estimate: number): string {
  const { usage, cost, held } = splitCharge(charge);
  const money = cost === null ? 'no price' : formatCost(toUsd(cost), toUsd(held));
  const tokens = `${formatCount(usage.input)} in, ${formatCount(usage.output)} out`;
  if (charge.basis === 'billed') return `${money} · billed ${tokens} · estimated ${formatCount(estimate)} in`;
  if (charge.basis === 'estimated') return `${money} · ${tokens}`;
  return `${money} · no bill came${charge.counted ? ` · counted ${tokens}` : ''}`;
}

function titleOf({ purpose, step }: EventOf<'model-replied' | 'model-failed' | 'model-called'>): string {
  return purpose === 'step' ? `Step ${formatCount(step)}` : `The model's ${purpose}`;
}

function tellReply({ message, cutOff }: EventOf<'model-replied'>): void {
  if (message.reasoning.trim()) say('  ', ['dim', fitted(message.reasoning)]);
  if (message.text.trim()) say('  ', fitted(message.text));
  for (const { name, input } of message.calls) {
    const tool = oneLine(name, 128);
    say('  → ', ['cyan', tool], ' ', fitted(input, tool.length));
  }
  if (cutOff) say('  ', ['yellow', 'The reply was cut off at its output limit.']);
}

/** `agent` names the sub-agent or stage that the event belongs to, and is empty for the main agent. */
function tell(event: RunEvent, estimate: number, agent: string): void {
  if (event.type === 'model-replied' || event.type === 'model-failed') {
    const cost = event.charge ? describeCharge(event.charge, estimate) : 'nothing charged';
    const by = agent && ` · ${agent}`;
    say('\n', ['bold', titleOf(event)], ['cyan', by], ['dim', `  ${formatDuration(event.ms)} · ${cost}`]);
    const warning = event.charge && describeShortBill(event.charge);
    if (warning) say('  ', ['yellow', warning]);
  }
  switch (event.type) {
    case 'model-replied':
      tellReply(event);
      break;
    case 'model-failed':
      say('  ', ['red', `${event.failure.cause}: `], fitted(event.failure.message, event.failure.cause.length));
      break;
    case 'agent-started':
      say(
        '\n',
        ['cyan', `${event.call === undefined ? 'Stage' : 'Sub-agent'} ${agent} starts: `],
        fitted(event.task, 40),
      );
      break;
    case 'agent-ended':
      say('\n', ['cyan', `${agent} ends: ${event.status}. `], fitted(event.reason ?? '', 40));
      break;
    case 'history-compacted':
      say('  ', [
        'cyan',
        `A summary from the ${event.summary.by} replaces the history up to step ${event.summary.to}.`,
      ]);
      break;
    case 'user-spoke':
      say('\n', ['bold', event.by === 'model' ? 'Simulated user  ' : 'User  '], fitted(event.text, 16));
      break;
    case 'conversation-ended':
      say('\n', ['dim', CONVERSATION_ENDS[event.why]]);
      break;
    case 'support-failed':
      say('  ', ['red', 'support model: '], fitted(event.failure.message, 15));
      break;
    case 'run-checked':
      if (event.verdict === 'pass') say('  ', ['green', oneLine(event.reason, 1000)]);
      break;
    case 'run-forked':
      say('\n', ['cyan', `Forked before step ${formatCount(event.step + 1)}.`]);
      for (const { path, after = '(removed)' } of changesOfFork(event)) say('  ', fitted(`${path} → ${after}`));
      break;
    case 'call-edited':
      say('  → ', ['cyan', oneLine(event.tool, 128)], ' edited to ', fitted(stringifyJson(event.arguments), 30));
      break;
    case 'approval-answered':
      if (event.approved) say('  ', ['green', 'approved']);
      break;
    case 'call-finished':
      if (event.improvised) say('  ', ['dim', 'Made up by the support model:']);
      if (event.replayed) say('  ', ['dim', 'From the record, with no new call:']);
      say('  ', OUTCOME_MARKS[event.outcome], fitted(event.text, 10) || ['dim', '(empty)']);
      break;
  }
  for (const { guard, action, message } of event.fired ?? []) {
    say('  ', [ACTION_STYLES[action], `! ${guard} (${action}) `], oneLine(message, 400));
  }
}

/** Counts the seconds that a server is silent: in place on a terminal, and elsewhere in a line now and then. */
function showSilence(title: string, server: string, quiet: boolean): NodeJS.Timeout {
  let seconds = 0;
  const status = () => `${title}: waiting for ${server}, ${seconds} s. Ctrl-C stops the run.`;
  return setInterval(() => {
    seconds += 1;
    showStatus(status);
    if (!quiet && !process.stderr.isTTY && seconds % SILENCE.everySeconds === SILENCE.afterSeconds) sayAside(status());
  }, 1000).unref();
}

interface NarratorOptions {
  live: boolean;
  /** It only shows progress, and only on a terminal. */
  quiet: boolean;
  /** Where a real model is. */
  server?: string;
}

/** Prints a run's events as they happen. */
export function createNarrator({ live, quiet, server }: NarratorOptions) {
  const inFull = STEPS_IN_FULL[live ? 'live' : 'simulated'];
  let estimate = 0;
  let steps = 0;
  let progressAt = 0;
  let title = '';
  let received = 0;
  let silence: NodeJS.Timeout | undefined;
  const agents = [''];

  function startSilence(): void {
    clearInterval(silence);
    if (server) silence = showSilence(title, server, quiet);
  }

  function showProgress(): void {
    if (steps === inFull + 1 && !quiet) say(['dim', '\nLater steps are not printed. --log FILE keeps them all.']);
    showStatus(() => title);
    if (quiet || process.stderr.isTTY || performance.now() - progressAt < PROGRESS_EVERY_MS) return;
    if (progressAt > 0) sayAside(title);
    progressAt = performance.now();
  }

  return {
    onEvent(event: RunEvent): void {
      clearInterval(silence);
      if (event.type === 'turn-wanted') estimate = estimatedTokens(event.input);
      if (event.type === 'model-called') {
        [steps, title, received] = [steps + 1, titleOf(event), 0];
        if (steps > inFull) showProgress();
        else if (server) showStatus(() => `${title}: waiting for ${server}`);
        startSilence();
      }
      if (event.type === 'support-called')
        showStatus(() => `Waiting for the support model to ${SUPPORT_ROLES[event.role]}`);
      if (event.type === 'agent-started') agents[event.agent ?? 0] = oneLine(event.name, 40);
      if (!quiet && steps <= inFull) tell(event, estimate, agents[event.agent ?? 0] ?? '');
    },
    onDelta({ text }: { text: string }): void {
      received += text.length;
      startSilence();
      showStatus(() => `${title}: ${formatCount(received)} characters so far`);
    },
  };
}
