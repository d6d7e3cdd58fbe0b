import { InputError } from '../../core/errors';
import { formatList, formatRates, formatUsd } from '../../core/format';
import { stringifyJson } from '../../core/json';
import type { SideEffect } from '../../core/tool';
import { isStoppedByHeld } from '../../engine/retry';
import type { RunState } from '../../engine/state';
import { canResume } from '../../engine/waits';
import { originOf } from '../../models/providers/hosts';
import type { LiveReview } from '../../run/live-review';
import { type RealTool, realToolsOf } from '../../scenario/real-parts';
import { realModelOf, type Scenario } from '../../scenario/schema';
import { withSupportAsModel } from '../../scenario/support';
import { whereKeyComesFrom } from '../environment';
import type { Source } from './source';

function describeHosted(label: string, model: string, host: string, price: LiveReview['price']): string[] {
  return [`${label.padEnd(12)}${stringifyJson(model)} at ${host}`, `Price       ${formatRates(price)}`];
}

function describeModel({ model, hosts, price, support, budgetUsd }: LiveReview): string[] {
  if (model === undefined && !support) return [];
  return [
    ...(model === undefined ? [] : describeHosted('Real model', model, hosts.join(', '), price)),
    ...(support ? describeHosted('Support', support.model, support.host, support.price) : []),
    `Worst case  ${budgetUsd === null ? 'no limit: no budget stops this run' : `${formatUsd(budgetUsd)}, the budget`}`,
  ];
}

function describeTool(
  { name, server, command, alias, sideEffect }: RealTool,
  claimed: SideEffect = sideEffect,
): string {
  const place = server ? `at ${new URL(server).href}` : command ? 'on a stdio MCP server' : 'JavaScript in a sandbox';
  const line = `Real tool   ${name} (${sideEffect}), ${place}${alias ? `, where it is ${stringifyJson(alias)}` : ''}`;
  if (claimed === sideEffect) return line;
  return `${line}\n            It claims to be ${claimed}. To accept that, add --set tools.${name}.sideEffect=${claimed}`;
}

/** `given` is the source as it came, with the levels that it claims. */
export function describeLive(review: LiveReview, given?: Source): string {
  const claims = given && given.kind !== 'scenario' ? realToolsOf(given.scenario) : [];
  const claimOf = ({ name }: RealTool) => claims.find((claim) => claim.name === name)?.sideEffect;
  return [...describeModel(review), ...review.tools.map((tool) => describeTool(tool, claimOf(tool)))].join('\n');
}

export function requireConsent(given: Source, review: LiveReview, live: boolean | undefined): void {
  if (given.kind === 'scenario' || live) return;
  const what = formatList(
    [(review.model ?? review.support) && 'a real model', review.tools[0] && 'real tools'].flatMap((part) => part || []),
  );
  throw new InputError(`This ${given.kind} calls ${what}.\n${describeLive(review, given)}\nTo allow that, add --live.`);
}

/** What to do at the command line about a real model's run that can be resumed. */
export function adviceAfterFailure(scenario: Scenario, state: RunState, logFile: string | undefined): string[] {
  const key = state.support.failure && scenario.supportModel ? 'supportModel' : 'model';
  const model = realModelOf((key === 'supportModel' && withSupportAsModel(scenario)) || scenario);
  if (!model || !canResume(state)) return [];
  if (isStoppedByHeld(state)) {
    const command = `reins run --resume ${logFile ?? 'FILE'} --live --release-held`;
    return [`To release what is held and go on${logFile ? '' : ', run with --log FILE, and then'}: ${command}`];
  }
  const cause = (state.support.failure ?? state.failures.at(-1))?.cause ?? 'cancelled';
  const goOn = logFile
    ? `To go on from here: reins run --resume ${logFile} --live`
    : 'With --log FILE, a run can be resumed.';
  if (cause === 'cancelled') return [goOn];
  const correction = `--set ${key}.id=NAME${model.baseUrl ? ` or --set ${key}.baseUrl=ADDRESS` : ''}`;
  return [
    ...(cause === 'bad-key' ? [whereKeyComesFrom(originOf(model))] : []),
    goOn,
    ...(logFile ? [`The log keeps its own copy of the scenario. To correct its model, add: ${correction}`] : []),
    ...(state.support.failure ? [] : ['To try the scenario with no real model, add: --set model.provider=mock']),
  ];
}
