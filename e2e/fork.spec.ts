import { lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  chooseFromMenu,
  closeDialog,
  confirmAndRun,
  expect,
  expectAccessible,
  exportedEvents,
  field,
  modelAt,
  open,
  region,
  runAtOnce,
  sharedLink,
  test,
  timeline,
  verdict,
} from './support';

async function forkFrom(page, step) {
  await button(timeline(page), `Step ${step}: details`).click();
  await button(page, 'Fork from here').click();
  await expect(region(page, 'Fork')).toContainText(`Fork from step ${step.toLocaleString('en')}`);
}

async function openStopped(page) {
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
}

test('a fork with another result survives a reload and a link, and is compared', async ({ page, otherProfile }) => {
  await openStopped(page);
  await forkFrom(page, 3);
  await field(page, 'What get_order returned at step 2').fill('No such order. Tell the user.');
  await field(page, 'System prompt').fill('Be brief.');
  await page.reload();
  await expect(region(page, 'Fork')).toContainText('Be brief.');
  await expectAccessible(page);
  await button(page, 'Go on from step 3').click();
  await expect(verdict(page)).toContainText('Answered at step 3');

  await page.reload();
  await button(timeline(page), 'Step 2: details').click();
  await button(page, 'What the model saw').click();
  await expect(page.getByRole('dialog')).toContainText('night-shift');
  await closeDialog(page);
  await otherProfile.goto(await sharedLink(page, { withRun: true }));
  await expect(timeline(otherProfile)).toContainText(/Forked before step 3.*Be brief.*No such order/);

  await button(page, 'Compare with the original').click();
  await expect(page.getByRole('dialog')).toContainText(/Stopped at step 5.*Answered at step 3/);
  await expect(page.getByText('First difference: the same call had another result')).toBeInViewport();
  await expectAccessible(page);
});

test('a limit that is moved applies to the fork, before and after it is made', async ({ page }) => {
  await openStopped(page);
  await forkFrom(page, 2);
  const limit = page.getByRole('textbox', { name: /Max steps/ });
  await limit.fill('3');
  await button(page, 'Go on from step 2').click();
  await expect(verdict(page)).toContainText('Stopped at step 3');
  await limit.fill('2');
  await expect(verdict(page)).toContainText('Stopped at step 2');
  await expect(timeline(page)).toContainText(/Forked before step 2.*max-steps.limit 15 → 2/);
  await button(page, 'Compare with the original').click();
  await expect(page.getByRole('dialog')).toContainText('Stopped at step 5');
});

test("what-if offers a fork of somebody else's real run, which is confirmed and repeats no call", async ({
  page,
  otherProfile,
  serve,
}) => {
  const server = await serve((_request, index) =>
    index < 2 ? { calls: [{ name: 'get_order', arguments: { id: `A-${index}` } }] } : { text: 'Held at customs.' },
  );
  await open(page, {
    task: 'Check A-0 and A-1.',
    tools: [lookUp],
    model: modelAt(server),
    guards: { 'max-steps': { limit: 2 } },
  });
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Stopped at step 2');

  await otherProfile.goto(await sharedLink(page, { withRun: true }));
  await expect(verdict(otherProfile)).toContainText("somebody else's run");
  await otherProfile.getByRole('textbox', { name: /Max steps/ }).fill('5');
  await button(otherProfile, 'Fork from step 3').click();
  await button(otherProfile, 'Go on from step 3').click();
  await expect(button(otherProfile, 'Confirm and run')).toBeVisible();
  expect(server.requests).toHaveLength(2);
  await button(otherProfile, 'Confirm and run').click();
  await expect(verdict(otherProfile)).toContainText('Answered at step 3');
  expect(server.requests).toHaveLength(3);
  const paidCalls = await otherProfile.evaluate(async () => {
    const answered = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await answered(indexedDB.open('reins'));
    return answered(database.transaction('spend').objectStore('spend').count());
  });
  expect(paidCalls).toBe(1);
  expect((await exportedEvents(otherProfile)).filter(({ type }) => type === 'model-replied')).toHaveLength(3);
});

test('long stored runs are compared on a phone, at their first difference', async ({ page }) => {
  const off = Object.fromEntries(
    ['budget', 'deadline', 'tool-quota', 'repeat', 'cycle', 'no-progress', 'failure'].map((id) => [id, false]),
  );
  const tools = [{ ...lookUp, responses: [{ error: 'Error' }] }];
  await open(page, {
    name: 'Long',
    task: 'Find order A-1.',
    model: { behaviour: 'stubborn' },
    tools,
    guards: { ...off, 'max-steps': { limit: 2000 } },
  });
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 2,000');
  await forkFrom(page, 1999);
  await field(page, 'What get_order returned at step 1998').fill('No such order.');
  await button(page, 'Go on from step 1,999').click();
  await expect(button(page, 'Compare with the original')).toBeVisible();

  await page.setViewportSize({ width: 390, height: 760 });
  await chooseFromMenu(page, /^Your scenarios and runs/);
  await button(page, 'Runs').click();
  await button(page, 'Compare Long').first().click();
  await expect(page.getByText(/^First difference/)).toBeInViewport();
  expect(await region(page, 'Steps side by side').getByRole('listitem').count()).toBeLessThan(30);
});
