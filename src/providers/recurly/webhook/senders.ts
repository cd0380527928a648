/** The addresses that Recurly publishes for its webhook senders. */
const SENDERS = new Map([
  [
    'us',
    `34.86.76.227 34.86.231.208 34.105.107.15 35.185.253.62 35.188.232.138 35.194.77.56
     35.197.126.78 35.199.174.181 35.230.60.156 35.233.168.62 35.236.210.191 35.245.149.42`,
  ],
  ['eu', '34.79.180.69 34.79.238.20 34.89.164.175 34.107.35.64 34.107.83.154 34.141.92.246 35.195.228.7 35.240.64.130'],
]);

/** Replaces `us` and `eu` with those regions' addresses. */
export function withSenders(rules: string[]): string[] {
  return rules.flatMap((rule) => SENDERS.get(rule.toLowerCase())?.split(/\s+/) ?? rule);
}
