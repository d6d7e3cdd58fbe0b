import { InputError } from '../../core/errors';
import { formatCount, formatList, formatUsd, plural } from '../../core/format';
import { parseJson } from '../../core/json';
import { estimateRequest, type RequestEstimate } from '../../requests/estimate-request';
import { readLines } from '../../scenario/text';
import { displayName, streamFile } from '../files';
import { complain, outputClosed, say, sayAside, sayJson, showStatus } from '../terminal';

/** After this many in a row, it is the wrong kind of file. */
const MOST_BAD_LINES = 20;

const row = (...cells: string[]) => cells.map((cell, index) => cell.padStart(index === 0 ? 6 : 12)).join('');

/** Undefined for a blank line. */
async function estimateLine(text: string | undefined): Promise<RequestEstimate | InputError | undefined> {
  if (text === '') return undefined;
  if (text === undefined) return new InputError('it is not UTF-8 text.');
  try {
    const line = parseJson(text);
    if (line === undefined) return new InputError('it is not JSON. Write one { api, model, request } a line.');
    return await estimateRequest(line);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function createTable() {
  const total = { requests: 0, input: 0, ceiling: 0, usd: 0, unpriced: 0 };
  return {
    add(line: number, { input, ceiling, usd, uncounted }: RequestEstimate): void {
      if (total.requests++ === 0) say(['bold', row('Line', 'Tokens in', 'At most', 'Input cost')]);
      total.input += input;
      total.ceiling += ceiling;
      total.usd += usd ?? 0;
      total.unpriced += usd === null ? 1 : 0;
      const cost = usd === null ? 'no price' : formatUsd(usd);
      const note = uncounted ? `  not counted: ${formatList(uncounted)}` : '';
      say(row(String(line), formatCount(input), formatCount(ceiling), cost), ['yellow', note]);
    },
    end(): void {
      const { requests, input, ceiling, usd, unpriced } = total;
      if (requests < 2) return;
      const cost = unpriced === requests ? 'no price' : formatUsd(usd);
      const note = unpriced > 0 && unpriced < requests ? `  and ${plural(unpriced, 'request')} with no price` : '';
      say(['bold', row('All', formatCount(input), formatCount(ceiling), cost)], ['yellow', note]);
    },
  };
}

export async function estimate(file: string, { json }: { json?: boolean }): Promise<void> {
  const table = json ? undefined : createTable();
  let isEmpty = true;
  let badInARow = 0;
  for await (const { number, text } of readLines(streamFile(file), displayName(file), sayAside)) {
    if (outputClosed.aborted) return;
    const outcome = await estimateLine(text);
    if (!outcome) continue;
    isEmpty = false;
    badInARow = outcome instanceof InputError ? badInARow + 1 : 0;
    if (outcome instanceof InputError) {
      complain(`${displayName(file)}, line ${number}: ${outcome.message}`);
      // It keeps its place, so that the later answers still line up with their requests.
      if (json) sayJson({ line: number, error: outcome.message });
      process.exitCode = 2;
    } else if (table) table.add(number, outcome);
    else sayJson(outcome);
    if (badInARow === MOST_BAD_LINES) throw new InputError(`Stopped after ${MOST_BAD_LINES} bad lines in a row.`);
    if (!process.stdout.isTTY) showStatus(() => `Line ${formatCount(number)}`);
  }
  if (isEmpty) throw new InputError(`${displayName(file)} holds no requests.`);
  table?.end();
}
