import { describe, expect, it } from 'vitest';
import { createProfile, eventually, linkTo, open, openStopped } from '../testing/browser';
import { lookUp, twoRefunds } from '../testing/scenarios';

const hasTask = (tab, task) => eventually(() => expect(tab.draft?.input.task).toBe(task));

describe('a link or a file', () => {
  it('carries awkward text exactly', async () => {
    const awkward = '订单不存在 👩‍💻 e\u0301 + % #';
    const author = await open();
    author.edit(['task'], awkward);
    const reader = await open(`#${await author.engine().linkTo(author.draft)}`);
    await hasTask(reader, awkward);

    const text = await author.engine().writeScenarioFile(author.draft);
    reader.edit(['task'], 'Something else');
    await reader.importFile(new File([`\ufeff${text.replaceAll('\n', '\r\n')}`], 'scenario.yaml'));
    await hasTask(reader, awkward);
  });

  it('carries a run, which can be listed and deleted', async () => {
    const tab = await openStopped();
    await (await open(await tab.linkToRun())).ends('Stopped at step 5');

    const runs = await tab.listRuns();
    expect(runs).toMatchObject([{ status: 'stopped', steps: 5 }]);
    const log = await tab.engine().exportStoredRun(runs[0].id);
    await tab.reset();
    await tab.deleteRun(runs[0].id);
    expect(await tab.listRuns()).toEqual([]);
    await tab.importFile(new File([log], 'saved.run.jsonl'));
    await tab.ends('Stopped at step 5');
  });

  it.each([1, 40, 400])('that lacks its last %i characters says so, and leaves the drafts alone', async (cut) => {
    const tab = await open();
    tab.edit(['task'], 'My own work');
    const noise = Array.from({ length: 200 }, (_, index) => Math.sin(index).toString(36)).join(' ');
    tab.followLink((await linkTo({ task: noise })).slice(0, -cut));
    await eventually(() => expect(tab.usePage.getState().linkError).toMatch('This link is incomplete.'));
    await tab.openOwnWork();
    expect(tab.usePage.getState().linkError).toBeUndefined();
    await hasTask(tab, 'My own work');
  });

  it('that is broken names its line, and the work on screen stays', async () => {
    const tab = await open();
    tab.edit(['task'], 'My own work');
    await tab.importFile(new File(['task: Hello\nguards:\n  max-stesp: { limit: 3 }\n'], 'typo.yaml'));
    await tab.says(/Line 3.*max-stesp.*Did you mean "max-steps"/);
    await tab.importFile(new File([`task: ${'a'.repeat(5 * 1024 * 1024)}`], 'huge.yaml'));
    await tab.says('larger than the limit of 5 MB');
    await hasTask(tab, 'My own work');
  });
});

describe('two tabs', () => {
  it('each keep their own draft over a reload', async () => {
    const profile = createProfile();
    const first = await profile.open();
    first.edit(['task'], 'First tab');
    const second = await profile.open(twoRefunds);
    await eventually(() => expect(second.location.hash).toBe(''));
    second.edit(['task'], 'Second tab');
    await hasTask(await first.reload(), 'First tab');
    await hasTask(await second.reload(), 'Second tab');
  });

  it('on one draft do not save over each other', async () => {
    const profile = createProfile();
    const first = await profile.open();
    const second = await profile.open();
    first.edit(['task'], 'From the first');
    await hasTask(second, 'From the first');
    second.edit(['system'], 'From the second');
    const { draft } = await first.reload();
    expect(draft.input).toMatchObject({ task: 'From the first', system: 'From the second' });
  });
});

it('runs an embedded scenario, and stores nothing', async () => {
  const profile = createProfile();
  const tab = await profile.open(`?embed${await linkTo({ task: 'Check order A-17.', tools: [lookUp] })}`);
  tab.runAtOnce();
  await tab.ends('Answered');
  expect(await profile.indexedDB.databases()).toEqual([]);
});
