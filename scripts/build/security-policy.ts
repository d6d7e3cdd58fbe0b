import { createHash } from 'node:crypto';

const SCRIPT = /<script\b[^>]*>([\s\S]*?)<\/script>/g;

function policyFor(html: string): string {
  const inline = [...html.matchAll(SCRIPT)].flatMap(([, code]) => code || []);
  const hashes = new Set(inline.map((code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`));
  return [
    "default-src 'self'",
    ["script-src 'self'", ...hashes].join(' '),
    // In a sandboxed frame, the engine starts from a blob.
    "worker-src 'self' blob:",
    // Monaco writes its own style elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    // A model is at whatever address the user names.
    "connect-src 'self' https: http:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** A static host sets no headers for us, so the policy travels in the page, ahead of everything that it governs. */
export function withSecurityPolicy(html: string): string {
  if (!html.includes('<head>')) throw new Error('The page has no <head> to hold its security policy.');
  return html.replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${policyFor(html)}"/>`);
}
