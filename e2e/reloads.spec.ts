import { expect, field, open, test } from './support';

/** Keeps a transaction busy, which holds up every other use of its store. Gives the function that ends it. */
async function holdUp(page, storeName) {
  const hold = await page.evaluateHandle(async (name) => {
    const request = indexedDB.open('reins');
    await new Promise((onsuccess) => Object.assign(request, { onsuccess }));
    const store = request.result.transaction(name, 'readwrite').objectStore(name);
    const state = { isHeld: true };
    const keepBusy = () => state.isHeld && Object.assign(store.count(), { onsuccess: keepBusy });
    keepBusy();
    return state;
  }, storeName);
  return () => hold.evaluate((state) => Object.assign(state, { isHeld: false }));
}

test('typing that slow storage has not taken yet outlasts a reload, and a tab that is closed', async ({
  page,
  context,
}) => {
  await open(page);
  const other = await context.newPage();
  await other.goto('./icon.svg');
  let release = await holdUp(other, 'drafts');
  await field(page, 'Task').fill('Typed before a reload');
  await page.reload();
  await release();
  await expect(field(page, 'Task')).toHaveValue('Typed before a reload');

  release = await holdUp(other, 'drafts');
  await field(page, 'Task').fill('Typed before closing');
  await page.close();
  const next = await context.newPage();
  await next.goto('./');
  await release();
  await expect(field(next, 'Task')).toHaveValue('Typed before closing');
});
