const ERROR_TYPES = {
  400: 'bad_request',
  401: 'invalid_api_key',
  403: 'invalid_permissions',
  404: 'not_found',
  422: 'missing_feature',
  429: 'rate_limited',
  500: 'internal_server_error',
} as const;

/** An error that the API answers in Recurly's shape. */
export class ApiError extends Error {
  constructor(
    readonly status: keyof typeof ERROR_TYPES,
    message: string,
    private readonly param?: string,
  ) {
    super(message);
  }

  get body(): object {
    const params = this.param === undefined ? [] : [{ param: this.param }];
    return { error: { type: ERROR_TYPES[this.status], message: this.message, params } };
  }
}
