import { isUtf8 } from 'node:buffer';
import { Command } from 'commander';
import { Failure } from '../../runtime/failure.js';
import type { Provider } from '../../billing/model.js';
import { parseSettings, type Settings } from '../../server/config/index.js';
import { decodeText, parseJsonObject } from '../../providers/verify/json.js';
import { definitions } from '../../providers/index.js';
import { readSignature, staleness, type Scheme } from '../../providers/verify/signature.js';
import type { Terminal } from '../operator/terminal.js';
import { findCauses } from './verify-causes.js';
import { parseInstant, providerArgument } from '../operator/arguments.js';
import { readBodyFile } from './body-file.js';

const EXAMPLES = `
It checks against every webhook secret that is set for the provider, and sends nothing.
The exit code is 0 only if the ingress would take the signature, so a stale one is 1.

Examples:
  billhook verify recurly body.json --header 1798881247000,ad24…4bc3
  billhook verify recurly body.json --header 'Recurly-Signature: 1798881247000,ad24…4bc3' --at 2027-01-02T09:14:07Z
  billhook verify rebatepay body.json --header 't=1798881247,v1=5f1c…09be'`;

export function verifyCommand(terminal: Terminal): Command {
  return new Command('verify')
    .description("say why a saved notification's signature fails")
    .addArgument(providerArgument())
    .argument('<body-file>', 'the body, as it arrived')
    .requiredOption('--header <header>', "the signature header's value, or its whole line")
    .option('--at <time>', 'when it arrived, to check its age at that time (default: now)', parseInstant)
    .addHelpText('after', EXAMPLES)
    .action((provider: Provider, path: string, { header, at }: { header: string; at?: string }) => {
      const now = at ? Date.parse(at) : Date.now();
      const settings = parseSettings(terminal.environment());
      const { valid, lines } = diagnose(provider, settings, { header, body: readBodyFile(path), now });
      terminal.print(lines);
      if (!valid) terminal.fail();
    });
}

export function diagnose(
  provider: Provider,
  settings: Settings,
  { header, body, now }: { header: string; body: Buffer; now: number },
): { valid: boolean; lines: string[] } {
  const scheme = definitions[provider].scheme(settings);
  const { secrets } = scheme;
  if (secrets.length === 0) {
    throw new Failure('settings', `${scheme.secretSetting} is not set. Give it the endpoint's signing secret.`);
  }
  const unsigned = scheme.whyUnsigned?.(body);
  if (unsigned) throw new Failure('usage', unsigned);
  const signature = readSignature(scheme, headerValue(scheme, header));
  const causes = findCauses(signature, body, secrets);
  const stale = staleness(signature, scheme.toleranceMs, now);

  if (causes?.length === 0) {
    if (!stale) return { valid: true, lines: ['The signature is valid.'] };
    const advice = "If it was refused on arrival, check the host's clock. --at checks it as of that time.";
    return { valid: false, lines: [`The secret and the body are right, but the signature is ${stale}.`, advice] };
  }
  const lines = ['The signature does not match.', ...(causes ?? [unexplained(scheme, body)])];
  return { valid: false, lines: stale ? [...lines, `It is also ${stale}.`] : lines };
}

function unexplained(scheme: Scheme, body: Buffer): string {
  if (!isUtf8(body) || body.includes(0)) return 'The file is not UTF-8, as the body was. Save the bytes as they came.';
  try {
    parseJsonObject(decodeText(body));
  } catch {
    return 'The file is empty or not a JSON object, so it is not what was signed. Save the whole body and nothing else.';
  }
  return `The secret is wrong, or a value or the order of the keys was changed. Compare ${scheme.secretSetting} with this endpoint's secret; each endpoint has its own.`;
}

/** Extracts the value from a header pasted from a log, a request inspector, a JSON dump or a curl command. */
function headerValue(scheme: Scheme, pasted: string): string {
  const name = scheme.header.replaceAll('-', '[-_]');
  const value = new RegExp(`${name}["']?\\s*(?:=>|[:=])?\\s*(.*)`, 'i').exec(pasted)?.[1] ?? pasted;
  return value.replace(/["'‘’“”[\]\\]/g, '').trim();
}
