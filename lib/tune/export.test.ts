import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { experimentCsv, toRunRecords } from './export';
import { junitXml } from './junit';

const named = (name, holdout = false) => ({ name, tags: [], holdout });
const design = {
  variants: [{ name: '<a> & "b" &amp;', simulated: true }],
  cases: [named('=1+1'), named('@SUM(A1)\n2'), named('bell \u0007 \ud800 ]]> &nbsp;', true)],
  repeats: 1,
};
const trials = ['passed', 'failed', 'error'].map((outcome, index) => ({
  index,
  outcome,
  steps: 1,
  cost: 5e6,
  fired: [],
  reasons: outcome === 'passed' ? [] : ['It said </failure> \u0000, "no".'],
}));

test('the CSV holds no formula, and no held-out case unless asked', () => {
  const rows = (showsHoldout) =>
    Papa.parse(experimentCsv(toRunRecords(design, trials, showsHoldout)), { header: true, skipEmptyLines: true }).data;
  expect(rows(false).map((row) => [row.case, row.costUsd])).toEqual([
    ["'=1+1", '0.005'],
    ["'@SUM(A1)\n2", '0.005'],
  ]);
  expect(rows(true)).toHaveLength(3);
});

test('JUnit keeps errors apart from failures, and any text stays text', () => {
  const xml = junitXml('Suite', design, trials);
  expect(xml).toContain('<testsuites name="Suite" tests="3" failures="1" errors="1">');
  expect(xml).toContain('<testsuite name="&lt;a> &amp; &quot;b&quot; &amp;amp;"');
  expect(xml).toContain('bell \uFFFD \uFFFD ]]> &amp;nbsp;');
  expect(xml).toContain('>It said &lt;/failure&gt; \uFFFD, "no".</error>');
});
