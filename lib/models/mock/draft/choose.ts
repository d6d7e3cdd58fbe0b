import { sumOf } from '../../../core/sum';
import { type Field, isTarget } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import { fitOf, isRuledOut, type Profile } from '../../../text/tool-profile';
import { verbOf } from '../../../text/verbs';
import { isChinese, wordsOf } from '../../../text/words';
import { type Clause, refersBack } from './clauses';
import { type Filling, fill } from './fill';
import { leavesOf, onlyLooks, requiredOf, type Scene, verbsOf } from './scene';
import { isWord, type Token } from './tokens';
import { isIn } from './values';
import { verbFit } from './verb-fit';
import { isFiller, SECONDS_IN, TASK, verbsLike } from './words';

/** One tool held against one clause. */
export interface Match extends Filling {
  tool: Profile;
  /** Required arguments that the clause does not give. */
  missing: Field[];
  /** Words and values that neither the tool nor its arguments account for. */
  spare: Token[];
  /** How well the tool's own words meet the clause's. */
  fit: number;
  /** How well it does what the verb says. */
  verb: number;
  score: number;
}

const MOST_WEIGHED = 24;

/** The tokens with which an order calls this tool by its name. */
function namingIn({ tokens, verb }: Clause, { name }: Profile): Token[] {
  const at = tokens.findIndex((token) => token !== verb && token.word === name.toLowerCase());
  const isCalled =
    at > 0 && TASK.invoking.has(verb?.word ?? '') && tokens.slice(1, at).every(({ word }) => isFiller(word));
  return isCalled ? tokens.slice(at, at + 1) : [];
}

function wordFit({ tokens, verb, mood }: Clause, tool: Profile): number {
  function weightOf(token: Token): number {
    // "Translate" says which look-up is meant, and "get" does not.
    if (token === verb)
      return (mood === 'look' || onlyLooks(tool)) && !TASK.looking.has(token.word) && verbsOf(tool).includes(token.term)
        ? 2
        : 0;
    if (tool.nameTerms.has(token.term)) return TASK.looking.has(token.word) ? 0 : 3;
    if (isIn(tool.nameTerms, token)) return 2;
    if (isFiller(token.word)) return 0;
    return tool.terms.has(token.term) ? 1 : isIn(tool.terms, token) ? 0.5 : 0;
  }
  return sumOf([...new Map(tokens.filter(isWord).map((token) => [token.term, token])).values()], weightOf);
}

function spareIn({ tokens, verb }: Clause, tool: Profile, { used }: Filling): Token[] {
  const ofFields = leavesOf(tool.input).flatMap(({ terms, hints }) => [...terms, ...hints]);
  const known = new Set([...tool.nameTerms, ...tool.terms, ...ofFields]);
  return tokens.filter((token, n) => {
    if (used.has(token) || token === verb || token.kind === 'mark') return false;
    if (!isWord(token)) return true;
    const [before, after] = [tokens[n - 1], tokens[n + 1]];
    const isLabel =
      (before?.kind === 'number' && used.has(before)) ||
      after?.kind === 'text' ||
      SECONDS_IN.has(tokens[n + 2]?.word ?? '');
    const isInitials =
      token.word.length > 1 &&
      wordsOf(tool.name)
        .map((word) => word[0])
        .join('')
        .endsWith(token.word);
    const isPart = isChinese(token.word) && [...known].some((term) => term.includes(token.word));
    const isGrammar =
      isInitials ||
      isPart ||
      isFiller(token.word) ||
      [TASK.linkers, TASK.money, TASK.looking, SECONDS_IN].some((words) => words.has(token.word));
    return !isLabel && !isGrammar && !isIn(known, token) && !verbsLike(token.term).includes(verbsOf(tool)[0] ?? '');
  });
}

/** Its score is minus infinity if the tool does not do what the clause's verb says. */
export function matchTool(scene: Scene, written: Clause, tool: Profile): Match {
  // "Call get_weather for Oslo" names its tool, and the name is no value.
  const naming = namingIn(written, tool);
  const clause = { ...written, tokens: written.tokens.filter((token) => !naming.includes(token)) };
  const filling = fill(scene, clause, tool);
  const spare = spareIn(clause, tool, filling);
  const missing = requiredOf(tool.input).filter((field) => !filling.values.has(field));
  const [verb, fit] = naming.length > 0 ? [4, 6] : [verbFit(scene, clause, tool, filling), wordFit(clause, tool)];
  const unsaid = [...tool.nouns].filter((noun) => !clause.tokens.some((token) => isIn(new Set([noun]), token)));
  const given = sumOf([...filling.scores.values()], (score) => Math.min(score, 6) / 3);
  // A name that is left over may yet be looked up, to give an id that is missing.
  const loose = spare.filter(({ kind }) => kind !== 'name' || !missing.some(isTarget));
  const gaps = Math.max(0, missing.length - Number(refersBack(clause))) + loose.length;
  const score = 1.5 * verb + fit + given - 0.75 * gaps - 0.25 * unsaid.length;
  // In "add it to playlist P-2", the call needs a place for "it".
  const dropsObject = refersBack(clause) && missing.length === 0 && tool.verb === 'create' && filling.values.size < 2;
  return {
    ...filling,
    tool,
    missing,
    spare,
    fit,
    verb,
    score: verb > 0 && !dropsObject ? score : Number.NEGATIVE_INFINITY,
  };
}

/** The tools that do what a clause says, the best first. `recent` are the things that the task last spoke of. */
export function rankTools(scene: Scene, clause: Clause, recent: Set<string>): Match[] {
  const terms = new Set(clause.tokens.map(({ term }) => term));
  const kind = verbOf(clause.verb?.word ?? '');
  const isPlural = ({ nouns }: Profile) =>
    clause.tokens.some(({ word, term }) => word.endsWith('s') && nouns.has(term));
  const inContext = ({ tool, missing }: Match) =>
    Number(overlap(tool.nouns, recent) > 0) + (tool.finds && isPlural(tool) && missing.length === 0 ? 0.5 : 0);
  return scene.tools
    .filter(
      (tool) =>
        !isRuledOut(tool, terms) &&
        (clause.mood !== 'look' || tool.reads || tool.nameTerms.has(clause.verb?.term ?? '')),
    )
    .map((tool) => ({
      tool,
      nearness:
        9 * namingIn(clause, tool).length +
        fitOf(tool, terms) +
        2 * overlap(tool.nouns, terms) +
        Number(tool.verb === kind),
    }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_WEIGHED)
    .map(({ tool }) => matchTool(scene, clause, tool))
    .filter(({ score }) => Number.isFinite(score))
    .map((match) => ({ ...match, score: match.score + inContext(match) }))
    .sort((a, b) => b.score - a.score);
}
