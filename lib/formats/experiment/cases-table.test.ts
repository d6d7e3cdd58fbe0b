import { expect, test } from 'vitest';
import { readCases } from './cases-table';

const read = (table) => readCases(table, ['get_order', 'refund']);
const EXPECTED = [
  { task: 'Where is A-1, please?', expect: { calls: ['get_order'] }, tags: ['easy'] },
  { task: '退款 "B-2"', expect: { calls: ['get_order', 'refund'] }, holdout: true },
];

function table(delimiter, heads = ['task', 'calls', 'tags', 'holdout']) {
  const rows = [
    heads,
    ['"Where is A-1, please?"', 'get_order', 'easy', ''],
    ['"退款 ""B-2"""', 'get_order > refund', '', 'TRUE'],
  ];
  return rows.map((row) => row.join(delimiter)).join('\n');
}

test.each([
  ['commas', table(',')],
  ['semicolons', table(';')],
  ['tabs', table('\t')],
  ['a byte order mark and Windows line ends', `\uFEFF${table(',').replaceAll('\n', '\r\n')}\r\n`],
  ['blank rows', `\n${table(';').replaceAll('\n', '\n;;;\n\n')}\n  \n`],
  ['a Markdown fence', `\`\`\`csv\n${table(',')}\n\`\`\`\n`],
  ['a total row', `${table(',')}\nTotal,,,`],
  ['a title above the header', `Order cases, second draft\n\n${table(';')}`],
  ['other headings and letter case', table('\t', [' PROMPT ', 'Expected Tool', 'Tag', 'Held-out'])],
  ['Chinese headings', table(',', ['任务', '预期工具', '标签', '留出'])],
])('reads %s', (_name, text) => expect(read(text).cases).toEqual(EXPECTED));

test('with no header, a line is a task, commas and quotation marks included', () => {
  expect(read('"Soon", you said; when?\n\nRefund it').cases).toEqual([
    { task: '"Soon", you said; when?' },
    { task: 'Refund it' },
  ]);
  expect(read('Refund it\trefund').cases).toEqual([{ task: 'Refund it', expect: { calls: ['refund'] } }]);
});

test('reads statuses, and numbers in either notation', () => {
  const { cases } = read('task;status;max steps;max cost\nGo;Gave up, answered;1,000;$0,050');
  expect(cases[0].expect).toEqual({ status: ['gave-up', 'answered'], maxSteps: 1000, maxCostUsd: 0.05 });
});

test('says what it left out', () => {
  expect(read('My cases\ntask,owner\nGo,Support').notes).toEqual([
    expect.stringContaining('above the header'),
    'Not read: "owner".',
  ]);
  expect(read('Go\tsoon').notes).toEqual(['Not read: "column 2".']);
});

test.each([
  ['task,calls\n', /no cases/],
  ['task,calls\nGo,refund\n,refund', /Row 3 has no task/],
  ['task,calls\nGo, then stop,refund', /Row 2 has more cells/],
  ['task,calls\n"Go,refund', /Row 2 has a quotation mark/],
  ['task,max steps\nGo,many', /Row 2, maxSteps: /],
  ['task,holdout\nGo,maybe', /Row 2, holdout: /],
  ['Go\n'.repeat(10_001), /limit of 10,000/],
])('refuses table %#', (text, message) => expect(() => read(text)).toThrow(message));

test('a header with no task column is refused, and not read as a task', () => {
  expect(() => readCases('Utterance\tExpected tool\tTags\nHello\tlookup\teasy', ['lookup'])).toThrow(
    'Row 1 is a header with no task column.',
  );
});

test('capitals and full-width letters and digits are read as what was meant', () => {
  expect(readCases('task\ttool\tmax cost\nHello\tLookup，ｓｅａｒｃｈ\t０．２５', ['lookup', 'search']).cases).toEqual([
    { task: 'Hello', expect: { calls: ['lookup', 'search'], maxCostUsd: 0.25 } },
  ]);
});
