import { once } from 'node:events';
import { createServer } from 'node:http';
import { button, downloadedText, expect, expectAccessible, field, region, runAtOnce, test } from './support';

test('an assignment is done in a sandboxed frame on another site, handed back and marked', async ({
  page,
  otherProfile: learner,
}) => {
  await page.goto('./?screen=lessons');
  await button(page, 'Make an assignment').click();
  await field(page, 'Title').fill('Week 1');
  for (const number of [1, 2]) await page.getByLabel(new RegExp(`^${number}\\. `)).check();
  await expectAccessible(page);
  const html = await field(page, 'HTML to embed').inputValue();
  await button(page, 'Done').click();

  // With no allow-same-origin, the frame has no origin and no storage.
  const sandboxed = html.replace(
    '<iframe',
    '<iframe sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox"',
  );
  const course = createServer((_, response) => response.setHeader('content-type', 'text/html').end(sandboxed));
  await once(course.listen(0, '127.0.0.1').unref(), 'listening');
  await learner.goto(`http://localhost:${course.address().port}/`);
  course.close();
  const frame = learner.frameLocator('iframe');
  await button(frame, /^Start The order/).click();
  await expect(field(frame, 'Task')).toBeDisabled();
  await region(frame, 'Lesson').getByRole('radio').first().check();
  await runAtOnce(frame);
  await button(frame, 'Show a hint').click();
  await frame.getByRole('switch', { name: 'Repeat', exact: true }).click();
  await expect(region(frame, 'Result')).toContainText('Solved');
  await frame.getByLabel('why does your fix work?').fill('It counts repeats.');
  await button(frame, 'Hand back').click();
  await field(frame, 'Your name').fill('Desk 1');
  await expect(frame.getByText('1 of 2 lessons solved')).toBeVisible();
  const link = await field(frame, 'Link for your teacher').inputValue();

  const opened = learner.context().waitForEvent('page');
  await frame.getByRole('link', { name: 'Open in Reins' }).click();
  const tab = await opened;
  await expect(tab.getByText('1 of 2 lessons solved')).toBeVisible();
  await expectAccessible(tab);
  const file = await downloadedText(tab, button(tab, 'Save as a file'));

  await button(page, 'Mark a class').click();
  await field(page, 'The links that came back').fill(`${link}\nDesk 2: I was ill`);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add files').click();
  await (await chooser).setFiles({ name: 'desk-1.txt', mimeType: 'text/plain', buffer: Buffer.from(file) });
  await expect(region(page, 'Marks').getByRole('row')).toHaveText([
    /1 of 1 solved.*0 of/,
    /^Desk 1sent againnot started/,
    /^Desk 1desk-1.txtsolvednot started/,
    /^Desk 2: I was illNo Reins link/,
  ]);
  await button(page, 'solved').click();
  await expect(region(page, 'Marks')).toContainText(/repeat: .*Prediction.*It counts repeats/);
});
