import { isTurn, type LoggedMessage } from './importer';

/** How agents without function calling write a command into a reply. */
const COMMAND_IN_TEXT =
  /^```(?:\w*bash\w*|sh|shell)\s*$|^Action(?: \d+)?:|<(?:function=|tool_call>|execute_\w+>|invoke )|"keystrokes":/m;

/** Why a conversation's calls seem not to have been understood. A loop among them would pass unseen. */
export function findMisreading(messages: readonly LoggedMessage[]): string | undefined {
  // The last turn's calls may be still waiting.
  const turns = messages.filter(isTurn);
  const earlier = turns.slice(0, -1);
  const hasResults = messages.some(({ role }) => role === 'tool');
  if (turns.some(({ calls }) => calls.length > 0)) {
    const isUnanswered = !hasResults && earlier.some(({ calls }) => calls.length > 0);
    return isUnanswered ? 'none of its calls has a result in the log, so the guards cannot judge them' : undefined;
  }
  if (hasResults) return 'it has results of tools, but their calls were not understood';
  const commands = earlier.filter(({ text }) => COMMAND_IN_TEXT.test(text)).length;
  if (commands >= 2 && commands > earlier.length / 2)
    return 'its replies seem to hold commands as text, which were not read as calls';
  const empty = turns.filter(({ text, reasoning, isUntraced }) => !text && !reasoning && !isUntraced).length;
  return empty >= 2 && empty > turns.length / 2
    ? 'most of its replies read as empty, so their calls may be in a form that is not known'
    : undefined;
}
