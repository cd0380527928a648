const STATUSES = {
  /** billhook gave no answer, and the client has no earlier one. This means "unknown", never "no access". */
  unavailable: 503,
  invalid_signature: 401,
  invalid_account: 400,
  /** A wrong or missing URL, token or secret, or a body that was parsed before it was verified. */
  misconfigured: 500,
};

export class BillhookError extends Error {
  override name = 'BillhookError';
  /** The HTTP status that the application should respond with. Koa and Express use it automatically. */
  readonly status: number;

  constructor(
    readonly code: keyof typeof STATUSES,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.status = STATUSES[code];
  }

  /** An application's tests may load this class twice: from `billhook-sdk`, and through `billhook/testing`. */
  static override [Symbol.hasInstance](value: unknown): value is BillhookError {
    return value instanceof Error && value.name === 'BillhookError';
  }
}
