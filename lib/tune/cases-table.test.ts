import { expect, test } from 'vitest';
import { previewCases, readCases } from './cases-table';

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

test.each(['1.000', '1 000', '1\u00a0000', '1000.0'])('%s steps are a thousand', (written) => {
  expect(read(`task;max steps\nGo;${written}`).cases[0].expect).toEqual({ maxSteps: 1000 });
});

test('says what it left out', () => {
  expect(read('My cases\ntask,owner\nGo,Support').notes).toEqual([
    expect.stringContaining('above the header'),
    'Not read: "owner".',
  ]);
  expect(read('task,tool,region\nGo,refund,North').notes).toEqual(['Not read: "region".']);
});

test.each([
  ['task,calls\n', /no cases/],
  ['task,calls\nGo,refund\n,refund', /Row 3 has no task/],
  ['task,calls\nGo, then stop,refund', /Row 2 has more cells/],
  ['task,calls\n"Go,refund', /Row 2 has a quotation mark/],
  ['task,max steps\nGo,many', /Row 2, maxSteps: /],
  ['task;max cost\nGo;1,250', /Row 2, maxCostUsd: /],
  ['task,holdout\nGo,maybe', /Row 2, holdout: /],
  ['task,calls,arguments\nGo,refund,id=1', /Row 2, arguments: /],
  ['task,calls,arguments\nGo,refund get_order,{}', /Row 2: the arguments need one JSON object for each tool/],
  ['{"task": "Go"}\n{"task": "St', /line 2/],
  ['{"task": [{"role": "user"}]}', /Row 1, task: /],
  ['- task: Go\n- task: Stop', /YAML/],
  ['Go\n'.repeat(10_001), /limit of 10,000/],
])('refuses table %#', (text, message) => expect(() => read(text)).toThrow(message));

test.each([
  ['Customer message,Expected answer\nWhere is A-17?,on Mars', '"Customer message"'],
  ['Customer message, Expected answer\nWhere is A-17?, on Mars', '"Customer message"'],
  ['Utterance\tExpected tool\tTags\nHello\trefund\teasy', '"Utterance"'],
  ['Utterance, Gold label\nWhere is it, shipped', '"Utterance" and "Gold label"'],
  ['Anfrage;Antwort\nWo ist A-1, bitte?;versandt', '"Anfrage" and "Antwort"'],
  ['Draft 2\nUtterance,Reply\n"Hi, you",Hello\nBye,Later', '"Utterance" and "Reply"'],
  ['Utterance,Kind\nWhere is it?,question\nRefund it,order', '"Utterance" and "Kind"'],
  ['Utterance      Reply\nWhere is it?   shipped', '"Utterance" and "Reply"'],
  ['Utterance | Reply\nWhere is it? | shipped', '"Utterance" and "Reply"'],
  ['客户留言,回复\n订单在哪,已发货', '"客户留言" and "回复"'],
  ['{"utterance": "Hi", "tool": "refund"}\n{"utterance": "Bye"}', '"utterance"'],
  ['task,Expected reply\nGo,Gone', '"Expected reply"'],
  ['task,tool,Expected tool\nGo,refund,get_order', '"Expected tool"'],
  ['input,output,actual_output\nGo,Gone,Went', '"output"'],
  ['Customer message\nHello, where is it?', '"Customer message"'],
  ['Customer message,Expected answer\nIs it free?, No\nIs it taken?', '"Customer message"'],
  ['Customer message, Expected answer\nIs it free?, No\nIs it taken?', '"Customer message"'],
  ['Draft 2\nCustomer message,Expected answer\nIs it free?, No\nIs it taken?', '"Customer message"'],
  ['Anfrage;Antwort\nIst es frei?; Nein\nIst es belegt?', '"Anfrage" and "Antwort"'],
  [
    'What the customer said,What we expect back\nIs it free?, No\nIs it taken?',
    '"What the customer said" and "What we expect back"',
  ],
  ['客户留言，预期答案\n订单在哪，已发货', '"客户留言"'],
  ['Task,Outcome\nGo,Gone', '"Outcome"'],
  ['Task,Tool,Outcome\nGo,refund,Gone', '"Outcome"'],
  ['Task,Ergebnis,Notes\nGo,Gone,New', '"Ergebnis"'],
  ['Go\tsoon', '"column 2"'],
])('columns that it does not know are named, and never run as tasks: %j', (text, unknown) => {
  expect(() => read(text)).toThrow(`what to do with ${unknown}.`);
});

