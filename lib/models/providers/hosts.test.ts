import { expect, it } from 'vitest';
import { InputError } from '../../core/errors';
import { addressOf, originOf } from './hosts';

const compatible = (baseUrl) => ({ provider: 'openai-compatible', baseUrl });

it.each([
  ['http://localhost:11434/v1/', 'http://localhost:11434/v1'],
  ['https://Host.example/api/v1/chat/completions', 'https://host.example/api/v1'],
  ['https://host.example', 'https://host.example'],
])('reads %s as %s', (baseUrl, address) => {
  expect(addressOf(compatible(baseUrl))).toBe(address);
});

it.each([undefined, 'localhost:8080', 'file:///v1', 'https://me:secret@host.example', 'https://host.example?key=1'])(
  'refuses %s',
  (baseUrl) => {
    expect(() => addressOf(compatible(baseUrl))).toThrow(InputError);
  },
);

it("never lets a baseUrl move a fixed provider's key", () => {
  expect(originOf({ provider: 'openai', baseUrl: 'https://host.example' })).toBe('https://api.openai.com');
});
