import { proxyActivities } from '@temporalio/workflow';
import type { WorkflowInput } from 'billhook-sdk/workflow';
import type { Activities } from './activities.js';

const { deliverPurchase } = proxyActivities<Activities>({ startToCloseTimeout: '1 minute' });

/** ReBate Pay does not document its bodies, so check these names against a payment of your own. */
interface PaymentBody {
  data?: { subscriptionId?: string | null; customerId?: string; priceId?: string };
}

/** Started once for each rebatepay.payment.succeeded. A payment with no subscription is a one-off purchase. */
export async function fulfil({ event }: WorkflowInput): Promise<void> {
  const { subscriptionId, customerId, priceId } = (event.data as PaymentBody | null)?.data ?? {};
  if (subscriptionId) return;
  await deliverPurchase({ id: event.id, customer: customerId, price: priceId });
}
