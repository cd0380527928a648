/** Every id that the simulator made up for a site and some of its subscriptions, each under a name that does not vary. */
export function idsOf(site, subscriptions) {
  const ids = { site: site.id };
  for (const { account, id, uuid, invoices } of subscriptions) {
    const [invoice] = invoices;
    const [payment] = invoice.transactions;
    const own = { account: account.id, id, uuid, invoice: invoice.id, payment: payment.id, paymentUuid: payment.uuid };
    for (const [name, value] of Object.entries(own)) ids[`${account.code}.${name}`] = value;
  }
  return ids;
}
