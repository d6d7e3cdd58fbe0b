import { call, tableOf, tool } from '../testing/story';
import { allowList } from './allow-list';
import { approval } from './approval';

/** A story for each value: those in `inside` pass the rule, and those in `outside` are blocked. */
function stories(rule, inside, outside, argumentsOf = (value) => ({ [rule.argument]: value })) {
  const story = (value) => ({
    name: `${JSON.stringify(value).slice(0, 60)} under ${JSON.stringify(rule).slice(0, 80)}`,
    options: { rules: [{ tool: 'act', ...rule }] },
    steps: [call('act', argumentsOf(value))],
  });
  const blocked = { fires: ['block at 1'], outcomes: ['blocked'], status: 'answered' };
  return [...inside.map(story), ...outside.map((value) => ({ ...story(value), ...blocked }))];
}

const whole = (value) => value;

tableOf(allowList, [
  ...stories(
    { argument: 'path', allow: ['src/**', '*.md'], deny: ['.env*', 'src/keys'] },
    [
      'src/a.ts',
      './src//b/../a.ts',
      'src\\a.ts',
      'src',
      'src/.gitignore',
      'README.md',
      'src/订单.ts',
      ['src/a', 'src/b'],
      null,
    ],
    [
      'src/../secret',
      'src\\..\\secret',
      '../src/a.ts',
      '/src/a.ts',
      'srcs/a',
      'docs/a.md',
      '~/../a.md',
      'src/a\0',
      ['src/a', 'b'],
    ],
  ),
  ...stories(
    { argument: 'path', allow: ['src/**'], deny: ['.env*', 'src/keys'] },
    ['src/env.ts', 'src/keys.ts'],
    ['src/.env', 'src/a/.ENV.local', 'src/keys/a/b', 'src/x/../keys'],
  ),
  ...stories(
    { argument: 'path', allow: ['**'] },
    ['a/.b/c', '.', 'a/..', '..a'],
    ['..', 'a/../../b', '/etc/hosts', 'C:\\a', '~/a', '\\\\host\\a'],
  ),
  ...stories(
    { argument: 'path', allow: ['/data/*.{csv,json}'] },
    ['/data/a.csv'],
    ['/data/../a.csv', '/data/a/b.csv', 'data/a.csv'],
  ),
  ...stories(
    { argument: 'file', deny: ['/etc/**', 'secrets/**'] },
    ['etc/a', 'a/b'],
    ['/tmp/../etc/a', '../../etc/a', 'secrets', '../app/secrets/a'],
  ),
  ...stories({ argument: 'path', allow: [`${'*a'.repeat(40)}b`] }, [`${'a'.repeat(40)}b`], ['a'.repeat(3000)]),
  ...stories(
    { argument: 'url', allow: ['https://*.example.com/docs/**'] },
    ['https://www.example.com/docs/a?b=1'],
    [
      'https://www.example.com/docs/../admin',
      'https://example.org/.example.com/docs/a',
      'https://a.example.com@example.org/docs/a',
    ],
  ),
  ...stories(
    { argument: 'to', allow: ['*@example.com'] },
    ['a@example.com, b@example.com'],
    ['a@example.org, b@example.com'],
  ),
  ...stories(
    { argument: 'command', allow: ['git status *', 'npm test*', 'cat src/*', 'grep *'] },
    [
      'git status',
      'git  status -s',
      'npm test 2>&1 | grep "a;b"',
      'git status && npm test',
      'cat src/*.ts',
      "grep 'end$' a",
    ],
    [
      ...[';', '&&', '||', '|', '&', '\n'].map((joint) => `npm test ${joint} touch x`),
      ...['$(touch x)', '"`touch x`"', '<(touch x)', '> x', '$HOME', '${', 'a#; touch x', "\\'; touch x"].map(
        (rest) => `npm test ${rest}`,
      ),
      'git statuses',
      `''; touch x`,
      `npm test; "" | touch x`,
      `npm test $'\\''; touch x; echo \\'`,
      'cat src/../.env',
    ],
  ),
  ...stories(
    { argument: 'command', deny: ['rm *', '.env'] },
    ['ls -l', 'npm run format a', 'echo $(date) > now.txt'],
    [
      'rm -r a',
      'ls;rm a',
      'sudo /bin/rm a',
      'sh -c "rm a"',
      'echo `rm a`',
      'r""m a',
      'ls\nrm a',
      'cat ./a/../.env',
      'cat <.env',
    ],
  ),
  ...stories({ argument: 'input', allow: ['ls *'] }, ['ls a/b'], ['ls a; touch x']),
  ...stories({ argument: 'subject', as: 'text', allow: ['Re: *'] }, ['Re: a/b; (c)'], ['Fwd: a']),
  ...stories(
    { argument: 'amount', min: 0, max: 1000 },
    [0, 1000, '999.50', '$1,000', '１００', [1, 2]],
    [-1, 1000.01, '1,001', '1e9', '-$5', 'lots', '', '0x1', '1,5', true, [1, 2000]],
  ),
  ...stories(
    { argument: 'range', max: 31 },
    ['2025-01-01/2025-02-01', { start: '2025-01-01', end: '2025-01-02' }, '30 days', '2025年1月1日至2025年1月9日'],
    ['2025-01-01 to 2025-02-02', ['2020-01-01', '2025-01-01'], '90d', 'all time'],
  ),
  ...stories(
    { argument: 'from', until: 'to', max: 7 },
    [{ from: '2024-02-23', to: '2024-03-01' }, {}],
    [
      { from: '2025-01-01T00:00:00Z', to: '2025-01-08T00:00:01Z' },
      { from: '2025-01-01' },
      { from: '2025-02-30', to: '2025-03-03' },
    ],
    whole,
  ),
  ...stories(
    { argument: 'edits.path', allow: ['src/**'] },
    [{ edits: [{ path: 'src/a', text: '../b' }] }, { path: 'b' }],
    [{ edits: [{ path: 'src/a' }, { path: 'b' }] }, { edits: { path: 'b' } }],
    whole,
  ),
  {
    name: 'another tool',
    options: { rules: [{ tool: 'act', argument: 'n', max: 1 }] },
    steps: [call('other', { n: 2 })],
  },
  {
    name: "a person's edit, with where it leads",
    options: { rules: [{ tool: 'act', argument: 'path', allow: ['src/**'] }] },
    tools: [tool('act', 'modify')],
    alongside: [[approval]],
    steps: [call('act', { path: 'src/a' }, 'ok', { edit: { path: 'src/../a' } })],
    fires: ['block at 1'],
    says: '"src/../a" leads to "a", which is not on the allowed list',
    advises: 'Allowed: src/**',
    outcomes: ['blocked'],
    gauge: 1,
  },
]);
