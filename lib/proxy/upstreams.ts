import { InputError } from '../core/errors';
import { PROVIDERS } from '../core/providers';
import { addressSchema } from '../core/schemas';

export type Maker = 'openai' | 'anthropic';
/** For each API, the address that its routes are added to. */
export type Upstreams = Record<Maker, string>;
export type Environment = Record<string, string | undefined>;

/** Where clients look for each API's address. LangChain prefers the second of each. */
const ADDRESS_VARIABLES: Record<Maker, string[]> = {
  openai: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'],
  anthropic: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_URL'],
};

const FLAGS: Record<Maker, string> = { openai: '--upstream', anthropic: '--anthropic-upstream' };

function chooseUpstream(maker: Maker, given: string | undefined, environment: Environment): string {
  const named = given === undefined ? ADDRESS_VARIABLES[maker].map((name) => [name, environment[name]?.trim()]) : [];
  const sources = given === undefined ? named.filter(([, address]) => address) : [[FLAGS[maker], given]];
  const addresses = sources.map(([name, address = '']) => {
    const problem = addressSchema.safeParse(address).error?.issues[0];
    if (problem) throw new InputError(`${name} ${problem.message}.`);
    const base = address.replace(/\/+$/, '');
    // Some of Anthropic's clients take its address with the version, and some without.
    return maker === 'anthropic' ? `${base.replace(/\/v1$/, '')}/v1` : base;
  });
  if (new Set(addresses).size > 1) {
    throw new InputError(`${ADDRESS_VARIABLES[maker].join(' and ')} differ. Say which to use with ${FLAGS[maker]}.`);
  }
  return addresses[0] ?? PROVIDERS[maker].host?.address ?? '';
}

/** Each API goes where it was told to, else where the environment already sent it, else to its maker. */
export function chooseUpstreams(given: Partial<Upstreams>, environment: Environment): Upstreams {
  return {
    openai: chooseUpstream('openai', given.openai, environment),
    anthropic: chooseUpstream('anthropic', given.anthropic, environment),
  };
}

/** The environment of a command whose calls are to go to these addresses, and not by way of an HTTP proxy. */
export function pointedAt(addresses: Upstreams, environment: Environment): Environment {
  const pointed = { ...environment };
  for (const maker of ['openai', 'anthropic'] as const) {
    for (const name of ADDRESS_VARIABLES[maker]) pointed[name] = addresses[maker];
  }
  const direct = environment.no_proxy || environment.NO_PROXY;
  const bypass = direct === '*' ? direct : [direct, '127.0.0.1'].filter(Boolean).join();
  return { ...pointed, NO_PROXY: bypass, no_proxy: bypass };
}
