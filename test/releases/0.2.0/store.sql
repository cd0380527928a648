CREATE SCHEMA billhook;

CREATE SCHEMA billhook_migrations;

CREATE TABLE billhook.accounts (
    provider text NOT NULL,
    code text NOT NULL,
    "position" bigint NOT NULL,
    override json,
    override_until timestamp(3) with time zone,
    sequence bigint DEFAULT 0 NOT NULL,
    entitlement text DEFAULT ''::text NOT NULL,
    announced boolean DEFAULT false NOT NULL,
    features json DEFAULT '{}'::json NOT NULL,
    features_version bigint DEFAULT 0 NOT NULL,
    seats bigint DEFAULT 0 NOT NULL
);

CREATE VIEW billhook.account_access AS
 SELECT accounts.provider,
    accounts.code AS account,
    (accounts.entitlement <> ''::text) AS access,
    ARRAY( SELECT json_array_elements_text(((NULLIF(accounts.entitlement, ''::text))::json -> 0)) AS json_array_elements_text) AS plans,
    accounts.seats,
    (accounts.features)::jsonb AS features,
    accounts.sequence
   FROM billhook.accounts;

CREATE TABLE billhook.subscriptions (
    provider text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    short_id text,
    account text NOT NULL,
    status text NOT NULL,
    plan text,
    snapshot json NOT NULL,
    subscription json NOT NULL,
    wake_at timestamp(3) with time zone,
    saved_at timestamp(3) with time zone
);

