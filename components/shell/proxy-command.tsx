import { CopyButton } from '../ui/copy-button';

const COMMAND = 'reins proxy --guards guards.yaml -- python agent.py';

/** The quickest way to put exported limits on an agent. */
export function ProxyCommand() {
  return (
    <>
      <p className="text-muted">
        Save the limits as <code>guards.yaml</code>, and put this before the command that starts your agent. It works in
        any language, with no change to the code.
      </p>
      <div className="flex items-center gap-2 rounded-lg bg-canvas py-1.5 pr-1.5 pl-3">
        <code className="min-w-0 grow text-xs/5 wrap-anywhere">{COMMAND}</code>
        <CopyButton small text={COMMAND} what="the command" />
      </div>
    </>
  );
}
