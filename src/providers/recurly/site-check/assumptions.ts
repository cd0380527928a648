/** What billhook assumes about Recurly, where Recurly's documentation is silent. The manual has the same tables. */

export interface Claim {
  text: string;
  /** The consequence, and what it means for access. */
  ifWrong: string;
  /** Set if no sample could show that the assumption is wrong. */
  whyUncheckable?: string;
}

const ONLY_WITH_GRACE = 'That affects access only if grace is set.';
const WRONG_STATUS = `The status is \`active\` when it should be \`past_due\`, or the reverse. ${ONLY_WITH_GRACE}`;
const NO_AUTHOR = 'Recurly does not say who failed an invoice.';

export const webAssumptions = {
  objectId: {
    text: "A flat JSON webhook's `id` is the object's API id; for a dunning event, the invoice's",
    ifWrong:
      'Subscriptions and payments are found by uuid. Invoice notifications fail visibly, and a change of access that they tell of waits for `reconcile`.',
  },
  siteId: {
    text: "A flat JSON webhook's `site_id` is the site's API id",
    ifWrong: 'Every notification fails, naming both ids, and each change of access waits for `reconcile`.',
  },
  embeddedPayments: {
    text: 'An invoice in a list embeds its payments whole',
    ifWrong: "In a backlog, a payment's notification fails visibly and can be replayed. Access is the same.",
  },
  liveFlag: {
    text: "An account's `has_live_subscription` is current, and counts active, canceled, future and paused subscriptions",
    ifWrong:
      "Access goes on after an expiry, whose notification stays pending. Or access has a gap until the replacement's notification arrives.",
  },
  updatedAt: {
    text: "A subscription's `updated_at` is no earlier than the `event_time` of a notification that it has changed",
    ifWrong: 'Each such notification costs one more request. Access is the same.',
  },
  retrySignature: {
    text: 'A retry is signed afresh',
    ifWrong: 'Retries are refused as stale, which has its own metric. `reconcile` finds the change.',
    whyUncheckable: 'billhook does not store a webhook that it refuses. Look for stale signatures in its log.',
  },
  wrappedJson: {
    text: 'Wrapped JSON has the same structure as XML, and is signed',
    ifWrong: 'The webhook is refused as malformed or unsigned.',
    whyUncheckable: "billhook does not store a webhook that it refuses. Look in Recurly's webhook log.",
  },
  failedByDunning: {
    text: "An invoice was failed by dunning if its last reminder had gone out, its campaign is set to fail invoices, and the campaign's days had passed. billhook goes by the campaign's settings when it first reads the failure",
    ifWrong: WRONG_STATUS,
  },
  failedByDecline: {
    text: 'An invoice was failed by Recurly itself if it failed within a minute of its last decline, or within a day for a Boleto or UPI. A card\'s decline does not count if it began dunning, or came from "Collect now"',
    ifWrong: WRONG_STATUS,
    whyUncheckable: NO_AUTHOR,
  },
  boletoRanOut: {
    text: 'A Boleto that failed ten days or more after it was issued had run out',
    ifWrong: `A Boleto that was written off so late still counts as unpaid. ${ONLY_WITH_GRACE}`,
    whyUncheckable: NO_AUTHOR,
  },
  parentInvoices: {
    text: "A parent's invoice is listed under each child's subscription, and names those subscriptions in `subscription_ids`",
    ifWrong: `A child stays \`active\` while its parent's invoice is past due. ${ONLY_WITH_GRACE}`,
  },
  appliedCredit: {
    text: 'A failed invoice still lists the account credit that was applied to it',
    ifWrong: '`unpaid.amount` includes what the credit covered. Access is the same.',
  },
  failedByClosing: {
    text: 'Closing an account fails its invoices no earlier than a minute before its `deleted_at`, and billhook sees that before the account is reopened',
    ifWrong: 'The debt counts as written off, and access lasts until the period ends.',
    whyUncheckable: NO_AUTHOR,
  },
  lineDates: {
    text: "A plan's line item starts within a minute of the period that it bills. The line item of a change inside a period ends with that period",
    ifWrong: `A switch to another billing period is taken for an upgrade, or the reverse. ${ONLY_WITH_GRACE}`,
  },
  postponedUpgrade: {
    text: 'If a bill date is postponed and an upgrade is then charged in full, billhook sees the upgrade before the period ends',
    ifWrong: `The upgrade is taken for a new term. ${ONLY_WITH_GRACE}`,
    whyUncheckable: 'Once the period has ended, nothing at Recurly tells such an upgrade from a new term.',
  },
  boletoMethod: {
    text: "A Boleto shows as the payment method of the invoice's transaction or, without one, of the account",
    ifWrong: "The Boleto's grace starts at the due date.",
    whyUncheckable: 'Nothing else says that an invoice is paid by Boleto.',
  },
  expirationReason: {
    text: '`expiration_reason` begins with `nonpayment` after failed dunning, and names a cancellation or a closed account as such',
    ifWrong: '`endCause` is `other`. Access is the same.',
  },
  xmlOnlyTypes: {
    text: 'The JSON names of four XML-only types are `fraud_info.updated`, `billing_info.update_failed`, `invoice.updated` and `gift_card.resend_email`',
    ifWrong: 'The notifications are forwarded under these names.',
    whyUncheckable: 'An endpoint gets either XML or JSON, so there is nothing to compare.',
  },
} satisfies Record<string, Claim>;

