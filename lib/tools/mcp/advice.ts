import { SdkHttpError } from '@modelcontextprotocol/client';
import { errorMessage, InputError } from '../../core/errors';
import { clip } from '../../core/format';
import type { Access } from '../../core/network/access';
import { nothingAnswered, probe, wasDropped } from '../../core/network/no-reply';
import { createScrubber } from '../../core/network/scrub';
import { fetchFailureIn } from './connection';

const HEADERS = 'Content-Type, Authorization, Mcp-Protocol-Version, Mcp-Session-Id, Mcp-Method and Mcp-Name';
const ADDRESS_ADVICE = 'Check the address: it usually ends in /mcp, and the server must speak Streamable HTTP.';

/** What a server or its client said, fit to show. */
export function quote(error: unknown, { key = '' }: Access): string {
  const words = error instanceof SdkHttpError ? String(error.data?.text ?? '') : errorMessage(error);
  return words.trimStart().startsWith('<') ? '' : clip(createScrubber(key).error(words).trim(), 500);
}

function adviceForStatus(status: number, said: string, url: string, { key, pageOrigin }: Access): string {
  if (status < 400)
    return `${url} redirects elsewhere, and a key goes only where it was meant to. Use the final address.`;
  if (status === 401) {
    if (key) return `${url} refused the key. Check that it is whole, current and made for this server.`;
    const source = pageOrigin ? 'Enter one' : `Set REINS_API_KEY, with REINS_BASE_URL at ${new URL(url).origin}`;
    return `${url} needs a key, and none was sent. ${source}.`;
  }
  if (status === 403) {
    const origin = pageOrigin ? `Add ${pageOrigin} to the origins that it accepts, or check` : 'Check';
    return `${url} forbids this request. ${origin} that the key is allowed to use it.`;
  }
  if (/session/i.test(said)) {
    const exposed = pageOrigin ? ' For a page, it must name Mcp-Session-Id in Access-Control-Expose-Headers.' : '';
    return `${url} does not know this session.${exposed}`;
  }
  if (status === 404 || status === 405) return `No MCP server is at ${url}. ${ADDRESS_ADVICE}`;
  return status < 500 ? `${url} refused the request.` : `${url} had a fault.`;
}

async function adviceForSilence(failure: TypeError, url: string, access: Access): Promise<string> {
  const { pageOrigin } = access;
  if (wasDropped(failure)) return `${url} dropped the connection.`;
  const isListening = pageOrigin && (await probe(url, { method: 'HEAD', mode: 'no-cors' }, access));
  if (!isListening) return nothingAnswered(new URL(url).origin, failure, access);
  return `${url} is running, but sent no CORS headers for this page. There, allow the origin ${pageOrigin} and the headers ${HEADERS}, and expose Mcp-Session-Id. Or use "reins run" on the command line.`;
}

/** Why a server could not be used, and what to do about it. It never holds the key. */
export async function adviceFor(error: unknown, url: string, access: Access): Promise<string> {
  if (error instanceof InputError) return error.message;
  const said = quote(error, access);
  if (error instanceof SdkHttpError) {
    const detail = [error.status && `HTTP ${error.status}`, said].filter(Boolean).join(': ');
    return adviceForStatus(error.status, said, url, access) + (detail && ` (${detail})`);
  }
  const failure = fetchFailureIn(error);
  if (failure) return adviceForSilence(failure, url, access);
  return `${url} did not answer as an MCP server does. ${ADDRESS_ADVICE} (${said})`;
}
