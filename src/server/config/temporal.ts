import type { TLSConfig } from '@temporalio/client';
import type { TemporalTarget } from '../../temporal/connect.js';
import type { Settings } from './settings.js';

/** TLS is on wherever an API key or a certificate is given, as Temporal Cloud needs. */
export function targetOf(settings: Settings, address: string): TemporalTarget {
  const { TEMPORAL_TLS_CLIENT_CERT_PATH: crt, TEMPORAL_TLS_CLIENT_KEY_PATH: key, TEMPORAL_API_KEY: apiKey } = settings;
  const tls: TLSConfig = {
    clientCertPair: crt && key && { crt, key },
    serverRootCACertificate: settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
  };
  const secure = settings.TEMPORAL_TLS ?? (apiKey !== undefined || Object.values(tls).some(Boolean));
  return { address, apiKey, tls: secure && tls };
}
