// Prints an account's plans. Each expected error shows that a type is precise, since `any` would allow the line.
import { createClient, type BillingEvent } from 'billhook-sdk/client';
import openApi from 'billhook-sdk/openapi.json' with { type: 'json' };

const [url, token, code = ''] = process.argv.slice(2);
const account = await createClient({ url, token }).access(code);
console.log(JSON.stringify({ plans: account.plans, stale: account.stale, title: openApi.info.title }));

export function mistakes(event: BillingEvent): void {
  // @ts-expect-error Seats are a number.
  account.seats.toUpperCase();
  // @ts-expect-error There is no such status.
  void (account.subscriptions[0]?.status === 'overdue');
  // @ts-expect-error There is no such provider.
  createClient({ url, token, provider: 'none' });
  // @ts-expect-error There is no such event.
  void (event.type === 'subscription.none');
  // @ts-expect-error An erased account has no plans.
  if (event.type === 'account.erased') void event.data.plans;
}
