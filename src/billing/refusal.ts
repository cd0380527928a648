/** An operator's change that the rules do not allow. The transaction that throws it writes nothing. */
export class Refusal extends Error {
  constructor(
    readonly code: 'invalid_request' | 'forbidden' | 'out_of_date',
    message: string,
  ) {
    super(message);
  }
}
