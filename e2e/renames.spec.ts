import { button, closeDialog, expect, expectAccessible, field, open, runAtOnce, test, timeline } from './support';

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

test('a rename carries through as it is typed, and a name that leads nowhere is flagged', async ({ page }) => {
  await open(page, { task: `Look up post ${ID}.`, tools: [getPost], mainTools: ['get_post'] });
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
  await page.reload();
  await expect(timeline(page)).toContainText(`Found ${ID} by {{post}}.`);
});
