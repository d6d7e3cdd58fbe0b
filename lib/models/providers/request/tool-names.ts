/** What every API accepts. */
const PORTABLE = /^[A-Za-z_][\w-]{0,63}$/;

export interface ToolNames {
  /** The name to send. A name that the model invented is never mapped to that of a real tool. */
  toWire(name: string): string;
  fromWire(name: string): string;
}

export function createToolNames(attached: string[]): ToolNames {
  const wireOf = new Map(attached.filter((name) => PORTABLE.test(name)).map((name) => [name, name]));
  const nameOf = new Map(wireOf);

  function toWire(name: string): string {
    let wire = wireOf.get(name);
    if (wire) return wire;
    const words = name.match(/[\w-]+/g)?.join('_') ?? 'tool';
    const stem = PORTABLE.test(name) ? name : words.replace(/^(?=[\d-])/, '_').slice(0, 58);
    wire = stem;
    for (let count = 2; nameOf.has(wire); count++) wire = `${stem.slice(0, 58)}_${count}`;
    wireOf.set(name, wire);
    nameOf.set(wire, name);
    return wire;
  }

  for (const name of attached) toWire(name);
  return { toWire, fromWire: (wire) => nameOf.get(wire) ?? wire };
}