CREATE VIEW billhook.account_subscriptions AS
 SELECT subscriptions.provider,
    subscriptions.account,
    subscriptions.id,
    subscriptions.status,
    ((subscriptions.subscription #>> '{access}'::text[]))::boolean AS access,
    subscriptions.plan,
    ((subscriptions.subscription #>> '{quantity}'::text[]))::numeric AS quantity,
    ((subscriptions.subscription #>> '{addOns}'::text[]))::jsonb AS add_ons,
    ((subscriptions.subscription #>> '{trialEndsAt}'::text[]))::timestamp with time zone AS trial_ends_at,
    ((subscriptions.subscription #>> '{periodEndsAt}'::text[]))::timestamp with time zone AS period_ends_at,
    ((subscriptions.subscription #>> '{accessEndsAt}'::text[]))::timestamp with time zone AS access_ends_at,
    ((subscriptions.subscription #>> '{canceledAt}'::text[]))::timestamp with time zone AS canceled_at,
    ((subscriptions.subscription #>> '{endedAt}'::text[]))::timestamp with time zone AS ended_at,
    (subscriptions.subscription #>> '{endCause}'::text[]) AS end_cause,
    (subscriptions.subscription #>> '{unpaid,invoice}'::text[]) AS unpaid_invoice,
    ((subscriptions.subscription #>> '{unpaid,amount}'::text[]))::numeric AS unpaid_amount,
    (subscriptions.subscription #>> '{unpaid,currency}'::text[]) AS unpaid_currency,
    ((subscriptions.subscription #>> '{checkedAt}'::text[]))::timestamp with time zone AS checked_at
   FROM billhook.subscriptions;

CREATE SEQUENCE billhook.accounts_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.accounts_position_seq OWNED BY billhook.accounts."position";

CREATE TABLE billhook.budget (
    only_row boolean DEFAULT true NOT NULL,
    site_limit integer DEFAULT 400 NOT NULL,
    site_remaining integer,
    tokens double precision DEFAULT 0 NOT NULL,
    filled_at double precision DEFAULT 0 NOT NULL,
    paused_until double precision DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL
);

CREATE TABLE billhook.deliveries (
    id text NOT NULL,
    "position" bigint NOT NULL,
    event text NOT NULL,
    endpoint text NOT NULL,
    state text NOT NULL,
    attempts json DEFAULT '[]'::json NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    next_attempt_at timestamp(3) with time zone,
    retry_keys text[] DEFAULT '{}'::text[] NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    background boolean DEFAULT false NOT NULL,
    first_attempt_at timestamp(3) with time zone
);

CREATE SEQUENCE billhook.deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.deliveries_position_seq OWNED BY billhook.deliveries."position";

CREATE TABLE billhook.drift (
    run text NOT NULL,
    subscription text NOT NULL,
    account text NOT NULL,
    stored text NOT NULL,
    found text NOT NULL
);

CREATE TABLE billhook.endpoints (
    id text NOT NULL,
    "position" bigint NOT NULL,
    sealed_url text,
    sealed_secret text,
    secret_prefix text,
    events text[] NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    created_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    retries integer DEFAULT 0 NOT NULL,
    workflow json,
    old_secrets json DEFAULT '[]'::json NOT NULL,
    paused boolean DEFAULT false NOT NULL
);

CREATE SEQUENCE billhook.endpoints_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.endpoints_position_seq OWNED BY billhook.endpoints."position";

CREATE TABLE billhook.erasures (
    id text NOT NULL,
    "position" bigint NOT NULL,
    provider text NOT NULL,
    digest text NOT NULL,
    cause text NOT NULL,
    state text NOT NULL,
    sealed_code text,
    workflows text[] DEFAULT '{}'::text[] NOT NULL,
    subscriptions text[] DEFAULT '{}'::text[] NOT NULL,
    erased_at timestamp(3) with time zone
);

CREATE SEQUENCE billhook.erasures_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.erasures_position_seq OWNED BY billhook.erasures."position";

CREATE TABLE billhook.events (
    id text NOT NULL,
    "position" bigint NOT NULL,
    type text NOT NULL,
    provider text NOT NULL,
    account text,
    notification text,
    sealed_body text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    temporary boolean DEFAULT false NOT NULL
);

CREATE SEQUENCE billhook.events_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.events_position_seq OWNED BY billhook.events."position";

CREATE TABLE billhook.features (
    only_row boolean DEFAULT true NOT NULL,
    file json DEFAULT '{"everyone":{},"plans":{},"addOns":{}}'::json NOT NULL,
    version bigint DEFAULT 0 NOT NULL
);

CREATE TABLE billhook.installation (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    key_fingerprint text NOT NULL,
    installed_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    site text,
    other_site text,
    key_health text DEFAULT 'untried'::text NOT NULL,
    import_cursor timestamp(3) with time zone,
    imported_at timestamp(3) with time zone,
    cursor timestamp(3) with time zone,
    compared_all_at timestamp(3) with time zone,
    announce_due text,
    site_id text,
    import_started_at timestamp(3) with time zone,
    imported_live boolean DEFAULT false NOT NULL,
    heartbeat bigint DEFAULT 0 NOT NULL,
    recovering_since timestamp(3) with time zone,
    restored_at timestamp(3) with time zone,
    caught_up_at jsonb DEFAULT '{}'::jsonb NOT NULL,
    sealed_digest_key text
);

CREATE TABLE billhook.invoices (
    id text NOT NULL,
    number text NOT NULL,
    account text NOT NULL,
    subscription_short_ids text[] NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    provider text DEFAULT 'recurly'::text NOT NULL
);

CREATE TABLE billhook.notifications (
    id text NOT NULL,
    "position" bigint NOT NULL,
    provider text NOT NULL,
    type text NOT NULL,
    received_at timestamp(3) with time zone NOT NULL,
    recorded_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    notification json NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    failure text,
    account text,
    subscriptions text[] DEFAULT '{}'::text[] NOT NULL,
    forwarded boolean DEFAULT false NOT NULL,
    awaited text[],
    repeat boolean DEFAULT false NOT NULL
);

CREATE SEQUENCE billhook.notifications_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.notifications_position_seq OWNED BY billhook.notifications."position";

CREATE TABLE billhook.reconciles (
    id text NOT NULL,
    dry_run boolean NOT NULL,
    state text DEFAULT 'running'::text NOT NULL,
    started_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    finished_at timestamp(3) with time zone,
    subscriptions integer DEFAULT 0 NOT NULL,
    invoices integer DEFAULT 0 NOT NULL,
    failures text[] DEFAULT '{}'::text[] NOT NULL
);

CREATE TABLE billhook.redeliveries (
    provider text NOT NULL,
    event text NOT NULL,
    attempts integer NOT NULL,
    last_at double precision NOT NULL
);

CREATE TABLE billhook.refused_keys (
    worker uuid NOT NULL,
    renewed_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL
);

CREATE TABLE billhook.signed_requests (
    signed_at bigint NOT NULL,
    body_digest text NOT NULL,
    notification text NOT NULL
);

CREATE SEQUENCE billhook.subscriptions_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.subscriptions_position_seq OWNED BY billhook.subscriptions."position";

CREATE TABLE billhook.timeline (
    "position" bigint NOT NULL,
    key text,
    provider text NOT NULL,
    account text,
    subscription text,
    at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    type text NOT NULL,
    summary text NOT NULL,
    cause text NOT NULL,
    notification text,
    actor text,
    reason text,
    before json,
    after json,
    invoice text,
    amount numeric,
    currency text
);

CREATE SEQUENCE billhook.timeline_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.timeline_position_seq OWNED BY billhook.timeline."position";

CREATE TABLE billhook_migrations.__drizzle_migrations (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);

CREATE SEQUENCE billhook_migrations.__drizzle_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook_migrations.__drizzle_migrations_id_seq OWNED BY billhook_migrations.__drizzle_migrations.id;

ALTER TABLE ONLY billhook.accounts ALTER COLUMN "position" SET DEFAULT nextval('billhook.accounts_position_seq'::regclass);

ALTER TABLE ONLY billhook.deliveries ALTER COLUMN "position" SET DEFAULT nextval('billhook.deliveries_position_seq'::regclass);

ALTER TABLE ONLY billhook.endpoints ALTER COLUMN "position" SET DEFAULT nextval('billhook.endpoints_position_seq'::regclass);

ALTER TABLE ONLY billhook.erasures ALTER COLUMN "position" SET DEFAULT nextval('billhook.erasures_position_seq'::regclass);

ALTER TABLE ONLY billhook.events ALTER COLUMN "position" SET DEFAULT nextval('billhook.events_position_seq'::regclass);

ALTER TABLE ONLY billhook.notifications ALTER COLUMN "position" SET DEFAULT nextval('billhook.notifications_position_seq'::regclass);

ALTER TABLE ONLY billhook.subscriptions ALTER COLUMN "position" SET DEFAULT nextval('billhook.subscriptions_position_seq'::regclass);

ALTER TABLE ONLY billhook.timeline ALTER COLUMN "position" SET DEFAULT nextval('billhook.timeline_position_seq'::regclass);

ALTER TABLE ONLY billhook_migrations.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('billhook_migrations.__drizzle_migrations_id_seq'::regclass);

INSERT INTO billhook.accounts (provider, code, "position", override, override_until, sequence, entitlement, announced, features, features_version, seats) VALUES
	('recurly', 'acme', 3, NULL, NULL, 1798724757347, '[["team"],["[\"team\",5,[{\"code\":\"storage\",\"quantity\":2}]]"]]', true, '{"projects":true,"storage_gb":50}', 1798724757001, 5),
	('recurly', 'announced', 43, NULL, NULL, 1798724757347, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'gone', 21, '{"access":true,"plan":"pro","quantity":1,"addOns":[],"until":"2099-01-01T00:00:00Z","actor":"support","reason":"A partner"}', '2099-01-01 00:00:00+00', 1798724757347, '[["pro"],[]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'imported', 1, NULL, NULL, 1798724757347, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'john.smith', 11, NULL, NULL, 1798724757347, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'leaving', 17, NULL, NULL, 1798724757347, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'zoë+billing@example.com', 15, '{"access":false,"plan":null,"quantity":null,"addOns":[],"until":"2099-01-01T00:00:00Z","actor":"support","reason":"A dispute"}', '2099-01-01 00:00:00+00', 1798724757347, '', true, '{}', 1798724757001, 0),
	('rebatepay', 'cus_active', 25, NULL, NULL, 1798724757515, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('rebatepay', 'cus_gone', 39, NULL, NULL, 1798724757515, '', true, '{"projects":1}', 1798724757001, 0),
	('rebatepay', 'cus_late', 31, NULL, NULL, 1798724757515, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('rebatepay', 'cus_leaving', 35, NULL, NULL, 1798724757515, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'unheard', 82, NULL, NULL, 1798724765130, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1),
	('recurly', 'canceled-in-outage', 84, NULL, NULL, 1798724772138, '[["pro"],["[\"pro\",1,[]]"]]', true, '{"projects":5}', 1798724757001, 1);

INSERT INTO billhook.budget (only_row, site_limit, site_remaining, tokens, filled_at, paused_until, failures) VALUES
	(true, 100000, 99935, 49, 1798724776167, 0, 4);

INSERT INTO billhook.deliveries (id, "position", event, endpoint, state, attempts, failures, next_attempt_at, retry_keys, queued, background, first_attempt_at) VALUES
	('dlv_6d35d20c94c5a890f9079e8018e909a6', 1, 'evt_eccb359dbde3e1f31cd5dfff0538d4e5', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:54.328Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:45:54.314+00'),
	('dlv_ed9306497e183d55d00a70e5ef12e381', 2, 'evt_2d9c18ee1a302590b216cc0d1491b2aa', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:54.411Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:45:54.407+00'),
	('dlv_d3a5ec7f22d7e36f8f5ebe7a7de5d611', 3, 'evt_2d9c18ee1a302590b216cc0d1491b2aa', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[{"at": "2026-12-31T13:45:54.482Z", "error": null, "status": 410}]', 1, NULL, '{}', false, false, '2026-12-31 13:45:54.472+00'),
	('dlv_e289215f048f2ede4a0c9ea53e7ec854', 4, 'evt_2f279b8c8e1a3084a00e8104885134c9', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:55.112Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:45:55.11+00'),
	('dlv_7e0d0511870433afa860b4651c07540b', 5, 'evt_2f279b8c8e1a3084a00e8104885134c9', 'ep_b1fa25c9f2138aac08a32fdff2cfda4b', 'pending', '[{"at": "2026-12-31T13:45:55.024Z", "error": null, "status": 500}, {"at": "2026-12-31T13:45:56.238Z", "error": null, "status": 503}]', 2, '2026-12-31 14:45:56.239+00', '{}', false, false, '2026-12-31 13:45:55.016+00'),
	('dlv_788fe43b783772829f010297c42fd01e', 7, 'evt_59908398947db7d3d10bb00ac44b6546', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, false, NULL),
	('dlv_a462a4fc55636551ebfd2a135b9e2b80', 6, 'evt_59908398947db7d3d10bb00ac44b6546', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:56.874Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:45:56.873+00'),
	('dlv_cc97557ced89fad07ac57e26fae0a5a2', 9, 'evt_5a95b33cc7c6cc8fa39c1ce0894a111f', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, false, NULL),
	('dlv_1c59c2c46175987e974e9d986d2e8711', 8, 'evt_5a95b33cc7c6cc8fa39c1ce0894a111f', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:57.195Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:45:57.193+00'),
	('dlv_fd549e1add23f0d85218292774026eb8', 11, 'evt_0ea795c6f1419e086d8ad394c708bd2a', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_fd359eef45bbdd189997f21599886a3c', 13, 'evt_0dba9d705902f6d923d24cdec0131020', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_0c65a6cb746b79dcd550262526caa5f5', 15, 'evt_d8242436ddc98a7fbde2962c219233fe', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_796402cfe3d1b7ad2fd750d5976a1840', 10, 'evt_0ea795c6f1419e086d8ad394c708bd2a', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:57.946Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:57.944+00'),
	('dlv_d79dc53862bc3c22690aee696eb0c31f', 12, 'evt_0dba9d705902f6d923d24cdec0131020', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:58.194Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:58.192+00'),
	('dlv_947087432b88673c4ce898ab6bde28a2', 14, 'evt_d8242436ddc98a7fbde2962c219233fe', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:58.246Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:58.239+00'),
	('dlv_1c7751eb65266d2e76c923675cf8cca3', 46, 'evt_fa7bb908be998d3620dec8ebae6e7bf9', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, false, NULL),
	('dlv_8ae9d41b85422dc9680e1e1a011b1b47', 47, 'evt_fa7bb908be998d3620dec8ebae6e7bf9', 'ep_c6bfb80cebae92451b76ba55d4160f64', 'delivered', '[{"at": "2026-12-31T13:46:12.743Z", "error": null, "result": "No run is open", "status": null}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:12.643+00'),
	('dlv_2d816f96b2db58c4f9e68996bf10feb8', 43, 'evt_35f32198a3125034980b58d6ef37273a', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:12.824Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:12.818+00'),
	('dlv_ae3e7eeb4a1a9eddcd4c9af6a7032ea2', 44, 'evt_35f32198a3125034980b58d6ef37273a', 'ep_c6bfb80cebae92451b76ba55d4160f64', 'delivered', '[{"at": "2026-12-31T13:46:12.951Z", "error": null, "result": "No run is open", "status": null}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:12.882+00'),
	('dlv_47cfdef6bdd7d081d389bbd01ae3b499', 45, 'evt_fa7bb908be998d3620dec8ebae6e7bf9', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:13.171Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:13.167+00'),
	('dlv_0ae6175375df8ee1c56f4b72fbe0fe20', 17, 'evt_d889b053c5c61f2be43e4b0cfee8dc7b', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_704bdcdc28065afc35bc2973f5bd0609', 19, 'evt_b2e189c7ac978d6f28ab7b9e608e9d59', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_c08d6c5bf14a60960331931848623adf', 21, 'evt_e2a63bd8d27991404ba900cc9bf03700', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_4be39c122cf7056010b39ca3f28faf71', 23, 'evt_3dc59918581e43d5a4c8bb56e0b7a2be', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_fd9ecb718a655f180ac15049d7c21aba', 25, 'evt_56d0c8a4ce2cd08b7f8d913e434c3982', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_44cb9bbe175a038053278e2461822dc8', 27, 'evt_8cf0da8a4aa7af07a2750ba2c26f4a3b', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_87d9b9743d8315564e22103865c8aa17', 29, 'evt_58fac80246b291f7d560fb11a2c8f12a', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, true, NULL),
	('dlv_baecabcdfe01636a51440548abb5dcc4', 16, 'evt_d889b053c5c61f2be43e4b0cfee8dc7b', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:57.782Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:57.776+00'),
	('dlv_f3f6527ec22683d6b959826f74a1a479', 18, 'evt_b2e189c7ac978d6f28ab7b9e608e9d59', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:58.600Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:58.598+00'),
	('dlv_493adc807d080849f1c51f14110bff79', 20, 'evt_e2a63bd8d27991404ba900cc9bf03700', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:58.823Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:58.816+00'),
	('dlv_b05bfa773a14b2aa5c601aee0e276cc3', 22, 'evt_3dc59918581e43d5a4c8bb56e0b7a2be', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:59.203Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:59.2+00'),
	('dlv_4eb112fdc3bd7495f548e98f7fbc8de3', 24, 'evt_56d0c8a4ce2cd08b7f8d913e434c3982', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:59.396Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:59.389+00'),
	('dlv_d27d0bcd01b95afb7f0b9ba0a572318a', 26, 'evt_8cf0da8a4aa7af07a2750ba2c26f4a3b', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:45:59.451Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:45:59.446+00'),
	('dlv_a884016246c14c4a0e2b0290d69b320f', 28, 'evt_58fac80246b291f7d560fb11a2c8f12a', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:00.133Z", "error": null, "status": 204}]', 0, NULL, '{}', false, true, '2026-12-31 13:46:00.13+00'),
	('dlv_a2bc9a6d2effe17a48a617cc073405ab', 37, 'evt_73159140cb8d3b5d7a13857dfb75abc5', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, false, NULL),
	('dlv_427df45f3baac3b6eae132060179305f', 36, 'evt_73159140cb8d3b5d7a13857dfb75abc5', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:01.289Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:01.285+00'),
	('dlv_5816989c4ef5b7495c7442055f10cbb5', 41, 'evt_93807da31c794c49c3507951e762bb59', 'ep_8677ed1d9775c586b8f87716f42a3d13', 'dead', '[]', 0, NULL, '{}', true, false, NULL),
	('dlv_7c4a32d1c584f12d2e203de1784f436c', 40, 'evt_93807da31c794c49c3507951e762bb59', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:05.465Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:05.46+00'),
	('dlv_c8f6f5c49abfe9a8fe6eb8fe405cb22f', 38, 'evt_e37935c78a747560feab8ca518b3560a', 'ep_b0f449ba60cd79de1b98fd206d88212c', 'delivered', '[{"at": "2026-12-31T13:46:05.751Z", "error": null, "status": 204}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:05.748+00'),
	('dlv_75e9800e63c4fbbfd5efa8d2f35e7a03', 39, 'evt_e37935c78a747560feab8ca518b3560a', 'ep_c6bfb80cebae92451b76ba55d4160f64', 'delivered', '[{"at": "2026-12-31T13:46:05.779Z", "error": null, "result": "No run is open", "status": null}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:05.694+00'),
	('dlv_468f176df753c0c2e48db53669ebac50', 42, 'evt_93807da31c794c49c3507951e762bb59', 'ep_c6bfb80cebae92451b76ba55d4160f64', 'delivered', '[{"at": "2026-12-31T13:46:05.889Z", "error": null, "result": "No run is open", "status": null}]', 0, NULL, '{}', false, false, '2026-12-31 13:46:05.865+00');

INSERT INTO billhook.drift (run, subscription, account, stored, found) VALUES
	('reconcile-manual-545fc6f6-fd56-46e8-bf32-26b2890ae1a7', 'a4683f42abce4bcfa47ef5e0b592ebac', 'unheard', 'unknown', 'active, pro, access, period ends 2027-01-30T13:46:04Z');

INSERT INTO billhook.endpoints (id, "position", sealed_url, sealed_secret, secret_prefix, events, disabled, created_at, retries, workflow, old_secrets, paused) VALUES
	('ep_b0f449ba60cd79de1b98fd206d88212c', 1, 'v1.xKZTXyGn0TPoM0pCrgyrcpo5e97DsCWINFfGhTeuryqxPh5CRyQVwg_sDx6dycPmUZc', 'v1.oURlnnLz5-xzMwN5EHQWrImxD-h_IBPI0Zz5IxyjToMrHIcogm95lTrtadZn0ASOdAGT1SnNfeGkixa_UqgaO548-R97smi2fWq0KqxR', 'whsec_00CH', '{access.changed,subscription.*}', false, '2026-12-31 13:45:53.683+00', 0, NULL, '[]', false),
	('ep_b1fa25c9f2138aac08a32fdff2cfda4b', 3, 'v1.-yaVjEomZNdOqe1qmYBoeG0ZDRtc2SFPn0fcE3ngtg5D35QJ3JMKdkZQ4zGiHksJclE', 'v1.npc7ummy0vVCxW2mlhVPdMG-UG0665WdlWP54xcH9l5XD2iUxXMpPervoVlzG9xB3IXs7g_MkrKHJ_-RQAT-UqLI7ecxhHuy5snQo1FI', 'whsec_ubZk', '{subscription.canceled}', false, '2026-12-31 13:45:53.692+00', 0, NULL, '[]', false),
	('ep_8677ed1d9775c586b8f87716f42a3d13', 2, 'v1.8Sgn5JTr3MQD3-bWkzUQJU-s0MLNj_k7o6NNIrpdOcjEb_Zm8J1HvBDhX6AyRyWxRmY', 'v1.wFMRJGVaOaClitPwu10gf4EBh9tpx7A7zTV_jkonxm6torzy4fUUNInqVjaISHARqKCsNiMP50YXtyoSNcNZEtklxkIfo5PSUi5RFpbO', 'whsec_nUKV', '{access.changed}', true, '2026-12-31 13:45:53.688+00', 0, NULL, '[]', false),
	('ep_c6bfb80cebae92451b76ba55d4160f64', 4, NULL, NULL, NULL, '{subscription.paused}', false, '2026-12-31 13:46:04.643+00', 0, '{"type":"onPause","taskQueue":"app","namespace":"default"}', '[]', false),
	('ep_252044a3dd795f685ca6c3a8a5b0b39b', 5, 'v1.L9XZpsZDrYXBmeEQVJgG-vsih1Sskv-mcluaQmEyeVKIaw_ijMFrA23gsibIXKHhgMc', 'v1.cmLPzxRQQ7sYGtbFeDBGKi9Lmm0n1OzXLdxyJ_XsCKezchIMhy4GuL7Mn-vH5jpQ8Vwjx0iPR7rBj66NIJT7eCHAWU1izDZA0J4spM_6', 'whsec_ZOIN', '{subscription.paused}', false, '2026-12-31 13:46:04.647+00', 0, NULL, '[{"sealed":"v1.K9LOdS3Sue6bAe5OzMLQ7tU1rhkfwCOUz_F_TT_MOB7Ue8GIMRG2EQxB4HFUH7Gjn31T0OIWDIFpcsLn2oMq8UpNlzCt_KUM1kXflRPO","until":"2027-01-01T13:46:04.652Z"}]', true);

INSERT INTO billhook.erasures (id, "position", provider, digest, cause, state, sealed_code, workflows, subscriptions, erased_at) VALUES
	('ers_71875638bbbf9d9f0345e54dd883f9d1', 1, 'recurly', 'digest:f1cde9ef5b2bdab5bea0', 'operator', 'done', NULL, '{}', '{digest:c2cc695afaed9bde49db}', '2026-12-31 13:46:00.939+00');

INSERT INTO billhook.events (id, "position", type, provider, account, notification, sealed_body, created_at, temporary) VALUES
	('evt_bdae17a5a97108568e265c5beeb4e490', 1, 'recurly.subscription.created', 'recurly', 'acme', 'recurly:notification:5fbb5465-c83f-497b-b5f2-2fa9e12c46f2-56d8ea110ca2', 'v1.lrz4jPCGWN3PLll4bPCJ_eVXroRCJXPaiRJgqNOItvNaRuzrzBfytBR5FP2brW1DZjNgi2x6GXbNBsBYCYnyaUR_qfs909QgOMptFem89eafAubReY2S6rr2oCRDpLInVeNcOVzrdvMWW6NnvH2pK2lXpR7vQ_g8WZX83Y5EPkmGGDSDOPeUnEEdHB_OQ9iO262HLrFpUknrukteLVm0xcBwxJiFSiDKyKWGt2IZUJT4eA4rBAayV8XMUis-0AYmAHg2yjjKOcY27lZC3bHBkqjx4sgujZn1sqRd0rogV3-kCB8KCLfK2mA6MfKH0qncxbGCoYBWUdofNUsAAcuv2xZBLM0AXjfMU6SD6sC4PdsBw-QpLb6tiv4_H1zcHMkxZIrM8tvSjDB_2IFMVhxPPKDlzU2VvVJGRI1OPYmMb_pnmM_elU1Asytuh-1i-weOqNHY1bkpVtqw8NjVSTT_kK3d2JxcwS_HV3x4yLIGlSkqXM_RUZ3WJntfiYE', '2026-12-31 13:45:46.055+00', false),
	('evt_f61339f0cb23cd300f10fe7f001d6ac3', 2, 'subscription.started', 'recurly', 'acme', NULL, 'v1.hzqIsnS-GQ9yXaIyCQUTcai7hmA9IOKyYKkMULds4T7QlEC10NWG5Ud_glrUWWDjlZAVtSquRGaPEO45TPYo2lnzAcvGJkH6cjIToqO5VHD8ZPCyfNWrw35WWxmuhYurqhzRerccP-wrvVnOghz-uKQppH_N2yDLbJ6WGEFJtc841n3-cRfe1OnH3MCqkEEEu1jmcIfUbB8p6FBKMbGQH6fwBjS4tDuaxlPSA0NQz7eZQVbvpz0x3wf9MW7tVArgK_uAmeEoPeGWoLbNBQrBOV9jgxomHZLTSHjI_DIHydqSpJG0_iO_sV20rZExEafnLntHeLaM5Fy-WhCq1E4u7cQX6qcki66-R30yegLZduhLlORsH8Y57s-vMQMMFBsKOZIKeVjg9pD48rUmBYEglncyG6Ro9_Tjg35tIRpgHkJ4ajtvpx_ncKGhOiyyvdBeaCcrBgDerfg6l7mCRiJcxnSWDbDNUvJkpZk3B25X_5dgy3yFPbZgsNxXmG_LyQ4uZGjyFHjQPfFF9ozhdCxfovIpMzK2vETXOYSm2D1iEvqc34nBtkF14mBaLrGQMeS2AlKgH8lzG3YyZ9_U_vV189JjZ_YSFTFaxWHCixjG998I7VBUtQUCGMtqK96KVBqKH9UMyNBM6T7dofaT6ikc5ZVvTKqDTp4Ec7UkubKD6iebt13W9e7nYFyvvqpwABxCH6NnSoXJmo3ZaXQYF6ku9kXQk_cT6NL63OXxlkH1j4xfZtkc2ZKuHcnnwAnJPUZnwuCQljiR4veOiV2-FcJd7Rgq', '2026-12-31 13:45:46.218+00', false),
	('evt_d6af885310a16c65e8118891f92eed41', 3, 'access.changed', 'recurly', 'acme', NULL, 'v1.EEp0fB5Zw2nlh43q3Jy6dMiT9QHt1LGS-gHr_Xq7rtHmA3H5iWRODIss7g3F483ozBsyQ5kmDsIsDS5A98FTr5ZkrBHh2kqG2Y44ELSjXxgW_8cH2GOfkRBG_aQDuUtn0_77t5Jp5TyuIu7O5B1wO8EtJSkjCnFlVuWK-OYWDTR5gZrzlRQBo-Xfw0pTruJdBhVZJsu43lIC_9WpmXGqbOzfsSWXhh0cRrLfDZRMv4hhvYH5g7uLJWi6J2fEnxroFrUxeta4LQwrlMEQYDBCfzDLahbhs4XC8BNOeFhCnAcI-y_7-RjdS5PpX0qDEomcUc2e_t4sDwAGDtoWyRqu-ES_oM6r8-Ov-kCYgwbJtdfdVjQRp0qWIgRIYu6b6dLlka2zuvUt4IPk349I3ccZjt2Q30lvV6pTPLNqd4O656xvfMl3FXTEgX64JtvjBS7TYHPuvT5dLdOX_W4Hb5owsVMubk9i6pTi3OT9FBIFX8vpfjC4Vfdb9gs3WoOlYlBczsi3G4k_jzRfIbnrFj9uWdYHwkJyEh_daEEkZTVRPOz6HyA_IntO4z9S6pmYKPjR3ShNrOHA8oYz3zCVfnSKSqfW_n-2xQL8BS6x6B_n33KhPqrCLKcrWcFsX-K7bVS20ngKmr0i_SkxE-82rz7IH2HwCw764mv4NthUzxR-d_zb83O4DVvFPers11IQzHP_ZTwGUr1B7591xcFoRBLCLR4zzuTHOB6zcRdinzA-x9pO6_5YmHCtu7gTVfoONKTL1lWvIxPaWVMfhoV3vNfMLktCvNiWHxyXbZdfjhM9Uooq12_GlNSny30J1ePdesIv02QD-uBx_TAJ7vuLILwdRU4bd8p1eHdml3W1daqK9KLQVJ6oZSyDa1piL2fe47OWglH6jGdXNURV0IJ4FZsf8IVPMbLBw6vGY7e1DyEbVubiJe4TQu-Mb6YAY4wxaXvR', '2026-12-31 13:45:46.218+00', false),
	('evt_af047157eb42d60ff19d659740e8fb05', 4, 'recurly.payment.succeeded', 'recurly', 'acme', 'recurly:notification:07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59', 'v1.ocBLugD7GzZ5uLdp-RGv4KdQeMv_8sV6LytHZ4xuJHX7L8yDxivrlp3XrfZvFo5IRcIs3kh1YyYhs3GmFMyCb1jl9MLA7FRqMMxxRx2V6dInsESOOwmMZhXNe0H2QSlJOIT56_4Iqig4usHjnb6dTcE7fsgnvkTgu1bQR0gSftOIYlhVszi_DoBdYt3HYPdTacSalBDHotfFs2ImdhIaahg_g7Rg2Vr42dqiv9eHdvD9Wd4OaSJsC_9rNSFG4zr5detA-2KmkC_AkRbeQmAOFJeBS6oXzViVTkh5Z8x4B5ngr4e7-Yzkl3W2zGS1mEdMXKbOMMSenSedF0GnLGvvdJKBRVVNnCENzEWoddnFKzV0yW75rBCs8cA_u0DpaX1nHsxVuqGwRd_WfqOxWr2y_1SzkheBgz9uNjG_iIakr0Bso2kaDfzVE_8Gd99CdbPU7ykjBff7j-p8784XO-wvfQudJ0H8iLckTVHh5HV2Iia4s7XJ9lAl3RNjoA', '2026-12-31 13:45:46.459+00', false),
	('evt_31b75e90c169343d0fe1930523265e0c', 5, 'subscription.renewed', 'recurly', 'acme', NULL, 'v1.nMNDQK1rCJdyZsJh6BPuUbwAJ_TLTmZuND3d1INq4fFEdC0eUJUQzBmoz4c3gKx4RDHL1THIcyvs8_vM4A1CP5xpCJm33I5nLuaGEFAN2odypsrckTbpqbxi1CyzPU_SPz6QNKfXF8GSdJoqW8rlBCNmUXIOUO6QcKn156OcCoDNABOTmJiGjJWGt9fEEMfVwfJ-I9niK4Erz5aaJipX898Te0tw_m6MnkJM1_tvIOjDksYPpVdvTEKjiWEJ_43CwNVr10WbjpllXpJE-QyCM_r-nlb3yo33_ZnuYQtQZiBocv8F1CuppyYJiArZefGPB6bfK3KCBWPin7hCnbu2U0yKpJ7lgXZRk6XZgNBERrwndq8r7G6FrUNStIMSHJ3H4n92ets0MJRNXzYbfe-A4dkuc48n8JDzFZ9MCgJGFqBU7xaPYknYA_KsDSl0rbpK6ThjJVatFcYlrmmrm2nxals5PqmZFvkdXxT3Le7RLDrx6pRKg28Q-zLBW70PswjF5wnT9MXsAI92ZgHq01bmvjWMsQbQD4OESph28W0OHWf4i_pWy51Uj1T7J23SDIuXIT4gFS3v-I6wtcfpBrLN4xXL-syx-eV-BpB0PBEBtfqUUpAboB6Yuj4AMLcVygd6Qm3vOYoeF9R3XI58wKtJD18oqoLG0Bb9G5ttM302T1RTu6QOYpSjhem_FDQ-aZ7xijekpEohwj9m-H8lOZJa6NYSWkFp5Qt-cRcymXDyyjwBeuqJyaIV0s9iqYE7Ou90_SVz5V2LqHlPd30YUVN-af5j_JacHxPUQxja96eY_mm5O05tDPZ5ikOGxfs4by_9IIFsHbKFVsUM6GJy8ANWjIOcafMI0UicXGWWWJIfJNxcw0dM7HSmLkJWTvEoPliGVKXDeQdN7NRnH7LJfo6JW1TQ_U46QVpEFqLoitF1m9_tzZ2JYvYv2arWKZXu4zo7HJf8OrkzUyky-lKcXXFB_7hnBZKSY0xFlCH0BoNHREhvQRY_ku44MrJY37bvoS_S0Tsq55U34yCitdxdNiXfkqVDbG51Rt9dwoqCL5eoNgNLYlGIP7VUsDxLeKAW9aDdjWK20DD04EPk66r7tpEQ9dxSDteY2QVldv8es1ZIMUGBJE65hAvOEnDHgWPI28bk8hhvqQh1ESJSg1s4B5zUMSgR8uvmWrS5uE9HRJUpyXFHv7uyUSD5H51FfjCwJaXs_9bO5PhKIG6QSbf0WF9MdUvM05zkrwYsHsBg_YiCHNNcd2q8SnPkFBY-NLcV_3agle3sks_A3CrCiCQjf0M1WYDTEqGhlj4', '2026-12-31 13:45:46.589+00', false),
	('evt_826d92f17ce805d2cc00b8db578c828a', 6, 'recurly.payment.refunded', 'recurly', 'acme', 'recurly:notification:9b3df6cd-4edd-4729-9b38-0def44c4e20f-d72366f73a26', 'v1.P0_NnAPjnxmIoKKJxkEoIy6kamPZBs32HGuXbciLRa4drgOUj4Np8YVIXZeGGSEJq8b4gcf18mtxYOIdBxXUs05zrE62ErKf9BaPRs9-ZEPC3j093zJZfJ_YF8qR8fQGRgXW349n3ud7V2_RgF5trmPnA6BvSrNV6-XaQJg0r8DEt1wJKHji18VdI3ZLRtoVvHHBSJGvOAXsySdXnGSKBpVB5DtdgZ5p7_Hx3d3gMekFvEq0MBW4Q1zG45AdE_hFzg-Ofo8Wk0_F35IsUNp7pXfLUo6B2lXCTa4M8bkFM7Sg-MJ0cvzmiV-dWeZ3xd1fR__HOaaovfFo9fC80zFkHM--PCoxg2yBsfxkZfTeBM1K0X49lBFbVoRwQsfHrLoEfb5VH_HOLXYc2cfkRVhJ3qOR3pu7N8AHjfEnoncSO7vwaUDG5vEH1mOqrmf-XBHEVzUBVRBcccVTCARGsqdaNtD_t3_rZFBi9b1QoXrLL1-M1qv4ih6v39A8WA', '2026-12-31 13:45:46.715+00', false),
	('evt_4a3980cd9395be8b43c769fb7d56260a', 7, 'recurly.subscription.created', 'recurly', 'john.smith', 'recurly:notification:9adb3ff5-d1bb-4999-8d2b-6058ed7eed26-7ecca4c18467', 'v1.Eh-eLK7KKp3mWegAimkkuCr4hP8wRRN_OVuK57nfWSccjGyZM6A65ZbiA-YvpaGGurCwAuVdQ4j4snOuqs5Htr6fIC3w4tzJJfGcekG1JYUCgf9UPbLvlWdMJ124CK05r9HF_Ng13NP3TnH-4zd5ji9hG4Mrqo9n5zuRTPleBhmdCZeLr5CBS7v0jLvNxrOMH6HrT2HvcEpCBi_WSkxxDW24rCR4sF7ftu1UUBjMGU9Ls-R08QrO8cVLN0Kg8nJg4NjMM_ne3vWy8Sivj1uYm-Yvewho-8CsAzw3hueuHoPWCuT78fvhYUG2S2yJbYVQCNFa8HaphEo9eVltj_88FlcOWXKftXByGUkUJNoI1iMJGXkZyNQG0b4VZGTK7tTgKM8SMCiDVutWbbvfiPGVsi7XzOrDB0eKwzt53a8T2JcGp0tZfZ_TT7LM_zbRh7JBWjwl9-AZE6LwxQmK2SHJfEFlG_uYB4n2dmjXU8ibHUwGdwgBTyzdPkBg-eoHhwKvBv8', '2026-12-31 13:45:47.14+00', false),
	('evt_dd91f0ba80c45e29374bc45ed835d20e', 8, 'subscription.started', 'recurly', 'john.smith', NULL, 'v1.ZEbn4vidiuqJNmI8L5rPPPxsP5QXcxsDPQwL1Oc3k3TF7ylCgVUDddFxfthMO1ONGk-qi7-rO1QTzjIWZoXGFKXSJ8HcjFzlB0zhzBol20f7oMsd4eLC0gHieq-dpPe9jW4ih1gjTe8ruq7hR6BBasz0D28Sr2DRGs-IVXmL8JYqNpXYa5fs1_3z-rhe1oVDd00LY34UaRN7egqHcktoD9gPpDVZGBnhVz2OmYu2K2Br1u0bwoKB5sNaPUEiaKAgBXk8DefDOfHXyC29ytwfps6uiDBaEHnSvgUlX4OZWaAWf6qZqBnFnKBW0zEWiGJJPnni2VFkbhQh5BmcEXGOfzKS_5_LthGgcOHzuutUR0162G3NXmIwBx5-0otaK21ZT9Hl5qOkSxCOJvk3W2FKBKx2kR_WDTJoR9rGYcKX6UZGjEY9Q0VUtduE_Cpo0p9mUgcOmAxSw1ovQ9qcarrjqpMq4W7fB92wz6blAM1tMB4lZaP9QcrPy_pHVxd095CHK6QtJAStWHQrWR47d-DkR576HRHP0STX-iY9ArzE1QYZGCUsBUisoxEI2MkKxYHjjZCzYAdR7JH48HD4s4i82rOytSC0tny1zNDKHJMsoYsaz-St53FEIz7cCXoJEuM-3pvlB1qpKSSRGCgU0TG5KGjRjIja1fOawQtKWr5P6FiqTeGO2A9MRZ09E9OFmV5sMehUwie6ElkoKa30sAB2YuSGjjxTDkJCsP0dMmijR8A_IIKXl5NRzw', '2026-12-31 13:45:47.28+00', false),
	('evt_e3e7ff2f0e5dd96c7dc563717e0a980e', 16, 'recurly.subscription.created', 'recurly', 'leaving', 'recurly:notification:4ca36976-c42f-49dd-aed3-72dbe079d474-e0cbe3c7a16a', 'v1.5C0migmeGr4lcVVw-gyJZjsDh5cuCf_qgDcSu0DwnH4-8RZEc9SlpQtuBiIc-wPTnfj2Mr6Q8UQZtFwRnx4qzOaI1rtTrH3BvohfdwUVqRQQcqxQrnBuvksvn-FajDQyFVePu0qcE1KaHjerJ50kd4sWT0iP9Ws6N9y1PyadyAt_EHNph5PAtxa35f22EwMxi_SnfGd9mUjBLnXHFiWEX-06VWWsW69sjAK6WG-vRu1KqKN9o4qhi94sv4iFxfZKqVyOZNOxuC9bTfJVbxyDe-n_cPeNSEn9gBBnEKx_oJ8v3OQknAY2ff1EM6VU4F6l5nDAPJlmKUGLA2SiAswufKRS-ioAsWi-BJoa-Zs1w_umnVjlrc4VX1-DJ-ZPzkGtfDh-c2e2zkbIWu7-Ub--JqhUwtAs_lManKVBrhRAcmPfs6Xs5pmba828mqFFMFN1MPPIIQnDasja1M0vRQxCKjNSQHwOn3qiRHzpV6BgpDKhIsZM10aaojSM7T1wk08', '2026-12-31 13:45:48.08+00', false),
	('evt_0e9e665a6b4f2e1a6fa9631a9055aec5', 9, 'access.changed', 'recurly', 'john.smith', NULL, 'v1.8Ubt_oNUF4eD3vLK4_-gu7jOrQ2yRoYKZVi19F893md6eN8lO01bpCesIjPdImGLJIvFfc9oUUow4j4Ncpl3Xc5730n9yd4hYmKCzrnnOb-MMxN3TYgQ46FxlopELogKfh-sspKfbOLljxVmYh9Fh9yeZSrTkxZtYaOV6H5ECSVYzekHm6NXvU15megmXSwoog8h0kaqnr1PgeXIY4pRFv7qybQUgOBLaiDvG88Vx6W3gyloUzDB-xOMNCLaW15nC78EQgsV8fk3dyaNjprxEoI_Nb7WSMg3SdV-IQ9EdTQ8Q86VmEh0wZmlE_qN9pmfoEvVNJhVZkAk07TM_JL0qyRYkBH07p64g0-GNWpJ69tOfNvr4oY1r1ir_dPE0AP5Xd0JQwMNDMwxQENIcvC4MUjtGsdkEQqcaocDj2oZUYTG485D2ws4YDea4Ov1lKmXQZOA6mz5vd2pAU8Mt7B3cylKC3fN-BTgh9vH5yEJHjEC4W0HwZmUrmK36U72n5jYjgDlTdO4-0eGO5UraxiuadIYEMyBEQ7b1HVMHN5fzacjecPCXriQm58QNCqU3dRrovl2jTruB64CI2XpAMBqCRRVtK4BTGN2nk8kVpiBeydKEgc64Su5RqDr90v-lX2B3ghrXxKVmmBeI4H8sVjh1v9fuETawMqf64Zg62Xq5IUO-Lmwsw27442XGEnBSH5znzs9bMN92ezdDUiIbnx8MbC7RECeelFcAUWrlSpwIKaaRyF79D66cBZxxd5JLF2KHsKnxO2tbC8B_H331vUKnvunSR2nKKjiPQWvhY_ZqHBJlayWXabFeey-5397rtfiaAkG7mDb_9NyOGD05oGHfKARJwdwbQvfPE7afRS42YjXNF_erSQ', '2026-12-31 13:45:47.28+00', false),
	('evt_10360e486e3705f2bd5374d98ac7e742', 10, 'recurly.payment.failed', 'recurly', 'john.smith', 'recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb', 'v1.VQ0vK7udf3_mkgbGT8ij3v3tEEV67aXYmtQVVBl5DOjcuZdxtQlsUvujoXRLUBHK9kqlw7-tWCCfKBkYcZ0OVgtQS9GB6BaptoTCbcV7UtY8jjNqBOVhTZjCVNusen9Zgm2GKmYclYzd-2TfUOYvOWEA3IZw3QmpfmX6QZ4eBmVKt0prF7hY7dUgQnTTRKEqJLwElxUGdaskTTHJZ2NsFLgtrds30Tfv9jAHgCVjIxppLqKhxtwxVC0aMIpF4HWC0D9Vw7rI2dfyCl6mL4xBdoDZZVUMm8ZecFiK2djYyiq78dklZJiWu0gVzQ-8ZmgxUQcomlYjirx9DX_kxEi05masjfwKOS26xvH21wfm_3OnaHRRX63GhhNFidK7HFc2-icaRNCxGJoNiTyadyx-KwDTMSeRO27oWkYs7bkibmNkLUeyyy497sEbiJZ_Qx6rJia5DcmLsWKStVNad0eK2fLqaLbeXvc63bE96Z6mXfDb9w97f2rFCjfl8q2o', '2026-12-31 13:45:47.428+00', false),
	('evt_d16e40f05328a6410fe020676881bd39', 11, 'subscription.renewed', 'recurly', 'john.smith', NULL, 'v1.kEWg6124hgnTJSxTSE4Z-DfsUxCrAa_oPd0axhYfOl5ittYaE5_IjRA-g8d8dK7R9C4qVSJsLPK0jOsnJo3whHParMZSKmJtM3PbQUPNBgrQO2hxzpBVqzsLiLiDAmIZqSsFp7950lPdQZE3vG-qevK3v1dPaSsGvFYMrey_-z02JOMoe2-C49fm9Lc0LmPFZprmIiUrMJhutpbWootmAa7l23tcAQa80FUwaOJ2pV8dNVs5SIgefOIjitfLwvJKioW5ICzfUDsFNomMihyhxQ_KnYOkHYinTUcrOvHkIwXialu8wm_59CggB33WnZ3IcNLduRtaDIh5Dlpua8hfS47u-dzGqAB14fU4oESvwJXsSSwCIXCQjmYOJLQ9fq07uw9_iAxB_cFXVoL3rZf4Wnswt0KrESFGIDr3RBMCG4mtwT1_0JfzDIZJoQwFg1AsRAcCgMBW41tB9DxlpHCTkvhGMzS8ybr2-sP-7qXj59uVC8UlI9w5krgWA90KCQN6B0WD01jKvY5sc_5W13DvPGUBVdB7P5D2YgZp9bqYJRp73yO_nJywNl-dPl3BnO2lLJ3b2RWH5-wMGVDHDlAVGEtgdO-swnUhxLrwdu1tscueoUGvLAVQGWIxX7CFqC2qaCtj0oWRk4eeRSsI5lbS-RnSQoOvLC_lyenvRUBodYM9DgyaJkOfY4CQrbg2yYFnZp5agREuCohnd3t4NWZ5Hg_f9MuJFC7q84haJGCXUmWt-4MPwGaECgvsMAsXLNTMRqOCfUwthKql6FswLGIMPJ2aIORKLFAJI1LEuIt31YqbobcGwgLKX5k_LmFFVNy_oBQRYTGbaK0q1OU-yS_0PJTdXG3Q90t-Hn48Ihm_00p49F6i5AXdDqUD5-M3n_ydpYMwv4ZjNx0VStUgriitOQK3Hcf-6bd1eYPqm87B0QZkkKBG-FCxlMaCHNThvfZm1tZ-I1B-5WGqbSOiKtMKxHVBX_BQhSIkIvfJTLgrL69ljITC2iysrhi3Pa7Tko6fz-Cg1JClhFMc9yqDg4M5ofaFOYZclCqbQz2up1B6K_CFeCAF1wv0TdOp_G3soHkjsanMEKNbf9DL6B-5omOAvEVzdKsY3-xLOt7iAKx4v_RZ516XgOhrTGm2YRIUEpe3CLqDIY-FDdcM8kwGwWz74IkOS93XqxwlrYxHSVMxgnfp_SZMBt08mkoJTcolBbwmCUtMOsSZYENWA7Iz_Yf6R_oqqxEcuXebd8b95BmKhLzsZRbg-qGm92lEFaLFM5WWNT3qHin_jW9iGS0f7IY2qbbaI1YITxSCxEzGEjd4TeOIho6DMrHpwNp7ZExbXn-sYWifQKGISJuwHW4GeutktmRKmHeP', '2026-12-31 13:45:47.568+00', false),
	('evt_1ba4caf0e8f3bd92eec80c6aa60d2f09', 12, 'subscription.past_due', 'recurly', 'john.smith', NULL, 'v1.Nxkf5Dsn-4oj5d-WgU9wZJ6nyYBvkMkZQ3DWOcbgVGl_Axsq615C5pI0xZ57nAqqBP1PAhJ2EB22tPdPLlDtyPFexfaooX1LyqX7B57QSFz20aTviUN8EdwW979-KlAUEmpndg1GCb-0a1xgI9dz-03jKyXxvBxd9B_TuETzCJoDfq6k1Q6mrmX9MUCTYiDuffyDStOwpW2Xp88OEZEzgdTrxgRYpPxLazsGcBF-Mw4iJQD0LiLY_JF1fPrcWM1thF4VcOYqFfrYzSSQwEN1HuimdU7D7Uh9JZ5VhTLAhPI84Do3wtIhZGUf8phPx7TI0S7uPTezyleAsqLWsV8XDEn3FBbiPm-13rnCN-5cmjfi6rwq9L3Ri1My4HJdzXqDX9lv1M3Etc8OOYvfxwamjJ2IZ1lvQ4mlZdzhWeql7O0k3B2d6vLiTSixgzLBf9k48xNvf1bcDPEONaCjhqxZzULhmfYC8jmYL1_RK_q1AAegkWmfQ50FgHUxR5geroszBPICgWSFZ1KNdB5lgWVVL9Z9vjYKvhvMZl5azIcmCsY8Of_IhkoqqLP0lkly17zEK3Vs5p6UbfqIxAZXOkq05FSfbq9FxQJzPo98AqttLcXKhYZTT4WQyTbVNMbQ-UT1mwwfnRNRd_uayERRhB6jeWCds14idQZ8dQ3dqKjM2FhrAYPA5pmCnZVug7NEoSuyDYjyENzQnOq4nwBpdQ_P1pILas39GSR_pAwXfGx_nU90Mb4GSMttmouER9jmJ7csOEOiNGyZWu04obpmlVo3KcV9HqrzPEWib2uGZLjmGGdZbsfrPZVOH52ZFSOcMHxwGGneA0vBE85ZmEijuJl61x8p19nAcOFYxsJblXGIVEo4ithUnUrkHp6cj5q5yrV5koqvbqnkhN2w9oJO2MBaiHo5xgTuOpO4bPNDa2G60FTXZ2rogLGMqsVUQh9jnDrDJmZQxLH8iEMLuFaHIxjaPoiAmc6VQuWHscwQ6O6LTYyLQ2OFpxkQR4hq1sGmsrK_l007O8rljlDjLpT-lWIabtm9pz_mju_oSooCC7_M3dqGGizfxcqk7rEMCv1WH5DXkhdZ0wHigq5oIqj0ftcIkwHY0plR7-ujbFJ4jhrCVCQo5oTR6F1kt_ZyoOnlMdHOr17vge2kVNpbf8gebg3OM_AtKn0kzrMddetsphnXfsahI5W3dzW0CXky6qRpkodsG--_7AWwDJDzJSDwrbbESkLV4vQoEUKqJ_lKklPqVmm3YQTMmJuSyVDEWeppYJQe850qOUGEoWEQEkNKHFytwpxOxtatZLCq27rEmGlLJKZCLR_EToh_9x4dDcA4XRanr8beOjN9WEt0i8a26yWexmtxuOV3tQ', '2026-12-31 13:45:47.568+00', false),
	('evt_ced70c42ead556a0c70d67bf56dd07ad', 13, 'recurly.subscription.created', 'recurly', 'zoë+billing@example.com', 'recurly:notification:a7fad348-42c0-424f-90c2-6d2256594c16-ebb8bc563d0e', 'v1.QLrFepK32J72vNzJyeRNNG5hs3BtNNtGPtHEvps0RW5aQtcjXdh1a98e39XoTajPXVlizs71O6XBfQbXbQ-NlxEP0jxZ4aFLlPbQg7qMgWHzk6BB1iyAC5eZ8aA9MZPdqGERL2aETwMmMFVGXVt7-XWcLUHugivzfK-CNpDWYXKcgUBQvCuCsi63tpk7RwmrsZ2eH-8KVufwu_HV888sVOB6VAo3D476mhO8usp9Bo50YKjyqoKGKZkq0xfXXu6RKRCh1vGtKOebfpnKDlETLiuAmnF6PhUjGMTFaZEaLzDSEnnKW8xPY_DdUH2z_DTFFeHCIDaOk_n7WyYwrQoQFPMMshqEZH6RdiBmm5jfTV5EJIBIM62VZYGKw-6UrgW9FKMmAljMfny-gacFFQxtwxiL7TaVFeTyw3x61JLcYgnaLMurIlT-CCqLd5-UYAz7iuBRlcBp09DjX4LLoTc_NKFPdeMjq-xJZMvnOppueer1aVpPgs5TInOpZBu3zcnVXidU45imps7hFN5q1Nulxw', '2026-12-31 13:45:47.798+00', false),
	('evt_47dd9b097c14de240ba2ac27851dace5', 14, 'subscription.started', 'recurly', 'zoë+billing@example.com', NULL, 'v1.iK3ZLLgMGW2jiRPjpdsvuFtrD26m046xmq_4reHqY12MsMy5XPRcisxJW2zdc9HqgeeJXMOYwwMXJQRUhUVlt4c8ZHi4UQn4AE079MJFw-LvUsQ5Isu2THomasvZ0XbQJN-_8MI5HlYRx5RlPkGHMkFtXaQ4y2np1P095woEAOfjnfVCvmfc0s8GnlwnHwXTQjwPUUDc1I3DGqi6DAQ8xGAeay0_sYVQ-VYMXl6yPruBz7HOY7rTcbKcNXuI9pzeJb2vMM5hzy-KtUcxZMDyg1wPkal9OjQKwx5JxIFtGHoaF-3x6ClYeoHKdis-KwKFA5PIYUyDbHspsChvzaLrcX4jQ2vJIG2HNBqP_E8uMsUcZFSuLaOHjyaLnxHZ8eHogcDpFnvQtdn_QM9_IIV3Pi5pCBWRXdV_azTaWbf7CzjQQIXTeqx8aYjdOQ3eUyI1g7ovrk02mi2lRIWqSdRA414Bk0lVl5r9L427sK1Zv9p5QYw5bczPOxu-OJwKCF3jqIRSUifs5vtdhwCYueilSPD09HUwJbwpILXr18wl-iM7L19qA66JD-fj9x-DC1OPVaJJ9UX0d2DtpeHdjJIH_434aLTFqvh1ZNvfSAiWMLXOjljY1t82WqlWrfVN0RwRTdpMMjVvldIg3bsnGzpu47tKVh-rUSnIXZHRjUujcZV_52atmZGflrEBk3ZIwwRKZG9f1oHZzHRerwqq0wJOBmifeRpXJGsVaszmWMOaMhCWhk1BP37pe2wwt7Mv_ANPkkYTiPc_yl2bGRrb7M2vL2pM8P9tkBXJP9w', '2026-12-31 13:45:47.936+00', false),
	('evt_5ca2c6b539f327814b7d7e1f63dcf386', 15, 'access.changed', 'recurly', 'zoë+billing@example.com', NULL, 'v1.8UiE7rXxt4W6jKa8z3TJdZQ27RbYPDRJLNdreOfdB8w8qiOxS2tAZwttn0yAOkWwZO9kOWJ3XSlurU0XexITLrkN3Gqnt0_X9HB-08nmS2WTYTECtJfr-t0nXT4pd-i_c2Rv1KNY2kmIatUJ0WjWe9jDVrbU5jdevmSUQLjBZJg_MslWNXpc1pQ8Xjk1-PdYAmDcJiTQNQ4tCa7tcAV9IhicJr8J3gAgYPteK7QfY9rJ5qHGTWhaVtXVVyQpp8ThiCK5FsyIeu0O-NqFMHhnEB8Gxmlbgip1i67xhP4BB6MGkbCrhUW4-NGmlMwq79ubLomnaWDAeE0HVfPdAxOj_moRBCUQW21SOs5oCZttaTGqzP8gtTXRLu-KN3d9KmqSH7hS3eDYKTEkwWovDyLmOYTqfZe2i6wRV0uBkAkWPem_E_9RAAfEuoExU7VCXD-UkOA4IH3rKjIuxMf0mk4jlhqpDdx4j9G4k8fs30H6XVRZHWVRLtZxY1WJ8RDXJtuRkA1w3xuotbPAVgVSRh1xMNqE1ls8M42zSqpXaezTxbqfxUabLybL0E11JtUjsIjELetOKSXL06Lj0Wi7OSnhSPkz96JH2KqpYYR1FT7af2ornM7zCUxhL1Ox0Ztz6mbfXt_IP99zGr-in4MGhJNwFFHAh42oNSQHORi7PvTfScptAr4RSLcDknH9O7kLbz_LNcUfbIYE0ulxma82upYfMlIaI5y1J72kwCWiiMFDMhhjSVgy0sjBKLJMUkgPZi9pUl_2XCTXIROsFIelxXQ-HeF9vRtRXUWFF9ZPddYQSxVSplqwljX_7Urs_ZGcTfqxT1D9fk8qmr0Tv9m5vBu2NvP-ApkNjHgj0BV9igQRybwdeNu7RovE7bcbrC_JADq974M43YoofHxoCVOJHc78MDojqvlpuixF', '2026-12-31 13:45:47.936+00', false),
	('evt_d0521d35edec989932fec0d23515ea11', 17, 'subscription.started', 'recurly', 'leaving', NULL, 'v1.0TAqPPBcSK0qXhWcu0OSYBHAmGW-I93mcKckK3OeSfvKTba7sIcEk09Ygc3qzAXpO7JeYF5k2WqhfhHFlKiJq2MwwdH_gXFdS9Bw95aSbd-QgQvbBsRO4Bjip1-juWEnmNnFZjTNNpRM20d87hoJqpEYWOLQQhBaU-REk02ywJ10iEmq9RxctgmiMph-o1b5msiYOEyBRAWAbR6V3SfTjKBfeYu9v47N4LKzQMPVb8svlrlxGX2GQ_a96dGOVrmftVUtWwISUumxNoA3B8UwEFATkxOE-uenL6rMIHgxuOd9dgdA77rqU15n6xllIyXUEtY3rnGkCm9W5JY7mAbMenEIMyf8hbdt2YZ55_g82uzzHkytrSrdR0IMAuRTBNB55_hgSNjiayTLS-9BhGFCW9s4aQriy81OieFXyHRa3exvwfmqf9AZC3hfzYP6hhqkdizroY5sFOlrCqCWl4D5GL6T49D7EjnolbdvXywEtGJREhqsH-cKX33QkoGMigPgTBrvSebcdE1IC_3ktarbNo4XdQImpWfHLLvQXyTceTj3JDK7Cja5FlSRVN7izVEXMxXrHGFxu6wPi40l2DudT5w-5q1HlONHBXKyJ4p8aFyFA5owSR8U3GUqlvx0bgBHcVK9ctAyUODbivjF1JCXzLEy3qiVpZIIg7q5B0cJXuh8AVmwqFVRA59K-QR0B_vGzLk0NmcllyHVPZLTvmjM3uZH-nDDFuQqTeDjOPxChllUWYACNQ', '2026-12-31 13:45:48.223+00', false),
	('evt_2b76233db82a67c54994a1672d7250f4', 18, 'access.changed', 'recurly', 'leaving', NULL, 'v1.afkW1xD1iX9psZ9FdSHpc1_98M7cICf8mDyzQErstcUMHnqX3pq0FFJeE5dCK7Nebabc2a3AYSEwrY3dsvGLTaJiV6e6bfLEq3NrD0cdmj1UUUZBfvTYECiaeTlmEjKhQ0i-U2EmCveSrZqJFuuolX7KHTVYH6sU7D_RdW1xGuW4XLTXLKHY9XBHqI0guy3xqmDWTgQC-qReUlLYxhS3E4T-Zl5jBDBvKD6EUIiq7eccqJoeRE8Zfobhb1z0vXBOIrzL6Ydh36w6TzR0U7oH7omWWGbrlIR4s_fk_SG6uoNLOpdOIu6vF14POB6lLfhQ8LwRiAtMGiAOy5mv7z3hlWlS1icdubrsMPcXcrzaJKH_ZSrKG35Td1JAMP6uaiNgVQVGssn1TNt214Tu2x3Yd8lWNTESAE2B4k6podm1YhhUrzGZmpnTibFr6nRA8I5k_hyKyIoxvzUcMiHXwxf3CDnM5N68erciMcEIBfb7tIxjYg_967aiXo9HQyy9MDOv73InaFv2asB24ioalFqcrvhq9-hlaxxSmTQxo2ni7nFFRFdEyzOrC9exnKD7a9H4wWJcaiKCAmXq-JC1R_t1vV44_meedSaDTgTV79VIUC8GmlmTqQH8xGN2-P49IGW66gN05hZTYy1S74GbQaS8kzxIrnICiziTC_yfw_XYXR4ye6gOU637A8s3Qtw1pjaEkAic8J8tiolb7ZFJNkjigipYr8cNa93H-wzYJrTqnnSNPQfOYCX8ZCSUdDzyjHRRDfhtOrGu-Geg_y_OZVRU6WDLNyPTGkTNVqAPSIB-AAU_AHGGnuDCms1TBaew0rapeFA4H8gqCYpdQXPuq5oVVxpts96TRTwBXW8grw5iPVWc6QM', '2026-12-31 13:45:48.223+00', false),
	('evt_e02d2a8ba09a22e3e8690836bcd3c198', 19, 'recurly.subscription.canceled', 'recurly', 'leaving', 'recurly:notification:ce4c7cfc-d8af-4f97-b9f3-248e466c9993-90daaed05b0f', 'v1.oahAvkHChiP_HBTUdqMirpTiBK3-pzdpZ0fvNCynJsVT074uPh841N5wPpPkbzEC55oZjMBvHAKZOxaVTEQUDvwT2eQ3XE7Tx4-aF6WdRSjtELyDZGLr2PL_6QUOkxkpMIi89n3B_IXMQp2_dHVBzNmEf95czTf3QTTQubaz1fQsmw22IJleUhHVt3OimpA0Dh02j4n3MkHuGZngoTKBGv-3BuPWUchnWJciQi5_z_x2Xo8bU8MTT_1_ccmBQwzEjcxLWHa1CoykFUSG_1YDT5qidWQj5D0mOp0LpP25ANi94C0fO1Tiu7X0OMc4FkNCaAEhuhUBgGgCxsDxWszTBdIpDqySsc6hi9cadv87c7WZxEFkCQmpKicmAa_r_7yPT_QrQayt6nEprKxhMB9-1oOjFW-tjnMLAzPNSTdx6S_5Id9dAuUo2npusHdI0Mp5N_m1Kf--1O_XTlHrcF1ZZYhiA9sNkNTKgHZx6YJWwY1xc0RRij1828k8AY-Vihqs', '2026-12-31 13:45:48.423+00', false),
	('evt_65bc947bf443257dee20cb421de9e5bd', 20, 'subscription.canceled', 'recurly', 'leaving', NULL, 'v1.43-hNOj5lNpeqRojT6wyOVSwI28mMtnxQnszFH64y-ut6eBpRMqncy6vs-vb7mHs1Nj1pG49dRqpcS63Ds8QWN7RECxn8cS9LqcJJiJuYy3RUachjQneSGnjX83d1eSxdnhGyIQLcvrNVPD7rbgYUxxMNo_EawVfs1q_neOBYlvw6dheQ29qn4wF_plXT-XHebYVkW4-MTs_Ch1dIuwiMdeA2e0v6JwEChfk5gIOgSQfd5BIhDXYJNZsGOL7U9TmW55VWzvJO1x4G3u8aKkOQWDjKVl5EPAwUUlQeVSJPdTFVHEGwmdvCOm-2qLp6sWB5KnHeBeNCot7Dh8Uq1333jCHh2-Xd33mkLdQjgtfRVYH4JLA__SfppmLTlhyZFa3KtCU3esT0L9YIqZadLYK0heThyR3qm4mbr_G2u_7IkEc_uNHAkgCWLoLrnrs8_NFZt__-vypTHq5yY9tAYiRVd1wu4thv7oBZi4uFMJUFFx6DtRI7cuXX0-DK7eOrTLfDIEb3FQdezKchEKD9xxOPNhzD9URDenpuhaagzATsy33fD6bqqv2-QaKwU_QHFro26O2I7_u5P0e0hEUyuO1hG_SRq8YFyVCpvUsDDSAq84I8D4xf2UM2MJZCunS9dP8ETA9ope07hJBLXy1MNUlHqLc5dwFg7VX5UDdyqlxsjxs4D3l-EFTOgruXqfNZkLJtNwro2LoIB7Q1KCAcu8ybP3JZULTykb9BR6oRbxTxln-e4tdHkskOE1141jI68j79QzYNjluQl5R3FaQQvYMFdW9px-1X92jg0V4a4Oq-W45FIMg9jGKMpjVxWwzKiBImY2WlU7VZowoXxJK8VsaA9jhaZ5Z-vl41ZtswsE0b41drrGgDJFWL5KV58YMQBm44avxvWS-YKYw24r0dAlNKp-gSjNtLtFOPFR7-fkz5aH-XGXTthdPAE3sY15YEFOVBjX_5NuhxhIqNcMKZ0_XnJj6yxx_APTezqnP0u--KENYgNHNXaXzozsCY73RyEk4yKS3bC1jMGL2nCe-QjvrerrAOCKvNv0t9t1bxY6gsirnnIvJB0jsWQfCO_qfYvLqk5kQdn-4RXYEypoFXUzwseWygLtPmqTdWODIIZ037FFAOm7x-sfK_RFTi76nTRfKKqor-AQ3MzMn4-2l67aq6RyLA9znHYPYfKKcKDUK4V6e2TKWUPUZ7y8mHTUmB8ibNqGtH5KOHo8_oQ0ambfgLBcymS6zl_xwWIr4t5A1NdN0LIfsfp1Do6_nCvHvVqeMpiRUf0r6h7M', '2026-12-31 13:45:48.559+00', false),
	('evt_770ff6606c3100b71a84879605a517ba', 21, 'recurly.subscription.created', 'recurly', 'gone', 'recurly:notification:e0ed3211-2934-41f2-8237-b9bb4a038778-a65ec6580220', 'v1.guqpxepEwsCkevOFXZZV-Dkdh8k9M_F2WM0S6sLLP2-ii6ADI610itjU1d4MFZ5Mby3MKpxHn5-4Kfyff9qUVrpXTRD-tr3TVGowRW0Mwkcah_yXXmJYcKeB5rVjACwsSTOw9wi0XiDbdWEe5V9gQtWo7F007AoteGv3Gpfagn_iqUpF4UTT0e-yjNVymiBm2-0X0T8u2Hh_CqqfW_f8-S-5fE6S7CBeXZKVWpIIT1CA4pYkvOxMWvS6V6CUdb6GDQU3pOfJM15EK5x0Z0gvZ3KklKtPDyazvoeoLH1ioxrYG7fr5BB9dOk3L2vQj_8fS69iIBW_9Orv6vpujbjUCBEAhlEH9-G5uF2A97tMbs-wI7GiB-SL2lNXwL_77BQAAEZ5l3Xt2MG-LbUOvwK-LfHf7H_Wt1f7qxa7b4nOM9oYT2LLGsTxlgXyXx1IaFMUVl-PWnlzB2ihOr5bMGSZjdX-vjqb_dlco8v-TkU9DGwVx0KAUGOIKwoUVc0', '2026-12-31 13:45:48.804+00', false),
	('evt_4ab9464f39cc9bab5d5751e87769fc4d', 22, 'subscription.started', 'recurly', 'gone', NULL, 'v1.JspIHPpLZ8TB0nIEqjteBDqBDqxJTMiObmpL3tnEVITLj1g-lo79xJpiav_ZOf64I5Ls4qsrAJLx9rhA8KlFpUyQQzUggHHcymXOih5gNPGxUsTlHdrXV5xMEqDlToxrr9bcAnJpeljpP1V3HYIOeI2C-hgJPo0_TBZujwVfqwrzvFMKyMc6QIFlDY0eBoT_inQlm84S1MMcQ8GpOSvR0heFW8zBm_NDr4bajrLJb6ZGqMd1-2XzV5pi-Z87820LoAF31AbZ75XZ_3dTT6JJ7xN4Sw6bpi5cn0rbiddj9OJIlicTOXQ_KMoYzYHSgjxHhSNqsYm8BoIR_TjLdeY0M-LoegkWJc7rKYQg_kS9iHVFU3JWVmLvFG1bD2Cx5imT168y0ZEDmzyTzwzsplDfh01gGgogBymjsfNy1WNRdm1xdimhSKY13HttTHJSXVHFlhLIJs2oSX0GFlJ2ADTXGs4qb_AFeNuuVL6jzQcDHZFvUKDCJKx9IUbjh25kaYg3vVooXiiiD30ju1gZZYmLJQnMbr8szKAJVem3V8UQB1fjnunlGuSM9Qx35_MKs8YM0-Iq2vSbBkBpJPBIJiJmzca9gfr6jtrj6iVH6eWLRVctxlKvlv0CsTqRsQqlaMKcHL2dkugTNpmN4igb7D19NomwPgCUnyHDoOVqND29pfWv7IVrnuccnMqgEac49b13-hoIvkXUK3Ay2HzrRZQkBKRiT3iAQoqGaCYSZWQRAJMG0w', '2026-12-31 13:45:49.006+00', false),
	('evt_f33cd4249d4e0b6f2f7f828a71ed7e45', 23, 'access.changed', 'recurly', 'gone', NULL, 'v1.RgK25b3OHqmuYhcJKBXZEiaojWdAokFyCKwjoS95fmp6BqV5TpM76JC8-tIe3a8J9ZIpgmwnx5kEZGL2rg7nTeth6RBjQ9NshLIGLzC5X0mIFoLaSH4ibYoamOZdqfJK_wjMSKuJsapLY1DrEytSABV16OFtRqTT747S76FfO339nB6P0cKeUFeRSs4we8mvZxqUWKTK4aGk9Yii__x2YHedNAfKYqUwak82Z58Y4-MxgTS5E6ChAQhMTinL4MFpSWXm-6jLsmYib9VQEJnvnaEkNQOnAbHSGbdNDKE61wdWJ89P5Jr3HLkIFshcNIFXPouvxjCDPA6hl805gQru87X1qIeFuHvBHUxpi4g2bvZ2UPWSmrhVPFuWeGj_bX5V9DyXwtocVU4P3V1NiBj-AtgZxuNyXZZnooPsGatTqcCNW_L8TNvzKYviAJIkwHXdMyCNac74eEK5FaxcagYstf8AzRXUV_QSj2pgXnaoVwmKrJHn_HLkFvwOJN9W2Tx6JUgNeqmCtIypq1AedQ64D6vB3LlB_nfsVUCJUMDC2R27e6RgvlsRPuMwPQvzuqkgsVI9Sjf8N2mL__R726aXmeeMcYuDxmmCogt_Z8n5RaefHj8MC_cOGU_Tvw4VaLoaxAe4s8Gu9UP_DLhrNQbs1dQ2Ql7-DMtNfShyooZJ9v5ElJT_czGGALPFlQ-eoejil4qVnCUzrx8IkHvhwthS89hX7tJqwPjm_fstV64X3KpfUYN7k6JaO1jFGltBeJoFuizKOD3s3-3kSl_rF07Nw3ejFPIfgDWOXmm9LE8BhlMchKve-Xpt0O8rLkWmPF59mF3RmL5TcPMKYmQKZb2wFSv42PDJak9Tfm6JR2Ul-nQ', '2026-12-31 13:45:49.006+00', false),
	('evt_ec4a7cfd9833d237247e7ec019bc2837', 24, 'recurly.subscription.expired', 'recurly', 'gone', 'recurly:notification:b5ac2bad-9d16-4e29-8f82-6b375784052b-782d7795d8d9', 'v1.owu1SXK6xABeGWkDJ3UWabLMdBXjBnea0BqMKJDlQyICOuwRspkBnX8iqprY9X2P7g9Syjv9xVbDGN6x-44QRWxNMrQJ8wd6VmrMs5o4xoJ5bAHQ-78Q0oWE6sNo_Ds-QZ9x4ZB0ua_Aib2Q9t_m302BXp_BZGsB8q_msU0_2Eidf1uI9Izj5m5J1nCg2VN9ICPdxjawclaPxHWC_dSov-erGSxH9Ql98mqm-Fsljx6jx_rz7C-Nk6bc_R1JkCMQboqf3t4020nDPwQu4npWW-uyw8H5pnD-VWFAvYcNWt7SCbUeogBwnXZGYd2OpWJYTRZ387-pUu4AqNr9ToxVWBP6mAhy6d82daXgYizOdeyyYDw1szuNIA3tJxla6k5XbguAXgN1BNmeZ_TrWLGAPxvydbO-H0ZuGxU3CTeVn3N-2Sn4CcWEsY1eR8zkGfARTK3LnRUM9TPO8sGQhxhjxa59a2JoFt8lVpLWuYteLp5OJES9YKLehTmb3TI', '2026-12-31 13:45:49.161+00', false),
	('evt_73159140cb8d3b5d7a13857dfb75abc5', 77, 'access.changed', 'recurly', NULL, NULL, 'v1.YeDIluD8CbJ_fZ72vWkkWNNjytmgUeSdJ2L_bam0xf9Hbr4r8oosGekHh93QLiXsYrAj0DhLaF11CVpAZKcJdUqXa4rwPdQnV3aEScagIzIPUl8NcAnF-jgxjydbbbnunnEA5w5WitAecNJSJg-dyLFuWSYzJ1t0Wu8tA-EthyBZfyHbLXkn1UoLkpiKQsOHlVxjrKET9w_fu7WS6yiEXxZUbUw8qiOFIRmrELwJe71qzql_qqU20A3i06GE2shosYgXc4T33U5dvZfAwPkkzdQTnpf5Pqzp40AUKa-Xy4Dht-pBnj3Bz-vgkjkblVvY0px0a4mjsYOZZXwlzFNMInOmpt2dHOqK2HrRY_E2xSe2F9B7arEoJ-3x_iq-RcgdMoBWMVoREprO1zMDBqZTzg', '2026-12-31 13:46:00.937+00', true),
	('evt_6a8366d20ab9d7f153d864ec931efb4c', 25, 'subscription.expired', 'recurly', 'gone', NULL, 'v1.B-xApnb0MABgsXAxdze1na6W_01t26AiEcPHB96pNejfHR-E1DEUD7qyYJPb4hXEV2SNTYDNT93gv4FPWv9mn9lcs90Nd1mMLc8TQJ2q8cfRapNSvuHJ0GzUcIcwxREVgO125EtxKJu5ZNFZ6k7oJPi2Y35VA54WtmP4yHHW1jMKAC6WqPcjgvu4oejrFgXieXSX8YfAfEIdBvABWahTpb9DyhSjq8JkdvhljgGi-GEdslAp5CoXc4z0NVTCo3ei1UzbBkTpkJdYG2pDPSKuNEUgl6sLwiJPD_8CZOmrrhDS1-Be5SIRvdSCHBG518suAJXPlVMW-9KA1oqjqyHTEy0ljFpyNUEcf_PZZKYerACHRxHR4sEH0Zfd_EkpWIs6dU7ndiNxxnskE_1XzBAP3QhdvYD7s7cio0oZaVU-Gsb8yq0zz-iIViwsxv8IF-ZlaF2DwhK9XnwrihtH_AZfp0Cq_q4dxfCLXNeLBeKWC5MIpsFPvPO2a2Kiqu9QSW5vFywChO7fd08j4eT6Yr2jYtMnFzMjhdD8TsFJgOGmO5Bx_tupmfrfLs42cOtziZB-DiOiVjC101lzLYkJUavaPgwM0aSku6PYhsv_QrcV0NLjPwi0qeNa3JpgC2xo9RKetszwskNpMsjXYInSYj3zYUl3EXySo6c6yhOpZTIO-TXmguLCzjY-lbhMxdRouDGjMAI_bzoFghcZEESfSBhX-tZJBUisgryHbLuh7G4Zm_HVZ-WOmzgB23iex1mffsJLnhIZ8dwogqyV5mP9UFkNfnk4uKcYx6LE0v-K7XFcNFbLEANTVl9yylA-4noOwj9RQO5FP4L8E0SlcO44QofFJakV2Meg0oyPxe7EgVha0cZstq51tjr_hObmqjAx_ErtVZ31lki87jD8RJ_CLc0HJatL_fCiPOCgf2hDSckP3SeP7tm0qlu2AQdTll2uyzpZudg8FlKOnD_AbuYpXs_EzXci9I-mi_R4Uyr_NfKaMQD9gQJ6pCGLbd-WAPlTBKoLi_3jKoKgHzYF1GedjZb4mSWhRzItDnBXZv5pkxwlLlg1h9L3S43GKx_b1IBqmcnOzir6bX9RZ7dSFp-K_FMfIX5s7EHg0GEmJYwt24p4veL_oEP5Nc-9h6ZYqQIjG_L8tY4_KoixGgS6K1j2EKuSPfqmyKA8MCDNtgivuKMz4RMd7zY_cUltxpCtRmTC7_kv_yRH-DZZgopjbDo4FiO6gCEKe_loK-eGxfJmVPKBdIq27tocf4ML24HY0_Y', '2026-12-31 13:45:49.289+00', false),
	('evt_725c910bb55a572088c16e35a1ce6cd7', 26, 'access.changed', 'recurly', 'gone', NULL, 'v1.AM5Z8FfIz4rUb9Y-HOttCqi8WOSh83PZaMPiaBi3ES3FieGhDJyNiD9vCIPSw_7OeMmGLFNoRC_Usdpv-xYF7szu7KXm9PYLs-gVoV6wWd9SSHQGsQ821sirvNSEXv_bl8y0yWfcAhGZaexOV1u3gAwYoEdPyPkAfmMvF9xWcDtZpkfg5fxdOSnrZRuHyvfBKvaaClBub9hrYrXdWL1h70lUI5jnIfTQzAhiZ8VKAA2DescoBePkf88J7vhtI1UURm5mOxge_kit-UxmbR7GLTWq1QCcN4j1w2PqJRwXw57LIuVdZIMzMcWNiIoSXa1NpkpyE4t3Awe8fyYdDQj6k_lWBohyyHBEnNL4kKmmu6jCUd1b_S-qBp-gf17FUNuPnRxfRI0MqVPI2p8f1-xFKDObFTnfV--qQahnIxajaCHQ9ONfJKucKJSWUy6fXg6azFx-9KDbDs3Jx1eYCBphiSoJLdhhIN0iNdsLAO7VCN18ilFnOsaOls6muJyG4p5W5Uz7gEC4cX56hJ3jqocnswJubgPNrN_N9d8cibVZWtVxfyevXperE0lKR2WrLJZZiu2dnFqfgMQkPYbWda1CbuyCL3f2F9Kw9BEU3QXzulCzq0aizlMTptkBfQeWDIwRe_p7wFklVIT58KP-LZC3rD5UUpo80XZ7NB0jizJpTfRiUO--oltHRp1fy3gZ9o1423mayiOOSAX94oBT7SdGxl2vEOD-oYc0RKbDo2uru-5cOuM5f1vg6a2PC4dblrvL0BOWROsb3aZtfKQt1Oz-fYOwe1GCSpROZEjk0oVN8_Og_xq_V8EHEpqeICuOADEGjk54UgN5ojbnjf-O-Li0SyIlyXBfj5YpVyNMtMlvec5NK85R0CLsRJbdd0hfy44RdBA_QujAf_MyFU3A4oemSQ', '2026-12-31 13:45:49.289+00', false),
	('evt_7fcb8ad6610d4c8832cd2e9796d60b92', 27, 'rebatepay.subscription.created', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_3f641e77357b019ff504222d', 'v1.4dpQZb3ZKUM0eC8SIOkZXwoa6RDIMJimlBBNYBRlcgXeqGizZwa1E6uq6bKt0HoM-In8QrQPo3qkOvpuYFHMV7FeS6WaIMAiRB7ds9eD7_LsTvAvjJpGA6Dq3T9Zh8_bTp52tN_Y5YZVzqAaBqD1eu3W0aQKvYCrTja0SnVfDTJzQyU7iFkXu7We5idNRwLiFfFCrb6orhx3Af30yJEvoD1kszdQXOpq4CeQeW2WDqVNlKjlXEE_hJRYQAJvRjSD2OQ0oRveBGzbWbou_icPb1vk9WrMMrqFSf9s1QivvZ3bPFTN7JvIwE0PUyLj4opC_ENhXlSuFnTyDnM19MV7qExa14UGJb0NCRHX5_71lxu9I81aDeIreTQkFyes99Lf3p_ZmRSCPYDrphfXldwN', '2026-12-31 13:45:49.443+00', false),
	('evt_8f003d79940b57e03dfaaaf99d4ff083', 28, 'subscription.started', 'rebatepay', 'cus_active', NULL, 'v1.5n3licTfR8ufXjwf1wPYtWIMYjpsp0MXFF9wR8PFOhA2IWeMMzphYdOOHh470aC90HtVZ2KyCNtWyTRXjCFUY3hfbI7AyZlA2uunda04-VuyVegeRtX71RvKykMZcHDi1PLAXQqk6PHMQUmKbMVKEbyGO_BWR15YiHxwMiiejMECz12MsyPMz06dB9j9gkcYgPtvbrgRMViXuIlurfUkcTReTeVtZ1O5bYO0uGIolTb1tJcBu9aPsyIL2W15r9uuIExsks8qWifMi8Zx4_QMy7gS-e2xTPzKrb_Z87ONnM7bCGJ_X3cVUtDwfu6O1OUIeghNCUHtjJQ_LpKUrz7L_TMVfm1Qnvy_9z3rGBlPICgN6kjF820Uf0Y3rEt_cQHKCuG0QRJC8If7yD0g0OVsMJ7PR5PjR37P9wgBMnsEsD1bwY4_ovnh0PL3B6VjImv6oEuB8OlwSRNaDSl6VpMjvqmlXENexNbIKqe55QOKBYbdVNAinDw0iAwfh44HRNsy-_V5BkOZ9LZztEsR18fIjTJqid2eYilLhptPL4onSRfG_ZVlxb5EZRKarzKKRBwHsxmbcE1dVipmSsyVHGLN_juGHZp0yxxhxKT6kzwGkU8ZWAZuHV-qA4yW-bLe8VKolW1suO_pg1-5bgZm5i28cPs56B3FXsBMf8suxniaOQ', '2026-12-31 13:45:49.574+00', false),
	('evt_de594f02967ffef54ed5455f54b507cf', 29, 'access.changed', 'rebatepay', 'cus_active', NULL, 'v1.OaUO653sOhZtIdLi3JbLOE5Sub7X9uF1C67LqKoIwOb-ZpebzTLJVf-ZcqhSJCUS6mIs7iJ2_zeN4rm82Sr-eUqfSeM51baJJzzGddFa79UqsUjYA3DJ5pMiKw9kfQZWmr9s9-NVCGeYz64jP3cJGhjHLBYxdvPwOW8tNDOMh5hiA0TgVmvPXsBE9c8VUSJowBtw2YE30ARGU_0GcXn5W00MSWONK7Mw6UKoHTacaGxHQO5TxW4DJxqCR7ywgoyj5kHOLoqx1jPw_fM1i2-kfD1mkY5Jhq-CptjG0NqJKxR-srbf6A8qllLckM8ug0MaV5apAfKTgRMvXUy-UDZEBHVRSnEKpKDOX4RzHeB6PedeL5GYaXlv5AmFoblKxI6rVmw718sN1JSDhMRqvlR3tOXd-bTZK-kqMGDeNWLIIP-6QojtsG_loNvAa5JpwomuQOsP3MZy1FzAhX5FN8zuo35WQtUGNAtbpM0cwNBtDPlTnXqSzmMQEL8dNq-yHyk_QVJfqN-Wtd7n6LfnDGari2pj0ecl9-Dbp7a3Nm2ygQQyiii5llE221R1Wvnx4ZdDwIvCIspSjCOFCqkrKCJ8SnpU1_t1lfd4TE-lG5EApywXIwBRCfQPees_aL4Q4_Jjowo_l6EmEnO5IQBmm03q228JuQKtS5ictWK0Pb8MhhONC-M-xBP9zhcas2tPstEfP7N9faUEY5AWDxuIVOrO_6Hwi9vCSTb-XybEU2DcDvMt7AZT3aoVLt74GkIrm10wQ8yrzZCuojbj1lSQYbXqgAze6KuHM5mv-0HB2CA', '2026-12-31 13:45:49.574+00', false),
	('evt_f8fc9315d746cec5ac1ffb56e4a333ff', 30, 'rebatepay.payment.failed', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_c92fd3fe49bb46a366cfed67', 'v1.Y2fq0Y_1s2Jtb0CXCfIqrSFfir4Yz8p3oorbMmOCFE0bfeUXLU2UKTTer4HQxzIsjb5L3bMdllvrZB_9G4AqnAJQuxLMvBt0lDdS8cbOSWWcmDo0plH-umvOfE0WmHfo0NnG4n5F_ZkkNNvmi3hXnSfm8KDg67ppze-CsduoahpR36itBT_btPf4J8coKjpV5QhSSNNvm9PUhL0l0HHS_p2cTvIqF_RwEVWvSgZq_sBXU0FRFN0kvkw-DCHjAnrCqlTYP0kPMgGhV23RAxmhOygZt-gwQkZUfWjzfc16-Ic81mh3h9NLR2rjxGCT8P2Pxy9UHJtUueuKBmEssoxGzoEsdtSvA0YhOjoGHVAQiTDnfEnTKSU0a3vstJ8OtItLgFmxa7Bb1HvLZ_LqZiCDODFta9q6fXG87HlJtPiLmiTOZA', '2026-12-31 13:45:49.793+00', false),
	('evt_3eca145b7c157d49a1739b881e93f62f', 31, 'subscription.past_due', 'rebatepay', 'cus_active', NULL, 'v1.fcgY772nO3tLLS95yA5_vWEmgMcSymGEd0-TbdzTx2Y5ULUQFS2Jn-5pQwAaJ_KeGnNBBWhYCiNzGWEM1Qz0rqBPStpHXkkn01UGK7pgFkVE6G-VmZWbsBzINgkS-2qr8aCY-T4VzwbMdRAoa_N5_U-xv3aiJviyy1ROv9ZNYbJB9FPKT0EYlxl9exz2X3IJ6jTcCy5lU6ymBEIpH3AH6yLXerDNcNsSAxUw33vMfcotwa__jRqgeVGj8Us_EOFqiMX304xZmHafq0Z26TLwnfL9xN3oiK02224Pcn4XJBSdBXHHLmyWvm9McJIMk-Fh4DQZGYaP-L-zTPISmumCZ0YbciBdNhlp3be7faK1h08HMX5NAnaXTJK3bRBNP-g_kl8nQd71rKXiotnbGoeEgjVzVZgDoEWo9kmhjfN1Wytdhgo91gNvf90BpwZxg8PoOnGPznPD4SdgeXG0KEYxs7wa0B5xMDFWDbzDCZgDvQwFTEMBx5zrE4Kt1g6pz_Awm0ekaYAA8u9EOZSSlBOmAS-7MGWuLoRBF3IZt1Acc2d_XaNS6y_aDjhp8Sj7g3Xu3lgybWbQoop0ixMU3ItKwe9qj_pwZn73Oyu-bzUxkSUU84Pgu07uvGT-eydEVOJ9SAsZ6Pd-7uAcqJh57B3tPUVYuqofLzWujzGBU6L1dG7488V1l3NfNL1Jc9HikxmCNGtyASe27c8CMEttNvd7kM9xrY6RCvHwNO737MUVz9AWa91b6o_cdexeHXwQVVfndkUBLnfsDsdak7-fmlp2srKLYvJJGanj3BlY7jwtNO78XjzTpcw2qyCq50H5EbRr7qnEJV4zY3wkjraVuYBciK1TfSrMSUHZs7iqy7k0CwFc2RbRG9gZ4659ZaAb2N8JipqLuAIl9V8DEdjtAmiJht1WVlsZniSrRCs4snlJEA0OVff8SwxQcmwGBl0DQDsxpLF5PdK-x72itTR0mC2RconzuGmJIqUhmydbjF5_cdP32BKqGZ3j4Ed6w3CA8lhTailZpmpq3uVHSNNkMq9jFhZSl1IgcBKDTQ2kyZqdvCb5lY1ViKfZ1zWTvh6u8_3zvZp5b3EoMaRQYa5Eyf4', '2026-12-31 13:45:49.904+00', false),
	('evt_c8ca2e6c7b4fd75f974ea0a534953f5d', 32, 'rebatepay.payment.succeeded', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_e88c518eccfe7c4ac47a6c12', 'v1.acfKsDrqTkQsAlJoZPlLTDKT93jwgQXJVQZwZGtkIozxVM0bqVyARRRenfTyToZRC1CZoJgdaiwB2KeyrRoY3UVrrnlrNGeS73znJn4tlN2p2aDzZGm3phGfePTe7dT5HOgBLH_Dh_HCUPiSie7dNjsJsblMDNeYmYRhxqZ8U3CkOi6TOpJQM0-AhOShu95jZ7nLJfh_BivqAG-3G2cjnA_aqLsUNtXdn6Sgq17-VTcl5qpqImirbDTo_2md2P8GaCQVgtvRHG0EBXfk36NZbNrZr98h7JGAPfEdgRlkrRKOcSn91wELykaWCP0FN8i1qtcwC8OVkKXjaHmw-RnCB6CnGTq0BaPP3q5nTNcrUYraixT4pKdEGWuTsuuRMIO0FqFVy6ySgge2B5nEujhBfj5OOg3dYTXskQ3u6Q4cEC-POlh2AD4wqw', '2026-12-31 13:45:50.063+00', false),
	('evt_f5e98cab8dbee717ea772afa57660d34', 56, 'recurly.subscription.canceled', 'recurly', 'announced', 'recurly:notification:23c3105a-6ac7-4dbd-a9c9-760a0f9e0cc8-f70554fb84f4', 'v1.wyhhGwQNEBQgcLiSwWL4id6cNHuB83mPoiBxXX49j4tTzaTLD6eYtwnP9wlpc07uL0898fC8Nd4ThJbZdStuqT4OfGzxDYWS_lINLjw0txi_ZlorWrtpowfYnSW1qzTrywne4bWR6t0YLzkfMIcK6YuF4JoJ8ucDc2v72LmZ9U3jtGU5_W5rheyzctDze1jXLKTybPgLaiOEvgrzne1Of-EeE4mBz2n9qNTajNOr4VU8g2eKY_TkeB0USue9QcnptuaaR8AFWCI5iLVEj3pegkhRNrnB9-CSKTtlgV2I1lrAzBnddl13ooyt4vTZGwiTp9Nqycra1-cDMN4FFGVFdYGoAgyjKF4EMVPmFHxvk7Tn_hJFiwyAkLyz54QY_RxcsdJdYJZkfQnxAfy1F1NmFIKfYie0mxIuXd30ftZmP3AhyvrtlfQAAibXxO-yvOctbOIEvE5TlqS4OiRPdF7UbjMU7dQpJsXhEAwd__UXEalPxBNfoyi5RvHr64k9TCIORLQ', '2026-12-31 13:45:54.436+00', false),
	('evt_dc19fa74df569fd142d1b09c6a4fc4c9', 33, 'subscription.recovered', 'rebatepay', 'cus_active', NULL, 'v1.jlKqrzLTAS007FQt5t8TcRIvC9V35C4YEmGFtqNijr4Z8w-Z-tBBZNFVqqfdaluKzegBQZjzDVF7NxE4OKy4GF70PSdFBaUdjTybsV3l2kDut-YhRoAXMsteR7HAGaXZyWuh32ceAe7KOFLXNzmKG-uKdaagUlycvTvArI-khwO-Dht8QlKun_dDJtxeFzrZ52hOB-WUziV7dGZtOSDaz-HgY7cGDTTzJ73K7w8Hq_XxPiwCx3wV6U5taHD1vc5oR7rtsJuyu6L660-XYnP9HKfnLpei2W5hfZ3xVl7FtHMA5L-tup-rh5WOaeyVVcccA9SekavtFefxLZldUUSd7OKra2DWu0d9uINVj4CeiPxHc6WZT6SYec9EUYcCC4IH2oV5AtRRcVzmoZuLGiudqN03RErWXjXsY8cl-E4kVE4NYY5t0MiHIHtyZdoyloKbTmlwk0foDNrS1ZeGJGm6klcheNPdZg7ED7TyIdZQr3OaKok7Wte47oE9THuUJq_3Kv3yfVGzngoaAdCZZfizwqwUlz2vrLKTdqOKMvHLkTWq7cUSxbgbGjsp_SzLXCfEA2gDv4g4_14b8azZVIJ5Jx5w13f6FrHPDDTOCz3m2oUEn7PFxkUsKMu8fiBgKYm5gIJr_e-ic_r36Ty1LPAVZIso9DJAookmuOpnLdfIgnbtJwIzOoq9K60H-jw5XBu5Pv4_rack8-MdgdgVT_eOY0wcEjJvw-B4jSUD1Tn2LsowiSJQM7BmOi1QOutVihT-VpdPETLgPAFMWJn1l04rak4jOL1JO4g6ahYoZrYe7vMBpoLqEM8dtPoz-S8tzRIJE_OMc17ei-kitutKuJrerXioDVreb_-znwewNtIkOFUGk-54UL5MU9NtRg16zzt1ZSdfRzDtYaV21_HdcJpYDF3u4kVZ_8jIdctGvphitX9q29k7ryfTSmhJaStwDuLOOT-Al0F7lPWbqJLCaQmp61S_Fkm3lzZ2yZXG-sQnaMOb_fg5g_HJWXcKe6XREPW_4Au0D6BzqHaQd82xKN57przZtB0PeQo9SOKJyivmR-6VFbUPsJaMyEytvxoX1W3-Z_t3H-iJSpv9osKGxHs7', '2026-12-31 13:45:50.166+00', false),
	('evt_08a7149ae74f5f4e8207c05749e72a7d', 34, 'rebatepay.refund.succeeded', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_b460d23bda4d605d2eb75255', 'v1.vbuxXHh9LzwVzK3mlJ1500qQnZav9k4LvDTSd_4eL4NcDrtjrey7Bwkz2zvLFqiu01wEPIbeudEs3g4s75VofbwPRiTek_hMLkvTfZHwSL-GYVac4fSaTI6sDpJG6h4H5dCU_ZtQLnf_BVZsWVQ8O1mBNgub-BE79gUBGNpNZQg8-_FdWgwmoigTilG_Fo5u2Eubpr8ABdImBSoxFlj_hh0U6_C7m6jWduFklhAzsNpXxov4wlVCzo6xMIDUVxU_6Wl3PbKE1pQms6zvXNwoYEtSroozrlflZoe3lqy5gCBGiqgX9uU6A3DryGTFlozFPOfxfFVkQigJdx6PbOS7JgeWXxs1MtRNqKZLYKY6bSWkVOArEKDVC6SR9M3fAKF02GumQ5celDFuQlO8oFoAQOBwgHDXRHgn_cNSKCzKuXymGXeVc2s', '2026-12-31 13:45:50.317+00', false),
	('evt_28c683fd6aefa161b63e17a5d001f894', 35, 'rebatepay.subscription.created', 'rebatepay', 'cus_late', 'rebatepay:notification:evt_3abd279941323574e477566b', 'v1.hPpLWA-zog5J3IFGYgE9lnQc6rRWoroscZnqXlRubXwX8S3auzGRjt1Js8uGH_5K5tQiCK6AWA1oDBeddk-4MxxZG3BK_CbTEeo85QhAxWefulbdcKKqo1_uqEHGKeZaBl1kRtI9Op4iZ5-fzUketWO1uPS1NFT8DuEmfYNLa7UoSPwup0P_OorCk0V1RTt3TKxGxRmodMfQgecBS_wOD4Jet_JBZt2ubZFyturXRPwkOaSGuxhk-S0iutHPyvI8Ft9ZsgHPswL0MKWOx0x-TOv0RHnYtf9rU7BHLH2CU3AHA1v7zQkxhE4_CKrehvkvRdVlcMhd-Rdo5kOVrV2s7ERam-xOjruGsXBQgwJkFiMSF_q33SVSgVBVRm-ybha3ATIWF1SbWCdHz_Q', '2026-12-31 13:45:50.475+00', false),
	('evt_4fe96fe8950d0517228b4b4202db0cdd', 36, 'subscription.started', 'rebatepay', 'cus_late', NULL, 'v1.uG5W3erY_l0MvmktIv7-8cUWWFiYAKhpP40vDfSspHXb-hbcFZokN0Co308GyEAqTTNd-cEmCbJNEX3zJFc87SZ5Doxogd707UWUD6cACYfEQgay2uGNX6PnS_bDmwx2BMxSH8tFNKQf7D4dXcKLCbHhg3btXYn5p5mPTYkhZ0S57YdfItl8N1QeMTFqVRe720sWZQymsJODotKE0ZESJKBH5D5kPS8QvBJ9uYQWD-FNb4fRTS8xiutGO_KVfTtkylMycgwCbnRi9WH07bZeSEE_H5_utchj_Kr6kf005rwvruq2ON0B720wpKt_jCk0dqveOGVjToWYPr5fZ-6GiydPs9gkBXOmxjcRypNChzFXADrfmJvgUaRQRLLy76pH5ECnPcQS-6j-Gea3PgXhJJgX-92iNYUD0xDlnbVkvJXIBrCe_kqvdeEqqtwebi26tzVgDcKY8sWRD5Ef6n_3w5ygYaiu-n3dmzPM9I_JFU_ZLDf1SztylamLFxJTwqEzVp6jBnWdS8Q0d3qtazb7inlj5wiJcAkdjZ_Knn1wcJW5K4N6Q0IKDPtwHlwnKpsTa3jXLeyKVAWqVFNWwfYbM2LYcKabwyf9vahmxkMFZbqWmN1B4IlNSGwgAk8eN2kiKwcknfXx2Hm2z3yFZ1Rg-gM2TvQ0cusPU_Nk', '2026-12-31 13:45:50.601+00', false),
	('evt_f243772d674d218e2a6a0ebb67b22a17', 37, 'access.changed', 'rebatepay', 'cus_late', NULL, 'v1.gQVeeSQlU83ikEAekbLJx_cGYyyR_r-TFUGDPsjv5A9v2pIXH9z_Y8R8uGw9-45fT3Ao1yM6Ymfw6Zlmv7dKgayOCsC0off_SABHAtwr9cN_Hw6BCP3rdgUZVTjDnDuDOSrFgRDCVnlXMZ_Is11QseVumhFKpHIPtWyBDWrQGl58jKcWbaO4jlEQqYhM4xlfi_GF16wHXY7dDj_l8g9BQHliuvyOHBTLXVlqhHZ_HzRF8xOERRy0mJ94YfOsXs-NUjR-nHTOTqZB-OdaXmL3Uw0c3NLNj7OPeB6OLAluHmtNIxDpmdIZf79mt7N_Z4gpQPn41fzPXYpj_9qip4wl898uRnEOF3UeXfMTIRpt6abwBhwPCWkwBkmeluD4mHdPf2umRdIziRyfy7JB6z_7g9ESASWHm2YIAcaTbqxJUdztrpyw2bG22L82BNIeoIvxSIJYzD_-OzZfmBRMGPa_Ta4-2fD7jDTVfI5marpnyGOjIRRuBy66bT_VhpsD2lhxtJOJcyetlwfSvFTXpOA1itakLU5-vFL7kDLwZ8j9Y_tC-hEWdPbkQzSA4D6ONgcnkXC9ar2U-qXcrPTIM5XnnwFDFMambAmqFtI_Kcz-NMMaEy-kdz4wXCPfgJLe0InFi-OBInjyHdsi8ZZ7RWZtvx3dACVwhVVIa2O3mDK2A2CQxkj6jPHB0XH1zykZwBJkyAt5BgYVwoj_9bUQrHKpkuZlzexz5y4R-0yhs-5BmppxzjkL1pmLbTxlyIv8vUiI1vluF_WbUkbIQHymye9hyiBknDuauyDGkQ', '2026-12-31 13:45:50.601+00', false),
	('evt_80a3604c909d49377384ed57c3b0cf53', 38, 'rebatepay.payment.failed', 'rebatepay', 'cus_late', 'rebatepay:notification:evt_8bb860bc1c831bc2f80541db', 'v1.fyAQwc5tOsgE2Xxx9Ysg1USCGMWBu2f5BGUt2G1awtqh8-OSnPuRGaa5WcV1LjRRygXe8kiCwPDO2nvvPEh1cRjZih4_xMdj91TjGkz3oksNI5_Ith9JVT2i2l1Eju0RUG4wvftN1mO3zwHeIjlRyuLHyM5RqiwWMfbV1ppyAYLM9Q0dajUC3_kCD1CeAws6CX4sMTMgo5nOfibnDuFuQDf9jOYIlG9s5vfRyNxWeTLlJSocPbJFZ_qgtlL3uLxgTomWhwORDPFAcYRsQ_IwbvohzT6kWg0xb43caf15AeGfAG-EZO44NEPcFfYdMlQN19lfnhFRjgPHGeSx2l8MA6PUk0zF8OLnViSldr-wWyfAH7GuaKESH6SFM-I3vL5gWMENMRPfd9bkA0F8gUK2w3dwgvMNvZyq3jEGv5Bx', '2026-12-31 13:45:50.745+00', false),
	('evt_2b8ab3915562aead904742ad3493bf78', 39, 'subscription.past_due', 'rebatepay', 'cus_late', NULL, 'v1.EIIYFaZBqDhQ_Y0eUFkHA3swXSe3UV7PoqyC8jDDFCTJ_wiBXADHt14xGTRatv_AQ6DclL3abQCkCZfsFc5rJIR7o7nIBWLz7XDEJvEUk0j5igFWNRGZZX_c5lFFOu9EPev5rvHTbO2io3mn6FG7QuVt4j4lcQtp6_PhdeWAS4fvMdD4ATwvI3IC0AvwYxrQWv6iA-whQ1tK7KeiRHc8jKP5pi4FjVLOJfnc7eeBeiIKd6gB8vJGOo6zasV4P9w8n6lkjO1rCaf_aRaXODkyIAXWsgNo5LqszQ2D0K_qVtnx-HbaanW6hR76UtrxpeRmNu5oSKURcD3dvFXKf92OUI2uJYq2cg54HI5rj1UtCgXNbckEHLhjDkFkwwRttR7MhTVbyZnDbA_F1mkw08dDwhPw3s-GGoCYGTy4QUUecajb8IZXhS7ba9-GJ20hVouNsBSR-Hdza42Ya7GRjbhT7-tqXSYLf2HXejjclK8SnoE0BpVikYgFlA9MqcVQNNWd303ZxNGin9D0kdYLUGNKtx3xi6USMMR0qMU9WYsUO6FgNhDVP0AOD2J4eHrpknQ8T4mXr3lxW39IC7uVwLZzxaBNNOz60aYCMmMtjAN9vMfZY8ztxhbiMfBLqBt46rYfdaOZmg630FwALWj0Ix-RH6S-TnCUzdZDTNNm4klxTFzmFLjWZWlccXhvQ-F5LFIzBQlecrsIJRJF8_-Q079Y-ubWoJAbaYoH5TJeGAFNlDNEIVM-ojLR7NxUX1C3jPbM3AwAtrta0lv3PyRMblA0arpQfTeU93LVYzz9BjEzLMIFeZorgOCvmV4t_681777OKnwIqhITeMlPJaXgQKpopJxvIB36_HZu0aCdPbmag13oL5YNrLLSZlC7bSWGE8WAZgtZnyIDeJ7tV3DAXyrj9d_ccKtLq744VZPF3_kjTJ27GsPZ2cpdXu-DwI_4GylQujiFmWVoiJuNvzt7vs_UdzsLbm-01A5hw-sMtIAjfMRBk34-cvhbUu1-nnfZXvEfUeUno37FeYItN3jQS9C30X8lPTwVj_Jypzw6x4GuBIB55yrdBI202Gq7KoMtM85unY6NwizL0zw', '2026-12-31 13:45:50.855+00', false),
	('evt_e4aff3b06ce403feeaa28ff4d0606140', 40, 'rebatepay.subscription.created', 'rebatepay', 'cus_leaving', 'rebatepay:notification:evt_8c521bd3c952c92f4b5de789', 'v1.tffEGF6Al0kRPltn3SNB5AQUDub5x1JQMZEc6FkCYNmEHEtI6rGZ376JxsLyZIlhYudJkFaxs3v24CGXN5Ui3GVhXzCLsUXuOMgSv5cFhFFkyKqt7bwfUxi6YQEP8aEgpVqpLL0CzV7sUgAOczQxvrlLHKq6w1T_lSgzcIph59LMOdeYka4bTkwLONNw5RDkjUSFuXttOf_A5RL96HsVL9PH6Xi3F453igsc2QmjC1ybcfuF_l_BC2TZ0NqWJtoJWfvM_r5qSE1ISzQTfDkws7WtjnNNfSl3_3jF3GIuXGTS3FoWBDakHtH1d_ewriJJBVYYjh_vcyx6_nScxj3XREdhsrak0UlUk8kPOg70EYkKTPnmplccD9u0rS47HPPbCZDTlVvnFP2cG9jYA-7saBU', '2026-12-31 13:45:50.991+00', false),
	('evt_6d2b0429c3099e0349419abccef88b5a', 41, 'subscription.started', 'rebatepay', 'cus_leaving', NULL, 'v1.2q6RmJngD9McQywV9YtLJwZtA84nrtqv-ji8Sp7ThxWWBG9M7Q9Tj9HA3HiaNmtUNJcQ5e7HH1YANCT3YpdmUZTr9u2G58H97Q3UWih9wnT3rZHT19i6lBt5l073wuExg8OQT-k7rOq_Lz1ENKDHwcnNo--W9_mDByxDNEOCE4YbtURvXgtDtga32kacxXg1OKVnbVGuUzkVWv0jP3OzpmInM-jFTWtaOy1aydI88xxVDTVCwW5QcNd8nkF6UbgHWjq_50TVmHTJYGyUAzmWvcl5uwEat181nZOw5cS-mN2_nvYTE9GGUk7hiWpHUY6fcnt1kxN5MgmhmTaPdwHBQelKfiHoZwJjNN-6bwkVFjglg5qFT8B22iU2XbRwFE8pcLqEsx9rL1nYFUQy0WQ1JlaHoKEscvHaorhfYf5SaI-UINWV4O8E-KPlhGXW1pVBseULr2zgpu6QRNpl5PF5gtYcs5WYjuWSUaitDo4MoWzln8hhzDm8nMuyefsK-20drq5jbJrIAXTkcY7cXYvFYzX5zPWcWrtoaikmtM_3qLgRiG8yOkVJEkB_Fw6-v_vvFCsTbN_HM-FkpL1S2CtxkRti-roIp47_rSToGXw3LNJu5m1Cuyrhbt99sQagZvOjQ94lU8s_WKl9EkBIbxzCtI7lXB48omrHpJrV-f9bUn8G', '2026-12-31 13:45:51.112+00', false),
	('evt_eeb219d3589c0655f877538986d4f046', 42, 'access.changed', 'rebatepay', 'cus_leaving', NULL, 'v1.swYe0dKsGpPrfL1kB38futEJkN7zne8hdhba7VSPo3rgJ8yBFaw3kXf3CeWpwx7FvlWll03YA_ki3Q-x2thSbDwxLY_ox71RjjtDLIsXyT-kVK3Cr6otIrH0LxfGALZ7a0fCTg0m1ujYHbINwQ0gRhOlDxvE0CId0UjhXPxZgumysfwMsNL7D4xgbBmEN3b1sKQ4RbXLBJb2s9YCXu6kayWQplAjJdkjBU4j_G2DCeyMFNsXZb38qvvshkNRsXT5T8nSuMtRKRmqc_8H3VsV5SK6bKbc7fVq2uxr5wDY6JFycjqlNyKuQ9UQtPbJ88ZwN92ywwXGV6IMZkzswfGStkarM2FZaWmsLFX9-nvFvoGekRT7YaPER1B-IOVL4XYx3HgIN4ey9Co71VPr91Fh-0qe7JNM2EzYIaFKbnTnaxxx2vTowrQT_5KjSMCKF-sLvZd_NZsYCc0DgN9Nte-anTI5H_fUeq16jcEIpeeqVk_x6MooyZ-NafGBlmFDuKXhpv7uR_26WeLV7kdsv-ylm4CkvgBzDp-Ri7Jeuo5osNfT55_6c4ImWTDO1hTSLYUzFgY8_JpHnAohsiePo1UsG8wHrmb7B0K4AYsoUujBBEgqXDVEhKvJPAvRrEH9cncN3BqiBOF4-rzeb9O_ki3WWHEFuEGm-sdadRwMceqHYaQvJB4-PF2j33vKTv14gSFu-tqEn4KMT7Uwc9hIIieQgRMsDBl8ZWRxKQ8kXHOQPVlprWALHhDsOv3kBUfMowRaQQJFfHMJE99qD2BXiKEeRYNJTbcreCcEfWwMQUV-GQ', '2026-12-31 13:45:51.112+00', false),
	('evt_4fcff1c93c87ca903a6880772f9e1aa7', 43, 'rebatepay.subscription.canceled', 'rebatepay', 'cus_leaving', 'rebatepay:notification:evt_77373ffcd31251f7746aba21', 'v1.KLL-6RW3X1HSqdfbA_bx1eNtxtMJd0tefN9A3NEk_aeg2e8vy2-d4UPEovEkJJ4mg01xnN0VGD9Eau2tk8QsaNs0ghzkHL-oMufRktV8Dpwlo9L84-tuoa-_jOQNyhVuaPWmd9Q0pT8oMB2gasFIzVZmJPFXyxfLWl6zKZoH3U1WBARVnokEYXXQU02AEkC2uDN1Dy_VDh3E2MBCJTl8nXvbLQcQVsmHfOPvbrCeRrp6Gmk2d_skzn-hKaUu4YWFlDytHSnZE4CtPHiwJpyhb_6SfV6k4ruXI7yPxWOgOR6O9wVGe2uteyFALE2dseIXVq5MZ7VtY-e_zeNYkh-aV8K4lNIxAF1cETW6mkRkmTnQ_Op0KF10ztDlaNNM3lUECELgbsrP5o1Sb6LIuv7u-WYpiA', '2026-12-31 13:45:51.248+00', false),
	('evt_43bb4fc8b97392d89de01604210b00ea', 44, 'subscription.canceled', 'rebatepay', 'cus_leaving', NULL, 'v1.VFjm_lK1eQP9SIGHyngY83KH5y4Dw80i-lPRzhDoCRyvWrRxfJ4SkdJHvL-U4arPerNzwBPlCofeFGGfSLZdq3X6zk9cQIJSFUp3939FG5RBmg53T_UwGwZ2PldSHDSOMIi56V5MnCbCgbVrQgMD6klOygvNTe9w2Qbqs6KqNvp5GKU3KQMgpSAOrVfSvVWWdcoRqfqn6s_6Gz_Frwj79kQSCkRbYETx0Do-YXN1PNQpHIvIUdOZbl2NbTjgDAywVZtHOIeGJLd3bP7unF5tZk5gCCXI6Ndgj_IvfC0-9JMUxitRk4g5CS5r-hT8mKxyqARmYja1E6hr6saHPK_MWEcS0Tziv5v0BbxiiLZZiEA2ZwPS2YYI175bmSGtWiJVXqOXasy2q6M_NFo-UgWjBphDpXcVXU_N8JUHFDpg6jBwpN918nCN98sVxiWdaTxa_A50IRX7IFVB0PaFEqscvmjZQWPxDw8dNbzcC09V2fNjmhEC8cpc5mxdd4ZkLXCFp-ixMhujmvaK780q-DF47_udIw6zhYFrdEUH_eH05kFSmXBIX-zWZ7xl-qPwpe_kFKL8fJaQRZNdrc4HR3nMnQWK7os58vthLylRPQdfIMlOi2hSGZmt_Fw46SBNnDDddZmS4pQ8pb12uaoqoJNsm5aUh7uFlBTBS1x_b7QOs4xVQnKsVnsbhKfq27JBGZYTIMoPF2ydh5Aj-6f3gkMJJdK85TVTl4xdOb0ZaPerQsAx49iaNeaiiHTUGcMYDf4wdND7qWulo5fD7RPAox4ksl4_M_VFcso5RdF1cSQsHJ7a_gqK-QZ_A95UndDolxCoetedKMFfrlW7ugn5WexGdDjUsuvTY0pdhMdGOumQCe3zLers6M_iKU51HZCqnjDnRAGu-lcZznwryssJgfZm1hSjXlmGXNsF2s7o7V0IPlNvjTN7gsHu0Wl-JWo84U2Y-zeJMiuplUU8aKDZiuCs6SGNtBgoRR42faySKhPAAjcqkP29VvvQfC6infXkVYt6d_bGAxb3wBvNeQMgH5p7-zVFgjrNSIbAM52NDMuTOp5IZa49gNBauxmO-twvHEL8vqNZxVXEBVXwVAaIuNvplGMDUZby22ytUgWyr1gYckn33dh6AwJauFLAab_xplPRU2ss', '2026-12-31 13:45:51.369+00', false),
	('evt_a7aad5e19180bf3ccaa1dd4235033f71', 45, 'rebatepay.subscription.created', 'rebatepay', 'cus_gone', 'rebatepay:notification:evt_dfb306f8c2880609657dae12', 'v1.qzHp6bawWvVWrP0dnqn675bpmjsCxM4SWBtnF7P7wTJOSUuUKcdgCk6WUj27UrN3Zs9fKVeyzUNrvyPsZekST--JvMZXJGAmC0GfpjdqFRzIYOOtRJx-GBD23lCFhWki9tWB8-jS2wofykk8oIxSkis2xrTSWc35c7WUDJH-4uPNn2QavpkO-uP9K3-nZalrdPr_LGflaU2VyqejR6Um-KapZBayCPOYuHkJATYMq8pFS3MgaR8yFuiZfSgq_RLMHsTP9mRG0FWOAU-tqxFkHPz2gSFB0fYnFOZ6wctUvYQ15AGxxfn1dMGKUbKFBQXqL5NCI7B8SWS8qo9TBhF2zbD-x_GH9fSfFei0-jOqowulUfsPVYDSatXWN58u3KpFA6q_NZ7FVTsCILo', '2026-12-31 13:45:51.512+00', false),
	('evt_fa9c37e2b8be3cc94b30417bec97a289', 46, 'subscription.started', 'rebatepay', 'cus_gone', NULL, 'v1.DBSd9Ip2zj46rceZH_VPlYIY0mZv2-aULW7VZhlflEaMvH_cC1-Avnl58j6gTRs91MQhdOVqZoipN3A9veo5augndQX2QWnq8Su_CNJdnm_B0p-8uY9e-xxkmP5Vp8MWsjv79XtT9qjoR55KQy_NajtzeGS3iM-9gqCs0066_W4WmeFV8RBn_mg2nFerBx2ozhg1i4pU3D4tjdb6mXwOkL_prGyOBK64sazd4pbYgUBR8KNCLipTF87viSwHbURCPOt9muI8dHphldr71abychbmFFdynnxzuboBxuEUB8U6sGHGZJAaltvkxIipzC8Q11Psf1CPzVRzcYOXDgJeaBBCzPFGc00Lk28F23TdjoCjlVuejiLSXbl938DZZ_X-PEsCrVW6Pm_rjuM7MFIGv2yaMRZHnAGyvd1qB0YeYbwLM8mYbio6-_xBpJYby_fSM8F_vsZmDt50IZz92yp_RQXQTQurkzzy44BsSDxne79dKf6OG_3UV93vkeY524xqzXYDzoC-RpN9cdKJNn9AC5lf8D04a1THS97Y6miJfX0yspjmrfVTJC3-Avt1vyaYnjN5wx7Mm8N5RnaL7h4gLQH4jmPBlsf3oq2XuS2S_EFFHy1zB_yFC6leim-FLmaC8A7ZD5KP50_2flLdNhzVZEGEwNHChQxIjWFh', '2026-12-31 13:45:51.636+00', false),
	('evt_2244ec5268498a46590704e67664a74b', 47, 'access.changed', 'rebatepay', 'cus_gone', NULL, 'v1.gdJXa7ARjPF211MX3Ze2fQrMBtMpgG0WTX_lcoEC6NKZnSngrcA2r1uaxqKrzESXzedEd76hSFgXUplDvyVRLYA8Pvy7-zd0H1slwCbH3jABx6daQ9OllDozCYVQ1zG0rEzk0f-W-ybiUybtFlbtpgzsyJJ0b8ewAvoKIUe6q6gMAFiamY7AsjNoPkGMuSOww_y0uYGYSqClaZFlTHDtd0WQpju_OdTMveDemeIhB0cEpRm_odyhBBGBJ7R79akHZsRKsZflCJjQwFzs7gzXUOYqbMZnYtdgHOuLqHTN-hEyh579u1qcRHlepURQPeULNfIDC3TQMmT39itX18SPfRIRhRTwMfjWu0EAdweGVdvkzownfPXqgyS9XxDghTSvyZpgY8Yo7vaueea_BJrW9pyIBPGqzHvMwtg8Z7PvJCZYGUm9vn5PCheI3ylWp9t-9612dr2uUVak9Z1anN3iX1feAKOiC2PMCuj12jJDQxbnt55YZMgaMqbz8KDFyMNbjF5TnQBwpK6wTzNlYbPweYc6WI5EKcJYoHhAysdDQTg1WzvtUnduIYD8rI7TZqF8rOMsRn8_E3VbbVrdX6XT5fWvSwEIfMrwoDRC2f52lS0MnJVxbZqziaxQDbNpZ9qkR4g67ufYok0F2ZF7_tqXoVIaSGZwXgqbuUFwufDeIdA7vTmq-c4Zqlg-gLut4-hK54NjK42ZhoPR7Ok-MbqG--Z0BDypKM8JOviolzJ9iAQHAHPYQZj34VeY6_oXVFGusH8k50QIh6FaMLfbBvm98NBSWzn3-g9s3A', '2026-12-31 13:45:51.636+00', false),
	('evt_f23f95d447ea52370bff088d73d989af', 48, 'rebatepay.subscription.ended', 'rebatepay', 'cus_gone', 'rebatepay:notification:evt_fdf829d2ac4ebf8b3e2c04ae', 'v1.vjfErGdHjT_45Na-HaFYpM4QHv_b7JWPRqO2Ij1zxRqSwi8oNcNBvRY_Lx_z2PRIpzAupvSZOxjYYqUtH4i6GrTCGbvnIEAhPcacTdxe9lJIIpRTk5iQ2WR9vCeJH0AujZ5YgrvSzJEfCJMNvrJ0Qm-1oYQ8HPCRX1yTzHScVZnzwPLXyEo_uhAm32Aa6CJqwA2ceB5W_3ACcaS2-SGlkWxWRK5nqgPovLjjSyHAabskHRVZ3MapLD_GoPZOtTtfpR3z7XD41vWb3fvBaUqdM7GDh9HvyHguXW5nRHijSybaLjXCKZRGKm67uzJdlbjM9aYUnvwy7YUG2GefRaTvIJvA1F0osh4SNhwuOP3nsw57qEwcB58cyLMyl2eVinL-Ga-kZjzq4g', '2026-12-31 13:45:51.787+00', false),
	('evt_3ab4843b8f243e4be713a52937dca4e9', 49, 'subscription.expired', 'rebatepay', 'cus_gone', NULL, 'v1.P06Mkiwfcbq1G8vWAdvrvlZWVaHDLK7EStnUWw7QiMldKH7BlgQ2zBskXFd-A3pDny9f4RHhmtYsqpkST0FzN4j_GVqKM7B0QrxXgywVa6_DVmoeL5jntbv8VbSHEUqt8AsFCioWagamRzbuZ5AbbB8CA17gUvMomVEbfCKSXuuJQhZXBI1k4_AqinviMPqVILC_Ysc_HMPKCtQV6fR2V0h50s8VhAYM1PDpEfOWRBbGZlDE5yyvbdvX7m8b0oQzcYzYGNrGSxWnKGXqFKYiPchfNkdM19JEU3-V2p7QmxTYqEbGRMUDxRie3Hilv4RXsw0tdLfTXgBLNlxqgPeAmSevwGX-jhm4O-6_olsAXAbdlhVKybJNmhoz-w2rMxVYfScdb06sQevXANFBWzsSoqCDCzvWAGtGnfSWo-u_FU8J4LMKPxdXhSmYGwyIwDDf3TwVyLY7AEbQzEEgG-FvXHsV4xd9L5cMaaBJjanL-PK-9Zdpz4De0JJVxxdsHV-KGNsNmwOuloZZE2Q97wytnW9JjNEueYJqSjbGpN0d42kzfWN216ieJ4oJcYpsi0tGozQ_gsHswtLL9uHxR2BsQA-9rO42D4zZvsefTWCX7iQ6USxbcBEL09nwIdAMFCz0Xd7QZ5PaOkB9laItv49BT8B-YHjH0DaLbnVIutVsXmjqP_pPAjIdhk7EfuFg8xss_ySv0UY8S_pLw64qXSBDksC8wDoTpvpOoNfbzONSYj-0wqxNEatV4-9-DvqvfypByzux141qkOHl_9mdnx7WL9qezp8rGA-w5uK5n3eQ2pULv_MK5Vyf1vPZScP0q5BNFQu9tSpDg6oPmp1if60rzsZaBTi2I9_y12emXWvzUbWUMpwG7cggwycA-EuA5M2yJgdVN-McC4Gtk-4dO_5aoqxtlWIGVOIkHdMcUKpPXvq3Yn12qH3n4ObzFuRTQ3852ymKdjTt2goXhMNXtz8CeqVukWCs3fTBS2qC302FmBiEg8-aO6v5E1voCivnIOmKxbPUlUUyrbbBbMrsWUfg-5Kbj9ffjiwzZw7b2pjF_5q1HtofT8g4hF0DBIhhgeJC4zZBJ6sc-m9e0E6VFgqlEZtMGKBomS9zgLW8_yqk9G6Zk4zdQGggdcxieOUEwfBmgC72WPJk2OyQEK2tvwzs9A', '2026-12-31 13:45:51.897+00', false),
	('evt_9cc48ac26b8594885c7d9ad9c06346d7', 50, 'access.changed', 'rebatepay', 'cus_gone', NULL, 'v1.GfuzJ-DjimHKzGE0mgNbuzTFux-g5KDxwlp0auU9J5eIF_swpeg5v0T3zrwWlbqajvYXZrZlzcKGNiGrKSnh3tPbQ5k6Py1qM4-9kQazP5Yo315JEEpwg-zM3XrWGcRxrlfgUkG_oOc71SKEIlxbq2H-Xmw6L9Fk71C8H793aqbGC1bTzca-nMLWLJsVpf43I7LS7aeHy1k7SaU1Q6SnUsLGhQ43YzOq0-lQR6iYnQUpN1oXgTvpmn1jVx0BUUmAYEV8Uycll9W-dGqivWFLb5KsJlSFihovSr-WsvOBuYcs_QNmjM08fBHaeWIXAPLSsTYh7eivNGg2LUnttlbfuJDnG1TA2a8BObJIs6mcUtIGpXNRdBPeb1hK1GzpldAwudaF3EAtXXvbvTH75THXHIAoB-H4Q83gESM6Slord3Q5y6lnLm-mAMvDVEu0Ihh5wNjAa_Tk78g-S47vFx-lG0R-yPy0rB0A5sLV81I7lqy-FgEb8Pa5F4HOaxpWoaRpUeYFnvmMmnj3Sioqa6_alS7zIf5lcVwed1zxpM-MDWpx0mCjYxSXO-lTUakDd81GKqtC-xLDfwBMqNug6-LThtqTzlImB2rYINGu-_fchofxIcKQWJneCDSH6VnSYYBpJlgec0W_D4uiCDqEJVMj7TMswmBJh0YRxbgosZTj1Mt07ljrKIqUrrkmSzq2YZJ7aTtPCiv9ZxVAaoPkoGEkxTtnzfH3KjxDMVh7pj1GcXFwsl3StrRVMPujtUubDxV9KAehn3itgUPHlmmAafbmzArT41tHWDz49aL3vRQ0sbGu-n8gVWR9bPl0occAJb9sVoOwP5eVUCEIz8O7QXr7XWtsucGa-i_pN_1l5zaWKg52ltlw7R52scuKYSHJ95hr1g', '2026-12-31 13:45:51.897+00', false),
	('evt_390be7a1d19148ca0d8420e7616208e1', 51, 'rebatepay.subscription.created', 'rebatepay', NULL, 'rebatepay:notification:evt_5a56ecc874a66916531cb25b', 'v1.TRvwx-t92koKJTEi8ztgBIB0ss0893L82BMj9EHgCdy8LwSZQpCe4AJgV1LaDGM0UTFBmpa4d1JWT_A0hK6EpZb9vHnlyBpo1IShN4ib3g2pJJJhyeF40Aw9UIczglhrHTl25K8TvfPzZnQ26mYFfnegEnJvP2QKNpBfSSOx7My9GUoF3ze3-Tsls08FXI8JWeTae-jRUoj_z5ks5jdMRj3XMolICFlX22LYGYBK2o0bvo7VAhhrccYWZkYAO80WcJp7YD550Ez29AzWFt07nQUb7eNKEERsbPVga0ReU_opXDHK3DAbZXkGyQBZ-Eei_AijQiDDwq_cBCp4fndsNHC0xm6fpng', '2026-12-31 13:45:52.14+00', false),
	('evt_aa097009bea85e5b54e0ba7d2d5ffe1d', 52, 'recurly.payment.failed', 'recurly', NULL, 'recurly:notification:missing-46af113ceee1', 'v1.OvLXpaeq1uKRh8ZUe09_xRA1_iBB7jwgHksrrdqhkIxp93ybuz6tVGX8SAyiM1p_wggPGH7MD4Sgtu3EOluV5efjVAbIIxHhrEVVl4bImzPSTdf5M2PGKjUiKmXSUxKwOXnLaTENAg4CZcWH23_58TRw3T3aqOKq2MD7CKvGph-ixQPOsxJkFflCX9AqdCtueyPojK0t231Io50B8tI7arK11lLRv-ALBA7A45EJDC-W2_XU4Gf3X6mMkaCBuFuByx5xcNUTUYU-Xv6XCmjeU94fiqLL_wS3jG6ZFYSiEvYmDVh-70jwqoVIiOVQydL6WcjE4fBf7b3QCl8WqhE8JVn-na4jAvkam-DpPY4ipG_-9Quhh3LRaAr59w', '2026-12-31 13:45:53.278+00', false),
	('evt_2e8ab9f05d2bb576fff64bd231114958', 53, 'recurly.subscription.created', 'recurly', 'announced', 'recurly:notification:c26de531-2853-4808-a9d5-bac3584f5265-dc0058db80ca', 'v1.4-DGlI9qsdH0wVch6srgQxyhi3Vt0DmFqRUwvijK_CbFb5xjowNC8uM3n0Webfwaap_wrpnsdfvnnG3kLxMsf2CasmeL8cYHr3lRR5A5VFLufX9qMGsAi18WzsiXIG6l28IlhpAv6zRLvv4o7Ot4Bx4mm-AAHJqItiA1JftSsNsiqCg8o1-0oqRRx4vzI0SpcnYVdIU6FXlJuWCd8gTmsbhbHLFp0fzgHi4NHf_oSc7My62-cXoyvbAtUiCzlv8bC0X24bAqpV-u7oM520LLallIJIEXfIrO5pIWjYAUeIscOKLCzblkDLraH_YgmsfHPhfA9RBOLrancWwu0nUROLIpkB4JkTfzMm0XHf4vI0eGRSBOCP75bC6O4LNmiJjO42Ou7_vpOjqId3xL3h6Lnlq-anaVRfqB6oXg-_8MycDroM8Kt-LXXFTOSwUKum2ZDK8q1CIygwsoD4dPWns4LhSm2g4IRHvtNPjATy0h9BHZP2p_4hzhQYleVXXVZ2TcAg', '2026-12-31 13:45:53.788+00', false),
	('evt_eccb359dbde3e1f31cd5dfff0538d4e5', 54, 'subscription.started', 'recurly', 'announced', NULL, 'v1.TOb7O2649VQYh9D8BrGn9FXwh84l2P6VzaKBZwblBABlaYxMrv129-kwHZNB8LaHlDu5OXOmpCSzSzNamwCE74JdwGp4xwBNS1nRP5t14uqkLvIYpDjgA9SdFVGdSlm31oOAvYIWo8eeR1LSi2g_gFc9Z91t53DJuyoFEvewOwlGcCl42yb3sgLwBcDBbO8dPuvOirfU5tj9rFnRHtQDdYaeJwnswq7xKShjfrrF8zJFECzqC62m7TxydalirtfRrkJLULLGbjLUuR37FujP1r2_WdDAzlAH1qU-IVhQu05QLP4kgYocn0n2EgXMgqKn6RJhOuNaoobTK3j-1Ov47W4xaiZt_u8VkuZ0YQh18YLiaer-h_E-_N_u4_O3fxrfNlJpHHwMVpq51FSFpR_qTuxLJLyXQoanY40wVumY4vjxN3SWnDZoFuaRBnI2rZOQ8nu53N6zhWQx1FvjVQ7-7paA9heRAair7hd3J01BaJaDmtOsv6CZBLf_aN50jmRWGEHAQCfbbgQSpdNaUsf1zUVoDYuH0e_g6o2_1AqciKkabp71Zw_GRzi2mhGaJEXL_kDefYGVqMublbx_YaBKsv3sEkes8KWkfIRV1SbQ8Nfx34ehYTgP084okeVV2jVfldEnKnj5JRv-yEeNGhArpjSNIm8BHby4HruQvVX7y_9dPkW8k8DcwdsuA7Pwy8AF61EMJ8TkvQO9J9ZOmduG6ztaC_Psl9EUWPCuiUDzC79t7e3G6iLx', '2026-12-31 13:45:53.924+00', false),
	('evt_2d9c18ee1a302590b216cc0d1491b2aa', 55, 'access.changed', 'recurly', 'announced', NULL, 'v1.eTw8Z4HFzPS_SgHkGNWfxRFxaUl498M22GkVStMHnE_Hfq04U37ApYhHXpJZoH0J6SbQdjdTSKonb4bKXQaj43x2BytozJumTKBurkrwmwBcujYes4TuEkgMCXLXObemUAsrF4cVW9F48NpoBPVNE0qdmWZVeHA72G9JGlSr39jhKnF9b0lXXnCDQqMxC6KTRq-Ywk--0nDdp6Z8ZpWpiJdFMYiGAfuldH4AmgtnATAWQo0cdL1dsYme05Cx_Wom4GFVRaU-m93e6OhRwYbjN5qXQ-BEYObIjkmm5IeYBpRLr71u4bygloPrjg0xdMiguZcZUumadNuKt9yzkm3gW_O-pNZkWhJ1QO6v0o7CYiXTbVNly2mMoX69HtRE5HCqiDvH71tx7FVrM5wtnXoLFv47z9DG2rYV_c5gtgI1_fzsdTeSlbEHCFxLaMvMATuNIOpkprJ2SMH76toLBooq8EyM7O1wnCDCyEup-B4xoatN52UnWCsPYHgRNuatuTWNt7KFlXDdvjFuJiz1FecWS80KGSR6inrauRcqJgo8ZkwS9xXjYdFIIYR0OQsSkirmootULL8_JnshMoOerlVqL0BHHD2DNt0aapMaU1kta7Cq3PZZUFWl50vz1XOUh4L2-r1gdsGSISt8DlmUXhU6wTWrsRafY_02kxX-xZUTONAPrtQaBid4cStOW4aRLTWPsrxzT5IbvOZuHh3lIoMCm8IODUbmeX1p8dWHdhZsJHwT_8F3gMBmf8XyjqOKdm5YbrS70Ms1mWzI-mLZE4ObuNO2z9ezltduZ7JRQd8QAz81L-LK22-LWLmkYl5tlaFelGxS0b3xOuJwUMtZq8snJO_D0aAypK73ToW-ufbzz1zTHjWR3A', '2026-12-31 13:45:53.924+00', false),
	('evt_d5da5dc8726b3b2c61918ba866ec0c2d', 80, 'recurly.subscription.created', 'recurly', 'canceled-in-outage', 'recurly:notification:633db8df-e9e3-4c88-8687-11e353908a9e-25ec4830d043', 'v1.7Yj8-mj9CaZxFT-r8fdq8I7ecxZr8pqknI52R1HX-5iEU3sD5rVxuEmbEV6GBfeKWJX9CgD9oX2ijkN_v7wTbiPis1pDUJsD_t_yLypfzZ_RLar-vdd5NMnPEBZxlgCqZyXYa3azR84G1J-fXxFl2WE6jUrK74MeDcLgey6zoh7Z5Jhc7J5pYP_taTjdNiioeQJl03My4Qnb4y25bT9zukcA1Cmzmp0vCaA0tw-2zRQjDQ4UKGTSgoy02USHasQmD3zu-vJJPvzWTjPT8NUuxRXHYx-e6iYmTnzA42d2vstyfIO8V8Df3S8K520AAFdXRjXxQ6UP6p4GHK2TauBZ-_k2yWUv42eZFL54FT9vnpHVmS7roI6FdOJpp7YyaJnn0jRcL8Mdk00PMr4OJf9fEdc0vSe9Wq_zoL5xXlxG1op5vVffoJDe_DTwiDn-ysbR41Ho_UpdUwGkhnLtaCJbslbokfx54hdNkgf7htxtNrpvLKLrd7v4Q4fCNNqmHntwEqjzW8DjQhqoNw', '2026-12-31 13:46:11.998+00', false),
	('evt_35f32198a3125034980b58d6ef37273a', 81, 'subscription.started', 'recurly', 'canceled-in-outage', NULL, 'v1.9zH0ya3NcIvgm9mEXl-vmOLe9X_TMT6gyql7d7-9rw0Ojgw_r2_EpG59B6RQmky7gtq4S-AKZk4WKrUAHKKnMFNhUTnRJjHU3TlruecqrRN97iqpYxnweLmFKs7fW3jnd00Yuy-iEHAlF2QyVUljmsdBSHLCRI3nYlQUM1uSETbFXUiqpnG7E3VQ8wLjG_O_ed775juRDZn0NPuKH9F9h3biKbe9a0LFYFKZkXAYEHcPe4BYfI5jH3Qqfljul88J1GSobrHtFiSuEnifia6AU3dmIPhjInooX2oKYBELO1-_n2YNpc1NdSSiKlIukpI6Xonr-sweE5rDweB_vsfJZHX8vAqacidbeSojeyk7wZyK-1ETgcPjNo7jnfrw4oAAwbHqSZoIta2hZmsJuLeTgfwo6oqkaaTX6Fm5Wml-l9Sr9AfF_hOAk6Yo8NllwQtX9X5cdv_3agG0rMef7X6rp85Dmlgd_QJ_jnGaNlgl9MG1rVTh9ylez8iBFvefu6CVR5xGOQKPZvELsBS723Mxl34p6hzpOhhk6oYo2_yzBy7Uyq4J1eXiJWpjWiRWAZRXsIlf-E3t4RAmv7GmEcA38hvBziwoRjXkh8Z9MRgTlJh32waeLV5h6QJVyN0ADOmYYkIZ_N0il9np7TRniJdt60Y5vghY5ihg6Xep-augn9H8Z2t2YNOxUd_81f-HHfc8rbvyRebopwl5Scjw-yDLrykBEWFh5Fr8xoldj9p1MJbHBmfEStwM6NxxMlcCQF9k', '2026-12-31 13:46:12.143+00', false),
	('evt_fa7bb908be998d3620dec8ebae6e7bf9', 82, 'access.changed', 'recurly', 'canceled-in-outage', NULL, 'v1.-zufVCReDYZ6j74udLINZTJD6uYMaxwlvG9eqcKYlaYub6P6GZhEbCKKIsOHJoN0CP6Nw0mJqs8odn3ER_VjcgP1J24SYmd7_oGBayRzTTtmuTGHlD-0GS5rZVAaxHXq_Gm7HMH5I2PD8THb1O4edOqdyDkc5nn--dM1JeYuwA8V_IijpX6-T42IIpWvYMMaDaL-MPhlAhiLAa5C_AxTqp4r6ZFtlj_0dG-pPGFSdHjv9gRAePmGRBm-0jZY-Gf9hLEqDDWVxwYVJdzm-hNAZkxZrr1vVOShgyikMu_Oaqautu-hyy9zn5skKBuXC2PNN_3KCvpBOMlWalpTSw8UhYQjTVQ1jID2j9tCd_25BPkUBUuSmb1pgcmbr5EeVZ27mbxETY1cHME6vySyk7GgRQDsaROXTC-s4oKdyLwvx3qHwjT-XYcthuBqasrFEul9eiVnuLPiRxyWq93tWwC_guB2r_uWm2KtpNVzkWvcTNaCUVDWzOF6e5_fb58XH8pS4hCbOR4NHiAZO_HtD3yPs9481z0Qx8vzeNn_NhKixBiLfe1nEnx-KLTreZrghNMypjcTBwHFYlse7XUbP2cxhevaBvfpneuRS-r7v0WirY9yxt8_wkWH3IX3681YaKDEs8HFXXlTonPt1bq_Zk3mGiNfK8hv_hv-6CYjB_n7UnKSXpvu91GFv-bvatFf0E0gp-TuwHEPCGqVrNrVgUJAOtpUIm6u7zxM3WMIZ0bg-YtNnc6_8j-nedWW4AJ1C7PQa_hU53_E6j4t44JRC4nC65E-qhHm9NDDI5fxvzJZrD1ikJOC_z9kNOde4gs5C4OJuBqUKr-1uVdLFVwuI7OzJ3_2LXxAUVS6GKQTh6AGRadn1Vp7ZX2Uvyxf-Jj6OkfK9Cfdahec6hvsew', '2026-12-31 13:46:12.143+00', false),
	('evt_2f279b8c8e1a3084a00e8104885134c9', 57, 'subscription.canceled', 'recurly', 'announced', NULL, 'v1.h4P_FWMT4gTTDqgi7E5itvin8DV58vXdu2o6Fx33FlLby_IVGFvGRDKXPOTEjYtpjKpnAyVXHqRDC0DYc_z_N2zUci_aakD-xnB0KwCDd2pha8QQShuSf2fDOIxEkSBHYre9k6l7clh09oDKVquEppV649CTRniBUv9Wik3S0euzIgtaeE6Vl3Bo9RYpKQNLgI90toqDYPBKPY5lw5ZhveGLKirfP4R52OVYvBUiiWgTKfLIQA67i4t49dEYL8UVgIr6TEt5g4CQg3R4eXK7Mroyuw1nhACpMLuRVj2YVSVW41oZyLDAhXq-ZN14Zx6RU67e7ozikRbre0Va2AYUEaa5ASK7a8QmMfxECqSmMA_Cnv_2zhrkB9rNaghERPLLAICp60KHPbby0zvVUspvaId7uMBd077VxQRpy-vc4URXYIMB6nLGNtQNDNjCSYrAWcSvCSeLW4W7mEdsv3szf55-NMQPZS4g3OOGTyqRyJLpx4194K5xELbId60vfM2acgxvtEYFoIimvuQQk_MgXnvUBowYY6A2s1uO2AUmeFN8WG3HgJB9jiea5USXgYDQYc5n6NVFmUIh2gJPlcVKT6kaBZujAwsYHBH4lEqAmwe2DXvxnH2yVnR6kHDm56_ZHs9eUCPEHNXKGfjsfVFgNG3XMJvshRmwb2T81utHXBaOCiCGMbIUi_k3CS5Ccv0rWwoVSnlvGWyc1D9Phed-tjhYhxpD8mtUhj_mJixKHLwaGrRnOWXMCjIZyIyOLCPeUWZGqhANoLB4WVjWavquyZ0PBUDtjHhg-UdYlzn2HkgUJ1rzkYnhylk0mdBdCkTU--rWR5s9WfdtZ_k5PGNZpegB7EYLIQIwo53XVA8tywYcgYlDmS9pEc--i3ko1ZTfmHFQQgAbiwJnrBOM8rehnQLFrTqnbH6K-smupnDwNTjESVY5T8d5fcOHCrlFtwimpcx-UJOc2VERucbqhpW-nh9TY9_cGCLbsVi86cRkVV7MEgbFFEAm_klDaB7txE5IGbdsQmwkeNnXxf8FM77BgsK-PyEtGYRovBt5pE_likEHOvD1lK_0KhyTrDyLCHSDP5r8zulaPZWIYCeAlmrJ3AYLabHcQetUoBZ4MYIwwgqfg58-S_RD-407Y5Yx0rVZi7e17-8Q0nj3kJ-joLJpMBXghpqQ_Zl-KiVSyJNyBiR6n_vJoIoDpwPB5rOTBJdXeQ3swFQLvLHc-Fytb1QCZLRlJZr7QYWvwhl8fOKnUhe7SChdEiTkTUW2TRJsX94szQR6mXTIqRlTuw', '2026-12-31 13:45:54.782+00', false),
	('evt_59908398947db7d3d10bb00ac44b6546', 58, 'access.changed', 'recurly', 'gone', NULL, 'v1.NfZgCv5doP6szrJQh9n-rv7-vSqtOkty459SYK6WJ4sD4aRQeDM-GxrhKQoMbruEjBhtBFpE3ba3UpiaQa5IfQeX_b3iDiPHBHT7YnK3UmrIofIJ_rngOF__LTwgq_wFVBKTP-xpORJc184vIb98r2umFUpXZiuSfjSWTeOjJlaiCNRm6zlaXTJOofDaDMH9bD8k340RbbLXXFYTc58IlwRzILVxtPhZzsh1LppwjWbGl3BqJqgu0tWFEhYdg4rCP7Jyl6tVYIzpWWRNHFdL523Wj1pzU2uAWPVWkbGk_J3pMmtMEwbNCKv6lzTO_lmKV4LcCNhxkarzQ5flcCPx8s1LR03ygTNL2ov4TacW6_UzPNsLpcIlLr-ptJiWzIcCyWtytpdN5oLDzEitb_E2Ww_9IBmPkXccT6nRipQroFl3UAih67MHSO3VlWNb7Z4rjPfD41_a_lrvZ0vi19MIAGTiJwsLAg67-5qZW0sCGjEnvmj461MjZKKLRgEvdb8rxnsobGCWSZ7f7FcsIyS1m_FYZLHlxnBYQeDe3Ajko8vWpUJIzo9_0eNvww3nSOs5R814z-YSANgXThPR-gavwW_7j-NBJe2cLitkwHQDrId9nQNqjMLnyacDKHBBZ6ZMUSlwRalwIwmXgcnrqSxd-Fn1l2C3JRDFXSKqodB4_oDa8sCkul3Cbc0a3ut7UsV7YeZL4hUOgjRyitg74jkDNhNc6a0miMB6TRZcO3NzKtLpkHASc3w22g14x_QMcxBhiu_iLeFFffE2IvzAoTZh6PoXdhDJxCikxylHUqtUEd_7golDsRhT28_RiKN60RhrbUewxBlzH-O1TfDNiijVbZAq79oETFZEmU-U9cGcwLeVsjpldQ1XKMf1DXDEqKpGGWtAwk0gMLwcGoO_bYN4nRUR4BbYgKmMXdvuPDweVq0vZ3uU68q8Obk0d4Prg3URhmASQ8HTnV77_oncfpq584Hzoek-OybBIr4Ol3A-TOFFEBvce1D8OEEcCIKpO6dde9zwv9SLpjrKHKPoq8KZkGkFcJBYDHQ33YQUBSTcpOgr3tksbSaUuVXfng', '2026-12-31 13:45:56.622+00', false),
	('evt_5a95b33cc7c6cc8fa39c1ce0894a111f', 59, 'access.changed', 'recurly', 'zoë+billing@example.com', NULL, 'v1.z6W3plVHEeG2NSlUVbh4JBM567Y45sTxV7i7X6Qm6EAP7KPkiO4eyHOkxpnPzUpKxVEE5OeqONAIeVWT6mHMgcXGgJKFwHXIHy-H0bb7w4vBV8Do8x_eC8C26rWV-ZwlOm6ocif9rk4EGOA0IZh6UTlxbDSEanvGlUYqVXeBmOlFVN2Mn7alME_kzP5pTJlVyusy4OpSON54IuUuxSuwGM4f23dVYLAW-R3Op5WRxPEGyXGOCAJHwOn7qYDtVjt8dFCa8fiJeEIchW_lNlzYoP5iZYcjU3v1x8ef7w9XEPtpdasMWTxHeLYmPGAv3zBoeX5MT0xmOOL_LVEmectMZAqr1jdpZWkzU_JP__xzDyFBtUO1dc4ipIyFOMAIygqirkx1nsVwqMkcoj8w7flbuQJTcgPgSbOTucpnlgRfdgpULBpE8IBNAXbpQNJhOY4JNSP6U2Nf5Z1EOfVs5m5GOglGrCRcrSJZReG4Zm2KaHTQwjh-Amep3v6K-wXKFb2-TjahnU-SCS6Qrts4ara5yclr4QwpaAgMSJv81q2dArjRay2sxvzLIKIwBalS4xZwD5KP3kCqmdjd1Yw2P-OwJpOBuSt-gWCyBaO6_TNM66CCQQTqHgUSrNnEfGwt20q3nWdy_-O5Hdmw_HnTnlDe3LITmm2vl4InlvB53dp2V91Zq3KXoRsrxB_QqibHdtJFjnh5-bm5UUt9B5dwAR-Xju2nyLd65FXDnxQ7OwXokKi6UiIqPYLCbsSRtLL9vSuYTx_lh2HRmxj9m7Mq3VjJo7F2MYojq35ncu54cVTkSxIt1InaxzJyrWGk9XvxonEXtnJmjhwXWzgcjCKJDOHNjL1G2RNtdc52mkKt_K9uVEdpHcNymp2v-NQHO-2LccqLjZ2gaz-GdH5Nq68XzO8lwfK0xiXC6bdPeGgUCyznkGaf_yVEeLWwcUAiuvM_-w5ZuzO_P8bHTnvjp78Dxqreb9m7ChgePFBLVZ8wq0xryvzA9fPRD6Qps7VdAJu7XRGHhmLmeFSMFBZq0bryWVQax_PP_tWQZPTRVVlKhUSja59LN-XShSOTQ-CyPrRizg', '2026-12-31 13:45:56.896+00', false),
	('evt_0ea795c6f1419e086d8ad394c708bd2a', 60, 'access.changed', 'recurly', 'acme', NULL, 'v1.7_U6XV4Rb1VQUf9LNA3N3aNnWy9jZTZyqFiCOj_4-3b3YpyDCj9EL9CCUzoUL1zyHKVxO8eDyTCbbSPl0cdq-AL8ZC4MhehnWizUE5tHgSFnVobaWh8pSmjaNNWDaq5NB4lxpKV3rP7bHtT5ZfKzM6A2KjdPEpuaRjNCiIKpRiQzgU7RVs_ouaaqWsw9JU5xcdQT5X1U9Mv5ryehgNzSQBpn5mERMz08B2VRBSDqIcEau4ELvD-2Xegf6loo0GZSf2Kkz0ewmbSImKN4GjaDHtezZPLspdMXrDQmhZ2T_sTXqwE7dcRg-TvfLyXCKJ1_6qRK2fAadOXSTMN0HhOI9gc8nxC8TtwFcUpdrnSHBSJjYpz2ZYCVd23GQPP3--DepNiq67zxDmZjyXpeQJr08r2u7WMyJqxpd1m2qCFasw2kVmkvRZTTwf0SAXVYsTVsaMHOidKQD_t01w7d8J8RmSeB5PMQAfPHhjdayXIUWss5Hlzx2Ahi4n1LmlyBH73khupD1QcHaoOlwWePR_be0cJWzV_vJ9-XB0OBVfnwTDbVh5p0zmn_pFsFf_Fvm_cZa5QxRUYGU4uwrUbea8cNeEBjVvX8ANu35tYfTOE6d0D2JSGoLfZkfrMCBR6sf0BH1YH-FzZHT5_WAt8vAfwqLRGIl93F6eR6FvPyQznSb5DraksGLdxP9uaLLnqWgm4zMwiUuTYbHfMFd9KLvE0f09MneTrtWUkgp4iHA--9ah2sBg3s_x0rYE8JiUi09CaxTRTOtX9Qs8IuDIw4l9LJcurOAtZW5sT3qoLMPm4BzUp5NBI5kk0_EADiW1-yJAgar0oeVBFlpBzqzN9-7rPWt7JHZsLb-g52HNmUDaHHhUbBr7zrDw6RcWxAGi9Kii8sUEszrCzV7YjH0-Jgx_JE00rkuMkHZ2YVoBsisiy_diATZSpEs_WF2ofqiiM7wAvBr630nXG_vygbcZsrJ9ZSJYxaqAVQAbtwGaUSbxz9', '2026-12-31 13:45:57.355+00', false),
	('evt_0dba9d705902f6d923d24cdec0131020', 61, 'access.changed', 'recurly', 'announced', NULL, 'v1.DUKWm1MNT0QG0hTDOGCiXg-GuPypdHVQVkZAYGXR_V7aOkEfecu68GKyH0bSKpKsAll5TwU9LiMFmYjN1bYVsa8frUVSqf03SoBUL5QbGzPZdRcTr69PpxUwYQIvD5IwgGYnSfsZuerAPXOK6J5RWUp69_9Y-Xe3D-AOdBlWPY4uVrMZ5bhxfRe3eoOPyo23MraYpeGIe1V5atp7KoP5ZtuYUOAqT20GJrr1Al90l8ucrHHp_qBhPfauoJGZsNOPcVOBEtkcV8g2FQF8AxkHqe9jS-vGghMPq8C_IeaCbc3ocuzn_yQAz7h0PprRbqkB_h3hRgZzQcABtg5fk8j8Vq32dom_HuHczms1a8Bq7SnBIXfp26mJsEWzvfPjysRhEEczdn3FozmTB9rReARFRDvezpyjw2yf6Ir8Nlnq4KiPTkWXwypZnOtxfqL371RMnY4BR4Ebudl5pz3x8g0YTOZtZDMM2eqMO8Boevi76LVKiq7dDg0bg7CwRlo63rWKr_vSLfldgFhMos83RHWLildLrRZXdm8MvSidoH-72GCAmuUuPK8L8ONjXGIPtRiqaCNQdjJBEzDBvcWRd7_yRVyKeqzXUmWcP5uegypOyRrKsZB4knzwaWDc-t-Zpz9LKTOxWw-lQHfWX3gz5JQzIas2YvPUv9EY2CLZkPzztQCiWtElNxgNWeRLtnKePuIFRWlYbjPsMXExR5Gl2MaiiGE2qt_xl69CcL6zwUAsnTXbz21_qKb1IQtqzrb0zI-uVc3bupnabNHmQhUmuoStgwH82oFLl67MuQuI5e69YzSzCW622wVLX4fy4FLLizOdXMBnSw5_UQ-iYaLKoJazUf6eJAennQ2U7WiBPVXWF2QzKTHywex5Jip8uq7aGxsTHsuybv55twwo7kfN_PXFBlvXni4WUzNnVZONDa83hIZwfcM7wV_vwUYgaVNk', '2026-12-31 13:45:57.355+00', false),
	('evt_d8242436ddc98a7fbde2962c219233fe', 62, 'access.changed', 'recurly', 'gone', NULL, 'v1.t7UlcTa6dMhADxlb8n_NiPbeBYkLp84piJ_lsu4LB-Coprcxeq63fJ7MYQ38OEcVGe6Y6uBycExGjTkJ5iNrrW7jFApshbnpU1zMoECmL6tEg_q-8PuIzc0p2YCZP_a8sHXS9znLlVcwZeSSdFmxXgsloA5T_6v5lo9AllMFucjKU5whvPy8kvN2_KAiDFNr6S_Hl_zjx5bNo4twThF5O_Nkp9zefMf23iVffeVseY99my88nT5-3HTZRtPGpWV3jMCegDtvQ6DPt9c8-nxsrzK4owC_2t-2juCkWgfey6x8_t96aWpIM8EeYMbaZb3uzxikBsW_FqxMVAqJ6Z_Hbj8qLbc55Tz0VmIvtQTshCt90bxC3RudwY4ar99wIuKQFFSie5f2PL4KCeorCaixnc0GfW5I-BW1m5nC2F5sigIDUGxBGtVZLVwcr3TbRqZ_VII6RnV3Haoyvf-PcXk2njq2pQs0u89J3P9S6siXEVAtd8zM3HeJLJEsXBRIc1H_wM3ouup3KBRaFvVtkhLCy7bZCKNwhEUL_qYkkEsSIzGOnOuSH0zu81xK6cJfHjJ2OCykE-Yl0OSTAOglEtHZLkmUiuhIrqIRk5gdeekNqIRCCJZe8Jq8V64UpkDrNu-mLfPzhG9jsLahC3HVPx7hF6EqdoUjWMInAs1DA_fYbxrKs3G2jkAETnIY974tOYMZxTD1GS7ARFmxH5aBAGRr5qOQTLg7zRYtF20keMp3IZKAuh6wG0fGUwqGFkBLBsWJGceWFti2f4L6k_3BOeQk6q7OX9o8vIMZHHFOUi48_RrKfh_Qj1fq_D7GYtDlektAZcAbWtGxCP2D_793y3Wz21v16L6atP7FRVy0l-aJNU_Idfvnm8_JGfGKyXfYfwIFIdHt-gm2EPd-RTWqeJsM2vRUrcA3JpbJNr4pjh5iurtTCqY3J--Sb3zIRniJBSbW4SwBHVeS4g-L0mnBR-BlNpK4nv2GWKaHvet0tKClYSjRit3xnQ4XWTOgtXcAz5SI4O3TZhgAndkFc5L_N3uR7SnKrDY75mP8X041Xx2iX-3gW7OXTcBV-9dRPAxYCJC37ySZga7oZg', '2026-12-31 13:45:57.355+00', false),
	('evt_d889b053c5c61f2be43e4b0cfee8dc7b', 63, 'access.changed', 'recurly', 'imported', NULL, 'v1.0rsFv8AaGyon_Lk5qu0AKtbLUFVrxz1nMds-ulX0qcuv22J8pT-9BvRNdlbsogc2YQDkThVW8EgaJliE4VxICpHx4PHFiDGmJhRztQclJV4REPrcBSGnbP82FjnnMJLRuMgCn9HuR9uFsYnZXDrFN7NXSk2E8AP0WxrdYM1VQ1EINyx3cKeTsU1fOc9PbQh_rUUuCBFnM6ws7PFqF2xs0KVw3dLjLh84VJWewY9BIfkNts5LEQSKiiAQgywDhDlGarhtGLOS43aLx8EaL28hWDAuGEl3anOcRZtZ1SQpn0NdPzOeuvgEKJcWbPw-aeJ2RTbre77gLng1hxpZ5s-MV_R0bfPoBIMxh29KVOrWDUpnN3Cz7T_LZCFb3J053KvUiN1I0jtXnQuNtqyws3mkB-8KDYULWmaCF-jKP027nMSBtzDQEh6wlK0fwv7F7sZhe5zhMghOp0LYMLrnmNnEnhNzHvFaAF5o1Cj8Pacgy5GUW_MQRca8XOIle-PMgrPbBT5EcZ5kIz_6YIfm5Adl2NsxAt5uYtLtM0jkRPLWyl8Xfsl2gkVF4mSaqHc1y7XEJPiBu7yvUeKr39ylmTRvvLXuz8Z0nSl4Dj_P4yjAvvE_SgT5QqlNrgz1Yawnnb0t76VKDoBjONgYxdfTavDcmqDRSVzyFwknA4BEH0FBxmPnqbizZO8l01r4D4s1Krije41K-GEaz7tVqLmMQF_NvVUUZx8s0cgd9dpOEa0EapLnJCB-itr_AZOm-BC62s18lIB3xSU_K6oQkn9dKCa-hc6vcm5rvatu5MjfKiFUiZJEiwvbJPFyfA7vHg2_b-4TWIbxCDLqYcikOXhe0vo4aHHUsgkZJgYOvl-Fdzal5KtK4137JToT5kXAZZN3Z1D6', '2026-12-31 13:45:57.355+00', false),
	('evt_b2e189c7ac978d6f28ab7b9e608e9d59', 64, 'access.changed', 'recurly', 'john.smith', NULL, 'v1.sN3PNnzz-WpftQOUeTANdaywUxLDhYS0phDcjZQ0fjd-8RZgp7Dq-ug61O3lfZSMtiUIr_t9SKmi3U7eibau5EE0lBorG0vfDE_3fMk7Fo6-2clLTmK_9hpaJzWI8MVDTXDjty1Y5BkRsOK19rM62iUmC-zIXLt0K3YyGxKjKrqjW4CcJfGiyFn6W_eW18-43vkAZ231IGAUVFoNSbPlChrHwm6flQDX8_4FGXcwXR-bd71OpyDwY4nb4Td6JEGfNciVrp5patE8lVb_8TD6JBp3v2H8qyy9ks8D1dQE8TcRgR17MIHBthzL3r1jRsDTPYl0r5WRWNHAIw1gDF2AaSh0xSUzXMi4xLErZIQi1pXrvOzD0pTNjnnG2ONH2jRmg1b88E3JvRzZ9y0hzBtYzhm4Y2g_QcVZB-zBxCIuaJFuqiVCSbz7_3gCV5RtxdBoWOpslgbOTYh_ynnk7rW6pf--LUdk6rGdL9Crh05cvW-K7DYvJEnDumzQX3tWS_8qjBtkF1PWy6OySceD0ZEWkX-UMg1ER75CGPpi-JoxPf4WnWYySfrHXdKoJSR7LNBHGHwp5x2O04IcI_EAeGlO9qu6oNDO9RnB6kVphtGkoSFSSTaj-Ry3YP73t28L-LhOQCARGOy-WVzNaR05nyzvJLyRz6apLXbdEAepcxcuZiSffGlPxIRQJe1IHZo3jwh46ypaTBCMexdlrXJQUCWaOjYS7oG8Dvt3Vk3I2-cfcE71-jrPXwScasKHCx5pV2iWpnSzu8s75VijOP1sD3dpie5X4U0AMTdgH2pDJzqXOTW9Hjdlw2a_ou0goCS6uZWmra4tiNgzsQ6oI7xFb7nMYTIsbwQxntXW5FHJ_QvJymhFYL3SbinCwbWdEI4lH-zpSwFhwkS1NVa-Et3Ch-kupu4S-wHAYcX-gPsddDP8oGY9oSZrHvgTeySF0eyPQu85juX1booIxPC1Jjj1OFjS72FWVJlZuXOrgjUJfB1JcgDELtS5Bg1VeOsE77AdbeUUkOPm3i5FHSXR', '2026-12-31 13:45:57.356+00', false),
	('evt_e2a63bd8d27991404ba900cc9bf03700', 65, 'access.changed', 'recurly', 'leaving', NULL, 'v1.aM8rQ1KXhRb5Ff2MpiYYCCbbdaX9CZi5hB65mSjnaQtlkVIcc_5GjgFthlP2m3zom_MvsZUSDss2tYlbaq0OSJ2Gh6wfPv_GKfJsgJhlUciQOGbNfcm4dF2vuLXUuTUSRbb1F4Q01DKUgVBTlyNoCSjrHIGrzDTxd-cNMM5P9SV6eOThUibvF9v9zcKxfXRjnyP3MkfJnwcZvvmqB9i4mzSV2ajBOx1kj4i75zKbiuNCyDXzbrSyWOZdtgHBdOXhX6NyLIgQ_xaaUzNXUzjHWBn8Uqu2ezJa6XFu1VMFBOtjxkqVqY-7oKRfqi1Cx634-IAVApwRyHYz0EHZWG9VjJxTZ7a72VzXOVt0YWJaQ2m077RYhJo8_BtYfWQgni28qKCmvq_8qIaSDHJxMuAQPhB8uBTCa3YPBhzo621FUwgcXSyeNic_uWLNoV-aLHhzQB1QqbhgU5kRFM8_NGvK4kMDbF3iZ1bovtp0b4S7AX5yVZQ-cKIBr_xi5grvbjbjhlr7O_JvHicZ3Y0IsfCr7y48cLXPgbP1aERIhZ0gYmpL86jKhrMU8u8Kt258TB9ALtsbzaKMzLH6exdFO4vSfVUxuWW8SQ6m2g7FXV5D_g9xWWHtoXMFy7PP8LTxuHuIe-y9KJX3lBOIyexNJ1D0yn_QigoQd6vQcAPIQaEjI_7P0RQz79-1PRsuGwnKUjGWokfMZ_KSVRHwWoo54zEQ0WYhT46GIcx6igFyaXiyHk_WXL0mwGcm7qY5_5t5ts8WgxcpEuYox74Zt-z-Tt_UVxVHffPkQGWKcNrMgjAmFY3rPzQ1to2wT1hw-6ZxmSPFB8lPqjVGLs5Rx66tBCYrTVR_7dvfUvvHpvvd065bGTjKTjyYOy5wY92pFbeuFHL91Un23Q-EWP7AnL0xHC4fBmT87v-MG-l7eJetZmz6vHeWQXtQgoNPeBjlew', '2026-12-31 13:45:57.356+00', false),
	('evt_3dc59918581e43d5a4c8bb56e0b7a2be', 66, 'access.changed', 'rebatepay', 'cus_active', NULL, 'v1.RmR8-8Z10zJNq5IlRHRF7A39rDhRHVWYrqJ02_DsWki236wmKi6vW893424nvqMlNQ1NuE3Q9dkR6m6Xq5GauliMtYta8mjji3ut74MZlM_u-gzDcLUPJbcLDCiVSCuNDnYjEvwP-_o8rckGZuu13XIJvhoR47wefl0gWPUUUVb95-9Z2gnhelTP6qIs5ogvo89dqCNZN8Ed7fPP-6FU74er9MaZRvnSrTlgITkpYnxoZiKo8dAKW_wuX1I-liYPDgvb9kXPD4YL1AAtXHxfkuCnvnx9oI9PHUe3ei9NbY5IKVvxRDUtkURMImCqnibVNQG-qBn13OT2JFfDqKTP36wCupssSt-l-uGkgDLaNq1El2nNSG0UuKs73JnOoN9QOxKaeybX5nSQI7IsAJlWe4ttS2oLAG5JnJVHres7C_l7dgRjO0E2UJFRUuHWkrn9weCxdfU4UhrBkz7M2JNdJ7ghWs78K6IHzzVRRhKzIWmo0diRSYmmfqJ-c-N3HM6OpDptwmIVAVXnS5o5sIFYZG6m12E5Y2DG45Hk18tYWg2aem15vcyiJZCGuZWPqsGmH0p5fIr3o1HZLrFaPyzTvXCIwRvPXoKaySSRCWxfX4YtyLVx8dkwEV6GKyx0IquvZeUrekkRWD34QXDNnZNM1DvjniSuJZ4Lw-Lixp_taUUcILBtd3r4jkRQ3fnFSiDVJLDaRwnROut7_NCnS7gXwpr1G8PVj-ojKg5xrU8b387GECXzNzdp6hEBQ25N7KRQLKZTNWTRjXJfpOwrL0VaWDFW0VBYMRcbFA77Ots3Obj7-DvmTSHmvzk', '2026-12-31 13:45:57.519+00', false),
	('evt_56d0c8a4ce2cd08b7f8d913e434c3982', 67, 'access.changed', 'rebatepay', 'cus_gone', NULL, 'v1.petjCQYEd5WOl9Txn_HvETUuJUqiKuhYf1ErKKPpZO74O83YfaTokDvRtMQzJBgM4HAcFBlfLG-tc9ghI75nqPn8b3cOtbKVCdlgMQErlYnUryUwTSMCKfn9V4RlWnJbV6WPN2mvH3dtq7yhfH4bNi3FvmkCmWDxrnXY5jTD_IBxJmrz4HlSrNIieKThUvjau56M8qXGdf3MR5QMWE0ZASVY-B3qfDVKGe42wKgbr6FpiUZrkZnZ1VfI1j7ZGA17A015nSkUKG6RpszjoYopVfURJbiUKqeSfyLyyqe9onBgEERG2xaa0EkTlsasNq67BtVAPA17B8yzOdwwbzUO73t8OsaIkWDMPBR79FqeCB_bIwqhVqDebFgNLF2oLxR9ck-Yn40CTqnpzeo7f8M_Yop_RVI-8uz2ny9QS347hYyTqRrxgbzSc6bsA1zcDpmCuvYXLSq2F_dgZzPjHHueuN80lqPbkgWor6z3EbILjOENT6y5UZbAq_cfBLv_2GHwd4bTIcYSLJHU-r3SiXAHiGZ4f7sXILJUwc5bgItIL9S6oQHLNWwT2-BMMNmc2geXecF1nW8T7j9q32AIsTPGFbU6ju9ZmNqAvGxVWqilt8UJtSQtVmNxth5se30dF5zFKHpAumTOtH_Qw6NEWqYFLm9yPSJ9pFhnyaMxpbYjEL7v8E7AcfMpC-Yls72XxsKQDCQ1y0-1A8reYsAI6gZBHyJJezT4__IfTbBFUkA3ljV16gOBHU5j3uZiWHjcWDKqlYY2fcxji3q9rMzEBw6_D-SXLzbVUiKMIafDUldwWT65XWzDbcAniOtxlgU5EzI0B_ITZY6iQhWeAYjtqOzSJThZbv2iIXmTuJvr8_fI1CD69S-Itb-PgGYXufRRBKX3P67yAiK60zfYEjTCqQ', '2026-12-31 13:45:57.519+00', false),
	('evt_8cf0da8a4aa7af07a2750ba2c26f4a3b', 68, 'access.changed', 'rebatepay', 'cus_late', NULL, 'v1.WAH4ZNXtCUXjPGe5kP_h609C3DVf6gScYdTSxl00Oh6hC7xoeP7yeQRx4M0p34Zql0VpSXY_oMr2ehovtkL1PkNxanm2MwuN5EiBcAIB0Q6xU9eJvHONhmIGYHjwe4i1p3ZyEdA6nVYYw-6VWIP2AD2z0By3fvu6nfFHNTHmv64RN84P1R0Aac5_oRT5XO8AWpT6OfeRpJFgScKcPo7coRW3znexPy3L2WUupa-w6avBifEEYbGJ4T0Zow2V66TVeR4K72xcM6d6lcpN78ho6I0-oHOUn8a3xB0tw-L54NakEiyxENHYMgSxbwp1fVGXBuu6fUN22MJZXbzxldIIBJ8Cml1ZJ3zg3Fg4Q3yUhIoB2EFq0Edf-RhPPxFmOuZdUTLk7R0in_jk_1Z_ckby1oaQe9ZaqE3UWYcvuFgKeGCbqU9swzVtbvMxpouEk_3fAXyy5iAOV5Shv2swAIgdOLU_md0e9fPbjSP74kkMgx9u3w9kMFUe0k3waW9FakDf1WrJZMKf7Ez5rJK4JGu6HuAF9kKOLgoCisx9ViTdBGx1RYjGMa1icfXnShe4WDXHF0ANhaYrXutecrvyLqmuBOlvSkn7Biy5y59FSeHSATfmKnA3i-d639uyV_F79_MBgIorFfm36OUajpy-B3DczYN4ZvqxNPhT_pPF1l4DrJ4JdCtFZrF3ZTOBOW73_HI187f2izK5GGzyZZ0F5pd9C93wmw5XAN19AzrTUtVBWKHunZ2BgS_toLCB3mSYkAJsOByQjeVGoj7zk7PdlxvRchnMJzWU5q7ZILpZwOKmTmPapkvXnzTfH_x0we7ZbRgpVt2uB0hj9Yc', '2026-12-31 13:45:57.519+00', false),
	('evt_58fac80246b291f7d560fb11a2c8f12a', 69, 'access.changed', 'rebatepay', 'cus_leaving', NULL, 'v1.JDppZF6zRu5uyXpQfR_n4h0e0wcstoWcc7P-rFvdZqXaK5F_bQ_sZGdXM7pjh44EwzTuMqkVhNrENiTkib32ksEo_aWLm-rArH-jYhqMVAe7oZOZIapy0Ys6WE5nUA2HnR3odV9q7IAq7pwB1OiAecOJJlmCn-xMZef15DV9_bynvi32F2ae5vEWTedjTIgqzb-mS3RrbHRTzHZpcqsQ-pm0XZKkIsLlpizormha7RuPcqme-q2ts_hsGsxfSSqwGPgPE7ItHOjKxa5i_Wv52RyKOvrY2xOEFiVkNyvW1IFXme9gRTnkDbAZL4AR8YzYK2GC_30OWsx14f1uVwFFHfESm_vRDQd6AEWF1Tx1tagfQyvkC7J0NvToikhq2Iir95JPdoPRQTVio7Kl-CD5AnrIS3uwgV56MSJp5hLW7sVu95sKG6hfxh1cSE5pS74gNlYEtS6xen4YGeiwlZp8mdmtljOFqMMLY25AaXWgD0Zc0uC9uWfoJsa7dKNPCDQQffxH8GZ3fiw-PlM9NbZnG2rOPp6Q7Qgn9ZAD7iBOl6keWARYExZSs9VsQwH4E3M1vMmaWZNCZkAwqqJC91PsijcKxUWnArPAQJr-xTuALx5eBJTWvfBGhlcVZIYAqe17WJeAf7eKQx09yASsLHqYdlkwSyzNG-xy4hMunUrt-_7nnjQuexzQ-CeaDbILqAb95AAmGqGdOWzWu5FSAloKAp7Xua0iGogi-6RCi0NqiFdw0Xud9iIWmy_kx0EePvL25TyJvHuUvcfqWXLHvaHQzHSmD5jX-VDa3XEkk05EFyYm085K-k3naa5AOqfjRyzo3ayOJd4xOlecU5Pue3ftslMZImaSrHClcDDXcU-EA9WKMURPnlvQA-j0O8aHncZx', '2026-12-31 13:45:57.519+00', false),
	('evt_e37935c78a747560feab8ca518b3560a', 78, 'subscription.started', 'recurly', 'unheard', NULL, 'v1.BXhJPdRI9EadM613NguYLVEOxF5yg4hzzn9RLctPxEey9g9QWUu1KyHciNDjcA6zxpx2Dn8y7CxqkMB9gn_t0kB-4W_4wIuuieTw5gBzn-D54tqtgd3CUkC49-z6Bg7AsowWSL0JFmuK0ffBOcm70i7FMGcEGtRKBmFWPWMPUfnVWS3IIs248-uM0FuO2x0SO52-OmGPpL71fOTl2toXrlOBqkAMxXNwV7CEa0uprCENt4cCuoF8LKTxMMqdIjqbtEhqjJgwQyOZJCesKYvQSFfjlYa7eOiMyqVJoQ_JdZo2P_yE-NA82Z3p4SaeJPfvcddjm55701id6dmrTWgE5fQDrL1hKg9xrN9kML6_0LIqtPU8qWfxIMrmB8uwk1YbVWppkd8_gE1L7A1xoifSoGPlDIxf-HOXDOJJt5LLHy56N1Q3tkKRLiVR8cW8keEUvpfR9_gskGAoSvbpF9vlraJsPNzbYGiO_RW95UJ97RVYfRig-6K6WbbieoNsE7v_kAY0gqhqaDgIzQVyFzj8SAqeeR5KkmWjLzFfDw0jR2bf543AebDGpkQoxGsRfPUpXcepMqiufVVP5zPFm6TztTEOCRCWMjK1DvICWS7_tAT_LxkK89w7nQI622kv7m50GYlj4XWLFLQiqDASxl2xMJyPtMUCfZ8zK4nZbtCq0yZAENOjEAsLfZPr7Wr-SxBN1KmgcsBUAFZkeHuVZHdtxeyoHI8DwWd2iNg-0Vh192mo6gl62w', '2026-12-31 13:46:05.135+00', false),
	('evt_93807da31c794c49c3507951e762bb59', 79, 'access.changed', 'recurly', 'unheard', NULL, 'v1.6EnyQIB5ghHXQXeF-CMBsevYh47clx4qEDm6oFTxQPDxomBdGl6Bei4OlYwGPI9JlcMqbMfLtaBJ0vpN4KaBapUSJeVjFe7pNC6BCCK-RM9c2zDdcz7Ho1lB9okt05K0A_FfExDm8WluCRqpU3ZPvM4sRrl9KD2vejnrneR-svDBYE8Io8pTzdHkQQlO-mydqW_Nzdm7GWIHhrQ-8Sb7CT34oZNpJI56pmOhYwJO1PN1qsXr2RpMWIk_k5GOaLyFAzhWlN4jtQMBmPPUBrxGSmhiAgBpl4qzlUv6L4CpRgyw7yQVMm_bIcr0gTzWgB_xy6QiEa1H4TzbW71d2347Pu7oFvG8HlydyPdXSTjtnMYkcxUQTDsBR8Oyr95wO7l_sCO3_-opHUu4oM6HHtACtTaE6t5_aLffP--K3rvLM3fspO5hMjhkG-gxnu1HusrW06m9ejPPSzPRy2rJmmoVcXpPOUazupLq2s7qzo_AnwG2YkdTfDX-NCEXj1hhI7UQvOSaYSt69hFmYQ2417yt1d9ULdS0X-SpYnwlhXibFdvbWoNNwOEvx4UE6TnEWbDeFN5bcTZeT0XlYstc5giCvDbtUcK8LlcO7db76QrJEMx7_qLexGAvWpwPN5X39A8skjfc8AcsjBKKzjWFIXNvcMbJ7Pw8w6Zi2_Ro4ewgQ_7DTsFYXHgxNwBs1OAkRfYgh_iEVWgd7NjAv5y6o-arQcdpj9QV1zhr__Qg4QRK-sIBLw2IUOp7rI-wPm_FW6NvShUKd6nfbxOMzJhp4BI7wcrcQXO2u3svseStK8kne_ec72Delau0Uxf7ASh5KQ_cZdTnHTHZFRGO64PyNaXgmiAK2V463RnBmTisAyK3epl-J_d6EmjtqAMmEivaALE', '2026-12-31 13:46:05.135+00', false),
	('evt_1086e75eb4e5c5656dc1c252d494b369', 83, 'recurly.subscription.canceled', 'recurly', 'canceled-in-outage', 'recurly:notification:2bc7c6c0-af50-43ad-961a-af2fbea5a64a-56ff10f6efe3', 'v1.qMyY2rfu8kWmItaIrgG2k_BSr6CokDCOZt5MUDvN-JdBxKktRctzGXKnhHySD9kSyoYc5iZHhcpcsEsdMTctMslvL6NR0h4fw0109YtbgcNGITpcKXyJ4TY_jCONH01aK_L10uHjy8T9t4BR3SXtRCI31RcNweXjhrSHeUqCP5Wuw8_UHi6BN3o7ZCjc3Pj6U_GqtbF-zGP-m5CiGMC-zvHhD4zqtPZ4ULRJHbG3t_8t8dN8wzSX5jJ2sHaBIccRLIMKTBafV5cBvxuaSylaModuN60bFdiVncvyZ_xo64ZRG-2d_HmxGFCWNiTOU7CFUkJH_Xgx7yPnFjW2daC1cp6Fyk6NZ60WQkMnK4Fvm-fSwFR6hXSBsjb2u-Y9He1l0jqdHCXLEj6115iYcbcWu8xHYDuFddHV18p5RxP478gL0pInDnGH3gokof0Ggb7GBQ1oZidRglT7D5QSl4d5hJ5Y_LmIUbXlyJDQ9GdWsckrPKydw9pnlSLQblU56yGnMT-OuS2XA6kiI54', '2026-12-31 13:46:14.065+00', false);

INSERT INTO billhook.features (only_row, file, version) VALUES
	(true, '{"everyone":{"projects":1},"plans":{"pro":{"projects":5},"team":{"projects":true,"storage_gb":{"each":10}}},"addOns":{}}', 1798724757001);

INSERT INTO billhook.installation (only_row, id, key_fingerprint, installed_at, site, other_site, key_health, import_cursor, imported_at, cursor, compared_all_at, announce_due, site_id, import_started_at, imported_live, heartbeat, recovering_since, restored_at, caught_up_at, sealed_digest_key) VALUES
	(true, '8c2d91b7-8802-4aed-b7f0-160604c39ff5', '57b5d190b651470d', '2026-12-31 13:45:39.837+00', 'qq52rz000001 (sandbox)', NULL, 'ok', NULL, '2026-12-31 13:45:45.138+00', '2026-12-31 13:46:04+00', '2026-12-31 13:45:45.138+00', NULL, 'qq52rz000001', '2026-12-31 13:45:44.724+00', true, 3, NULL, NULL, '{"recurly": "2026-12-31T13:46:10.207Z", "rebatepay": "2026-12-31T13:46:10.207Z"}', 'v1.WeW0WGL0qPargCZS4bWMJseTAcRFxF9yUm-ENmLuJS0hzFvEUqR6FRS-C8PCG7B6mDgVWHteeHb9K9wFKAWokwh5gUMUdbNjgaxIChWY6ZOKXhaeuKVcEMAr2lE');

INSERT INTO billhook.invoices (id, number, account, subscription_short_ids, created_at, provider) VALUES
	('qq52rz000006', '1001', 'imported', '{qq52rz000004}', '2026-12-30 13:45:33+00', 'recurly'),
	('qq52rz00000d', '1002', 'acme', '{qq52rz00000a}', '2026-12-31 13:45:45+00', 'recurly'),
	('qq52rz00000j', '1003', 'acme', '{qq52rz00000a}', '2026-12-31 13:45:46+00', 'recurly'),
	('qq52rz00000v', '1005', 'john.smith', '{qq52rz00000t}', '2026-12-31 13:45:47+00', 'recurly'),
	('qq52rz000010', '1006', 'john.smith', '{qq52rz00000t}', '2026-12-31 13:45:47+00', 'recurly'),
	('qq52rz000016', '1007', 'zoë+billing@example.com', '{qq52rz000014}', '2026-12-31 13:45:47+00', 'recurly'),
	('qq52rz00001b', '1008', 'leaving', '{qq52rz000019}', '2026-12-31 13:45:47+00', 'recurly'),
	('qq52rz00001i', '1009', 'gone', '{qq52rz00001g}', '2026-12-31 13:45:48+00', 'recurly'),
	('qq52rz00001p', '1010', 'announced', '{qq52rz00001n}', '2026-12-31 13:45:53+00', 'recurly'),
	('qq52rz00000o', '1004', 'acme', '{qq52rz00000a}', '2026-12-31 13:45:46+00', 'recurly'),
	('qq52rz000023', '1012', 'unheard', '{qq52rz000021}', '2026-12-31 13:46:04+00', 'recurly'),
	('qq52rz000029', '1013', 'canceled-in-outage', '{qq52rz000027}', '2026-12-31 13:46:10+00', 'recurly');

INSERT INTO billhook.notifications (id, "position", provider, type, received_at, recorded_at, notification, state, failure, account, subscriptions, forwarded, awaited, repeat) VALUES
	('recurly:notification:5fbb5465-c83f-497b-b5f2-2fa9e12c46f2-56d8ea110ca2', 1, 'recurly', 'subscription.created', '2026-12-31 13:45:45.933+00', '2026-12-31 13:45:46.027+00', '{"provider":"recurly","id":"5fbb5465-c83f-497b-b5f2-2fa9e12c46f2-56d8ea110ca2","receivedAt":"2026-12-31T13:45:45.933Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:45Z","object":{"kind":"subscription","id":"qq52rz00000a","uuid":"83dafe71c05f48cd8bee790d0cac6952"},"subscriptions":["83dafe71c05f48cd8bee790d0cac6952"],"signed":{"at":1798724745927,"body":"56d8ea110ca257778c03a18a201d757d"}}', 'done', NULL, 'acme', '{83dafe71c05f48cd8bee790d0cac6952}', true, '{}', false),
	('recurly:notification:07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59', 2, 'recurly', 'payment.succeeded', '2026-12-31 13:45:46.339+00', '2026-12-31 13:45:46.433+00', '{"provider":"recurly","id":"07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59","receivedAt":"2026-12-31T13:45:46.339Z","type":"payment.succeeded","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:46Z","object":{"kind":"transaction","id":"qq52rz00000k","uuid":"129dcbf38da44f90999527766fc8d210"},"subscriptions":[],"signed":{"at":1798724746337,"body":"41c6fe0b9b5967558083993c8e60ca86"}}', 'done', NULL, 'acme', '{83dafe71c05f48cd8bee790d0cac6952}', true, '{}', false),
	('recurly:notification:9b3df6cd-4edd-4729-9b38-0def44c4e20f-d72366f73a26', 3, 'recurly', 'payment.refunded', '2026-12-31 13:45:46.599+00', '2026-12-31 13:45:46.695+00', '{"provider":"recurly","id":"9b3df6cd-4edd-4729-9b38-0def44c4e20f-d72366f73a26","receivedAt":"2026-12-31T13:45:46.599Z","type":"payment.refunded","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:46Z","object":{"kind":"transaction","id":"qq52rz00000r","uuid":"576a888ab993409781d5641057e547fa"},"subscriptions":[],"signed":{"at":1798724746598,"body":"d72366f73a2694bdd8486f5bba1b7ee8"}}', 'done', NULL, 'acme', '{83dafe71c05f48cd8bee790d0cac6952}', true, '{}', false),
	('recurly:notification:9adb3ff5-d1bb-4999-8d2b-6058ed7eed26-7ecca4c18467', 4, 'recurly', 'subscription.created', '2026-12-31 13:45:47.035+00', '2026-12-31 13:45:47.127+00', '{"provider":"recurly","id":"9adb3ff5-d1bb-4999-8d2b-6058ed7eed26-7ecca4c18467","receivedAt":"2026-12-31T13:45:47.035Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:47Z","object":{"kind":"subscription","id":"qq52rz00000t","uuid":"70a22ddec4124f7b812fe51ce8f8568d"},"subscriptions":["70a22ddec4124f7b812fe51ce8f8568d"],"signed":{"at":1798724747034,"body":"7ecca4c18467808ef69663846b62783d"}}', 'done', NULL, 'john.smith', '{70a22ddec4124f7b812fe51ce8f8568d}', true, '{}', false),
	('recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb', 5, 'recurly', 'payment.failed', '2026-12-31 13:45:47.296+00', '2026-12-31 13:45:47.413+00', '{"provider":"recurly","id":"f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb","receivedAt":"2026-12-31T13:45:47.296Z","type":"payment.failed","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:47Z","object":{"kind":"transaction","id":"qq52rz000011","uuid":"f86fb75f3d8e4ce5bb5d3da887c9b99b"},"subscriptions":[],"signed":{"at":1798724747295,"body":"e834a89edfcbfee7d5bcb361e69e16a3"}}', 'done', NULL, 'john.smith', '{70a22ddec4124f7b812fe51ce8f8568d}', true, '{}', false),
	('recurly:notification:a7fad348-42c0-424f-90c2-6d2256594c16-ebb8bc563d0e', 6, 'recurly', 'subscription.created', '2026-12-31 13:45:47.688+00', '2026-12-31 13:45:47.779+00', '{"provider":"recurly","id":"a7fad348-42c0-424f-90c2-6d2256594c16-ebb8bc563d0e","receivedAt":"2026-12-31T13:45:47.688Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:47Z","object":{"kind":"subscription","id":"qq52rz000014","uuid":"bac66a75424a4cf4a3f0247d0197f708"},"subscriptions":["bac66a75424a4cf4a3f0247d0197f708"],"signed":{"at":1798724747687,"body":"ebb8bc563d0e3922c2c68b1643eb1a06"}}', 'done', NULL, 'zoë+billing@example.com', '{bac66a75424a4cf4a3f0247d0197f708}', true, '{}', false),
	('recurly:notification:4ca36976-c42f-49dd-aed3-72dbe079d474-e0cbe3c7a16a', 7, 'recurly', 'subscription.created', '2026-12-31 13:45:47.948+00', '2026-12-31 13:45:48.066+00', '{"provider":"recurly","id":"4ca36976-c42f-49dd-aed3-72dbe079d474-e0cbe3c7a16a","receivedAt":"2026-12-31T13:45:47.948Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:47Z","object":{"kind":"subscription","id":"qq52rz000019","uuid":"0e6c48a1034145e5818469987627f90a"},"subscriptions":["0e6c48a1034145e5818469987627f90a"],"signed":{"at":1798724747945,"body":"e0cbe3c7a16a06eef40651248b8aad10"}}', 'done', NULL, 'leaving', '{0e6c48a1034145e5818469987627f90a}', true, '{}', false),
	('recurly:notification:ce4c7cfc-d8af-4f97-b9f3-248e466c9993-90daaed05b0f', 8, 'recurly', 'subscription.canceled', '2026-12-31 13:45:48.334+00', '2026-12-31 13:45:48.417+00', '{"provider":"recurly","id":"ce4c7cfc-d8af-4f97-b9f3-248e466c9993-90daaed05b0f","receivedAt":"2026-12-31T13:45:48.334Z","type":"subscription.canceled","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:48Z","object":{"kind":"subscription","id":"qq52rz000019","uuid":"0e6c48a1034145e5818469987627f90a"},"subscriptions":["0e6c48a1034145e5818469987627f90a"],"signed":{"at":1798724748332,"body":"90daaed05b0f616321689b13ead103ce"}}', 'done', NULL, 'leaving', '{0e6c48a1034145e5818469987627f90a}', true, '{}', false),
	('recurly:notification:e0ed3211-2934-41f2-8237-b9bb4a038778-a65ec6580220', 9, 'recurly', 'subscription.created', '2026-12-31 13:45:48.587+00', '2026-12-31 13:45:48.774+00', '{"provider":"recurly","id":"e0ed3211-2934-41f2-8237-b9bb4a038778-a65ec6580220","receivedAt":"2026-12-31T13:45:48.587Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:48Z","object":{"kind":"subscription","id":"qq52rz00001g","uuid":"be55b7ba34af4c62a6758442c079b54e"},"subscriptions":["be55b7ba34af4c62a6758442c079b54e"],"signed":{"at":1798724748585,"body":"a65ec6580220247877240fdd4bef7a0c"}}', 'done', NULL, 'gone', '{be55b7ba34af4c62a6758442c079b54e}', true, '{}', false),
	('recurly:notification:b5ac2bad-9d16-4e29-8f82-6b375784052b-782d7795d8d9', 10, 'recurly', 'subscription.expired', '2026-12-31 13:45:49.033+00', '2026-12-31 13:45:49.149+00', '{"provider":"recurly","id":"b5ac2bad-9d16-4e29-8f82-6b375784052b-782d7795d8d9","receivedAt":"2026-12-31T13:45:49.033Z","type":"subscription.expired","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:49Z","object":{"kind":"subscription","id":"qq52rz00001g","uuid":"be55b7ba34af4c62a6758442c079b54e"},"subscriptions":["be55b7ba34af4c62a6758442c079b54e"],"signed":{"at":1798724749032,"body":"782d7795d8d9638a84ccf283f08a878e"}}', 'done', NULL, 'gone', '{be55b7ba34af4c62a6758442c079b54e}', true, '{}', false),
	('rebatepay:notification:evt_3f641e77357b019ff504222d', 11, 'rebatepay', 'subscription.created', '2026-12-31 13:45:49.302+00', '2026-12-31 13:45:49.429+00', '{"provider":"rebatepay","id":"evt_3f641e77357b019ff504222d","type":"subscription.created","receivedAt":"2026-12-31T13:45:49.302Z","sealedBody":"v1.H-8gUKlutxBWO5Un9kuIr7pDnZrgJ_bL0nZnHtb9knZcf-pUNNuRcJsYizUl3ds3oG6fGlxmUyhzHVS2l-x3NyImhwUpZ2aG25oLfywZ35CGaYo0DQ1-IueSjGwM_el3shI_4e5oo3ZPInnrYQ3lhuka39ut5zemvjiclDGuERlFin31Mp4VVmujuIKSJT9DsMashLveSCF3tfRvJEh8hB4ei0IwhM4Y9Mr0ceyVpZTSE2BLJE3feT3_YAu59ABErQ2B2TzfMNq7GSd_4HmIT_0n0X34F50"}', 'done', NULL, 'cus_active', '{sub_active}', true, '{}', false),
	('rebatepay:notification:evt_c92fd3fe49bb46a366cfed67', 12, 'rebatepay', 'payment.failed', '2026-12-31 13:45:49.701+00', '2026-12-31 13:45:49.786+00', '{"provider":"rebatepay","id":"evt_c92fd3fe49bb46a366cfed67","type":"payment.failed","receivedAt":"2026-12-31T13:45:49.701Z","sealedBody":"v1.ZtBvqpDdml1UXwt-9KiKN0YTQZFqzFpHayV3foOfPkBRS6eKCtB8Q-z05lY9bTJ4lUxSF70RsR79H2nugD-i2g60m-hVUq8eAYUj7woCP8DZhZfqoK-aZc8NY0vPCmroH1d3lYRe8IqwgsjhFt2AtjOTQBow77_AUDdGOaLn9kEGRpqyGoCNIDep1RDGhXZ_ASNK4bVwVmIwGhxUUctHWz45rsV_gzOd-8s5LIgdFSuZ2fHGA5hrANEZl6hSgMQK4oW5WTBtNXE_R3GUXfCa3nSW-JhXzgdCVwht6mrx5qM4PH_zjSEbRI43_W7PxByV"}', 'done', NULL, 'cus_active', '{sub_active}', true, '{}', false),
	('rebatepay:notification:evt_e88c518eccfe7c4ac47a6c12', 13, 'rebatepay', 'payment.succeeded', '2026-12-31 13:45:49.956+00', '2026-12-31 13:45:50.056+00', '{"provider":"rebatepay","id":"evt_e88c518eccfe7c4ac47a6c12","type":"payment.succeeded","receivedAt":"2026-12-31T13:45:49.956Z","sealedBody":"v1.A0-seIIDeBgbQ5vGtjQoInHMCZwgdO1zhdXBfchDZmWDU1jXkhXRZZRgooCY3E-YMF1v0IdYtl9H2RyYYTPtwqkLMugpAMEP1nczRevaztvKUeSOalS0Px3ZuKw2EuOPF7M4d5HlOAEsv1X-OD2YVLqvejuLWWVI8jDg6VLNRY8ceKARvFCn-nfRh8J9gZppkZchZtdXpJj2PfDKkt8B4OVTy3rQdpqjts-g2-NOCbJsp-1nBTvEfOdfEySCQPLMSGQVd8fztzQt1VB-nR7BBGmPcM_vp6S4PWpdp5_tJTlDxFiOcQE8vTXJ2SlIJ-CGhAcn"}', 'done', NULL, 'cus_active', '{sub_active}', true, '{}', false),
	('rebatepay:notification:evt_b460d23bda4d605d2eb75255', 14, 'rebatepay', 'refund.succeeded', '2026-12-31 13:45:50.223+00', '2026-12-31 13:45:50.311+00', '{"provider":"rebatepay","id":"evt_b460d23bda4d605d2eb75255","type":"refund.succeeded","receivedAt":"2026-12-31T13:45:50.223Z","sealedBody":"v1.7yLLWO4nkTRGfoPgOkzYcE7HJiO574YNxj499NRoCU0H9UGZn86gM86erUA10oID3CnBoM4jzIVRdRXXDJCO8m43qZ41BMN5yNmG45RMSmLN6RE0AJ0RUfw5bX21FEygr7A1HgmrGb7T3U5j-IKazdQsXUGhbRH4V9ZesQurl2gVZPLBvzQtGBAu_91_3QTMkrqCoiEiWO3QFV4qdg3VPgSYGBOaval2kAPHvsfM6UEnQGnnLKH7udB5DkBSoDLA6gQ7A3BzD68tWV8uFWS0c1Ngf9r04naaHuvQm11qpqH-nCDnNhVsCXQFNNnYH741AMU"}', 'done', NULL, 'cus_active', '{}', true, '{}', false),
	('rebatepay:notification:evt_3abd279941323574e477566b', 15, 'rebatepay', 'subscription.created', '2026-12-31 13:45:50.332+00', '2026-12-31 13:45:50.47+00', '{"provider":"rebatepay","id":"evt_3abd279941323574e477566b","type":"subscription.created","receivedAt":"2026-12-31T13:45:50.332Z","sealedBody":"v1.oxyVOhg07MsI0c_7rax2zHlrIUWLRqWn12iHFyev_glTp60u9LB_SWk6tBL2qficO8lsC4kXI-FaUlttgzXcu6YG_TXgM3D9KfmKEaKW2pbjdrmlpVfPPtutlu6cH-BS2WJYbOPxFvQNJZbYDB1tRo_qrEXjqteqiErPIVYqgbuCeS05bFRN6EdvosMtaPL9mpmxFtPZiHI1yrMvE3wDakdkcWNHIvXk6ObexVx94NiZrYFkKVj__vLH1QP4ITe5eise3zZm3ythU14vKv4r5GUBdg"}', 'done', NULL, 'cus_late', '{sub_late}', true, '{}', false),
	('rebatepay:notification:evt_8bb860bc1c831bc2f80541db', 16, 'rebatepay', 'payment.failed', '2026-12-31 13:45:50.615+00', '2026-12-31 13:45:50.738+00', '{"provider":"rebatepay","id":"evt_8bb860bc1c831bc2f80541db","type":"payment.failed","receivedAt":"2026-12-31T13:45:50.615Z","sealedBody":"v1.rGNeJaSNUNbnnuVna7IM-TtUfjJ5wChVF-RQbYevQBLxvRmTRZwYpQZIPZMM5nfZ76cKyPyq19w_kkoLdcHrO2APTP2k8JYblDHzJYsr0StXZDvlwgIKwLeHbrGw9NphbC0CXxs_5Ne6NqPQwcsEAFkA_iBmccxkLNOP7aDSAwyL_38gRu4NhUpgW8SvQkgW2GquVbJMz34QDZjgI9byUpeE5E3ltDmkdVfSows5z3iUIm7qyS71T2OszZr40nMTldK7MoX1B2pB1dZFlNLSTEgGwqh6OwIO68HvkyuCtOv1U2kMmo7d7KXhXMQ"}', 'done', NULL, 'cus_late', '{sub_late}', true, '{}', false),
	('rebatepay:notification:evt_8c521bd3c952c92f4b5de789', 17, 'rebatepay', 'subscription.created', '2026-12-31 13:45:50.875+00', '2026-12-31 13:45:50.986+00', '{"provider":"rebatepay","id":"evt_8c521bd3c952c92f4b5de789","type":"subscription.created","receivedAt":"2026-12-31T13:45:50.875Z","sealedBody":"v1.usOOEIhRxSPtzFa6EdOYQPpTbyeXTs9FRYySPiJjknFZbMbrS-TU0ZJgla6cpV87fe05dRE0vLCI5_vvdz48Qi0yMXoChAAfmHFRnyhS8Y9lkkBtkrwaOsIosjhEENXojfA0lATm16S2fDEf4vUM_WncuMUlo8M36iguUGu9vZV8jbL-K6ur6MSU-YwVodiPI3MVGt0D0wXmkp7DZ5cEcNNqh5rcGwYRBcJXbqL-JpGXJX1LI0-sFjy01nyWJ5j24I1FHV6Hp331oi1-WaeoylUwcMNgo3yBkw"}', 'done', NULL, 'cus_leaving', '{sub_leaving}', true, '{}', false),
	('rebatepay:notification:evt_77373ffcd31251f7746aba21', 18, 'rebatepay', 'subscription.canceled', '2026-12-31 13:45:51.126+00', '2026-12-31 13:45:51.244+00', '{"provider":"rebatepay","id":"evt_77373ffcd31251f7746aba21","type":"subscription.canceled","receivedAt":"2026-12-31T13:45:51.126Z","sealedBody":"v1.OT9WDjvXWlNjQwmb60hL5Azj8mmFA3-6pQyvbf0KQPnp1sdN6sXLkoEtjE1LArFjHRgNFxv0U-tKqhnyQrAKvz0xsnGn9nDotbeCER4hjDNnvDd4ZP0Ds64i-JuTXcfUg220Hr6Jg9wHssRh_2huXKz1DDeiFQdCcutyxIbYwY5StupXsZCtLqdHhK9RR_u8K6z9hYuWMcumhsZ7mxrXxhDdh6sjGchC9ruCW_1-GTy8eOPSsms8Qg-NFT-022MZ0-7-i9kxGDkrWbfTmdrsKf_oZsZlzGiW634"}', 'done', NULL, 'cus_leaving', '{sub_leaving}', true, '{}', false),
	('rebatepay:notification:evt_dfb306f8c2880609657dae12', 19, 'rebatepay', 'subscription.created', '2026-12-31 13:45:51.392+00', '2026-12-31 13:45:51.506+00', '{"provider":"rebatepay","id":"evt_dfb306f8c2880609657dae12","type":"subscription.created","receivedAt":"2026-12-31T13:45:51.392Z","sealedBody":"v1.OUfxr3Dtvzdp2UPa_NOImy3rcy8njK3C7PXv15NRynCQ26Q3C7PNQxWZscFKytVCeTq-cwhgSorNK1f8i7Ps3PcWH74I12-y2T1KIFWDY8UF4REQKLLKHOOUnREQif7l6Xx4fIiyh1JOjFP6YOzGXUrzHEbWyztlzBTFAdbtOUldizPI7Zac7hIrjnVLZLVSmvz09drkd6H8cCTM656oDDGETidPVXiDLjQYgNkTboP0QSPZZvG45hef8kJow5E4CQFTf2qpVMRPJLXo14mP2RXRfw"}', 'done', NULL, 'cus_gone', '{sub_gone}', true, '{}', false),
	('rebatepay:notification:evt_fdf829d2ac4ebf8b3e2c04ae', 20, 'rebatepay', 'subscription.ended', '2026-12-31 13:45:51.668+00', '2026-12-31 13:45:51.783+00', '{"provider":"rebatepay","id":"evt_fdf829d2ac4ebf8b3e2c04ae","type":"subscription.ended","receivedAt":"2026-12-31T13:45:51.668Z","sealedBody":"v1.EvL7-dsXCggPnTSHykCbu8cw1QVD9qvHe5ed37bP7T0qBRXCtYhHXFgifs2eiSlO_aFtbq50HdpJqR9mVgNmtXTUHb6bDF_I702lsAi8llr73jXY27-aPz7Z8RgUuuW4VGRB1R2jtaPftsSZF6PGcF3dLIjToJ4Ivb4_2XvAIN5ahpj0682C7_4jJS4ltMydPzvPph8BbLU1vchLC3i4QFBf3YllXSITghR401tuY7BnDtwSnEr2rOivqOfSMPTazy3b1UomJZsB4E8dZXhb_Fo"}', 'done', NULL, 'cus_gone', '{sub_gone}', true, '{}', false),
	('rebatepay:notification:evt_5a56ecc874a66916531cb25b', 22, 'rebatepay', 'subscription.created', '2026-12-31 13:45:51.997+00', '2026-12-31 13:45:52.136+00', '{"provider":"rebatepay","id":"evt_5a56ecc874a66916531cb25b","type":"subscription.created","receivedAt":"2026-12-31T13:45:51.997Z","sealedBody":"v1.-705bdtVjl3ARUpuyT1COe7r3N0CY-ySxizGZ2Bj85Z-t35AzSXCeT2QQI5UKsbUjEceoz1hAYr4J7wVc-AfmHIe1RvgHzEveDi29cvCuW6SabDvoR5Z4qmODzaSDEx3clTy0GFRjKlrialTKZZn5mXncOs3M03i8MdSQqcKvJhWuI57kEiucx1Cuqtu1JWLlyUKW7Ha0MgcR9J3T0P2JrYFkhihOigsvHhM4efl8w"}', 'failed', 'The body has no usable subscription id at data.subscriptionId. Set REBATEPAY_FIELD_SUBSCRIPTION, then replay it.', NULL, '{}', true, '{}', false),
	('recurly:notification:missing-46af113ceee1', 21, 'recurly', 'payment.failed', '2026-12-31 13:45:51.942+00', '2026-12-31 13:45:52.083+00', '{"provider":"recurly","id":"missing-46af113ceee1","receivedAt":"2026-12-31T13:45:51.942Z","type":"payment.failed","object":{"kind":"transaction","id":"none"},"subscriptions":[],"signed":{"at":1798724751940,"body":"46af113ceee182769389b111293eace9"}}', 'failed', 'Recurly has no transaction none.', NULL, '{}', true, '{}', false),
	('recurly:notification:c26de531-2853-4808-a9d5-bac3584f5265-dc0058db80ca', 25, 'recurly', 'subscription.created', '2026-12-31 13:45:53.694+00', '2026-12-31 13:45:53.778+00', '{"provider":"recurly","id":"c26de531-2853-4808-a9d5-bac3584f5265-dc0058db80ca","receivedAt":"2026-12-31T13:45:53.694Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:53Z","object":{"kind":"subscription","id":"qq52rz00001n","uuid":"baf6378488234e968124917ca2447b3a"},"subscriptions":["baf6378488234e968124917ca2447b3a"],"signed":{"at":1798724753693,"body":"dc0058db80cad3eeb941b077537a30a9"}}', 'done', NULL, 'announced', '{baf6378488234e968124917ca2447b3a}', true, '{}', false),
	('recurly:notification:633db8df-e9e3-4c88-8687-11e353908a9e-25ec4830d043', 29, 'recurly', 'subscription.created', '2026-12-31 13:46:10.774+00', '2026-12-31 13:46:10.858+00', '{"provider":"recurly","id":"633db8df-e9e3-4c88-8687-11e353908a9e-25ec4830d043","receivedAt":"2026-12-31T13:46:10.774Z","type":"subscription.created","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:46:10Z","object":{"kind":"subscription","id":"qq52rz000027","uuid":"58449470748b47a4a870549b47da853a"},"subscriptions":["58449470748b47a4a870549b47da853a"],"signed":{"at":1798724770773,"body":"25ec4830d04374d13156e3def0b80326"}}', 'done', NULL, 'canceled-in-outage', '{58449470748b47a4a870549b47da853a}', true, '{}', false),
	('recurly:notification:864d82f1-7a92-4c26-b0aa-9b46cb1252ea-ddebca3af569', 30, 'recurly', 'payment.succeeded', '2026-12-31 13:46:13.827+00', '2026-12-31 13:46:13.95+00', '{"provider":"recurly","id":"864d82f1-7a92-4c26-b0aa-9b46cb1252ea-ddebca3af569","receivedAt":"2026-12-31T13:46:13.827Z","type":"payment.succeeded","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:46:13Z","object":{"kind":"transaction","id":"qq52rz00002h","uuid":"ee6a086d983e44ef80db036cc6e3896a"},"subscriptions":[],"signed":{"at":1798724773826,"body":"ddebca3af5696bb965161d5207f0b21b"}}', 'pending', NULL, NULL, '{}', false, NULL, false),
	('recurly:notification:23c3105a-6ac7-4dbd-a9c9-760a0f9e0cc8-f70554fb84f4', 26, 'recurly', 'subscription.canceled', '2026-12-31 13:45:53.954+00', '2026-12-31 13:45:54.409+00', '{"provider":"recurly","id":"23c3105a-6ac7-4dbd-a9c9-760a0f9e0cc8-f70554fb84f4","receivedAt":"2026-12-31T13:45:53.954Z","type":"subscription.canceled","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:45:53Z","object":{"kind":"subscription","id":"qq52rz00001n","uuid":"baf6378488234e968124917ca2447b3a"},"subscriptions":["baf6378488234e968124917ca2447b3a"],"signed":{"at":1798724753953,"body":"f70554fb84f4ac01cf77202be0d8c719"}}', 'done', NULL, 'announced', '{baf6378488234e968124917ca2447b3a}', true, '{}', false),
	('recurly:notification:2bc7c6c0-af50-43ad-961a-af2fbea5a64a-56ff10f6efe3', 32, 'recurly', 'subscription.canceled', '2026-12-31 13:46:13.859+00', '2026-12-31 13:46:14.045+00', '{"provider":"recurly","id":"2bc7c6c0-af50-43ad-961a-af2fbea5a64a-56ff10f6efe3","receivedAt":"2026-12-31T13:46:13.859Z","type":"subscription.canceled","siteId":"qq52rz000001","occurredAt":"2026-12-31T13:46:13Z","object":{"kind":"subscription","id":"qq52rz000027","uuid":"58449470748b47a4a870549b47da853a"},"subscriptions":["58449470748b47a4a870549b47da853a"],"signed":{"at":1798724773858,"body":"56ff10f6efe33ddd40e281e3bf92b4a1"}}', 'pending', NULL, 'canceled-in-outage', '{58449470748b47a4a870549b47da853a}', true, '{58449470748b47a4a870549b47da853a}', false);

INSERT INTO billhook.reconciles (id, dry_run, state, started_at, finished_at, subscriptions, invoices, failures) VALUES
	('reconcile-2026-12-31T13:45:42Z', false, 'succeeded', '2026-12-31 13:45:44.57+00', '2026-12-31 13:45:45.807+00', 1, 0, '{}'),
	('reconcile-manual-545fc6f6-fd56-46e8-bf32-26b2890ae1a7', false, 'succeeded', '2026-12-31 13:46:04.748+00', '2026-12-31 13:46:06.454+00', 8, 11, '{}'),
	('reconcile-manual-f9f53727-5839-4e5b-932e-2a1a59bbc0c2', false, 'failed', '2026-12-31 13:46:06.823+00', '2026-12-31 13:46:10.367+00', 0, 0, '{"Recurly answered 500."}'),
	('reconcile-manual-4d1542b7-a424-48b4-a3c9-a13067a6f6ef', false, 'running', '2026-12-31 13:46:13.548+00', NULL, 0, 3, '{}');

INSERT INTO billhook.signed_requests (signed_at, body_digest, notification) VALUES
	(1798724745927, '56d8ea110ca257778c03a18a201d757d', 'recurly:notification:5fbb5465-c83f-497b-b5f2-2fa9e12c46f2-56d8ea110ca2'),
	(1798724746337, '41c6fe0b9b5967558083993c8e60ca86', 'recurly:notification:07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59'),
	(1798724746598, 'd72366f73a2694bdd8486f5bba1b7ee8', 'recurly:notification:9b3df6cd-4edd-4729-9b38-0def44c4e20f-d72366f73a26'),
	(1798724747034, '7ecca4c18467808ef69663846b62783d', 'recurly:notification:9adb3ff5-d1bb-4999-8d2b-6058ed7eed26-7ecca4c18467'),
	(1798724747295, 'e834a89edfcbfee7d5bcb361e69e16a3', 'recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb'),
	(1798724747687, 'ebb8bc563d0e3922c2c68b1643eb1a06', 'recurly:notification:a7fad348-42c0-424f-90c2-6d2256594c16-ebb8bc563d0e'),
	(1798724747945, 'e0cbe3c7a16a06eef40651248b8aad10', 'recurly:notification:4ca36976-c42f-49dd-aed3-72dbe079d474-e0cbe3c7a16a'),
	(1798724748332, '90daaed05b0f616321689b13ead103ce', 'recurly:notification:ce4c7cfc-d8af-4f97-b9f3-248e466c9993-90daaed05b0f'),
	(1798724748585, 'a65ec6580220247877240fdd4bef7a0c', 'recurly:notification:e0ed3211-2934-41f2-8237-b9bb4a038778-a65ec6580220'),
	(1798724749032, '782d7795d8d9638a84ccf283f08a878e', 'recurly:notification:b5ac2bad-9d16-4e29-8f82-6b375784052b-782d7795d8d9'),
	(1798724751940, '46af113ceee182769389b111293eace9', 'recurly:notification:missing-46af113ceee1'),
	(1798724753693, 'dc0058db80cad3eeb941b077537a30a9', 'recurly:notification:c26de531-2853-4808-a9d5-bac3584f5265-dc0058db80ca'),
	(1798724753953, 'f70554fb84f4ac01cf77202be0d8c719', 'recurly:notification:23c3105a-6ac7-4dbd-a9c9-760a0f9e0cc8-f70554fb84f4'),
	(1798724770773, '25ec4830d04374d13156e3def0b80326', 'recurly:notification:633db8df-e9e3-4c88-8687-11e353908a9e-25ec4830d043'),
	(1798724773826, 'ddebca3af5696bb965161d5207f0b21b', 'recurly:notification:864d82f1-7a92-4c26-b0aa-9b46cb1252ea-ddebca3af569'),
	(1798724773858, '56ff10f6efe33ddd40e281e3bf92b4a1', 'recurly:notification:2bc7c6c0-af50-43ad-961a-af2fbea5a64a-56ff10f6efe3');

INSERT INTO billhook.subscriptions (provider, id, "position", short_id, account, status, plan, snapshot, subscription, wake_at, saved_at) VALUES
	('recurly', '62f612c49a8c460d8d1e22b9236eb1ad', 1, 'qq52rz000004', 'imported', 'active', 'pro', '{"provider":"recurly","id":"62f612c49a8c460d8d1e22b9236eb1ad","shortId":"qq52rz000004","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-30T13:45:33Z","startsAt":"2026-12-30T13:45:33Z","trialEndsAt":null,"periodStartedAt":"2026-12-30T13:45:33Z","periodEndsAt":"2027-01-29T13:45:33Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz000006","number":"1001","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-30T13:45:33Z","dueAt":"2026-12-30T13:45:33Z"}],"cycle":"qq52rz000006","basis":"fetched","updatedAt":"2026-12-30T13:45:33Z","fetchedAt":"2026-12-31T13:45:45.012Z"}', '{"id":"62f612c49a8c460d8d1e22b9236eb1ad","status":"active","access":true,"reason":"Active; renews 29 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-29T13:45:33Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:45:45Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-29 13:45:33.747+00', '2026-12-31 13:45:45.051+00'),
	('recurly', '70a22ddec4124f7b812fe51ce8f8568d', 6, 'qq52rz00000t', 'john.smith', 'past_due', 'pro', '{"provider":"recurly","id":"70a22ddec4124f7b812fe51ce8f8568d","shortId":"qq52rz00000t","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:45:47Z","startsAt":"2026-12-31T13:45:47Z","trialEndsAt":null,"periodStartedAt":"2027-01-30T13:45:47Z","periodEndsAt":"2027-03-01T13:45:47Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz00000v","number":"1005","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:45:47Z","dueAt":"2026-12-31T13:45:47Z"},{"id":"qq52rz000010","number":"1006","standing":"unpaid","collecting":true,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:45:47Z","dueAt":"2026-12-31T13:45:47Z"}],"cycle":"qq52rz000010","basis":"fetched","updatedAt":"2026-12-31T13:45:47Z","fetchedAt":"2026-12-31T13:45:47.522Z"}', '{"id":"70a22ddec4124f7b812fe51ce8f8568d","status":"past_due","access":true,"reason":"Invoice 1006 is past due; Recurly is still collecting","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-03-01T13:45:47Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:45:47Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":{"invoice":"1006","amount":20,"currency":"USD","dueAt":"2026-12-31T13:45:47Z"},"pendingChange":null}', '2027-03-01 13:45:47.811+00', '2026-12-31 13:45:47.563+00'),
	('recurly', '83dafe71c05f48cd8bee790d0cac6952', 2, 'qq52rz00000a', 'acme', 'active', 'team', '{"provider":"recurly","id":"83dafe71c05f48cd8bee790d0cac6952","shortId":"qq52rz00000a","terms":{"state":"active","plan":"team","quantity":5,"addOns":[{"code":"storage","quantity":2}],"createdAt":"2026-12-31T13:45:45Z","startsAt":"2026-12-31T13:45:45Z","trialEndsAt":null,"periodStartedAt":"2027-01-30T13:45:45Z","periodEndsAt":"2027-03-01T13:45:45Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz00000j","number":"1003","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":110,"currency":"USD","createdAt":"2026-12-31T13:45:46Z","dueAt":"2026-12-31T13:45:46Z"}],"cycle":"qq52rz00000j","basis":"fetched","updatedAt":"2026-12-31T13:45:46Z","fetchedAt":"2026-12-31T13:45:46.957Z"}', '{"id":"83dafe71c05f48cd8bee790d0cac6952","status":"active","access":true,"reason":"Active; renews 1 Mar 2027","plan":"team","quantity":5,"addOns":[{"code":"storage","quantity":2}],"periodEndsAt":"2027-03-01T13:45:45Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:45:46Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-03-01 13:45:46.361+00', '2026-12-31 13:45:46.982+00'),
	('recurly', 'bac66a75424a4cf4a3f0247d0197f708', 8, 'qq52rz000014', 'zoë+billing@example.com', 'trialing', 'pro', '{"provider":"recurly","id":"bac66a75424a4cf4a3f0247d0197f708","shortId":"qq52rz000014","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:45:47Z","startsAt":"2026-12-31T13:45:47Z","trialEndsAt":"2027-01-14T13:45:47Z","periodStartedAt":"2026-12-31T13:45:47Z","periodEndsAt":"2027-01-14T13:45:47Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz000016","number":"1007","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":0,"currency":"USD","createdAt":"2026-12-31T13:45:47Z","dueAt":"2026-12-31T13:45:47Z","withoutPayment":true}],"cycle":"qq52rz000016","basis":"fetched","updatedAt":"2026-12-31T13:45:47Z","fetchedAt":"2026-12-31T13:45:47.906Z"}', '{"id":"bac66a75424a4cf4a3f0247d0197f708","status":"trialing","access":true,"reason":"In trial until 14 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-14T13:45:47Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:45:47Z","trialEndsAt":"2027-01-14T13:45:47Z","canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-14 13:45:47.726+00', '2026-12-31 13:45:47.932+00'),
	('recurly', '0e6c48a1034145e5818469987627f90a', 9, 'qq52rz000019', 'leaving', 'canceled', 'pro', '{"provider":"recurly","id":"0e6c48a1034145e5818469987627f90a","shortId":"qq52rz000019","terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:45:47Z","startsAt":"2026-12-31T13:45:47Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T13:45:47Z","periodEndsAt":"2027-01-30T13:45:47Z","canceledAt":"2026-12-31T13:45:48Z","expiresAt":"2027-01-30T13:45:47Z","pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz00001b","number":"1008","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:45:47Z","dueAt":"2026-12-31T13:45:47Z"}],"cycle":"qq52rz00001b","basis":"fetched","updatedAt":"2026-12-31T13:45:48Z","fetchedAt":"2026-12-31T13:45:48.526Z"}', '{"id":"0e6c48a1034145e5818469987627f90a","status":"canceled","access":true,"reason":"Canceled; runs until 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T13:45:47Z","accessEndsAt":"2027-01-30T13:45:47Z","confirmed":true,"checkedAt":"2026-12-31T13:45:48Z","trialEndsAt":null,"canceledAt":"2026-12-31T13:45:48Z","endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-30 13:45:48.48+00', '2026-12-31 13:45:48.552+00'),
	('recurly', 'a4683f42abce4bcfa47ef5e0b592ebac', 27, 'qq52rz000021', 'unheard', 'active', 'pro', '{"provider":"recurly","id":"a4683f42abce4bcfa47ef5e0b592ebac","shortId":"qq52rz000021","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:46:04Z","startsAt":"2026-12-31T13:46:04Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T13:46:04Z","periodEndsAt":"2027-01-30T13:46:04Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz000023","number":"1012","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:46:04Z","dueAt":"2026-12-31T13:46:04Z"}],"cycle":"qq52rz000023","basis":"fetched","updatedAt":"2026-12-31T13:46:04Z","fetchedAt":"2026-12-31T13:46:05.100Z"}', '{"id":"a4683f42abce4bcfa47ef5e0b592ebac","status":"active","access":true,"reason":"Active; renews 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T13:46:04Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:46:05Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-30 13:46:05.161+00', '2026-12-31 13:46:05.132+00'),
	('recurly', 'be55b7ba34af4c62a6758442c079b54e', 11, 'qq52rz00001g', 'gone', 'expired', 'pro', '{"provider":"recurly","id":"be55b7ba34af4c62a6758442c079b54e","shortId":"qq52rz00001g","terms":{"state":"expired","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:45:48Z","startsAt":"2026-12-31T13:45:48Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T13:45:48Z","periodEndsAt":"2027-01-30T13:45:48Z","canceledAt":null,"expiresAt":"2026-12-31T13:45:49Z","pausesAt":null,"resumesAt":null,"endCause":"canceled","pendingChange":null},"invoices":[],"cycle":null,"basis":"fetched","updatedAt":"2026-12-31T13:45:49Z","fetchedAt":"2026-12-31T13:45:49.256Z"}', '{"id":"be55b7ba34af4c62a6758442c079b54e","status":"expired","access":false,"reason":"Expired 31 Dec 2026; it was canceled","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T13:45:48Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:45:49Z","trialEndsAt":null,"canceledAt":null,"endedAt":"2026-12-31T13:45:49Z","endCause":"canceled","unpaid":null,"pendingChange":null}', NULL, '2026-12-31 13:45:49.284+00'),
	('rebatepay', 'sub_active', 13, NULL, 'cus_active', 'active', 'pro', '{"provider":"rebatepay","id":"sub_active","shortId":null,"terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:35:49Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T13:45:50Z","fetchedAt":"2026-12-31T13:45:50.150Z"}', '{"id":"sub_active","status":"active","access":true,"reason":"Active","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T13:45:50Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', NULL, '2026-12-31 13:45:50.162+00'),
	('rebatepay', 'sub_late', 16, NULL, 'cus_late', 'past_due', 'pro', '{"provider":"rebatepay","id":"sub_late","shortId":null,"terms":{"state":"past_due","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:35:50Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T13:45:50Z","fetchedAt":"2026-12-31T13:45:50.832Z"}', '{"id":"sub_late","status":"past_due","access":true,"reason":"The last payment failed","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T13:45:50Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', NULL, '2026-12-31 13:45:50.851+00'),
	('rebatepay', 'sub_leaving', 18, NULL, 'cus_leaving', 'canceled', 'pro', '{"provider":"rebatepay","id":"sub_leaving","shortId":null,"terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:35:50Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":"2026-12-31T13:36:51Z","expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T13:45:51Z","fetchedAt":"2026-12-31T13:45:51.356Z"}', '{"id":"sub_leaving","status":"canceled","access":true,"reason":"Canceled; runs until ReBate Pay ends it","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T13:45:51Z","trialEndsAt":null,"canceledAt":"2026-12-31T13:36:51Z","endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', NULL, '2026-12-31 13:45:51.365+00'),
	('rebatepay', 'sub_gone', 20, NULL, 'cus_gone', 'expired', 'pro', '{"provider":"rebatepay","id":"sub_gone","shortId":null,"terms":{"state":"expired","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:35:51Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":"2026-12-31T13:36:51Z","pausesAt":null,"resumesAt":null,"endCause":"other","pendingChange":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T13:45:51Z","fetchedAt":"2026-12-31T13:45:51.876Z"}', '{"id":"sub_gone","status":"expired","access":false,"reason":"Expired 31 Dec 2026; its term ran out, or it was terminated","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T13:45:51Z","trialEndsAt":null,"canceledAt":null,"endedAt":"2026-12-31T13:36:51Z","endCause":"other","unpaid":null,"pendingChange":null}', NULL, '2026-12-31 13:45:51.894+00'),
	('recurly', 'baf6378488234e968124917ca2447b3a', 22, 'qq52rz00001n', 'announced', 'canceled', 'pro', '{"provider":"recurly","id":"baf6378488234e968124917ca2447b3a","shortId":"qq52rz00001n","terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:45:53Z","startsAt":"2026-12-31T13:45:53Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T13:45:53Z","periodEndsAt":"2027-01-30T13:45:53Z","canceledAt":"2026-12-31T13:45:53Z","expiresAt":"2027-01-30T13:45:53Z","pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz00001p","number":"1010","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:45:53Z","dueAt":"2026-12-31T13:45:53Z"}],"cycle":"qq52rz00001p","basis":"fetched","updatedAt":"2026-12-31T13:45:53Z","fetchedAt":"2026-12-31T13:45:54.759Z"}', '{"id":"baf6378488234e968124917ca2447b3a","status":"canceled","access":true,"reason":"Canceled; runs until 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T13:45:53Z","accessEndsAt":"2027-01-30T13:45:53Z","confirmed":true,"checkedAt":"2026-12-31T13:45:54Z","trialEndsAt":null,"canceledAt":"2026-12-31T13:45:53Z","endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-30 13:45:53.787+00', '2026-12-31 13:45:54.778+00'),
	('recurly', '58449470748b47a4a870549b47da853a', 28, 'qq52rz000027', 'canceled-in-outage', 'active', 'pro', '{"provider":"recurly","id":"58449470748b47a4a870549b47da853a","shortId":"qq52rz000027","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T13:46:10Z","startsAt":"2026-12-31T13:46:10Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T13:46:10Z","periodEndsAt":"2027-01-30T13:46:10Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null,"endCause":null,"pendingChange":null},"invoices":[{"id":"qq52rz000029","number":"1013","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T13:46:10Z","dueAt":"2026-12-31T13:46:10Z"}],"cycle":"qq52rz000029","basis":"fetched","updatedAt":"2026-12-31T13:46:10Z","fetchedAt":"2026-12-31T13:46:12.107Z"}', '{"id":"58449470748b47a4a870549b47da853a","status":"active","access":true,"reason":"Active; renews 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T13:46:10Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T13:46:12Z","trialEndsAt":null,"canceledAt":null,"endedAt":null,"endCause":null,"unpaid":null,"pendingChange":null}', '2027-01-30 13:46:10.491+00', '2026-12-31 13:46:12.14+00');

INSERT INTO billhook.timeline ("position", key, provider, account, subscription, at, type, summary, cause, notification, actor, reason, before, after, invoice, amount, currency) VALUES
	(1, NULL, 'recurly', 'imported', '62f612c49a8c460d8d1e22b9236eb1ad', '2026-12-31 13:45:45.047+00', 'subscription.imported', 'Found at installation: Active; renews 29 Jan 2027', 'import', NULL, NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(2, NULL, 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:46.211+00', 'subscription.started', 'Started on team × 5 + storage × 2', 'notification', 'recurly:notification:5fbb5465-c83f-497b-b5f2-2fa9e12c46f2-56d8ea110ca2', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"team","quantity":5}', '1002', 110, 'USD'),
	(3, 'payment:qq52rz00000k:succeeded:acme', 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:46+00', 'payment.succeeded', 'Payment of USD 110.00 for invoice 1003', 'notification', 'recurly:notification:07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59', NULL, NULL, NULL, NULL, '1003', 110, 'USD'),
	(4, NULL, 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:46.582+00', 'subscription.renewed', 'Renewed until 1 Mar 2027', 'notification', 'recurly:notification:07fea1dc-1fed-4b6f-8f7a-34eb4d25ba75-41c6fe0b9b59', NULL, NULL, '{"status":"active","access":true,"plan":"team","quantity":5}', '{"status":"active","access":true,"plan":"team","quantity":5}', '1003', 110, 'USD'),
	(5, 'payment:qq52rz00000r:refunded:acme', 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:46+00', 'payment.refunded', 'Refund of USD 110.00 for invoice 1004', 'notification', 'recurly:notification:9b3df6cd-4edd-4729-9b38-0def44c4e20f-d72366f73a26', NULL, NULL, NULL, NULL, '1004', -110, 'USD'),
	(6, '0bf09312-fc7b-4d3a-a5c6-994708472a84:payment:3:c24161a0dd1b35cf', 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:46.98+00', 'signal.payment', 'Recurly still says active; nothing changed', 'operator', NULL, 'Pat O''Brien', 'The customer says "we paid"', '{"status":"active","access":true,"plan":"team","quantity":5}', '{"status":"active","access":true,"plan":"team","quantity":5}', NULL, NULL, NULL),
	(7, NULL, 'recurly', 'john.smith', '70a22ddec4124f7b812fe51ce8f8568d', '2026-12-31 13:45:47.272+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:9adb3ff5-d1bb-4999-8d2b-6058ed7eed26-7ecca4c18467', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1005', 20, 'USD'),
	(8, 'payment:qq52rz000011:failed:john.smith', 'recurly', 'john.smith', '70a22ddec4124f7b812fe51ce8f8568d', '2026-12-31 13:45:47+00', 'payment.failed', 'Declined payment of USD 20.00 for invoice 1006', 'notification', 'recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb', NULL, NULL, NULL, NULL, '1006', 20, 'USD'),
	(9, NULL, 'recurly', 'john.smith', '70a22ddec4124f7b812fe51ce8f8568d', '2026-12-31 13:45:47.561+00', 'subscription.renewed', 'Renewed until 1 Mar 2027', 'notification', 'recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '1006', 20, 'USD'),
	(10, NULL, 'recurly', 'john.smith', '70a22ddec4124f7b812fe51ce8f8568d', '2026-12-31 13:45:47.561+00', 'subscription.past_due', 'Invoice 1006 is past due; Recurly is still collecting', 'notification', 'recurly:notification:f10c5a42-0d8c-4f4e-9a5c-a59005456b94-e834a89edfcb', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '1006', 20, 'USD'),
	(11, NULL, 'recurly', 'zoë+billing@example.com', 'bac66a75424a4cf4a3f0247d0197f708', '2026-12-31 13:45:47.928+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:a7fad348-42c0-424f-90c2-6d2256594c16-ebb8bc563d0e', NULL, NULL, NULL, '{"status":"trialing","access":true,"plan":"pro","quantity":1}', '1007', 0, 'USD'),
	(12, NULL, 'recurly', 'leaving', '0e6c48a1034145e5818469987627f90a', '2026-12-31 13:45:48.216+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:4ca36976-c42f-49dd-aed3-72dbe079d474-e0cbe3c7a16a', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1008', 20, 'USD'),
	(13, NULL, 'recurly', 'leaving', '0e6c48a1034145e5818469987627f90a', '2026-12-31 13:45:48.55+00', 'subscription.canceled', 'Canceled; runs until 30 Jan 2027', 'notification', 'recurly:notification:ce4c7cfc-d8af-4f97-b9f3-248e466c9993-90daaed05b0f', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(14, NULL, 'recurly', 'gone', 'be55b7ba34af4c62a6758442c079b54e', '2026-12-31 13:45:48.998+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:e0ed3211-2934-41f2-8237-b9bb4a038778-a65ec6580220', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1009', 20, 'USD'),
	(15, NULL, 'recurly', 'gone', 'be55b7ba34af4c62a6758442c079b54e', '2026-12-31 13:45:49.282+00', 'subscription.expired', 'Expired 31 Dec 2026; it was canceled', 'notification', 'recurly:notification:b5ac2bad-9d16-4e29-8f82-6b375784052b-782d7795d8d9', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"expired","access":false,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(16, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:45:49.564+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_3f641e77357b019ff504222d', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(17, 'rebatepay:notification:evt_c92fd3fe49bb46a366cfed67', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:36:49.699+00', 'payment.failed', 'ReBate Pay reported payment.failed', 'notification', 'rebatepay:notification:evt_c92fd3fe49bb46a366cfed67', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(18, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:45:49.891+00', 'subscription.past_due', 'The last payment failed', 'notification', 'rebatepay:notification:evt_c92fd3fe49bb46a366cfed67', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(19, 'rebatepay:notification:evt_e88c518eccfe7c4ac47a6c12', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:37:49.955+00', 'payment.succeeded', 'ReBate Pay reported payment.succeeded', 'notification', 'rebatepay:notification:evt_e88c518eccfe7c4ac47a6c12', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(20, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:45:50.161+00', 'subscription.recovered', 'A payment came through, and nothing is overdue', 'notification', 'rebatepay:notification:evt_e88c518eccfe7c4ac47a6c12', NULL, NULL, '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(21, 'rebatepay:notification:evt_b460d23bda4d605d2eb75255', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 13:38:50.222+00', 'refund.succeeded', 'ReBate Pay reported refund.succeeded', 'notification', 'rebatepay:notification:evt_b460d23bda4d605d2eb75255', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(22, NULL, 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 13:45:50.594+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_3abd279941323574e477566b', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(23, 'rebatepay:notification:evt_8bb860bc1c831bc2f80541db', 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 13:36:50.612+00', 'payment.failed', 'ReBate Pay reported payment.failed', 'notification', 'rebatepay:notification:evt_8bb860bc1c831bc2f80541db', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(24, NULL, 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 13:45:50.849+00', 'subscription.past_due', 'The last payment failed', 'notification', 'rebatepay:notification:evt_8bb860bc1c831bc2f80541db', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(25, NULL, 'rebatepay', 'cus_leaving', 'sub_leaving', '2026-12-31 13:45:51.104+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_8c521bd3c952c92f4b5de789', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(26, NULL, 'rebatepay', 'cus_leaving', 'sub_leaving', '2026-12-31 13:45:51.363+00', 'subscription.canceled', 'Canceled; runs until ReBate Pay ends it', 'notification', 'rebatepay:notification:evt_77373ffcd31251f7746aba21', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(27, NULL, 'rebatepay', 'cus_gone', 'sub_gone', '2026-12-31 13:45:51.626+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_dfb306f8c2880609657dae12', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(28, NULL, 'rebatepay', 'cus_gone', 'sub_gone', '2026-12-31 13:45:51.892+00', 'subscription.expired', 'Expired 31 Dec 2026; its term ran out, or it was terminated', 'notification', 'rebatepay:notification:evt_fdf829d2ac4ebf8b3e2c04ae', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"expired","access":false,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(29, NULL, 'recurly', 'announced', 'baf6378488234e968124917ca2447b3a', '2026-12-31 13:45:53.917+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:c26de531-2853-4808-a9d5-bac3584f5265-dc0058db80ca', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1010', 20, 'USD'),
	(35, 'payment:qq52rz00000e:succeeded:acme', 'recurly', 'acme', '83dafe71c05f48cd8bee790d0cac6952', '2026-12-31 13:45:45+00', 'payment.succeeded', 'Payment of USD 110.00 for invoice 1002', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1002', 110, 'USD'),
	(38, 'payment:qq52rz00000w:succeeded:john.smith', 'recurly', 'john.smith', '70a22ddec4124f7b812fe51ce8f8568d', '2026-12-31 13:45:47+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1005', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1005', 20, 'USD'),
	(40, 'payment:qq52rz00001c:succeeded:leaving', 'recurly', 'leaving', '0e6c48a1034145e5818469987627f90a', '2026-12-31 13:45:47+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1008', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1008', 20, 'USD'),
	(41, 'payment:qq52rz00001j:succeeded:gone', 'recurly', 'gone', 'be55b7ba34af4c62a6758442c079b54e', '2026-12-31 13:45:48+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1009', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1009', 20, 'USD'),
	(42, 'payment:qq52rz00001q:succeeded:announced', 'recurly', 'announced', 'baf6378488234e968124917ca2447b3a', '2026-12-31 13:45:53+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1010', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1010', 20, 'USD'),
	(43, 'payment:qq52rz000024:succeeded:unheard', 'recurly', 'unheard', NULL, '2026-12-31 13:46:04+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1012', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1012', 20, 'USD'),
	(45, NULL, 'recurly', 'canceled-in-outage', '58449470748b47a4a870549b47da853a', '2026-12-31 13:46:12.138+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:633db8df-e9e3-4c88-8687-11e353908a9e-25ec4830d043', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1013', 20, 'USD'),
	(47, 'payment:qq52rz00002a:succeeded:canceled-in-outage', 'recurly', 'canceled-in-outage', '58449470748b47a4a870549b47da853a', '2026-12-31 13:46:10+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1013', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1013', 20, 'USD'),
	(30, NULL, 'recurly', 'announced', 'baf6378488234e968124917ca2447b3a', '2026-12-31 13:45:54.776+00', 'subscription.canceled', 'Canceled; runs until 30 Jan 2027', 'notification', 'recurly:notification:23c3105a-6ac7-4dbd-a9c9-760a0f9e0cc8-f70554fb84f4', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(31, 'override:3e9b9123-8685-4f3b-b8be-b5a23c5c3b29', 'recurly', 'gone', NULL, '2026-12-31 13:45:56.615+00', 'override.granted', 'Granted pro until 1 Jan 2099', 'operator', NULL, 'support', 'A partner', '{"access":false}', '{"access":true}', NULL, NULL, NULL),
	(32, 'override:fb5fb93b-8895-413e-90ff-270503f6d501', 'recurly', 'zoë+billing@example.com', NULL, '2026-12-31 13:45:56.89+00', 'override.blocked', 'Blocked until 1 Jan 2099', 'operator', NULL, 'support', 'A dispute', '{"access":true}', '{"access":false}', NULL, NULL, NULL),
	(44, NULL, 'recurly', 'unheard', 'a4683f42abce4bcfa47ef5e0b592ebac', '2026-12-31 13:46:05.13+00', 'subscription.started', 'Started on pro', 'reconcile', NULL, NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1012', 20, 'USD');

INSERT INTO billhook_migrations.__drizzle_migrations (id, hash, created_at) VALUES
	(1, '81f70f369582130be41ced506e377fe87058090b7277d1e2362cf0268d80a83e', 1798693866929),
	(2, 'e3a4b63bfea09ecac491086e5b9cfbf04507d0b4ebeaff6887a125c7c54147b2', 1798710992108),
	(3, '9592f21d83304fe857f5593eca9c0714e992e3c92f08a8cb39413b034a3891fd', 1798711969317),
	(4, '628a069b06e45b29fbb50c42eced9986d620b4b78984d4d03e32e617b400a5e1', 1798712922693),
	(5, '35131020f753997b2751c82285ad9fc3e6050094c4140f8f2017f8eb26ebaab2', 1798713198792),
	(6, 'b9e97b8e6970cd693b088399c64c86092eb2d14adc3978b9ce8714ad7c8b38a5', 1798714156704),
	(7, '5e499a6b229896c8136b28689722114201a348e2edb3fe512404ace1bfb27f5b', 1798714382410),
	(8, '46fe0359e90e3f2f60053ed6083c68abf1411df477a950dbe84b64c4594efadf', 1798717917664),
	(9, '18e59f18256b8ce52b80f9c2b7f663261c1167d8e9b0711657220bb632b6a675', 1798718895426),
	(10, 'fdc6ad9555241c469f02d7cf1836fe9def43bcaf32f3e89579aea7b6a9e36528', 1798719811717);

SELECT pg_catalog.setval('billhook.accounts_position_seq', 85, true);

SELECT pg_catalog.setval('billhook.deliveries_position_seq', 47, true);

SELECT pg_catalog.setval('billhook.endpoints_position_seq', 5, true);

SELECT pg_catalog.setval('billhook.erasures_position_seq', 1, true);

SELECT pg_catalog.setval('billhook.events_position_seq', 83, true);

SELECT pg_catalog.setval('billhook.notifications_position_seq', 34, true);

SELECT pg_catalog.setval('billhook.subscriptions_position_seq', 28, true);

SELECT pg_catalog.setval('billhook.timeline_position_seq', 48, true);

SELECT pg_catalog.setval('billhook_migrations.__drizzle_migrations_id_seq', 10, true);

ALTER TABLE ONLY billhook.accounts
    ADD CONSTRAINT accounts_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.accounts
    ADD CONSTRAINT accounts_provider_code_pk PRIMARY KEY (provider, code);

ALTER TABLE ONLY billhook.budget
    ADD CONSTRAINT budget_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.drift
    ADD CONSTRAINT drift_run_subscription_pk PRIMARY KEY (run, subscription);

ALTER TABLE ONLY billhook.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.endpoints
    ADD CONSTRAINT endpoints_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.erasures
    ADD CONSTRAINT erasures_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.erasures
    ADD CONSTRAINT erasures_provider_digest_unique UNIQUE (provider, digest);

ALTER TABLE ONLY billhook.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.events
    ADD CONSTRAINT events_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.features
    ADD CONSTRAINT features_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY billhook.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY billhook.invoices
    ADD CONSTRAINT invoices_provider_id_pk PRIMARY KEY (provider, id);

ALTER TABLE ONLY billhook.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.notifications
    ADD CONSTRAINT notifications_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.reconciles
    ADD CONSTRAINT reconciles_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.redeliveries
    ADD CONSTRAINT redeliveries_provider_event_pk PRIMARY KEY (provider, event);

ALTER TABLE ONLY billhook.refused_keys
    ADD CONSTRAINT refused_keys_pkey PRIMARY KEY (worker);

ALTER TABLE ONLY billhook.signed_requests
    ADD CONSTRAINT signed_requests_signed_at_body_digest_pk PRIMARY KEY (signed_at, body_digest);

ALTER TABLE ONLY billhook.subscriptions
    ADD CONSTRAINT subscriptions_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.subscriptions
    ADD CONSTRAINT subscriptions_provider_id_pk PRIMARY KEY (provider, id);

ALTER TABLE ONLY billhook.timeline
    ADD CONSTRAINT timeline_key_unique UNIQUE (key);

ALTER TABLE ONLY billhook.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY billhook_migrations.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);

CREATE INDEX accounts_features_version_position_index ON billhook.accounts USING btree (features_version, "position");

CREATE INDEX accounts_lower_code_index ON billhook.accounts USING btree (lower(code) COLLATE "C");

CREATE INDEX accounts_override_until_index ON billhook.accounts USING btree (override_until) WHERE (override_until IS NOT NULL);

CREATE INDEX accounts_with_override_index ON billhook.accounts USING btree ("position") WHERE (override IS NOT NULL);

CREATE INDEX deliveries_endpoint_state_position_index ON billhook.deliveries USING btree (endpoint, state, "position");

CREATE INDEX deliveries_event_index ON billhook.deliveries USING btree (event);

CREATE INDEX deliveries_queued_index ON billhook.deliveries USING btree (endpoint, background, "position") WHERE ((state = 'pending'::text) AND queued);

CREATE INDEX deliveries_started_index ON billhook.deliveries USING btree (endpoint, next_attempt_at) WHERE ((state = 'pending'::text) AND (NOT queued));

CREATE INDEX deliveries_state_position_index ON billhook.deliveries USING btree (state, "position");

CREATE INDEX drift_run_account_index ON billhook.drift USING btree (run, account);

CREATE INDEX erasures_state_index ON billhook.erasures USING btree (state);

CREATE INDEX erasures_subscriptions_index ON billhook.erasures USING gin (subscriptions);

CREATE INDEX events_account_position_index ON billhook.events USING btree (account, "position");

CREATE INDEX events_account_type_position_index ON billhook.events USING btree (account, type, "position");

CREATE INDEX events_created_at_index ON billhook.events USING btree (created_at);

CREATE INDEX events_notification_index ON billhook.events USING btree (notification);

CREATE INDEX events_temporary_index ON billhook.events USING btree ("position") WHERE temporary;

CREATE INDEX events_type_position_index ON billhook.events USING btree (type, "position");

CREATE INDEX invoices_account_index ON billhook.invoices USING btree (account);

CREATE INDEX invoices_number_index ON billhook.invoices USING btree (number);

CREATE INDEX invoices_subscription_short_ids_index ON billhook.invoices USING gin (subscription_short_ids);

CREATE INDEX notifications_account_provider_state_position_index ON billhook.notifications USING btree (account, provider, state, "position");

CREATE INDEX notifications_provider_state_position_index ON billhook.notifications USING btree (provider, state, "position");

CREATE INDEX notifications_provider_state_received_at_index ON billhook.notifications USING btree (provider, state, received_at);

CREATE INDEX notifications_subscriptions_index ON billhook.notifications USING gin (subscriptions);

CREATE INDEX notifications_without_subscription_index ON billhook.notifications USING btree (provider, received_at) WHERE ((state = 'done'::text) AND (subscriptions = '{}'::text[]));

CREATE INDEX reconciles_started_at_index ON billhook.reconciles USING btree (started_at);

CREATE INDEX reconciles_state_finished_at_index ON billhook.reconciles USING btree (state, finished_at);

CREATE INDEX signed_requests_notification_index ON billhook.signed_requests USING btree (notification);

CREATE INDEX subscriptions_account_provider_status_position_index ON billhook.subscriptions USING btree (account, provider, status, "position");

CREATE INDEX subscriptions_plan_provider_status_position_index ON billhook.subscriptions USING btree (plan, provider, status, "position");

CREATE INDEX subscriptions_provider_status_position_index ON billhook.subscriptions USING btree (provider, status, "position");

CREATE INDEX subscriptions_short_id_index ON billhook.subscriptions USING btree (short_id);

CREATE INDEX subscriptions_wake_at_index ON billhook.subscriptions USING btree (wake_at);

CREATE INDEX timeline_account_at_index ON billhook.timeline USING btree (account, at);

CREATE INDEX timeline_subscription_index ON billhook.timeline USING btree (subscription) WHERE (account IS NULL);

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_endpoint_endpoints_id_fk FOREIGN KEY (endpoint) REFERENCES billhook.endpoints(id) ON DELETE CASCADE;

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_event_events_id_fk FOREIGN KEY (event) REFERENCES billhook.events(id) ON DELETE CASCADE;

ALTER TABLE ONLY billhook.drift
    ADD CONSTRAINT drift_run_reconciles_id_fk FOREIGN KEY (run) REFERENCES billhook.reconciles(id) ON DELETE CASCADE;

ALTER TABLE ONLY billhook.signed_requests
    ADD CONSTRAINT signed_requests_notification_notifications_id_fk FOREIGN KEY (notification) REFERENCES billhook.notifications(id) ON DELETE CASCADE;
