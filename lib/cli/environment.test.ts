import { expect, test } from 'vitest';
import { keyFor } from './environment';

const settings = {
  OPENAI_API_KEY: 'openai',
  ANTHROPIC_API_KEY: 'anthropic',
  GEMINI_API_KEY: 'gemini',
  REINS_API_KEY: 'own',
  REINS_BASE_URL: 'https://models.example/v1',
};

test.each([
  ['https://api.openai.com', 'openai'],
  ['https://api.anthropic.com', 'anthropic'],
  ['https://generativelanguage.googleapis.com', 'gemini'],
  ['https://models.example', 'own'],
  ['http://api.openai.com', undefined],
  ['https://api.openai.com.example', undefined],
  ['http://models.example', undefined],
  ['https://models.example:8443', undefined],
])('%s gets the key %s', (origin, key) => {
  expect(keyFor(origin, settings)).toBe(key);
});

test.each([undefined, '', 'models.example'])('with REINS_BASE_URL %j, its key goes nowhere', (REINS_BASE_URL) => {
  expect(keyFor('https://models.example', { ...settings, REINS_BASE_URL })).toBeUndefined();
});
