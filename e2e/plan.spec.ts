import { expect, test } from './support';

test('the plan follows the task until it is edited, and a step that is not understood can be filled in', async ({
  page,
}) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Show the model and all settings' }).click();
  const plan = page.getByRole('region', { name: "The mock's plan" });
  await expect(plan).toContainText('get_order id: A-1042');

  await page.getByLabel('Task', { exact: true }).fill('Look up order A-17. Cancel it only if it has not shipped.');
  await expect(plan).toContainText('get_order id: A-17');
  await expect(plan).toContainText('Not understood: “Cancel it only if it has not shipped”');

  await plan.getByRole('button', { name: 'Fill it in' }).click();
  await plan.getByLabel('Tool to call').selectOption('cancel_order');
  await plan.getByLabel('id', { exact: true }).pressSequentially('A-17');
  await plan.getByRole('button', { name: 'Earlier' }).click();
  await expect(plan.getByRole('listitem').first()).toContainText('cancel_order id: A-17');
  await page.reload();
  await expect(plan).toContainText('your own');

  await plan.getByRole('button', { name: 'Draft it from the task again' }).click();
  await expect(plan).toContainText('Not understood');
});

test('an edit of the prompt that the mock cannot act on is said to be one', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Show the model and all settings' }).click();
  await expect(page.getByRole('region', { name: "The mock's plan" })).toBeVisible();
  const note = page.getByText('The mock cannot act on this edit');
  await expect(note).toBeHidden();
  await page.getByLabel('System prompt', { exact: true }).fill('Never retry.');
  await expect(note).toBeVisible();
});
