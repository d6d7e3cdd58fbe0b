import { clip } from '../../core/format';
import { WORDS } from '../../text/vocabulary';
import { asksAdvice } from './request';
import { namesInStatement, type Statement } from './statements';
import type { Evidence, Fault } from './unfounded';

const { answers } = WORDS;

const EXTENSIONS =
  'tsx?|jsx?|mjs|py|rb|go|rs|java|kt|cs|cpp|c|h|php|swift|sh|sql|md|txt|csv|json|ya?ml|toml|ini|xml|html|css|log|pdf|xlsx|docx';
/** A one-letter name counts as a file only with a line number, since `r.json` is just as often code. */
const FILE = new RegExp(
  `^([\\w./-]*(?:[\\w-]{2}|\\w(?=\\.\\w+[:#]))\\.(?:${EXTENSIONS}))(?:(?::|#L)(\\d{1,7})\\b.*)?$`,
);
/** Node.js and its like are not files. */
const PRODUCT = /^[A-Z]\w*\.js$/;

/** Advice and examples name files too, so a name alone is no citation. */
function isCited(path: string, { text }: Statement, task: string): boolean {
  const at = text.indexOf(path);
  if (
    answers.foundIn.test(text.slice(Math.max(0, at - 120), at)) ||
    answers.fileSays.test(text.slice(at + path.length))
  )
    return true;
  return path.includes('/') && answers.fileHolds.test(text) && !asksAdvice(task);
}

/** A file or a line that the answer gives as its source, and the run never saw. */
export function citationFault(statement: Statement, { task, tools, record, seen }: Evidence): Fault | undefined {
  const remedy = 'Read it first, or leave it out.';
  const files = namesInStatement(statement).flatMap((name) => {
    const [, path, line] = FILE.exec(name) ?? [];
    return path && !PRODUCT.test(path) ? [{ path, line }] : [];
  });
  const spelledOut = files.length === 1 ? answers.lineNumber.exec(statement.text)?.slice(1).find(Boolean) : undefined;
  for (const { path, line = spelledOut } of files) {
    // An agent without tools can only give advice.
    if (!line && (tools.length === 0 || !isCited(path, statement, task))) continue;
    if (!seen.has(path)) return { problem: `cites ${clip(path, 120)}, which the run never saw`, remedy };
    const reach = record.lines.get(path.toLowerCase().split('/').at(-1) ?? '') ?? 0;
    if (line && Number(line) > reach && !seen.has(line)) {
      return { problem: `cites line ${line} of ${clip(path, 120)}, which the run never saw`, remedy };
    }
  }
  return undefined;
}
