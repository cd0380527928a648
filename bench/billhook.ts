/** billhook as it ships: built, a process for each role, default settings. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startBillhook, type Billhook, type Process } from '../chaos/process.js';
import type { Release } from '../chaos/releases.js';
import type { AccessDocument } from '../src/billing/model.js';
import type { ProcessRole } from '../src/server/config/roles.js';
import type { Customers } from './customers.js';
import { prepareEnvironment, type Deployment } from './deployment.js';
import { call, type TimedResponse } from './load.js';
import type { Rig } from './rig.js';

/** Recurly's API rate limit for a production site: requests in five minutes. */
export const PRODUCTION_RATE_LIMIT = 5000;

export interface Api extends Process {
  url: string;
  readToken: string;
  /** Calls the API with the admin token. A call with a body is a POST unless told otherwise. */
  ask: (path: string, body?: object, method?: string) => Promise<TimedResponse>;
}

export interface BillhookDeployment extends Deployment {
  startApi: () => Promise<Api>;
}

export interface Variant {
  /** Runs this release in place of today's code. */
  release?: Release;
  /** The settings that differ from the defaults. */
  settings?: NodeJS.ProcessEnv;
}

export function accessPath(code: string): string {
  return `/v1/accounts/recurly/${code}/access`;
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its route's reply
export function replyOf<Reply = AccessDocument>({ status, body }: TimedResponse): Reply {
  assert.ok(status < 300, `The API answered ${status}: ${body}`);
  return JSON.parse(body) as Reply;
}

export async function deployBillhook(
  rig: Rig,
  name: string,
  allowance: number,
  customers: Customers,
  { release, settings }: Variant = {},
): Promise<BillhookDeployment> {
  const environment = await prepareEnvironment(rig, name, allowance, customers);
  const { env } = environment;
  const { supervisor, profileFolder } = rig;
  const workerFlags = profileFolder ? ['--cpu-prof', `--cpu-prof-dir=${join(profileFolder, name)}`] : [];
  const start = (role: ProcessRole, nodeFlags?: string[]): Promise<Billhook> =>
    supervisor.run(`billhook's ${role}`, () => startBillhook([role], { ...env, ...settings }, { release, nodeFlags }));

  return {
    ...environment,
    schema: 'billhook',
    startWorker: () => start('worker', workerFlags),
    async startIngress() {
      const ingress = await start('ingress');
      return { ...ingress, url: String(ingress.ready.webhookUrl) };
    },
    async startApi() {
      const api = await start('api');
      const url = String(api.ready.apiUrl);
      const headers = { authorization: `Bearer ${env.BILLHOOK_API_TOKEN}`, 'content-type': 'application/json' };
      return {
        ...api,
        url,
        readToken: env.BILLHOOK_READ_TOKEN,
        ask: (path, body, method = body ? 'POST' : 'GET') =>
          call(url + path, { method, headers }, body && JSON.stringify(body)),
      };
    },
  };
}
