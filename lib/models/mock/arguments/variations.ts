import type { Json } from '../../../core/json';
import { choicesOf, type Field } from '../../../text/fields';
import type { Memory } from '../memory/memory';
import { ANGLES, type Line, RESPELLING, SLANTS } from '../moves/phrases';
import { identifiersIn } from '../reading/shapes';
import type { Task } from '../reading/task';
import type { Source } from './build';

/** Only case, spacing and punctuation change. A mark between two digits stays, or it would be another number. */
const RESPELLINGS: [Line, (text: string) => string][] = [
  [RESPELLING.noDash, (text) => text.replace(/(?<!\d)[-_]|[-_](?!\d)/g, '')],
  [RESPELLING.lowerCase, (text) => text.toLowerCase()],
  [RESPELLING.space, (text) => `${text} `],
  [RESPELLING.hash, (text) => `#${text}`],
  [RESPELLING.underscore, (text) => text.replaceAll('-', '_')],
  [RESPELLING.upperCase, (text) => text.toUpperCase()],
  [RESPELLING.spaceForDash, (text) => text.replaceAll('-', ' ')],
  [RESPELLING.same, (text) => text],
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

const WORDS = [0, 1].map((language) => [ANGLES, SLANTS].map((line) => line[language]?.split(' ') ?? []));

/** The nth way to put the task as a query. No two are alike, and neighbours share few words. */
export function rewording({ keywords, chinese }: Task, n: number): string {
  const [angles = [], slants = []] = WORDS[chinese ? 1 : 0] ?? [];
  const round = Math.floor(n / (angles.length * slants.length));
  const words = [slants[n % slants.length], keywords[n % keywords.length], angles[n % angles.length], round || ''];
  return words.filter(Boolean).join(' ');
}

/** An id or a path like those of the task, but not one of them. */
export function lookalike({ text }: Task, { role, name }: Field, n: number): string {
  const model = identifiersIn(text).find(([shape]) =>
    role === 'path' ? shape === 'path' : shape === 'id' || shape === 'number',
  )?.[1];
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
