/** A simulated Recurly and a real billhook, for an application's tests. Published as `billhook/testing`. */
import { createApiClient } from '../../server/api/client.js';
import { advance, takeStep } from '../../server/api/simulation-client.js';
import type { AccessDocument } from '../../billing/model.js';
import { createClient, type Client } from '../client/index.js';
import { randomSecrets } from '../../server/config/secrets.js';
import type { ApiClient, Reply, Request, StepRequest } from './api.js';
import { spawnSimulation } from './spawn.js';

type Name = StepRequest['step'];
type Options<Each extends Name, Step = StepRequest> = Step extends { step: infer Names }
  ? Each extends Names
    ? Omit<Step, 'step'>
    : never
  : never;

/** Each step returns the account's document once billhook and the application's workflows have caught up. */
type Verbs = { [Each in Name]: (account: string, options?: Options<Each>) => Promise<AccessDocument> };

export interface Billhook extends Verbs {
  /** Moves billing time on by a span such as `31d`. Returns every account's document. */
  advance: (time: string) => Promise<AccessDocument[]>;
  reset: () => Promise<void>;
  addEndpoint: (endpoint: Request<'POST', '/endpoints'>['body']) => Promise<Reply<'POST', '/endpoints'>>;
  applyFeatures: (file: Request<'PUT', '/features'>['body']) => Promise<void>;
  /** A client that asks billhook on every call. */
  client: Client;
  /** Calls any other route, with the admin token. */
  api: ApiClient;
  /** The API's address, for the application under test. */
  url: string;
  /** BILLHOOK_APP_TOKEN, which may only ask about one account at a time. */
  appToken: string;
  /** BILLHOOK_READ_TOKEN, for an application that also lists or searches. */
  token: string;
  /** The Temporal server for the application's workers. */
  temporalAddress: string;
  stop: () => Promise<void>;
}

/** Starts `billhook serve --simulate` on free ports, in a temporary folder. `grace` is BILLHOOK_GRACE. */
export async function startBillhook({ grace }: { grace?: string } = {}): Promise<Billhook> {
  const { BILLHOOK_API_TOKEN, BILLHOOK_READ_TOKEN: token, BILLHOOK_APP_TOKEN: appToken } = randomSecrets();
  const settings = {
    BILLHOOK_API_TOKEN,
    BILLHOOK_READ_TOKEN: token,
    BILLHOOK_APP_TOKEN: appToken,
    BILLHOOK_GRACE: grace,
  };
  const { apiUrl: url, temporalAddress, stop } = await spawnSimulation(settings);
  const api = createApiClient(url, BILLHOOK_API_TOKEN);
  let warned: string[] = [];
  /** A warning that lasts over several calls is printed once. */
  function warnOf<Played extends { warnings: string[] }>(reply: Played): Played {
    for (const warning of reply.warnings) if (!warned.includes(warning)) console.error(`billhook: ${warning}`);
    warned = reply.warnings;
    return reply;
  }
  const verb = (step: Name) => async (account: string, options?: object) =>
    warnOf(await takeStep(api, account, { ...options, step })).account;

  return {
    subscribe: verb('subscribe'),
    change: verb('change'),
    decline: verb('decline'),
    pay: verb('pay'),
    cancel: verb('cancel'),
    reactivate: verb('reactivate'),
    pause: verb('pause'),
    resume: verb('resume'),
    expire: verb('expire'),
    refund: verb('refund'),
    advance: async (time) => warnOf(await advance(api, time)).accounts,
    async reset() {
      await api.call('POST', '/simulation/reset');
      warned = [];
    },
    addEndpoint: (body) => api.call('POST', '/endpoints', { body }),
    async applyFeatures(body) {
      await api.call('PUT', '/features', { body });
    },
    client: createClient({ url, token: appToken, maxAgeMs: 0 }),
    api: api as unknown as ApiClient,
    ...{ url, appToken, token, temporalAddress, stop },
  };
}
