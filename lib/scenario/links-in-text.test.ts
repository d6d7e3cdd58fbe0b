import { expect, test } from 'vitest';
import { readLink, writeFragment } from './link';
import { findEntries, labelFile } from './links-in-text';

const noLesson = () => undefined;
const input = { task: 'Go to the depot, and say which of the parcels were late.' };
const link = `https://example.test/#${await writeFragment({ input }, noLesson)}`;
const wrapped = (width, lineBreak = '\n') => link.replace(new RegExp(`.{${width}}(?=.)`, 'g'), `$&${lineBreak}`);
const rows = (text) => findEntries(text).map(({ label, fragment }) => (fragment ? label : `no link: ${label}`));

test.each([
  ['lines', `Desk 1: ${link}\r\n\r\nDesk 2\t${link}\r\n`, ['Desk 1', 'Desk 2']],
  ['Chinese and CSV', `第一组：${link}。\n"Group, two",${link}`, ['第一组', 'Group, two']],
  ['the name after the link', `${link}\tDesk 1\n"${link}","Desk 2"`, ['Desk 1', 'Desk 2']],
  ['the name above the link', `Desk 1  10:31 AM\n${link}\n\nDesk 2\n${link}`, ['Desk 1', 'Desk 2']],
  ['a chat', `[03/01/2027, 10:31:07] Desk 1: ${link}\n[10:32] Desk 2: not yet`, ['Desk 1', 'no link: Desk 2: not yet']],
  ['a table', `| Desk 1 | ${link} |\n| Desk 2 | |`, ['Desk 1', 'no link: Desk 2']],
  ['a link written twice', `A [${link}](${link})\nB ${link} <${link}> second try <${link}>`, ['A', 'B', 'second try']],
  [
    'a quoted mail',
    `> From: Desk 1\n> Here it is: ${wrapped(60, '\r\n> ')}`,
    ['no link: From: Desk 1', 'Desk 1 · Here it is'],
  ],
  ['a raw mail', `A ${wrapped(70, '=\r\n')}`, ['A']],
  ['a mail filter', `A https://filter.test/?url=${encodeURIComponent(link)}&data=05%7C`, ['A']],
  ['a file', labelFile('desk-1.txt', `${link}\n`), ['desk-1.txt']],
  ['a fragment alone', link.slice(link.indexOf('#')), ['']],
  ['no links', 'No links, #really', ['no link: No links, #really']],
])('finds the links and who sent them in %s', async (_name, text, expected) => {
  expect(rows(text)).toEqual(expected);
  for (const { fragment } of findEntries(text).filter((entry) => entry.fragment))
    expect((await readLink(fragment, noLesson)).input).toEqual(input);
});

test('a link may be wrapped at any width', () => {
  for (let width = 20; width < link.length; width++)
    expect(findEntries(`A ${wrapped(width)}\nB ${link}`)).toEqual(findEntries(`A ${link}\nB ${link}`));
});

test('a link that was cut does not swallow the next line', () => {
  expect(rows(`A ${link.slice(0, -9)}\nB forgot\nC ${link}`)).toEqual(['A', 'no link: B forgot', 'C']);
});
