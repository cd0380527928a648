const STATUSES = {
  /** billhook gave no answer, and there is no last one. It means "unknown", never "no". */
  unavailable: 503,
  invalid_signature: 401,
  invalid_account: 400,
  /** A wrong or missing URL, token or secret, or a body that was parsed before it was verified. */
  misconfigured: 500,
};

export class BillhookError extends Error {
  override name = 'BillhookError';
  /** What the application should answer. Koa and Express use it by themselves. */
  readonly status: number;

  constructor(
    readonly code: keyof typeof STATUSES,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.status = STATUSES[code];
  }
}
