import fc from 'fast-check';
import { expect, test } from 'vitest';
import { didRun } from '../core/events';
import { toNanos } from '../core/money';
import { DEEPEST_NESTING } from '../core/roles';
import { strengthOf } from '../core/tool';
import { runLogHeader, runLogLine } from '../scenario/run-log';
import { readLogText } from '../scenario/testing/read-log-text';
import { contextView } from './context-view';
import { scenarioGuards } from './prepare';
import { whatIf } from './replay';
import { summariseRun } from './summary';
import { anyCase, playCase } from './testing/any-scenario';
import { prepareInput } from './testing/run-scenario';
import { eventsOf } from './testing/scripted';
import { createTimeline } from './timeline';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 50);

function property(name, seed, check) {
  const holds = fc.asyncProperty(anyCase, fc.nat(), async (given, pick) => {
    const prepared = await prepareInput(given.input);
    await check({
      ...given,
      ...(await playCase(prepared, given)),
      prepared,
      pick,
      again: (prefix, other = prepared) => playCase(other, given, prefix),
    });
  });
  test(name, () => fc.assert(holds, { seed, numRuns: RUNS, endOnFailure: true }), RUNS * 1000);
}

property('the summary, which reads only the log, agrees with the engine and the timeline', 7, ({ log, run }) => {
  const { steps, ended, ledger } = run.state;
  const summary = summariseRun({ log });
  expect(summary).toMatchObject({ steps, status: ended.status, tokens: { input: ledger.input } });
  const timeline = createTimeline();
  for (const event of log) timeline.push(event);
  expect(timeline.effects.map(({ tool }) => tool)).toEqual(summary.effects.map(({ tool }) => tool));
});

property('what-if under the recorded guards gives the recorded verdicts', 1, ({ log, prepared, run, erratic }) => {
  const judged = whatIf(log, scenarioGuards(prepared.scenario), prepared.tokenizer.count);
  const fired = log.flatMap((event) => event.fired ?? []);
  expect(fired.filter(({ crashed }) => crashed)).toEqual([]);
  // The erratic model ignores its deadline and cuts replies short at will, which no real record does.
  if (erratic) return expect(judged.fired).toEqual(fired.slice(0, judged.fired.length));
  expect(judged.divergesAt).toBeUndefined();
  expect(judged.fired).toEqual(fired);
  expect(judged.gauges).toEqual(run.monitor.gauges());
  if (judged.stop) expect(run.state.ended).toMatchObject({ status: 'stopped', stoppedBy: judged.stop.guard });
  else expect(run.state.ended.status).not.toBe('stopped');
});

property('an unchanged fork gives the same remainder, at any wait too', 2, async ({ log, pick, again }) => {
  // Results that come in together, and an edit with its approval, are logged in one breath.
  const isCut = (at) =>
    log[at - 1].type !== 'call-edited' && !(log[at - 1].type === 'call-finished' && log[at].type === 'call-finished');
  const cuts = [...log.keys()].slice(1).filter(isCut);
  const waits = cuts.filter(
    (at) => ['approval-answered', 'call-edited'].includes(log[at].type) || log[at].tool === 'ask_user',
  );
  for (const at of [cuts[pick % cuts.length], cuts[(pick >> 8) % cuts.length], ...waits.slice(-3)]) {
    expect((await again(JSON.parse(JSON.stringify(log.slice(0, at))))).log).toEqual(log);
  }
});

property('one seed gives one log, also through a run log file', 3, async ({ input, log, again }) => {
  const recorded = await readLogText(runLogHeader(input) + log.map(runLogLine).join(''));
  expect(recorded.events).toEqual(log);
  expect((await again(undefined, await prepareInput(recorded.input))).log).toEqual(log);
});

property('every request pairs each call with one result, and can be shown again', 4, ({ log, requests, pick }) => {
  for (const { messages } of requests) {
    let awaited = [];
    for (const message of messages) {
      if (message.role === 'tool') expect(message.callId).toBe(awaited.shift());
      else expect(awaited).toEqual([]);
      if (message.role === 'assistant') awaited = message.calls.map(({ id }) => id);
    }
    expect(awaited).toEqual([]);
    expect(messages[0].role).toBe('user');
    expect(messages.at(-1).role).not.toBe('assistant');
  }

  const replies = eventsOf(log, 'model-replied').filter(({ purpose }) => purpose === 'step');
  const calls = replies.flatMap(({ message }) => message.calls);
  const finished = eventsOf(log, 'call-finished').map(({ call }) => call);
  expect(finished.sort((a, b) => a - b)).toEqual(calls.map((_, index) => index + 1));
  expect(replies.map(({ step }) => step)).toEqual(replies.map((_, index) => index + 1));

  if (requests.length === 0) return;
  const { system, tools, messages } = requests[pick % requests.length];
  const calledAt = log.indexOf(eventsOf(log, 'model-called')[pick % requests.length]);
  expect(contextView(log, calledAt).context).toEqual({ system, tools, messages });
});

property('the budget holds, and every gated call that ran was approved', 5, ({ log, run, prepared }) => {
  const { budget, approval, 'max-steps': maxSteps } = prepared.scenario.guards;
  const { ledger, steps } = run.state;
  expect(ledger.cost).toBeLessThanOrEqual(toNanos(budget.usd));
  expect(ledger.input + ledger.output).toBeLessThanOrEqual(budget.tokens ?? Infinity);
  if (maxSteps.action === 'stop') expect(steps).toBeLessThanOrEqual(maxSteps.limit);

  const approved = new Set();
  for (const event of log) {
    if (event.type === 'call-edited') approved.delete(event.call);
    if (event.type === 'approval-answered' && event.approved) approved.add(event.call);
    if (event.type !== 'call-finished' || !didRun(event.outcome)) continue;
    const isGated = prepared.scenario.tools.some(
      ({ name, sideEffect, responses }) =>
        name === event.tool && responses.length > 0 && strengthOf(sideEffect) >= strengthOf(approval.from),
    );
    if (isGated) expect(approved).toContain(event.call);
  }
});

property('agents nest properly, stay within their own steps, and all end', 6, ({ log, prepared }) => {
  const open = [];
  for (const event of log) {
    if (event.type === 'agent-started') {
      const limit = prepared.scenario.agents.find(({ name }) => name === event.name)?.guards['max-steps']?.limit;
      open.push({ ...event, left: limit ?? Infinity });
    }
    expect(event.agent).toBe(open.at(-1)?.agent);
    expect(open.filter(({ call }) => call).length).toBeLessThanOrEqual(DEEPEST_NESTING);
    if (event.type === 'model-replied' && event.purpose === 'step') {
      for (const agent of open) expect(--agent.left).toBeGreaterThanOrEqual(0);
    }
    if (event.type === 'agent-ended') open.pop();
  }
  expect(log.at(-1).type).toBe('run-ended');
});
