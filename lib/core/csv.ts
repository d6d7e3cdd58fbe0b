import Papa from 'papaparse';

/** Papa's own pattern misses a formula that has a line break in it. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** The mark at the start makes spreadsheets read it as UTF-8, and no cell is a formula. */
export function formatCsv(rows: object[]): string {
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}
