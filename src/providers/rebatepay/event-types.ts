/** Every type that ReBate Pay documents. */
export const EVENT_TYPES: readonly string[] = Object.entries({
  product: ['created'],
  price: ['created'],
  customer: ['created'],
  subscription: ['created', 'canceled', 'ended'],
  billing_record: ['created', 'paid'],
  payment: ['succeeded', 'failed', 'unknown'],
  refund: ['requested', 'succeeded', 'failed'],
  payment_link: ['created', 'completed'],
  usage: ['recorded', 'reversed'],
  credit: ['granted', 'low', 'exhausted'],
  entitlement: ['changed', 'exhausted'],
}).flatMap(([object, events]) => events.map((event) => `${object}.${event}`));
