import { expect, test } from 'vitest';
import { withSecurityPolicy } from './security-policy';

test('the policy comes first, and allows only our files and the very scripts that are inline', () => {
  const html = withSecurityPolicy('<html><head><script src="a.js"></script></head><script>abc</script></html>');
  const [, policy] = /^<html><head><meta http-equiv="Content-Security-Policy" content="([^"]+)"/.exec(html);
  expect(policy.split('; ')).toEqual(
    expect.arrayContaining([
      "script-src 'self' 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='",
      "img-src 'self' data:",
      "object-src 'none'",
      "base-uri 'none'",
    ]),
  );
});

test('a page that cannot hold the policy fails the build', () => {
  expect(() => withSecurityPolicy('<p>Hello</p>')).toThrow('no <head>');
});
