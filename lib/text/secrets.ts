/** Keys and tokens whose form gives them away. None holds a quote, so JSON stays JSON without them. */
const SECRET = new RegExp(
  [
    String.raw`(?:sk|rk)[-_](?=[\w-]{0,80}\d)[\w-]{20,}`,
    String.raw`(?:gh[pousr]|hf|gsk|npm)_[A-Za-z\d]{30,}|github_pat_\w{30,}`,
    String.raw`xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16}|AIza[\w-]{35}`,
    String.raw`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`,
    String.raw`(?<=Bearer )[\w.~+/=-]{20,}`,
    String.raw`(?<=PRIVATE KEY-----)(?:[A-Za-z\d+/=\s]|\\+[nr]){40,}`,
  ]
    .map((form) => String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]))(?:${form})`)
    .join('|'),
  'g',
);

export const withoutSecrets = (text: string): string => text.replace(SECRET, '[key]');