test.each([
  'Hi, where is A-1?\nHello, please refund B-2',
  'Hello, refund me\nThanks, that is all',
  'Please, refund',
  'hello, refund me\nwhere is it',
  'Refund it, reply soon\nTrack it, then stop',
  'Refund $1,000\nRefund $2,500',
  'Compare A-1,A-2\nWhere is B-2?\nRefund it; I am tired',
  '你好，订单在哪里？\n请退款，谢谢',
  '[urgent] Refund it\n[later] Track it',
])('a comma inside a task is no column: %j', (text) => {
  expect(read(text).cases).toEqual(text.split('\n').map((task) => ({ task })));
});

const WITH_ID = { calls: ['get_order'], callsWith: [{ tool: 'get_order', arguments: { id: 'A-1' } }] };

test.each([
  'task\texpected_tools\nGo\t[{"name": "get_order", "input_parameters": {"id": "A-1"}}]',
  "task\ttools\nGo\t[{'tool': 'get_order', 'args': {'id': 'A-1'}}]",
  'task\ttool_calls\nGo\t[{"function": {"name": "get_order", "arguments": "{\\"id\\": \\"A-1\\"}"}}]',
  'task,tool,arguments\nGo,get_order,"{""id"": ""A-1""}"',
  '| task | tool | arguments |\n|:---|---|---|\n| Go | ["get_order"] | [{"id": "A-1"}] |',
  '// Draft 2\n{"input": "Go", "tools": ["get_order"], "args": {"id": "A-1"}, "expected_output": null}\n',
  JSON.stringify({ cases: [{ task: 'Go', expect: WITH_ID }] }, null, 2),
])('reads a call with its arguments from %j', (text) => {
  expect(read(text).cases).toEqual([{ task: 'Go', expect: WITH_ID }]);
});

test('reads a JSON list in any cell that takes a list', () => {
  const { cases } = read(
    'task\tanswer\ttags\tnever\nGo\t["a, b", 7]\t["x"]\t["refund", {"name": "get_order", "args": {"id": 1}}]',
  );
  const neverWith = [{ tool: 'get_order', arguments: { id: 1 } }];
  expect(cases).toEqual([
    { task: 'Go', tags: ['x'], expect: { answerHas: ['a, b', '7'], never: ['refund'], neverWith } },
  ]);
});

test('the user can say what each column is, and that there are none', () => {
  const text = 'Customer message,Expected answer\nWhere is A-17?,on Mars';
  const asked = previewCases(text, [], {});
  expect(asked.cases).toBeUndefined();
  expect(asked.columns).toEqual([
    { index: 0, title: 'Customer message', sample: 'Where is A-17?', meaning: undefined },
    { index: 1, title: 'Expected answer', sample: 'on Mars', meaning: 'answerHas' },
  ]);
  expect(previewCases(text, [], { meanings: { 0: 'task' } }).cases).toEqual([
    { task: 'Where is A-17?', expect: { answerHas: ['on Mars'] } },
  ]);
  expect(previewCases('Said,Owner\nGo,Sales', [], { meanings: { 0: 'task' } }).notes).toEqual(['Not read: "Owner".']);
  expect(previewCases(text, [], { meanings: { 0: 'task', 1: 'task' } }).problem).toMatch('cannot be the same');
  expect(previewCases(text, [], { layout: 'bare', meanings: { 1: 'left-out' } }).cases).toHaveLength(2);
  expect(previewCases(text, [], { layout: 'lines' }).cases[1]).toEqual({ task: 'Where is A-17?,on Mars' });
});

test('capitals and full-width letters and digits are read as what was meant', () => {
  expect(readCases('task\ttool\tmax cost\nHello\tLookup，ｓｅａｒｃｈ\t０．２５', ['lookup', 'search']).cases).toEqual([
    { task: 'Hello', expect: { calls: ['lookup', 'search'], maxCostUsd: 0.25 } },
  ]);
});
