import { BlockList, isIP } from 'node:net';

export type AddressTest = (address: string) => boolean;

type Family = 'ipv4' | 'ipv6';

interface Subnet {
  network: string;
  prefix: number;
  family: Family;
}

/** A rule is an address or a CIDR. */
export function isAddressRule(rule: string): boolean {
  return subnetsOf(rule).length > 0;
}

/** An IPv4 rule also matches that address mapped into IPv6, which is how a dual-stack socket reports it. */
export function matchAddresses(rules: string[]): AddressTest {
  const list = new BlockList();
  for (const { network, prefix, family } of rules.flatMap(subnetsOf)) list.addSubnet(network, prefix, family);
  return (address) => {
    const family = familyOf(address);
    return family !== undefined && list.check(address, family);
  };
}

/**
 * The sender is the nearest hop that is not one of our proxies. Each proxy appends its peer to X-Forwarded-For, so the
 * entries to the left of that hop were written by the sender and prove nothing.
 */
export function senderAddress(peer: string, forwardedFor: string | undefined, isProxy: AddressTest): string {
  const hops = [...(forwardedFor ? forwardedFor.split(',').map((hop) => withoutPort(hop.trim())) : []), peer];
  return hops.findLast((hop, index) => index === 0 || !isProxy(hop)) ?? peer;
}

// Some load balancers write `203.0.113.7:4711` or `[2001:db8::7]:4711`.
function withoutPort(hop: string): string {
  return /^\[([^\]]+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}

function subnetsOf(rule: string): Subnet[] {
  const [, network = '', bits] = /^([\da-f.:]+)(?:\/(\d{1,3}))?$/i.exec(rule) ?? [];
  const family = familyOf(network);
  const width = family === 'ipv4' ? 32 : 128;
  const prefix = Number(bits ?? width);
  return family && prefix <= width ? [{ network, prefix, family }] : [];
}

function familyOf(address: string): Family | undefined {
  const version = isIP(address);
  if (version === 0) return undefined;
  return version === 4 ? 'ipv4' : 'ipv6';
}
