# Needs Compose 2.24 or later.
#
#   docker compose up                               webhooks on :3000, Temporal's Web UI on http://localhost:8233
#   docker compose run --rm demo                    plays the demo into that Web UI
#   docker compose exec billhook billhook status
#   docker compose exec billhook grep BILLHOOK_APP_TOKEN /data/secrets.env      the token for your application
#
# Provider credentials go in .env, if there is one. Put single quotes around a value that holds a $.

name: billhook

services:
  # Makes the encryption key, the API tokens and the database's password, and keeps any that exist.
  init:
    build: .
    command: [init, --database-password-file, /secrets/database-password]
    network_mode: none
    volumes:
      - data:/data
      - secrets:/secrets

  postgres:
    image: postgres:16-bookworm
    restart: unless-stopped
    # Each of Temporal's four services may open 30 connections, and the default allows 100 in all.
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: billhook
      POSTGRES_DB: billhook
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      init: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, because the temporary server of the first start already answers on the Unix socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, billhook]
      interval: 3s
      start_period: 2m

  # Creates Temporal's two databases, or brings them up to date. Keep its version the same as the server's.
  temporal-schema:
    image: temporalio/admin-tools:1.31.5
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        SQL_PASSWORD=$$(cat /secrets/database-password)
        export SQL_PASSWORD
        migrate() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u billhook --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    volumes:
      - secrets:/secrets:ro
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.31.5
    restart: unless-stopped
    # The image reads the password from a variable only.
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        POSTGRES_PWD=$$(cat /secrets/database-password)
        export POSTGRES_PWD
        exec /etc/temporal/entrypoint.sh
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: billhook
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic-config.yaml
      LOG_LEVEL: warn
    configs:
      - { source: temporal, target: /etc/temporal/dynamic-config.yaml }
    volumes:
      - secrets:/secrets:ro
    # Temporal and its Web UI have no login: whoever reaches either is an administrator.
    ports:
      - 127.0.0.1:7233:7233
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, '7233']
      interval: 3s
      start_period: 2m

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: billhook
      TEMPORAL_CORS_ORIGINS: http://localhost:8233,http://127.0.0.1:8233
      # Over plain http a browser may drop a Secure cookie, and every signal would then be refused.
      TEMPORAL_CSRF_COOKIE_INSECURE: 'true'
      TEMPORAL_NOTIFY_ON_NEW_VERSION: 'false'
    ports:
      - 127.0.0.1:8233:8080
    depends_on:
      temporal: { condition: service_healthy }

  billhook:
    build: .
    init: true
    restart: unless-stopped
    # billhook takes up to 30 s to finish its work.
    stop_grace_period: 40s
    env_file:
      - { path: .env, required: false }
    # These win over .env, whose addresses and paths describe the host. An empty value counts as unset.
    environment:
      PORT: 3000
      BILLHOOK_API_PORT: 3001
      BILLHOOK_API_HOST: 0.0.0.0
      BILLHOOK_API_URL: http://127.0.0.1:3001
      BILLHOOK_METRICS_PORT: 3002
      # No other replica could take the traffic.
      BILLHOOK_SHUTDOWN_DELAY: 0s
      BILLHOOK_DATA_DIR: /data
      DATABASE_URL: postgres://billhook@postgres:5432/billhook
      DATABASE_URL_FILE: ''
      DATABASE_PASSWORD: ''
      DATABASE_PASSWORD_FILE: /secrets/database-password
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: billhook
      TEMPORAL_UI_URL: http://localhost:8233
      TEMPORAL_API_KEY: ''
      TEMPORAL_API_KEY_FILE: ''
      TEMPORAL_TLS: ''
      TEMPORAL_TLS_CLIENT_CERT_PATH: ''
      TEMPORAL_TLS_CLIENT_KEY_PATH: ''
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: ''
      TEMPORAL_TLS_SERVER_NAME: ''
    volumes:
      - data:/data
      - secrets:/secrets:ro
    # PORT and BILLHOOK_API_PORT in .env choose the host's side.
    ports:
      - ${PORT:-3000}:3000
      - 127.0.0.1:${BILLHOOK_API_PORT:-3001}:3001
    depends_on:
      init: { condition: service_completed_successfully }
      postgres: { condition: service_healthy }
      temporal: { condition: service_healthy }
    healthcheck:
      # The ingress, the API and the worker.
      test:
        - CMD
        - node
        - -e
        - for (const port of [3000, 3001, 3002]) fetch('http://127.0.0.1:' + port + '/readyz').then(({ ok }) => ok || process.exit(1))
      interval: 10s
      timeout: 10s
      start_period: 2m

  # Has its own namespace, store and simulators, and sees none of the real service's secrets.
  demo:
    profiles: [demo]
    build: .
    init: true
    entrypoint: [billhook, demo]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_UI_URL: http://localhost:8233
    depends_on:
      temporal: { condition: service_healthy }
      temporal-ui: { condition: service_started }

configs:
  temporal:
    content: |
      frontend.enableServerVersionCheck:
        - value: false

# `docker compose down --volumes` deletes these. Back up `data` with `postgres`: it holds the key to what is sealed there.
volumes:
  postgres:
  data:
  secrets:
