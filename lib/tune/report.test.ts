import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locateRun, runIndexes, runsIn } from './experiment';
import { buildReport } from './report';
import { describeCost } from './wording';

const designOf = (variants, cases, repeats) => ({
  variants: variants.map((name) => ({ name, simulated: false })),
  cases: cases.map((each, index) => ({ name: `case ${index}`, tags: [], holdout: false, ...each })),
  repeats,
});

function trialsOf(design, decide) {
  const blank = { steps: 2, cost: 1e6, fired: [], reasons: [] };
  return runIndexes(design).map((index) => ({ index, ...blank, ...decide(locateRun(design, index)) }));
}

const outcome = (passed) => ({ outcome: passed ? 'passed' : 'failed' });

test('shards share out every run once, and keep the variants of a repeat together', () => {
  const small = fc.integer({ min: 1, max: 7 });
  fc.assert(
    fc.property(small, small, small, small, (variants, cases, repeats, of) => {
      const design = designOf(Array(variants).fill('v'), Array(cases).fill({}), repeats);
      const shards = Array.from({ length: of }, (_, index) => runIndexes(design, { number: index + 1, of }));
      expect(shards.flat().sort((a, b) => a - b)).toEqual([...Array(runsIn(design)).keys()]);
      for (const shard of shards) expect(shard.length % variants).toBe(0);
    }),
    { seed: 1 },
  );
});

test("the mock's dollars are never shown as spent", () => {
  const design = designOf(['mock', 'real'], [{}], 10);
  design.variants[0].pretends = true;
  const trials = trialsOf(design, ({ variant }) => ({ ...outcome(true), cost: variant === 0 ? 2e6 : 1e6 }));
  expect(describeCost(buildReport(design, trials, false))).toBe('$0.01 spent, and $0.02 pretend');
});

test("the support model's cost is shown apart, and released money is still mentioned", () => {
  const design = designOf(['real'], [{}], 10);
  const trials = trialsOf(design, () => ({ ...outcome(true), cost: 3e6, support: 2e6, released: 5e6 }));
  const report = buildReport(design, trials, false);
  expect(report.variants[0].meanCostUsd).toBe(0.001);
  expect(describeCost(report)).toBe(
    '$0.01 spent on the agent, $0.02 for the support model, up to $0.05 more for unbilled calls that you released',
  );
});

test('errors count neither for nor against a variant', () => {
  const design = designOf(['old', 'new'], [{}], 20);
  const trials = trialsOf(design, ({ variant, repeat }) =>
    variant === 1 && repeat > 1 ? { outcome: 'error', reasons: ['Down.'] } : outcome(true),
  );
  const { variants, errors, headline } = buildReport(design, trials, false);
  expect(variants[1]).toMatchObject({ runs: 20, passed: 2, errors: 18, passRate: { rate: 1 }, costUsd: 0.02 });
  expect(variants[1].difference).toMatchObject({ wins: 0, losses: 0 });
  expect(errors).toEqual([{ reason: 'Down.', runs: 18 }]);
  expect(headline).toMatch(/^No difference/);
});

test('only cases that both variants finished are said to be compared', () => {
  const design = designOf(['old', 'new'], Array(5).fill({}), 1);
  const trials = trialsOf(design, (place) => (place.case < 2 ? outcome(place.variant === 1) : { outcome: 'error' }));
  expect(buildReport(design, trials, false).variants[1].difference.sentence).toMatch(/^Better in 2 of 2 cases/);
});

test("failures share a cause whatever the judge's words, and a pick that was made up for is none", () => {
  const design = designOf(['old'], [{}], 3);
  const trials = trialsOf(design, ({ repeat }) => ({
    ...outcome(false),
    expected: 'get',
    picked: 'search',
    reasons: [`Not met: "It asks first." Reason ${repeat}.`],
  }));
  expect(buildReport(design, trials, false).variants[0].mistakes).toMatchObject([
    { title: 'Not met: "It asks first."', detail: 'Reason 0.', runs: 3 },
  ]);
});

test('tags, picks and the cases that got worse; held-out cases only when asked for', () => {
  const design = designOf(
    ['old', 'new'],
    [{ tags: ['a'] }, { tags: ['a', 'b'] }, { name: 'secret', holdout: true }],
    8,
  );
  const trials = trialsOf(design, (place) => {
    const passed = (place.case === 0) === (place.variant === 1);
    return {
      ...outcome(passed),
      expected: 'get',
      picked: passed ? 'get' : undefined,
      reasons: ['get should run, and did not.'],
    };
  });
  const report = buildReport(design, trials, false);
  expect(report.headline).toMatch(/^No difference|could be chance/);
  expect(report.tags.map(({ tag, cells }) => [tag, cells[1].passed, cells[1].runs])).toEqual([
    ['a', 8, 16],
    ['b', 0, 8],
  ]);
  expect(report.cases.map(({ cells }) => cells[1].worse)).toEqual([false, true]);
  expect(report.variants[0].mistakes).toMatchObject([
    { title: 'Picked no tool in place of `get`', runs: 8, cases: [{ index: 0 }] },
  ]);
  expect(JSON.stringify(report)).not.toContain('secret');
  expect(buildReport(design, trials, true).holdout.findings.headline).toMatch(/“new” is worse than “old”/);
});
