// Explains the errors of Redis and of the network. The server's own message is never passed on, because it can quote the
// password.

export const CONNECT_SECONDS = 3;

const WRONG_PASSWORD = 'Redis refused the user or password. Give them as redis://user:password@host.';
const PERMISSIONS_ADVICE = 'These permissions are enough: ~bull:foekit-* &foekit:* +@all -@dangerous +info';

/** Replies that say that Redis cannot work just now, but soon will. */
const TEMPORARY_REPLIES: Readonly<Record<string, string>> = {
  LOADING: 'Redis is still loading its data.',
  BUSY: 'Redis is busy with a script.',
  CLUSTERDOWN: 'the Redis cluster is down.',
  TRYAGAIN: 'the Redis cluster is moving the queue to another node.',
  ASK: 'the Redis cluster is moving the queue to another node.',
};

/** Replies that say that Redis takes no writes, until somebody sees to the server. */
const WRITE_REFUSALS: Readonly<Record<string, string>> = {
  READONLY: 'this Redis is a read-only replica. Give the address of its primary.',
  MASTERDOWN: 'this Redis is a replica that has lost its primary. Give the address of a primary.',
  OOM: 'Redis is out of memory. Free some, or raise its maxmemory.',
  MISCONF: 'Redis takes no writes, because it cannot save to its disk.',
  NOREPLICAS: 'Redis takes no writes, because too few of its replicas are connected.',
};

const NETWORK_ERRORS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'no Redis is listening there. Start redis-server, or check the host and port.',
  ENOTFOUND: 'there is no such host.',
  ECONNRESET: 'the server closed the connection. Use rediss:// if it needs TLS, and redis:// if it does not.',
  ERR_SSL_WRONG_VERSION_NUMBER: 'the server does not use TLS. Try redis:// in place of rediss://.',
  ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED: 'the server wants a client certificate, which foekit cannot give.',
  ERR_TLS_CERT_ALTNAME_INVALID: "the server's certificate is for another host name.",
  CERT_HAS_EXPIRED: "the server's certificate has expired.",
};

/** Something that Redis has refused to do. */
export interface Refusal {
  readonly reason: string;
  /**
   * `temporary` passes by itself. `writes` lasts until the server is put right. `setup` means that this process cannot work
   * with this address and user.
   */
  readonly kind: 'temporary' | 'writes' | 'setup';
}

/** Explains an error if it is a refusal from Redis. Other errors, such as a broken connection, give undefined. */
export function refusalIn(error: Error): Refusal | undefined {
  if (error.name !== 'ReplyError') return undefined;
  const { message } = error;
  // Before Redis 7, the code of an error in a script comes late in the message, after a hyphen.
  const code = / -([A-Z]{3,}) /.exec(message)?.[1] ?? message.split(' ')[0];
  if (Object.hasOwn(TEMPORARY_REPLIES, code)) return { kind: 'temporary', reason: TEMPORARY_REPLIES[code] };
  if (Object.hasOwn(WRITE_REFUSALS, code)) return { kind: 'writes', reason: WRITE_REFUSALS[code] };
  const reason = setupProblem(code, message);
  return reason === undefined ? undefined : { kind: 'setup', reason };
}

function setupProblem(code: string, message: string): string | undefined {
  if (code === 'WRONGPASS' || code === 'NOAUTH') return WRONG_PASSWORD;
  if (code === 'MOVED') return 'the Redis cluster has moved the queue to another node. Start this command again.';
  if (code === 'DENIED') return 'Redis is in protected mode. Give it a password, or connect from its own machine.';
  if (code === 'NOPERM' || /user executing the script|ACL failure/.test(message)) {
    const command = /the '([a-z|]+)' command/.exec(message)?.[1].toUpperCase();
    const what = /channel/.test(message) ? "the queue's channel" : /\bkeys?\b/.test(message) ? "the queue's keys" : '';
    return `this Redis user may not use ${command ?? (what || 'a command that the queue needs')}. ${PERMISSIONS_ADVICE}`;
  }
  if (/DB index|SELECT is not allowed/.test(message)) return 'Redis has no database of that number.';
  if (/max number of clients/.test(message)) return 'Redis has as many clients as it allows. Raise its maxclients.';
  if (!/unknown (Redis )?command/i.test(message)) return undefined;
  const command = /unknown command [`']([a-z]+)[`']/i.exec(message)?.[1].toUpperCase();
  return `the server lacks ${command ?? 'a command'}, which the queue needs. Use Redis 6.2 or later, and not a sentinel.`;
}

/** Explains a failure to connect. If there is no error, the server has not answered. */
export function connectionProblem(error: NodeJS.ErrnoException | undefined, usesTls: boolean): string {
  if (!error || error.code === 'ETIMEDOUT')
    return `no Redis answered within ${CONNECT_SECONDS} s. Check the host and port, and that the server is not paused${usesTls ? ' and uses TLS' : ''}.`;
  const code = error.message === 'Connection is closed.' || error.code === 'EPIPE' ? 'ECONNRESET' : error.code;
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code ?? ''))
    return "the server's certificate is not trusted. Set NODE_EXTRA_CA_CERTS to the file of the authority that signed it.";
  return (
    refusalIn(error)?.reason ??
    NETWORK_ERRORS[code ?? ''] ??
    `no Redis could be reached there (${code ?? /^[A-Z]+\b/.exec(error.message)?.[0] ?? error.name}). Check the host and port.`
  );
}
