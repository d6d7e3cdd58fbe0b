import { lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  expect,
  expectAccessible,
  field,
  runAtOnce,
  switchTo,
  test,
  timeline,
  verdict,
} from './support';

const task = 'Check order A-17.';

test("the world's records and a run's checks are made with no JSON", async ({ sharedPage: page }) => {
  const tools = [{ ...lookUp, responses: [{ read: 'orders/{{id}}' }] }];
  await switchTo(page, { task, tools, world: { orders: { 'A-1': { total: 5, items: ['mug'] } } } });
  await button(page, 'More settings').click();
  await button(page, 'The simulated world').click();
  await button(page, 'Add entry to orders').click();
  await field(page, 'orders: name 2').fill('A-17');
  await field(page, 'total').last().fill('42');
  await button(page, /^Make it a list ?: items$/).click();
  await button(page, 'Add to items').last().click();
  await field(page, 'items 1').last().fill('kettle');
  await expectAccessible(page);
  await closeDialog(page);

  await button(page, 'What a good run looks like').click();
  await button(page, /^Most steps/).waitFor();
  await expectAccessible(page);
  await button(page, /^Most steps/).click();
  await closeDialog(page);
  await runAtOnce(page);
  await expect(timeline(page)).toContainText('{"total":42,"items":["kettle"]}');
  await expect(verdict(page)).toContainText('Not as expected');
});

test('an offer to undo stays behind on its screen', async ({ sharedPage: page }) => {
  await switchTo(page, { task, tools: [lookUp] });
  await button(page, 'Edit get_order').click();
  await button(page, 'Remove tool').click();
  await expect(button(page, 'Undo')).toBeVisible();
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(button(page, 'Undo')).toBeHidden();
});

test("each approval's row has its own answer", async ({ sharedPage: page }) => {
  await switchTo(page, twoRefunds);
  await runAtOnce(page);
  await button(page, 'Approve').first().click();
  await expect(timeline(page)).toContainText('The answer was yes.');
  await field(page, 'Reason to deny').fill('Paid already');
  await button(page, 'Deny').click();
  await expect(timeline(page).getByText(/^The answer was/)).toHaveText([
    'The answer was yes.',
    'The answer was no: “Paid already”',
  ]);
});

const ID = 1234567890123456789n;

const getPost = {
  name: 'get_post',
  description: 'Look up a post by its id.',
  sideEffect: 'read-only',
  parameters: {
    type: 'object',
    properties: { id: { $ref: '#/$defs/Id' } },
    required: ['id', 'lang'],
    $defs: { Id: { type: 'string' } },
  },
  responses: [{ when: { id: ID }, result: 'Found {{id}} by {{post}}.' }],
};

test('a rename carries through as it is typed, and a name that leads nowhere is flagged', async ({
  sharedPage: page,
}) => {
  await switchTo(page, { task: `Look up post ${ID}.`, tools: [getPost], mainTools: ['get_post'] });
  await button(page, 'Edit get_post').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('{{post}} names no argument');
  await expect(dialog).toContainText('"lang" is required, but is no argument');
  await expectAccessible(page);
  await button(dialog, 'Stop requiring it').click();

  await field(dialog, 'Type of id').selectOption('integer');
  await field(dialog, 'Name of argument 1').fill('');
  await field(dialog, 'Name of argument 1').pressSequentially('post_id');
  await field(dialog, 'Name').fill('');
  await field(dialog, 'Name').pressSequentially('find_post');
  await expect(field(dialog, 'Text of response 1')).toHaveValue('Found {{post_id}} by {{post}}.');
  await closeDialog(page);

  await runAtOnce(page);
  await expect(timeline(page)).toContainText(`Found ${ID} by {{post}}.`);
});
