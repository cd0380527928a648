import { Failure, toFailure } from '../runtime/failure.js';

const NO_SUCH_HOST = 'Check the host and the port in DATABASE_URL';

type Cause = [sign: RegExp, cause: string, cure: string];

const REFUSED_WRITES: Cause[] = [
  [/^42501 /, 'the role lacks a right', 'Give it the grants in docs/guides/postgresql.md'],
  [/^25006 /, 'the server is read-only', 'Point DATABASE_URL at the primary'],
];

/** The patterns match an error's code and message. Neither is shown, since a message can quote a query or password. */
const CAUSES: Cause[] = [
  [/^ECONNREFUSED /, 'nothing listens at that address', NO_SUCH_HOST],
  [/^(ENOTFOUND|EAI_AGAIN) /, 'the host is unknown', NO_SUCH_HOST],
  [
    /^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH) |timeout expired|connection timeout/,
    'it did not answer in time',
    `${NO_SUCH_HOST}, and that the server's firewall lets this host in`,
  ],
  [
    /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT\w*) /,
    'its certificate is signed by an authority that is not trusted here',
    "Get the authority's certificate from whoever runs the server, and name that file in DATABASE_URL: sslmode=verify-full&sslrootcert=/path/to/ca.pem",
  ],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID /,
    'its certificate is for another host name',
    'Put the name from the certificate in DATABASE_URL or, to check only who signed it, set uselibpqcompat=true&sslmode=verify-ca beside sslrootcert',
  ],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID) /,
    'its certificate, or the one in sslrootcert, is out of date',
    "Renew it, or correct this host's clock",
  ],
  [
    /^(ENOENT|EACCES|EISDIR) \w+: /,
    'a file that DATABASE_URL names cannot be read',
    'Check the paths in sslrootcert, sslcert and sslkey, and that this user may read them',
  ],
  [
    /verify-ca requires specifying a CA/,
    'sslmode=verify-ca has no authority to check',
    'Add sslrootcert to DATABASE_URL',
  ],
  [
    /does not support SSL/,
    'TLS was asked for, and the server has none',
    'Turn it on at the server or, on a network that you trust, set sslmode=disable in DATABASE_URL',
  ],
  [
    /^28000 .*client certificate/,
    'the server demands a client certificate',
    'Name it and its key in DATABASE_URL, as sslcert and sslkey',
  ],
  [
    // PostgreSQL also says this to a host that it would refuse even with TLS. Poolers and proxies use other words.
    /^(28000|08P01) .*(no encryption|SSL off|(SSL|TLS)[\w ]* required|insecure)/,
    'the server refuses this connection without TLS',
    'Set sslmode=verify-full in DATABASE_URL. If the server is not meant to demand TLS, allow this host and role in its pg_hba.conf',
  ],
  [
    /^28P01 |password must be a|^08P01 .*authentication failed/,
    'the password is wrong or missing',
    'Check the user and the password in DATABASE_URL',
  ],
  [
    /^28000 /,
    'the user is not allowed in',
    "Check the user in DATABASE_URL, and that the server's pg_hba.conf allows it from this host",
  ],
  [/^3D000 |^08P01 no such database/, 'the database does not exist', 'Create it, or check its name in DATABASE_URL'],
  [/^42501 permission denied for database/, 'the role lacks CONNECT on the database', 'Grant it'],
  ...REFUSED_WRITES,
  [
    /^08P01 unsupported startup parameter/,
    'the pooler refuses a parameter in DATABASE_URL, such as options',
    'Remove it',
  ],
  [
    /^53300 |^08P01 no more connections/,
    'it has no connection to spare',
    'Raise its limit: each process opens up to 16',
  ],
];

export function cannotUse(cause: string, cure: string): Failure {
  return new Failure('store', `Cannot use PostgreSQL: ${cause}. ${cure}.`);
}

function explain(error: unknown, causes: Cause[]): Failure | undefined {
  // From the innermost cause outwards: the pool wraps a time-out's cause, and drizzle wraps everything.
  const chain: NodeJS.ErrnoException[] = [];
  for (let each = error; each instanceof Error; each = each.cause) chain.unshift(each);
  const [known] = chain.flatMap(({ code, message }) =>
    causes.filter(([sign]) => sign.test(`${code ?? ''} ${message}`)),
  );
  return known && cannotUse(known[1], known[2]);
}

/** Says why PostgreSQL could not be opened, and what to do. */
export function unusable(error: unknown): Failure {
  if (error instanceof Failure) return error;
  return (
    explain(error, CAUSES) ??
    cannotUse(`it does not answer as expected (${toFailure(error).message})`, 'Check DATABASE_URL')
  );
}

/** The cause and the cure, if `error` is from a server that is read-only or that denies the role a right. */
export function refusedWriteIn(error: unknown): Failure | undefined {
  return explain(error, REFUSED_WRITES);
}
