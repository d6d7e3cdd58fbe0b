import { estimatedTokens, type RunEvent } from '../../core/events';
import { formatCount, formatUsd, plural } from '../../core/format';
import { stringifyJson } from '../../core/json';
import type { Run } from '../../engine/run';
import { brokenChecks } from '../../run/expect';
import type { PreparedScenario } from '../../run/prepare';
import { pricedModelId } from '../../run/pricing';
import { describeStep, type RunSummary, summariseRun } from '../../run/summary';
import { usesRealModel } from '../../scenario/real-parts';
import { indented, oneLine, type Style, say } from '../terminal';

const MOST_EFFECTS = 20;

const STATUS_STYLES: Record<RunSummary['status'], Style> = {
  answered: 'green',
  'gave-up': 'yellow',
  'needs-input': 'yellow',
  unfinished: 'yellow',
  cancelled: 'yellow',
  stopped: 'red',
  failed: 'red',
};

export function section(label: string, lines: string[], style: Style = 'bold'): void {
  for (const [index, line] of lines.entries()) say([style, (index === 0 ? label : '').padEnd(14)], line);
}

/** The input of the calls that got a bill: as we estimated it before sending, and as the provider counted it. */
function estimateAndBill(log: readonly RunEvent[]): { estimated: number; billed: number } {
  const sum = { estimated: 0, billed: 0 };
  let estimate = 0;
  for (const event of log) {
    if (event.type === 'turn-wanted') estimate = estimatedTokens(event.input);
    if (!('purpose' in event && 'charge' in event) || event.charge?.basis !== 'billed') continue;
    sum.estimated += estimate;
    sum.billed += event.charge.usage.input;
  }
  return sum;
}

function costLines(
  { scenario, tokenizer }: PreparedScenario,
  { log, state }: Run,
  { costUsd, heldUsd, tokens }: RunSummary,
): string[] {
  const money = costUsd === null ? 'unknown (the model has no price)' : formatUsd(costUsd);
  const total = `${money} for ${formatCount(tokens.input)} tokens in and ${formatCount(tokens.output)} out`;
  if (!usesRealModel(scenario)) {
    const priced = scenario.model.price ? "at the scenario's price" : `priced as ${pricedModelId(scenario)}`;
    return [
      total,
      oneLine(
        `Simulated: ${scenario.supportModel ? 'the agent spent nothing' : 'nothing was spent'}. Counted with ${tokenizer.name}, ${priced}.`,
        200,
      ),
    ];
  }
  const { estimated, billed } = estimateAndBill(log);
  const { reserved } = state.ledger.bases;
  return [
    total,
    billed > 0 && `Input billed by the provider: ${formatCount(billed)}. Estimated first: ${formatCount(estimated)}.`,
    reserved > 0 && `${plural(reserved, 'call')} got no bill. A reply that came whole is counted by the tokenizer.`,
    heldUsd > 0 && `${formatUsd(heldUsd)} is held in the budget: the most that can have been spent on top of this.`,
  ].filter((line) => line !== false);
}

function guardLines({ fired }: RunSummary): string[] {
  const groups = new Map<string, { step: number; count: number }>();
  for (const { guard, action, step } of fired) {
    const group = groups.get(`${guard} (${action})`) ?? { step, count: 0 };
    groups.set(`${guard} (${action})`, { ...group, count: group.count + 1 });
  }
  return [...groups].map(([name, { step, count }]) => {
    const when = describeStep(step);
    return count === 1 ? `${name} ${when}` : `${name} ${formatCount(count)} times, first ${when}`;
  });
}

function effectLines({ effects }: RunSummary): string[] {
  const lines = effects
    .slice(0, MOST_EFFECTS)
    .map(({ tool, sideEffect, arguments: given }) => oneLine(`${tool} (${sideEffect}) ${stringifyJson(given)}`, 120));
  const more = effects.length - lines.length;
  return more > 0 ? [...lines, `and ${formatCount(more)} more`] : lines;
}

const asLine = (text: string) => oneLine(text, 1000);

export function printSummary(prepared: PreparedScenario, run: Run, unmet: string[] | undefined): void {
  const summary = summariseRun(run);
  const orNone = (lines: string[]) => (lines.length > 0 ? lines : ['none']);
  say('\n', [STATUS_STYLES[summary.status], summary.headline]);
  if (summary.reason && !summary.answer.includes(summary.reason)) say(indented(summary.reason));
  if (summary.answer) say(indented(summary.answer));
  say();
  section('Work', [`${plural(summary.steps, 'step')}, ${plural(summary.toolCalls, 'tool call')}`]);
  section('Cost', costLines(prepared, run, summary));
  if (summary.supportUsd) section('Support model', [`${formatUsd(summary.supportUsd)} on top of that`]);
  section('Guards fired', orNone(guardLines(summary)));
  section('Side effects', orNone(effectLines(summary)));
  const broken = brokenChecks(prepared.scenario.expect, run.log);
  if (unmet?.length === 0 && broken.length === 0) section('Expectations', ['met'], 'green');
  section(
    'Not met',
    (unmet ?? []).map((text) => asLine(text.replace(/^Not met: /, ''))),
    'red',
  );
  section('Check errors', broken.map(asLine), 'yellow');
}
