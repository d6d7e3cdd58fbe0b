import { type FormEvent, useState } from 'react';
import { attachTools } from '@/components/playground/setup/attach';
import { Offer } from '@/components/playground/setup/offer';
import { toolsOf } from '@/components/playground/setup/tool-entry';
import { Button, TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { Checkbox } from '@/components/ui/inputs';
import { Callout } from '@/components/ui/tones';
import { errorMessage } from '@/lib/core/errors';
import { plural } from '@/lib/core/format';
import { currentDraft, useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import type { McpOffer } from '@/lib/tools/mcp/offers';
import type { ToolInput } from '@/lib/tools/schema';
import { STDIO_SERVER } from './examples';
import { useScratch } from './scratch';
import { ServerFields } from './server-fields';

function Offers({ offers }: { offers: McpOffer[] }) {
  const input = useDraft(({ draft }) => draft?.input);
  const [accepted, setAccepted] = useState<readonly McpOffer[]>([]);
  const attached = input ? toolsOf(input) : [];
  const attachedAs = ({ tool: { mcp } }: McpOffer) =>
    attached.find((each) => each.mcp?.url === mcp.url && (each.mcp.tool ?? each.name) === mcp.tool);
  const toolOf = (offer: McpOffer) => (accepted.includes(offer) ? { ...offer.tool, ...offer.suggested } : offer.tool);
  const free = offers.filter((offer) => !offer.problem && !attachedAs(offer));
  const claimed = free.filter(({ suggested }) => suggested.sideEffect !== 'destructive' || suggested.idempotent);
  const attachAll = free.length > 1 && (
    <TextButton onClick={() => attachTools(free.map(toolOf))}>Attach all</TextButton>
  );
  if (offers.length === 0) return <Callout tone="amber">Connected, but this server has no tools.</Callout>;
  return (
    <Section title={`${plural(offers.length, 'tool')} on this server`} aside={attachAll}>
      <p className="text-xs text-muted">
        A server can say anything about its tools, so each is destructive, and asks for approval, until you accept
        another level.
      </p>
      {claimed.length > 1 && (
        <Checkbox
          checked={claimed.every((offer) => accepted.includes(offer))}
          onChange={(yes) => setAccepted(yes ? claimed : [])}
        >
          Accept all {claimed.length} levels that the server suggests
        </Checkbox>
      )}
      <ul className="divide-y rounded-lg border px-3">
        {offers.map((offer) => {
          const { tool, suggested, problem } = offer;
          const present = attachedAs(offer);
          const shown = present ?? toolOf(offer);
          const accept = (yes: boolean) =>
            setAccepted(yes ? [...accepted, offer] : accepted.filter((each) => each !== offer));
          return (
            <Offer
              key={tool.name}
              tool={shown}
              attached={!!present}
              disabled={!!problem}
              onAttach={() => attachTools([shown])}
            >
              {shown.name !== tool.mcp.tool && <p className="text-muted">The server calls it “{tool.mcp.tool}”.</p>}
              {problem && <p className="text-red">{problem}</p>}
              {claimed.includes(offer) && (
                <Checkbox checked={accepted.includes(offer)} onChange={accept}>
                  Accept that {tool.name} is {suggested.sideEffect}
                  {suggested.idempotent && ' and safe to repeat'}, as the server says
                </Checkbox>
              )}
            </Offer>
          );
        })}
      </ul>
    </Section>
  );
}

type Listing = { is: 'connecting' } | { is: 'failed'; advice: string } | { is: 'listed'; offers: McpOffer[] };

export function ConnectServer({ onWrite }: { onWrite(tool: ToolInput): void }) {
  const address = useScratch((scratch) => scratch.address);
  const [listing, setListing] = useState<Listing>();
  const isConnecting = listing?.is === 'connecting';

  async function connect(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isConnecting) return;
    const { input } = currentDraft();
    const taken = [...toolsOf(input), ...(input.agents ?? [])].map(({ name }) => name);
    setListing({ is: 'connecting' });
    try {
      setListing({ is: 'listed', offers: await engine().listMcpOffers(address, taken) });
    } catch (error) {
      setListing({ is: 'failed', advice: errorMessage(error) });
    }
  }

  return (
    <>
      <form className="flex flex-col gap-3" onSubmit={connect}>
        <ServerFields url={address} onChange={(next) => useScratch.setState({ address: next })} />
        <div className="flex gap-2">
          <Button type="submit" look="primary" disabled={!address} aria-disabled={isConnecting}>
            {isConnecting ? 'Connecting…' : 'List its tools'}
          </Button>
          {isConnecting && <Button onClick={() => engine().cancelMcpListing()}>Cancel</Button>}
        </div>
        {listing?.is === 'failed' && <ErrorText>{listing.advice}</ErrorText>}
      </form>
      {listing?.is === 'listed' ? (
        <Offers offers={listing.offers} />
      ) : (
        <TextButton onClick={() => onWrite(STDIO_SERVER)}>My server is a program (stdio)</TextButton>
      )}
    </>
  );
}
