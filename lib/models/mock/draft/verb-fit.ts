import { choicesOf, type Field } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { verbOf } from '../../../text/verbs';
import { isChinese, wordsOf } from '../../../text/words';
import type { Clause } from './clauses';
import type { Filling } from './fill';
import { onlyLooks, type Scene, verbsOf } from './scene';
import { isWord, type Token } from './tokens';
import { TASK, termOf, verbsLike } from './words';

/** `turn_on` and `turn_off` differ in one small word. */
function isOpposite({ tokens }: Clause, { name }: Profile): boolean {
  const own = wordsOf(name).find((word) => word === 'on' || word === 'off');
  const opposite = own === 'on' ? TASK.off : TASK.on;
  return !!own && tokens.some(({ word }) => opposite.has(word)) && !tokens.some(({ word }) => word === own);
}

function orderFit(scene: Scene, { tokens }: Clause, verb: Token, tool: Profile, { values, used }: Filling): number {
  const verbs = verbsOf(tool);
  // "Back up" and "shut down" are one word in a name.
  const phrasal = termOf(verb.word + (tokens.find(({ word }) => TASK.particles.has(word))?.word ?? ''));
  if (verbs.includes(verb.term) || verbs.includes(phrasal)) return 4;
  if (tool.verb === 'test') return verbOf(verb.word) === 'run' ? 3 : 0;
  if (onlyLooks(tool)) return tool.nameTerms.has(verb.term) && !verbOf(verb.word) ? 2 : 0;

  const like = [...verbsLike(verb.term), ...verbsLike(phrasal)];
  const fields = [...values.keys()];
  const isEditor = TASK.editorName.test(tool.name) || (tool.verb === 'update' && TASK.setting.has(verbs[0] ?? ''));
  const isLight = TASK.setting.has(verb.word) || TASK.performing.has(verb.word);
  const isKnown = !!verbOf(verb.word) || like.length > 2 || scene.verbs.has(verb.term);
  const namesField = ({ terms }: Field) =>
    [...terms].some(
      (term) => like.includes(term) || (term.length > 3 && (term.startsWith(verb.term) || verb.term === `re${term}`)),
    );
  const namesTool = (token: Token) =>
    token !== verb &&
    isWord(token) &&
    !used.has(token) &&
    (token.term === verbs[0] || (tool.verb !== 'create' && verbsLike(token.term).includes(verbs[0] ?? '')));
  const addsNoun = !isLight && (tool.verb === 'update' ? isEditor : tool.verb !== 'delete' && tool.verb !== 'cancel');
  const hasChoice = fields.some((field) => choicesOf(field));
  const isMild = tool.verb !== 'delete' && tool.verb !== 'cancel';
  const hasChoiceOrUnit =
    hasChoice ||
    tokens.some((token, n) => tokens[n - 1]?.kind === 'number' && fields.some(({ terms }) => terms.has(token.term)));
  const ways: [holds: boolean, fit: number][] = [
    // The verb is a value ("close" for the state closed), or names an argument ("assign").
    [tool.verb !== 'create' && (used.has(verb) || (isEditor && fields.some(namesField))), 3],
    // "Comment on it" for `add_comment`.
    [addsNoun && tool.nouns.has(verb.term), 3],
    // "Mark it as done" for `complete_task`.
    [isLight && tokens.some(namesTool), 3],
    [verbs.some((term) => like.includes(term)), 2.5],
    [addsNoun && like.some((term) => tool.nouns.has(term)), 2],
    // "Take a snapshot" for `create_snapshot`.
    [
      TASK.performing.has(verb.word) &&
        !isEditor &&
        isMild &&
        tokens.some(
          ({ term }, n) =>
            tool.nouns.has(term) &&
            tokens
              .slice(1, n)
              .slice(-3)
              .some(({ word }) => /^an?$/.test(word)),
        ),
      2,
    ],
    [isLight && (isEditor || (tool.verb === 'update' && hasChoice)), 2],
    // "Promote her to admin": the verb is unknown, and the new value says it all.
    [!isKnown && isEditor && hasChoice && !TASK.undoing.test(verb.word), 1.5],
    [
      verbOf(verb.word) === 'cancel' && like.includes('cancel') && tool.verb === 'delete' && !scene.verbs.has('cancel'),
      1.5,
    ],
    // "Give it five stars": the values say it all.
    [TASK.giving.has(verb.word) && isMild && hasChoiceOrUnit && fields.length > 1, 1.5],
    // "Ack" for `acknowledge`.
    [!isKnown && verb.word.length > 2 && wordsOf(tool.name)[0]?.startsWith(verb.word) === true, 1.5],
    // The description has the verb, though not first.
    [
      !isChinese(verb.word) &&
        tool.terms.has(verb.term) &&
        !tool.choices.has(verb.term) &&
        (verbOf(verb.word) ?? tool.verb) === tool.verb,
      1.5,
    ],
  ];
  return ways.find(([holds]) => holds)?.[1] ?? 0;
}

/** How well a tool does what the clause's verb says, from 4 for that very verb down to 0 for something else. */
export function verbFit(scene: Scene, clause: Clause, tool: Profile, filling: Filling): number {
  const { mood, verb } = clause;
  if (mood !== 'look') return verb && !isOpposite(clause, tool) ? orderFit(scene, clause, verb, tool, filling) : 0;
  // "Check in guest G-1" opens like a look-up, but "check G-1" must not check anyone in.
  const saysWholeName = wordsOf(tool.name)
    .slice(0, 2)
    .every((word) => clause.tokens.some((token) => token.word === word));
  if (verb && verbsOf(tool).includes(verb.term) && (tool.reads || saysWholeName))
    return TASK.looking.has(verb.word) ? 1.5 : 2;
  if (tool.verb === 'search' && verbOf(verb?.word ?? '') === 'search') return 1.5;
  // A tool that may act is no way to look, unless nothing else could be.
  const mayLook = tool.reads && !scene.tools.some(onlyLooks) && verbsLike(verbsOf(tool)[0] ?? '').length === 1;
  return onlyLooks(tool) ? 1 : mayLook ? 0.5 : 0;
}
