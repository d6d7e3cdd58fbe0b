import { describeResultless } from '../../tools/no-result';
import { sayAside } from '../terminal';

export function warnOfNoResults(names: readonly string[]): void {
  if (names.length === 0) return;
  sayAside(['yellow', describeResultless(names)], ' Add responses, such as [{ improvise: An order record. }].');
}
