import { BlockList, isIP } from 'node:net';

/** The addresses that Recurly publishes for its webhook senders. */
const RECURLY_SENDERS = new Map([
  [
    'us',
    [
      '34.86.76.227',
      '34.86.231.208',
      '34.105.107.15',
      '35.185.253.62',
      '35.188.232.138',
      '35.194.77.56',
      '35.197.126.78',
      '35.199.174.181',
      '35.230.60.156',
      '35.233.168.62',
      '35.236.210.191',
      '35.245.149.42',
    ],
  ],
  [
    'eu',
    [
      '34.79.180.69',
      '34.79.238.20',
      '34.89.164.175',
      '34.107.35.64',
      '34.107.83.154',
      '34.141.92.246',
      '35.195.228.7',
      '35.240.64.130',
    ],
  ],
]);

export type AddressTest = (address: string) => boolean;

type Family = 'ipv4' | 'ipv6';

interface Subnet {
  network: string;
  prefix: number;
  family: Family;
}

/** A rule is `us`, `eu`, an address or a CIDR. */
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
 * Who sent a request: the nearest hop that is not one of our proxies. Each proxy appends its peer to X-Forwarded-For,
 * so whatever lies left of that hop was written by the sender, and proves nothing.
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
  const senders = RECURLY_SENDERS.get(rule.toLowerCase());
  if (senders) return senders.flatMap(subnetsOf);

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
