import type { TypedYaml } from '../storage/database';

/** The YAML after a keystroke, until it is known to be valid. */
export function withTyping(yaml: TypedYaml | undefined, text: string): TypedYaml {
  return { text, pending: true, lastValid: yaml?.pending ? yaml.lastValid : yaml?.text };
}

/** The YAML as it was when it was last valid, comments and all. */
export function withoutEdits(yaml: TypedYaml | undefined): TypedYaml | undefined {
  if (!yaml?.pending) return yaml;
  return yaml.lastValid === undefined ? undefined : { text: yaml.lastValid, pending: false };
}
