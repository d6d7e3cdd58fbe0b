import { expect, test } from 'vitest';
import { readLink, writeFragment } from './link';
import { linksIn } from './links-in-text';

const noLesson = () => undefined;
const link = `https://example.test/#${await writeFragment({ input: { task: 'Go.' } }, noLesson)}`;

test.each([
  [`Desk 1: ${link}\r\n\r\nDesk 2\t${link}\r\n`, ['Desk 1', 'Desk 2']],
  [`第一组：${link}。\n"Group, two",${link}`, ['第一组', 'Group, two']],
  [`${link} ${link} second try <${link}>`, ['', '', 'second try']],
  [`A ${link.replace(/.{50}/g, '$&\n')}\nB ${link}`, ['A', 'B']],
  [link.slice(link.indexOf('#')), ['']],
  ['No links, #really.', []],
])('finds the links and their labels in text %#', async (text, labels) => {
  const found = linksIn(text);
  expect(found.map(({ label }) => label)).toEqual(labels);
  for (const { fragment } of found) expect((await readLink(fragment, noLesson)).input).toEqual({ task: 'Go.' });
});