export const appStoreAssumptions = {
  appStates: {
    text: 'Recurly ends a canceled subscription when its paid time is over, and shows a failed renewal as `past_due`, with `in_grace_period` set while the store gives access',
    ifWrong: "Access differs from the store's until the state changes.",
  },
  noAppManagement: {
    text: 'A site without App Management answers with an empty list, or with 400, 402, 403, 404 or 422',
    ifWrong:
      'Each reconcile fails and the import never finishes, so billhook must ask Recurly before it denies access.',
  },
  appUuid: {
    text: 'Every subscription has a `uuid`',
    ifWrong: 'A subscription without one gives no access, and shows as a failed notification.',
  },
  connectionType: {
    text: '`external_connection_type` contains `apple` or `google`',
    ifWrong: '`appStore` is null. Access is the same.',
  },
  lastPurchased: {
    text: '`last_purchased` moves with each renewal',
    ifWrong: 'A renewal sends `subscription.changed` in place of `subscription.renewed`. Access is the same.',
  },
  appUpdatedAt: {
    text: 'Each change moves `updated_at`',
    ifWrong:
      "A change of access whose webhook was lost waits for the subscription's deadline, or for the daily comparison.",
  },
  appListOrder: {
    text: 'The lists run from newest to oldest, and take `limit`',
    ifWrong: 'A reconcile reads the whole list, or pages are smaller. Access is the same.',
  },
  endedAreListed: {
    text: "An account's list includes its subscriptions that have ended",
    ifWrong: 'Access goes on after an expiry, whose notification stays pending.',
  },
  listsInStep: {
    text: "An account's two lists, of the web and of app stores, are equally up to date",
    ifWrong: "A move between them has a gap in access until the new subscription's notification arrives.",
    whyUncheckable: 'A difference would show only in the moments after a purchase.',
  },
  productBeforeMove: {
    text: 'Before any customer moves from the web to an app, the site has had an external product for a day, or a reconcile has found a purchase in an app',
    ifWrong: "That customer has a gap in access until the new subscription's notification arrives.",
    whyUncheckable: 'This depends on when you begin to sell in apps.',
  },
} satisfies Record<string, Claim>;

type Assumptions = typeof webAssumptions & typeof appStoreAssumptions;

/** The ids of the assumptions that a sample can show to be wrong. */
export type Checkable = {
  [Id in keyof Assumptions]: Assumptions[Id] extends { whyUncheckable: string } ? never : Id;
}[keyof Assumptions];
