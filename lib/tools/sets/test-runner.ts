import { EDIT_FILE, LIST_FILES, READ_FILE } from './files';
import type { ToolSet } from './tool-set';

export const TEST_RUNNER: ToolSet = {
  id: 'test-runner',
  title: 'Test runner',
  summary: 'A project with one bug, and tests that pass once it is fixed.',
  task: 'Run the tests. In src/total.js, replace "price + quantity" with "price * quantity", then run the tests again.',
  tools: [
    {
      name: 'run_tests',
      description: 'Run all the tests, and report which of them fail. It only reports, and mends nothing.',
      sideEffect: 'read-only',
      latencyMs: 2400,
      responses: [
        { whenWorld: { entry: 'files/src/total.js', contains: 'price * quantity' }, result: '2 passed, 0 failed.' },
        { whenWorld: { entry: 'files/src/total.js', contains: 'quantity * price' }, result: '2 passed, 0 failed.' },
        { result: '1 passed, 1 failed.\ntest/total.test.js: total(5, 3) should be 15. See src/total.js.' },
      ],
    },
    LIST_FILES,
    READ_FILE,
    EDIT_FILE,
  ],
  world: {
    files: {
      'src/total.js': 'export function total(price, quantity) {\n  return price + quantity;\n}\n',
      'test/total.test.js':
        "test('two at 2', () => expect(total(2, 2)).toBe(4));\ntest('three at 5', () => expect(total(5, 3)).toBe(15));\n",
    },
  },
};
