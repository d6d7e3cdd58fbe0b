import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { expect, test } from 'vitest';
import { decodeText, readLines } from './text';

const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'utf-16le with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'utf-16be with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'windows-1252': createSinglebyteEncoder('windows-1252'),
  gbk: createMultibyteEncoder('gbk'),
  shift_jis: createMultibyteEncoder('shift_jis'),
};

const table = (task) => `task,calls\r\n${task},get_order\r\n`;

async function linesOf(...chunks) {
  const lines = [];
  for await (const { text } of readLines(chunks, 'It')) lines.push(text);
  return lines;
}

const SAMPLES = {
  'windows-1252': [
    'Refund €20',
    'Refund £20',
    'It’s late – again…',
    'Müller',
    'Où est ma commande ?',
    '¿Dónde está?',
    'Where is the café order?',
    'Perché non è più disponibile? La città è sbagliata',
  ],
  gbk: ['我的订单到哪了？请帮我查一下', '把地址改成北京市朝阳区'],
  shift_jis: ['注文A-17はどこですか。返金をお願いします。配送状況を教えてください'],
  'utf-16le with a mark': ['Hi', '上个月的订单 👩‍💻'],
  'utf-16be with a mark': ['Hi', '订单'],
  'utf-8 with a mark': ['é'],
  'utf-8': ['é', 'Ã©', '模式', '\ufffd', '+AGE- ~{ab~} \u001b$B', '<meta charset="gbk">é'],
};

test.each(Object.entries(SAMPLES).flatMap(([encoding, tasks]) => tasks.map((task) => [encoding, task])))(
  'reads %s, whole and as a stream: %j',
  async (encoding, task) => {
    const bytes = ENCODERS[encoding](table(task));
    expect(await decodeText(bytes, 'It')).toBe(table(task));
    expect(await linesOf(bytes)).toEqual(['task,calls', `${task},get_order`]);
  },
);

test('says which encoding it took a file for', async () => {
  const notes = [];
  await decodeText(ENCODERS['windows-1252']('task\nRefund the €20 of the order'), 'a.csv', (note) => notes.push(note));
  expect(notes).toEqual(['a.csv is not UTF-8, and was read as windows-1252.']);
});

test.each([
  ['UTF-16 with no byte order mark', ENCODERS['utf-16le'](table('Where is A-17?'))],
  ['UTF-8 with a stray byte', Buffer.concat([Buffer.from('订单\n退款\n'), Buffer.of(0xe9, 0x0a)])],
  ['a workbook', Buffer.from('PK\x03\x04\x14\0\0\0\x08\0\xe9\x9c\xff[Content_Types].xml\0\0\x01\x02', 'latin1')],
])('refuses %s, rather than misread it', async (_what, bytes) => {
  await expect(decodeText(bytes, 'It')).rejects.toThrow('Save it as UTF-8');
});

test.each(['utf-8', 'gbk'])('a stream in %s may start with ASCII, and split a character', async (encoding) => {
  const bytes = ENCODERS[encoding]('我的订单到哪了，请帮我查一下\n请退款\n');
  const chunks = [Buffer.from('first\n'), bytes.subarray(0, -2), bytes.subarray(-2)];
  expect(await linesOf(...chunks)).toEqual(['first', '我的订单到哪了，请帮我查一下', '请退款']);
});

test('a line that was cut inside a character leaves the others as they are', async () => {
  const bytes = Buffer.concat([Buffer.from('订单').subarray(0, -1), Buffer.from('\n我的订单到哪了，请帮我查一下\n')]);
  expect(await linesOf(bytes)).toEqual([undefined, '我的订单到哪了，请帮我查一下']);
});
