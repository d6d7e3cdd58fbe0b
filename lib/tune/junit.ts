import xml from 'xmlbuilder';
import type { Design, Trial } from './experiment';
import { toRunRecords } from './export';

type Records = ReturnType<typeof toRunRecords>;

function countsOf(records: Records) {
  const count = (wanted: Trial['outcome']) => records.filter(({ outcome }) => outcome === wanted).length;
  return { tests: records.length, failures: count('failed'), errors: count('error') };
}

/** A suite for each variant, and a test for each run. */
export function junitXml(name: string, design: Design, trials: readonly Trial[]): string {
  const records = toRunRecords(design, trials, true);
  // XML has no way to write most control characters, or half a surrogate pair.
  const root = xml
    .create('testsuites', { encoding: 'UTF-8', invalidCharReplacement: '\uFFFD' })
    .att({ name, ...countsOf(records) });
  for (const variant of design.variants) {
    const own = records.filter((record) => record.variant === variant.name);
    const suite = root.ele('testsuite', { name: variant.name, ...countsOf(own) });
    for (const { outcome, reasons, caseNumber, repeat, holdout, case: title } of own) {
      const test = suite.ele('testcase', {
        classname: holdout ? `${variant.name}.holdout` : variant.name,
        name: `${caseNumber}. ${title} (repeat ${repeat})`,
      });
      if (outcome !== 'passed')
        test.ele(outcome === 'failed' ? 'failure' : 'error', { message: reasons[0] }).txt(reasons.join('\n'));
    }
  }
  return `${root.end({ pretty: true })}\n`;
}
