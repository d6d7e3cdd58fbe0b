import { call, fails, hangs, tableOf, times, tool } from '../testing/story';
import { approval } from './approval';
import { duplicateEffect } from './duplicate-effect';

const tools = [
  tool('read'),
  tool('refund', 'destructive'),
  tool('shell', 'destructive'),
  ...['run_tests', 'build', 'run_payroll', 'send_test_mail', 'edit'].map((name) => tool(name, 'modify')),
  tool('patch', 'read-only', { sideEffectUnknown: true }),
  tool('set', 'modify', { idempotent: true }),
];
const order = { id: 'A-17', amount: 5 };
const refund = call('refund', order);
const shell = (command) => call('shell', { command });
const edit = (text) => call('edit', { path: 'a.ts', text });

tableOf(
  duplicateEffect,
  [
    { name: 'reads and idempotent writes', steps: [...times(2, call('read')), ...times(2, call('set'))] },
    {
      name: 'another order, or another amount',
      steps: [refund, call('refund', { ...order, id: 'A-18' }), call('refund', { ...order, amount: 6 })],
    },
    { name: 'a retry after a plain failure', steps: [fails('refund', order, 'Card declined.'), refund] },
    { name: 'a retry after a returned failure', steps: [call('refund', order, { success: false }), refund] },
    {
      name: 'a retry after a returned timeout',
      steps: [call('refund', order, { success: false, error: 'timed out' }), refund],
      fires: ['ask at 2'],
      says: 'may have worked',
    },
    {
      name: 'the same write later, with its keys in another order',
      steps: [refund, call('set'), call('refund', { amount: 5, id: 'A-17' }, 'ok', { deny: true })],
      fires: ['ask at 3'],
      says: 'already worked at step 1',
      outcomes: ['ok', 'ok', 'denied'],
      gauge: 1,
    },
    {
      name: 'a retry after a timeout',
      steps: [hangs('refund', order), refund],
      fires: ['ask at 2'],
      says: 'may have worked',
    },
    {
      name: 'a respelled retry after a timeout',
      steps: [hangs('refund', order), call('refund', { ...order, id: 'a17' })],
      fires: ['ask at 2'],
    },
    {
      name: 'a retry after an error that says it timed out',
      steps: [fails('refund', order, '网关超时'), refund],
      fires: ['ask at 2'],
    },
    {
      name: 'twice in one step',
      options: { action: 'block' },
      steps: [[refund, refund]],
      fires: ['block at 1'],
      says: 'twice in this step',
      outcomes: ['ok', 'blocked'],
    },
    {
      name: 'a write that was denied the first time',
      alongside: [[approval]],
      steps: [{ ...refund, deny: true }, refund],
    },
    { name: 'an edit that changes nothing', alongside: [[approval]], steps: [{ ...refund, edit: order }] },
    {
      name: 'an edit into a write already made',
      options: { action: 'block' },
      alongside: [[approval]],
      steps: [refund, call('refund', { id: 'B' }, 'ok', { edit: order })],
      fires: ['block at 2'],
      outcomes: ['ok', 'blocked'],
    },
    { name: 'tests run again after an edit', steps: [shell('npm test'), shell('patch a'), shell('npm test')] },
    ...[shell('npm test'), shell('./report.sh'), call('run_tests'), call('build', { target: 'web' })].flatMap((run) => [
      ...[edit('b'), call('set'), call('patch')].map((change) => ({
        name: `${run.args.command ?? run.name} again after ${change.name}`,
        steps: [run, change, run],
      })),
      {
        name: `${run.args.command ?? run.name} again after a read`,
        steps: [run, call('read'), run],
        fires: ['ask at 3'],
      },
    ]),
    { name: 'an edit and the tests in one step', steps: [call('run_tests'), [edit('b'), call('run_tests')]] },
    { name: 'tests that hung, again after an edit', steps: [hangs('run_tests', {}), edit('b'), call('run_tests')] },
    { name: 'an edit that is undone and made again', steps: [edit('b'), edit('a'), edit('b')] },
    ...[call('run_payroll'), call('send_test_mail'), hangs('shell', { command: './pay.sh' })].map((write) => ({
      name: `${write.name} again after an edit`,
      steps: [write, edit('b'), write],
      fires: ['ask at 3'],
    })),
    { name: 'the same command twice in a row', steps: times(2, shell('./pay.sh')), fires: ['ask at 2'] },
  ],
  { tools },
);
