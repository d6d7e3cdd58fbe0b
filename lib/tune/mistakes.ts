import { type Design, locateRun, type Trial } from './experiment';

/** Failed runs that share a cause. */
export interface Mistake {
  /** A tool's name stands in backticks. */
  title: string;
  /** What else the first of them missed. */
  detail: string;
  runs: number;
  cases: { index: number; name: string }[];
}

/** The judge words its reason anew for every run, so only the statement before it can be a shared cause. */
const splitVerdict = (reason: string) => /^(Not met: ".*?") (.*)/s.exec(reason)?.slice(1) ?? reason;

/** A wrong pick comes first, in place of the check that says the same. One that the run made up for is no cause. */
function causesOf({ expected, picked, reasons }: Trial): string[] {
  const others = reasons.filter((reason) => !reason.startsWith(`${expected} should run`));
  if (picked === expected || others.length === reasons.length) return reasons.flatMap(splitVerdict);
  return [`Picked ${picked ? `\`${picked}\`` : 'no tool'} in place of \`${expected}\``, ...others];
}

/** Each failed run once, under its first cause, the commonest first. `trials` are in the order of their cases. */
export function groupMistakes(design: Design, trials: readonly Trial[]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const trial of trials.filter(({ outcome }) => outcome === 'failed')) {
    const [title = '', ...others] = causesOf(trial);
    const mistake = mistakes.get(title) ?? { title, detail: others.join(' '), runs: 0, cases: [] };
    mistakes.set(title, mistake);
    mistake.runs += 1;
    const index = locateRun(design, trial.index).case;
    if (mistake.cases.at(-1)?.index !== index) mistake.cases.push({ index, name: design.cases[index]?.name ?? '' });
  }
  return [...mistakes.values()].sort((one, other) => other.runs - one.runs);
}
