import { endless, lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  chooseFromMenu,
  closeDialog,
  expect,
  expectAccessible,
  field,
  open,
  region,
  runAtOnce,
  test,
  timeline,
  verdict,
} from './support';

test('a long run is forked with another result, and compared at the first difference', async ({ page }) => {
  await open(page, {
    name: 'Long',
    task: 'Find order A-1.',
    model: { behaviour: 'stubborn' },
    tools: [{ ...lookUp, responses: [{ error: 'Error' }] }],
    guards: { ...endless.guards, failure: false, 'max-steps': { limit: 1001 } },
  });
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 1,001');
  await button(timeline(page), 'Step 1000: details').click();
  await button(page, 'Fork from here').click();
  await field(page, 'What get_order returned at step 999').fill('No such order.');
  await field(page, 'System prompt').fill('Be brief.');
  await expect(region(page, 'Fork')).toContainText(/Fork from step 1,000.*Be brief\./);
  await expectAccessible(page);
  await button(page, 'Go on from step 1,000').click();
  await expect(timeline(page)).toContainText(/Forked before step 1,?000.*Be brief.*No such order/);
  await button(page, 'Compare with the original').click();
  await expect(page.getByRole('dialog')).toContainText('Stopped at step 1,001');
  await expect(page.getByText('First difference: the same call had another result')).toBeInViewport();
  await expectAccessible(page);
  await closeDialog(page);

  await page.setViewportSize({ width: 390, height: 760 });
  await chooseFromMenu(page, /^Your scenarios and runs/);
  await button(page, 'Runs').click();
  await button(page, 'Compare Long').first().click();
  await expect(page.getByText(/^First difference/)).toBeInViewport();
  expect(await region(page, 'Steps side by side').getByRole('listitem').count()).toBeLessThan(30);
});
