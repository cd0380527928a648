import { BlockList, isIP, isIPv6 } from 'node:net';

export type AddressTest = (address: string) => boolean;

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** A rule is an address or a CIDR. */
export function isAddressRule(rule: string): boolean {
  const [, network = '', bits = 0] = /^([\da-f.:]+)(?:\/(\d{1,3}))?$/i.exec(rule) ?? [];
  return isIP(network) !== 0 && Number(bits) <= (isIPv6(network) ? 128 : 32);
}

/** An IPv4 rule also matches that address mapped into IPv6, which is how a dual-stack socket reports it. */
export function matchAddresses(rules: string[]): AddressTest {
  const list = new BlockList();
  for (const rule of rules) {
    const [network = '', bits] = rule.split('/');
    if (bits) list.addSubnet(network, Number(bits), familyOf(network));
    else list.addAddress(network, familyOf(network));
  }
  return (address) => list.check(address, familyOf(address));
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
