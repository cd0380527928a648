/** A stand-in for your shop. */
import { ApplicationFailure } from '@temporalio/common';

interface Purchase {
  /** Temporal may run an activity twice, so give this to your shop as its idempotency key. */
  id: string;
  /** A guest's payment has no customer. */
  customer?: string;
  price?: string;
}

export interface Activities {
  deliverPurchase: (purchase: Purchase) => Promise<void>;
}

export function createActivities(say: (line: string) => void): Activities {
  return {
    deliverPurchase({ id, customer = 'a guest', price }) {
      // A failed run stays in the Web UI, where a person can look at the payment.
      if (!price) throw ApplicationFailure.nonRetryable(`The payment of ${id} names no price.`);
      say(`Delivered ${price} to ${customer}`);
      return Promise.resolve();
    },
  };
}
