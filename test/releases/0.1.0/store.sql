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
    announced boolean DEFAULT false NOT NULL
);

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
    paused_until double precision DEFAULT 0 NOT NULL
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
    retry_keys text[] DEFAULT '{}'::text[] NOT NULL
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
    sealed_url text NOT NULL,
    sealed_secret text NOT NULL,
    secret_prefix text NOT NULL,
    events text[] NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    created_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL
);

CREATE SEQUENCE billhook.endpoints_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.endpoints_position_seq OWNED BY billhook.endpoints."position";

CREATE TABLE billhook.events (
    id text NOT NULL,
    "position" bigint NOT NULL,
    type text NOT NULL,
    provider text NOT NULL,
    account text,
    notification text,
    sealed_body text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL
);

CREATE SEQUENCE billhook.events_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE billhook.events_position_seq OWNED BY billhook.events."position";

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
    restored_before text
);

CREATE TABLE billhook.invoices (
    id text NOT NULL,
    number text NOT NULL,
    account text NOT NULL,
    subscription_short_ids text[] NOT NULL,
    created_at timestamp(3) with time zone NOT NULL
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
    forwarded boolean DEFAULT false NOT NULL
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
    wake_at timestamp(3) with time zone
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

ALTER TABLE ONLY billhook.events ALTER COLUMN "position" SET DEFAULT nextval('billhook.events_position_seq'::regclass);

ALTER TABLE ONLY billhook.notifications ALTER COLUMN "position" SET DEFAULT nextval('billhook.notifications_position_seq'::regclass);

ALTER TABLE ONLY billhook.subscriptions ALTER COLUMN "position" SET DEFAULT nextval('billhook.subscriptions_position_seq'::regclass);

ALTER TABLE ONLY billhook.timeline ALTER COLUMN "position" SET DEFAULT nextval('billhook.timeline_position_seq'::regclass);

ALTER TABLE ONLY billhook_migrations.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('billhook_migrations.__drizzle_migrations_id_seq'::regclass);

INSERT INTO billhook.accounts (provider, code, "position", override, override_until, sequence, entitlement, announced) VALUES
	('recurly', 'imported', 1, NULL, NULL, 1798710749099, '[["pro"],["[\"pro\",1,[]]"]]', false),
	('recurly', 'acme', 2, NULL, NULL, 1798710751145, '[["team"],["[\"team\",5,[{\"code\":\"storage\",\"quantity\":2}]]"]]', true),
	('recurly', 'john.smith', 6, NULL, NULL, 1798710752127, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('recurly', 'leaving', 9, NULL, NULL, 1798710753245, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('rebatepay', 'cus_active', 13, NULL, NULL, 1798710755350, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('rebatepay', 'cus_late', 16, NULL, NULL, 1798710756968, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('rebatepay', 'cus_leaving', 18, NULL, NULL, 1798710758532, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('rebatepay', 'cus_gone', 20, NULL, NULL, 1798710759397, '', true),
	('recurly', 'announced', 22, NULL, NULL, 1798710764497, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('recurly', 'gone', 11, '{"access":true,"plan":"pro","until":"2099-01-01T00:00:00Z","actor":"support","reason":"A partner"}', '2099-01-01 00:00:00+00', 1798710767205, '[["pro"],[]]', true),
	('recurly', 'zoë+billing@example.com', 8, '{"access":false,"plan":null,"until":"2099-01-01T00:00:00Z","actor":"support","reason":"A dispute"}', '2099-01-01 00:00:00+00', 1798710767705, '', true),
	('recurly', 'unheard', 26, NULL, NULL, 1798710769130, '[["pro"],["[\"pro\",1,[]]"]]', true),
	('recurly', 'canceled-in-outage', 27, NULL, NULL, 1798710776209, '[["pro"],["[\"pro\",1,[]]"]]', true);

INSERT INTO billhook.budget (only_row, site_limit, site_remaining, tokens, filled_at, paused_until) VALUES
	(true, 100000, 99942, 49, 1798710780341, 0);

INSERT INTO billhook.deliveries (id, "position", event, endpoint, state, attempts, failures, next_attempt_at, retry_keys) VALUES
	('dlv_5e284bc9143de8d4669312f4a096a8a8', 1, 'evt_8ca7ad14125cad882afc9492628bc7c2', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:42.705Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_27afe7dd3fb58c429e773144944a41b2', 2, 'evt_1d6f9929572ec5cb4554791b360bb2ff', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:43.125Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_1f05b7591d93f1e6af2b471fe67ef796', 3, 'evt_1d6f9929572ec5cb4554791b360bb2ff', 'ep_f3897ab5298b5928b6b6d96390b800fd', 'dead', '[{"at":"2026-12-31T09:52:43.519Z","status":410,"error":null}]', 1, NULL, '{}'),
	('dlv_0393af23395bdbbc5263aee8e8983bd6', 4, 'evt_2cfc9c10c090f8fccb3ad4fe87b4396e', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:45.426Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_d1a197fbc106fd27e6f4e86828e559aa', 5, 'evt_2cfc9c10c090f8fccb3ad4fe87b4396e', 'ep_8da27eb79c07d41c8811e976f339d2d4', 'pending', '[{"at":"2026-12-31T09:52:45.279Z","status":500,"error":null},{"at":"2026-12-31T09:52:46.628Z","status":503,"error":null}]', 2, '2026-12-31 10:52:46.631+00', '{}'),
	('dlv_4df526d8ef8c21115b15ba47480f4ee5', 7, 'evt_85c26722db3e04862167abf940a28a25', 'ep_f3897ab5298b5928b6b6d96390b800fd', 'dead', '[]', 0, NULL, '{}'),
	('dlv_ca58906c41c568d9ef5598d56d326893', 6, 'evt_85c26722db3e04862167abf940a28a25', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:47.562Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_21f0c851943ed895918b26575203e94f', 9, 'evt_3e440a83b96c6c7bd5a8f564b9e26efb', 'ep_f3897ab5298b5928b6b6d96390b800fd', 'dead', '[]', 0, NULL, '{}'),
	('dlv_6eba6fe65ae1f59f2140c467acc68976', 8, 'evt_3e440a83b96c6c7bd5a8f564b9e26efb', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:48.387Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_2faf96a50e75fa69c76c849bf10efa07', 12, 'evt_ef995cda45fca7fc7a0b14d2573d5a63', 'ep_f3897ab5298b5928b6b6d96390b800fd', 'dead', '[]', 0, NULL, '{}'),
	('dlv_dc518be5de9746079b9d34612480cba2', 10, 'evt_3e46015769c2add2cb14172c98e60721', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:49.885Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_b32cd6cbcfd0ad189c4ba9bd308fdecc', 11, 'evt_ef995cda45fca7fc7a0b14d2573d5a63', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:50.218Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_7d26d93219a4031326e6abae1126941b', 15, 'evt_14c32afbbe0e19ff65d4f2f2b2d85e5a', 'ep_f3897ab5298b5928b6b6d96390b800fd', 'dead', '[]', 0, NULL, '{}'),
	('dlv_d4b410316f2a3681bf278e27cb354f04', 14, 'evt_14c32afbbe0e19ff65d4f2f2b2d85e5a', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:57.171Z","status":204,"error":null}]', 0, NULL, '{}'),
	('dlv_ba1c94830e10abf5f1ff25dcd9ba74a6', 13, 'evt_69bcfb2e4a8d1506b79e177f97a505cf', 'ep_0e0cc0f492d2248b146eaa68c6359eaf', 'delivered', '[{"at":"2026-12-31T09:52:57.328Z","status":204,"error":null}]', 0, NULL, '{}');

INSERT INTO billhook.drift (run, subscription, account, stored, found) VALUES
	('reconcile-manual-9912f365-ca90-4b99-aa58-c537eee0ef43', 'edca7249db94479fbc14854eb7e227f8', 'unheard', 'unknown', 'active, pro, access, period ends 2027-01-30T09:52:47Z');

INSERT INTO billhook.endpoints (id, "position", sealed_url, sealed_secret, secret_prefix, events, disabled, created_at) VALUES
	('ep_0e0cc0f492d2248b146eaa68c6359eaf', 1, 'v1.VHD6NnbfkyOPzrx1zyCQkV4rG-eqA5zVR_ceIqoKCwU0NXLWVKboGWvCgiRfdligsLo', 'v1.4R3_XIBBRWj18wBcyd8i8vruF5rMbfZjIB6g64dq2L891yfgFnvajVKaHDVd0KrY0N2WAuDTg5sYsy8xw3Pe08lZbo57fr0vym9HrLEw', 'whsec_1Yq4', '{access.changed,subscription.*}', false, '2026-12-31 09:52:41.269+00'),
	('ep_8da27eb79c07d41c8811e976f339d2d4', 3, 'v1.aMgKRxEvrTg-n7OoSxouw9kzWPjmA84tGxZzkED5R-iLdzuQl0JBmJiY5KJtdIjKfcQ', 'v1.han4AsgL9G5nXxyAB5UJwOQVbE9fNUU183WNvV3qCJ8Yz1BGWd9kzog7nJlOZ_Y0wd5CaqG9yxGQvga9CyqOpCpnkwfhwxw0bbNfxZEg', 'whsec_gha5', '{subscription.canceled}', false, '2026-12-31 09:52:41.291+00'),
	('ep_f3897ab5298b5928b6b6d96390b800fd', 2, 'v1.3EuI6OgQdihVwwVlyTCXIGaPtoVH8DN7NhLPMfy-K622FVBOx5-VXmeMD0_gAzx2vlk', 'v1.y762lni4F-BqUFRm7wppi_I-RgCEfgDmYvXHA66Ppy9B2CAldrdLcMdW9yk5l-3PJNsxuuILPznw9fOfZzQoHXWOn_CYnDtl1ErsITIE', 'whsec_ckc5', '{access.changed}', true, '2026-12-31 09:52:41.281+00');

INSERT INTO billhook.events (id, "position", type, provider, account, notification, sealed_body, created_at) VALUES
	('evt_434d8ada77418c1bdbb0b51fcb77f146', 1, 'recurly.subscription.created', 'recurly', 'acme', 'recurly:notification:0ddf61b7-c2ca-4fd1-93ad-8065705405d9-d66e2045d3d6', 'v1.uoagtj7md8zmAc1mHdq57c0SKnYBjEZMKe9HxutjhFshL85k_H-5yroMGxuWW5y4PykXowcX1cW3fWYouIMv3JzwZJv23CQoVNM6q6j1SFhQIw-A3-TIxCK64uKlTVWMCMPpvGE9A8DDqnSmfxmO4crNsHIvRhtfQSYSSPj2CSZmLV-N0BXSqq2nJnu0B4eztny5C2IKXnrIWVyURHr8RkPQs0GT4IailBkw_-ycyfQWj5RtkMDVmKDBb4ylaJj--8KHLKRogVIlU2RjzLAPU6TcQc2kqubgKsNTW5FFpInrYznnwz7mnuhzxokUJY18nQaqq1R6IJrBCql8p6DzRdXx3VEtSamQ4Rg1G22Xv2QiXuM6jZu7NdDaX9VkHroIgR82RN0ydz9XNKnlkZaYMLiNDYisHf5nK_36wgBDjCT_m3jcr_0UWUDocgUsHHhsl5v9LDLwCztw1MNDwzKzoBRTL5WA1m7SQqkiPDmml6EIsET1-jqUH7smJqA', '2026-12-31 09:52:29.952+00'),
	('evt_1022f2fccecfa62b799b3c28221859d8', 2, 'subscription.started', 'recurly', 'acme', NULL, 'v1.sBYH0yoLdIYFAUFSu23qd6wZKWjTBIOaF6Ei1iiSBz0alzr2XSsM-PgLlEPXxEqiIcep1hXRafV2M7WGD7ecfup2iig7800FP3u6qqqR9Y6xrHOI5_MMt2egnNSAdBoGzilZ1QePk-6vs5Sbvf5_ADXdit127QAzURqB6ZlFVbV5YOJ-CFVH-UAFgIaZfBl1YDhBN6mqLcp16rUnLXjkl_ABb_dJ5cWUj6Qy0Q7INHKLVQHlD1DiXzvFtX_Q00lN8NuQ2YkVvZTRAaZLye7Om34sQl5la5TXLvodLGEvOdY2qc4WazsPsSdCRXUnGv4DJwSkHcTJrtFOzTV8W_KI2WmHPSJB-N7xDn3-dvA9CLo5wK9IHWqUevgo2Yg7fdPsubkXtG42yW8c08q5w6d8NtezZKwLd0UgfeSg-hC05_5BHrIYyOEKOrp3Yi74X02RRKndgCoHzbrJVVLHQk2efItCMSCtKwsqujZkGDq7uXi92xgJUpl-FeMYqWZj8eBwACEWXzbSXpAHhPFEOkDodzpiKZdn3nrqdcatAEbg4LyT6ZiVYEr6HY-iiBl_1u-dMcbzwgfp5tBVHUz7zBFTVFvW8hf1aRJrQgY_8PddhH-AsOO3KsZPjmK44blz5yEs9_POedJnPY_ozCM', '2026-12-31 09:52:30.137+00'),
	('evt_f7ebf5c14064c30afe149766e972cd18', 3, 'access.changed', 'recurly', 'acme', NULL, 'v1.UXTG2BAxWIAivK-MQ_XwReP0CdvJ5UUFdlEf-xQBYtDzqo4v-t-sdfWNaZb5lY-0AJjOH_CqWkoeo2e710ProfAu_ffJD0VkiMcBnFcGzACUi0Uy_QLquclp6dV47Gon5jdBXYTpJN711tjdSUU6B5hKrZvaobRnML6KcFCXcH6v8DzWq1NyW8160JbP8xmo64-9TlRiEw8gEzNZkTIY2DGwMVdpcOCWoXXOTqrMhV9hQh0ANlfezDKYsdOCcAvO1OqwJdyaJMbJP7huUlPdGLWGgrqfSC9kTfr-wbJoO-APgqQpczVnMlcuhiXvhKL_0T9rbKpcZKZ29_Kt4rezyKj3RyKoXwWOgu4Ocl-WCeGPD_djEZ3C27wPmQBuLFRWpS6l3HnpoGpqMDU5Vs35amxMEMyhSeVgwwQ_LLqe4pKzgQca6JBG-vHNblzPKLgkSoOMuN4J0-IKH_xf62lgKpu13jcI7diSwp6LCipFemreg12VE39kNQPfm7xbuzRAT_AB-rBv2IXDkbpDCVBCC4XRl_I6bjOGOaZcVK4Jm3mgT_erEf2M-6ksEhLpqOUR3eZZGjONgyJkEI4AYO5YLMoJjEo6BuJvRnlTHj2t2eZ3tfkY8F-xPlSfN-ab4dbBdJoSmUoSDXjIMo02MtLOz6jE9W4mELQaV_tVxOqgAGXw_P1a5NOwp7BZW6Or0ckQBzW6GxE0', '2026-12-31 09:52:30.137+00'),
	('evt_e42d82c977680daeda547f6c43de0ec3', 4, 'recurly.payment.succeeded', 'recurly', 'acme', 'recurly:notification:6a39c840-1267-423d-9e3d-3ee3f1bc23d2-1bf1b42e5182', 'v1.fQJDSQqLxwJOkcwKaS_5rryX43P7C2-YGm2L7tsMaC7ehiOch0vNvSZT7QgU6i08X3h2GGJL_heEgUgfdD6KdMtasjAVOix2dOkUkklLG_UWmgLuOCFG3bkyUk_P4c7G1gYcX7c4ChKMwhXqSh6ZgRuyvnMPKdAYJNDW7FfOlUXc9Lq3KzPflhHHBuV2R_FFRlERHwYt9ww-zFiqyZbBuwRrAlp4qgizEOIIZhTSGb3QwbYQtlifDe97Fr56gQb-4ZWXX5TGCLPifX3Ib1PGG6l8atP36CMuBLJlNMMTCvBwzKGZYveh3U72jQhUF3iOorSZYXTn1yng2Fa5TS2eZxg3vEODlrdcqtdnyJVEasQTjKIy_ZfGG9waV50_eduaFsWAoLY1WKcYXyaWNRQOu07pb3dAqOzjH0_Hmw50OYQxDazTiJVVNyKMYflaYjSXrYFFnbsSMjNOyzmBsNgs2HX7dFpUkFhNcDTnCTv9mNfLvUVCYsu0F7LO2Q', '2026-12-31 09:52:30.39+00'),
	('evt_bce6b47f5cd9695428b7d91acbb87963', 5, 'subscription.renewed', 'recurly', 'acme', NULL, 'v1.Axg46BlMZchRP_Bcp7HVLr-Z_UxbH1yDvrnlUZycU4S6UjG9VKd9ZwJEiObMD-fuZqyGQomx2lZwob_h7KvDsNr1Aqh3kPaXCV7xAqXcx7_6JL9noAfsJkJfQEHOQgimZFuUIHra1QAWE5GINPuRPM4jZKLI2V4BZYIoVST4ydV6WqHXGZF89FX9abNOSui-o4Br53uQTqhQFq0z7lCZiRG3vbjFDahHb46oQOgTn_jDA2_VM9w4omBzaB419eYXwP3BKAJiJcGiSrBAEEMASuYQEbVaeGXAaws3jRJ_pD6c34b8GtY35t_9pZAhhhnj8cqgK-hoMlzpwN_ddRHkL1_ximS2LDaU1SLx0fhwfN1XxxxifDaC_PJMeAuazhb5PyZ0eUua3kbsGO9ToB8xUIBT1VSN5GQOVDn2PEXnw6lrwt6AXHNPro0prbM_3pwJWle5C_cFVI7iVLd1u3kuGO2cD7kPda5W08cb_WhhsfIK8CAFc7tnkchSz2X4vGQx5NJYIGtzw2iJ2a_xLkvtYNgefPvmRXmua5VR-gHLG3C4bB0I1o6gMs-3i2HWE90IEImRIXNIL-oOf52NvES2DZdIZgaP3ZRl8sQlducIVPRvPX_PO14e3lYX7nbOYJRAWfmvP9WgybyJvV1va7BOvcaj2ImK2ySDJSMPPsvkNZRFVq3fZ7cabagkgr_H4xHjomHQJikItXlYnSmmQ8TNFF3Z6uPDjIEH7oT7EWpaxfSNuExZFxOjIwppPwIGE5xopn1gVeBjYdcpIxOzK7h2nJw3hbN9yGkMEPKvqPVW3ePTGGV3uBLgBAsh15UeqZhi_auIlJOqZuMH8gETNeJZJD7Y0dfHSw8637Gec-RWf1DAaMliMq_tImyyWLOl9Wfpi304GA69f55NlGN5Y2Y7G7pevAULTq8nfUUBkJhnw6R_0Lh8fQo3DD58VMEhCqkhfyMCOcV1_X5B4_6o0lTQgaD3Hl8CoiWwYsGWuLrw6BuZnmziE8I2mwtRxYeOWLaFmhFgqJM3maTy', '2026-12-31 09:52:30.532+00'),
	('evt_ce3b7b78fd4b0d21b04d44104f3504c6', 6, 'recurly.payment.refunded', 'recurly', 'acme', 'recurly:notification:c284ba3d-2f44-4349-9a06-eee29f4eb037-033c88abe386', 'v1.T-K34bLoed8YFwEJ7dsT_S8FWGgqe0Mo4XIsHgC-DVdcLQy7yCADRQcrmiP35rz2R5YvmgTNYDP3usoP4sXrpSuxdvbHE6MSVH4ryu4_RQOT6Xs433RJjfwROYjncInoPOKZu-MfzvGMf5_BRYUpX45va5fgNhXOFTcZXQTWS1H2gZXQZS-zcYn-7WtSdCcblqR2EaLLZKLzyk6RCk2CKzsqpSlHXjm_2DL8N88DAIjp1xGCfQP1bYNKogatXsupnVVNzEQ3-p6jPS_xkujzrb5fwBF5etnoPOON4h1NiMMA8d-1Ou00tgSz_t0CCMvA2M8B-Glq_cLB2LYAXRXrTowVwsbqkrYFiuHKXSJYa4m-FYO_Hr68gxRBgz_db26maXCpQv0Xc7qK43J9BhGyitZM3eURzW_qHZ5qwqibGMg_8DbjBWzKPss6YDmui8618bpE5cLsA1AKcZ43mldMMELaHIFgWf29sBKVFzM3GFMuKT9TmJKmjSWCRg', '2026-12-31 09:52:30.758+00'),
	('evt_a2f6a051181166c6eb4d2085cbeb9daf', 7, 'recurly.subscription.created', 'recurly', 'john.smith', 'recurly:notification:63af00fd-3d3f-4cf9-8574-8489f5a1928b-77dcb9f6ef80', 'v1.oBlfO50qGkVbzWapHefcoODCu0rjiZbXhAme_eZsIHQq3NldtXTr26Y6ODdx_lCmiCVnl42V9OdpIjv-lZUKEOgpMhNjaI_QFkMOk3nKGxh6GhHlwtqimvMo_1Vy308pkwzmea0I_RSq3nwMhS48yJcbRxYI47eYwxrhobjWyi8fXVt-TNFlpHYD98P6k1XBiTt0UfHBJquM91XanOoEoT3kdhpsyWKrG3XPvyPkbjFW22xhfP5HKB10WEsfSDyMtQuXCavC6HxKlEGhcFUldx2QU1u5ahwVorwpj-Z_dNG16tIb4wNC47uWTZ2aK0rAD1U-uo-h1U7YGlpybS8ueGQoLV0gf3gOPL8fwkgbiCpmx3kysEgYO4hi16ZbiaCc1nvuA98flRaPyP9H4q0bbNSouRFjBZ_vdANHSeBAJMmQf-kTWZ31l-BbiG80OHB2auO5kWf5qlLBQj3jDaKKJ5xf5vQBOPkZxxqJFcZREEUSntNkPq0Xn1aT_Skqb9cMARM', '2026-12-31 09:52:31.44+00'),
	('evt_e7315a872f03e219ed2a9681bd6a10ed', 8, 'subscription.started', 'recurly', 'john.smith', NULL, 'v1.U6PzPKxoGwRVLUQz9jlIR_A8aXnXkCoJpCYddtx4w8AReu5izuoS7maf69mF5JjoP3dWTxrMbRSzbNG9gUpN-k3SPdPMwvwCCXwZHuXuct1PVBaj6fqArt8SDhPlkvNtXxwaCQJ3Rzqotb6oZMx7PX4CBvXAzPuV9ApIHPBIdCc2ndYBfX4dZuurPf9zH7afxrapDIpquKm4Ypbpd2jwpoGmKvsdkQzwCZ6z9G2-K2GB_q7kp-8USXthMT5VsQlTdgTUHwWwUbyoGsyo3fO8ukfgrisbjasyXDD1BIJ_ie1-7KCZ5MuBUT0Tr28rVJYvqQBYMrIYTq1oJlTl2WcnleYPEVeMrW0VYdBghx66CxfMiCJ7XhyRvQPy_ju0A1fFBhvYpzo5OGq34pg7-dzw1gzszZNbNGm7M3UJQhbvHEicBKCXic5s5ZrdHSeSHbuYUEQUw8q79Nyr1yMiK6LOqMBu7wP-5slRicJyKjT76DhNl46MIiNUiAOj4nW4hIBaEw4tfqtaokFcr9k2smPw8RAqsBjZN9COrGV-HIGXUrZQ3GQcU3WWxDLMmVMc0r7VD5f40TFMbKRKdxMvgajvuvONXlZHj5Fy0t38yFr--Iye', '2026-12-31 09:52:31.705+00'),
	('evt_1fcc3c7a365d04cc83786e8f694e21f5', 9, 'access.changed', 'recurly', 'john.smith', NULL, 'v1.8vuwTEE9VPJctQylPjSzrm_DA2w3YQ7m-ShwGPNEFdA5TCG70rdmcX7L9GOUk-m9EiEfl6hm_crgWB4HF_u8yC244oOJH1lLVnl-DwuNN0-WDQza2G6bAXeXj9VKElV9nwI-A1eYymSq2PmkQLiiF18H118f3wpfQH6crHsjkubNMQLkTNXDA_h4r5YUWZVMJ6ArcptuEfrLyW6P0Imgu_Juq1vNk8XO3LQlTRTEDorzPAVThi-wdE3t8pbwVFcWTPRmzm_0w6JWpVKS5fjxb5V9wveyXjxsDe8Ew97hnBKilgjFUcW3nxFSKLQS-t6AFNHRzR1IGwWNbhaFRv_vDOuRdzvlOBct015jsW13F_jnDE0Djo7pkJoYqm7XszNgD2kL94QA8ks1jDAPZJlI-w_WMfkUWpHjvX66DPgLs93ehrKguGmHWlV07k33fLnVmr5p14ELUu0zQmW6IKgjXmc5-7qRa28pHBApKNdz4B2aQI_2kKriC5FymGVXWbHgQZ1Lb2uWMVVSQ_UdYExB4MbKd-Zi5xpeVgm3OQrVZbbxCA9G-wp-xg5tfeWeAKrjY0h79s_S7Hq2m6j_6kDRisUE9CZ1eJZQNw1MX9ahGuxkYc0KkI8T8s3v1N0kkiJc-Buchm6AsE4TCxA165Aim7I2P3ma1uBWXZE-', '2026-12-31 09:52:31.705+00'),
	('evt_a5a3b5fef170ebaba7db01e2796d9607', 10, 'recurly.payment.failed', 'recurly', 'john.smith', 'recurly:notification:7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf', 'v1.9pfFo4q0S9VmTOb7oZAln57AJfc6MpzBzVZRE6ZQH1dG2QMsG61Gw2uOAJZyImdrPaCeGUUJjD4HS3pGpaWTqcoPuByxNVUYmNq8IqeTU28zsHh75HXsP3mdSr_J9hD8jVlW5WqWqn1sid-U8dzatw0X03Sc3QgmlPV6MYWU1Z38ANGDl0H-grfsd8GSHN4IdwHsXCmcYy8e_mr7_w2QtJQ349d2Q-C-gOOXOhtTONaGKghn0C_PUdjodh_g1QPLNWk8jtHkuv51RcEwsKpwec6id1xp5pe0BE6oov7mgqc_hLfwtdnnpV0TI5yZXg5s-7Gqa1orzYEq6IW4Ci74FSjNr7utYmUXIiWduLrZf0kVg2KfQtyg105PUTtLO1mjHaagjNGNVNr3urP1MehoV89roOziHC4VEj0lTU3l96T7drGPsc-C6tuT1Ayy5VD0o9cil2Q0LMBAjTs0EEclNnvjvwQUGRqACr_M5h8cex5gA5q_7zlBzstAIr3W', '2026-12-31 09:52:31.968+00'),
	('evt_3d301bfddd3d818c2bb12ae2e811c021', 11, 'subscription.renewed', 'recurly', 'john.smith', NULL, 'v1.udYFVstbY3UvP-MHdoey6x7E1CmIeAez8s3-kFD9efRkNz8-AQnZyT6mzfE5rhpgphToo6RcELqKecrf-9ylN_MAb8SZLL3A3fqJOk_nyDED5i-A27o5NVz056uRMX8yvHsmhsk1wgObLN9qIDe3dzDU_FUGaSGrwJY-lNH6IJ9Q3De6NoUGPF-qTUG2MLpONLTkKQkTeCq2cSAJ7ULRc3eSUf_UGdVIz4x1XeDTZN5_aB5JE3xBttjoyfSBKZeVvkQx4jeAzE-S0Zm8cCV2d8dq37DYyvL3sQdy_hTEW1iFnAyr_Xy4_6Y8v0gEAOlH08lCOm0qYqinLLW2kResAHEn51hAEHqTa4VCjk-3nNFRwCRpe5G0ipwSFKxJpdFxvoXWspXZkZQiP1BevmneiUaFHP_Jb63pqJOg5WCD1QJpOAiIPsxVkDM5IHm_ja4s6ZWRXGa6JSlx7aDsGt7D753QPuhm3-eIROcAcy9T2YgfT1Ff937rt_pr-HDdJrmjz7rZ3GUM6ogYx4OrrjQw7GbE5gY-jDS05Qv2sB4KYFUy5f_eFQFwA2znzFjbZ6uF9Iz9MaAExdr2gzK1jqgAXoNr4i4p03b6xxg0HkM7Z2TVWr5-ujkAKaAWuz7syQGCjBkG3LfKWQ4MxaaQK7UNKpolXnOJUvZjVpUvPWCsQA3l0aPoX8MbpNeYY2Ow6Lua2j12PQC3NrItWBm6UT8zBhE9-5yKCMHdRpSuKowXQxM4caJ7Aszi2yxhoRnsdKvRBc4W_-Aa_fe1xlLKTCsD25YjGmbeAjQ253SlCeOIg-468174ALqusGmxcLxdRV-XVcFjuhE7QpPSPaddwj0JrhyiUfoWKNIBEKL_zXcOoX87T_8o2nMSz8mgr5aF0QdY20IkOqgLngsyVaHPuWHD42M_U0KxKjwffthiVwlEX19vwr8Vgc3EgxNAem14NGQdFDqm5-F3fM4Sr0hx2pEJDic2n5YoPTcGa9MITeQ', '2026-12-31 09:52:32.136+00'),
	('evt_13993005c055bdcf8bb7df0748ffa68d', 12, 'subscription.past_due', 'recurly', 'john.smith', NULL, 'v1.gcxerAEWL7zi-oRmJKaec7PIw138hXV6AWq8Czgp4VDKdRix-WXBcot5_U6gTBXJmtzg5werKktDieRJ-E162Uo-qqK-e8cd1Fx3Jb0QFcfB4_Z2waYjajvNZZtEQOQEtTWPGF_U5aDgE1nXMbUGsvEUwmIlKhSaZbzG2ICP2j7pj0gjjblvWjthBE73Pn2YOZLf6vJZoyLJONaGEs2AftAsQnb86rQR1bqAcJwKxWGgeAA-u4jgB0214hel8-rl2ySeNSM7TDPub43pJ5YsaTMjSjgeTwkJtKIAi7HuzBXIJIYryOZigcSwHrQXY6lSXaZcxA8Fh8U4wYiatGEJAsFifth5cr7viCrpmLUycKoaDF8tqKwIWgqpknIvaGvgGxpwSx8oykoYpGTV9n3W9yLVpxSINvITMGH71NXR8L_eNfjkrM1cZCnhSBHS2TfDqEvzB0wusuXnz1zCKZ_y-if7eOX1u_H3Pw6UWCmibzwQY6zxLTjXpeZuXqjXixczRrpBFz3E9I9L2ATapq4rW1gFclNeJpsqtpIT4rlVR3Ouq_NT0mKx0khrFWt1hr6hypdvKWNz09BSqKn0Vjd3PV06NABQo5XHdgqSC1Y3UxxODhTXitt6XFNAkkiCRO3-Xlrht182UEBw8MIFZyNdTB4Wy8ZniyzRI3kvs_fA-uKKSVjGmtOveg09c9gl2D2sBcJ5rPFhffYx74h6zgUyMTg0guBVKn1eCIMJEvo1630Y0rYR1l5n6vvcEzUU3rLwoILZWZWmMvDellKICndp-25XNiam6jF0t8OeNjlBGtdD1TLersy-FWoWSrypT2sAa0A3Y98uDIgXPux6R0JjsSzwinB9bUVk-L9M-zHevNXAsUI9I3fSa4asU0MQEhH6h-UqP-hJQ36yvXl6o8TxxbLyvUR3J4ZZzj_fna5mrOA0oioemXyyBcBXb5mBlazQ6VXVh--m11EM-HCj4FjWFhys-vNNc2oQt4watk09', '2026-12-31 09:52:32.136+00'),
	('evt_ee4f10f1580edda5b9ddaeedd391ea7d', 13, 'recurly.subscription.created', 'recurly', 'zoë+billing@example.com', 'recurly:notification:25396ef4-53a2-41af-aea1-b103452cdd35-c75c92046c06', 'v1.nyaCGFKuvyBDgA0Ieg5rjVVD6lWe9hRsreJZXLpYzagJn086ZlKwgu5Rh39rCq3yqeq-BCxWKIHFAUoAWJyECeS4cL1BOY_wZpOIFcP9VlI1LyPxdGRnkELvX8VJzMziYMumj46TGKCuGly5GzQ2_eY0Z-Ei608-EGWoQGikiFBxTSGZeimJ8rFTZCZQV3B2-SWg1dKX2ZMvWYTDD3OA5i9IhylsLA_pyl8CL3VT3U446WWnICWcZbvkhGo9lY68s-jV3Hxw92EAuNUyIKrqrGpGmlrwuAicOMW5sik08zeaS6QcX12Ixru_k7-51q63SYjrPRptqcvksixVWUyYniptsAWn3fzalj0_9KXmNzxJ6Qa8xQod0a8PZ14fzXRbZfrjwjd02pHPqzbJo8HJR-pR_nP9iHIxSPIrbmhNYb6ABSI8K8xBzFtM6cklWJJ1E1Gj1_pVQwTuPF7hloTQD7p4ErHtiLA3shV4jdqQD-cBkJ1cNA4vDPyTjC0dyrMIMdytFOtlXp_dBa5LriUtyg', '2026-12-31 09:52:32.366+00'),
	('evt_8503f36557e96596d68d91582c2c781c', 14, 'subscription.started', 'recurly', 'zoë+billing@example.com', NULL, 'v1.zRJLr0GgUeqVyk03tbGnz07BIBM5uCjYGHxElLM8YzX5D3qyrubgb_3VuCra8VWhyfgI-5k1IiLHxe5QNFC05gQXuxazMo_T2SkzDViiTxcKLwSQWFXRkEk1c6twZeMlth8GCY2FQ-xlYqsaqfrHQPK-LPA2YRBPyEQpcgbhqUUdOd9P_xjbyHpF8n25fFOnfq56DxHAgxENim5UdnAEBrB8j5xSDMYityHRRR5J5FOX3EqIW4NJMxM_y992QOla1R4SsL8YPu3rnbDtIJHOCM5WWHgl2oBbLD4kn5BldLQGsec9TP-Tjf3W5B8piYwCrwrd1AmYJe1UhXS82DCHPaz7Yhpw607FE4xqwqW1CdW6SMtpm8y5fAJKtMt69FijzVK4yRmCFCKAIV-bETsNNHFGlfU8S9q3B91sXNYruXdJSZ4NM2kF-mUwZ1Pg72jheZceXh0HzgwoeLTwE770hZpCtnAz68mi2EYq039jQbrDG7S3ANw6O8BnHxEWW_ebmYleTRIxRQFrJPDRWP6ma4R9p8stCNrKzYNOQgaJyyN63hh7O8D0i0k3l5CxkUXW64uz79eJOU3HNN6vu7AoWTFZFfVnNSZ3PFEkBVCTR8Dnn-sy12PwPFmtVmpS1-2lgg', '2026-12-31 09:52:32.52+00'),
	('evt_b01b81f1f30be239863713058ae33d4b', 15, 'access.changed', 'recurly', 'zoë+billing@example.com', NULL, 'v1.SLb_teM8_u2Pk_4KaJADzFcB1oicaoB8ZOMX7Ho_suW3m37GGYaPM60iiZmO1xkdnU_XvxcybIp858MrynI13EvYWQEfmw3lBQ1xSYoNacOj-UG7fMdrWMt2ka7_-lZexigu2kEfs543XFGPBxrwbRw4cEiutBz-AM4ja8MPvo1lrsHAULuZL08p72sSdZi1-v5ro-nSEmHWDso-8d8N7__izOPmRGJ_g24DUZin2l6_ZOssdlNY6cpM2_zULRkrJCDkSl6bllQeMR1YYxgvLbQWoSUnqIW-mORHnlDeUid3W1zyn_yXrrnIFfrU9FF3vbZtKc5BAvEKuupRLMI589k63mNseae3IacOwBuTpdmTqjBGhI_A938OBzM88rwyaFLtHop2SyePwNjpcRamosYj5hwfUKjXToLz8k-NZETtvVpHh225Ov3yCnUFyGNNGesUGhGeHUj0qBoM9wn4fnDEsQmzQylfvdvdv_AfOkNkc2vMgR6b8BVBd_puZic4MA-1O4q43aQA77KoVb5uY-X1bf9KO8tdVcm3LF2RFjuO4fxI8FfXStyB36zSThAslpdCVwgbSXD7zyRFiruLpnJA66mTQfSPMBF5PJJPuT7hDKkakkvJg1uuE690yIA71SZ4wbYLdZ-xQtnMk-OIXuSBaBO4h5lFKj4oo0dVpqRTaAA1x_ebkR0kYw', '2026-12-31 09:52:32.52+00'),
	('evt_e636342448e1f5e59183139a633af372', 16, 'recurly.subscription.created', 'recurly', 'leaving', 'recurly:notification:e015a373-bfd9-417d-ae52-6425dd2c230b-8ba4008f86c2', 'v1.qz_UoOfy3gsV0RN5u0rJ0OGR0u-xSd_fC6veZgxhgcNNNlvre18xfXFy36nCavZJV5UKmaH_A8mDVx3KOGbjPJW0_G8X9W-pi3KIXeJKQP7aXBCWlw_aKkrEjNo2i7afNV9QfQiNv1HXj2lC4RffSWi4M7IBM7M-t_an3Wq73HZN4sNBZksMAoNqsrbms_z11Y6y2YGs4LJSeMT7-deZCI46a3fNScByNwA-SCpWl2ylt1Vsfj0rHM2OKUFonIpZML0c_f30O9nL_kxEHMf2naI_mbWiQvmIdmyPmsNSyri7jmfUlBUn7diKGMIvEsFjdkYv5eOzy365Xro9F_Tf5ExWZOyeyNDO9_4iNVTxJa56iaNuKNtISTDSMdzeORE7vap4OEcxYX_W61-PhCgQGrrf6GVAbYtJCLAo2JDOKnzVblxE17fNsrQEmtgnrlkF41VVWG5EAk5IyR0xBJfSvXTkbgMlNVK4ScSF6KuwF63FpFl4eOom2vNb2Exj6HM', '2026-12-31 09:52:32.749+00'),
	('evt_923f1cbd1a6c0ffdd4b62550516d38e5', 17, 'subscription.started', 'recurly', 'leaving', NULL, 'v1.GpTFS3Lvzt9T-jAkEkweS9B32U2zH5SNKq9j7_nYu5Lj0bVU3TBl3H9r38GFB18Z939OQWBCdoiW4j-vnoWTQVKh_06T2Mu5YfI09QUPwmiPPNVqKrC5nJ88W2n8pmoPv58Fhpy7QLqds7n4iOwxQYHw1oIassjAzjERe_5GojR8GgVRQYUvcyqEMeD44CkcPI6lpptuDRWvgdtQDLigr3phfhL6wHKqGNE4GwxjWGCIn-792uLR1DeEdtCxFUFMHofgeJKPPAdQ022QZSIAZAjNMdyyt5QSHMuyZr_rPz6cXSSvj9qt_c9TH2iRP-FsXq6gBrKihmQezaYFR6DGKpI3KynF30P52Zt9cfuPN0mLh-4g3H7S_oWXbKPx6VsaID_yYbyvrKVs0GP_DbZyCp4Yrje623dgZhG1r9dvFRT2R_TKnCFXj4YtziYsKImCWxhlKATMmdlKVVGY0420DRbKnem5qd93LzlTYIKhICNGmugi_JmVarHwcnaBD17skK2lRIgnWzJWlf5rajJSIKm4ZHbjEET2ZMZF_bnlbN4Nyyo8XsSNvg52tGQJ2qGqJoSu2cO4G4GfJ1ArPPZxNTX7EbnG-JuEnZ9DwISh', '2026-12-31 09:52:32.898+00'),
	('evt_b454b326fbe5d8ccb460979b7abc2e40', 18, 'access.changed', 'recurly', 'leaving', NULL, 'v1.4_lodInj5P9CnP73Iclj08dXijex6paqEqLkmaE92eTj2UrdY0bJtts21n6bpEe5AYLcArCqKM48BP7OUz_yfQEUtGLX8MsjrFbqw8KoOuYsprcG8Yedlx0L8zXoDHbugmh58lP6Ki4suk9taoM7dcfYsAmQyz7fWRt31OwBpbB_QwU8Yp8Zcln3VA-4K9el7kXYHF1Yh2QqpboGLzoVG2Cqex7WuxvMb9pfd4g89zHsZzOBZZK6SpYxKQU0Nokl9TqbdIXtVWQ9Nc3ek90cipdfsqUukTJBYzAE8doawb53ukArfmbQo-zEmitfcZfbj203kmNffEo2b54GO3es-rSxInL83hKVK0EithT8To4vFrmNPWmIncDvPlfBi4hoDIHdrtTmCsLRuI5DCzfCuWrO7mKTzzupkOGy9QFFWW9THEY9NnJq6THZLnBe14egF_W0bq884UUeOlrSPbpoKOSHQbXXEMN2VX0A5Nm42BGrbF_3GXS9_CvCzfyAVs-gJUeDj1rmCRGyCctlVcSW7oeaCQk8JJOBrMx-AsSAMK02eax3_rb6MwlE0UiADTx1YoA4L6pdUvHhwCNAOVP_HA2A4osaU7qOUrSXfFYB2q8CK0PCh299aupUQ2tG0yw5CwMYHBa8A8Bxwi64801SqNH4goiTrjCM', '2026-12-31 09:52:32.898+00'),
	('evt_87037b32bcaf9ae1cea61e206282ba50', 19, 'recurly.subscription.canceled', 'recurly', 'leaving', 'recurly:notification:3a29c571-838d-4570-b284-2eb56c780598-1088b369a056', 'v1.wjN_xggM-6nmC4PI3WzUGpbNYeFZ3CtVTvN94A8uU2-GEMXjDosmuzYbi1yIoUJXW8gh1ms43YxFusZwFNEFewlRJyGTgpwUvk_UGTQV8zqMgkJs2NPKKcYB-B-xT9UbvUFEjwScT0wzn4_NuTNu7HM5koUTZGp-8n3F4hpTv_h_F7EOyud4UBetwFg2-f_bk08kztGuG5TXP5JcPB6rqW7eFqcxYeyZtPpNv678AheoFF6hFFYMmKU2oV0q8-q-rL_YnNW422eEGPv42HbRE-KBHZvcIsUWALUt7Q6fhdaBPdX7pPhdt2miP03BgGZv1u4Cxav1YP7dwlWCJ8PwtRRYn1gTjICTcWEuHZHx7DO-Pjo1O1pqjbgF_3-hOMQ5Y_zctPvjL3i447fHB-4SroN7fsLWFVftuD5xEzEXIp0Nt7Hi0vjfCxxKa-yXpaPm1iEpRHW5uNDdp2Np2RW5RFAQEJ0aaUqFc5BFteIYqEWQO8Enx6U79I8MyLc8va5s', '2026-12-31 09:52:33.052+00'),
	('evt_f6b3d7147e4a5fca4ae4c82cd48b28a7', 20, 'subscription.canceled', 'recurly', 'leaving', NULL, 'v1.EJOlapnu5N2zufvbBqXVo4nDCO5THXI-YShGdEY9qSR1wC-L6Djic1_o8K0GkLK8noUIBjgYPTlKiXcIDfE8Q8yrn9ARhDdZEnKrTjJM4tgOpBdUiTWOu6G6Xsr9yxsjGBdzSbH4e9heRnHMTfD0QHL4NJuZimr2fafqQXJUg2KoeRMkuVdEdur6bg0u2oDqQ7T2r92y-zVPbhBL6q6T_K881O3GR1q9L3Kmvuu_B2knOZoO8BHxU9H2eGGzdI0uDkFwezELSoWiIR51Plp-B7kLffrGOfHZbSdWEWoX3I-ULYIkvXfz6WY4_xb3Cfrc3TAdjMHOLsCHyTBLRMxYdUkwttUe8GUXxWDU_XZ88VxXzbh8ZJX5gSYM821qcUZ4-ZXD8JOhHCwvrdFy9KqSpBvco8pqGq9VOTtw1R8nkKV4kDoWIlb3cya5aicjpuqwbfFtI7gIiQk58rzy-FzUJwNWwr3uas7XOXGsfpCoZs2qOeGSaGWNYARiI9Jea73AHX8cjSmS2Lr9F_2EVtiuoqZzsleoK1_oejSwrnN_03HJr30fAjrsOz5Ku7BFuEQaGjsjr6CwLnfMvnxX0h11RD4wmIutIYZNtq85ElzERhT6fDnxLQdcX2rR-K0vcBMDPrPyYgH7sA_vGKK8av9MvkF2yRvHaxeOzSCZF4YxlSGsrIly3QNXE6tQsOtDsPNaFrUWWgSAKiPsfJpdmnBPob4UvtX0tuX5UhDYB31tSXR6mUkmuc5oT8hhszeyZ2DfDcz_TlfSbBx1t4_2MegaUlIGdleVeqs6S9V2Ds8B5N1aPQew5O9t5CAVqWkSd27G_Px1b-0bLSOqaVsd2mLQIephYw4wrnvjUTiQxw03p5bXA8sIfwAAhCh-WzQk0Iyd8J4l8zDuca251_iOwLyh3-ztpfNxZuFkX1Z9zNS5-PifqPKD-vEhGXyspEjwVSiT58hsHGWNaMh-JeiRLAxKotRO-JIt_WmX', '2026-12-31 09:52:33.25+00'),
	('evt_e91692222147f89e57d8b8b72c1fb0ce', 21, 'recurly.subscription.created', 'recurly', 'gone', 'recurly:notification:0afa125a-6269-4995-be5f-833153a0aec7-1e082f2f6def', 'v1.ylAfoSplNi01xJXSCnSWExLokyeuiJmQ5QzaEOW2gnhOlWFJ0cEVDn1vPHlkLdLhrL7kP-k7P5zzucedwnhwhQBo8y5Kc0gVycd68g11jG-6Wa-ZgxvbO1cxwjoQ_qkkQov93TJPahT_89HOZ3BujgHT62NxhGwN9qX0wx0SYvXPqq2smMlsuqVsC27j8PZQ0aemXkhlDag0lBjIEq4WGSm8wvydaVkd7iL17QM2XlnmoP9tqXB0rCHVKGdIkVk6K5dpsexawA5nfWKkCPHKv-GeBRSB3xw0pf9hsnjegJSLvZ3F66303onxFdsxkH1LSfMGMtbcr2DbSGqvUKzcyu0GWaDiyFGf04qKc-clhLJuisHDYs6Uv-P9v4hWe4c344uafJBsKgaVQBrPLj7350gzwuiKBY90E_VyKMITLEXdpp2IqSk0Fgr2yBN1-le_jwE5ENwOSbFJ5FpOl4rO3iQe5KKwXLaF6E9KwP9d1hbnhZ50LyetBQC9aBA', '2026-12-31 09:52:33.407+00'),
	('evt_30f240468f05e7e605815236e845431f', 22, 'subscription.started', 'recurly', 'gone', NULL, 'v1.ojoHWmfHe88FZkzpZXDePmu9jyF45-0GZsYfFxiITg0C06nJLpvic5ITfTJZasrb2-34XyPTKjJ5ElFBtODLad76AaFOE7x2e5h_i4oPAIUnAP2dwQtheAobtkkFV9BPe_4XEG5fOFTV5V_3g2AtKYm8VTZSxhBb6TtHM7AqljAh_EcOLCH4Sriggw1Eq3rb81sYZ07rtud1N-4gErBJRLeHyz8yPnCKmfSWTmNv6h8-hvxQa6FCQiBwUY_syrpRvUyatbBaP9QNm-RdbSMNSDTJzC0BdgND4BXKTbusQkIzhFPs-bHtGhA-H-nYlQMtX1HA1nYeVkgpwDZzfqzPJkCRbfNVUv2BiMowpgGp_Q7o-SOEH9mrlPsSo8BWvmyjDBDWie47m1bFJZaBr0amJUE-KilLfHGn9EoPK20oGvX7lJ51cm0ycHchDLCakCqFn2TGgMd0o3EFHLVkh0oSIAGuw5YeKkjR_fc0W03rvY7ubyR-ByIzFd9QPc-Fjhouw11ca9x6kRLvZsI-oS7A2O1vnZoFmEaZ8fR3yHTVhEFI3ybIlGuPF5kLr11aV80rv5GZmXNUbUQcWvwfuFvWyD5krEKf-qyuhQHU', '2026-12-31 09:52:33.556+00'),
	('evt_39ada1fd5dacdb01514196babd57b578', 23, 'access.changed', 'recurly', 'gone', NULL, 'v1.pXIYOnaHtpPwAlnCeGNBjlLWuiRdyUnlmReho_nnuybZXeMnYTsuocNFgHoyHq3W9HC0JKJmJIITPimgZ2FZn5spkxWHNwX9sHG-AbG78GQV-FP_S-BAlaB9cETksyH1k_y9r-DambpHRrZRnlHDxq9BlVtndqylRKSu-fPIAlRZVwb-1fc4gZsY_riWCGsqZq_kFgtcZEHgU3W6qd-SQl8YmspxziiIFSNMzctB6Gcm9xSRmI23OSFBX1kC-glkdecWehKTHOBnxOzuYLRAPSr0ROoA3Bxcy23xoe0UOsZ0_O3XU_33b371OqWvTJOf3PLVjP2sYS_0WMXrd2Kam--O64mEyPYMALAHz0_mr67Z8uaQQpk6a-7_L6vtwRVa7eLqc_ctwQetcR26RRkz4f85_yIKGWXZO-UJUcQCE1Oektz1BlzDOJB3t-8qVbsnhKKu9888gSrJyJVeOuqqsiTUeTgXgU1Gz0GDUs0VvPXpoyg8yPcK4dkq6Hkjr9vCC9C7lBr3oGsMHuVWQxpfnIaEhrDBLlKpaBtaXSCywr0_nD7w1wCyvM6ifQNVmQmL_d9cEcihYmJfpKAxKi1D7KhRa2cV-a7qj0GA0jD-J-VNTfhoUy2yA9mVNfSeVN3DsFRJrU82SFxJj3esLBzFvpYDrMf2', '2026-12-31 09:52:33.556+00'),
	('evt_ea1a9634fbf66a82595c8b9e13032093', 24, 'recurly.subscription.expired', 'recurly', 'gone', 'recurly:notification:87f1f94a-8dab-4d80-888c-8ab24095b55f-c898287a8c65', 'v1.LvqS6VitHWc0jnHXFXfX0psvmnJVqFGS-ralw9IMQ1vT3GTsT2wIFlnPU_otRP8-umWXlu0nZ6DImQNPVS03xcE0KTmOm_LzeLx-Vc-j5xcpxxpseQCVnekPGL_qxxCq-50EXULNYLM0f29CkBQewYjN0TLv83kqDDM2EZ2ZHHPNtRmWU_g2oxXMZSfGf1sUxHvrVjp4dTmv4dlJq1E5HH7hCpcKGcX5RjYtaxdU-BB7o-Zrr98q9CeakfQmt4j0kCtzqpNgddJDJLuoc20sO44651xyoyqwfGF9J7vzUn1d1Af9HS_SM6kFtbg6aLSYHcFmjLmOOWR6BZHOPpRJGlvHDTbK5F9FO40sQO96YHvEejDbmGsNbxhXMsvWp3QaVqQ5OwOFG8PCcQpAGL4aYcZAzM27_m0_dfpavaQ-T9r9MUTqX4XyWAdZ2sEO5fXfodtTXbg_fjkk1pMAZBQcrx3jolecacW0YaGYtVGzh2DEVVlmm9IX7vgwzfM', '2026-12-31 09:52:33.802+00'),
	('evt_6c3573f7a82df3ea33a97bf733677155', 25, 'subscription.expired', 'recurly', 'gone', NULL, 'v1.HYl_8nY8brTwBMD4hCk1gNHX82QNubNwN026efPd4flCRkFtzEgIGJSoy13jK0EHQ55UaGXYLcP7Dk5fiD9MA1l14ev7eMhbF5G4JuF94fICBlkDfx3sCroW_2mmYF1tt9YBzFpSeExoD2WJWCWbIx2adrlSds1x2iAQwrECAr6VDTPdkNBt_4ldgFBDz2mMA3kdUpbc3Xitx1cvDCuAiJEem6jK6bK61JHsmp76jeDSOpaMt_cF_liFYrCMj-QpBfLXoOGSvQh6CfERhNf_DJXZ0yMgPOuy4StlkEdKOu-jSA_eTD8nAkPQcTffhOTaHzo4VTO56iwfUngA_31OBEGDTzzbhXsOQWr8bUtHftlY3sdhPej-JtOpF3IYkI3nn_YxtqLtvPtA2NxlxJ1eR4VCxLd-mgObuEtwDWzBatXzekik_72yvwZlxkUqbN5GaYCHBClks_6YrKiFU1ivwugI6Bp16pMF0K3R-K5ANWV_duM2SbqYbKjp9xAhVC-ul3a2rmID5T1wBgSmTjjK92y27U51QRtHyTPERi3RO_Dy5-nam_1To2vNqAa-GwtzYegPjxznGWIHv5Qrf0f-NF9UMZ8sopCumRGMlwMnNXslBRpT2oAyoRg3y60on2n94LvdDKi67QS6EawsPqib8Sqlj0DWZUudf7bUNKhoffy_u41KvF70Ysx5RxNH5E9NWyWhV0w4tZ_ZC-7mZ0KsHyXyEmlDy1GU8Gt1bQRtthzuUepAh-m3gn3AA6N55SQEc-8fpfw8JniNTceG8rCIk7YEW7gYf1GQ55C8fxGRwDXP7Wry-T3SrrAdcTEpkFp_Llsee34knTRczB6Jlhty6mPAxcngsoShj94FDZCJOrF0XGXNn7-eSJt-JlUUEHRAY7CQWEcf0PSUiZaq7I9apQOggYJnPeCIuipfSV-yY_OKX8UqbQ', '2026-12-31 09:52:33.964+00'),
	('evt_0a0d1557602812e4252cebe616ed8a25', 26, 'access.changed', 'recurly', 'gone', NULL, 'v1.o9MQ9LaSWw8NLgE8O9hWdvxJyUVpFMsKDpDqqC266_KSINNFXf42_6Q8w1qmGv_2ODKuLuvkZX9ED-wnsK0X9YZqnxhmtRtSBV_CmcO3pnlv8TfsKBHdszQfUimscpMjNzahL9cxC6mcDMlUBwU-Qs_qvlcCyIppCly2473S7INZkMDhR1o_rFY1SDXYeV-FihoiT2PU9u7ARlYurNy7rdrrPYcZAZ2KcPVzcmNcGzyYbC2A2y5GQUorxOc5TVTRMkf9fLmF7YyMxGAauYtDU4xS0ImPJVU-Ur3FBs_ZBm_nOwPyEdMegeMYDBlYDE7DOeGRjEOvc2M1lmH2ikjdH2EOgBudI0jR7ncDYuX3-fhPwFU0TeexD3Cyaa3DEAc54jLEfmIkcJDYvLKMGgV5ZfIthBq2J5QKTaLMvH4XSK7x5WOb7R9NmkGZmnDhK8bHWfCbZNKUNUqXoAv7c03N_bug5OzAlgp6SQo24xtHUJ6s-_vrVi3QIprSFvwIWzqBnMDGNy8zBxedaBzl-RCRuQHJDy4BE0W6otpuk5wXxxanOvHuvJ3R4U-qHeJ7O7jcu9dtTBsDsBDE1TLU3rLQm2XSfAJoendveSLW7mX15KFlw6jNJpoQzAOnH_rVTsQr2LKCqDRtDihwC0MI', '2026-12-31 09:52:33.964+00'),
	('evt_6198703e81b0830bfc6b9262780bd791', 27, 'rebatepay.subscription.created', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_e064a6b7fe2e2c0e0656bce8', 'v1.LMo8ESA_imPtf6R9E63AVXYhfGWdVfjErqZZjV1X54Da8z8ET0W7XrxFNP1cEgsA1R5Q-p9sDKS2SKYEvdVs2Zbarb1_eaG6XZn8F7xTTtS5dsRVNKHxLZ7TCC1l5E-qNZV9MuOPM1dPGQfCzO06cHRGaeU7jjh9uD64ooAcEPm_mDe7D72GSjkXarMuWK038r9ZFD6kHOsMKfDyaYa-fh3mhEh1QO4ABjpOHClip22yNEEKSCxzIZBR6tqNoQOine88yzoAROSrBq0RQETAb1qw6ch0Z5opDwoVTFy4Ru2YxV20S1KN-H_etFkfIHw6rGEyUrgqUvpySyxwbLygC0SQRMcAsXR-GL2Dasi2WTEIS7cTbGlqUPQg6thBe1pwGp4ZzLaPMdeHGnu11CFz', '2026-12-31 09:52:34.26+00'),
	('evt_8a78f212c5a479f9977fba681292bcf9', 28, 'subscription.started', 'rebatepay', 'cus_active', NULL, 'v1.nttv88Z56ZzIsH6YYnbYokZkXHjkUkvR0OwfHNAsMrcNKaHAUBScR60GLBZ4fA56yy56UwOzCz5oztYcW0xHQQFecbJb7UxkeFiuUxAdzNmlz3aaSs-QdjzATntnIBULN48_tn0ZUW1kyBWb4yYmLPePPSiAGkGkNZB6d3JY_lo1AV9tuUtTGcwLJ4sCnsAjgFCyjLLGUDhiMVzXRflDVVzO_Ap8KA_v_P6kah7ZTR6tRkPWGGtQ5bbCwsmZEJPmljdIUNIFEMKblXXYQ_f3bBle8TYxQo53yZtjRQj_0XthoUwYmhhtj6inWHuSUJtbNh81Va4OtOMOLf5kR1VxB4WChFXDFcUSyhs2TsrmJH-315Y3xzVGCqg1a8ntldfJRaBAQsL4HtIr78TNAqJiTvFQcJ0IwNiNyaJVwIiGwHVEmFShHlVBds1QAl0nAKYAzp7l6hi2cEy7K9aHVIboHXfCh9rbCfjCChtUBvx3GgSLTh6BkA8UnVEgsZjqZtGnFDs1HoEROuMnDWeDKmhQmNehitJpz4Cl', '2026-12-31 09:52:34.477+00'),
	('evt_da26d5dfb1386c0487d7c9c46e2c31bc', 29, 'access.changed', 'rebatepay', 'cus_active', NULL, 'v1.jF-6D4v98z82QHJG_Wi_Kl_XANQV2aE9iI5baYsiwvB8Jt1FqDHnh0T0XhJ0HmhTiI8dG4g93a0xQTglHhyEc6SyLMxhNoAMnOpdE0D1WIaYZ-PMQnIdFzaK6HOhpI8xeIaiEutLxnGyoMLvPvpa5yyApGdZ-gEOsu0eUZN-A6ciivXgZubZWU7INb7HBzNav2QwcxhRKUsToI_ZKUijjTxE1bpEIFpF_jCY2McN4gTG5WFqxyspRpdTwEP2Knk9RVml0XChF9VFC5q_rurW1JDEeD8Rp9Q0hjd1mI6yAoMC8d2aNNIHIe-RF6l26yAVkL3snY7dkI4XpHcv4hooobpR49i-ub4615PXz816ZToCQP9FQa2USHxNtibUAC-A3qK62Ek3mEQMS7qkJKilbJ_WQMUfPeTf2dRpvTeNP9Ksf8W28Of6IPTp755KJ1NyR6-33HSWkDiQ7TdmSKe4gwqWpvuRoukkGW9tAFnjsJG5CtdlvHasMoXiUJoSDu6JRRdWbigs999ZhFgnKahPP3I9dRiGsFXGHf7SKnYZH91jaBzdsnv_7DUIjNSxab5YKlHnGc9SE4Ms-GaKyHP_lx3u', '2026-12-31 09:52:34.477+00'),
	('evt_f5abfd553ed2757a5d59381a7de4af92', 30, 'rebatepay.payment.failed', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_d9282cf64a757e55256a993e', 'v1.W_NAfmkNrGXNP1xEemMLatmRVWU5H1Rfr9bQ-d59GMPI-sz2dJw9HQHo2RBUs16CZp_tTIgMNaeyRWgz6o0KrJ9LwkhXtt5YEJQzUrKQ_owVX0A0xFNBMStuPi7DKirFVchnrKtdgd9N6Ap0hsex-YJQutLhjRd-cFM0IbVAMGiGyllLHrnvit8hqtYwooaHsaPn9aJRVMkpWwnfgE55f2prKEX3GwyngY08FmH-Ap0i1KbNgTvAXXMid6jWw_56Sq4R44QQcOU9bujSZNfLHbUJ9AZg2Kqm3yvjITwAsiuW96nmg5LBwbsu-WdbsJq9YOlxWVbPxn_WVJhBhvfoBZRY8OGEZTDunOV0v3lW9ZMuNehYXtggn5iMNEyHHkVo9A8qsZwkPwtOsVDP2QP37UyfB08DCaF-5ndv3NlrsezjxA', '2026-12-31 09:52:34.702+00'),
	('evt_85989026f4398dfbc162746fc2eb3cf6', 31, 'subscription.past_due', 'rebatepay', 'cus_active', NULL, 'v1.JgEzOELfj9hK6lL9rVOVdgv8BLqY4RHHH0wgByN2iH0qY_VMjD1st3MvFVZgSTW6zCj0WuvYtg0rbyF1yDNJChC2F5AlJtNUd4eF0xmMbuISKRcak1ww5vuBjHCqO7GhP87cQcuTDmlqqYYVej8TscCT2L6O7ClwfR6tEJAXQoXVGB6CJS5scZJOxbLlhN_ggSOmKHCnKjJ6DvIsX9de3ArqrnsR5xBLe8Zx9BlzA8tpRwo-UGnwE11zeNYJhgc5rH6OiV3cV9u_FMCi95dbz2RWTiTDZOmsg6xMEs-Y4ukD7bFNGq6gIa2JiK748nxilCqNUd57D90LyJtrbB5yommoh5KoL2U-eO1uRLRbilRGU0nG0_gHa65x8oWcn-zxYadOfikaJ64sY2jmi6XWqGFuVv-DpJWOeVOhfVdNB8kfSc0nelLK5tjLczb85sO5OUOkPGkU64dmCW1EWIqyTvqWEFICgYhOyiQT6OewJTw2wZN1zwAG0Ffb8RmJfOtMo5xm1d3AGAuY9YxsyH3o2hdlg9KFP-6FA_bRkwRj1VR3cXvpg_yXzklRbIGE8DEtYu8Ew8AXdWuhK-tWL3oAGc8B18QmUTT82u2VfptHPXmo98dg2kXPdhKAso9FzTySiZvGQ-2-6bGNg3hrmoBjJeGSplLPBxKxK2CtXo5fLn4MPgMbH-PLiGFG3jJ8E0UpYmsIHPebL84JblXdiE9I3FMvHcvmxCKTw1DbE-othIqxCHNDbsjp3TxqBj7NppjDO3TTrXb0S12656gDED--mvkR5gt-8fJPMqGn42GYa0hCZBEjC_H32PK6y4-2usjW', '2026-12-31 09:52:34.857+00'),
	('evt_695a1a3c41a1ae362fdfa0cf93fef6ae', 32, 'rebatepay.payment.succeeded', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_27fcb0a98b062cc54cdc461c', 'v1.4ME6InqnHlnU455ZUbn4xe5GifvFUgFfWhvErtYZliIl2_Bfn3v02-10MoNpHcDWCKUBIfiZhVGpRhRFMwklXBbo62fa1SYSkg7kEpZY5TBm99WnwZrzfhnKKHkVJgRm9EUDaoK2HEB7PJj43yHgKnBcNwQdUIwg1jB6bB8HUv7KUezZXu1UTnixLvtkbtipc5rI5hhUOXkuEqtP-yUwNDltE7pM205wUue42BBfoxQaDAJW7KR1HeO2VShVdDnSym_-ju1HfyMuaOzOR0utsVRshsssfBqW6Hv0ONQLW2DzwtX4fe9vCp9hpnQsxI65mRld3uo70WLXdRWBjtfD0xmq1XDFPXzEJCfc8Q0qMQvugYuXm2SgZiYENrosy8iFpxS_0RXJVHbHNkO8qxZzdFxS_zH3ChbGKaHxrXFysdvxukgjOcTDhQ', '2026-12-31 09:52:35.153+00'),
	('evt_f04f662a9341f3b6d43e2f9dace9d6b0', 33, 'subscription.recovered', 'rebatepay', 'cus_active', NULL, 'v1.zHUS9uq1XQmPQVrNK0rgcy7nve4npk9rK8ZZjMy4TWQ7rw4xwE2xqR19qbIJ1HTiCbIVmruxYnT1FTCNTUWcBdT0VaQUIoPaJezprzLTZyFOsaASPeP8nlZJg0uprHCYx3pQmFGiK2TWIllBvQi6_6M6vcScIHfnmExWdeYZ2Sueq008qiGPlQBKBC8Hi9tg3LagJaAdQsYH8coR-xmZE4dIKio-gOz4fB9uxpiH7Y4-CsWxPkmZMYmGDak7lYVR9ijLH2VQ0C7264BYc2gr0TDbVqSHqVIJ6aIgD0yD4SGnz23r1gsfP_0DRy2CqBfyIQGNmQaABafR68xz70Rqsg7srLvv2uliwdfUQo-D1e03210LeWNrXqE6rzeaPiz8BEM8Hw_Zdh2gQ_QOpreH_21lD4gRvrM0DeFXOpZTWxI-iht0Dc8jVt3S0j7ZTzK2t-aC4j77q0q9rRnK81eVwYSev5a4JyxObEDxcZdZzmR0jfOS0NBQbqMFTG_jmxxmqJKnkKCKQwbD5iYbGVU6NFJcK2ZZ7foGnEoKV4WQHkq0MM7eKd6Yl0BggJKzMCpfIwrpg9TtrVm-VN5uniLScV-Ygoh7EzxnZGO2h15bIOxEqAcdIIQHKjyObHgkKFuRDtptrGLw0MuqlZ2gwy74X0_JCT_dKjRQkJqsb3ZtIMLdnVvwpT3t0wpreN7XRArU0MB1Y0ncEBvlQoAoLdDOFlSctnTLsz_Cc1DdPTRHwg-H60eLKBp8d3wH_NBveimPKN-2equM_zRhTDA0E9m9YXxnp-fcKOW9mpVKpsBY-0NOT5vL-MBwonJFrC0wbqNZNA', '2026-12-31 09:52:35.358+00'),
	('evt_95f0116c1898fc063bace911c0d51a86', 34, 'rebatepay.refund.succeeded', 'rebatepay', 'cus_active', 'rebatepay:notification:evt_0177333b2e2007895105be4e', 'v1.e653tc4qMfefBFj1Xpqn5yuqtYVx3CVuCGqTSOWtnx4DAE3wSvr1VGbKFP2iSaGCRSJU_ddw5kcW71qrEze3KqTdxENTYHG26z7eRw5aU6cdV5tjkeUm0dPfLNKLdhT4VixtOqrOP82uf9KgKiD_rLyZoadXCXu2LrIP-Ka-JyIoS9PIj2aPkoNva1gZLXHZK-zh02YxJT8zDUs4ejo0RULTytjhmmDzC595ImK3iM7KAuUVApMacUOhu2eCQE4vBZhISwl1qvIZRAGzwkX91kTWB_awHORkZbH5yN7ndG_l5JYMKT04sMV4B0U3PEdLvPNGXHeqmSnHppF7oB0-jlu9fi9SY84QlkfeRZ-7Pfl8hExgsht1y4byPyVrn7P4cxa0bsrDG4UIqhH-kg1jqT-PlY-OqjGYi5dE5y5NSgp0Vj6BAyE', '2026-12-31 09:52:35.69+00'),
	('evt_d1d1673ba040e90c8d91646e84188704', 35, 'rebatepay.subscription.created', 'rebatepay', 'cus_late', 'rebatepay:notification:evt_1b43a5beb3196ce229b5f017', 'v1.1LWVN00kU_U4npGpZ1oNQM75fUHQw6DrwguAJAJcjGHeMzGzp5SLPfYmrM3cnAwfYvOUqXRjXVmJQd4pWzJjXXINqmPvLKHEX7bITZHQbNNV5dyvkqEcykdI-N2sYnnRPQrooHoLbSIAe7yFrF4miz3iyuz8i30i79psIqw9pHGRO_v9gc-_VzW5bGyvXLTBb_bFAPEDVrh4BT3iIYMvHWVWgug-n7DhjjsPnMaVOthF7-w58ITOjblBEr2-5c4cLIDbjKdF91igRj__BbNjEes0x1r1C10vHLf3yBrZFerCvgIZgO0scEb-VciVVB5RWmbHGRxHc4uytswRmSUOfJ8VTTTxJdqSrKQRudzCTzr6a1qUc3LI3Thw2hGxg_FfpqnAaS9M4kiWr2E', '2026-12-31 09:52:35.955+00'),
	('evt_f2cff156349628facb8ee47e30881967', 36, 'subscription.started', 'rebatepay', 'cus_late', NULL, 'v1.lSucC1KkiBP58RmQQeitbcV-pPtWZdWyZaUF8Zh20LggwFz-IjnvU83Cyy6l68xh3cO2dlsHnAEkT5IxxhC83jWIau_iwROa37JWKQtF7Fng4ibrC9UZrLDpM3-6CPt2h_HGjoNI5dXrTt7GmD5shbHDKS1qGc9Uu6uNPRklxGWlprc0NDsYLz06AtBKI9b2Lb8ILtUnkLOmldh5dCCkrFndBCUgOjUa7RHxmD5FL2N4K-hlLNlvWJoccEXL5zwkdiZzC7BCQlPbSf9TEFdS9VelWr9Sv5GkDiWdrF_vll90MEZH-sRKZr5_0DA7YZsnUAVLQGkglp1hRBCXoB1VB7usVU3QCJiuVHMeezqG6IRRuTurzEf4jUVzNrbppsIdZIrtU-f1gA1LljjFLL7TdN4R30z6IdfzmriCJkd0_xjmpH8E474JC9nn88VU6Orop3LL6VJiOp9wlq8dwBnY3UkjhSWVbpTEfCTgxR48Y-ZUk8WvMpi817dOFa3-kW-WW1zC7ZFNBCKC79E_9fIdIpYBCvI', '2026-12-31 09:52:36.266+00'),
	('evt_e6de1e89567ead18333d0e1b06235f62', 37, 'access.changed', 'rebatepay', 'cus_late', NULL, 'v1.YIpzNqAWSupiaH1p-fCfMqULZI1YSvMguGzPVV0voqiKobXtKUj1unKlN_TwDtuxyexu-oEUB86eGsNG-xCXVVvcN3anF9LFIIBGbPEn7xM76QzeQsYdsksZeT-kS0RKog9CDXJMZSqYWyz_MFRQ5pDqc1HisX194Ac1-ANgSpvH5Pejz6T7tey0spptxv8EtqlWEfiw8cmkobG4jjr9Swdv9fpU5w0IB9dOL3bGSX-pxx6BcvfCD_nXT0yZPAUFrNczULl1ULvK58qL_ci83TqjWIL6MS2pTyq1E15saa8JrDwKJC6_xCuNNgNGKHJwmC_5tfmi_rTYMlP0Kr4-H9qaasgdY6pfjn7hSJ5LMCH2CZfDITb6x5XMHt39jT4hyxqDUaExcN5pm32AoLINvqBmHZlM4cFX6Xjezf3jG58-AbmfyCF3GRvzlIaOgHSFJoeDfiBo1FRaTpwqh83hx1AHGx5K8KiIv7pOB1MFbx2Jp_UeoclSyEPlDY6gn1YIb93u2KPTBCNa3PPJ6sDK7PRfJ-tJBoinjHxy8qovHwcrgXloOSkR68jKqfP4kr-VruFy8SeoxVLekDvdFCg', '2026-12-31 09:52:36.267+00'),
	('evt_31e79b6417db30a42b01dc3261001ae4', 38, 'rebatepay.payment.failed', 'rebatepay', 'cus_late', 'rebatepay:notification:evt_47f494aba271d3b9e2faeead', 'v1.fxmBgZEcKnXkulVQ6aFgoRGmT0PwRrT7x6p7QvxG0J4sgLPz542cTU7IM1oksHCksqZzavyENI_EVWDEB1dbME355NyrTSc-e4x5zbZX5c4s-rv_7U-dvAfS3_oz0qvpKCz9GF5OApVq_1sYfm7snpfN6H0ib7fKu6FWwR-5Ew9yDv5qelY-IPsonqRKxn9LDQpf0CArN-Y6VvXcPiQqrFyJM-nhdfl4EMlxeoGxcCSCsImTYtXKf450RptjEqDi0lx-PgYkbPvmWpKzH24Fk25Qp4ElhRO-wFehHRx11kcgjfuTE3nPYhtP0YGI38oK0FBrj1f7lV2hjYLwn4AfZNgCi_hHSiSjCE27nX4bB8trtAUvlXKrU9ZUeWrdi15kh194R-1a0S8JDA0-xRvpNfjS5MfnShyoRxVWEmtg', '2026-12-31 09:52:36.671+00'),
	('evt_4914c2e8a10d3945010b3ef16f185690', 39, 'subscription.past_due', 'rebatepay', 'cus_late', NULL, 'v1.uNbUUUJwyK-kUP9bF8s8Wo4Xk-rLMScH0c2X09V1J0LxWuADkU8e4EMXfs7j-tx0wfsNLQUH_QnsSQWsB7IfYI4mwEK9UizANdH14Hv6-6Igss5fQSuvlDWkJ8LpDaaiQjgwUo60Z33UWMoKVtTqgggkrDYCxJvSYIrYqBICCv-8WV24TTRNBiAhxva8qiIBYDEtvQphC063A2BRr5G9jhuehzmxVTg-THmdovzOPjmtdwOdWE8Ub-_XqxEB3oGCLfhUwvnHg0nyu6WaYl8OmN16AMjvQf7uB-35vO0ge-bZeugtWSxABxIlp5yZBI6I6owPJ8hgU_VOv79KS04xkhtpyjJong4KfdzFpx-phko2LkkvhEZ11B4JlKjU8_L2cwOlcs_mvHCXKNxWGk-tUrfu9Tu1dg9acdzo-K_-h0CTh_2GYgFQZq-FmU6re9izLOZU58iVdg2wEPDu4Ya7a98-K6_HCmngmfbzDSYmamfl4Aij9BkXfhT1LJtF81fvrwfRj_LzCbSUBGdCsdRcOwO4YtIJGwmTsiejeUp744UEbldmN3GH-AgEj98Mb46rzzh5704qaMxbEd9pr2ug8-TYXw24w57r2_kUa74sXqcdQGqjVoKKSCFF_nHidYXOnuVNkNCABKg7FP0nCzaxHO_COwIZ1Dvf8RHjfRHp-26Rf9__iGCxFZeFVeITGMAg9boFokqrAkFXzWEHYXSfYp5HpMLZH2xj6ipRZKYFy_T9hB2PRaJJjGZHX8YlU8h4bk4D_mhRKqrPAx8c3XNWe7Q1GNIBcQiCPrTN7h5hQyhQUQeZwIM1msJu', '2026-12-31 09:52:36.987+00'),
	('evt_610ed19d0d1e58c9afc7f214662a0d5f', 40, 'rebatepay.subscription.created', 'rebatepay', 'cus_leaving', 'rebatepay:notification:evt_705d48cb5bdcfe82e536a7bd', 'v1.GPIHnuXBYa7ABxZK5eP2WHO-TAquaCFYEGs-U4K1I_CBPjj2caXXPMWCDwng6TWq7np6UzLoUqY75sK_17EZJdTq2tB4aWwwAejzRCx5Qdeg_Z7_bkrYuJ91N6c1urkB29QBuT0-HVGdCQTLxYYwvFryM4Dinp6M8xoR61xq_KUumYj9HHiUmaON4JUf7UJjMxCM1-FOFxHni_qo14bkJiZIOcUuQCbW8I9czKi7VNcMLTV32DtC9lQXd_1mmztlLHWE0GVuWZaBRTlzgmTn_vM-SqJVzpwMg_5v0jQOX9fHJnD5l3rqV1jsySKPgcnCKejIE0LNcC3Le9h_NxQ18c1tMYItmskfYB-z0MkiG9nB5tU6PWYEDl1oWfwZybcZp2GzTQ33rJ7Wcv7xo6vFQZg', '2026-12-31 09:52:37.442+00'),
	('evt_6e4524a4a7a77811b436a66a320a109b', 41, 'subscription.started', 'rebatepay', 'cus_leaving', NULL, 'v1.bkcaLGmelJxWNHD4nmDhnQhMu7V_hKWoDpQ23nrF_w20ua13MVP3J-y0dwX23KbRXU4Yhgai1-RmUFYi-KM7_3l5rXA61X8_Ogm4dLzIHcLvjYosk8fmVzzDWRf0Csx92By8HV5kqffnRj-PaYib7ETkPTvMj7zzOWXsxlkbg4JqmZkwkKSWZIeiRKQp1Wr2NYF__6pkGRc-O8AyPTSlRWMYYMJmEKqFeobHPwnfScKtKmmaEr9aehl8e5h7BjlEkwXawwUVEPPtApWpC4dL15aYf7kTWd8UCs5g0rX6To6sY_vbVRQO5r1WFJtimSlVzUtmpB-RrlwbXeUaj0LM8RLB1eMRVF_QxPTbeFkz1Uh40fdIQSX0a0BAFUAYDnucAsVxZ4GNvxSb3MvCGwJ8tYzOCCUIybkhd01-f6TfH2W-gqmgqgoC7_MuhJzSxaAy_zc10BZclBAFycTPK7oMuxaMkyOL7OQBHwhf6LmQnzc_XauCGRi3JBTtWQ6jdDtIdg-oZbodou9oYmi9doWfKew_9TncrfVhtEk', '2026-12-31 09:52:37.763+00'),
	('evt_5b84993d21b3a68da9f2f2b80bef94de', 42, 'access.changed', 'rebatepay', 'cus_leaving', NULL, 'v1.9atnx_rtIqGUKU9J5OVVlrZWDrPB4dUZtNfXRlIHBdTamniXtS41BPpWXtWvTjMmClv3Ta33J7X5w7KnZfDMJgiCEsdniioJQh0-4jAq6LRPCXKX0ZHeJLXdBRc3QU3SDFYqr_-P2wsyNS1VqiPSRvNY4VpnA-LHnIoDmaMg4uPcuIzcReKVL28KR5REc_gbmlMoBX9XqhuM0fMyqYHF6Gi6B7lGT6aaAdZN-t-4GGpItFSUp0FNicBUiebEJe6nQ3FeI0kB_ui1A20vU_YDGEP8oFABWOwAZDfGaFitvqmrLa99p0rfhQ4tfxOPVHo4joYpJpi50AvbjzSLgWKwXrUYPEqTDzdesmLHwcL4Km3-vsc7CbA_P20j0wu5wl2zkDGTH1jqRdiFyr7KeMylr6acJ-eD6Cau0hDafyrw1zIx85e_wJtYHICncY6bvVRjXn6EBt_S53CygM4K9SEHo1mtzvXfO-miGZi3OaLM68jue56nIeIF3ClgQ5lDOWB-sl47qL0mVvstg439BkbE8bt6AB49YHIALD2KKmr99jBampKvKFwR7bx4bv42cpbEwR8QVR-T5DhEHqAg3A3ZBEr_z3o', '2026-12-31 09:52:37.763+00'),
	('evt_5a4f9ef70060d36fa78f0c25a39c523c', 43, 'rebatepay.subscription.canceled', 'rebatepay', 'cus_leaving', 'rebatepay:notification:evt_b7eb5d84af8e83001d05df9c', 'v1.o2bV8ckzlJyU8ceJUsJPJx_-_Q_c8QhS1SdTnacTQmnNNPquJnpzFcZU2ntu9ozCy_-Vq8rugomzqWj9neceyHt-cs2h6oFFh3CA4vGKI9h-MkHnjPv9C85BsiOOWNoDhWBQW4UICLGHDf5EsFfpf9j89KG31VxxtMHg1GpJO6AwgUJAUB2KBN8Ep2qtf1skMd2yG0AkrjdI0YagGcXs70XehZIK7kb15JCYbKmo93fm82YGuHg-gxcfBbf6XqYetMe0oE3-p2ghAhrn2AcMXSGBem1k4tpaDrWXOEIzj91tN2TdwafKfYxcQRRSI9Qu5Qdm53woizkW1nf6nK5EFuiZc2sXZPTXPLFP4INTKUjGTWdEE-M1c5Fimy5njPQulIiVdZoG3NhRYghtcOfzsKb7QA', '2026-12-31 09:52:38.289+00'),
	('evt_379ad6bb9e04544d14cb9e8da83aeb11', 44, 'subscription.canceled', 'rebatepay', 'cus_leaving', NULL, 'v1.e7xv0-Ov6weXi2H0LbkbLfUg_98ZGc96JXY-pOKzOocvwVR-YTRyXfjYmaBt5fgBj3dt7UnxcFV0QzUNHqCc0DCkSmBrBpdQeBFcKTzi9b9KF_AzwIOpKAktgGTCj86Tw9vWEgp5N_8-HjAQHTOQyz5h6s-8Xxke1F_4U08DMQDiP7pkzr1gldDgIvSAdYjY6Jq_Xt1S59No61YvmqgWbk8MtnmNyBTCHp6218vyD3sSjCgLjVF0rFSlZzRxV4OpAawiUuKei_wrIivUa6a87QKXB17U3zOdfNf7yQ-SAEAToH8vttPN6aMHkfrrniU_hlx80N-zCIhTQRTOx8OYUwQ3FKeH8I0MXThTSh3Y5lNzEm2WUTXnnjZmhzJl_qi_hlClgm4CpG2RRIVaIoCmVo2-y44Sd8CcOniUzIOrNvcevYnVaLYm1e5SjV0TtMvFtC7w-2KVODHtKLtuVaCpeD2r9etB5yM0kN62KGwEAaiUaX564zadbDHQKFdvvUBlqhZQtSHR7wZnb_9xf-1Q9ewewurY_DuZEYIcrF8lclwk14EKn_rnkBY6yqINK2HIhxAN8zRQIGOk2QcUl7AFdTEx-hKcu99iyZyjFD4PhS_YbgQ1x_MQSA78kLDlqC8w54cToPN8crwu33Oz52zMhJ4m3Ob678Rh2sF5jtk2tIR92Cv1lOHVLWTsOhhX0RnRRpexj7BWRWThIEeTkJIpG6JOTXpbUBXZUaweV8TcjwB9DxO5So3wsZTDL5kHW7r7TkihUqoxs_kg6e2pWdXAfex_u8oZOdvsolwJdvNuZbHBdUxbAtycmN-PoqqdbG_RFSZU4gBkDuJzDwZsn9kJ3GPRVQ', '2026-12-31 09:52:38.542+00'),
	('evt_7ff3e165d78ce6663a15f7752c878958', 45, 'rebatepay.subscription.created', 'rebatepay', 'cus_gone', 'rebatepay:notification:evt_7a3f6839625bde1d631c3d11', 'v1.POjVUIvitdiQKCzoF7qz7nO53yVf0C9AVT7b5izZK1zFus4g5lNgZ8U23KIBv10L6n857nH8i2zctsrdf79e7lSTK-WZgtqUYWzcn5GduxdhPyHv5DqX-e_1YkQ8kmOtsDSQc8k1mkeFBTWn6GuGtpr_QUFsT8QVzEPpc7HdtR_dxuE2KyKiKDhJw40H9W2vf-4E_9_0GNtLdqawupEsdp4-UGBfA2r728IFj8m-Sr4_Ty0UVXrYeI6B14CGhNowFk4HT3VWZLCoAw-U47aF-gd7cZHRbsetrLa1SyLjFJ-WJB2HPk1Voqx_29KBJt5DRclh9sFvwG_ENwi90IVVU9vHLQeq4yZnZ2rUi5Ym2ozcD5m3jgZ8evwWpZP6zZOorXFpCJE2zS6o5uE', '2026-12-31 09:52:38.83+00'),
	('evt_fd2ce4c428194876fea3470bd913c2c9', 46, 'subscription.started', 'rebatepay', 'cus_gone', NULL, 'v1.8771BxQ8dlOWwXyTGCHSLMnkW-LxKmuUNrmJTZ_wxGwJFHSkhJgSFcQ-bE5NeExTB_lxvB82HtamDiM1cep_XSu-t0_k46050zaMFL1sI6GSjuPLLrmof2X3kzcaMEQK1nJLXVOEx2-VAKAiwe9HwHYr_EYrVLlg-bget291oOXuCoR4PA75cWcM4WGSxejPDoMNhI8pCaqAyNzvbPgSQMJq_Py0GT07k1dXEzep6tBt93jiYWe5bVALqi5gbSgnD0M5ZmZPA7rwo8I51wSTkEoOEkDK61P4Hjdd3nhD40-cVrG7j0Fl9RcfhFn3XVBZV72CYU08aV7pU1b1Y9GoBLtzL-mJBsE_FnCJxQIrzA86NyHWwGsBNZ6JcMxsvakwPMJi0UMUq969xpdJDNKwWgpjjPxjZSW_xjX6Ce6lcoZblX5bBvmPAVP-drMlVgCEdbVI7vW5l0xrVdtIAUrOpvdZ4IltHe0CvN7VjD-8_Ca4Zw_ZsEGyNVDhYulnz-qpE64fW3pTn1uVpWmfMt0jVwXOWKI', '2026-12-31 09:52:39.065+00'),
	('evt_ddf66ee7747d68fba95025637800fcb4', 47, 'access.changed', 'rebatepay', 'cus_gone', NULL, 'v1.CCNGHG4TsSFtriVTOOwstN5evz8gxuBYiXrmx5g781Fj8Xx4yAEAkHL6pq732rgmjLdf_adFTirbjpS5zwMeHv-l7BILOPNEs1NgFoHQygfkZ3pdYA1XdhspeQSM55vckoIyM8Vko1uk1a6QoWQ1VeMZNNwraIbqtAVUalz9g_yZbWkGbJ50wVBjSW2Bs-HzU7X0lJ5kf6JYz4z24H5pggMWmSrbQZaIzx94GDWKgjU3csBZiIcgH9uBZMTJgEZ_TmL8vVQXGuHc4_lUKqmW1yb2hWSeU8E80yue1G-hV049UbpxdKgTeojpzG0f74CgxcgT9n4j7bTdRzH5yK3RLvqvHcdc7QS8hN6dswaegzTeoDEancC8oQ-QZrTHthSVL7qpBPHuTHLcPTS_C3NOszj2c5RFFl1wlOq7bimZyBdvU-oWlrhug_7TNDMY5GbpMg74tw5jQRn7b_QNYkI_7QMszvSDu2bvzi4jrhl7QTSz1vbJ_OZspS82zSqUwBS9C2RO_kOuDuUU4MyPOHLLmzJLGGLiSmJTmh1tKce0QEVa4BfPn4WvxjfTZL1YZP4rKiXGSsJM9WxUnPcb3Co', '2026-12-31 09:52:39.065+00'),
	('evt_b81c73aa3649858b8953da0370592e0e', 48, 'rebatepay.subscription.ended', 'rebatepay', 'cus_gone', 'rebatepay:notification:evt_3ffdf5e4669b3a7ea16e6959', 'v1.UzHBLjHxvh09O_jmR5o_5Ttk0apNLR27OWa3tul0oNKZr5HpmdNrwE5ade18LNMxdVN01dndr2BZQdRunkY1LHTtbAi8SoNdT0JjC2li-Yq4ptbGKFnPUcQ1pAyLsWrAseWdRxPyWpkzJKuWPAPHc5oq8tDBjrvFc0DThj7oRico0gY83fss9u7ibhwD-_gkpLzlEXo8otyexftIdv9AAFP8Mw6h4DBwmwDOmTNuFcH7NDU4-SPCoCJA0mAofA6gqmw8ll8S2kXJca0yBFmGBayozbBTJhQVOsPucDN9t05yVC_6SeMbPjYPdHNYGg0eOphkTQEDWzFT0apA2qPHO1QOP2N8cvumA1N8RMMR-AOg_hE3a_HDFpZdEyObN-elo53LNLeJCQ', '2026-12-31 09:52:39.299+00'),
	('evt_434d02e6589dd066421aeb8bbe2bb595', 49, 'subscription.expired', 'rebatepay', 'cus_gone', NULL, 'v1.lmK49YNLsggwNNQxCaR4HmaJSUoll4aj0KkE7S4I6MsWwgBSZ3-FAhddyACRKRspwzoNxo1bIToWEL4EaW3SaPgT30U_ayVFb4c7iuV8CKduzy7DSWCZlpUaegW3ac9hoDMmLKCw4R9TvIQC35zK8YGd-ld9WVaMBi2DC6Gg8YYFT8ayMFRt1OMXJ9RSlkc9VIN2CI2spKi-X8DeGgBGOMM5xniqlzRFRctfF8UU6x57E614DSPmL4WY6Ju5EZBNZPay0fwoOYoNiQJtUeBE45jSVgkmKEhHDjM8hqZmiNfOKzH_UIOH400YAXKM2Rq6SHYmJxXM7ldvWqFBSAIRMq0gXSiz1WI4OPhAzCcR1Y7uGmP2iiy-JeTPP650M2_y0D1BFo-pJGdTSB8NKRNTP1Shy4bvLH0xJXsv4bYaCrAGrvGGANmwXV6LOFRcGD_aVFLE4InXVHLsCGnv_AiZuxhK-25y51JtIeLyHhkkI4gahtuJ0XULMsblhHiLWPwjQMIBJcHb5juLNE8H1mPfalmpOlkWki-WLuBJI4ZeFZXfx4q8Y0E_rwrbMjk5npHoos4xu6Bd0pnv-25CKASGtTi3F_xv5La_bacuR4jJpoKm--RP5sTEKfvLwCoYmQTScJXrT4wtfnATR_e36GDOhim8klMCa-7xCfBZDAixTDu8kT6x0sUJY3xf6lbh2T0jtzM0pq2rbUzdilvJU4zSCJUjSBo4PdU71nTokH9Ec346_hBJLcPQ7LpMrNtQ6zFg0RxTgqJjONzGsGj8DEPzK-VxxOzXdboI-c11Fb8A1ZPGNTvf_A', '2026-12-31 09:52:39.403+00'),
	('evt_6ce014c70accbc6b0fceab9c0b9b6aad', 50, 'access.changed', 'rebatepay', 'cus_gone', NULL, 'v1.0O5PorMLwxMioZvscvLOv5FpldBAagI-v8CPwGZmbQTNYBY_XMSG8nXMZ775HHOluC0K7fKxlE2WmyxWUoYgDxmZgDMAx8SiXjGRqTpFDcOWED5GFLVUglH6GrXVAjY9bepXUmSp9Crsoo_eGCqZoSCjewZvKH6cmFz0yTHjskTRbi73sFkYJLchKTBJSPwkILI6vLy4gC66zYLCVigzWxeC9Qyc6GAH0do1wZWn6LGYeDDdFdNT46RAHEJM7hYU_eEx8GdQAidpHHsIeZlilGhwtA3rFlipSBvnBiSe59lJplz8ghMIQI9bUM100Z9lrwmilm443CleqDOpXbcYA2Y2RqERthV8DRiBIlD31zZmFH58ij4ofqqp4ACNWWANNyqaDG5-sEedcw7zwsUjgvML85nwJkWN0PuedcmKSmnFmI4qxh9LelDA5IhUjljItz8tSdcsbPXEUWGDMc6UY3k7Xw_7aH8yAtfFFGzgTftqSP1MEd42DwJL07HTm6vygyCWgtse2xq9MCT7mVq-zTt7RSX78rlm0TWOYb3YQr-GlyfB2Z6KI_LRqG3DfOA6AlP3E4QO2k3FLwDOTGT3K3_fmH6U1WyNyg', '2026-12-31 09:52:39.403+00'),
	('evt_f7d4cd21d5e2778ef027b07d927732d2', 51, 'rebatepay.subscription.created', 'rebatepay', NULL, 'rebatepay:notification:evt_b16397e8beafd271922fc6a1', 'v1.5Ty-QWnnqXQOufYbo6SMWwLMijbr1bLKRqyGmUi9MNoUD1zDkSYvL4_M_KALBpHiM_IuTfCDSGnuueXHdGo7W40E7KN5NAU1mYab5zriWAlE64ROdK-SbDHkLv4sfuNtWBHVrJlB9OQLZPOGcBO5rHWTN0kKycsN6NpdOS_xe1YFS_L4JQC4h3tyiclve_ujPq9Z35D2gOR5O0djDbNwe8m1W0tnFRwShhm0et4J2bvJImVLy2p0OYlyBSVVLDyPvi5YxEwHoBoZ2YQuXfp1vnNG9-xPNCUYFj82zV6Q0N4S3rRHCVTuDHTMEedq_zWwVeUIVOaZLv-8FotEnG9mxYm5FPLzZNU', '2026-12-31 09:52:39.726+00'),
	('evt_8af8eed5ef8e3da3846190b9af04c0a4', 52, 'recurly.payment.failed', 'recurly', NULL, 'recurly:notification:missing-46af113ceee1', 'v1.PsPc4rziXC-uy4IpoDhJ0ntum0RBGROIo3txZLGNUHRwDy3thG3A9sCN4SCZXzHrO3S_t_1CQEdLfcg2DcgvNKzkstksP_JxeRTm9hxRGuH4BMK0_GxrIrWu5sjLPrFpmBIfabuOm6wmSYBiTxRb1O2EJWadmiJPG5sHumH958B0Mlf-jsGzhnvuZV-mQZ9-5pB7WVJlG5dD8wpiSxjmXJL_VFwCfP19a8yZWmt00xKYrW8_v_GITCil7h55jKmHRIqsZlQPCYe3_xN8btxR_aTyqw1xsLoosx9BWSU8Umo-_XuigA3Uf4_5ltk9ERcslrJMmFhE0h9OZn19JHOtEdwwJMQdlSFANFRxiIkeBx457vK3UsTVMWIaew', '2026-12-31 09:52:40.935+00'),
	('evt_0ee43792b6e48d41929514e521ef024f', 53, 'recurly.subscription.created', 'recurly', 'announced', 'recurly:notification:3a42aec1-b2d1-4242-95fe-af10b99eb76a-07395e400c59', 'v1.BV0vHXndv961KNjrcbk_uKRJ8xSQxsC6iejDhJ1kxiwpGEHQzBXOD-dispjHunWnh777Hj3XxA3y-UwrherTEDfpub02tkFDMxWMxDJOCcUjZKgZieKHtS8jmeKkUprakutT_ojjXPqaoBADAyc7xPYd0UutTnmCu9kGl6irC9RVzZaJ4bo0rC4FigDe0SWsEG4T_sW3kEVRHx_bQ89rkftU-bZgHuLnoZHYFUNnp-pV0KRsb7-t2dTsjX9k0SnDfhnzg_IJoW9PYTfIRdqEdN3vLCGR__hYMvs7m_ac8pgWRC59krakRYQSLCDbAU1AJPlY5upKuQfsNNPQEnlzFBLv7voeysh3CK8huBNOuTIf6hBCIFz23B_t2_Ut3D3rzFrXZMpoMA4LVtYFPfNaW5uuWlrcM9FOqXjK-LNVkbUiYyaKfGryKsoxxP2WiZHF6uCkOMe9tf2s9id9HEgvd8i1YlJHcjgf2Da-oFIKzBfyF5B72AR7OjoLE-EXcvfJtg', '2026-12-31 09:52:41.554+00'),
	('evt_8ca7ad14125cad882afc9492628bc7c2', 54, 'subscription.started', 'recurly', 'announced', NULL, 'v1.ALBixHU5dzXrJEQllW5H0FY8UbP87DTmwf3Uy4LLysvDmszD1gUkJvZPnHaEMmrsQ8ec0mZrLzUehwcq6VYDU5blr1IzPea_w_2UshUZpOdVzifiL3QwagmlOfYbIVFnG_nJ7wO07EZavucXCqY0CTwQ02wCkU5R-HDfk_In6x0G4hgUcTHObA4szGTrwqHxAtw0G_zWRrNgc4DLYoCVvny3Gv4fpDOX5SoWOdYUAWGj2RRe1gwD-2L0bO76HVNegwb-GA3zu_cjlPcmvJUmW99Oob_54iHZGoVpviM8_isKutMQkd-KledIMSWTRsiLrcXSWLso1iSIz-s8ngdhMXcQujXh8evOMz_HJfIVsGrnmfXOiQESfkzwsFNv0Jo9JmqtUbCRiAJx7p0zNnL7xfRrTl5KetVAxuVI-iBO-KCVpGo_ZctU9BPgUwxTwifSJ37YOmrEviVa8r0fQB-b27C8MmpMABf5uD51gYXdsD1qVjMb5tA0EX7sOKEvdNt-0jrLdLM_PCUKjIXWZnqdnyUld7rwPrex3CHLul9RFjLrYFm2s5PS64Xlbmhfzl09SZLLXuq9FvzFVRP1Llc5axhU9hG96H-_EgYiBH4f0Yc', '2026-12-31 09:52:41.906+00'),
	('evt_1d6f9929572ec5cb4554791b360bb2ff', 55, 'access.changed', 'recurly', 'announced', NULL, 'v1.Oa_3_eAOiWue5xbzHAfE48XIQFbzfVTlFQqdeFaV9A6noT4qji1EukvgTv0LEFkCV6qdO-nAIgZrYLny1elUEEgtQs9b7pjd39bTUSxv4JTNryIx-hf8Jm_sqyO1E9MArZsfnJFn3E7CFeKPnOBllklTgl2tRHxZUqJfVfK3_b--8dmk-_ARDRLoDOldltT2AyzeLSoUSJCqQIdcKM9pxoqCM4npJvk0FB0b3o04EbM6tiS3R8NA8cYAJfqap3vgjP6TQ68J8R_j1ySdGDuo9TTL7pkcKUkExAyP94kd4Pugpem2NgtD4PDjizZYZkAWk1SzuNgVwOEI1UA7Q1GPZVqm6LxN8u7M1AP3bdWPg7l0wmHkBpE4JvLSThXGbwa5_XRGeiFvNXlO6dCn0YYnmS2uilyAuDy7X21lGsUe7rh1IWaYWEqWLfHCfOcxaMQdSv2zqQ_UXU1TCl5lmLVIdGAebXEdFIIm3SsnCwHYy6mvrwXvKCzfMXEDOlG1G_mndvUHIiIy1RpCzqkfUEMxotmA_crnP7DmfDYJA0ik7lukAXtISDEHHk9ZG3AOeo2kCifEpdcmyq57DSwmDTS6PLuQKg1wePWE32aWRd09BQokk4feSQ94ZiUDNnwfBwXfYm0AN6spuAz5jogtyyKYT8BR7pe_IEm_kp0', '2026-12-31 09:52:41.906+00'),
	('evt_20fb57d2a1e6917349429f97e48be22f', 56, 'recurly.subscription.canceled', 'recurly', 'announced', 'recurly:notification:a08b2ae4-4d5b-4b13-8e0a-efb5385310c7-37302e855fa0', 'v1.GzinBH7z3jQDd8Z2KI_d8LGiN2gdSRBZ4LeZSYASA6Jz8b11xfC7AA3qJz4UHfdW0zE-eKw_LIVCXMgiPCp_QAHXJ6deOShYiIfPuQlQEAp3Rg9jLh5hw5jwwW-g1gsnuxC5tvjPP_ERDG9MoQbqQI0Bj3WGPewKkOsiKL5fd-_006mKTm9YaBtIP5UWl_8zMGvWmf_xxPn3JxqcPW2E9KnEGFX4Vub3R0iWHBsx_e6n27bXI_XpWhWaiDtL8aKbjUcSWXYNZHMkQ8ZwkvGOp-EVkWqPZN-WyYyOEsXyHjGmcXulQapk4rDkbzq5Iv3ow5LIPeydba8rI2999rV_c_gqKutmGuqHiu5kNUqJKGufAZAmf6CschnJFwEKvl-6nTVYxMZx-rLD5DWuyaMnsDTjDbDR4Jwvi_CKmbbCbhAR7yG4QE9PcbW6ft4ruC-dSDalODmn1c0C_LXZY6QMJplVACQ4_RvJJ0GWTP-eTJzuWpykgnkTBtRyuRIFlwVrDhA', '2026-12-31 09:52:43.428+00'),
	('evt_2cfc9c10c090f8fccb3ad4fe87b4396e', 57, 'subscription.canceled', 'recurly', 'announced', NULL, 'v1.y6S3g7qVN3JkOykzERxOJDcdhnfumcTtNPRE3XDVhipfObBnkolNSVSnMeKrTUvMe5yrT-oAO-Oot6b9j8WiBTfx-hNqbtdd0iuJi9geGO6ht_SO5PDiVe4_0fpmfKXxqMh_FFj_QrSkExEmRD-YwWasE3O2McdYdwyONTEVg3d7DiEPTes3ynXes0bQQmDbnZwtxm7_uPe5YJhCWntGd0A33hBo1bINLTTXi674Y1oy0w0T2jdpti7XkLhMwhAl8rrpHTxJs5CnLPGr_VjVbrfOdpI2pqIZhZAmH8quCQEBTdRPgPTB6zMLCu4zPdn_eL0MER2dUOLr1dWtMUWTlld-h4-tkr3K0cawON0MAXa3qzQooCpMZEhnNzUEkEpSFSBHUwpEUEN-iY5KuESsb8ZyXfo4LC259YJP9qYxNhZgBCh7GzrUDytLyWUeVbYOO1e4iqQOjkCleLxiX53hdWEMDbYCFpcPnhWcHB8vYOfTiGdcKlPKot4IWCftJHTyJCBrpAxxCmTCOLLo52t-oATZSkLE0-2qZ4ESlA7rAUqFF1PWLzhA-ObQd0PXxMbayUa2vz0PrMiCFxJYjasYJKnBaAMvYs8BrvTPagWxf4RE1UuuAettNYGbxz2eaQKhVm5txL8NVCkpY5iJ2lViRXhMYp7Cuk8Xd9axFOoyuYzO1gso-qwxjXiVUlJXity6G-JTT1FkTKBRhr4Dq9pEVN10y7SxLL9HuNtb3stpgFZwr9OxApInlzTC5p2cdCWTLZG_A5ruYxsZcfR3k56Bq56Ylz1dvQeVh9ncvG6mbqxvKFUdfZycGoZr3_yaXU-TbatbZlBY8UrEFr9kTTQoq7j6yVP0cLXn16XheSJS5ARdWgCPshhXLH6-sYKsJdxsEGOHuqoillfb6_OPTLiBMWaYv1Y2oh9Gyt0_uae2kcDW7SFBE4Bo8C6yTpPStmRdmPWAOkVqrgrhAltTsasTx9eMr8IUdN4Gy1Y', '2026-12-31 09:52:44.513+00'),
	('evt_85c26722db3e04862167abf940a28a25', 58, 'access.changed', 'recurly', 'gone', NULL, 'v1.H4cOycFyr5olGhmJLuWWwbCOC8zVnHqh60aqXevzheQpdxmaxPZutrpnvIUoZ-xFiSV3E3gMHCltG2bk0zUI048eVtOJ6uyrY_QaJ872e78VB_VeR1YCtKZYT9C1MUspS6ESvxfQ63EtOHxLMx9I7N355sNc4dpeRUAisMEANhfaPFb9yJeCauDwuIqz-GwRDm4muLJfJhEKDd7c0Vx496QfYWMYgzAX672dUwLSqKNzMqPloXfeklS8KoZXXb4KloZo-Cp4RumWSlrwEezS786xTQexw8o9mqhLuPfkaMo4dHenb6VsRr0P_P-zHuujJeqxkleIv5NpAIQNQYZe6r9aHnuaM8ePBPK34pdUFz3sxkA2WGHmA8r8B_8pr7RXQNHqNHZjWcX1OwMj12dhWR3GnNDt_NQDGzxSTHqBaoJK53DRioKb5iSXvfDJMmK0Iv6FS3tQrNmMWIJacPhSQk2PTwUqNCeOs__l6CdWQ9-jO6CP2Zf4zv5P--S0Uxn-11y_hBQ7cG7qCt_T7W4rUwnL-unCLwYfHSrFkUtN4QHZk_Dxe1zBFh-8_VHo-eg8UTsc4WjcvQrJcJ9Fkhd53ArgGokz921dsMiDvvv7FFxILKoVMrx3XlEICxOfRkcAVAOuRp0F2OS4JOau1LK_ubejiKjvpWA9_Phpcj5UgvfG3ba9h1K6SbdHdMpJxcFbI64n_C7EW8ypTcixfkQ6Wz9jKFgLBt1CKhkDo4ybeIlAG_n3QAB8Rv808asmHgRwUH3VpwAiChPHSCw6wyo', '2026-12-31 09:52:47.209+00'),
	('evt_3e440a83b96c6c7bd5a8f564b9e26efb', 59, 'access.changed', 'recurly', 'zoë+billing@example.com', NULL, 'v1.S7AVdxKgHm8QgpsmhQ-MyBUGV7v5e7adML_YQy2ptE-QC-d6XOdzGvzFiTTpEDOo7aFawwYTMoHmF68REHzhEzhpGwMKALDoetUYi0N1NaujoFPOyQCeq1sA8Vy_0MgVSmY6ONpGzpNz0bCzP4o3iTv1GxOXOWvU05aN0F6mcdtk4sgfpTy0rPkICaPyc8Tnxt05UYy_rd1OjasaOecJa5MPuLMgx5VWIOahH8SIjb6Kg3oBBvHLpNxyKtxPNTDd3tE-UzmVs2Cdsko4omOcuYggOcAKfDyukU0HQSctQuu9M8oRvV6AxSkfbttrSvvJ-IkTEvmtQy5GWCMilnnatZ00lQ3o393E486oPIAz6IXKkC2h2REqt1ULod2bXvC2iIiXl2T2Jcp7EFbU7BvJmo6AuvIBzjzZIEWktRlfMXCfWORcQHOonv27PgP78pLwWEeJzMPjmWR6QXJYb3txp85AREhXyJeEYr537Oj5cSyJ2IzaFRLVCLLdrrD4RVC2zN0CP98KcqllPNxs4S1W00g2PxmSzbXQ6pAANhexISih8BT26nEKjvO0Vf0UAPaK_Z7nMpyFSW6DU0uWaPOVr0AAxZihk5bqFuSCg9TrUe4oreTdXx5HuPKDcIvuytzKjyR7eYMKQFN9Q1fqZzQhjphLexZJi68X5gz7VV1yzdAdT8kF1lzp_1CPNkj4IhDkPvVmkAnKd7AbfZmbH5RJAZ683SmrhRh5kgbOU-W3TCwftsMRXP5vh2ddc16wywSlFUz4M-varq-mX5gZALLIxdIPx0_CZmZT8qRh8HPVeGGAkGyw9A', '2026-12-31 09:52:47.711+00'),
	('evt_3e46015769c2add2cb14172c98e60721', 60, 'subscription.started', 'recurly', 'unheard', NULL, 'v1.qH9u2tTi2gvOu_OdMj2TK6leAj6hek1Ffqj9t32z4YTqTfmBBNFwaA7TZ3E9TWMai2xHeF645F5jHehwlD3riEPGDKBdbkM_K6dV-K_RSz8RDhnfmdx4c0xTYPZJcL0V-KsPVH-D4cHTVfynEdaSYnAEgWOwz6UnbtcKYqaErjhr2kvsOcW0fDkdBTorFV0jp3NJcd3vAkHpxkWYQ7IRJX3lqzgG9viINzdloCIICs76WY4vL95NfxhqcY_7FWgxm5QOWFaRvCDBMHd9x-Fb2ygazHy6kKLpwzUS2GrOSwEEQSkNVvpQMHchspY_QFZjZ7naO7z-hw-FxC15S53-VtgxN3z0vPUIzNTyp1Jt2jpiwRvzbzrDcJM4Xe2SyWoqIy-39D5QXtc6MBKMCBZrNiAPxtaOK0kzAzi1w81xHuFgBPN_q0Hh28WtSRf4OoqKtiDhFDjUgICHE8CcgY_qZxofCrZTpUrlTALHU1FpiLAqaQ-YeDDqDpmNBTpzkBeqOx6aLcBflXCpDm_9gNIrPQqdsaxZ32Yrlj-KTS1lY7-6GO9M5NB-hbpseozzdcvlHk8j-DlbbE3ji7uStBl8Ti2AnyHal72UyfXNldDN', '2026-12-31 09:52:49.135+00'),
	('evt_ef995cda45fca7fc7a0b14d2573d5a63', 61, 'access.changed', 'recurly', 'unheard', NULL, 'v1.Q5ySedm0EPt2ixhzdQrf1bO5bYxezIVC_9FMEgHwpeslcJDqKhcUKovPDgYxjHqxNKR2hIYqOVYasExGgXltrWipe5abpOaesuqKw9twWCalOIK07nDjbeycn57m191rlLs2pOeN4DnK3ehRUgpDLPt1F-wbbQfO3dY_TZ5fJ-gs8btRnflO5pjr2mxQqcQUTB-eLobhO37k3QUhcGgRPhdC--pGzsIZcTj1H_KuLtKo0VixTsJ_j7LnRYBVX9oVAJ1kGSZcO2b3-pbPVE-nM-ncMP41uNAIIOfQ6G0vPTdiq83T0lANBEFNhsra_DBe0xsXt84sCq212BVY9cZPmc4-88rJY9WSgHBZPXVxpk7DmISgt9HsarLCd5Ox6MW9o5KVL_nuW3nK_eVj6JrMc09Lc8hv9jtrjBWaX3Jbfw8LufWhSfzfRF2GkvxkiEHw7PaLo67oDHjo2gPgyKF6XctFIBCOJOzJyI38rlJiqHS02NWgYySkzx4tcDe3yoNjZlawx3_Guq5m-j66SJWKJfP1NKt9BeQMS-I_Ecui6cEiWrI_p1NetGcxRcorGnSLEmKIXi1pX9bvo7lU_zDiv_yFk9-9IKBtddVB5Fdm66hevUUBQsAzmt2tUd00GDb790yUrbIJdlYjpcCfo6f3UeICn1KcAr3D', '2026-12-31 09:52:49.135+00'),
	('evt_64d7a00579def267002481dd602935df', 62, 'recurly.subscription.created', 'recurly', 'canceled-in-outage', 'recurly:notification:0ff11558-7cde-4c92-8f55-f9fceaecf950-b080cd44e729', 'v1.uV9O4VCmdJBjeqStvfAKWTPElVgAkRdRfYggd56Me3EYjrBjIs-YqVsSG1-Wp-2kPxoKrBBrGqiAaJQlhRZt5rtpWVT8aTgmwavjMGBBhFnufPCh93icGnBPi9b99jKfBlVp-NonSE89d3VNj5eZMhd_PVfLTYCbrJRDf_E9eZmYt_st1VoE1YplrdKEthXGeZXgrf5CKcde5LijHFUMdRJv8L5QitciTltTJ_sOAntzGxKy1I9wkB7kHYRWUFfbxVSkScqT3Zj6hf0p4SUV36Plg231xwWwcd_BtvbJhZ6mGhIZf_QcmXpny_U0-zrg3Vc_3RZNBhNxDFj_McgaMQNvTD_vawfEpCfq7pgw5nVGKD7jbg-AVzQ92tSfk74arrS4EckQ8Lo9xTEYgFTtMvbIQRmXz4OQYeQLpvxrTeus6pJ4ENsxcQdfOYgTZ8cd5OxlTbLp6iOKNucYCovG0HTjr1DVUGqoUZ3yRnHo_vPUGUz0ZhdKDfKgSYwm72vAA0CGaVPv9kLmkw', '2026-12-31 09:52:55.869+00'),
	('evt_69bcfb2e4a8d1506b79e177f97a505cf', 63, 'subscription.started', 'recurly', 'canceled-in-outage', NULL, 'v1.BS8xP60RD5ZemVMA3TGlxzO4chUrNEuEoDIS-hOkdBKdF5uBIkY0oD93BIrja18uWFPsP3gzepybWHnJP2FCRtIyDqEpltctcuV1Gu8AkRWG-R4ak4fGuRbLcTAQ49655wedY3TwnmUyY_i2eiezuNmqAla1o4976ULeX449JZWIb37VziY1Ws3L2aIwVl3Y3cKBriWojXRoiAtif7-phVksFvxUOVpVkxpB04ZmUGrPEd2lg0jtJRUFPaAaKRNh9ml4ki8KBrkKMfkU4VrqDKPhS07Be6Hb8ygpLqh84iw8RHsUq2LZSJ8xonRU4aUk11n5GuN41AdHFYve5T-rUSwcGkmYEKM9vJ9WP6Gu_O9MR_p5Tpz4reSkh95RyTQxWjWZ0_6iKykmze_Y50SCVh7NauuKQbIvx3MS4rd67xbFaOG3BQt7hbE-q7fgNfkG0f2sWuPJv-5oXubIQC-R1l6UjNnYu14KAlOnbPkU87pMPCwKL9DPeNSkdx9GG0h06QGulps5Di1NDlQnsDmxvnx4PEc5Ow2JX4Bh0DSzqKoU2lNHHnaS9MfuPUYWm8-U3E61d2sFG9efoQmevQLAa06PoZoaK_k0atGF9RRA0R5eueTrX6Gv4EQ', '2026-12-31 09:52:56.226+00'),
	('evt_14c32afbbe0e19ff65d4f2f2b2d85e5a', 64, 'access.changed', 'recurly', 'canceled-in-outage', NULL, 'v1.oAxd5Dmga5tgnGiShVnxFLvRxw61ZnRLwj70iS1RgGc8cZ_hpWTO7hVmJxGQYp_PjCMBXKEpmfAxcXLoIQ3fyu7VtXzMh7dlXRzmtZLcMo6EtayKPWlRxVcldfPx4o0JkmrPgXmyFzgFKbP2eZSzjczdXha8p4jQtJBKNMolhJeMVHnQ2tvQAdvPCof1CBTHdHAI7WcKUOaUD6g0NhWxNUYG8TqsBcymoJlblaLX4L3-dh31tdVqYUVt0Y91TxMSQ0ioBxU1WCc16XWiVm3K7foRO53khnyWhwTTsEx9M2qP_qt1F-eh-twzv18gR-C9pc7ymFbMRdZcnEi_NVxtqNjCoofJbq8crk0NJ4P6Kmzf0d3zUoKErV_sBk7VhMH7Kys5kInY3byFOpiAEaiGEFPqiPzSIbkEkB52_fa2wVhnO2bRIBhlNpwh_SpreMZoldAYFSIZhhuds5VCWS90Qd4VSWHSVp3IKK1KWyHmeuZnRjrTSnHQcNVyfYT66-O2HvbXBSxVZF9s6Lzc4aEwzMteOLqWaHgM_hZKQjdSkUCHR20QYGCWeE4qOF3S3Gw4SOS-HiPaPKbJXkrZwDKyH8D927OuAFdraS5JyXnoO73bAE9DA8x2gyv2XRJc3DF-_xEbhDaCk3eNlkaqAolQDjUzRv_7s4v5VvviOrza3IOZ2do', '2026-12-31 09:52:56.226+00'),
	('evt_bfe4e6ee3789ef505158e1d3e03afb8d', 65, 'recurly.subscription.canceled', 'recurly', 'canceled-in-outage', 'recurly:notification:1fb825d1-d724-43bb-8f30-dc73ec0c0cf9-03cb3b29bb6e', 'v1.X7EtC0dwdKsTDzdWeH0MYiKeI7acqPDNpK0bgHmO839vTdcWoNeP7Yqh_tYRD_seM9NYY3jdIC8d0UNhH-BCV2-CBsPNmSfQQ9UemQzG7iUD4zpc5IgwKchZdRrkJefhcn7CK46hDv3jKkWsnE40M8FiV3l4GIe9Nh7nFcjDfVNVNAGX0CAEjnk4QpdJ5sFNn-EqtCjA86Z3VdvQUb15OJ5WTEE0P-m_byjgpTE87ZOClAzUQGsdQJc4VOQE4SNlX90FoeWXphYL1oOCOczPOxoV_QGkIK5LCiLzCdCYR14dqG6Fdyzn7Z2L2DVpzH0Fi14ZLCt3SX_O7lf9wrFx3u3L9__4nl-dBA1VaymqEbqH8ejRwOBqAZ3C77AqOjvBvdC86d_LtvmO2X_rqL1IOlNdNwN_XdLm_oXug9Jc_fZ4cRRXrHsrQ4G2kxocacWSdeiFtdVhk-tvVCG1JusISZPAbx9tZzg7t82HEKFn0Ahad6WZefYxGtxHH1Z08ykap7iU2rDCbwcqEuM', '2026-12-31 09:52:59.105+00');

INSERT INTO billhook.installation (only_row, id, key_fingerprint, installed_at, site, other_site, key_health, import_cursor, imported_at, cursor, compared_all_at, announce_due, restored_before) VALUES
	(true, 'bfdd7346-d1ec-4605-b1ef-d93d5e4432c3', 'e7712bda784f41ee', '2026-12-31 09:52:22.685+00', 'eyrvdl000001 (sandbox)', NULL, 'ok', NULL, '2026-12-31 09:52:29.259+00', '2026-12-31 09:52:48+00', '2026-12-31 09:52:29.259+00', NULL, NULL);

INSERT INTO billhook.invoices (id, number, account, subscription_short_ids, created_at) VALUES
	('eyrvdl000004', '1001', 'imported', '{eyrvdl000003}', '2026-12-30 09:52:13+00'),
	('eyrvdl000009', '1002', 'acme', '{eyrvdl000008}', '2026-12-31 09:52:29+00'),
	('eyrvdl00000d', '1003', 'acme', '{eyrvdl000008}', '2026-12-31 09:52:30+00'),
	('eyrvdl00000m', '1005', 'john.smith', '{eyrvdl00000l}', '2026-12-31 09:52:31+00'),
	('eyrvdl00000q', '1006', 'john.smith', '{eyrvdl00000l}', '2026-12-31 09:52:31+00'),
	('eyrvdl00000v', '1007', 'zoë+billing@example.com', '{eyrvdl00000u}', '2026-12-31 09:52:32+00'),
	('eyrvdl00000z', '1008', 'leaving', '{eyrvdl00000y}', '2026-12-31 09:52:32+00'),
	('eyrvdl000015', '1009', 'gone', '{eyrvdl000014}', '2026-12-31 09:52:33+00'),
	('eyrvdl00001b', '1010', 'announced', '{eyrvdl00001a}', '2026-12-31 09:52:41+00'),
	('eyrvdl00000g', '1004', 'acme', '{eyrvdl000008}', '2026-12-31 09:52:30+00'),
	('eyrvdl00001h', '1011', 'unheard', '{eyrvdl00001g}', '2026-12-31 09:52:47+00'),
	('eyrvdl00001m', '1012', 'canceled-in-outage', '{eyrvdl00001l}', '2026-12-31 09:52:55+00');

INSERT INTO billhook.notifications (id, "position", provider, type, received_at, recorded_at, notification, state, failure, account, subscriptions, forwarded) VALUES
	('recurly:notification:25396ef4-53a2-41af-aea1-b103452cdd35-c75c92046c06', 6, 'recurly', 'subscription.created', '2026-12-31 09:52:32.252+00', '2026-12-31 09:52:32.357+00', '{"provider":"recurly","id":"25396ef4-53a2-41af-aea1-b103452cdd35-c75c92046c06","receivedAt":"2026-12-31T09:52:32.252Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:32Z","object":{"kind":"subscription","id":"eyrvdl00000u","uuid":"0fca7c9c699845479736f96dfc9a5152"},"subscriptions":["0fca7c9c699845479736f96dfc9a5152"]}', 'done', NULL, 'zoë+billing@example.com', '{0fca7c9c699845479736f96dfc9a5152}', true),
	('recurly:notification:0ddf61b7-c2ca-4fd1-93ad-8065705405d9-d66e2045d3d6', 1, 'recurly', 'subscription.created', '2026-12-31 09:52:29.838+00', '2026-12-31 09:52:29.936+00', '{"provider":"recurly","id":"0ddf61b7-c2ca-4fd1-93ad-8065705405d9-d66e2045d3d6","receivedAt":"2026-12-31T09:52:29.838Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:29Z","object":{"kind":"subscription","id":"eyrvdl000008","uuid":"7c299bf3ed894f87b876ae4f2e85a8e6"},"subscriptions":["7c299bf3ed894f87b876ae4f2e85a8e6"]}', 'done', NULL, 'acme', '{7c299bf3ed894f87b876ae4f2e85a8e6}', true),
	('recurly:notification:63af00fd-3d3f-4cf9-8574-8489f5a1928b-77dcb9f6ef80', 4, 'recurly', 'subscription.created', '2026-12-31 09:52:31.231+00', '2026-12-31 09:52:31.407+00', '{"provider":"recurly","id":"63af00fd-3d3f-4cf9-8574-8489f5a1928b-77dcb9f6ef80","receivedAt":"2026-12-31T09:52:31.231Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:31Z","object":{"kind":"subscription","id":"eyrvdl00000l","uuid":"5cb52746057749659f820f9da6f77e9a"},"subscriptions":["5cb52746057749659f820f9da6f77e9a"]}', 'done', NULL, 'john.smith', '{5cb52746057749659f820f9da6f77e9a}', true),
	('recurly:notification:6a39c840-1267-423d-9e3d-3ee3f1bc23d2-1bf1b42e5182', 2, 'recurly', 'payment.succeeded', '2026-12-31 09:52:30.234+00', '2026-12-31 09:52:30.359+00', '{"provider":"recurly","id":"6a39c840-1267-423d-9e3d-3ee3f1bc23d2-1bf1b42e5182","receivedAt":"2026-12-31T09:52:30.234Z","type":"payment.succeeded","occurredAt":"2026-12-31T09:52:30Z","object":{"kind":"transaction","id":"eyrvdl00000e","uuid":"654eefc2246a4c909722f3e55067af6c"},"subscriptions":[]}', 'done', NULL, 'acme', '{7c299bf3ed894f87b876ae4f2e85a8e6}', true),
	('recurly:notification:c284ba3d-2f44-4349-9a06-eee29f4eb037-033c88abe386', 3, 'recurly', 'payment.refunded', '2026-12-31 09:52:30.648+00', '2026-12-31 09:52:30.745+00', '{"provider":"recurly","id":"c284ba3d-2f44-4349-9a06-eee29f4eb037-033c88abe386","receivedAt":"2026-12-31T09:52:30.648Z","type":"payment.refunded","occurredAt":"2026-12-31T09:52:30Z","object":{"kind":"transaction","id":"eyrvdl00000j","uuid":"1334f8f48d524f99b1fee9a87c9ea18d"},"subscriptions":[]}', 'done', NULL, 'acme', '{7c299bf3ed894f87b876ae4f2e85a8e6}', true),
	('recurly:notification:7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf', 5, 'recurly', 'payment.failed', '2026-12-31 09:52:31.859+00', '2026-12-31 09:52:31.949+00', '{"provider":"recurly","id":"7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf","receivedAt":"2026-12-31T09:52:31.859Z","type":"payment.failed","occurredAt":"2026-12-31T09:52:31Z","object":{"kind":"transaction","id":"eyrvdl00000r","uuid":"d0ce714af66e4e22b19052d2ac139eae"},"subscriptions":[]}', 'done', NULL, 'john.smith', '{5cb52746057749659f820f9da6f77e9a}', true),
	('recurly:notification:e015a373-bfd9-417d-ae52-6425dd2c230b-8ba4008f86c2', 7, 'recurly', 'subscription.created', '2026-12-31 09:52:32.654+00', '2026-12-31 09:52:32.739+00', '{"provider":"recurly","id":"e015a373-bfd9-417d-ae52-6425dd2c230b-8ba4008f86c2","receivedAt":"2026-12-31T09:52:32.654Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:32Z","object":{"kind":"subscription","id":"eyrvdl00000y","uuid":"75bd2b44fd78447b857f8262542dd5ac"},"subscriptions":["75bd2b44fd78447b857f8262542dd5ac"]}', 'done', NULL, 'leaving', '{75bd2b44fd78447b857f8262542dd5ac}', true),
	('recurly:notification:0afa125a-6269-4995-be5f-833153a0aec7-1e082f2f6def', 9, 'recurly', 'subscription.created', '2026-12-31 09:52:33.31+00', '2026-12-31 09:52:33.398+00', '{"provider":"recurly","id":"0afa125a-6269-4995-be5f-833153a0aec7-1e082f2f6def","receivedAt":"2026-12-31T09:52:33.310Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:33Z","object":{"kind":"subscription","id":"eyrvdl000014","uuid":"0188d2e911044d4fa222898105738d96"},"subscriptions":["0188d2e911044d4fa222898105738d96"]}', 'done', NULL, 'gone', '{0188d2e911044d4fa222898105738d96}', true),
	('recurly:notification:3a29c571-838d-4570-b284-2eb56c780598-1088b369a056', 8, 'recurly', 'subscription.canceled', '2026-12-31 09:52:32.913+00', '2026-12-31 09:52:33.045+00', '{"provider":"recurly","id":"3a29c571-838d-4570-b284-2eb56c780598-1088b369a056","receivedAt":"2026-12-31T09:52:32.913Z","type":"subscription.canceled","occurredAt":"2026-12-31T09:52:32Z","object":{"kind":"subscription","id":"eyrvdl00000y","uuid":"75bd2b44fd78447b857f8262542dd5ac"},"subscriptions":["75bd2b44fd78447b857f8262542dd5ac"]}', 'done', NULL, 'leaving', '{75bd2b44fd78447b857f8262542dd5ac}', true),
	('recurly:notification:87f1f94a-8dab-4d80-888c-8ab24095b55f-c898287a8c65', 10, 'recurly', 'subscription.expired', '2026-12-31 09:52:33.691+00', '2026-12-31 09:52:33.797+00', '{"provider":"recurly","id":"87f1f94a-8dab-4d80-888c-8ab24095b55f-c898287a8c65","receivedAt":"2026-12-31T09:52:33.691Z","type":"subscription.expired","occurredAt":"2026-12-31T09:52:33Z","object":{"kind":"subscription","id":"eyrvdl000014","uuid":"0188d2e911044d4fa222898105738d96"},"subscriptions":["0188d2e911044d4fa222898105738d96"]}', 'done', NULL, 'gone', '{0188d2e911044d4fa222898105738d96}', true),
	('rebatepay:notification:evt_e064a6b7fe2e2c0e0656bce8', 11, 'rebatepay', 'subscription.created', '2026-12-31 09:52:34.08+00', '2026-12-31 09:52:34.252+00', '{"provider":"rebatepay","id":"evt_e064a6b7fe2e2c0e0656bce8","type":"subscription.created","receivedAt":"2026-12-31T09:52:34.080Z","sealedBody":"v1.hYEvmBD0mLAo_0Jj5Q7lGRIssM1Sl6qn5L93kGf1M3FHc_gUl1H92XOauXXejoHXdONHhAx7bQOBz2qjsuOtUcG6ED7ZZF7hkpqNzqzByfhCoczfhNkmuixVS3ODg2s7C8g0hM0MxGSvOOAGBd2t4exfVpxTu6LOL-VLfulFtgLedvz1naiCzH8IKA7LBWwMrzFrYHvz_PDgHUpoqMCOQtE5BCb5vKaR14pxPKyq0lSMugnsg0OWzfBel-TfWw3xP8ZfBZOmdOMTsxVShJ5X-N63Y3dz3ck"}', 'done', NULL, 'cus_active', '{sub_active}', true),
	('rebatepay:notification:evt_d9282cf64a757e55256a993e', 12, 'rebatepay', 'payment.failed', '2026-12-31 09:52:34.518+00', '2026-12-31 09:52:34.681+00', '{"provider":"rebatepay","id":"evt_d9282cf64a757e55256a993e","type":"payment.failed","receivedAt":"2026-12-31T09:52:34.518Z","sealedBody":"v1.kKV7EkLG1x1JON2oz9-O-DBSaBWgEZFog-CAAQlFQXivDP5HCK0kaiMsxYTbFy6hQ73IyyvLNbnvMPQ2T-8-BQ4LuNgKLl6iSNmqEODF0iA1xMsDKuYLnSyaMYbTBkd9K7EP7MjwH41TmFV6Kx_getswBS8Y25reHzak-ap65TF_0k-uchvmdbHJvtWxSV2VXnfFIeqtfbCtI_fJq_ai3goH9ERBUOT0POwJT8p4De6DoWbZjltvUZsFbRAtpKO-1rEaRkD5-9WP6m1cmjFLc7-kKpJc-0hr-W6_nTOzmII0qnc5Xz9UsmPH3uH_nVYo"}', 'done', NULL, 'cus_active', '{sub_active}', true),
	('rebatepay:notification:evt_1b43a5beb3196ce229b5f017', 15, 'rebatepay', 'subscription.created', '2026-12-31 09:52:35.702+00', '2026-12-31 09:52:35.944+00', '{"provider":"rebatepay","id":"evt_1b43a5beb3196ce229b5f017","type":"subscription.created","receivedAt":"2026-12-31T09:52:35.702Z","sealedBody":"v1.TLHyRJ9hJAiKQwYb12bQO7zpvePSQTR7-FG8rWSn4uxHuMRmgkEPfNK-DOwRD5vIDIJy2rYoWxW9OjeWf56OoS24OaZ-GpeBo4UfUrWLA6GupQwYimEUG7vND4COto1BFUJXVbpAqFM6E0Avsinwh5eCYiVN7CfSLYXWE5-EVtHqFOCVST4pLo1PDsnoz4iMvEt3oc6DEuIG6_7mjG3ek017QgDFwE6bPRV3niITaCF6tsoWj2jXOIigaNSgiwwzedMHx1CUSu7dFm72tVjShSzxaQ"}', 'done', NULL, 'cus_late', '{sub_late}', true),
	('rebatepay:notification:evt_27fcb0a98b062cc54cdc461c', 13, 'rebatepay', 'payment.succeeded', '2026-12-31 09:52:34.981+00', '2026-12-31 09:52:35.141+00', '{"provider":"rebatepay","id":"evt_27fcb0a98b062cc54cdc461c","type":"payment.succeeded","receivedAt":"2026-12-31T09:52:34.981Z","sealedBody":"v1.cXicFomidKBVGksBXnfYacXC5vFrSWHuejtReUIBBcTG6NtCTPgDtY5ezExyIzmFnVpMaiEQF7rdBMpza-eI4yDxdcp9mhyYfr4AA0_e9rE5kKdW23orc-E2mz_U3xUTwFHDCKPXHo0IZp_4RxcHwjePHKgwLyYmSYGwjTT6ZpPKrJFcD26WOiqtqHkR5u6MZtczHHDiLebS2tRMCqxEPCCoZDdOUe8jzuCsMcG6LK3HgtJ0xQqndzmF7-EE2clp5ChwXSVIAKvUfTR0rXSmbqZG9H5zMGOPDfeMm0m8gjWAssFFBpGs3UWX62VmOHBEvG0d"}', 'done', NULL, 'cus_active', '{sub_active}', true),
	('rebatepay:notification:evt_0177333b2e2007895105be4e', 14, 'rebatepay', 'refund.succeeded', '2026-12-31 09:52:35.397+00', '2026-12-31 09:52:35.68+00', '{"provider":"rebatepay","id":"evt_0177333b2e2007895105be4e","type":"refund.succeeded","receivedAt":"2026-12-31T09:52:35.397Z","sealedBody":"v1.6VlUZgRz-rlanCDOVA9i_vRiJ78xRwH0_ejErdh-yhmIZig7ZowDooDknzkCABW5CfaQGn-NMThmSxr3anLcLi-viX3Sb6T0o6anNH3dlVklY9iFC2Wis7LJnYPCNj1myHH-oXmcVcNZVUJ_q6pzeSGo29cP7OjHtihz4TUzmwmv2II_R2NzQeirXcDKkX9NIW08shfcAGx8Q76QA9LkEALHqyRBUskIZ7K78Q9RTtzER0ExU9GSQnrqAi_nKm2gEb49BrN1uLpqEvc-N7zQS5dRSiOEaJ74EaDf6W0TdAEsLOe_kVI3d9S3sEgoM5q-0DM"}', 'done', NULL, 'cus_active', '{}', true),
	('rebatepay:notification:evt_705d48cb5bdcfe82e536a7bd', 17, 'rebatepay', 'subscription.created', '2026-12-31 09:52:37.061+00', '2026-12-31 09:52:37.435+00', '{"provider":"rebatepay","id":"evt_705d48cb5bdcfe82e536a7bd","type":"subscription.created","receivedAt":"2026-12-31T09:52:37.061Z","sealedBody":"v1.8JwZx2836e23rKwsig83B8NPIcvXvjIr4fX_HG5X8F9QfImvZxdVEAYv1E2i9Deyk9JsvPDZ6_3KIwn3sV8_CmxXDtG0xLGgMHlUgEpoYlW5Lvl2MdCwQLP_k_KoH8e65wmT2AKY4KKdbDHuGDGBVOsXEAJM5pbZ4fdWUbjbovGvI3j1_ONOTYB7FbyO_mNqUVYcg3OAeTmWDsSchbDVi7ga4zkzpiopvQDwCDcllhQtF-NXuTwljSQdwEBBbACdkGdx3KqkOKRQqwCJ8k6BGU1QMp9c3Q1J3A"}', 'done', NULL, 'cus_leaving', '{sub_leaving}', true),
	('rebatepay:notification:evt_47f494aba271d3b9e2faeead', 16, 'rebatepay', 'payment.failed', '2026-12-31 09:52:36.339+00', '2026-12-31 09:52:36.662+00', '{"provider":"rebatepay","id":"evt_47f494aba271d3b9e2faeead","type":"payment.failed","receivedAt":"2026-12-31T09:52:36.339Z","sealedBody":"v1.IAYOCdT7YSOuMQ3tnYnxn3CvV-ywhyP87yThnSCchKKLwyQ5EWZPtdpa-rUUeJHkm2KATseWGJai_BwP5kY62TcaeeUDv_djTCpmy3Pzq1OvLTewQD57x4Laengw0k2r_urbdb0e6fTtKatBvgJF942BGDN5wxT9vm2C7yshdKhEigGHzoySkAWZxG8ob-8iCJoNHle2GVgijW58tUG-yh0MVFE6k3lvG0pjA01_uI8XMV7oyBEzjvxmxNxe8ZqJWT4YULvhzgfcPpJ2z8f6j7JdKvuwaCfFelh33GBosToy0uo4z4vx7Whm0BA"}', 'done', NULL, 'cus_late', '{sub_late}', true),
	('rebatepay:notification:evt_b7eb5d84af8e83001d05df9c', 18, 'rebatepay', 'subscription.canceled', '2026-12-31 09:52:38.056+00', '2026-12-31 09:52:38.279+00', '{"provider":"rebatepay","id":"evt_b7eb5d84af8e83001d05df9c","type":"subscription.canceled","receivedAt":"2026-12-31T09:52:38.056Z","sealedBody":"v1.Ug40q1woWA20K1kcS37xQBsun5T2cWeG5MDipqiN90sGRenFVoxL89WAQbf0REQHExo3Ac7NmE9PBq8ph8yPny18yjIXjZAwVfXsANiqVmfH576OUicMohmhpOrwGcwxHnH3sTSHWH1eBL42iJ84Yj32_KyZ4ZDTUm7jeIW7-7cAbwOLmosBttFfohEphCthOtu5WIO7JXDvk6e7UtX30hQ1LWmFRu6SqPfP2daIxTLLMEMC66L_Stoyj4iNfaNvXshsKc8JMYBxd0n7wTu_S8GnIMDo0aZa0qo"}', 'done', NULL, 'cus_leaving', '{sub_leaving}', true),
	('rebatepay:notification:evt_7a3f6839625bde1d631c3d11', 19, 'rebatepay', 'subscription.created', '2026-12-31 09:52:38.693+00', '2026-12-31 09:52:38.823+00', '{"provider":"rebatepay","id":"evt_7a3f6839625bde1d631c3d11","type":"subscription.created","receivedAt":"2026-12-31T09:52:38.693Z","sealedBody":"v1.-mSIl6zS8LPP-C4AOqJ4zDIwZRvgHFGpcmLhqYaN43nUX-omTskI8L3by6lNEysV_L6TST-U2Roat6uGeh34Nd5PoMDt2pbLAZTAzvAc8Y17Fn-eVFZbk0vD5ZwE4oIHdMzi019v2Q2-yK4SOz6F0tZps83SoKmlFUhnB3iNwPqNE9RYlM-eEo9GuQPUb7hm5d9h7Ipma1SMXBb0T_OcvkqWIbCd-P1P8en3c41YCoQcZF_0Ptvd9zTRxbvXyLcn2wPZtA2Tyupbs9a-JogD0sLmxA"}', 'done', NULL, 'cus_gone', '{sub_gone}', true),
	('rebatepay:notification:evt_3ffdf5e4669b3a7ea16e6959', 20, 'rebatepay', 'subscription.ended', '2026-12-31 09:52:39.103+00', '2026-12-31 09:52:39.295+00', '{"provider":"rebatepay","id":"evt_3ffdf5e4669b3a7ea16e6959","type":"subscription.ended","receivedAt":"2026-12-31T09:52:39.103Z","sealedBody":"v1.hf8UQAG_k7cf9Ffyr0Fj04zqp1C8ia71rUgqd0EvDnE3yJhkejA0M_a5sa212XvSXLunKgX395a8f19B6aZLM7aFeJwgT_eZ9Mqxxrx_xQriPNv5EfCMM31zsDHvwrxO3V45pFU1evq-m3AAg_PUyeYJgg1M8H5VMtYcSBR-5XWEDxFqKJg1WB4YPAJAX2KwI46Lsm0XzjuH7rm8FxdS_iW-IJr50uVwCXKcBxoHvKV7RM5aUY7VlSTOG7RhrnnuA3Cf_NNEWbABCbHyuAmFt9s"}', 'done', NULL, 'cus_gone', '{sub_gone}', true),
	('recurly:notification:missing-46af113ceee1', 21, 'recurly', 'payment.failed', '2026-12-31 09:52:39.43+00', '2026-12-31 09:52:39.651+00', '{"provider":"recurly","id":"missing-46af113ceee1","receivedAt":"2026-12-31T09:52:39.430Z","type":"payment.failed","object":{"kind":"transaction","id":"none"},"subscriptions":[]}', 'failed', 'Recurly has no transaction none.', NULL, '{}', true),
	('rebatepay:notification:evt_b16397e8beafd271922fc6a1', 22, 'rebatepay', 'subscription.created', '2026-12-31 09:52:39.498+00', '2026-12-31 09:52:39.717+00', '{"provider":"rebatepay","id":"evt_b16397e8beafd271922fc6a1","type":"subscription.created","receivedAt":"2026-12-31T09:52:39.498Z","sealedBody":"v1._N5pXLA99Q5I84N98Q5jQm_E1GkfafFN0xYB6b2r8DEcepY6p377OKWH_y7TF6lNl8BylKF1gQyTi9B1bAuZC-u1bWBir7VHEzlvmMLPM-_3jxvut1JSWELVfRtsGzPh25hAU0DvEFh-5xP7VZwZe8K2mqKCNEUeWwpobiLGVSQaE94Rqe4oC4b6KAjrTbdYiOo2BVWJXKXey1uiffZsHzLKjvEe9QPGShdfDjDEKw"}', 'failed', 'The body has no usable subscription id at data.subscriptionId. Set REBATEPAY_FIELD_SUBSCRIPTION, then replay it.', NULL, '{}', true),
	('recurly:notification:d9e4250f-378f-4ed6-82d2-56ad482725af-7467f1d8b405', 28, 'recurly', 'payment.succeeded', '2026-12-31 09:52:58.445+00', '2026-12-31 09:52:58.767+00', '{"provider":"recurly","id":"d9e4250f-378f-4ed6-82d2-56ad482725af-7467f1d8b405","receivedAt":"2026-12-31T09:52:58.445Z","type":"payment.succeeded","occurredAt":"2026-12-31T09:52:58Z","object":{"kind":"transaction","id":"eyrvdl00001t","uuid":"5dff995d3c20469d8514d9840f09d279"},"subscriptions":[]}', 'pending', NULL, NULL, '{}', false),
	('recurly:notification:3a42aec1-b2d1-4242-95fe-af10b99eb76a-07395e400c59', 25, 'recurly', 'subscription.created', '2026-12-31 09:52:41.295+00', '2026-12-31 09:52:41.54+00', '{"provider":"recurly","id":"3a42aec1-b2d1-4242-95fe-af10b99eb76a-07395e400c59","receivedAt":"2026-12-31T09:52:41.295Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:41Z","object":{"kind":"subscription","id":"eyrvdl00001a","uuid":"141f82c375434b649f20656efa567f7d"},"subscriptions":["141f82c375434b649f20656efa567f7d"]}', 'done', NULL, 'announced', '{141f82c375434b649f20656efa567f7d}', true),
	('recurly:notification:a08b2ae4-4d5b-4b13-8e0a-efb5385310c7-37302e855fa0', 26, 'recurly', 'subscription.canceled', '2026-12-31 09:52:42.222+00', '2026-12-31 09:52:43.423+00', '{"provider":"recurly","id":"a08b2ae4-4d5b-4b13-8e0a-efb5385310c7-37302e855fa0","receivedAt":"2026-12-31T09:52:42.222Z","type":"subscription.canceled","occurredAt":"2026-12-31T09:52:42Z","object":{"kind":"subscription","id":"eyrvdl00001a","uuid":"141f82c375434b649f20656efa567f7d"},"subscriptions":["141f82c375434b649f20656efa567f7d"]}', 'done', NULL, 'announced', '{141f82c375434b649f20656efa567f7d}', true),
	('recurly:notification:0ff11558-7cde-4c92-8f55-f9fceaecf950-b080cd44e729', 27, 'recurly', 'subscription.created', '2026-12-31 09:52:55.607+00', '2026-12-31 09:52:55.818+00', '{"provider":"recurly","id":"0ff11558-7cde-4c92-8f55-f9fceaecf950-b080cd44e729","receivedAt":"2026-12-31T09:52:55.607Z","type":"subscription.created","occurredAt":"2026-12-31T09:52:55Z","object":{"kind":"subscription","id":"eyrvdl00001l","uuid":"cff84f2c821b4f6dad4ad445a8680280"},"subscriptions":["cff84f2c821b4f6dad4ad445a8680280"]}', 'done', NULL, 'canceled-in-outage', '{cff84f2c821b4f6dad4ad445a8680280}', true),
	('recurly:notification:1fb825d1-d724-43bb-8f30-dc73ec0c0cf9-03cb3b29bb6e', 29, 'recurly', 'subscription.canceled', '2026-12-31 09:52:58.504+00', '2026-12-31 09:52:59.091+00', '{"provider":"recurly","id":"1fb825d1-d724-43bb-8f30-dc73ec0c0cf9-03cb3b29bb6e","receivedAt":"2026-12-31T09:52:58.504Z","type":"subscription.canceled","occurredAt":"2026-12-31T09:52:58Z","object":{"kind":"subscription","id":"eyrvdl00001l","uuid":"cff84f2c821b4f6dad4ad445a8680280"},"subscriptions":["cff84f2c821b4f6dad4ad445a8680280"]}', 'pending', NULL, 'canceled-in-outage', '{cff84f2c821b4f6dad4ad445a8680280}', true);

INSERT INTO billhook.reconciles (id, dry_run, state, started_at, finished_at, subscriptions, invoices, failures) VALUES
	('reconcile-2026-12-31T09:52:25Z', false, 'succeeded', '2026-12-31 09:52:28.636+00', '2026-12-31 09:52:29.741+00', 1, 0, '{}'),
	('reconcile-manual-9912f365-ca90-4b99-aa58-c537eee0ef43', false, 'succeeded', '2026-12-31 09:52:48.293+00', '2026-12-31 09:52:50.906+00', 7, 10, '{}'),
	('reconcile-manual-776ec11b-57e4-40e1-8e69-c1a3d9c5e814', false, 'failed', '2026-12-31 09:52:51.407+00', '2026-12-31 09:52:55.31+00', 0, 0, '{"Recurly answered 500."}'),
	('reconcile-manual-5860f041-2ead-40f8-ba17-6cab89e2b893', false, 'running', '2026-12-31 09:52:57.846+00', NULL, 0, 2, '{}');

INSERT INTO billhook.subscriptions (provider, id, "position", short_id, account, status, plan, snapshot, subscription, wake_at) VALUES
	('recurly', '83ae4de232be4511976a98255b46d65f', 1, 'eyrvdl000003', 'imported', 'active', 'pro', '{"provider":"recurly","id":"83ae4de232be4511976a98255b46d65f","shortId":"eyrvdl000003","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-30T09:52:13Z","startsAt":"2026-12-30T09:52:13Z","trialEndsAt":null,"periodStartedAt":"2026-12-30T09:52:13Z","periodEndsAt":"2027-01-29T09:52:13Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl000004","number":"1001","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-30T09:52:13Z","dueAt":"2026-12-30T09:52:13Z"}],"cycle":"eyrvdl000004","basis":"fetched","updatedAt":"2026-12-30T09:52:13Z","fetchedAt":"2026-12-31T09:52:29.068Z"}', '{"id":"83ae4de232be4511976a98255b46d65f","status":"active","access":true,"reason":"Active; renews 29 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-29T09:52:13Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:29Z"}', '2027-01-29 09:52:13.832+00'),
	('recurly', '7c299bf3ed894f87b876ae4f2e85a8e6', 2, 'eyrvdl000008', 'acme', 'active', 'team', '{"provider":"recurly","id":"7c299bf3ed894f87b876ae4f2e85a8e6","shortId":"eyrvdl000008","terms":{"state":"active","plan":"team","quantity":5,"addOns":[{"code":"storage","quantity":2}],"createdAt":"2026-12-31T09:52:29Z","startsAt":"2026-12-31T09:52:29Z","trialEndsAt":null,"periodStartedAt":"2027-01-30T09:52:29Z","periodEndsAt":"2027-03-01T09:52:29Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00000d","number":"1003","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":110,"currency":"USD","createdAt":"2026-12-31T09:52:30Z","dueAt":"2026-12-31T09:52:30Z"}],"cycle":"eyrvdl00000d","basis":"fetched","updatedAt":"2026-12-31T09:52:30Z","fetchedAt":"2026-12-31T09:52:31.124Z"}', '{"id":"7c299bf3ed894f87b876ae4f2e85a8e6","status":"active","access":true,"reason":"Active; renews 1 Mar 2027","plan":"team","quantity":5,"addOns":[{"code":"storage","quantity":2}],"periodEndsAt":"2027-03-01T09:52:29Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:31Z"}', '2027-03-01 09:52:30.374+00'),
	('rebatepay', 'sub_gone', 20, NULL, 'cus_gone', 'expired', 'pro', '{"provider":"rebatepay","id":"sub_gone","shortId":null,"terms":{"state":"expired","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:42:38Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":"2026-12-31T09:43:39Z","pausesAt":null,"resumesAt":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T09:52:39Z","fetchedAt":"2026-12-31T09:52:39.382Z"}', '{"id":"sub_gone","status":"expired","access":false,"reason":"Expired 31 Dec 2026","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T09:52:39Z"}', NULL),
	('recurly', '141f82c375434b649f20656efa567f7d', 22, 'eyrvdl00001a', 'announced', 'canceled', 'pro', '{"provider":"recurly","id":"141f82c375434b649f20656efa567f7d","shortId":"eyrvdl00001a","terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:41Z","startsAt":"2026-12-31T09:52:41Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T09:52:41Z","periodEndsAt":"2027-01-30T09:52:41Z","canceledAt":"2026-12-31T09:52:42Z","expiresAt":"2027-01-30T09:52:41Z","pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00001b","number":"1010","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:41Z","dueAt":"2026-12-31T09:52:41Z"}],"cycle":"eyrvdl00001b","basis":"fetched","updatedAt":"2026-12-31T09:52:42Z","fetchedAt":"2026-12-31T09:52:44.438Z"}', '{"id":"141f82c375434b649f20656efa567f7d","status":"canceled","access":true,"reason":"Canceled; runs until 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T09:52:41Z","accessEndsAt":"2027-01-30T09:52:41Z","confirmed":true,"checkedAt":"2026-12-31T09:52:44Z"}', '2027-01-30 09:52:42.416+00'),
	('recurly', '5cb52746057749659f820f9da6f77e9a', 6, 'eyrvdl00000l', 'john.smith', 'past_due', 'pro', '{"provider":"recurly","id":"5cb52746057749659f820f9da6f77e9a","shortId":"eyrvdl00000l","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:31Z","startsAt":"2026-12-31T09:52:31Z","trialEndsAt":null,"periodStartedAt":"2027-01-30T09:52:31Z","periodEndsAt":"2027-03-01T09:52:31Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00000m","number":"1005","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:31Z","dueAt":"2026-12-31T09:52:31Z"},{"id":"eyrvdl00000q","number":"1006","standing":"unpaid","collecting":true,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:31Z","dueAt":"2026-12-31T09:52:31Z"}],"cycle":"eyrvdl00000q","basis":"fetched","updatedAt":"2026-12-31T09:52:31Z","fetchedAt":"2026-12-31T09:52:32.084Z"}', '{"id":"5cb52746057749659f820f9da6f77e9a","status":"past_due","access":true,"reason":"Invoice 1006 is past due; Recurly is still collecting","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-03-01T09:52:31Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:32Z"}', '2027-03-01 09:52:32.395+00'),
	('recurly', '0fca7c9c699845479736f96dfc9a5152', 8, 'eyrvdl00000u', 'zoë+billing@example.com', 'trialing', 'pro', '{"provider":"recurly","id":"0fca7c9c699845479736f96dfc9a5152","shortId":"eyrvdl00000u","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:32Z","startsAt":"2026-12-31T09:52:32Z","trialEndsAt":"2027-01-14T09:52:32Z","periodStartedAt":"2026-12-31T09:52:32Z","periodEndsAt":"2027-01-14T09:52:32Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00000v","number":"1007","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":0,"currency":"USD","createdAt":"2026-12-31T09:52:32Z","dueAt":"2026-12-31T09:52:32Z"}],"cycle":"eyrvdl00000v","basis":"fetched","updatedAt":"2026-12-31T09:52:32Z","fetchedAt":"2026-12-31T09:52:32.476Z"}', '{"id":"0fca7c9c699845479736f96dfc9a5152","status":"trialing","access":true,"reason":"In trial until 14 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-14T09:52:32Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:32Z"}', '2027-01-14 09:52:32.699+00'),
	('recurly', '75bd2b44fd78447b857f8262542dd5ac', 9, 'eyrvdl00000y', 'leaving', 'canceled', 'pro', '{"provider":"recurly","id":"75bd2b44fd78447b857f8262542dd5ac","shortId":"eyrvdl00000y","terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:32Z","startsAt":"2026-12-31T09:52:32Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T09:52:32Z","periodEndsAt":"2027-01-30T09:52:32Z","canceledAt":"2026-12-31T09:52:32Z","expiresAt":"2027-01-30T09:52:32Z","pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00000z","number":"1008","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:32Z","dueAt":"2026-12-31T09:52:32Z"}],"cycle":"eyrvdl00000z","basis":"fetched","updatedAt":"2026-12-31T09:52:32Z","fetchedAt":"2026-12-31T09:52:33.206Z"}', '{"id":"75bd2b44fd78447b857f8262542dd5ac","status":"canceled","access":true,"reason":"Canceled; runs until 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T09:52:32Z","accessEndsAt":"2027-01-30T09:52:32Z","confirmed":true,"checkedAt":"2026-12-31T09:52:33Z"}', '2027-01-30 09:52:32.36+00'),
	('recurly', '0188d2e911044d4fa222898105738d96', 11, 'eyrvdl000014', 'gone', 'expired', 'pro', '{"provider":"recurly","id":"0188d2e911044d4fa222898105738d96","shortId":"eyrvdl000014","terms":{"state":"expired","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:33Z","startsAt":"2026-12-31T09:52:33Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T09:52:33Z","periodEndsAt":"2027-01-30T09:52:33Z","canceledAt":null,"expiresAt":"2026-12-31T09:52:33Z","pausesAt":null,"resumesAt":null},"invoices":[],"cycle":null,"basis":"fetched","updatedAt":"2026-12-31T09:52:33Z","fetchedAt":"2026-12-31T09:52:33.913Z"}', '{"id":"0188d2e911044d4fa222898105738d96","status":"expired","access":false,"reason":"Expired 31 Dec 2026","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T09:52:33Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:33Z"}', NULL),
	('rebatepay', 'sub_active', 13, NULL, 'cus_active', 'active', 'pro', '{"provider":"rebatepay","id":"sub_active","shortId":null,"terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:42:34Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T09:52:35Z","fetchedAt":"2026-12-31T09:52:35.329Z"}', '{"id":"sub_active","status":"active","access":true,"reason":"Active","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T09:52:35Z"}', NULL),
	('rebatepay', 'sub_late', 16, NULL, 'cus_late', 'past_due', 'pro', '{"provider":"rebatepay","id":"sub_late","shortId":null,"terms":{"state":"past_due","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:42:35Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T09:52:36Z","fetchedAt":"2026-12-31T09:52:36.937Z"}', '{"id":"sub_late","status":"past_due","access":true,"reason":"The last payment failed","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T09:52:36Z"}', NULL),
	('rebatepay', 'sub_leaving', 18, NULL, 'cus_leaving', 'canceled', 'pro', '{"provider":"rebatepay","id":"sub_leaving","shortId":null,"terms":{"state":"canceled","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:42:37Z","startsAt":null,"trialEndsAt":null,"periodStartedAt":null,"periodEndsAt":null,"canceledAt":"2026-12-31T09:43:38Z","expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[],"cycle":null,"basis":"by_time","updatedAt":"2026-12-31T09:52:38Z","fetchedAt":"2026-12-31T09:52:38.488Z"}', '{"id":"sub_leaving","status":"canceled","access":true,"reason":"Canceled; runs until ReBate Pay ends it","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":null,"accessEndsAt":null,"confirmed":false,"checkedAt":"2026-12-31T09:52:38Z"}', NULL),
	('recurly', 'edca7249db94479fbc14854eb7e227f8', 24, 'eyrvdl00001g', 'unheard', 'active', 'pro', '{"provider":"recurly","id":"edca7249db94479fbc14854eb7e227f8","shortId":"eyrvdl00001g","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:47Z","startsAt":"2026-12-31T09:52:47Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T09:52:47Z","periodEndsAt":"2027-01-30T09:52:47Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00001h","number":"1011","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:47Z","dueAt":"2026-12-31T09:52:47Z"}],"cycle":"eyrvdl00001h","basis":"fetched","updatedAt":"2026-12-31T09:52:47Z","fetchedAt":"2026-12-31T09:52:49.060Z"}', '{"id":"edca7249db94479fbc14854eb7e227f8","status":"active","access":true,"reason":"Active; renews 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T09:52:47Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:49Z"}', '2027-01-30 09:52:48.037+00'),
	('recurly', 'cff84f2c821b4f6dad4ad445a8680280', 25, 'eyrvdl00001l', 'canceled-in-outage', 'active', 'pro', '{"provider":"recurly","id":"cff84f2c821b4f6dad4ad445a8680280","shortId":"eyrvdl00001l","terms":{"state":"active","plan":"pro","quantity":1,"addOns":[],"createdAt":"2026-12-31T09:52:55Z","startsAt":"2026-12-31T09:52:55Z","trialEndsAt":null,"periodStartedAt":"2026-12-31T09:52:55Z","periodEndsAt":"2027-01-30T09:52:55Z","canceledAt":null,"expiresAt":null,"pausesAt":null,"resumesAt":null},"invoices":[{"id":"eyrvdl00001m","number":"1012","standing":"paid","collecting":false,"purpose":"cycle","manual":false,"amount":20,"currency":"USD","createdAt":"2026-12-31T09:52:55Z","dueAt":"2026-12-31T09:52:55Z"}],"cycle":"eyrvdl00001m","basis":"fetched","updatedAt":"2026-12-31T09:52:55Z","fetchedAt":"2026-12-31T09:52:56.145Z"}', '{"id":"cff84f2c821b4f6dad4ad445a8680280","status":"active","access":true,"reason":"Active; renews 30 Jan 2027","plan":"pro","quantity":1,"addOns":[],"periodEndsAt":"2027-01-30T09:52:55Z","accessEndsAt":null,"confirmed":true,"checkedAt":"2026-12-31T09:52:56Z"}', '2027-01-30 09:52:55.51+00');

INSERT INTO billhook.timeline ("position", key, provider, account, subscription, at, type, summary, cause, notification, actor, reason, before, after, invoice, amount, currency) VALUES
	(1, NULL, 'recurly', 'imported', '83ae4de232be4511976a98255b46d65f', '2026-12-31 09:52:29.099+00', 'subscription.imported', 'Found at installation: Active; renews 29 Jan 2027', 'import', NULL, NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(2, NULL, 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:30.132+00', 'subscription.started', 'Started on team × 5 + storage × 2', 'notification', 'recurly:notification:0ddf61b7-c2ca-4fd1-93ad-8065705405d9-d66e2045d3d6', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"team","quantity":5}', '1002', 110, 'USD'),
	(3, 'payment:eyrvdl00000e:succeeded:acme', 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:30+00', 'payment.succeeded', 'Payment of USD 110.00 for invoice 1003', 'notification', 'recurly:notification:6a39c840-1267-423d-9e3d-3ee3f1bc23d2-1bf1b42e5182', NULL, NULL, NULL, NULL, '1003', 110, 'USD'),
	(4, NULL, 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:30.528+00', 'subscription.renewed', 'Renewed until 1 Mar 2027', 'notification', 'recurly:notification:6a39c840-1267-423d-9e3d-3ee3f1bc23d2-1bf1b42e5182', NULL, NULL, '{"status":"active","access":true,"plan":"team","quantity":5}', '{"status":"active","access":true,"plan":"team","quantity":5}', '1003', 110, 'USD'),
	(5, 'payment:eyrvdl00000j:refunded:acme', 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:30+00', 'payment.refunded', 'Refund of USD 110.00 for invoice 1004', 'notification', 'recurly:notification:c284ba3d-2f44-4349-9a06-eee29f4eb037-033c88abe386', NULL, NULL, NULL, NULL, '1004', -110, 'USD'),
	(6, '80be1a3d-7d96-4a38-862c-7ba5c9d722b9', 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:31.145+00', 'signal.payment', 'Recurly still says active; nothing changed', 'operator', NULL, 'Pat O''Brien', 'The customer says "we paid"', '{"status":"active","access":true,"plan":"team","quantity":5}', '{"status":"active","access":true,"plan":"team","quantity":5}', NULL, NULL, NULL),
	(7, NULL, 'recurly', 'john.smith', '5cb52746057749659f820f9da6f77e9a', '2026-12-31 09:52:31.7+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:63af00fd-3d3f-4cf9-8574-8489f5a1928b-77dcb9f6ef80', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1005', 20, 'USD'),
	(8, 'payment:eyrvdl00000r:failed:john.smith', 'recurly', 'john.smith', '5cb52746057749659f820f9da6f77e9a', '2026-12-31 09:52:31+00', 'payment.failed', 'Declined payment of USD 20.00 for invoice 1006', 'notification', 'recurly:notification:7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf', NULL, NULL, NULL, NULL, '1006', 20, 'USD'),
	(9, NULL, 'recurly', 'john.smith', '5cb52746057749659f820f9da6f77e9a', '2026-12-31 09:52:32.127+00', 'subscription.renewed', 'Renewed until 1 Mar 2027', 'notification', 'recurly:notification:7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '1006', 20, 'USD'),
	(10, NULL, 'recurly', 'john.smith', '5cb52746057749659f820f9da6f77e9a', '2026-12-31 09:52:32.127+00', 'subscription.past_due', 'Invoice 1006 is past due; Recurly is still collecting', 'notification', 'recurly:notification:7bcba613-0bd1-4de0-ba65-301d1f5cde1b-0a3d9cda44bf', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '1006', 20, 'USD'),
	(11, NULL, 'recurly', 'zoë+billing@example.com', '0fca7c9c699845479736f96dfc9a5152', '2026-12-31 09:52:32.514+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:25396ef4-53a2-41af-aea1-b103452cdd35-c75c92046c06', NULL, NULL, NULL, '{"status":"trialing","access":true,"plan":"pro","quantity":1}', '1007', 0, 'USD'),
	(12, NULL, 'recurly', 'leaving', '75bd2b44fd78447b857f8262542dd5ac', '2026-12-31 09:52:32.893+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:e015a373-bfd9-417d-ae52-6425dd2c230b-8ba4008f86c2', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1008', 20, 'USD'),
	(13, NULL, 'recurly', 'leaving', '75bd2b44fd78447b857f8262542dd5ac', '2026-12-31 09:52:33.245+00', 'subscription.canceled', 'Canceled; runs until 30 Jan 2027', 'notification', 'recurly:notification:3a29c571-838d-4570-b284-2eb56c780598-1088b369a056', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(14, NULL, 'recurly', 'gone', '0188d2e911044d4fa222898105738d96', '2026-12-31 09:52:33.549+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:0afa125a-6269-4995-be5f-833153a0aec7-1e082f2f6def', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1009', 20, 'USD'),
	(15, NULL, 'recurly', 'gone', '0188d2e911044d4fa222898105738d96', '2026-12-31 09:52:33.96+00', 'subscription.expired', 'Expired 31 Dec 2026', 'notification', 'recurly:notification:87f1f94a-8dab-4d80-888c-8ab24095b55f-c898287a8c65', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"expired","access":false,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(16, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:52:34.471+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_e064a6b7fe2e2c0e0656bce8', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(17, 'rebatepay:notification:evt_d9282cf64a757e55256a993e', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:43:34.517+00', 'payment.failed', 'ReBate Pay reported payment.failed', 'notification', 'rebatepay:notification:evt_d9282cf64a757e55256a993e', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(18, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:52:34.84+00', 'subscription.past_due', 'The last payment failed', 'notification', 'rebatepay:notification:evt_d9282cf64a757e55256a993e', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(19, 'rebatepay:notification:evt_27fcb0a98b062cc54cdc461c', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:44:34.98+00', 'payment.succeeded', 'ReBate Pay reported payment.succeeded', 'notification', 'rebatepay:notification:evt_27fcb0a98b062cc54cdc461c', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(20, NULL, 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:52:35.35+00', 'subscription.recovered', 'The overdue payment came through', 'notification', 'rebatepay:notification:evt_27fcb0a98b062cc54cdc461c', NULL, NULL, '{"status":"past_due","access":true,"plan":"pro","quantity":1}', '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(21, 'rebatepay:notification:evt_0177333b2e2007895105be4e', 'rebatepay', 'cus_active', 'sub_active', '2026-12-31 09:45:35.396+00', 'refund.succeeded', 'ReBate Pay reported refund.succeeded', 'notification', 'rebatepay:notification:evt_0177333b2e2007895105be4e', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(22, NULL, 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 09:52:36.257+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_1b43a5beb3196ce229b5f017', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(23, 'rebatepay:notification:evt_47f494aba271d3b9e2faeead', 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 09:43:36.338+00', 'payment.failed', 'ReBate Pay reported payment.failed', 'notification', 'rebatepay:notification:evt_47f494aba271d3b9e2faeead', NULL, NULL, NULL, NULL, NULL, 12.5, 'EUR'),
	(24, NULL, 'rebatepay', 'cus_late', 'sub_late', '2026-12-31 09:52:36.968+00', 'subscription.past_due', 'The last payment failed', 'notification', 'rebatepay:notification:evt_47f494aba271d3b9e2faeead', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"past_due","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(25, NULL, 'rebatepay', 'cus_leaving', 'sub_leaving', '2026-12-31 09:52:37.737+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_705d48cb5bdcfe82e536a7bd', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(26, NULL, 'rebatepay', 'cus_leaving', 'sub_leaving', '2026-12-31 09:52:38.532+00', 'subscription.canceled', 'Canceled; runs until ReBate Pay ends it', 'notification', 'rebatepay:notification:evt_b7eb5d84af8e83001d05df9c', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(27, NULL, 'rebatepay', 'cus_gone', 'sub_gone', '2026-12-31 09:52:39.052+00', 'subscription.started', 'Started on pro', 'notification', 'rebatepay:notification:evt_7a3f6839625bde1d631c3d11', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(28, NULL, 'rebatepay', 'cus_gone', 'sub_gone', '2026-12-31 09:52:39.397+00', 'subscription.expired', 'Expired 31 Dec 2026', 'notification', 'rebatepay:notification:evt_3ffdf5e4669b3a7ea16e6959', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"expired","access":false,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(29, NULL, 'recurly', 'announced', '141f82c375434b649f20656efa567f7d', '2026-12-31 09:52:41.892+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:3a42aec1-b2d1-4242-95fe-af10b99eb76a-07395e400c59', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1010', 20, 'USD'),
	(30, NULL, 'recurly', 'announced', '141f82c375434b649f20656efa567f7d', '2026-12-31 09:52:44.497+00', 'subscription.canceled', 'Canceled; runs until 30 Jan 2027', 'notification', 'recurly:notification:a08b2ae4-4d5b-4b13-8e0a-efb5385310c7-37302e855fa0', NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '{"status":"canceled","access":true,"plan":"pro","quantity":1}', NULL, NULL, NULL),
	(31, 'override:9989cbc3-6121-438d-a56a-d5906eb596f9', 'recurly', 'gone', NULL, '2026-12-31 09:52:47.208+00', 'override.granted', 'Granted pro until 1 Jan 2099', 'operator', NULL, 'support', 'A partner', '{"access":false}', '{"access":true}', NULL, NULL, NULL),
	(32, 'override:d9cdfa68-4c9f-42e3-89c0-f219ebf3a1cd', 'recurly', 'zoë+billing@example.com', NULL, '2026-12-31 09:52:47.707+00', 'override.blocked', 'Blocked until 1 Jan 2099', 'operator', NULL, 'support', 'A dispute', '{"access":true}', '{"access":false}', NULL, NULL, NULL),
	(33, 'payment:eyrvdl00000a:succeeded:acme', 'recurly', 'acme', '7c299bf3ed894f87b876ae4f2e85a8e6', '2026-12-31 09:52:29+00', 'payment.succeeded', 'Payment of USD 110.00 for invoice 1002', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1002', 110, 'USD'),
	(36, 'payment:eyrvdl00000n:succeeded:john.smith', 'recurly', 'john.smith', '5cb52746057749659f820f9da6f77e9a', '2026-12-31 09:52:31+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1005', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1005', 20, 'USD'),
	(38, 'payment:eyrvdl000010:succeeded:leaving', 'recurly', 'leaving', '75bd2b44fd78447b857f8262542dd5ac', '2026-12-31 09:52:32+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1008', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1008', 20, 'USD'),
	(39, 'payment:eyrvdl000016:succeeded:gone', 'recurly', 'gone', '0188d2e911044d4fa222898105738d96', '2026-12-31 09:52:33+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1009', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1009', 20, 'USD'),
	(40, 'payment:eyrvdl00001c:succeeded:announced', 'recurly', 'announced', '141f82c375434b649f20656efa567f7d', '2026-12-31 09:52:41+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1010', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1010', 20, 'USD'),
	(41, 'payment:eyrvdl00001i:succeeded:unheard', 'recurly', 'unheard', NULL, '2026-12-31 09:52:47+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1011', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1011', 20, 'USD'),
	(42, NULL, 'recurly', 'unheard', 'edca7249db94479fbc14854eb7e227f8', '2026-12-31 09:52:49.13+00', 'subscription.started', 'Started on pro', 'reconcile', NULL, NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1011', 20, 'USD'),
	(43, NULL, 'recurly', 'canceled-in-outage', 'cff84f2c821b4f6dad4ad445a8680280', '2026-12-31 09:52:56.209+00', 'subscription.started', 'Started on pro', 'notification', 'recurly:notification:0ff11558-7cde-4c92-8f55-f9fceaecf950-b080cd44e729', NULL, NULL, NULL, '{"status":"active","access":true,"plan":"pro","quantity":1}', '1012', 20, 'USD'),
	(44, 'payment:eyrvdl00001n:succeeded:canceled-in-outage', 'recurly', 'canceled-in-outage', 'cff84f2c821b4f6dad4ad445a8680280', '2026-12-31 09:52:55+00', 'payment.succeeded', 'Payment of USD 20.00 for invoice 1012', 'reconcile', NULL, NULL, NULL, NULL, NULL, '1012', 20, 'USD');

INSERT INTO billhook_migrations.__drizzle_migrations (id, hash, created_at) VALUES
	(1, '81f70f369582130be41ced506e377fe87058090b7277d1e2362cf0268d80a83e', 1798693866929);

SELECT pg_catalog.setval('billhook.accounts_position_seq', 27, true);

SELECT pg_catalog.setval('billhook.deliveries_position_seq', 15, true);

SELECT pg_catalog.setval('billhook.endpoints_position_seq', 3, true);

SELECT pg_catalog.setval('billhook.events_position_seq', 65, true);

SELECT pg_catalog.setval('billhook.notifications_position_seq', 31, true);

SELECT pg_catalog.setval('billhook.subscriptions_position_seq', 25, true);

SELECT pg_catalog.setval('billhook.timeline_position_seq', 45, true);

SELECT pg_catalog.setval('billhook_migrations.__drizzle_migrations_id_seq', 1, true);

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

ALTER TABLE ONLY billhook.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.events
    ADD CONSTRAINT events_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY billhook.invoices
    ADD CONSTRAINT invoices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);

ALTER TABLE ONLY billhook.notifications
    ADD CONSTRAINT notifications_position_unique UNIQUE ("position");

ALTER TABLE ONLY billhook.reconciles
    ADD CONSTRAINT reconciles_pkey PRIMARY KEY (id);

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

CREATE INDEX accounts_override_until_index ON billhook.accounts USING btree (override_until) WHERE (override_until IS NOT NULL);

CREATE INDEX deliveries_endpoint_position_index ON billhook.deliveries USING btree (endpoint, "position");

CREATE INDEX deliveries_event_index ON billhook.deliveries USING btree (event);

CREATE INDEX deliveries_state_position_index ON billhook.deliveries USING btree (state, "position");

CREATE INDEX events_account_index ON billhook.events USING btree (account);

CREATE INDEX events_created_at_index ON billhook.events USING btree (created_at);

CREATE INDEX events_notification_index ON billhook.events USING btree (notification);

CREATE INDEX invoices_number_index ON billhook.invoices USING btree (number);

CREATE INDEX invoices_subscription_short_ids_index ON billhook.invoices USING gin (subscription_short_ids);

CREATE INDEX notifications_provider_received_at_index ON billhook.notifications USING btree (provider, received_at);

CREATE INDEX notifications_state_position_index ON billhook.notifications USING btree (state, "position");

CREATE INDEX notifications_subscriptions_index ON billhook.notifications USING gin (subscriptions) WHERE (provider = 'rebatepay'::text);

CREATE INDEX subscriptions_account_provider_index ON billhook.subscriptions USING btree (account, provider);

CREATE INDEX subscriptions_short_id_index ON billhook.subscriptions USING btree (short_id);

CREATE INDEX subscriptions_status_position_index ON billhook.subscriptions USING btree (status, "position");

CREATE INDEX subscriptions_wake_at_index ON billhook.subscriptions USING btree (wake_at);

CREATE INDEX timeline_account_at_index ON billhook.timeline USING btree (account, at);

CREATE INDEX timeline_subscription_index ON billhook.timeline USING btree (subscription) WHERE (account IS NULL);

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_endpoint_endpoints_id_fk FOREIGN KEY (endpoint) REFERENCES billhook.endpoints(id) ON DELETE CASCADE;

ALTER TABLE ONLY billhook.deliveries
    ADD CONSTRAINT deliveries_event_events_id_fk FOREIGN KEY (event) REFERENCES billhook.events(id) ON DELETE CASCADE;

ALTER TABLE ONLY billhook.drift
    ADD CONSTRAINT drift_run_reconciles_id_fk FOREIGN KEY (run) REFERENCES billhook.reconciles(id) ON DELETE CASCADE;
