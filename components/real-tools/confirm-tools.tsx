import { KeyField } from '@/components/playground/model/real-form';
import { Section } from '@/components/ui/field';
import { Checkbox } from '@/components/ui/inputs';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { Callout } from '@/components/ui/tones';
import type { RealTool } from '@/lib/scenario/real-parts';
import { ONLY_ON_COMMAND_LINE } from '@/lib/tools/mcp/program';

interface ConfirmToolsProps {
  tools: RealTool[];
  /** The names of the MCP tools whose claimed level the user has accepted. */
  accepted: readonly string[];
  onAccept(accepted: string[]): void;
}

/** The real tools of somebody else's scenario, by where they run. */
export function ConfirmTools({ tools, accepted, onAccept }: ConfirmToolsProps) {
  if (tools.some(({ command }) => command)) return <Callout tone="amber">{ONLY_ON_COMMAND_LINE}</Callout>;
  const serverOrigin = ({ server }: RealTool) => server && new URL(server).origin;
  const places = [...new Set(tools.map(serverOrigin))];

  function row({ name, server, alias, sideEffect }: RealTool) {
    const isDoubted = server !== undefined && sideEffect !== 'destructive';
    const isAccepted = accepted.includes(name);
    const accept = (yes: boolean) => onAccept(yes ? [...accepted, name] : accepted.filter((each) => each !== name));
    return (
      <li key={name} className="py-1.5 text-xs wrap-anywhere">
        <p className="flex items-center justify-between gap-2">
          <code className="font-semibold">{name}</code>
          <SideEffectBadge level={isDoubted && !isAccepted ? 'destructive' : sideEffect} />
        </p>
        {alias && (
          <p className="text-amber">
            On the server, this is <code>{alias}</code>.
          </p>
        )}
        {isDoubted && (
          <Checkbox checked={isAccepted} onChange={accept}>
            Accept that {name} is {sideEffect}, as the scenario claims
          </Checkbox>
        )}
      </li>
    );
  }

  return places.map((origin) => (
    <Section
      key={origin ?? ''}
      title={origin ? 'MCP server' : 'JavaScript'}
      aside={!origin && 'in a sandbox, with no network'}
    >
      {origin && <p className="font-medium wrap-anywhere">{origin}</p>}
      <ul className="divide-y rounded-lg border px-3">
        {tools.filter((tool) => serverOrigin(tool) === origin).map(row)}
      </ul>
      {origin && <KeyField origin={origin} />}
    </Section>
  ));
}
