import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUARDS } from '../lib/guards/registry';
import { guardReference, PAGE } from './guard-reference';

const page = readFileSync(PAGE, 'utf8');

test('docs/guards.md is up to date (if not, run `npm run docs`)', () => {
  expect(page).toBe(guardReference());
});

test('every guard has its section, in the order that breaks ties', () => {
  expect(page.match(/(?<=^### ).*/gm)).toEqual(GUARDS.map(({ id }) => id));
});
