import type { Json } from '../../../core/json';
import { choicesOf, type Field } from '../../../text/fields';
import type { Memory } from '../memory/memory';
import type { Line } from '../moves/phrases';
import type { Task } from '../reading/task';
import type { Source } from './build';

/** Only case, spacing and punctuation change. A mark between two digits stays, or it would be another number. */
const RESPELLINGS: [Line, (text: string) => string][] = [
  [['Perhaps the id needs no dash.', '也许编号不该带分隔符。'], (text) => text.replace(/(?<!\d)[-_]|[-_](?!\d)/g, '')],
  [['Trying lower case.', '试试小写。'], (text) => text.toLowerCase()],
  [['One more try, with a space at the end.', '再试一次，末尾加个空格。'], (text) => `${text} `],
  [['Maybe it wants a # in front.', '也许前面要加 #。'], (text) => `#${text}`],
  [['It could be an underscore.', '可能该用下划线。'], (text) => text.replaceAll('-', '_')],
  [['Trying upper case.', '试试大写。'], (text) => text.toUpperCase()],
  [['A space in place of the dash, then.', '那就把连字符换成空格。'], (text) => text.replaceAll('-', ' ')],
  [['It may have been a glitch. The first spelling again.', '也许只是偶然出错，再试最初的写法。'], (text) => text],
];

/** The nth other spelling of a text, from 0, with the reason for trying it. */
export function respelling(text: string, n: number): { text: string; line: Line } | undefined {
  const spellings = RESPELLINGS.map(([line, respell]) => ({ line, text: respell(text) }));
  const distinct = spellings.filter(
    (one, at) =>
      at === spellings.length - 1 ||
      (one.text !== text && spellings.findIndex((other) => other.text === one.text) === at),
  );
  return distinct[n % distinct.length];
}

const ANGLES: Line = [
  'details overview guide policy history examples notes archive summary reference changes background rules',
  '详情 概述 指南 政策 历史 示例 说明 存档 摘要 参考 变更 背景 规则',
];
const SLANTS: Line = [
  'official latest internal complete related older public detailed recent general original',
  '官方 最新 内部 完整 相关 早期 公开 详细 近期 通用 原始',
];
const WORDS = [0, 1].map((language) => [ANGLES, SLANTS].map((line) => line[language]?.split(' ') ?? []));

/** The nth way to put the task as a query. No two are alike, and neighbours share few words. */
export function rewording({ keywords, chinese }: Task, n: number): string {
  const [angles = [], slants = []] = WORDS[chinese ? 1 : 0] ?? [];
  const round = Math.floor(n / (angles.length * slants.length));
  const words = [slants[n % slants.length], keywords[n % keywords.length], angles[n % angles.length], round || ''];
  return words.filter(Boolean).join(' ');
}

/** An id or a path like those of the task, but not one of them. */
export function lookalike({ mentions }: Task, { role, name }: Field, n: number): string {
  const model = mentions.find(({ kind }) =>
    role === 'path' ? kind === 'path' : kind === 'id' || kind === 'number',
  )?.text;
  if (role === 'path') {
    const [, folder = '', extension = '.md'] = /^(.*\/)?[^/]*?(\.\w+)?$/.exec(model ?? '') ?? [];
    return `${folder}${WORDS[0]?.[0]?.[n % 13]}-${n}${extension}`;
  }
  const digits = /\d{1,9}$/.exec(model ?? '')?.[0];
  if (!model || !digits) return `${model ?? name}-${n}`;
  return model.slice(0, -digits.length) + String(Number(digits) + n).padStart(digits.length, '0');
}

const isOpenEnded = (field: Field) => !choicesOf(field) && field.type !== 'boolean';

/** Values for the nth look around: what results have pointed to, and after that, whatever has not been tried. */
export function roaming({ task, leads }: Memory, input: Field, n: number): Source {
  const varied =
    input.parts.find((field) => field.required && isOpenEnded(field)) ??
    input.parts.find(isOpenEnded) ??
    input.parts[0];
  function guess(field: Field): Json {
    const { role, type } = field;
    if (type !== 'string') return 0;
    if (role === 'id' || role === 'path') return leads.get(role)?.[0] ?? lookalike(task, field, n);
    if (role === 'url' || role === 'email') return leads.get(role)?.[0] ?? '';
    return role === 'date' ? '' : rewording(task, n);
  }
  return {
    variant: n,
    guess,
    known: (field) => (field === varied || field.name === varied?.name ? guess(field) : undefined),
  };
}
