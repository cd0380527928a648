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
const WRONG_FLAG =
  "After an expiry, the customer may keep access, and the notification stays pending. A customer who has subscribed again may lose access until the new subscription's webhook arrives.";
const NO_AUTHOR = 'Recurly does not say who failed an invoice.';

export const webAssumptions = {
  objectId: {
    text: 'In a flat JSON webhook, `id` is the id that the API uses for the object. A dunning event has the id of its invoice',
    ifWrong:
      'billhook still finds subscriptions and payments, by uuid. Notifications about invoices fail, so access changes only at the next reconcile.',
  },
  siteId: {
    text: 'In a flat JSON webhook, `site_id` is the id that the API uses for the site',
    ifWrong: 'Every notification fails, with an error that names both ids. Access changes only at the next reconcile.',
  },
  embeddedPayments: {
    text: 'In a list of invoices, each payment names its account, its invoice and its subscriptions',
    ifWrong: 'During a backlog, notifications about payments fail, and you can replay them. Access is the same.',
  },
  liveFlag: {
    text: "An account's `has_live_subscription` counts active, canceled, future and paused subscriptions, and no others",
    ifWrong: WRONG_FLAG,
  },
  liveFlagIsCurrent: {
    text: "An account's `has_live_subscription` changes at the same moment as its subscriptions",
    ifWrong: WRONG_FLAG,
    whyUncheckable: 'A delay would show only in the moments after a change.',
  },
  updatedAt: {
    text: "When a webhook reports a change to a subscription, the subscription's `updated_at` is no earlier than the webhook's `event_time`",
    ifWrong: 'Each such notification costs one more request. Access is the same.',
  },
  retrySignature: {
    text: 'Recurly signs a webhook again each time it retries',
    ifWrong: 'billhook refuses the retries as stale, and counts them in a metric. The next reconcile finds the change.',
    whyUncheckable: 'billhook does not store a webhook that it refuses. Look for stale signatures in its log.',
  },
  wrappedJson: {
    text: 'Wrapped JSON has the same structure as XML, and is signed',
    ifWrong: 'The webhook is refused as malformed or unsigned.',
    whyUncheckable: "billhook does not store a webhook that it refuses. Look in Recurly's webhook log.",
  },
  failedByDunning: {
    text: "Dunning fails an invoice only after the last reminder, once the campaign's days have passed, and if the campaign is set to fail invoices",
    ifWrong: WRONG_STATUS,
  },
  failedAfterReminders: {
    text: "If an invoice fails when dunning could have failed it, then dunning failed it, and not a person. billhook goes by the campaign's settings at the time it first reads the failure",
    ifWrong: WRONG_STATUS,
    whyUncheckable: NO_AUTHOR,
  },
  failedByDecline: {
    text: 'If an invoice fails within a minute of its last decline, then Recurly failed it, and not a person. For a Boleto or UPI, the limit is a day. A card\'s decline does not count if it began dunning, or came from "Collect now"',
    ifWrong: WRONG_STATUS,
    whyUncheckable: NO_AUTHOR,
  },
  boletoRanOut: {
    text: "If a Boleto's invoice fails ten days or more after it was issued, then the Boleto expired, and no person wrote it off",
    ifWrong: `A Boleto that a person wrote off after ten days still counts as unpaid. ${ONLY_WITH_GRACE}`,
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
    text: "When an account is closed, its invoices fail at most a minute before the account's `deleted_at`. billhook reads those invoices before anyone reopens the account",
    ifWrong: 'The debt counts as written off, and access lasts until the period ends.',
    whyUncheckable: NO_AUTHOR,
  },
  lineStart: {
    text: "A plan's line item starts within a minute of the period that it bills",
    ifWrong: `billhook takes a switch to another billing period for an upgrade, so grace never ends for that invoice. On a site without Credit Invoices, the same goes for a renewal. ${ONLY_WITH_GRACE}`,
  },
  lineEnd: {
    text: "After a change in the middle of a period, the plan's line item ends when that period ends",
    ifWrong: `billhook may take an upgrade for a switch to another billing period. ${ONLY_WITH_GRACE}`,
  },
  postponedUpgrade: {
    text: "If you postpone a bill date and then charge an upgrade in full, billhook reads the upgrade's invoice before the period ends",
    ifWrong: `billhook takes the upgrade for a new term. ${ONLY_WITH_GRACE}`,
    whyUncheckable: 'Once the period has ended, nothing at Recurly tells such an upgrade from a new term.',
  },
  boletoMethod: {
    text: 'If an invoice is paid by Boleto, its transaction has that payment method. If the invoice has no transaction, the account has that payment method',
    ifWrong: "Grace starts at the invoice's due date, while the customer can still pay the Boleto.",
    whyUncheckable: 'Nothing else says that an invoice is paid by Boleto.',
  },
  expirationReason: {
    text: '`expiration_reason` begins with `nonpayment` after failed dunning. It contains `cancel` after a cancellation, and `account_closed` after the account was closed',
    ifWrong: '`endCause` is `other`. Access is the same.',
  },
  xmlOnlyTypes: {
    text: 'Four types of webhook are documented only for XML. In JSON, their names would be `fraud_info.updated`, `billing_info.update_failed`, `invoice.updated` and `gift_card.resend_email`',
    ifWrong: 'billhook forwards these XML webhooks under names that Recurly does not use.',
    whyUncheckable: 'An endpoint gets either XML or JSON, so there is nothing to compare.',
  },
} satisfies Record<string, Claim>;

export const appStoreAssumptions = {
  appCancellation: {
    text: 'Recurly ends a canceled subscription when its paid time is over',
    ifWrong: 'The customer keeps access until the state changes.',
  },
  appFailedRenewal: {
    text: 'A failed renewal has the state `past_due`, with `in_grace_period` set while the app store still gives access',
    ifWrong: 'billhook and the app store disagree about access until the state changes.',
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
    text: 'Each change to a subscription moves its `updated_at`',
    ifWrong:
      "If a webhook is lost, access changes only at the subscription's next deadline, or at the daily comparison.",
  },
  appListOrder: {
    text: 'Recurly lists the subscriptions from newest to oldest, and honors `limit`',
    ifWrong: 'A reconcile reads the whole list, or pages are smaller. Access is the same.',
  },
  endedAreListed: {
    text: "An account's list includes its subscriptions that have ended",
    ifWrong: 'After an expiry, the customer keeps access, and the notification stays pending.',
  },
  listsInStep: {
    text: "An account's list of web subscriptions and its list of app-store subscriptions are equally up to date",
    ifWrong:
      "A customer who moves between the web and an app loses access until the new subscription's webhook arrives.",
    whyUncheckable: 'A difference would show only in the moments after a purchase.',
  },
  productBeforeMove: {
    text: 'billhook knows that you sell in apps before the first customer moves from the web to an app. billhook knows this once your site has had an external product for a day, or a reconcile has found a purchase in an app',
    ifWrong: "That customer loses access until the new subscription's webhook arrives.",
    whyUncheckable: 'This depends on when you begin to sell in apps.',
  },
} satisfies Record<string, Claim>;

type Assumptions = typeof webAssumptions & typeof appStoreAssumptions;

/** The ids of the assumptions that a sample can show to be wrong. */
export type Checkable = {
  [Id in keyof Assumptions]: Assumptions[Id] extends { whyUncheckable: string } ? never : Id;
}[keyof Assumptions];
